// Keys and clicks wait their turn, so that each sees the result of the one before.

import { store } from "#adjudication/state.js";

/** @typedef {() => void | Promise<void>} Work */

let queue = Promise.resolve();

/**
 * Does `work` after all that came before it, and shows what goes wrong.
 * @param {Work} work
 */
export function later(work) {
  queue = queue.then(work).catch(showFailure);
  return queue;
}

/** @param {Error} error */
function showFailure(error) {
  // This is how `fetch` says that nobody answers.
  const hasStopped = error instanceof TypeError;
  const problem = hasStopped ? "The editor has stopped. Start it again, and open its new address." : error.message;
  store.set({ status: "Not saved", problem });
}
