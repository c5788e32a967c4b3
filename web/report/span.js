// Spans of words. A span runs from its start up to, but not including, its end.

/** @import { WordSpan } from "#generated/view.ts" */

/** @type {WordSpan} */
export const NO_WORDS = { start: 0, end: 0 };

/**
 * @param {WordSpan} a
 * @param {WordSpan} b
 */
export function isSameSpan(a, b) {
  return a.start === b.start && a.end === b.end;
}
