// <document-table>: the summary's table of documents, which can be sorted by any column.

/** @import { View } from "#generated/view.ts" */
/** @import { Child } from "#shared/dom.js" */

import { addressOf } from "#report/address.js";
import { countDifferences } from "#report/view.js";
import { element } from "#shared/dom.js";

/**
 * @typedef {object} Row
 * @property {number} documentNumber
 * @property {string} name
 * @property {(number | null)[]} figures
 * @property {number} differences
 */

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number} sortKey
 * @property {(row: Row) => Child} content
 */

const ROWS_AT_FIRST = 500;
const GROWTH_ON_MORE = 4;

export class DocumentTable extends HTMLElement {
  /** @type {Column[]} */
  #columns = [];
  /** @type {Row[]} */
  #rows = [];
  /** @type {Column | null} */
  #sortedBy = null;
  #isDescending = false;
  #mostRows = ROWS_AT_FIRST;

  /** @param {View} view */
  show(view) {
    this.#columns = columnsOf(view);
    this.#rows = view.documents.map((documentView, documentNumber) => ({
      documentNumber,
      name: documentView.name,
      figures: documentView.figures,
      differences: countDifferences(documentView),
    }));
    if (this.#rows.length > 0) this.#draw();
  }

  /** @param {Column} column */
  #sortBy(column) {
    this.#isDescending = column === this.#sortedBy && !this.#isDescending;
    this.#sortedBy = column;
    this.#draw();
  }

  #showMore() {
    this.#mostRows *= GROWTH_ON_MORE;
    this.#draw();
  }

  #sortedRows() {
    const column = this.#sortedBy;
    if (!column) return this.#rows;
    const sign = this.#isDescending ? -1 : 1;
    return this.#rows.toSorted((a, b) => sign * compare(column.sortKey(a), column.sortKey(b)));
  }

  #draw() {
    const headings = this.#columns.map((column) =>
      element("th", { title: "Sort", onclick: () => this.#sortBy(column) }, column.title),
    );
    const body = element("tbody");
    for (const row of this.#sortedRows().slice(0, this.#mostRows)) {
      body.append(element("tr", {}, ...this.#columns.map((column) => element("td", {}, column.content(row)))));
    }
    const table = element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body);
    const scroller = element("div", {}, table);
    if (this.#rows.length > this.#mostRows) {
      scroller.append(element("button", { onclick: () => this.#showMore() }, "More"));
    }
    this.replaceChildren(element("h2", {}, "Read the texts"), scroller);
  }
}

/**
 * @param {View} view
 * @returns {Column[]}
 */
function columnsOf(view) {
  return [
    {
      title: "Document",
      sortKey: (row) => row.name,
      content: (row) => element("a", { href: addressOf(row.documentNumber), dir: "auto" }, row.name),
    },
    ...view.figures.map(figureColumn),
    {
      title: `${view.noun.charAt(0).toUpperCase()}${view.noun.slice(1)}s`,
      sortKey: (row) => row.differences,
      content: (row) => row.differences.toLocaleString("en"),
    },
  ];
}

/**
 * @param {string} title
 * @param {number} figure Its place among a document's figures.
 * @returns {Column}
 */
function figureColumn(title, figure) {
  return { title, sortKey: (row) => row.figures[figure] ?? 0, content: (row) => percentage(row.figures[figure]) };
}

/** @param {number | null} share */
function percentage(share) {
  return share === null ? "n/a" : (100 * share).toFixed(2);
}

/**
 * @param {string | number} a
 * @param {string | number} b
 */
function compare(a, b) {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

customElements.define("document-table", DocumentTable);
