// The list of all items, open and settled, of all documents.

/** @import { ItemRow } from "#generated/editor.ts" */

import { excerptElement, statusBadge } from "#editor/gold/excerpt.js";
import { listedItems, showItem } from "#editor/gold/going.js";
import { KINDS } from "#editor/gold/item-list.js";
import { button } from "#editor/parts/buttons.js";
import { oncePerFrame } from "#editor/parts/frames.js";
import { LongList } from "#editor/parts/long-list.js";
import { store } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

const list = byId("item-list", LongList);
const words = byId("item-words", HTMLInputElement);
const status = byId("item-status", HTMLSelectElement);
const kind = byId("item-kind", HTMLSelectElement);
const dissenter = byId("item-dissenter", HTMLSelectElement);
const order = byId("item-order", HTMLSelectElement);

export function connectItemsTab() {
  for (const [value, label] of KINDS) kind.append(new Option(label, value));
  for (const name of store.state.project.annotators) dissenter.append(new Option(`${name} differs`, name));
  words.addEventListener("input", readFilter);
  for (const select of [status, kind, dissenter, order]) connectFilter(select);
  store.watch(["items", "itemFilter", "item", "tab"], oncePerFrame(drawItems));
}

/**
 * After a choice by the mouse, the keys go on working on the item.
 * @param {HTMLSelectElement} select
 */
function connectFilter(select) {
  let isByMouse = false;
  for (const type of ["pointerdown", "keydown"]) {
    select.addEventListener(type, () => {
      isByMouse = type === "pointerdown";
    });
  }
  select.addEventListener("change", () => {
    readFilter();
    if (isByMouse) byId("text", HTMLElement).focus();
  });
}

function readFilter() {
  store.set({
    itemFilter: {
      status: status.value,
      kind: kind.value,
      dissenter: dissenter.value,
      words: words.value.trim().toLowerCase(),
      order: order.value === "cost" ? "cost" : "text",
    },
  });
}

function drawItems() {
  const { items, item, tab } = store.state;
  if (tab !== "items") return;
  const rows = listedItems();
  const settled = items.disputeCount - items.openCount;
  const facts = `${counted(rows.length, "item")} listed · ${settled.toLocaleString("en")} of ${items.disputeCount.toLocaleString("en")} settled`;
  const bar = element("progress", { max: Math.max(1, items.disputeCount), value: settled, ariaLabel: "Settled items" });
  byId("item-progress", HTMLElement).replaceChildren(element("p", { className: "aside" }, facts), bar);
  const ifEmpty = items.openCount === 0 && status.value === "open" ? "No item is open." : "No item fits the filter.";
  list.show(rows.length, (place) => drawRow(rows[place]), ifEmpty);
  const shown = rows.findIndex(({ key }) => key.id === item?.row.key.id);
  if (shown >= 0) list.bringIntoSight(shown);
}

/** @param {ItemRow} row */
function drawRow(row) {
  const { item, project, documentKey } = store.state;
  const outcome = element(
    "span",
    { className: "name" },
    row.status === "open" ? (KINDS.get(row.kind) ?? "") : row.outcome,
  );
  const line = element("span", { className: "about" }, statusBadge(row), outcome);
  if (row.key.document !== documentKey)
    line.append(element("bdi", { className: "name where" }, project.documents[row.key.document].name));
  const made = button("row", () => showItem(row.key), excerptElement(row.excerpt, 16), line);
  made.ariaCurrent = String(row.key.id === item?.row.key.id);
  return made;
}
