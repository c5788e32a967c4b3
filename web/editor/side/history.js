// The list of all edits of the document, the latest first. A click goes back, or forward, to just after one.

import { travelTo } from "#editor/actions/changes.js";
import { button } from "#editor/parts/buttons.js";
import { LongList } from "#editor/parts/long-list.js";
import { store } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";

export function connectHistory() {
  store.watch(["history", "tab"], ({ tab }) => tab === "history" && drawHistory());
}

function drawHistory() {
  const { done, undone } = store.state.history;
  const steps = ["The start", ...done, ...undone.toReversed()];
  /** @param {number} place */
  function drawRow(place) {
    const count = steps.length - 1 - place;
    const row = button("row", () => travelTo(count), element("span", { className: "lines" }, steps[count]));
    row.title = count > done.length ? "Redo up to here" : "Undo all that came after this";
    row.ariaCurrent = String(count === done.length);
    row.classList.toggle("undone", count > done.length);
    return row;
  }
  byId("steps", LongList).show(
    steps.length > 1 ? steps.length : 0,
    drawRow,
    "Your edits are listed here, and can all be undone.",
  );
}
