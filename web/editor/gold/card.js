// The item in the panel: its question, each reading in context, and the test that fits.

/** @import { ItemView, ReadingView } from "#generated/editor.ts" */

import { inSight } from "#editor/actions/selecting.js";
import { CAUSES, chooseReading, endPreview, preview, toggleCause } from "#editor/gold/answering.js";
import { ADJUDICATING, ruleOnOffer, shownTest } from "#editor/gold/commands.js";
import { excerptElement, statusBadge } from "#editor/gold/excerpt.js";
import { showGroup } from "#editor/gold/group-dialog.js";
import { KINDS } from "#editor/gold/item-list.js";
import { hull } from "#editor/model/passages.js";
import { button, commandButton, commandGrid, symbolButton } from "#editor/parts/buttons.js";
import { keyCap } from "#editor/parts/key-names.js";
import { inContext } from "#editor/parts/labels.js";
import { store } from "#editor/state.js";
import { element } from "#shared/dom.js";

const POINTING_HINT = "Point at a reading to see what it would change.";

/** It is kept apart, so that a preview does not draw anew the button that the mouse is on. */
const previewLine = element("p", { id: "preview", className: "faint" });

export function connectCard() {
  store.watch(["preview"], ({ preview }) => {
    previewLine.textContent = preview ? `${preview.sentence}.` : POINTING_HINT;
    previewLine.classList.toggle("faint", !preview);
  });
}

/** @param {ItemView} item */
export function itemHeading({ row, question }) {
  const kind = element("span", {}, row.status === "edited" ? "" : (KINDS.get(row.kind) ?? ""));
  return [
    element("p", { className: "caption kind" }, statusBadge(row), kind),
    element("h2", { className: "asked" }, question),
  ];
}

/** @param {ItemView} item */
export function itemCard(item) {
  const explanation = item.explanation ? [element("p", { className: "card explanation" }, item.explanation)] : [];
  const readings = item.readings.map((reading, place) => readingRow(item, reading, place));
  const { skip, note, withdraw, edit, columns } = ADJUDICATING;
  return [
    ...explanation,
    ...(item.row.passage ? [] : [element("p", { className: "former" }, excerptElement(item.row.excerpt, Infinity))]),
    element("div", { className: "readings" }, ...readings),
    previewLine,
    ...ruleOffer(),
    ...notes(item),
    ...test(),
    ...causes(item),
    commandGrid(item.row.passage ? [skip, note, withdraw, edit, columns] : [skip, note, withdraw]),
    ...groups(item),
  ];
}

/**
 * @param {ItemView} item
 * @param {ReadingView} reading
 * @param {number} place
 */
function readingRow(item, { words, annotators, passages }, place) {
  const isInGold = place === item.inGold;
  const title = element("span", { className: "title" }, keyCap(String(place + 1)), element("b", {}, words));
  const who = element("span", { className: "who" }, element("bdi", {}, annotators.join(", ")));
  if (annotators.length === 0 && isInGold) who.append("no annotator");
  if (isInGold) who.append(element("span", { className: "in-gold" }, "in the gold"));
  if (isInGold && item.row.status === "open") who.append(keyCap("Enter"));
  const contexts = passages.map((passage) => inContext(passage, 36));
  const made = button("reading", () => chooseReading(item, place), title, ...contexts, who);
  made.classList.toggle("first", isInGold);
  // Not `pointerenter`, which also comes when the next item is drawn under a mouse at rest.
  made.addEventListener("pointermove", () => preview(item, place));
  made.addEventListener("focus", () => preview(item, place));
  made.addEventListener("pointerleave", endPreview);
  made.addEventListener("blur", endPreview);
  const row = element("div", {}, made);
  if (passages.length > 0 && item.row.kind !== "boundary") {
    row.append(symbolButton("↗", `Scroll to ${words}`, () => store.set({ reveal: inSight(hull(passages[0])) })));
  }
  return row;
}

/** @param {ItemView} item */
function notes({ annotatorNotes, note }) {
  const all = note === "" ? annotatorNotes : [...annotatorNotes, { annotator: "Your note", note }];
  const lines = all.map(({ annotator, note }) =>
    element("li", { className: "note" }, element("span", { className: "aside" }, annotator), element("bdi", {}, note)),
  );
  return lines.length > 0 ? [element("ul", { className: "details" }, ...lines)] : [];
}

function test() {
  const shown = shownTest();
  if (!shown) return [];
  const yes = commandButton(ADJUDICATING.yes, `Yes: ${shown.ifYes}`);
  const no = commandButton(ADJUDICATING.no, `No: ${shown.ifNo}`);
  yes.ariaPressed = String(shown.answer === "yes");
  no.ariaPressed = String(shown.answer === "no");
  const title = element("h3", { className: "caption" }, "In doubt? Ask");
  const heading = element("div", { className: "controls spread" }, title);
  if (store.state.item?.tests.length !== 1) heading.append(commandButton(ADJUDICATING.otherTest));
  const example = element("p", { className: "example" }, shown.example);
  const answers = element("div", { className: "grid" }, yes, no);
  return [element("div", { className: "test" }, heading, element("p", {}, shown.question), example, answers)];
}

/** After a test has settled an item. */
export function ruleOffer() {
  const offer = ruleOnOffer();
  if (!offer) return [];
  const question = element("p", {}, `${offer.rule}?`);
  return [
    element(
      "div",
      { className: "card" },
      question,
      element("div", { className: "grid wide" }, commandButton(ADJUDICATING.rule)),
    ),
  ];
}

/** @param {ItemView} item */
function groups({ groups }) {
  if (groups.length === 0) return [];
  const buttons = groups.map(({ title, count }) => {
    const figure = element("span", { className: "figure" }, count.toLocaleString("en"));
    return Object.assign(
      button("command", () => showGroup(title), element("span", {}, title), figure),
      { title },
    );
  });
  return [
    element("h3", { className: "caption" }, "Settle it with alike items"),
    element("div", { className: "grid wide" }, ...buttons),
  ];
}

/** @param {ItemView} item */
function causes(item) {
  if (item.inGold === null) return [];
  const buttons = [...CAUSES].map(([cause, meaning]) =>
    Object.assign(
      button("", () => toggleCause(item, cause), cause),
      { title: meaning, ariaPressed: String(cause === item.cause) },
    ),
  );
  const title = element("h3", { className: "caption" }, "Why did they differ? ", keyCap("KeyC"));
  return [title, element("div", { className: "causes" }, ...buttons)];
}
