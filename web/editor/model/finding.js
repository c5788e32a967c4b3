// Finds words in the text, and entities by their words.

/** @import { Entity } from "#editor/model/annotation.js" */
/** @import { Prose } from "#editor/model/prose.js" */
/** @import { Run } from "#generated/editor.ts" */

import { numberOf } from "#editor/model/annotation.js";

/**
 * The runs of the text that read as `words`. Kinds of space and of apostrophe, and how an accent is encoded, do not
 * matter.
 * @param {Prose} prose
 * @param {string} words
 * @param {{ isWhole: boolean, matchesCase: boolean }} options
 * @returns {Run[]}
 */
export function findInText(prose, words, { isWhole, matchesCase }) {
  const wanted = words.trim();
  if (wanted === "") return [];
  const spellings = new Set([wanted, wanted.normalize("NFC"), wanted.normalize("NFD")]);
  const pattern = new RegExp([...spellings].map(patternOf).join("|"), matchesCase ? "gu" : "giu");
  const hits = [];
  while (true) {
    const match = pattern.exec(prose.text);
    if (!match) return hits;
    const end = pattern.lastIndex;
    if (!isWhole || (prose.isWordEdge(match.index) && prose.isWordEdge(end))) hits.push({ start: match.index, end });
  }
}

/** @param {string} words */
function patternOf(words) {
  return words
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/['’]/g, "['’]")
    .replace(/\s+/g, "\\s+");
}

/**
 * What an entity can be found by. An update makes a new object of each entity that it touches, which outdates this.
 * @type {WeakMap<Entity, { name: string, words: string }>}
 */
const wordsByEntity = new WeakMap();

/**
 * Those of `entities` that fit what was typed: first by their number, then by the start of a word of their name, then
 * by any words of their name or their mentions. Otherwise they keep their order.
 * @param {Entity[]} entities
 * @param {string} typed
 * @param {Prose} prose
 */
export function findEntities(entities, typed, prose) {
  const wanted = simplified(typed.trim());
  if (wanted === "") return entities;
  /** @type {Record<"number" | "name" | "words", Entity[]>} */
  const by = { number: [], name: [], words: [] };
  for (const entity of entities) {
    const { name, words } = wordsOf(entity, prose);
    if (numberOf(entity.key) === wanted) by.number.push(entity);
    else if (name.includes(` ${wanted}`)) by.name.push(entity);
    else if (name.includes(wanted) || words.includes(wanted)) by.words.push(entity);
  }
  return [...by.number, ...by.name, ...by.words];
}

/**
 * @param {Entity} entity
 * @param {Prose} prose
 */
function wordsOf(entity, prose) {
  let known = wordsByEntity.get(entity);
  if (!known) {
    const forms = new Set(entity.mentions.map((mention) => prose.slice(mention)));
    known = { name: ` ${simplified(entity.name)}`, words: simplified([...forms].join("\n")) };
    wordsByEntity.set(entity, known);
  }
  return known;
}

/**
 * Without case and accents.
 * @param {string} text
 */
function simplified(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'");
}
