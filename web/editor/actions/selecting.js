// Changing the selection.

/** @import { Mention } from "#editor/model/annotation.js" */
/** @import { Cursor, State } from "#editor/state.js" */
/** @import { Passage, Run } from "#generated/editor.ts" */

import { placeIn } from "#editor/model/annotation.js";
import { compareRuns, countBefore, hull, idOf, toggled } from "#editor/model/passages.js";
import { answerOf, call, inquire } from "#editor/server.js";
import { here, selectedMention, store, tell } from "#editor/state.js";

/**
 * What outlasts a move of the cursor.
 * @typedef {Pick<State, "kept" | "isAddingPart" | "resizing">} Ongoing
 */

/**
 * The fields that make `passages` the selection, and end all that belonged to the one before.
 * @param {Passage[]} passages
 * @returns {Partial<State>}
 */
export function selectionOf(passages) {
  const run = passages.length === 1 ? passages[0].at(-1) : undefined;
  return {
    selection: passages,
    cursor: run ? cursorOver(run) : null,
    kept: run ? passages[0].slice(0, -1) : [],
    isAddingPart: false,
    resizing: null,
    isProposal: false,
    suggestions: [],
    changed: [],
    pointedAt: null,
    question: null,
    item: null,
    testPlace: 0,
    preview: null,
    lastAnswer: null,
  };
}

/**
 * @param {Run} run
 * @returns {Cursor}
 */
export function cursorOver(run) {
  const { prose } = store.state;
  const anchor = { start: run.start, end: Math.min(run.end, prose.unitAt(unit(), run.start).end) };
  const focus = { start: Math.max(run.start, prose.unitAt(unit(), run.end - 1).start), end: run.end };
  return { anchor, focus };
}

export function unit() {
  return store.state.isByLetter ? "letter" : "word";
}

/**
 * Selects `passages`. Their suggestions, or their open item, are asked for first, so that the page is painted once.
 * @param {Passage[]} passages
 * @param {Partial<State>} [more]
 */
export async function select(passages, more = {}) {
  const suggestions = await suggestionsFor(passages);
  const item = await openItemAt(passages);
  store.set({ ...selectionOf(passages), suggestions, item, ...more });
}

/**
 * Selects `passage`, and scrolls to it.
 * @param {Passage} passage
 * @param {Partial<State>} [more]
 */
export function goTo(passage, more = {}) {
  return select([passage], { reveal: inSight(hull(passage)), ...more });
}

/** @param {Run} run */
export function inSight(run) {
  return { run, isAtTop: false };
}

export async function suggest() {
  store.set({ suggestions: await suggestionsFor(store.state.selection) });
}

/** @param {Passage[]} passages */
async function suggestionsFor([passage]) {
  const { project, saving } = store.state;
  // One can still read and look around when the server has ended.
  if (!passage || !project.hasSuggestions || saving === "cut off") return [];
  return answerOf("suggestions", await call({ ask: "suggestions", passage })).entities;
}

/**
 * The first open item on just these words, which selecting them shows.
 * @param {Passage[]} passages
 */
async function openItemAt(passages) {
  const { items, documentKey, findings, saving } = store.state;
  if (passages.length !== 1 || saving === "cut off") return null;
  if (findings?.some(({ passage }) => passage === passages[0])) return null;
  const id = idOf(passages[0]);
  const row = items
    .inDocument(documentKey)
    .find((row) => row.status === "open" && row.passage && idOf(row.passage) === id);
  return row ? inquire("item", { about: "item", item: row.key }) : null;
}

/**
 * Puts the cursor there, without asking for suggestions.
 * @param {Cursor} cursor
 * @param {Ongoing} ongoing
 */
export function placeCursor(cursor, ongoing) {
  const passage = store.state.prose.tidy(toggled(ongoing.kept, hull([cursor.anchor, cursor.focus])));
  store.set({ ...selectionOf(passage.length > 0 ? [passage] : []), cursor, ...ongoing });
}

/**
 * What goes on when other words are selected: only a resizing or a gap that was asked for.
 * @returns {Ongoing}
 */
export function askedFor() {
  const { resizing, kept, isAddingPart } = store.state;
  return { resizing: resizing?.isAsked ? resizing : null, kept: isAddingPart ? kept : [], isAddingPart };
}

/**
 * What goes on when an edge of the selection moves: all that does now, and if it is a mention, its resizing.
 * @returns {Ongoing}
 */
export function reshaping() {
  const { kept, isAddingPart, resizing } = store.state;
  const mention = selectedMention();
  return { kept, isAddingPart, resizing: resizing ?? (mention ? { mention: mention.key, isAsked: false } : null) };
}

/**
 * Selects the next word on the screen's right, or with -1 on its left.
 * @param {1 | -1} side
 */
export async function moveCursor(side) {
  const { cursor, prose } = store.state;
  const word = cursor
    ? prose.unitBeside(unit(), hull([cursor.anchor, cursor.focus]), stepTo(side))
    : firstWordInSight();
  if (word) await putCursor({ anchor: word, focus: word }, askedFor());
}

/**
 * Moves the end of the selection at which the cursor is, or its start. Doing that to a mention resizes it.
 * @param {1 | -1} side
 * @param {"focus" | "start"} edge
 */
export async function moveEdge(side, edge) {
  const { cursor, prose } = store.state;
  if (!cursor) return moveCursor(side);
  const isTurned = edge === "start" && cursor.anchor.start < cursor.focus.start;
  const { anchor, focus } = isTurned ? { anchor: cursor.focus, focus: cursor.anchor } : cursor;
  const word = prose.unitBeside(unit(), focus, stepTo(side));
  if (word) await putCursor({ anchor, focus: word }, reshaping());
}

/**
 * @param {Cursor} cursor
 * @param {Ongoing} ongoing
 */
async function putCursor(cursor, ongoing) {
  placeCursor(cursor, ongoing);
  store.set({ reveal: inSight(cursor.focus) });
  await suggest();
}

/**
 * @param {1 | -1} side
 * @returns {1 | -1}
 */
function stepTo(side) {
  return store.state.prose.isRightToLeft(here().start) === side > 0 ? -1 : 1;
}

function firstWordInSight() {
  const { prose, top } = store.state;
  return prose.unitBeside(unit(), { start: top, end: top }, 1);
}

export function toggleByLetter() {
  store.set({ isByLetter: !store.state.isByLetter });
  const { cursor, isByLetter } = store.state;
  if (cursor) store.set({ cursor: cursorOver(hull([cursor.anchor, cursor.focus])) });
  tell(isByLetter ? "Dragging and the arrow keys now select letter by letter." : "Selections snap to words again.");
}

/**
 * The next of `mentions` after the selection, or with -1 the one before it.
 * @param {Mention[]} mentions
 * @param {1 | -1} step
 * @returns {Mention | undefined}
 */
export function neighbourIn(mentions, step) {
  const selected = selectedMention();
  if (selected && mentions[placeIn(mentions, selected)] === selected)
    return mentions[placeIn(mentions, selected) + step];
  const { selection, top } = store.state;
  const from = selection.length > 0 ? here() : { start: top, end: Infinity };
  const earlier = countBefore(mentions, (mention) => compareRuns(mention, from) < 0);
  return mentions[step > 0 ? earlier : earlier - 1];
}

/**
 * @param {Mention[]} mentions
 * @param {1 | -1} step
 */
export async function stepIn(mentions, step) {
  const next = neighbourIn(mentions, step);
  if (next) await goTo(next.passage);
  else tell(step > 0 ? "There is no later mention." : "There is no earlier mention.");
}

/**
 * Adds `passage` to those of the selection that `mayStay`, or takes it out.
 * @param {Passage} passage
 * @param {(passage: Passage) => boolean} mayStay
 */
export function toggleInSelection(passage, mayStay) {
  const staying = store.state.selection.filter(mayStay);
  const others = staying.filter((selected) => idOf(selected) !== idOf(passage));
  if (others.length === staying.length) others.push(passage);
  return select(others.sort((a, b) => compareRuns(hull(a), hull(b))));
}

/** Ends the innermost thing that is going on. */
export async function cancel() {
  const { question, resizing, isAddingPart, kept, annotation } = store.state;
  const resized = resizing && annotation.mentions.get(resizing.mention);
  if (question) store.set({ question: null });
  else if (resized && annotation.mentionAt(resized.passage)) await select([resized.passage]);
  else await select(isAddingPart ? [kept] : []);
}
