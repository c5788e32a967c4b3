// Buttons, whose work takes its turn with that of the keys.

/** @import { Command } from "#editor/commands.js" */
/** @import { Work } from "#editor/queue.js" */
/** @import { Child } from "#shared/dom.js" */

import { keyCap } from "#editor/parts/key-names.js";
import { laterIfUnchanged } from "#editor/queue.js";
import { complain, isAdjudicating } from "#editor/state.js";
import { byId, closestTo, element } from "#shared/dom.js";

/** After a click, the keys go on working in the text: Enter must not press that button again. */
export function connectButtons() {
  addEventListener("click", (event) => {
    const isByMouse = event.detail > 0;
    const pressed = closestTo(event, "button, input[type=checkbox]");
    const isFocusOnIt = document.activeElement === pressed || document.activeElement === document.body;
    if (isByMouse && pressed && isFocusOnIt && !closestTo(event, "dialog")) byId("text", HTMLElement).focus();
  });
}

/**
 * @param {string} className
 * @param {Work} work
 * @param {...Child} children
 */
export function button(className, work, ...children) {
  const made = element("button", { className, type: "button" }, ...children);
  made.addEventListener("click", (event) => {
    // The second half of a double click would decide the next mention too, or finish the next document.
    if (event.detail <= 1 || made.classList.contains("repeats")) laterIfUnchanged(work);
  });
  return made;
}

/**
 * Lets a button count every click, however quick.
 * @param {HTMLButtonElement} made
 */
export function repeating(made) {
  made.classList.add("repeats");
  return made;
}

/**
 * A button without words of its own.
 * @param {string} symbol
 * @param {string} label
 * @param {Work} work
 */
export function symbolButton(symbol, label, work) {
  return Object.assign(button("symbol", work, symbol), { title: label, ariaLabel: label });
}

/**
 * @param {Command} command
 * @param {string} [label]
 */
export function commandButton(command, label = command.label) {
  const made = button("command", () => perform(command), element("span", {}, label), keyCap(command.keys[0]));
  made.title = command.help ?? "";
  return made;
}

/**
 * Buttons for those of `commands` that are possible now.
 * @param {Command[]} commands
 */
export function commandGrid(commands) {
  return element("div", { className: "grid" }, ...commands.filter(isPossible).map((command) => commandButton(command)));
}

/** @param {Command} command */
export function isPossible(command) {
  if (command.isForOneInput && isAdjudicating()) return false;
  return !command.needs || Boolean(command.needs.isMet());
}

/** @param {Command} command */
export function perform(command) {
  if (command.isForOneInput && isAdjudicating()) return complain("That is not part of adjudicating.");
  if (command.needs && !isPossible(command)) return complain(command.needs.advice);
  return command.run();
}
