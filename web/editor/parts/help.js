// The dialog that lists every key.

/** @import { Child } from "#shared/dom.js" */

import { GROUPS } from "#editor/commands.js";
import { keyCap, keyName } from "#editor/parts/key-names.js";
import { byId, element } from "#shared/dom.js";

export function drawHelp() {
  const groups = [];
  for (const [title, commands] of Object.entries(GROUPS)) {
    const lines = Object.values(commands).map(({ label, help, keys }) => line(help ?? label, ...keys.map(keyCap)));
    if (commands === GROUPS.Deciding)
      lines.splice(2, 0, line("Take that entity, and go on", keyCap("1"), "–", keyCap("9")));
    groups.push(group(title, lines));
  }
  const control = keyName("Ctrl");
  const mouse = [
    line("Select words", "drag"),
    line("Select letters", keyCap("Alt"), "drag"),
    line("Add a part, or cut a gap", element("kbd", {}, control), "drag"),
    line("Select a mention; again: the outer", "click"),
    line("Select several mentions", element("kbd", {}, control), "click"),
    line("Extend the selection", keyCap("Shift"), "click"),
    line("Resize a mention", "drag a handle"),
  ];
  byId("help-groups", HTMLElement).replaceChildren(...groups, group("Mouse", mouse));
}

/**
 * @param {string} title
 * @param {HTMLElement[]} lines
 */
function group(title, lines) {
  return element("section", {}, element("h3", {}, title), element("dl", {}, ...lines));
}

/**
 * @param {string} what
 * @param {...Child} how
 */
function line(what, ...how) {
  return element("div", {}, element("dt", {}, what), element("dd", {}, ...how));
}
