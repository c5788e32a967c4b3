// What a person says to an item. Each function takes the item that was on the screen when they said it.

/** @import { State } from "#editor/state.js" */
/** @import { Choice, ItemKey, ItemView, Ruling, TestView } from "#generated/editor.ts" */

import { sendRuling } from "#editor/actions/changes.js";
import { select } from "#editor/actions/selecting.js";
import { goToOpenItem, showItem, whatIsOpen } from "#editor/gold/going.js";
import { inquire } from "#editor/server.js";
import { complain, store, tell } from "#editor/state.js";

export const CAUSES = new Map([
  ["mistake", "An annotator slipped"],
  ["structural", "The sentence can be parsed in several ways"],
  ["referential", "The mention can refer to several things"],
]);

/**
 * Goes on to the next open item if this settles an open one, unless it `stays`. Tells whether it was done.
 * @param {ItemView} item
 * @param {Ruling} ruling
 */
async function say(item, ruling, stays = false) {
  const update = await sendRuling(ruling);
  if (!update) return false;
  const { key } = item.row;
  const { items, touched, notice } = store.state;
  const row = items.find(key);
  const rule = update.items?.rule;
  const more = { changed: touched.flatMap(({ passage }) => passage), notice, lastAnswer: rule ? { key, rule } : null };
  if (row && (stays || item.row.status !== "open" || row.status === "open")) await showItem(key, more);
  else if (item.row.status !== "open") await select(store.state.selection, more);
  else if (!(await goToOpenItem(1, item.row, more))) await rest(more);
  return true;
}

/**
 * When there is nothing to go on to.
 * @param {Partial<State>} [more]
 */
async function rest(more) {
  await select([], more);
  tell(`${store.state.notice.text}. ${whatIsOpen()}`);
}

/**
 * @param {ItemView} item
 * @param {number} reading
 */
export function chooseReading(item, reading, stays = false) {
  if (reading >= item.readings.length) return complain(`This item has no reading ${reading + 1}.`);
  return say(item, { do: "choose", choice: { item: item.row.key, reading } }, stays);
}

/**
 * What Enter does. An item that is settled stays as it is.
 * @param {ItemView} item
 */
export async function keepReading(item, stays = false) {
  if (item.row.status !== "open") return stays || (await goToOpenItem(1, item.row)) || tell(whatIsOpen());
  if (item.inGold === null) return complain("Choose what becomes of this decision, with a digit.");
  return chooseReading(item, item.inGold, stays);
}

/**
 * @param {ItemView} item
 * @param {TestView} test
 * @param {"yes" | "no"} answer
 */
export async function answerTest(item, { test }, answer) {
  const isDone = await say(item, { do: "test", item: item.row.key, test, answer });
  const shown = store.state.item;
  if (isDone && shown?.row.key.id === item.row.key.id && shown.row.status === "open") {
    tell("That is noted, but does not settle it. Choose a reading, or try another test.");
  }
}

/**
 * Choosing the cause that it has takes that away.
 * @param {ItemView} item
 * @param {string | null} cause
 */
export function toggleCause(item, cause) {
  return say(
    item,
    { do: "remark", item: item.row.key, cause: cause === item.cause ? null : cause, note: item.note },
    true,
  );
}

/** @param {ItemView} item */
export function nextCause(item) {
  const causes = [...CAUSES.keys()];
  return toggleCause(item, causes[causes.indexOf(item.cause ?? "") + 1] ?? null);
}

/** @param {ItemView} item */
export function askForItemNote(item) {
  store.set({
    question: {
      prompt: "Note on this item",
      help: "It is saved with your decision, and the sheet shows it.",
      typed: item.note,
      submit: (note) => say(item, { do: "remark", item: item.row.key, cause: item.cause, note }, true),
    },
  });
}

/** @param {ItemView} item */
export function withdraw(item) {
  return say(item, { do: "withdraw", item: item.row.key }, true);
}

/** @param {ItemKey} key */
export async function makeRule(key) {
  if (!(await sendRuling({ do: "make_rule", item: key }))) return;
  await refreshItem();
}

/**
 * Settles several items in one step.
 * @param {Choice[]} choices
 * @param {string | null} cause
 */
export async function chooseAll(choices, cause) {
  if (await sendRuling({ do: "choose_all", choices, cause })) await refreshItem();
}

/** After a change that may have settled the shown item among others. */
async function refreshItem() {
  const { item, items, notice } = store.state;
  const row = items.find(item?.row.key);
  if (row && row.status === item?.row.status) await showItem(row.key);
  else if (!(await goToOpenItem(1, item?.row, { notice }))) await rest();
}

/** The reading that the mouse or the focus is on. */
let pointedAt = /** @type {Choice | null} */ (null);

/**
 * Shows what a reading would move. It does not wait its turn, since it changes nothing.
 * @param {ItemView} item
 * @param {number} reading
 */
export async function preview(item, reading) {
  const choice = { item: item.row.key, reading };
  if (pointedAt?.item === choice.item && pointedAt.reading === reading) return;
  pointedAt = choice;
  const found = await inquire("preview", { about: "preview", choice }).catch(() => null);
  if (found && pointedAt === choice && store.state.item === item) store.set({ preview: { ...found, reading } });
}

export function endPreview() {
  pointedAt = null;
  if (store.state.preview) store.set({ preview: null });
}
