// How entities and passages look in lists.

/** @import { Entity } from "#editor/model/annotation.js" */
/** @import { EntityKey, Passage } from "#generated/editor.ts" */

import { mentionBefore, numberOf } from "#editor/model/annotation.js";
import { hull } from "#editor/model/passages.js";
import { here, store } from "#editor/state.js";
import { element } from "#shared/dom.js";

/** The attributes that mean something to the editor itself. */
export const NOTE = "note";
export const SUGGESTED = "suggested";
export const SUPPORT = "support";

/** Turning by this many degrees for each entity keeps the hues of any few neighbours far apart. */
const GOLDEN_ANGLE = 137.508;
const FIRST_HUE = 255;

/** Of a longer passage, a list shows only the start. */
const LONGEST_QUOTE = 200;

/**
 * Gives `target` the colour of an entity.
 * @template {HTMLElement} Target
 * @param {Target} target
 * @param {EntityKey} key
 */
export function coloured(target, key) {
  target.classList.add("hued");
  target.style.setProperty("--hue", String(Math.round(FIRST_HUE + key * GOLDEN_ANGLE) % 360));
  return target;
}

/** @param {EntityKey} key */
export function chip(key) {
  return coloured(element("span", { className: "chip" }, numberOf(key)), key);
}

/** @param {Entity} entity */
export function entityLabel(entity) {
  return [chip(entity.key), element("bdi", { className: "name" }, entity.name)];
}

/**
 * Its name as a mention looks in the text, so that its number is not taken for the digit that picks it. The words
 * around its nearest mention follow, and tell apart entities of the same name.
 * @param {Entity} entity
 */
export function entityInContext(entity) {
  const name = element("bdi", { className: "name" }, entity.name);
  const label = coloured(
    element("span", { className: "entity" }, name, element("sup", {}, numberOf(entity.key))),
    entity.key,
  );
  const nearest = mentionBefore(entity, here());
  return nearest ? [label, inContext(nearest.passage, 10)] : [label];
}

/**
 * @param {Passage} passage
 * @param {number} before The most characters to show before it.
 */
export function inContext(passage, before) {
  const { prose } = store.state;
  const run = hull(passage);
  return element(
    "span",
    { className: "context", dir: prose.isRightToLeft(run.start) ? "rtl" : "ltr" },
    prose.context(run, before).before.replace(/^[\p{P}\s]+/u, ""),
    element("b", {}, shortQuote(passage)),
    prose.context(run, 80).after,
  );
}

/** @param {Passage} passage */
export function shortQuote(passage) {
  const words = store.state.prose.quote(passage);
  return words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE).toWellFormed()}…` : words;
}

/**
 * Lights an entity in the text while the mouse is over `target`.
 * @template {HTMLElement} Target
 * @param {Target} target
 * @param {EntityKey} key
 */
export function pointingAt(target, key) {
  // Not `pointerenter`, which also comes when a list is redrawn under a mouse at rest.
  target.addEventListener("pointermove", () => store.state.pointedAt !== key && store.set({ pointedAt: key }));
  target.addEventListener("pointerleave", () => store.set({ pointedAt: null }));
  return target;
}
