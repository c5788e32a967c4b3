// The annotations of a document, unpacked from the columns in which they are sent.

/** @import { Gap, MentionColumns, Share, SideView, WordSpan } from "#generated/view.ts" */

import { isSameSpan } from "#report/span.js";
import { element } from "#shared/dom.js";

/**
 * @typedef {object} Entity
 * @property {string} name
 * @property {number} size Its number of mentions.
 * @property {number} number What gives it a colour and a label. Entities of two sides that mostly agree have the same.
 */

/**
 * @typedef {object} Mention
 * @property {number} entity Its place in the side's entities.
 * @property {WordSpan} span From its first word to its last.
 * @property {WordSpan[]} parts The span without its gaps.
 */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {Entity[]} entities
 * @property {Mention[]} mentions In text order.
 * @property {Share[]} shares With the first side; those with the most mentions first.
 */

/**
 * For each side, the place of one of its entities or nothing. Without any sides, nothing is followed.
 * @typedef {(number | undefined)[]} Followed
 */

/** The classes `c0`, `c1` and so on that colours.css has. */
const COLOURS = 7;

/**
 * @param {SideView[]} views
 * @returns {Side[]}
 */
export function unpackSides(views) {
  const sides = views.map(unpackSide);
  const [first, ...others] = sides;
  let unusedNumber = first.entities.length;
  for (const side of others) {
    const partners = partnersInFirstSide(side);
    for (const [place, entity] of side.entities.entries()) {
      entity.number = partners.get(place) ?? unusedNumber++;
    }
  }
  return sides;
}

/**
 * @param {SideView} view
 * @returns {Side}
 */
function unpackSide(view) {
  const entities = view.entities.map((name, number) => ({ name, size: 0, number }));
  const mentions = unpackMentions(view.mentions);
  for (const mention of mentions) {
    entities[mention.entity].size += 1;
  }
  const shares = view.shares.toSorted((a, b) => b.mentions - a.mentions);
  return { name: view.name, entities, mentions, shares };
}

/**
 * @param {MentionColumns} columns
 * @returns {Mention[]}
 */
function unpackMentions(columns) {
  const gaps = Map.groupBy(columns.gaps, (gap) => gap.mention);
  return columns.entities.map((entity, mention) => {
    const span = { start: columns.starts[mention], end: columns.ends[mention] };
    return { entity, span, parts: withoutGaps(span, gaps.get(mention) ?? []) };
  });
}

/**
 * @param {WordSpan} span
 * @param {Gap[]} gaps
 */
function withoutGaps(span, gaps) {
  const parts = [];
  let start = span.start;
  for (const gap of gaps) {
    parts.push({ start, end: gap.span.start });
    start = gap.span.end;
  }
  parts.push({ start, end: span.end });
  return parts;
}

/**
 * Pairs a side's entities one to one with those of the first side, beginning with the two that share the most.
 * @param {Side} side
 */
function partnersInFirstSide(side) {
  /** @type {Map<number, number>} */
  const partners = new Map();
  /** @type {Set<number>} */
  const taken = new Set();
  for (const { key, response } of side.shares) {
    if (partners.has(response) || taken.has(key)) continue;
    partners.set(response, key);
    taken.add(key);
  }
  return partners;
}

/**
 * @param {Side} side
 * @param {WordSpan} span
 */
export function mentionAt(side, span) {
  return side.mentions.find((mention) => isSameSpan(mention.span, span));
}

/**
 * Each side's entity of the mention with this span.
 * @param {Side[]} sides
 * @param {WordSpan} span
 * @returns {Followed}
 */
export function entitiesAt(sides, span) {
  return sides.map((side) => mentionAt(side, span)?.entity);
}

/** @param {Entity} entity */
export function colourClass(entity) {
  return entity.size > 1 ? `c${entity.number % COLOURS}` : "alone";
}

/**
 * An entity's name, looking like its mentions in the text.
 * @param {Entity} entity
 */
export function colouredName(entity) {
  return element("bdi", { className: `mention ${colourClass(entity)}` }, entity.name);
}
