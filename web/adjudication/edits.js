// The free edits of the selected words, and their buttons.

/** @import { Work } from "#adjudication/queue.js" */
/** @import { Action } from "#generated/choices.ts" */
/** @import { Edit } from "#generated/adjudication.ts" */

import { ask } from "#adjudication/chooser.js";
import { save } from "#adjudication/server.js";
import { gold, selectedMention, selection, store } from "#adjudication/state.js";
import { keyButton } from "#adjudication/widgets.js";
import { byId } from "#shared/dom.js";

/**
 * @typedef {object} Command
 * @property {string} key
 * @property {string} label
 * @property {boolean} needsMention
 * @property {Work} work
 */

/** @type {Command[]} */
const COMMANDS = [
  { key: "n", label: "New entity", needsMention: false, work: () => edit("apart") },
  { key: "e", label: "Put in entity…", needsMention: false, work: () => askForTarget("same", "Into which entity?") },
  { key: "m", label: "Merge with…", needsMention: true, work: () => askForTarget("merge", "Merge with which entity?") },
  { key: "s", label: "Split from here", needsMention: true, work: splitFromHere },
  { key: "a", label: "Attribute…", needsMention: true, work: askForAttribute },
  {
    key: "o",
    label: "Other reading…",
    needsMention: true,
    work: () => askForTarget("alternative", "Which other entity may it be?"),
  },
  { key: "b", label: "Keep this span", needsMention: false, work: () => edit("mention") },
  { key: "x", label: "Remove", needsMention: true, work: () => edit("no_mention") },
];

export function connectEdits() {
  store.watch(["shown", "anchor", "cursor"], drawButtons);
}

/**
 * The edit that this key stands for, if it can be done to the selection.
 * @param {string} key
 */
export function editOfKey(key) {
  return COMMANDS.find((command) => command.key === key && isPossible(command))?.work;
}

export function undo() {
  return save({ change: "undo" });
}

/** @param {Command} command */
function isPossible(command) {
  return !command.needsMention || selectedMention() !== undefined;
}

/**
 * @param {Action} action
 * @param {Partial<Edit>} [more]
 */
function edit(action, more = {}) {
  return save({ change: "edit", action, spans: [selection()], target: null, attribute: null, ...more });
}

/**
 * @param {Action} action
 * @param {string} prompt
 */
function askForTarget(action, prompt) {
  ask({ wants: "entity", prompt, done: (target) => edit(action, { target }) });
}

function askForAttribute() {
  ask({ wants: "text", prompt: "name=value, or name= to remove it", done: setAttribute });
}

/** @param {string} text */
async function setAttribute(text) {
  const [name, ...valueParts] = text.split("=");
  const attribute = { name: name.trim(), value: valueParts.join("=").trim() };
  if (attribute.name !== "") await edit("attribute", { attribute });
}

/** Makes a new entity of the selected mention and the later ones of its entity. */
async function splitFromHere() {
  const first = selectedMention();
  if (!first) return;
  const { mentions } = gold();
  const rest = mentions.slice(mentions.indexOf(first)).filter((mention) => mention.entity === first.entity);
  await edit("apart", { spans: rest.map((mention) => mention.span) });
}

function drawButtons() {
  const buttons = COMMANDS.map((command) => {
    const button = keyButton(command.key, command.work, command.label);
    button.disabled = !isPossible(command);
    return button;
  });
  byId("actions", HTMLElement).replaceChildren(...buttons);
}
