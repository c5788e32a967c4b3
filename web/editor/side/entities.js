// The list of all entities.

/** @import { Entity } from "#editor/model/annotation.js" */

import { assign } from "#editor/actions/mentions.js";
import { goTo } from "#editor/actions/selecting.js";
import { mentionBefore } from "#editor/model/annotation.js";
import { findEntities } from "#editor/model/finding.js";
import { answerWithEntity } from "#editor/panel/question.js";
import { button, symbolButton } from "#editor/parts/buttons.js";
import { entityLabel, pointingAt } from "#editor/parts/labels.js";
import { LongList } from "#editor/parts/long-list.js";
import { later } from "#editor/queue.js";
import { selectedEntity, store } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";

const filter = byId("entity-filter", HTMLInputElement);
const order = byId("entity-order", HTMLSelectElement);
const list = byId("entity-list", LongList);

const alphabet = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** @type {Record<string, (a: Entity, b: Entity) => number>} */
const ORDERS = {
  first: (a, b) => (a.mentions.at(0)?.start ?? 0) - (b.mentions.at(0)?.start ?? 0),
  size: (a, b) => b.mentions.length - a.mentions.length,
  name: (a, b) => alphabet.compare(a.name, b.name),
};

/**
 * All entities in order, and those of them that fit the filter.
 * @type {Entity[]}
 */
let sorted = [];
/** @type {Entity[]} */
let listed = [];

/**
 * An update makes a new object of each entity that it touches, so the rows of all others can stay.
 * @type {WeakMap<HTMLElement, Entity>}
 */
const drawnFor = new WeakMap();

export function connectEntities() {
  filter.addEventListener("input", () => {
    list.scrollTop = 0;
    drawList();
  });
  filter.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && listed.length > 0) later(() => open(listed[0]));
  });
  order.addEventListener("change", sortEntities);
  store.watch(["prose"], () => {
    filter.value = "";
    list.scrollTop = 0;
    sorted = [];
  });
  store.watch(["annotation"], sortEntities);
  store.watch(["selection"], ({ selection }) => {
    list.classList.toggle("takes-selection", selection.length > 0);
    markSelected();
  });
}

/** Starting from the last order makes sorting thousands of entities quick. */
function sortEntities() {
  const { entities } = store.state.annotation;
  const known = new Set(sorted.map(({ key }) => key));
  sorted = sorted.flatMap(({ key }) => entities.get(key) ?? []);
  for (const entity of entities.values()) {
    if (!known.has(entity.key)) sorted.push(entity);
  }
  const compare = ORDERS[order.value];
  sorted.sort((a, b) => compare(a, b) || a.key - b.key);
  drawList();
}

function drawList() {
  const entities = findEntities(sorted, filter.value, store.state.prose);
  listed = entities;
  const ifEmpty = sorted.length > 0 ? "No entity fits that." : "The entities that you make are listed here.";
  list.show(
    entities.length,
    (place) => drawRow(entities[place]),
    ifEmpty,
    (place, row) => drawnFor.get(row) === entities[place],
  );
}

function markSelected() {
  const entity = selectedEntity();
  for (const row of list.querySelectorAll("div.row")) {
    if (row instanceof HTMLElement) row.ariaCurrent = String(drawnFor.get(row) === entity);
  }
}

/** @param {Entity} entity */
function drawRow(entity) {
  const count = element("span", { className: "figure" }, entity.mentions.length.toLocaleString("en"));
  const main = button("main", () => open(entity), ...entityLabel(entity), count);
  const add = symbolButton("+", `Put the selection in ${entity.name}`, () => assign(entity.key));
  const row = element("div", { className: "row", ariaCurrent: String(entity === selectedEntity()) }, main, add);
  drawnFor.set(row, entity);
  return pointingAt(row, entity.key);
}

/** @param {Entity} entity */
async function open(entity) {
  const { question, top } = store.state;
  if (question?.takeEntity) return answerWithEntity(entity.key);
  store.set({ shownEntity: entity.key, pointedAt: null });
  const mention = entity.mentions.find(({ start }) => start >= top) ?? mentionBefore(entity, { start: top, end: top });
  if (mention) await goTo(mention.passage);
}
