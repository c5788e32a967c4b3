// How an item looks in lists.

/** @import { Excerpt, ItemRow } from "#generated/editor.ts" */

import { statusName } from "#editor/gold/item-list.js";
import { element } from "#shared/dom.js";

/**
 * @param {Excerpt} excerpt
 * @param {number} length The most characters to show before its words, so that those are in sight.
 */
export function excerptElement({ before, words, after }, length) {
  const end =
    before.length > length
      ? before
          .slice(-length)
          .replace(/^\S*\s/, "")
          .toWellFormed()
      : before;
  return element("span", { className: "context", dir: "auto" }, end, element("b", {}, words), after);
}

/** @param {ItemRow} row */
export function statusBadge(row) {
  return element("span", { className: `status ${row.isReopened ? "reopened" : row.status}` }, statusName(row));
}
