// The open items of an adjudication, asked one at a time.

/** @import { Cause } from "#generated/choices.ts" */
/** @import { Context, OpenItem } from "#generated/adjudication.ts" */

import { select } from "#adjudication/selection.js";
import { save } from "#adjudication/server.js";
import { shown, store, within } from "#adjudication/state.js";
import { keyButton } from "#adjudication/widgets.js";
import { byId, element, note } from "#shared/dom.js";

/**
 * What each cause is called. As a record, it fails the type check if a cause is missing.
 * @type {Record<Cause, string>}
 */
const CAUSE_LABELS = { mistake: "mistake", structural: "structural", referential: "referential" };

const CAUSES = /** @type {Cause[]} */ (Object.keys(CAUSE_LABELS));

const causeChoice = byId("cause", HTMLSelectElement);

export function connectItems() {
  store.watch(["shown", "item"], drawItem);
  causeChoice.append(...CAUSES.map((cause) => new Option(CAUSE_LABELS[cause], cause)));
  causeChoice.addEventListener("change", () => causeChoice.blur());
}

/**
 * Asks about the item at this place or the nearest, and selects its mention.
 * @param {number} place
 */
export function goToItem(place) {
  const { items } = shown().screen;
  if (items.length === 0) return;
  const item = within(place, items.length);
  store.set({ item });
  select(items[item].span, "center");
}

/**
 * Does nothing if the item has no such reading.
 * @param {number} reading
 */
export async function answer(reading) {
  if (!currentItem()?.readings[reading]) return;
  const cause = CAUSES.find((name) => name === causeChoice.value) ?? null;
  await save({ change: "answer", item: store.state.item, reading, cause });
  causeChoice.value = "";
  goToItem(store.state.item);
}

export async function keepProvisionalReading() {
  const reading = currentItem()?.provisional ?? null;
  if (reading !== null) await answer(reading);
}

export function chooseNextCause() {
  causeChoice.selectedIndex = (causeChoice.selectedIndex + 1) % causeChoice.length;
}

function currentItem() {
  return shown().screen.items.at(store.state.item);
}

function drawItem() {
  const item = currentItem();
  byId("item", HTMLElement).hidden = !item;
  if (!item) return;
  const rule = item.rule ? `${item.rule.name}: ${item.rule.evidence}. ` : "";
  byId("question", HTMLElement).replaceChildren(
    element("h2", {}, `${item.kind} (${store.state.item + 1} of ${shown().screen.items.length})`),
    quoted(item.context),
    ...readingButtons(item),
    note(`${rule}Enter keeps the outlined reading; j and k skip.`),
  );
}

/** @param {OpenItem} item */
function readingButtons(item) {
  return item.readings.map(({ annotators, reading, context }, place) => {
    const who = element("b", {}, annotators.join(", "));
    const button = keyButton(String(place + 1), () => answer(place), who, `: ${reading}`);
    if (context) button.append(quoted(context, "faint"));
    button.classList.toggle("chosen", place === item.provisional);
    return button;
  });
}

/** @param {Context} context */
function quoted({ before, text, after }, className = "") {
  return element("p", { dir: "auto", className }, before, element("mark", {}, text), after);
}
