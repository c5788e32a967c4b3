// The state of the editor's page. The gold standard itself is the server's.

/** @import { Screen } from "#generated/adjudication.ts" */
/** @import { WordSpan } from "#generated/view.ts" */
/** @import { Mention, Side } from "#shared/sides.js" */
/** @import { Words } from "#shared/words.js" */

import { mentionAt } from "#shared/sides.js";
import { spanBetween } from "#shared/span.js";
import { Store } from "#shared/store.js";

/**
 * What the server sent last.
 * @typedef {object} Shown
 * @property {Screen} screen
 * @property {Words} words
 * @property {Side[]} sides The gold is the first.
 * @property {boolean} isNewText Whether the document was opened just now.
 */

/**
 * @typedef {object} EntityQuestion
 * @property {"entity"} wants
 * @property {string} prompt
 * @property {(target: WordSpan) => Promise<void>} done Takes a mention of the entity.
 */

/**
 * @typedef {object} TextQuestion
 * @property {"text"} wants
 * @property {string} prompt
 * @property {(text: string) => Promise<void>} done
 */

/**
 * @typedef {object} State
 * @property {number} documentNumber
 * @property {number} revision The number of changes that this page has seen.
 * @property {Shown | null} shown
 * @property {string} status Whether the work is saved.
 * @property {string} problem
 * @property {number} item The place of the open item that is asked about.
 * @property {number} anchor The word at one end of the selection.
 * @property {number} cursor The word at its other end, which the arrow keys move.
 * @property {{ word: number, position: ScrollLogicalPosition } | null} scrolledTo
 * @property {EntityQuestion | TextQuestion | null} question What an edit waits for.
 * @property {Mention[]} choices The nearest mention of each entity that is offered as an answer.
 * @property {number} choice The place of the one that is pointed at.
 */

/** @type {State} */
const AT_FIRST = {
  documentNumber: 0,
  revision: 0,
  shown: null,
  status: "",
  problem: "",
  item: 0,
  anchor: 0,
  cursor: 0,
  scrolledTo: null,
  question: null,
  choices: [],
  choice: 0,
};

export const store = new Store(AT_FIRST);

export function shown() {
  if (!store.state.shown) throw new Error("The document is not loaded. Load the page again.");
  return store.state.shown;
}

export function gold() {
  const [first] = shown().sides;
  return first;
}

export function selection() {
  return spanBetween(store.state.anchor, store.state.cursor);
}

/** The gold's mention of just the selected words. */
export function selectedMention() {
  return mentionAt(gold(), selection());
}

/**
 * The nearest place that a list has, or 0 if it is empty.
 * @param {number} place
 * @param {number} length
 */
export function within(place, length) {
  return Math.max(0, Math.min(place, length - 1));
}
