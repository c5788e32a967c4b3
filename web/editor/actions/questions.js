// Edits that first ask for an entity or for some words.

/** @import { Entity } from "#editor/model/annotation.js" */
/** @import { Option } from "#editor/state.js" */
/** @import { Attribute, Bearer, Command, EntityKey } from "#generated/editor.ts" */

import { edit } from "#editor/actions/changes.js";
import { entitiesByNearness } from "#editor/actions/choices.js";
import { assign } from "#editor/actions/mentions.js";
import { select } from "#editor/actions/selecting.js";
import { findEntities } from "#editor/model/finding.js";
import { entityInContext, NOTE, SUGGESTED, SUPPORT } from "#editor/parts/labels.js";
import { complain, selectedEntity, selectedMention, selectedMentions, store } from "#editor/state.js";
import { element } from "#shared/dom.js";

/** @type {Map<string, string>} */
const CLASS_MEANINGS = new Map([
  ["PER", "person"],
  ["ORG", "organisation"],
  ["LOC", "location, place"],
  ["EVT", "event"],
  ["OBJ", "object"],
  ["TMP", "time"],
]);

/**
 * An edit that leaves the selection where it is. Tells whether it was done.
 * @param {Command} command
 */
export async function editInPlace(command) {
  const isDone = (await edit(command)) !== null;
  if (isDone) await select(store.state.selection);
  return isDone;
}

/**
 * @param {string} prompt
 * @param {(entity: EntityKey) => Promise<boolean>} takeEntity
 */
function askForEntity(prompt, takeEntity) {
  const current = selectedEntity();
  const entities = entitiesByNearness().filter((entity) => entity !== current);
  /** @param {Entity} entity */
  function optionOf(entity) {
    return { draw: () => entityInContext(entity), take: () => takeEntity(entity.key) };
  }
  /** @param {string} typed */
  function options(typed) {
    return findEntities(entities, typed, store.state.prose).map(optionOf);
  }
  const help = "Type its name, its number or any of its words, or click one of its mentions.";
  store.set({ question: { prompt, help, options, takeEntity, submit: () => refuse("No other entity fits that.") } });
}

/** @param {string} reason */
async function refuse(reason) {
  complain(reason);
  return false;
}

export function askWhereToPut() {
  askForEntity("Put it in which entity?", (entity) => assign(entity));
}

export function askWhatToMerge() {
  const from = selectedEntity()?.key;
  if (from === undefined) return;
  askForEntity("Merge its entity into which?", (into) => editInPlace({ command: "merge", from, into }));
}

export function askForReading() {
  const mention = selectedMention()?.key;
  if (mention === undefined) return;
  askForEntity("Which other entity may it be?", (entity) =>
    editInPlace({ command: "set_reading", mention, entity, holds: true }),
  );
}

export function askForAnchor() {
  const mention = selectedMention()?.key;
  if (mention === undefined) return;
  askForEntity("Through which entity is it understood?", (anchor) =>
    editInPlace({ command: "bridge", mention, anchor }),
  );
}

export function askForMember() {
  const plural = selectedEntity()?.key;
  if (plural === undefined) return;
  askForEntity("Which entity is one of them?", (member) =>
    editInPlace({ command: "set_member", plural, member, holds: true }),
  );
}

/** @param {Entity | undefined} entity */
export function askForName(entity) {
  if (!entity) return;
  store.set({
    question: {
      prompt: "Name of the entity",
      help: "Leave it empty to name it after its mentions.",
      typed: entity.name,
      submit: (name) => editInPlace({ command: "rename", entity: entity.key, name }),
    },
  });
}

export function askForNote() {
  const mention = selectedMention();
  if (!mention) return;
  store.set({
    question: {
      prompt: "Note",
      help: "It is saved with the mention, for you or for whoever adjudicates.",
      typed: mention.attributes.flatMap(({ name, value }) => (name === NOTE ? value : [])).join(" "),
      submit: (value) => setAttribute({ mentions: [mention.key] }, { name: NOTE, value }),
    },
  });
}

/**
 * @param {Bearer} of
 * @param {Attribute} attribute
 */
export function setAttribute(of, { name, value }) {
  return editInPlace({ command: "set_attribute", of, name, value });
}

export function askForMentionAttribute() {
  const mentions = selectedMentions().map(({ key }) => key);
  askForAttribute(mentions.length > 1 ? "Attribute of these mentions" : "Attribute of this mention", { mentions });
}

export function askForEntityAttribute() {
  const entity = selectedEntity();
  if (entity) askForAttribute("Attribute of the whole entity", { entity: entity.key });
}

/**
 * @param {string} prompt
 * @param {Bearer} of
 */
function askForAttribute(prompt, of) {
  const known = knownAttributes();
  /** @param {string} typed */
  function options(typed) {
    const wanted = typed.trim().toLowerCase();
    // With both a name and a value, it means just what it says.
    if (wanted.includes("=")) return [];
    const fitting = known.filter((attribute) => wordsOf(attribute).some((word) => word.startsWith(wanted)));
    return fitting.map((attribute) => attributeOption(of, attribute));
  }
  /** @param {string} typed */
  function submit(typed) {
    const [name, ...valueParts] = typed.split("=");
    if (valueParts.length > 0) return setAttribute(of, { name, value: valueParts.join("=") });
    return refuse(
      `“${typed}” is not among the listed attributes. For another, write its name and value: type=${typed}`,
    );
  }
  store.set({ question: { prompt, help: "Pick one, or write name=value.", options, submit } });
}

/**
 * @param {Bearer} of
 * @param {Attribute} attribute
 * @returns {Option}
 */
function attributeOption(of, attribute) {
  const meaning = element("span", { className: "aside" }, meaningOf(attribute));
  const label = element("bdi", { className: "name" }, `${attribute.name} = ${attribute.value}`);
  return { draw: () => [label, meaning], take: () => setAttribute(of, attribute) };
}

/** @param {Attribute} attribute */
function meaningOf({ name, value }) {
  return (name === "class" && CLASS_MEANINGS.get(value)) || "";
}

/** @param {Attribute} attribute */
function wordsOf(attribute) {
  return [attribute.name, attribute.value, ...meaningOf(attribute).split(", ")].map((word) => word.toLowerCase());
}

/** Those that the guidelines list, and then others that the document has. */
function knownAttributes() {
  const { project, annotation } = store.state;
  /** @type {Map<string, Attribute>} */
  const known = new Map();
  for (const [name, values] of Object.entries(project.attributes)) {
    for (const value of values ?? []) known.set(`${name}=${value}`, { name, value });
  }
  for (const bearer of [...annotation.entities.values(), ...annotation.inOrder]) {
    for (const attribute of bearer.attributes) {
      const { name, value } = attribute;
      const isFree = ![NOTE, SUGGESTED, SUPPORT].includes(name) && !Object.hasOwn(project.attributes, name);
      if (isFree && value !== "") known.set(`${name}=${value}`, attribute);
    }
  }
  return [...known.values()];
}
