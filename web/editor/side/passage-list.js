// A list of passages in their context, of which any can be ticked to select several.

/** @import { LongList } from "#editor/parts/long-list.js" */
/** @import { Passage } from "#generated/editor.ts" */

import { goTo, select, toggleInSelection } from "#editor/actions/selecting.js";
import { idOf } from "#editor/model/passages.js";
import { button } from "#editor/parts/buttons.js";
import { chip, inContext, shortQuote } from "#editor/parts/labels.js";
import { later } from "#editor/queue.js";
import { store } from "#editor/state.js";
import { element } from "#shared/dom.js";

/**
 * @typedef {object} Passages
 * @property {number} count
 * @property {(place: number) => Passage} at
 * @property {boolean} showsEntities
 * @property {string} ifEmpty
 */

/**
 * @param {LongList} list
 * @param {Passages} passages
 */
export function drawPassages(list, passages) {
  const selected = new Set(store.state.selection.map(idOf));
  list.show(passages.count, (place) => drawRow(passages, place, selected), passages.ifEmpty);
}

/** @param {Passages} passages */
export function allOf(passages) {
  return Array.from({ length: passages.count }, (_, place) => passages.at(place));
}

/**
 * @param {string} label
 * @param {() => Passage[]} passages
 */
export function selectButton(label, passages) {
  return button("link", () => select(passages()), label);
}

/**
 * @param {Passages} passages
 * @param {number} place
 * @param {Set<string>} selected
 */
function drawRow(passages, place, selected) {
  const passage = passages.at(place);
  const isSelected = selected.has(idOf(passage));
  const tick = element("input", { type: "checkbox", checked: isSelected, ariaLabel: `Select ${shortQuote(passage)}` });
  tick.addEventListener("change", () => {
    // What was selected elsewhere would otherwise be moved too, unseen.
    const listed = new Set(allOf(passages).map(idOf));
    later(() => toggleInSelection(passage, (other) => listed.has(idOf(other))));
  });
  const main = button("main", () => goTo(passage), inContext(passage, 24));
  const entity = store.state.annotation.mentionAt(passage)?.entity ?? null;
  if (passages.showsEntities && entity !== null) main.append(chip(entity));
  return element("div", { className: "row", ariaCurrent: String(isSelected) }, tick, main);
}
