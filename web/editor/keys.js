// The keyboard. A key is known by its place, so that it works in any layout and any script.

/** @import { Command } from "#editor/commands.js" */

import { choose } from "#editor/actions/mentions.js";
import { COMMANDS } from "#editor/commands.js";
import { chooseReading } from "#editor/gold/answering.js";
import { ADJUDICATING } from "#editor/gold/commands.js";
import { pressInQuestion } from "#editor/panel/question.js";
import { isPossible, perform } from "#editor/parts/buttons.js";
import { focusedField, isTyping, typeInto } from "#editor/parts/typing.js";
import { isBusy, laterIfUnchanged } from "#editor/queue.js";
import { isAdjudicating, selectedPassage, store } from "#editor/state.js";
import { byId, closestTo } from "#shared/dom.js";

/** @type {Map<string, Command>} */
const COMMANDS_BY_KEY = new Map(
  Object.values(COMMANDS).flatMap((command) => command.keys.map((key) => [key, command])),
);

/** @type {Map<string, Command>} */
const ADJUDICATING_BY_KEY = new Map(Object.values(ADJUDICATING).map((command) => [command.keys[0], command]));

const QUESTION_KEYS = ["Enter", "Escape", "ArrowDown", "ArrowUp"];

const DIGIT = /^(Shift\+)?(?:Digit|Numpad)([1-9])$/;

export function connectKeys() {
  addEventListener("keydown", (event) => {
    const key = nameOf(event);
    if (isForBrowser(event, key)) return;
    // A key that leads to a field may still be waiting for its turn, so what is typed has to wait too.
    if (!isTyping(event) && !commandOn(key)) return;
    event.preventDefault();
    // A key that is held down must not answer items that nobody has seen.
    if (event.repeat && isAnswer(key) && !focusedField()) return;
    laterIfUnchanged(() => press(event, key));
  });
  addEventListener("copy", copySelection);
}

/** @param {string} key */
function commandOn(key) {
  const ofEditor = COMMANDS_BY_KEY.get(key);
  const ofItems = isAdjudicating() ? ADJUDICATING_BY_KEY.get(key) : undefined;
  return ofItems && (store.state.item || isPossible(ofItems) || !ofEditor) ? ofItems : ofEditor;
}

/** @param {string} key */
function isAnswer(key) {
  return isAdjudicating() && (DIGIT.test(key) || /(Enter|KeyY)$/.test(key));
}

/** @param {KeyboardEvent} event */
function nameOf(event) {
  if (event.key === "?") return "?";
  const hasControl = event.ctrlKey || event.metaKey;
  let name = event.code;
  // Ctrl+Z goes by its letter, as it does everywhere, and so do keys that are the same in all layouts.
  if (hasControl && /^[a-z]$/i.test(event.key)) name = `Key${event.key.toUpperCase()}`;
  else if (/^(Enter|Escape|Delete|Backspace|Arrow\w+)$/.test(event.key)) name = event.key;
  return `${hasControl ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${name}`;
}

/**
 * Fields, buttons and dialogs keep the keys that they have everywhere else.
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isForBrowser(event, key) {
  if (event.defaultPrevented || event.altKey || event.isComposing) return true;
  // What is typed must not overtake the keys before it.
  if (focusedField() && isTyping(event)) return !isBusy();
  if (closestTo(event, "dialog")) return true;
  // While an answer is on its way, the next key may be meant for the text already.
  if (closestTo(event, "#entry")) return !QUESTION_KEYS.includes(event.key) && !isBusy();
  if (closestTo(event, "select, input:not([type=checkbox])")) {
    if (key === "Escape") byId("text", HTMLElement).focus();
    return key !== "Ctrl+KeyF";
  }
  if (closestTo(event, "input")) return key === "Space";
  return closestTo(event, "button") !== null && (key === "Enter" || key === "Space");
}

/**
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function press(event, key) {
  const field = focusedField();
  if (field && isTyping(event)) return typeInto(field, event.key);
  if (store.state.question && (field || !key.startsWith("Ctrl"))) return pressInQuestion(event);
  // The focus has moved there since the key was pressed, so it was not meant for the text.
  if ((field && !key.startsWith("Ctrl")) || document.querySelector("dialog[open]")) return undefined;
  const digit = DIGIT.exec(key);
  // On some keyboards it takes Shift to type a digit, which then does not mean "stay".
  const stays = event.shiftKey && event.key !== digit?.[2];
  const { item } = store.state;
  if (digit) return item ? chooseReading(item, Number(digit[2]) - 1, stays) : choose(Number(digit[2]) - 1, stays);
  const command = commandOn(key);
  return command && perform(command);
}

/** @param {ClipboardEvent} event */
function copySelection(event) {
  const passage = selectedPassage();
  if (!passage || closestTo(event, "input") || String(getSelection()) !== "") return;
  event.clipboardData?.setData("text/plain", store.state.prose.quote(passage));
  event.preventDefault();
}
