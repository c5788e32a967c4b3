// The list of the groups of alike items, the largest first.

/** @import { GroupRow } from "#generated/editor.ts" */

import { showGroup } from "#editor/gold/group-dialog.js";
import { button } from "#editor/parts/buttons.js";
import { LongList } from "#editor/parts/long-list.js";
import { later } from "#editor/queue.js";
import { inquire } from "#editor/server.js";
import { store } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";

export function connectGroupsTab() {
  store.watch(["items", "tab"], ({ tab }) => tab === "groups" && later(drawGroups));
}

async function drawGroups() {
  const { groups } = await inquire("groups", { about: "groups" });
  byId("group-list", LongList).show(groups.length, (place) => drawRow(groups[place]), "No two open items are alike.");
}

/** @param {GroupRow} group */
function drawRow({ title, count }) {
  const figure = element("span", { className: "figure" }, count.toLocaleString("en"));
  return button("row", () => showGroup(title), element("span", { className: "lines" }, title), figure);
}
