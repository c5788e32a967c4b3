// Going from item to item.
//
// An item is shown only while its mention is the selection, since any other selection ends it. So the question, the
// highlight and the keys always mean the same mention.

/** @import { Filter } from "#editor/gold/item-list.js" */
/** @import { State } from "#editor/state.js" */
/** @import { ItemKey, ItemRow } from "#generated/editor.ts" */

import { loadDocument } from "#editor/actions/loading.js";
import { inSight, selectionOf } from "#editor/actions/selecting.js";
import { compareItems, fits } from "#editor/gold/item-list.js";
import { hull, idOf, overlap } from "#editor/model/passages.js";
import { inquire } from "#editor/server.js";
import { here, store, tell } from "#editor/state.js";
import { counted } from "#shared/wording.js";

/** Under this name the tab remembers its item, so that a reload returns to it. */
const REMEMBERED = "item";

/** At the start: to what was reopened, or else to where the person was. */
export async function goToFirstItem() {
  const { items, documentKey } = store.state;
  const open = listedItems({ status: "open" });
  const remembered = items.find({ document: documentKey, id: sessionStorage.getItem(REMEMBERED) ?? "" });
  const first = remembered ?? open.find((row) => row.isReopened || row.key.document >= documentKey) ?? open.at(0);
  if (first) await showItem(first.key);
}

/**
 * The items that the filter lets through, with some of its fields changed.
 * @param {Partial<Filter>} [changes]
 */
export function listedItems(changes = {}) {
  const { items, itemFilter, project } = store.state;
  const filter = { ...itemFilter, ...changes };
  return items.inOrder(filter.order).filter((row) => fits(row, filter, project.documents[row.key.document].name));
}

/**
 * @param {ItemKey} key
 * @param {Partial<State>} [more]
 */
export async function showItem(key, more = {}) {
  const item = await inquire("item", { about: "item", item: key });
  const isElsewhere = key.document !== store.state.documentKey;
  if (isElsewhere) await loadDocument(key.document);
  const { passage } = item.row;
  sessionStorage.setItem(REMEMBERED, key.id);
  const reveal = passage ? { reveal: inSight(hull(passage)) } : {};
  store.set({
    ...selectionOf(passage ? [passage] : []),
    item,
    ...reveal,
    ...more,
    ...(isElsewhere ? { changed: [] } : {}),
  });
}

/** Those on the selected mention, or on any of the selected words if those are no mention. */
export function itemsAtSelection() {
  const { items, documentKey, selection, annotation } = store.state;
  if (selection.length !== 1) return [];
  const isMention = annotation.mentionAt(selection[0]) !== undefined;
  return items.inDocument(documentKey).filter(({ passage }) => {
    return passage && (isMention ? idOf(passage) === idOf(selection[0]) : overlap(hull(passage), here()) > 0);
  });
}

/**
 * The next of `rows` after an item, or with -1 the one before. Without an item, it goes by the selection.
 * @param {ItemRow[]} rows
 * @param {1 | -1} step
 * @param {ItemRow | undefined} from
 */
function neighbour(rows, step, from) {
  const { itemFilter, documentKey, selection, top } = store.state;
  const start = selection.length > 0 ? here().start : top;
  /** @param {ItemRow} row */
  function side(row) {
    if (from) return compareItems(row, from, itemFilter.order);
    return row.key.document - documentKey || (row.passage?.[0].start ?? start) - start || 1;
  }
  return step > 0 ? rows.find((row) => side(row) > 0) : rows.findLast((row) => side(row) < 0);
}

/** @param {1 | -1} step */
export async function stepInItems(step) {
  const next = neighbour(listedItems(), step, store.state.item?.row);
  if (next) await showItem(next.key);
  else tell(step > 0 ? "The list has no later item." : "The list has no earlier item.");
}

/**
 * Goes to the next open item that fits the filter, and round to the first. Tells whether there was one.
 * @param {1 | -1} step
 * @param {ItemRow | undefined} from
 * @param {Partial<State>} [more]
 */
export async function goToOpenItem(step, from, more = {}) {
  const open = listedItems({ status: "open" }).filter(({ key }) => key.id !== from?.key.id);
  const next = neighbour(open, step, from) ?? open.at(step > 0 ? 0 : -1);
  if (next) await showItem(next.key, more);
  return next !== undefined;
}

/** @param {1 | -1} step */
export async function skipItem(step) {
  if (!(await goToOpenItem(step, store.state.item?.row))) tell(whatIsOpen());
}

/** For when no other open item is listed. */
export function whatIsOpen() {
  const { items, item } = store.state;
  const others = items.openCount - Number(item?.row.status === "open");
  if (others > 0) return `The filter hides ${counted(others, "open item")}.`;
  return items.openCount > 0 ? "This is the last open item." : "No item is open.";
}
