// How a text is cut into rows: one for each sentence, or several if it is long.

/** @import { WordSpan } from "#generated/view.ts" */
/** @import { Mention, Side } from "#report/sides.js" */
/** @import { Words } from "#report/words.js" */

/**
 * A part of a mention, from where it enters a row. Its end may lie in a later row.
 * @typedef {object} Piece
 * @property {Mention} mention
 * @property {number} start
 * @property {number} end
 */

const MOST_WORDS_IN_ROW = 120;

export class Rows {
  /** @type {WordSpan[]} */
  spans = [];

  /** @param {Words} words */
  constructor(words) {
    let start = 0;
    for (const sentenceEnd of [...words.sentenceStarts, words.count]) {
      while (start < sentenceEnd) {
        const end = Math.min(sentenceEnd, start + MOST_WORDS_IN_ROW);
        this.spans.push({ start, end });
        start = end;
      }
    }
  }

  /**
   * The last row that starts at this word or before it.
   * @param {number} word
   */
  rowOf(word) {
    let low = 0;
    let high = this.spans.length;
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (this.spans[middle].start <= word) low = middle;
      else high = middle;
    }
    return low;
  }

  /**
   * For each row, the pieces of a side's mentions that lie in it.
   * @param {Side} side
   */
  cut(side) {
    /** @type {Piece[][]} */
    const pieces = this.spans.map(() => []);
    for (const mention of side.mentions) {
      for (const { start, end } of mention.parts) {
        for (let row = this.rowOf(start); row < this.spans.length && this.spans[row].start < end; row += 1) {
          pieces[row].push({ mention, start: Math.max(start, this.spans[row].start), end });
        }
      }
    }
    return pieces;
  }
}
