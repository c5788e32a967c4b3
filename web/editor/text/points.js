// From points of the window to characters of the text.

/** @import { Unit } from "#editor/model/prose.js" */
/** @import { Run } from "#generated/editor.ts" */

import { directionOf } from "#editor/model/prose.js";
import { store } from "#editor/state.js";
import { textView, within } from "#editor/text/prose-view.js";

/**
 * The character nearest to a point, and how far through it that is in reading order, from 0 to 1.
 * @typedef {Run & { share: number, isInside: boolean }} Point
 */

/** A drag takes in a letter of which it covers this share. Punctuation is narrow and seldom meant, and needs more. */
const LEAST_SHARE = { letter: 0.3, punctuation: 0.8 };

/** No line has more characters. */
const LINE_LENGTH = 100;

/** A click so many pixels beside a character is still on it. */
const NEAR = 8;

/**
 * Nothing in an empty text.
 * @param {MouseEvent} event
 * @returns {Point | null}
 */
export function pointOf(event) {
  const { prose } = store.state;
  const screen = textView.getBoundingClientRect();
  const x = event.clientX;
  const y = within(event.clientY, screen.top, screen.bottom);
  const caret = textView.positionAt(x, y);
  const nearest = nearestIn({ start: caret - 1, end: caret + 1 }, x, y);
  // Where the direction changes, the caret at one place on the screen may be at either end of the foreign words.
  const around = { start: Math.max(0, caret - LINE_LENGTH), end: caret + LINE_LENGTH };
  return nearest && nearest.distance > 0 && prose.hasRightToLeft(around) ? nearestIn(around, x, y) : nearest;
}

/**
 * @param {Run} run
 * @param {number} x
 * @param {number} y
 */
function nearestIn(run, x, y) {
  const { prose } = store.state;
  /** @type {(Point & { distance: number }) | null} */
  let nearest = null;
  for (let position = Math.max(0, run.start); position < Math.min(run.end, prose.text.length); position += 1) {
    const character = prose.unitAt("letter", position);
    const box = textView.rangesOf([character])[0]?.getBoundingClientRect();
    if (!box) continue;
    const beside = Math.max(0, box.left - x, x - box.right);
    const isOnOtherLine = Math.abs(y - (box.top + box.bottom) / 2) > box.height;
    const distance = beside + (isOnOtherLine ? innerWidth : 0);
    if (nearest && nearest.distance <= distance) continue;
    nearest = { ...character, share: shareAt(x, box, character), distance, isInside: beside < NEAR };
  }
  return nearest;
}

/**
 * @param {number} x
 * @param {DOMRect} box
 * @param {Run} character
 */
function shareAt(x, box, character) {
  const { prose } = store.state;
  const fromLeft = Math.max(0, Math.min(1, (x - box.left) / Math.max(1, box.width)));
  const direction = directionOf(prose.slice(character)) ?? (prose.isRightToLeft(character.start) ? "rtl" : "ltr");
  return direction === "rtl" ? 1 - fromLeft : fromLeft;
}

/**
 * What a drag between two points selects. Nothing if it covers only white space.
 * @param {Point} from
 * @param {Point} to
 * @param {Unit} unit
 */
export function runBetween(from, to, unit) {
  const { prose } = store.state;
  const [first, last] = from.start + from.share <= to.start + to.share ? [from, to] : [to, from];
  const start = 1 - first.share >= leastShare(first, unit) ? first.start : first.end;
  const end = last.share >= leastShare(last, unit) ? last.end : last.start;
  return prose.snap(isInsideWordWithClitics({ start, end }) ? "letter" : unit, { start, end });
}

/**
 * @param {Run} character
 * @param {Unit} unit
 */
function leastShare(character, unit) {
  const isPunctuation = /^\p{P}/u.test(store.state.prose.slice(character));
  return isPunctuation && unit === "word" ? LEAST_SHARE.punctuation : LEAST_SHARE.letter;
}

/**
 * Scripts without capitals, such as Hebrew, Arabic and Korean, write pronouns and particles onto their words. A click
 * selects the whole word, so a drag inside one means just those letters.
 * @param {Run} run
 */
function isInsideWordWithClitics(run) {
  const { prose } = store.state;
  const word = prose.unitAt("word", run.start);
  return run.end <= word.end && /\p{Lo}/u.test(prose.slice(word));
}
