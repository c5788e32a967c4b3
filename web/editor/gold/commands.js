// The keys of adjudicating. Where one is possible, it takes the place of the editor's own on the same key.

/** @import { Command, Need } from "#editor/commands.js" */
/** @import { ItemView } from "#generated/editor.ts" */

import * as answering from "#editor/gold/answering.js";
import { showColumns } from "#editor/gold/columns.js";
import { skipItem, stepInItems } from "#editor/gold/going.js";
import { showGroup } from "#editor/gold/group-dialog.js";
import { store } from "#editor/state.js";

/** @satisfies {Record<string, Need>} */
const NEEDS = {
  item: { isMet: () => store.state.item, advice: "Go to an item first. Space goes to the next open one." },
  test: { isMet: shownTest, advice: "The tests are for items on links." },
  decision: { isMet: () => store.state.item?.canWithdraw, advice: "Go to an item that you have decided first." },
  rule: { isMet: ruleOnOffer, advice: "A rule is made from the answer to a test, on words other than pronouns." },
};

/** The test that the panel shows for the item. */
export function shownTest() {
  const { item, testPlace } = store.state;
  const tests = item?.tests ?? [];
  const answered = Math.max(
    0,
    tests.findIndex(({ answer }) => answer !== null),
  );
  return tests.length > 0 ? tests[(answered + testPlace) % tests.length] : undefined;
}

/** The rule that the shown item allows, or else the one that was answered just before it. */
export function ruleOnOffer() {
  const { item, lastAnswer } = store.state;
  return item?.rule ? { key: item.row.key, rule: item.rule } : lastAnswer;
}

/**
 * A command that works on the shown item.
 * @param {Omit<Command, "run">} command
 * @param {(item: ItemView) => unknown} work
 * @returns {Command}
 */
function onItem(command, work) {
  return { needs: NEEDS.item, ...command, run: () => store.state.item && work(store.state.item) };
}

/**
 * @param {ItemView} item
 * @param {"yes" | "no"} answer
 */
function answerShownTest(item, answer) {
  const test = shownTest();
  return test && answering.answerTest(item, test, answer);
}

function makeOfferedRule() {
  const offer = ruleOnOffer();
  return offer && answering.makeRule(offer.key);
}

/** The largest group that the item is in, or else the list of all groups. */
function showAlike() {
  const group = store.state.item?.groups.toSorted((a, b) => b.count - a.count).at(0);
  return group ? showGroup(group.title) : store.set({ tab: "groups" });
}

/** @satisfies {Record<string, Command>} */
export const ADJUDICATING = {
  keep: onItem({ keys: ["Enter"], label: "Keep the gold’s reading, and go on" }, (item) => answering.keepReading(item)),
  keepAndStay: onItem({ keys: ["Shift+Enter"], label: "Keep it, and stay" }, (item) =>
    answering.keepReading(item, true),
  ),
  skip: { keys: ["Space"], label: "Skip", help: "Skip to the next open item", run: () => skipItem(1) },
  back: { keys: ["Shift+Space"], label: "Back to the open item before", run: () => skipItem(-1) },
  next: { keys: ["KeyJ"], label: "Next item in the list", run: () => stepInItems(1) },
  previous: { keys: ["KeyK"], label: "Previous item in the list", run: () => stepInItems(-1) },
  yes: onItem({ keys: ["KeyY"], label: "Answer the test with yes", needs: NEEDS.test }, (item) =>
    answerShownTest(item, "yes"),
  ),
  no: onItem({ keys: ["Shift+KeyY"], label: "Answer the test with no", needs: NEEDS.test }, (item) =>
    answerShownTest(item, "no"),
  ),
  otherTest: {
    keys: ["Shift+KeyT"],
    label: "Another test",
    needs: NEEDS.test,
    run: () => store.set({ testPlace: store.state.testPlace + 1 }),
  },
  rule: { keys: ["Shift+KeyR"], label: "Make it a rule", needs: NEEDS.rule, run: makeOfferedRule },
  cause: onItem({ keys: ["KeyC"], label: "Cause", help: "Set the cause, or the next one" }, answering.nextCause),
  note: onItem({ keys: ["KeyT"], label: "Note…", help: "Write a note on the item" }, answering.askForItemNote),
  withdraw: onItem(
    { keys: ["Shift+KeyX"], label: "Withdraw", help: "Withdraw the decision", needs: NEEDS.decision },
    answering.withdraw,
  ),
  alike: { keys: ["Shift+KeyG"], label: "Settle alike items…", run: showAlike },
  edit: onItem({ keys: ["Shift+KeyE"], label: "Edit freely", help: "Edit the item’s mention freely" }, () =>
    store.set({ item: null }),
  ),
  columns: { keys: ["Shift+KeyC"], label: "Annotators…", help: "Show the annotators side by side", run: showColumns },
};
