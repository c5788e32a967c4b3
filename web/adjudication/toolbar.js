// The bar above the text, and the messages about the document as a whole.

import { undo } from "#adjudication/edits.js";
import { goToItem } from "#adjudication/items.js";
import { later } from "#adjudication/queue.js";
import { load } from "#adjudication/server.js";
import { gold, shown, store } from "#adjudication/state.js";
import { byId, element } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

const documentChoice = byId("document", HTMLSelectElement);

export function connectToolbar() {
  store.watch(["shown"], drawDocumentChoice);
  store.watch(["shown"], drawRemaining);
  store.watch(["shown"], drawWarnings);
  store.watch(["status"], ({ status }) => byId("status", HTMLElement).replaceChildren(status));
  store.watch(["problem"], ({ problem }) => {
    byId("problem", HTMLElement).textContent = problem;
  });

  documentChoice.addEventListener("change", () => {
    const documentNumber = Number(documentChoice.value);
    later(() => openDocument(documentNumber));
  });
  byId("undo", HTMLButtonElement).addEventListener("click", () => later(undo));
}

/** @param {number} documentNumber */
export async function openDocument(documentNumber) {
  documentChoice.blur();
  await load(documentNumber);
  goToItem(0);
}

function drawDocumentChoice() {
  documentChoice.replaceChildren();
  for (const [number, { name, openItems }] of shown().screen.documents.entries()) {
    const label = openItems > 0 ? `${name} (${openItems})` : name;
    documentChoice.append(new Option(label, String(number), false, number === store.state.documentNumber));
  }
}

function drawRemaining() {
  const { screen, sides } = shown();
  const items = sides.length > 1 ? `${counted(screen.items.length, "open item")}, ` : "";
  byId("remaining", HTMLElement).textContent = items + counted(gold().mentions.length, "mention");
}

function drawWarnings() {
  byId("warnings", HTMLElement).replaceChildren(...shown().screen.warnings.map((text) => element("p", {}, text)));
}
