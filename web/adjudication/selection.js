// The selected words: the ways to move them, and the panel that describes them.

/** @import { WordSpan } from "#generated/view.ts" */

import { gold, selectedMention, selection, shown, store, within } from "#adjudication/state.js";
import { entityLabel } from "#adjudication/widgets.js";
import { byId, element } from "#shared/dom.js";
import { isSameSpan } from "#shared/span.js";

export function connectSelection() {
  store.watch(["shown", "anchor", "cursor"], drawSelection);
}

/**
 * @param {WordSpan} span
 * @param {ScrollLogicalPosition} [position] Where to scroll it to, if at all.
 */
export function select(span, position) {
  // Selecting the same words again leaves the cursor at the end where it was.
  const ends = isSameSpan(span, selection()) ? store.state : { anchor: span.start, cursor: span.end - 1 };
  store.set({ anchor: ends.anchor, cursor: ends.cursor });
  if (position) store.set({ scrolledTo: { word: span.start, position } });
}

/**
 * @param {1 | -1} direction
 * @param {boolean} keepsAnchor
 */
export function moveCursor(direction, keepsAnchor) {
  const cursor = within(store.state.cursor + direction, shown().words.count);
  store.set({ cursor, anchor: keepsAnchor ? store.state.anchor : cursor });
  store.set({ scrolledTo: { word: selection().start, position: "nearest" } });
}

/** @param {1 | -1} direction */
export function stepInMentions(direction) {
  const next = neighbouringMention(direction);
  if (next) select(next.span, "nearest");
}

/** @param {1 | -1} direction */
function neighbouringMention(direction) {
  const { mentions } = gold();
  const current = selectedMention();
  if (current) return mentions[mentions.indexOf(current) + direction];
  const { start } = selection();
  if (direction > 0) return mentions.find((mention) => mention.span.start >= start);
  return mentions.findLast((mention) => mention.span.start <= start);
}

function drawSelection() {
  const { screen, words } = shown();
  const mention = selectedMention();
  const panel = byId("selection", HTMLElement);
  panel.replaceChildren(
    element("h2", { dir: "auto" }, words.quote(selection())),
    mention ? element("p", {}, "In ", entityLabel(mention.entity)) : element("p", {}, "Not a mention"),
  );

  const details = screen.details.find(({ span }) => isSameSpan(span, selection()));
  if (!details) return;
  for (const alternative of details.alternatives) {
    panel.append(element("p", {}, "Or: ", element("bdi", {}, alternative)));
  }
  for (const { name, value } of details.attributes) {
    panel.append(element("p", {}, element("bdi", {}, `${name} = ${value}`)));
  }
}
