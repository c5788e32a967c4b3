// Everything that a key does. The buttons and the help are made from the same list.

/** @import { Work } from "#editor/queue.js" */

import { redo, toggleFinished, undo } from "#editor/actions/changes.js";
import { stepInDocuments } from "#editor/actions/documents.js";
import * as mentions from "#editor/actions/mentions.js";
import * as questions from "#editor/actions/questions.js";
import { applyFinding, selectedFinding, stepInFindings } from "#editor/actions/review.js";
import { goBack, skip } from "#editor/actions/route.js";
import { cancel, moveCursor, moveEdge, stepIn, toggleByLetter } from "#editor/actions/selecting.js";
import { showDocuments } from "#editor/parts/document-list.js";
import { findSameWords, showSearch } from "#editor/side/search.js";
import { selectedEntity, selectedMention, selectedMentions, selectedPassage, store } from "#editor/state.js";
import { byId } from "#shared/dom.js";

/**
 * @typedef {object} Command
 * @property {string[]} keys By their place on the keyboard, as in `Shift+KeyA`. Buttons show the first.
 * @property {string} label For its button.
 * @property {string} [help] For the list of keys, if the label does not say enough.
 * @property {Need} [needs]
 * @property {boolean} [isForOneInput] Whether adjudicating has no use for it.
 * @property {Work} run
 */

/**
 * What has to be so for a command, and what the person is told if it is not.
 * @typedef {{ isMet: () => unknown, advice: string }} Need
 */

/** @satisfies {Record<string, Need>} */
const NEEDS = {
  selection: { isMet: () => store.state.selection.length, advice: "Select some words first." },
  passage: { isMet: selectedPassage, advice: "Select some words first." },
  mention: { isMet: selectedMention, advice: "Select one mention first. ↑ goes to the one before." },
  mentions: { isMet: () => selectedMentions().length, advice: "Select a mention first. ↑ goes to the one before." },
  entity: { isMet: selectedEntity, advice: "Select a mention of the entity first. ↑ goes to the one before." },
  removable: {
    isMet: () => mentions.mentionsToRemove().length,
    advice: "These words are no mention. Space skips them.",
  },
  resizable: { isMet: mentions.mentionToResize, advice: "Select a mention first, or words that overlap one." },
  finding: { isMet: selectedFinding, advice: "Select a finding of the review first." },
};

/** @param {1 | -1} step */
function stepInEntity(step) {
  const { annotation, shownEntity } = store.state;
  const entity = selectedEntity() ?? (shownEntity === null ? undefined : annotation.entities.get(shownEntity));
  return stepIn(entity?.mentions ?? [], step);
}

/** @satisfies {Record<string, Command>} */
const DECIDING = {
  confirm: { keys: ["Enter"], label: "Take the first entity, and go on", run: () => mentions.confirm(false) },
  confirmAndStay: {
    keys: ["Shift+Enter"],
    label: "Take the first entity, and stay",
    run: () => mentions.confirm(true),
  },
  skip: { keys: ["Space"], label: "Skip", help: "Skip to the next that is waiting", run: skip },
  back: { keys: ["Shift+Space"], label: "Back to one that was skipped", run: goBack },
  fresh: { keys: ["KeyN"], label: "New entity", needs: NEEDS.selection, run: () => mentions.assign(null) },
  put: { keys: ["KeyE"], label: "Other entity…", needs: NEEDS.selection, run: questions.askWhereToPut },
  open: {
    keys: ["KeyQ"],
    label: "Link later",
    help: "Mark it without an entity",
    needs: NEEDS.selection,
    isForOneInput: true,
    run: () => mentions.assign("open"),
  },
  nothing: { keys: ["KeyI"], label: "Not referring", needs: NEEDS.selection, run: () => mentions.assign("nothing") },
};

/** @satisfies {Record<string, Command>} */
const MENTIONS = {
  remove: { keys: ["Delete", "Backspace", "KeyX"], label: "Remove", needs: NEEDS.removable, run: mentions.remove },
  resize: { keys: ["KeyR"], label: "Resize", needs: NEEDS.resizable, run: mentions.resize },
  gap: { keys: ["KeyG"], label: "Gap", help: "Add a part, or cut a gap", needs: NEEDS.passage, run: mentions.beginGap },
  attribute: { keys: ["KeyA"], label: "Attribute…", needs: NEEDS.mentions, run: questions.askForMentionAttribute },
  note: { keys: ["KeyT"], label: "Note…", needs: NEEDS.mention, run: questions.askForNote },
  reading: {
    keys: ["KeyO"],
    label: "Ambiguous…",
    help: "Add another reading",
    needs: NEEDS.mention,
    run: questions.askForReading,
  },
  bridge: { keys: ["KeyB"], label: "Bridging…", needs: NEEDS.mention, run: questions.askForAnchor },
  same: { keys: ["KeyW"], label: "Same words", help: "Find the same words", needs: NEEDS.passage, run: findSameWords },
};

/** @satisfies {Record<string, Command>} */
const ENTITIES = {
  rename: { keys: ["F2"], label: "Rename…", needs: NEEDS.entity, run: () => questions.askForName(selectedEntity()) },
  merge: { keys: ["KeyM"], label: "Merge…", needs: NEEDS.entity, run: questions.askWhatToMerge },
  split: {
    keys: ["KeyS"],
    label: "Split here",
    help: "Split off this mention and the later ones",
    needs: NEEDS.entity,
    run: mentions.split,
  },
  entityAttribute: {
    keys: ["Shift+KeyA"],
    label: "Attribute…",
    needs: NEEDS.entity,
    run: questions.askForEntityAttribute,
  },
  member: {
    keys: ["KeyP"],
    label: "Plural of…",
    help: "Add a split antecedent to a plural",
    needs: NEEDS.entity,
    run: questions.askForMember,
  },
  list: {
    keys: ["KeyZ"],
    label: "All mentions",
    help: "List its mentions in context",
    needs: NEEDS.entity,
    run: () => store.set({ tab: "entities", shownEntity: selectedEntity()?.key ?? null }),
  },
  previousInEntity: { keys: ["Comma"], label: "Its previous mention", run: () => stepInEntity(-1) },
  nextInEntity: { keys: ["Period"], label: "Its next mention", run: () => stepInEntity(1) },
};

/** @satisfies {Record<string, Command>} */
const SELECTING = {
  up: { keys: ["ArrowUp"], label: "Previous mention", run: () => stepIn(store.state.annotation.inOrder, -1) },
  down: { keys: ["ArrowDown"], label: "Next mention", run: () => stepIn(store.state.annotation.inOrder, 1) },
  left: { keys: ["ArrowLeft"], label: "Word to the left", run: () => moveCursor(-1) },
  right: { keys: ["ArrowRight"], label: "Word to the right", run: () => moveCursor(1) },
  endLeft: { keys: ["Shift+ArrowLeft"], label: "Move the end left", run: () => moveEdge(-1, "focus") },
  endRight: { keys: ["Shift+ArrowRight"], label: "Move the end right", run: () => moveEdge(1, "focus") },
  startLeft: { keys: ["Ctrl+Shift+ArrowLeft"], label: "Move the start left", run: () => moveEdge(-1, "start") },
  startRight: { keys: ["Ctrl+Shift+ArrowRight"], label: "Move the start right", run: () => moveEdge(1, "start") },
  byLetter: {
    keys: ["KeyL"],
    label: "By letter",
    help: "Select by letter or by word",
    isForOneInput: true,
    run: toggleByLetter,
  },
  cancel: { keys: ["Escape"], label: "Cancel", help: "Cancel, or select nothing", run: cancel },
};

/** @satisfies {Record<string, Command>} */
const DOCUMENT = {
  undo: { keys: ["Ctrl+KeyZ", "KeyU"], label: "Undo", run: undo },
  redo: { keys: ["Ctrl+Shift+KeyZ", "Ctrl+KeyY"], label: "Redo", run: redo },
  search: { keys: ["Ctrl+KeyF", "Slash"], label: "Search", run: showSearch },
  history: { keys: ["KeyH"], label: "History", run: () => store.set({ tab: "history" }) },
  review: { keys: ["KeyV"], label: "Leave it", help: "Review, or go to the next finding", run: stepInFindings },
  fix: { keys: ["KeyY"], label: "Do that", help: "Do what a finding advises", needs: NEEDS.finding, run: applyFinding },
  finish: {
    keys: ["Shift+KeyF"],
    label: "Finish",
    help: "Finish, and open the next",
    isForOneInput: true,
    run: toggleFinished,
  },
  documents: { keys: ["KeyD"], label: "All documents", run: showDocuments },
  previousDocument: { keys: ["BracketLeft"], label: "Previous document", run: () => stepInDocuments(-1) },
  nextDocument: { keys: ["BracketRight"], label: "Next document", run: () => stepInDocuments(1) },
  help: { keys: ["?"], label: "Keys", help: "This list", run: () => byId("help", HTMLDialogElement).showModal() },
};

/** @type {Record<string, Record<string, Command>>} */
export const GROUPS = {
  Deciding: DECIDING,
  Mention: MENTIONS,
  Entity: ENTITIES,
  Selecting: SELECTING,
  Document: DOCUMENT,
};

export const COMMANDS = { ...DECIDING, ...MENTIONS, ...ENTITIES, ...SELECTING, ...DOCUMENT };
