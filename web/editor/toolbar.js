// The bar above the text, and the messages about the document as a whole.

import { undo } from "#editor/edits.js";
import { goToItem } from "#editor/items.js";
import { later } from "#editor/queue.js";
import { load } from "#editor/server.js";
import { gold, shown, store } from "#editor/state.js";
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
