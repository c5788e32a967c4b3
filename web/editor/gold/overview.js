// What the panel says of the items while none is shown.

import { COMMANDS } from "#editor/commands.js";
import { ruleOffer } from "#editor/gold/card.js";
import { ADJUDICATING } from "#editor/gold/commands.js";
import { statusBadge } from "#editor/gold/excerpt.js";
import { itemsAtSelection, showItem } from "#editor/gold/going.js";
import { button, commandButton } from "#editor/parts/buttons.js";
import { store } from "#editor/state.js";
import { element } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

/** While nothing is selected. */
export function overview() {
  const { items } = store.state;
  const buttons = [commandButton(COMMANDS.review, "Review this document"), commandButton(COMMANDS.help, "All keys")];
  if (items.openCount === 0) {
    const advice =
      "The gold may still have errors on which all annotators agree. As a last pass, the review lists the likeliest.";
    if (store.state.project.documents.length > 1) buttons.splice(1, 0, commandButton(COMMANDS.nextDocument));
    return [...introduction("No item is open", advice), element("div", { className: "grid wide" }, ...buttons)];
  }
  buttons.unshift(commandButton(ADJUDICATING.skip, "Next open item"), commandButton(ADJUDICATING.alike));
  const advice = "The text is the gold so far. A wavy line marks each place on which the annotators still differ.";
  return [
    ...introduction(counted(items.openCount, "open item"), advice),
    element("div", { className: "grid wide" }, ...buttons),
  ];
}

/**
 * @param {string} title
 * @param {string} advice
 */
function introduction(title, advice) {
  return [element("h2", { className: "asked" }, title), element("p", {}, advice), ...ruleOffer()];
}

/** A button for each item on the selection. */
export function itemsHere() {
  const buttons = itemsAtSelection().map((row) => {
    const words = element(
      "span",
      { className: "name" },
      row.status === "edited" ? row.outcome : `“${row.excerpt.words}”: ${row.outcome}`,
    );
    return button("choice", () => showItem(row.key), statusBadge(row), words);
  });
  if (buttons.length === 0) return [];
  return [element("h3", { className: "caption" }, "Items here"), element("div", { className: "choices" }, ...buttons)];
}
