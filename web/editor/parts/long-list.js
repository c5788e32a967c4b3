// A list of any length, of which only the rows in sight are drawn. Its style sets the `--row-height`, in pixels.

import { note } from "#shared/dom.js";

/** So many more rows are drawn above and below. */
const SPARE_ROWS = 4;

const CONTROLS = "button, input";

export class LongList extends HTMLElement {
  #count = 0;
  /** @type {(index: number) => HTMLElement} */
  #drawRow = () => note();
  #ifEmpty = "";
  #sheet = document.createElement("div");
  // These are measured when they change, since asking the browser while drawing makes it lay the page out.
  #rowHeight = 32;
  #height = 0;
  #scrolled = 0;
  /** The rows that are drawn, by their index. */
  #rows = /** @type {Map<number, HTMLElement>} */ (new Map());

  connectedCallback() {
    this.append(this.#sheet);
    this.addEventListener("scroll", () => this.#measure());
    this.addEventListener("keydown", (event) => this.#moveFocus(event));
    new ResizeObserver(() => this.#measure()).observe(this);
  }

  /**
   * @param {number} count
   * @param {(index: number) => HTMLElement} drawRow
   * @param {string} ifEmpty
   * @param {(index: number, row: HTMLElement) => boolean} [mayStay] Whether a row that is drawn is still right.
   */
  show(count, drawRow, ifEmpty, mayStay = () => false) {
    const focused = this.#focusedControl();
    this.#count = count;
    this.#drawRow = drawRow;
    this.#ifEmpty = ifEmpty;
    this.#dropRows((index, row) => index >= count || !mayStay(index, row));
    if (this.#rows.size === 0) this.#sheet.replaceChildren();
    this.#draw();
    if (focused) this.#focus(focused.row, focused.control);
  }

  /**
   * Scrolls as little as it takes to have a row in sight.
   * @param {number} index
   */
  bringIntoSight(index) {
    const top = index * this.#rowHeight;
    const scrolled = Math.min(top, Math.max(this.#scrolled, top + this.#rowHeight - this.#height));
    if (scrolled === this.#scrolled) return;
    this.scrollTop = scrolled;
    this.#measure();
  }

  #measure() {
    const rowHeight = Number.parseFloat(getComputedStyle(this).getPropertyValue("--row-height"));
    if (rowHeight !== this.#rowHeight) {
      this.#rowHeight = rowHeight;
      this.show(this.#count, this.#drawRow, this.#ifEmpty);
    }
    // A hidden list keeps its height, so that it is drawn at once when it is shown again.
    this.#height = this.clientHeight || this.#height;
    this.#scrolled = this.scrollTop;
    this.#draw();
  }

  #draw() {
    this.#sheet.style.height = this.#count > 0 ? `${this.#count * this.#rowHeight}px` : "";
    if (this.#count === 0) return this.#sheet.replaceChildren(note(this.#ifEmpty));
    const inSight = Math.ceil(this.#height / this.#rowHeight);
    const top = Math.min(Math.floor(this.#scrolled / this.#rowHeight), this.#count - inSight);
    const first = Math.max(0, top - SPARE_ROWS);
    const end = Math.min(this.#count, Math.max(0, top) + inSight + SPARE_ROWS);
    this.#dropRows((index) => index < first || index >= end);
    for (let index = end - 1; index >= first; index -= 1) {
      if (this.#rows.has(index)) continue;
      const row = this.#drawRow(index);
      row.style.top = `${index * this.#rowHeight}px`;
      // Tab follows the order of the elements.
      this.#sheet.insertBefore(row, this.#rows.get(index + 1) ?? null);
      this.#rows.set(index, row);
    }
  }

  /** @param {(index: number, row: HTMLElement) => boolean} isUnwanted */
  #dropRows(isUnwanted) {
    for (const [index, row] of this.#rows) {
      if (!isUnwanted(index, row)) continue;
      row.remove();
      this.#rows.delete(index);
    }
  }

  #focusedControl() {
    const focused = document.activeElement;
    if (!(focused instanceof HTMLElement) || !this.contains(focused)) return null;
    for (const [row, element] of this.#rows) {
      const control = controlsOf(element).indexOf(focused);
      if (control >= 0) return { row, control };
    }
    return null;
  }

  /**
   * @param {number} row
   * @param {number} control
   */
  #focus(row, control) {
    const element = this.#rows.get(row);
    const controls = element ? controlsOf(element) : [];
    (controls[control] ?? controls[0])?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const focused = this.#focusedControl();
    if (!focused || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    const row = Math.max(0, Math.min(this.#count - 1, focused.row + (event.key === "ArrowDown" ? 1 : -1)));
    this.bringIntoSight(row);
    this.#focus(row, focused.control);
  }
}

/** @param {HTMLElement} row */
function controlsOf(row) {
  const found = row.matches(CONTROLS) ? [row] : [...row.querySelectorAll(CONTROLS)];
  return found.filter((control) => control instanceof HTMLElement);
}

customElements.define("long-list", LongList);
