// The dialog that lists every key.

/** @import { Command } from "#editor/commands.js" */
/** @import { Child } from "#shared/dom.js" */

import { COMMANDS, GROUPS } from "#editor/commands.js";
import { ADJUDICATING } from "#editor/gold/commands.js";
import { keyCap, keyName } from "#editor/parts/key-names.js";
import { isAdjudicating } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";

export function drawHelp() {
  const groups = [];
  if (isAdjudicating()) {
    const digits = line("Choose that reading, and go on", keyCap("1"), "–", keyCap("9"));
    groups.push(group("Items", [digits, ...Object.values(ADJUDICATING).map(commandLine)]));
  }
  for (const [title, commands] of Object.entries(GROUPS)) {
    const lines = Object.values(commands).filter(isInUse).map(commandLine);
    if (commands === GROUPS.Deciding)
      lines.splice(2, 0, line("Take that entity, and go on", keyCap("1"), "–", keyCap("9")));
    groups.push(group(commands === GROUPS.Deciding && isAdjudicating() ? "Editing freely" : title, lines));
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

/** @param {Command} command */
function isInUse(command) {
  const isReplaced = command === COMMANDS.skip || command === COMMANDS.back;
  return !isAdjudicating() || !(command.isForOneInput || isReplaced);
}

/** @param {Command} command */
function commandLine({ label, help, keys }) {
  return line(help ?? label, ...keys.map(keyCap));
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
