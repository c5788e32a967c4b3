// What keys are called on the person's own keyboard.

import { element } from "#shared/dom.js";

const IS_MAC = navigator.userAgent.includes("Mac");

/** @type {Map<string, string>} */
const NAMES = new Map([
  ["Ctrl", IS_MAC ? "⌘" : "Ctrl"],
  ["Shift", "⇧"],
  ["Escape", "Esc"],
  ["Delete", "Del"],
  ["Backspace", "⌫"],
  ["ArrowUp", "↑"],
  ["ArrowDown", "↓"],
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
  ["Comma", ","],
  ["Period", "."],
  ["Slash", "/"],
  ["BracketLeft", "["],
  ["BracketRight", "]"],
]);

/** @type {ReadonlyMap<string, string>} */
let layout = new Map();

/** Only some browsers tell the layout. In the others, keys are named as on an American keyboard. */
export async function learnLayout() {
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<typeof layout> } }} */ (navigator);
  layout = (await keyboard?.getLayoutMap().catch(() => null)) ?? layout;
}

/** @param {string} key As in `Shift+KeyA`. */
export function keyName(key) {
  const parts = key.split("+");
  const goesByLetter = parts.includes("Ctrl");
  const names = parts.map((part) => {
    const printed = goesByLetter ? undefined : layout.get(part)?.toUpperCase();
    return printed ?? NAMES.get(part) ?? part.replace("Key", "");
  });
  return names.join(" ");
}

/** @param {string} key */
export function keyCap(key) {
  return element("kbd", {}, keyName(key));
}
