// <text-view>: a text with its sides next to each other.
//
// A book has too many words to draw at once. So the rows are grouped in blocks, which stay empty, at a guessed height,
// until they come near the window.

/** @import { WordSpan } from "#generated/view.ts" */
/** @import { Piece } from "#report/rows.js" */
/** @import { Followed, Side } from "#report/sides.js" */
/** @import { Words } from "#report/words.js" */

import { Rows } from "#report/rows.js";
import { NO_WORDS } from "#report/span.js";
import { TextRow } from "#report/text-row.js";
import { element } from "#shared/dom.js";

/**
 * @typedef {object} Layout
 * @property {Words} words
 * @property {Rows} rows
 * @property {Side[]} sides
 * @property {Piece[][][]} pieces By side, and then by row.
 */

const ROWS_IN_BLOCK = 25;
const GUESSED_BLOCK_HEIGHT = "100rem";
const NEAR_THE_WINDOW = "1000px";

export class TextView extends HTMLElement {
  /** @type {Layout | null} */
  #shownLayout = null;
  /** @type {HTMLElement[]} */
  #blocks = [];
  /** @type {Map<number, TextRow>} */
  #drawnRows = new Map();
  #observer = new IntersectionObserver((entries) => this.#drawNearBlocks(entries), { rootMargin: NEAR_THE_WINDOW });

  /** @type {Set<number>} */
  #flaggedRows = new Set();
  /** @type {Followed} */
  #followed = [];
  #highlighted = NO_WORDS;

  get #layout() {
    if (!this.#shownLayout) throw new Error("no text is shown yet");
    return this.#shownLayout;
  }

  /**
   * Shows another text.
   * @param {Words} words
   * @param {Side[]} sides
   */
  show(words, sides) {
    const rows = new Rows(words);
    this.#shownLayout = { words, rows, sides, pieces: sides.map((side) => rows.cut(side)) };
    this.#observer.disconnect();
    this.#drawnRows.clear();
    this.#blocks = [];

    const names = sides.map((side) => element("div", { dir: "auto" }, side.name));
    this.replaceChildren(element("div", { className: "row names" }, ...names));
    for (let row = 0; row < rows.spans.length; row += ROWS_IN_BLOCK) {
      const block = element("div");
      block.style.minHeight = GUESSED_BLOCK_HEIGHT;
      this.#blocks.push(block);
      this.#observer.observe(block);
      this.append(block);
    }
    this.#drawBlock(0);
  }

  /**
   * Puts a bar beside each row in which one of these spans starts, and beside no other.
   * @param {WordSpan[]} spans
   */
  flag(spans) {
    this.#flaggedRows = new Set(spans.map((span) => this.#layout.rows.rowOf(span.start)));
    for (const [number, row] of this.#drawnRows) {
      row.classList.toggle("flagged", this.#flaggedRows.has(number));
    }
  }

  /**
   * Makes some entities and some words stand out.
   * @param {Followed} followed
   * @param {WordSpan} highlighted
   */
  emphasise(followed, highlighted) {
    this.#followed = followed;
    this.#highlighted = highlighted;
    this.classList.toggle("following", followed.length > 0);
    for (const row of this.#drawnRows.values()) {
      row.emphasise(followed, highlighted);
    }
  }

  /**
   * @param {number} word
   * @param {ScrollLogicalPosition} position Where in the window its row should be.
   */
  scrollToWord(word, position) {
    const row = this.#layout.rows.rowOf(word);
    const block = Math.floor(row / ROWS_IN_BLOCK);
    // Drawn after scrolling, the neighbours would change their height and push the row away.
    for (const number of [block - 1, block, block + 1]) {
      this.#drawBlock(number);
    }
    this.#drawnRows.get(row)?.scrollIntoView({ block: position });
  }

  /** For printing. */
  drawAll() {
    for (const number of this.#blocks.keys()) {
      this.#drawBlock(number);
    }
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #drawNearBlocks(entries) {
    for (const { isIntersecting, target } of entries) {
      if (isIntersecting && target instanceof HTMLElement) this.#drawBlock(this.#blocks.indexOf(target));
    }
  }

  /**
   * Does nothing if there is no such block, or if it is drawn already.
   * @param {number} number
   */
  #drawBlock(number) {
    const block = this.#blocks[number];
    if (!block || block.hasChildNodes()) return;
    this.#observer.unobserve(block);
    const first = number * ROWS_IN_BLOCK;
    const end = Math.min(first + ROWS_IN_BLOCK, this.#layout.rows.spans.length);
    for (let row = first; row < end; row += 1) {
      block.append(this.#drawRow(row));
    }
    block.style.minHeight = "";
  }

  /** @param {number} number */
  #drawRow(number) {
    const { words, rows, sides, pieces } = this.#layout;
    const row = new TextRow();
    row.classList.add("row");
    row.classList.toggle("flagged", this.#flaggedRows.has(number));
    for (const [column, side] of sides.entries()) {
      row.addCell(words, rows.spans[number], side, pieces[column][number]);
    }
    row.emphasise(this.#followed, this.#highlighted);
    this.#drawnRows.set(number, row);
    return row;
  }
}

customElements.define("text-view", TextView);
