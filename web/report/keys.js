// The keys that work while a document is open.

import { stepInCases, stepInFollowed, stopFollowing, store } from "#report/state.js";
import { isShortcut } from "#shared/dom.js";

const KEYS = new Map([
  ["j", () => stepInCases(1)],
  ["k", () => stepInCases(-1)],
  ["n", () => stepInFollowed(1)],
  ["p", () => stepInFollowed(-1)],
  ["Escape", stopFollowing],
]);

export function connectKeys() {
  addEventListener("keydown", (event) => {
    const action = KEYS.get(event.key);
    if (!action || !store.state.open || isShortcut(event)) return;
    event.preventDefault();
    action();
  });
}
