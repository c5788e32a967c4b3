// Small elements that several panels have.

/** @import { Work } from "#adjudication/queue.js" */
/** @import { Child } from "#shared/dom.js" */

import { later } from "#adjudication/queue.js";
import { gold } from "#adjudication/state.js";
import { element } from "#shared/dom.js";
import { colouredName } from "#shared/sides.js";
import { counted } from "#shared/wording.js";

/**
 * A button that shows the key which does the same.
 * @param {string} key
 * @param {Work} work
 * @param {...Child} label
 */
export function keyButton(key, work, ...label) {
  return element("button", { onclick: () => later(work) }, element("kbd", {}, key), " ", ...label);
}

/** @param {number} place Among the gold's entities. */
export function entityLabel(place) {
  const entity = gold().entities[place];
  return element("span", {}, colouredName(entity), ` ${place + 1}, ${counted(entity.size, "mention")}`);
}
