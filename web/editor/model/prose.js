// The text of a document, and its paragraphs, words and characters.

/** @import { Passage, Run } from "#generated/editor.ts" */

import { compareRuns, countBefore } from "#editor/model/passages.js";

/** @typedef {"word" | "letter"} Unit */

const graphemes = new Intl.Segmenter();
const SPACE = /\s/;
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/gu;
const LETTER = /\p{L}/gu;

/**
 * The direction that the letters of `text` have by themselves, going by the last. Nothing for spaces and punctuation.
 * @param {string} text
 */
export function directionOf(text) {
  const letter = text.match(/[\p{L}\p{N}]/gu)?.at(-1);
  if (letter === undefined) return undefined;
  return letter.match(RIGHT_TO_LEFT) ? "rtl" : "ltr";
}

export class Prose {
  /** For each position, whether a word or a space begins there. A search asks that of every hit. */
  #isEdge;

  /**
   * @param {string} text With a line for each paragraph.
   * @param {number[]} wordBreaks
   */
  constructor(text, wordBreaks) {
    this.text = text;
    this.#isEdge = new Uint8Array(text.length + 1);
    for (const position of wordBreaks) this.#isEdge[position] = 1;
    for (const { index } of text.matchAll(/\s/g)) this.#isEdge.fill(1, index, index + 2);
    /** @type {Run[]} */
    this.paragraphs = [];
    let start = 0;
    for (const line of text.split("\n")) {
      this.paragraphs.push({ start, end: start + line.length });
      start += line.length + 1;
    }
  }

  /** @param {Run} run */
  slice(run) {
    return this.text.slice(run.start, run.end);
  }

  /** @param {Passage} passage */
  quote(passage) {
    return passage.map((run) => this.slice(run)).join(" … ");
  }

  /**
   * The text before and after `run`: whole words, up to about `length` characters on each side.
   * @param {Run} run
   * @param {number} length
   */
  context(run, length) {
    let start = Math.max(0, run.start - length);
    while (start < run.start && !this.isWordEdge(start)) start += 1;
    let end = Math.min(this.text.length, run.end + length);
    while (end > run.end && !this.isWordEdge(end)) end -= 1;
    return { before: this.text.slice(start, run.start).trimStart(), after: this.text.slice(run.end, end) };
  }

  /** @param {number} position */
  isWordEdge(position) {
    return position <= 0 || position >= this.text.length || this.#isEdge[position] === 1;
  }

  /** @param {number} position */
  #isSpace(position) {
    return SPACE.test(this.text.charAt(position));
  }

  /**
   * The word, or the character as a reader sees it, that holds `position`. A space is one of its own.
   * @param {Unit} unit
   * @param {number} position
   * @returns {Run}
   */
  unitAt(unit, position) {
    const word = { start: position, end: position + 1 };
    while (!this.isWordEdge(word.start)) word.start -= 1;
    while (!this.isWordEdge(word.end)) word.end += 1;
    if (unit === "word") return word;
    const character = graphemes.segment(this.slice(word)).containing(position - word.start);
    if (!character) return word;
    const start = word.start + character.index;
    return { start, end: start + character.segment.length };
  }

  /**
   * The next word or character after `run`, or with a `step` of -1 before it. Nothing at the end of the text.
   * @param {Unit} unit
   * @param {Run} run
   * @param {1 | -1} step
   */
  unitBeside(unit, run, step) {
    let position = step > 0 ? run.end : run.start - 1;
    while (this.#isSpace(position)) position += step;
    if (position < 0 || position >= this.text.length) return null;
    const found = this.unitAt(unit, position);
    // `run` may hold part of that word.
    return step > 0 ? { start: position, end: found.end } : { start: found.start, end: position + 1 };
  }

  /**
   * `run` without spaces at its edges, and grown to whole words or characters. Nothing if it is blank.
   * @param {Unit} unit
   * @param {Run} run
   * @returns {Run | null}
   */
  snap(unit, run) {
    const trimmed = this.#trimmed(run);
    if (!trimmed) return null;
    return { start: this.unitAt(unit, trimmed.start).start, end: this.unitAt(unit, trimmed.end - 1).end };
  }

  /** @param {Run} run */
  #trimmed({ start, end }) {
    while (start < end && this.#isSpace(start)) start += 1;
    while (start < end && this.#isSpace(end - 1)) end -= 1;
    return start < end ? { start, end } : null;
  }

  /**
   * The passage of `runs` as the server writes it, so that a mention there is recognised. Empty if they are blank.
   * @param {Run[]} runs
   * @returns {Passage}
   */
  tidy(runs) {
    /** @type {Passage} */
    const passage = [];
    for (const run of runs.flatMap((run) => this.#trimmed(run) ?? []).sort(compareRuns)) {
      const last = passage.at(-1);
      if (last && !this.#trimmed({ start: last.end, end: run.start })) last.end = Math.max(last.end, run.end);
      else passage.push(run);
    }
    return passage;
  }

  /** @param {Run} run */
  hasRightToLeft(run) {
    return this.slice(run).search(RIGHT_TO_LEFT) >= 0;
  }

  /**
   * Of the paragraph at `position`. Most of its letters decide, since its first word may be a foreign name.
   * @param {number} position
   */
  isRightToLeft(position) {
    const paragraph = this.paragraphs[countBefore(this.paragraphs, ({ end }) => end < position)];
    const words = paragraph ? this.slice(paragraph) : "";
    const rightToLeft = words.match(RIGHT_TO_LEFT)?.length ?? 0;
    return rightToLeft > 0 && 2 * rightToLeft > (words.match(LETTER)?.length ?? 0);
  }
}
