// What the reader of a report is looking at, and each way to change that.

/** @import { Case, DocumentView, WordSpan } from "#generated/view.ts" */
/** @import { Followed, Side } from "#report/sides.js" */
/** @import { PlacedMention } from "#report/text-row.js" */

import { entitiesAt, unpackSides } from "#report/sides.js";
import { NO_WORDS } from "#report/span.js";
import { view } from "#report/view.js";
import { Words } from "#report/words.js";
import { Store } from "#shared/store.js";

/**
 * @typedef {object} OpenDocument
 * @property {number} number
 * @property {DocumentView} view
 * @property {Words} words
 * @property {Side[]} sides
 */

/**
 * @typedef {object} State
 * @property {OpenDocument | null} open None while the summary is shown.
 * @property {Case[]} cases Those of the open document that are of the chosen kind.
 * @property {Case | null} shownCase One of `cases`.
 * @property {Followed} followed
 * @property {WordSpan} highlighted
 * @property {number} scrolledTo The word that was last brought to the middle of the window.
 * @property {number} flowSide The side that the flow chart compares with the first.
 */

/** @type {State} */
const AT_FIRST = {
  open: null,
  cases: [],
  shownCase: null,
  followed: [],
  highlighted: NO_WORDS,
  scrolledTo: 0,
  flowSide: 1,
};

export const store = new Store(AT_FIRST);

/** For the parts of the page that are hidden unless a document is open. */
export function openDocument() {
  const { open } = store.state;
  if (!open) throw new Error("no document is open");
  return open;
}

export function showSummary() {
  store.set({ open: null });
}

/** @param {number} number */
export function showDocument(number) {
  const documentView = view.documents[number];
  const open = { number, view: documentView, words: new Words(documentView), sides: unpackSides(documentView.sides) };
  store.set({ open, cases: documentView.cases, shownCase: null, followed: [], highlighted: NO_WORDS, flowSide: 1 });
}

/** @param {string} kind Empty for all kinds. */
export function chooseKind(kind) {
  const cases = openDocument().view.cases.filter((found) => kind === "" || found.kind === kind);
  store.set({ cases, shownCase: null, highlighted: NO_WORDS });
}

/** @param {Case} shownCase */
export function showCase(shownCase) {
  const { span } = shownCase;
  store.set({ shownCase, followed: entitiesAt(openDocument().sides, span), highlighted: span, scrolledTo: span.start });
}

/**
 * Goes to the next or the previous case. The first comes after the last.
 * @param {1 | -1} direction
 */
export function stepInCases(direction) {
  const { cases, shownCase } = store.state;
  if (cases.length === 0) return;
  const neighbour = shownCase ? cases[cases.indexOf(shownCase) + direction] : undefined;
  showCase(neighbour ?? cases[direction > 0 ? 0 : cases.length - 1]);
}

/**
 * Follows a mention's entity, and on the other sides that of the mention with the same span.
 * @param {PlacedMention} placed
 */
export function followMention({ side, mention }) {
  const followed = entitiesAt(openDocument().sides, mention.span).with(side, mention.entity);
  store.set({ followed, highlighted: mention.span });
}

/**
 * Follows an entity on one side only, and goes to its next mention.
 * @param {Side} side
 * @param {number} entity
 */
export function followEntity(side, entity) {
  store.set({ followed: openDocument().sides.map((each) => (each === side ? entity : undefined)) });
  stepInFollowed(1);
}

export function stopFollowing() {
  store.set({ followed: [] });
}

/**
 * Goes to the next or the previous mention of the followed entities. The first comes after the last.
 * @param {1 | -1} direction
 */
export function stepInFollowed(direction) {
  const { followed, highlighted } = store.state;
  const spans = openDocument()
    .sides.flatMap((side, place) => side.mentions.filter((mention) => mention.entity === followed[place]))
    .map((mention) => mention.span)
    .sort((a, b) => direction * (a.start - b.start));
  const next = spans.find((span) => direction * (span.start - highlighted.start) > 0) ?? spans.at(0);
  if (next) store.set({ highlighted: next, scrolledTo: next.start });
}
