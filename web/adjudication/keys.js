// The keyboard.

import { entry, pressInChooser } from "#adjudication/chooser.js";
import { editOfKey, undo } from "#adjudication/edits.js";
import { answer, chooseNextCause, goToItem, keepProvisionalReading } from "#adjudication/items.js";
import { later } from "#adjudication/queue.js";
import { moveCursor, stepInMentions } from "#adjudication/selection.js";
import { store } from "#adjudication/state.js";
import { isShortcut } from "#shared/dom.js";

/** @type {Record<string, (event: KeyboardEvent) => void | Promise<void>>} */
const KEYS = {
  ArrowRight: (event) => moveCursor(1, event.shiftKey),
  ArrowLeft: (event) => moveCursor(-1, event.shiftKey),
  ArrowDown: () => stepInMentions(1),
  ArrowUp: () => stepInMentions(-1),
  j: () => goToItem(store.state.item + 1),
  k: () => goToItem(store.state.item - 1),
  c: chooseNextCause,
  u: undo,
  Enter: keepProvisionalReading,
};

const CHOOSER_KEYS = ["Enter", "Escape", "ArrowDown", "ArrowUp"];

export function connectKeys() {
  addEventListener("keydown", (event) => {
    if (isForBrowser(event)) return;
    const { key } = event;
    if (key.length === 1 || key === "Enter" || key.startsWith("Arrow")) event.preventDefault();
    later(() => press(event));
  });
}

/** @param {KeyboardEvent} event */
function isForBrowser(event) {
  const isTyping = store.state.question !== null && event.target === entry && !CHOOSER_KEYS.includes(event.key);
  return isTyping || isShortcut(event) || event.isComposing || event.target instanceof HTMLSelectElement;
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key } = event;
  if (store.state.question) return pressInChooser(event);
  if (/^[1-9]$/.test(key)) return answer(Number(key) - 1);
  if (Object.hasOwn(KEYS, key)) return KEYS[key](event);
  return editOfKey(key)?.();
}
