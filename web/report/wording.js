// What several parts of the report say in the same way.

/** @import { Case, Share } from "#generated/view.ts" */
/** @import { Words } from "#report/words.js" */

import { element } from "#shared/dom.js";

const MOST_QUOTED_WORDS = 30;

/**
 * The words of a case, or the first of them if they are many.
 * @param {Case} found
 * @param {Words} words
 */
export function markedWords(found, words) {
  const { start, end } = found.span;
  return element("mark", {}, words.quote({ start, end: Math.min(end, start + MOST_QUOTED_WORDS) }));
}

/**
 * A paragraph for each line of a case.
 * @param {Case} found
 */
export function caseLines(found) {
  return found.lines.map(({ who, what }) => element("p", {}, element("b", { dir: "auto" }, who), `: ${what}`));
}

/** @param {Share} share */
export function bitsInWords(share) {
  return `each loses ${share.lost.toFixed(2)} bits and adds ${share.added.toFixed(2)}`;
}
