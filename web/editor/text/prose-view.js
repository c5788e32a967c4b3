// The text. It is divided into sections of a few paragraphs, and only those near the screen are drawn.

/** @import { TextPiece } from "#editor/text/paragraph.js" */
/** @import { Run } from "#generated/editor.ts" */

import { countBefore, hull } from "#editor/model/passages.js";
import { here, store } from "#editor/state.js";
import { drawParagraph } from "#editor/text/paragraph.js";
import { byId, element } from "#shared/dom.js";

/** @typedef {Run & { element: HTMLElement, pieces: TextPiece[] }} DrawnParagraph */
/** @typedef {Run & { element: HTMLElement, paragraphs: Run[], drawn: DrawnParagraph[] }} Section */

/** A section ends with the paragraph that takes it past so many characters, or so many paragraphs. */
const SECTION_CHARACTERS = 1200;
const SECTION_PARAGRAPHS = 16;

/** For guessing the height of a section that was never drawn. */
const CHARACTERS_PER_LINE = 62;
const LINE_PIXELS = 38;

/** How far beyond the screen sections are drawn. */
const MARGIN = "600px";

/** The share of the screen that stays free below the selection, so that one can read on, and the pixels above it. */
const ROOM_BELOW = 0.2;
const ROOM_ABOVE = 16;

/** It fires `drawn` when paragraphs have come or gone without a change of state. */
class ProseView extends HTMLElement {
  /** What scrolls. Things that are placed in the text go here. */
  sheet = element("div", { className: "sheet" });
  #column = element("div", { className: "column" });
  /** @type {Section[]} */
  #sections = [];
  /** @type {Map<Element, Section>} */
  #byElement = new Map();
  /** @type {Set<Section>} */
  #drawn = new Set();
  #observer = new IntersectionObserver((entries) => this.#follow(entries), { root: this, rootMargin: MARGIN });

  connectedCallback() {
    this.sheet.append(this.#column);
    this.append(this.sheet);
  }

  /** @param {Run[]} paragraphs */
  open(paragraphs) {
    this.#observer.disconnect();
    this.#drawn.clear();
    this.#sections = divide(paragraphs);
    this.#byElement = new Map(this.#sections.map((section) => [section.element, section]));
    const content = new DocumentFragment();
    for (const section of this.#sections) {
      content.append(section.element);
      this.#observer.observe(section.element);
    }
    this.#column.replaceChildren(content);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #follow(entries) {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      const section = this.#byElement.get(target);
      if (section && isIntersecting) this.#draw(section);
      else if (section && this.#drawn.delete(section)) {
        section.element.style.height = `${boundingClientRect.height}px`;
        section.element.replaceChildren();
        section.drawn = [];
      }
    }
    this.dispatchEvent(new Event("drawn"));
  }

  /** @param {Section} section */
  #draw(section) {
    if (this.#drawn.has(section)) return;
    const { annotation, prose } = store.state;
    const mentions = annotation.mentionsIn(section);
    for (const paragraph of section.paragraphs) {
      const target = element("p", { dir: prose.isRightToLeft(paragraph.start) ? "rtl" : "ltr" });
      section.drawn.push({ ...paragraph, element: target, pieces: drawParagraph(target, paragraph, mentions) });
      section.element.append(target);
    }
    section.element.style.height = "";
    this.#drawn.add(section);
  }

  /**
   * Draws anew the paragraphs that have any of `runs`.
   * @param {Run[]} runs
   */
  redraw(runs) {
    for (const paragraph of this.#paragraphs()) {
      if (!runs.some((run) => run.start < paragraph.end && run.end > paragraph.start)) continue;
      paragraph.pieces = drawParagraph(paragraph.element, paragraph, store.state.annotation.mentionsIn(paragraph));
    }
  }

  /** Those that are drawn, in order. */
  #paragraphs() {
    return [...this.#drawn].sort((a, b) => a.start - b.start).flatMap((section) => section.drawn);
  }

  /**
   * What is drawn of `runs`, with a range for each paragraph of each.
   * @param {Run[]} runs
   */
  rangesOf(runs) {
    const paragraphs = this.#paragraphs().filter(({ pieces }) => pieces.length > 0);
    if (paragraphs.length === 0) return [];
    const all = hull(paragraphs);
    const ranges = [];
    for (const run of runs.filter((run) => run.start < all.end && run.end > all.start)) {
      for (const { start, end, pieces } of paragraphs) {
        if (run.start >= end || run.end <= start) continue;
        ranges.push(rangeIn(pieces, { start: Math.max(start, run.start), end: Math.min(end, run.end) }));
      }
    }
    return ranges;
  }

  /**
   * The position of the caret that is nearest to a point of the window.
   * @param {number} x
   * @param {number} y
   */
  positionAt(x, y) {
    const paragraphs = this.#paragraphs();
    const above = countBefore(paragraphs, ({ element }) => element.getBoundingClientRect().bottom < y);
    const paragraph = paragraphs[above] ?? paragraphs.at(-1);
    if (!paragraph) return 0;
    // Beside or between paragraphs, a browser may name any node.
    const box = paragraph.element.getBoundingClientRect();
    const caret = document.caretPositionFromPoint(within(x, box.left, box.right), within(y, box.top, box.bottom));
    const piece = paragraph.pieces.find(({ node }) => node === caret?.offsetNode);
    if (caret && piece) return piece.start + caret.offset;
    const holder = caret?.offsetNode;
    const last =
      holder === paragraph.element ? undefined : paragraph.pieces.findLast(({ node }) => holder?.contains(node));
    return last?.end ?? (y < box.top ? paragraph.start : paragraph.end);
  }

  /** The position at which the screen begins. */
  topPosition() {
    if (this.scrollTop < ROOM_ABOVE) return 0;
    const { left, right, top } = this.getBoundingClientRect();
    const y = top + ROOM_ABOVE;
    return Math.min(this.positionAt(left, y), this.positionAt(right, y));
  }

  /**
   * Scrolls to `run` unless it is well in sight, or so that it `isAtTop`.
   * @param {Run} run
   * @param {boolean} isAtTop
   */
  reveal(run, isAtTop) {
    const { prose } = store.state;
    const index = Math.min(
      this.#sections.length - 1,
      countBefore(this.#sections, ({ end }) => end < run.start),
    );
    // With its neighbours drawn, it stays where it is scrolled to.
    for (const section of this.#sections.slice(Math.max(0, index - 1), index + 2)) this.#draw(section);
    const start = Math.min(run.start, prose.text.length - 1);
    const box = this.rangesOf([{ start, end: start + 2 }])[0]?.getBoundingClientRect();
    const screen = this.getBoundingClientRect();
    if (!box || (isAtTop && run.start === 0)) this.scrollTop = 0;
    else if (isAtTop) this.scrollTop += box.top - screen.top - ROOM_ABOVE / 2;
    else if (box.top < screen.top + ROOM_ABOVE || box.bottom > screen.bottom - screen.height * ROOM_BELOW) {
      this.scrollTop += box.top - screen.top - screen.height * 0.4;
    }
  }
}

/**
 * @param {Run[]} paragraphs
 * @returns {Section[]}
 */
function divide(paragraphs) {
  /** @type {Run[][]} */
  const groups = [];
  for (const paragraph of paragraphs) {
    const group = groups.at(-1);
    const hasRoom = group && group.length < SECTION_PARAGRAPHS && paragraph.start - group[0].start < SECTION_CHARACTERS;
    if (hasRoom) group.push(paragraph);
    else groups.push([paragraph]);
  }
  return groups.map((group) => {
    const { start, end } = hull(group);
    const placeholder = element("div");
    placeholder.style.height = `${((end - start) / CHARACTERS_PER_LINE + group.length) * LINE_PIXELS}px`;
    return { start, end, element: placeholder, paragraphs: group, drawn: [] };
  });
}

/**
 * @param {TextPiece[]} pieces They must have all of `run`.
 * @param {Run} run
 */
export function rangeIn(pieces, run) {
  const first = pieces[countBefore(pieces, ({ end }) => end <= run.start)];
  const last = pieces[countBefore(pieces, ({ end }) => end < run.end)];
  const range = new Range();
  range.setStart(first.node, run.start - first.start);
  range.setEnd(last.node, run.end - last.start);
  return range;
}

/**
 * The nearest value that is just inside.
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function within(value, least, most) {
  return Math.max(least + 1, Math.min(most - 1, value));
}

customElements.define("prose-view", ProseView);

export const textView = byId("text", ProseView);

export function connectText() {
  store.watch(["prose"], ({ prose }) => textView.open(prose.paragraphs));
  store.watch(["touched"], ({ touched }) => textView.redraw(touched));
  store.watch(["reveal"], ({ reveal }) => reveal && textView.reveal(reveal.run, reveal.isAtTop));
  addEventListener("resize", () => store.state.selection.length > 0 && textView.reveal(here(), false));
  textView.addEventListener("scroll", noteTop);
  textView.addEventListener("drawn", noteTop);
}

function noteTop() {
  const top = textView.topPosition();
  if (top !== store.state.top) store.set({ top });
}
