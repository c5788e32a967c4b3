// The words of a document.

/** @import { DocumentView, WordSpan } from "#generated/view.ts" */

export class Words {
  #words;
  #glued;

  /** @param {DocumentView} view */
  constructor(view) {
    this.#words = view.words;
    this.#glued = new Set(view.glued);
    this.count = view.words.length;
    this.sentenceStarts = view.sentences;
  }

  /** @param {number} word */
  spelling(word) {
    return this.#words[word];
  }

  /** @param {number} word */
  hasSpaceBefore(word) {
    return !this.#glued.has(word);
  }

  /**
   * The text of a span, which may reach beyond either end of the document.
   * @param {WordSpan} span
   */
  quote(span) {
    const start = Math.max(span.start, 0);
    const end = Math.min(span.end, this.count);
    let text = "";
    for (let word = start; word < end; word += 1) {
      if (word > start && this.hasSpaceBefore(word)) text += " ";
      text += this.spelling(word);
    }
    return text;
  }
}
