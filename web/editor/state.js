// All that the page knows. Actions set fields of it, and each part of the page watches the fields that it draws.

/** @import { Filter } from "#editor/gold/item-list.js" */
/** @import { Mention } from "#editor/model/annotation.js" */
/** @import * as Sent from "#generated/editor.ts" */
/** @import { EntityKey, MentionKey, Passage, Run } from "#generated/editor.ts" */

import { ItemList } from "#editor/gold/item-list.js";
import { Annotation } from "#editor/model/annotation.js";
import { hull } from "#editor/model/passages.js";
import { Prose } from "#editor/model/prose.js";
import { Store } from "#shared/store.js";

/**
 * The part of the selection that the arrow keys change: from the word where it began to the one where it ends.
 * @typedef {{ anchor: Run, focus: Run }} Cursor
 */

/**
 * A mention that is to get the selected words. Unless that `isAsked` for, any new selection ends it.
 * @typedef {{ mention: MentionKey, isAsked: boolean }} Resizing
 */

/**
 * Something that the person is asked to type or pick. It is about the selection, which stays as it is meanwhile.
 * @typedef {object} Question
 * @property {string} prompt
 * @property {string} help
 * @property {string} [typed] For free text, what the field holds at first.
 * @property {(typed: string) => Option[]} [options]
 * @property {(typed: string) => Promise<boolean>} submit For Enter without an option. It tells whether that worked.
 * @property {(entity: EntityKey) => Promise<boolean>} [takeEntity] For an entity that is clicked anywhere.
 */

/** @typedef {{ draw: () => (Node | string)[], take: () => Promise<boolean> }} Option */

/** @typedef {"items" | "groups" | "entities" | "search" | "history" | "review"} Tab */

const initial = {
  /** @type {Sent.ProjectView} */
  project: { documents: [], current: 0, hasSuggestions: false, annotators: [], attributes: {}, warnings: [] },
  /** @type {Sent.OutputStatus | null} */
  output: null,
  /** @type {"saved" | "saving" | "refused" | "cut off"} */
  saving: "saved",
  /** What was done last, or why not. */
  notice: { text: "", isProblem: false },

  // The open document.
  documentKey: 0,
  revision: 0,
  prose: new Prose("", []),
  annotation: new Annotation(),
  /** @type {Sent.Summary | null} */
  summary: null,
  /**
   * The mentions that the last update changed.
   * @type {Mention[]}
   */
  touched: [],
  /** @type {{ done: string[], undone: string[] }} */
  history: { done: [], undone: [] },

  /**
   * What is highlighted, and what every action applies to.
   * @type {Passage[]}
   */
  selection: [],
  /** @type {Cursor | null} */
  cursor: null,
  /**
   * The runs to which the cursor's is added, or from which it is cut, for a mention with a gap.
   * @type {Run[]}
   */
  kept: [],
  /** Whether those stay when other words are selected. */
  isAddingPart: false,
  /** @type {Resizing | null} */
  resizing: null,
  isByLetter: false,
  /** Whether the selection is one that the editor proposed. */
  isProposal: false,
  /**
   * For the selection. Null stands for a new entity.
   * @type {(EntityKey | null)[]}
   */
  suggestions: [],
  /**
   * The next proposals.
   * @type {Passage[]}
   */
  ahead: [],
  /**
   * What an undo, a redo or a correction has changed, until the selection moves.
   * @type {Run[]}
   */
  changed: [],
  /**
   * The entity that the mouse points at in a list.
   * @type {EntityKey | null}
   */
  pointedAt: null,
  /** @type {Question | null} */
  question: null,

  /**
   * Setting this scrolls the text: to have the run in sight, or at the top.
   * @type {{ run: Run, isAtTop: boolean } | null}
   */
  reveal: null,

  /** The first position on the screen. */
  top: 0,

  // The side bar.
  /** @type {Tab} */
  tab: "entities",
  /** @type {EntityKey | null} */
  shownEntity: null,
  /** @type {Run[]} */
  hits: [],
  /**
   * Null until a review is asked for.
   * @type {Sent.Finding[] | null}
   */
  findings: null,

  // In adjudicating.
  items: new ItemList(),
  /** @type {Filter} */
  itemFilter: { status: "open", kind: "", dissenter: "", words: "", order: "text" },
  /**
   * The item that is asked. Its mention is the selection.
   * @type {Sent.ItemView | null}
   */
  item: null,
  /** How often another of its tests was asked for. */
  testPlace: 0,
  /**
   * What one of its readings would do.
   * @type {(Sent.Preview & { reading: number }) | null}
   */
  preview: null,
  /**
   * The item that was answered last, if a rule can be made of that.
   * @type {{ key: Sent.ItemKey, rule: string } | null}
   */
  lastAnswer: null,
};

/** @typedef {typeof initial} State */

export const store = new Store(initial);

/** Whether there are several inputs, of which the text is the gold. */
export function isAdjudicating() {
  return store.state.project.annotators.length > 0;
}

/** The only selected passage. */
export function selectedPassage() {
  const { selection } = store.state;
  return selection.length === 1 ? selection[0] : undefined;
}

/** The mention that is all of the selection. */
export function selectedMention() {
  const passage = selectedPassage();
  return passage && store.state.annotation.mentionAt(passage);
}

/** The entity of that mention. */
export function selectedEntity() {
  return store.state.annotation.entityOf(selectedMention());
}

/** Those of the selected passages that are mentions. */
export function selectedMentions() {
  const { selection, annotation } = store.state;
  return selection.flatMap((passage) => annotation.mentionAt(passage) ?? []);
}

/** The one entity that the selection has mentions of, if there is just one. */
export function currentEntity() {
  const { annotation } = store.state;
  const entities = new Set(selectedMentions().flatMap((mention) => annotation.entityOf(mention) ?? []));
  return entities.size === 1 ? [...entities][0] : undefined;
}

/** Where the selection begins, or else the start of the text. */
export function here() {
  const [first] = store.state.selection;
  return first ? hull(first) : { start: 0, end: 0 };
}

/** Whether this person has hardly begun their first document, and may need to be told how. */
export function isNewcomer() {
  const { project, history } = store.state;
  return !isAdjudicating() && history.done.length < 3 && project.documents.every(({ status }) => status === "new");
}

/** @param {string} text */
export function tell(text) {
  store.set({ notice: { text, isProblem: false } });
}

/** @param {string} text */
export function complain(text) {
  store.set({ notice: { text, isProblem: true } });
}
