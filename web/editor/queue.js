// Keys and clicks take effect in the order in which they came, each once the server has answered the one before.

import { complain } from "#editor/state.js";

/** @typedef {() => unknown} Work */

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Gives a promise that is kept when `work` is done.
 * @param {Work} work
 */
export function later(work) {
  last = last.then(work).catch((error) => complain(error instanceof Error ? error.message : String(error)));
  return last;
}
