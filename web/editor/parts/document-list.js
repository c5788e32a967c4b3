// The dialog that lists the documents, and how far each is.

/** @import { DocumentKey, Summary } from "#generated/editor.ts" */

import { loadProject, openDocument, openNextUnfinished } from "#editor/actions/documents.js";
import { button } from "#editor/parts/buttons.js";
import { LongList } from "#editor/parts/long-list.js";
import { later } from "#editor/queue.js";
import { store, tell } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

const dialog = byId("documents", HTMLDialogElement);
const filter = byId("document-filter", HTMLInputElement);
const list = byId("document-list", LongList);

export function connectDocumentList() {
  filter.addEventListener("input", drawList);
  filter.addEventListener("keydown", (event) => {
    const [first] = fitting();
    if (event.key === "ArrowDown") list.querySelector("button")?.focus();
    else if (event.key === "Escape") dialog.close();
    else if (event.key === "Enter" && first !== undefined && filter.value !== "") later(() => open(first));
    else return;
    event.preventDefault();
  });
  byId("next-unfinished", HTMLElement).addEventListener("click", () => {
    dialog.close();
    later(async () => (await openNextUnfinished()) || tell("No other document is unfinished."));
  });
}

export async function showDocuments() {
  const { documents } = await loadProject();
  filter.value = "";
  drawProgress(documents);
  dialog.style.setProperty("--rows", String(documents.length));
  dialog.showModal();
  drawList();
  list.bringIntoSight(store.state.documentKey);
}

/** @param {DocumentKey} key */
function open(key) {
  dialog.close();
  return openDocument(key);
}

/** @param {Summary[]} documents */
function drawProgress(documents) {
  const totals = { finished: 0, begun: 0, new: 0, words: 0, mentions: 0, waiting: 0 };
  for (const { status, words, mentions, open, lost, openItems } of documents) {
    totals[status] += 1;
    totals.words += words;
    totals.mentions += mentions;
    totals.waiting += open + lost + openItems;
  }
  const facts = [`${totals.finished} of ${documents.length} finished`, `${totals.begun} begun`];
  facts.push(counted(totals.words, "word"), counted(totals.mentions, "mention"));
  if (totals.waiting > 0) facts.push(`${totals.waiting.toLocaleString("en")} open`);
  const bar = element("progress", { max: documents.length, value: totals.finished, ariaLabel: "Finished documents" });
  byId("progress", HTMLElement).replaceChildren(element("p", {}, facts.join(" · ")), bar);
}

function fitting() {
  const wanted = filter.value.trim().toLowerCase();
  const keys = [];
  for (const [key, { name, status }] of store.state.project.documents.entries()) {
    if (name.toLowerCase().includes(wanted) || status === wanted) keys.push(key);
  }
  return keys;
}

function drawList() {
  const keys = fitting();
  list.show(keys.length, (index) => drawRow(keys[index]), "No document fits that.");
}

/** @param {DocumentKey} key */
function drawRow(key) {
  const {
    name,
    status,
    words,
    mentions,
    entities,
    open: unlinked,
    lost,
    openItems,
  } = store.state.project.documents[key];
  const waitingCount = unlinked + lost + openItems;
  const waiting = waitingCount > 0 ? `${waitingCount.toLocaleString("en")} open` : "";
  const figures = [
    waiting,
    counted(words, "word"),
    counted(mentions, "mention"),
    counted(entities, "entity", "entities"),
  ];
  const row = button(
    "row",
    () => open(key),
    element("span", { className: `status ${status}` }, status),
    element("bdi", { className: "name" }, name),
    ...figures.map((figure) => element("span", { className: "figure" }, figure)),
  );
  row.ariaCurrent = String(key === store.state.documentKey);
  return row;
}
