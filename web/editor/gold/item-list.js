// The page's copy of the items of all documents. Only the server's updates change it.

/** @import { DocumentKey, ItemKey, ItemRow, ItemsUpdate } from "#generated/editor.ts" */

/**
 * Which items are listed, and in what order. An empty field lets all through.
 * @typedef {object} Filter
 * @property {string} status
 * @property {string} kind
 * @property {string} dissenter
 * @property {string} words In lower case. They may be in the mention, or in the name of its document.
 * @property {"text" | "cost"} order
 */

/** Of the items on one mention, those come first whose answer may make the others needless. */
export const KINDS = new Map([
  ["marked_or_not", "Mention or not"],
  ["boundary", "Boundaries"],
  ["new_or_old", "New or old"],
  ["different_antecedent", "Rival antecedents"],
  ["split_or_merged", "Split or merged"],
  ["bridging", "Bridging"],
  ["split_antecedent", "Split antecedents"],
  ["attribute", "Attribute"],
]);

const KIND_RANKS = new Map([...KINDS.keys()].map((kind, rank) => [kind, rank]));

const STATUS_NAMES = { open: "Open", decided: "Decided", voted: "By vote", ruled: "By rule", edited: "Your edit" };

export class ItemList {
  /** @type {Map<string, ItemRow>} */
  #rows = new Map();
  /** The rows in the order that was last asked for. Sorting them again after an update is then quick. */
  #sorted = /** @type {ItemRow[]} */ ([]);
  #order = "";
  /** @type {Map<DocumentKey, ItemRow[]>} */
  #byDocument = new Map();
  openCount = 0;
  /** Of all but the person's own edits. */
  disputeCount = 0;

  /** @param {Pick<ItemsUpdate, "changed" | "removed">} update */
  apply({ changed, removed }) {
    const added = changed.filter(({ key }) => !this.#rows.has(key.id));
    for (const { id } of removed) this.#rows.delete(id);
    for (const row of changed) this.#rows.set(row.key.id, row);
    const kept = this.#sorted.map(({ key }) => this.#rows.get(key.id)).filter((row) => row !== undefined);
    this.#sorted = kept.concat(added);
    this.#order = "";
    this.#byDocument.clear();
    this.openCount = this.#sorted.filter(({ status }) => status === "open").length;
    this.disputeCount = this.#sorted.filter(({ status }) => status !== "edited").length;
    return this;
  }

  /** @param {ItemKey | null | undefined} key */
  find(key) {
    return key ? this.#rows.get(key.id) : undefined;
  }

  /** @param {Filter["order"]} order */
  inOrder(order) {
    if (order !== this.#order) this.#sorted.sort((a, b) => compareItems(a, b, order));
    this.#order = order;
    return this.#sorted;
  }

  /**
   * In the order of the text.
   * @param {DocumentKey} document
   */
  inDocument(document) {
    const rows = this.#byDocument.get(document) ?? this.#sorted.filter(({ key }) => key.document === document);
    if (!this.#byDocument.has(document)) this.#byDocument.set(document, rows.sort(compareInText));
    return rows;
  }
}

/**
 * Those that were reopened come first in any order.
 * @param {ItemRow} a
 * @param {ItemRow} b
 * @param {Filter["order"]} order
 */
export function compareItems(a, b, order) {
  const byCost = order === "cost" ? b.cost - a.cost : 0;
  return Number(b.isReopened) - Number(a.isReopened) || byCost || compareInText(a, b);
}

/**
 * @param {ItemRow} a
 * @param {ItemRow} b
 */
function compareInText(a, b) {
  return (
    a.key.document - b.key.document ||
    (a.passage?.[0].start ?? 0) - (b.passage?.[0].start ?? 0) ||
    (KIND_RANKS.get(a.kind) ?? 0) - (KIND_RANKS.get(b.kind) ?? 0) ||
    (a.key.id < b.key.id ? -1 : Number(a.key.id > b.key.id))
  );
}

/**
 * @param {ItemRow} row
 * @param {Filter} filter
 * @param {string} documentName
 */
export function fits(row, { status, kind, dissenter, words }, documentName) {
  const isSettled = row.status !== "open";
  return (
    (status === "" || status === row.status || (status === "settled" && isSettled)) &&
    (kind === "" || kind === row.kind) &&
    (dissenter === "" || row.dissenters.includes(dissenter)) &&
    (words === "" || row.excerpt.words.toLowerCase().includes(words) || documentName.toLowerCase().includes(words))
  );
}

/** @param {ItemRow} row */
export function statusName({ status, isReopened }) {
  return isReopened ? "Reopened" : STATUS_NAMES[status];
}
