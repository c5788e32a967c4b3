// The mouse in the text: a drag selects words, and a click a mention.

/** @import { Mention } from "#editor/model/annotation.js" */
/** @import { Ongoing } from "#editor/actions/selecting.js" */
/** @import { Point } from "#editor/text/points.js" */
/** @import { Run } from "#generated/editor.ts" */

import { resize } from "#editor/actions/mentions.js";
import * as selecting from "#editor/actions/selecting.js";
import { hull } from "#editor/model/passages.js";
import { answerWithEntity } from "#editor/panel/question.js";
import { later } from "#editor/queue.js";
import { complain, selectedMention, selectedPassage, store } from "#editor/state.js";
import { handles } from "#editor/text/handles.js";
import { pointOf, runBetween } from "#editor/text/points.js";
import { textView } from "#editor/text/prose-view.js";
import { closestTo } from "#shared/dom.js";

/**
 * From pressing the button to releasing it.
 * @typedef {object} Gesture
 * @property {MouseEvent} press
 * @property {Point} from Where the selection is held fast.
 * @property {Mention[]} mentions Those under the press, the innermost first.
 * @property {"start" | "end" | null} handle
 * @property {boolean} isDrag
 * @property {Ongoing | null} ongoing Set once the drag has selected something.
 */

/** A press that moves fewer pixels is a click. */
const LEAST_DRAG = 3;

/** @type {Gesture | null} */
let gesture = null;

export function connectPointer() {
  textView.sheet.addEventListener("mousedown", begin);
  addEventListener("mousemove", move);
  addEventListener("mouseup", end);
}

/** @param {MouseEvent} press */
function begin(press) {
  const from = press.button === 0 ? pointOf(press) : null;
  if (!from) return;
  // The browser is not to make a selection of its own.
  press.preventDefault();
  getSelection()?.removeAllRanges();
  if (!store.state.question?.takeEntity) textView.focus({ preventScroll: true });
  const handle = press.target === handles.start ? "start" : press.target === handles.end ? "end" : null;
  gesture = { press, from, mentions: mentionsAround(press), handle, isDrag: false, ongoing: null };
}

/** @param {MouseEvent} event */
function mentionsAround(event) {
  const mentions = [];
  for (
    let at = closestTo(event, ".mention");
    at instanceof HTMLElement;
    at = at.parentElement?.closest(".mention") ?? null
  ) {
    mentions.push(store.state.annotation.mentions.get(Number(at.dataset.mention)));
  }
  return mentions.filter((mention) => mention !== undefined);
}

/** @param {MouseEvent} event */
function move(event) {
  const current = gesture;
  if (!current) return;
  current.isDrag ||=
    Math.hypot(event.clientX - current.press.clientX, event.clientY - current.press.clientY) >= LEAST_DRAG;
  if (!current.isDrag) return;
  const { top, bottom } = textView.getBoundingClientRect();
  textView.scrollTop += Math.min(0, event.clientY - top) + Math.max(0, event.clientY - bottom);
  const to = pointOf(event);
  if (to) later(() => dragTo(current, to, event.altKey));
}

/** @param {MouseEvent} event */
function end(event) {
  const current = gesture;
  if (!current || event.button !== 0) return;
  move(event);
  gesture = null;
  later(() => {
    if (!current.ongoing) return current.handle ? undefined : click(current);
    const isResized = current.ongoing.resizing !== null && !hasControl(current.press) && !store.state.isAddingPart;
    return isResized ? resize() : selecting.suggest();
  });
}

/** @param {MouseEvent} event */
function hasControl(event) {
  return event.ctrlKey || event.metaKey;
}

/**
 * @param {Gesture} current
 * @param {Point} to
 * @param {boolean} isByLetter
 */
function dragTo(current, to, isByLetter) {
  // While an entity is asked for, a click that slips must still answer.
  if (store.state.question?.takeEntity && current.mentions.length > 0 && !current.ongoing) return;
  const unit = isByLetter ? "letter" : selecting.unit();
  if (current.handle && !current.ongoing) current.ongoing = takeHandle(current);
  const run = runBetween(current.from, to, unit);
  if (!run) return;
  current.ongoing ??= hasControl(current.press) ? addingPart() : selecting.askedFor();
  // The end that is held fast may be inside a word, and stays there.
  if (current.handle === "end" && run.end > current.from.start) run.start = current.from.start;
  if (current.handle === "start" && run.start < current.from.end) run.end = current.from.end;
  selecting.placeCursor(selecting.cursorOver(run), current.ongoing);
}

/**
 * Holds the selection fast at the other end of the run whose handle is dragged.
 * @param {Gesture} current
 * @returns {Ongoing | null}
 */
function takeHandle(current) {
  const { prose, resizing } = store.state;
  const passage = selectedPassage();
  const mention = resizing?.mention ?? selectedMention()?.key;
  if (!passage || mention === undefined) return null;
  const isStart = current.handle === "start";
  const run = isStart ? passage[0] : passage[passage.length - 1];
  const other = prose.unitAt("letter", isStart ? run.end - 1 : run.start);
  current.from = { ...other, share: isStart ? 1 : 0, isInside: true };
  return { kept: passage.filter((kept) => kept !== run), isAddingPart: false, resizing: { mention, isAsked: false } };
}

/** @returns {Ongoing} */
function addingPart() {
  return { ...selecting.reshaping(), kept: selectedPassage() ?? [], isAddingPart: false };
}

/** @param {Gesture} current */
function click({ press, from, mentions }) {
  const { prose, question, resizing, isAddingPart, cursor } = store.state;
  const word = from.isInside ? prose.snap(press.altKey ? "letter" : selecting.unit(), from) : null;
  if (question?.takeEntity) return answerWithEntityOf(mentions);
  if (word && press.shiftKey && cursor) return extendTo(word);
  if (word && (resizing?.isAsked || isAddingPart)) return putCursorOn(word, selecting.askedFor());
  if (hasControl(press)) return addToSelection(mentions.at(0), word);
  return selectOutwards(press.altKey ? [] : mentions, word);
}

/** @param {Mention[]} mentions */
function answerWithEntityOf(mentions) {
  const entity = mentions.find((mention) => mention.entity !== null)?.entity ?? null;
  return entity === null ? complain("Click a mention of the entity, or cancel with Esc.") : answerWithEntity(entity);
}

/**
 * A mention joins the selected mentions, and a plain word becomes another part of the selection.
 * @param {Mention | undefined} mention
 * @param {Run | null} word
 */
async function addToSelection(mention, word) {
  const { annotation } = store.state;
  if (mention) await selecting.toggleInSelection(mention.passage, (other) => annotation.mentionAt(other) !== undefined);
  else if (word) await putCursorOn(word, addingPart());
}

/**
 * The first click selects the innermost of `mentions`, each further one the next, and the last the word itself.
 * @param {Mention[]} mentions
 * @param {Run | null} word
 */
function selectOutwards(mentions, word) {
  const selected = selectedMention();
  const next = selected && mentions.includes(selected) ? mentions[mentions.indexOf(selected) + 1] : mentions[0];
  if (next) return selecting.select([next.passage]);
  return selecting.select(word ? [[word]] : []);
}

/**
 * @param {Run} word
 * @param {Ongoing} ongoing
 */
function putCursorOn(word, ongoing) {
  selecting.placeCursor({ anchor: word, focus: word }, ongoing);
  return selecting.suggest();
}

/** @param {Run} word */
function extendTo(word) {
  const { cursor } = store.state;
  if (!cursor) return undefined;
  const run = hull([cursor.anchor, cursor.focus]);
  const { anchor: first, focus: last } = selecting.cursorOver(run);
  selecting.placeCursor({ anchor: word.start < run.start ? last : first, focus: word }, selecting.reshaping());
  return selecting.suggest();
}
