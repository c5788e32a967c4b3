// Keys and clicks take effect in the order in which they came, each once the server has answered the one before.

import { complain } from "#editor/state.js";

/** @typedef {() => unknown} Work */

/** @type {Promise<unknown>} */
let last = Promise.resolve();

let unfinished = 0;

export function isBusy() {
  return unfinished > 0;
}

/**
 * Gives a promise that is kept when `work` is done.
 * @param {Work} work
 */
export function later(work) {
  unfinished += 1;
  last = last.then(() => finish(work));
  return last;
}

/** How often the page was replaced by a state from elsewhere. */
let reloads = 0;

/**
 * The same for a key or a click. It is dropped if the page is reloaded before its turn, since it was meant for what the
 * person saw.
 * @param {Work} work
 */
export function laterIfUnchanged(work) {
  const seen = reloads;
  return later(() => seen === reloads && work());
}

export function noteReload() {
  reloads += 1;
}

/** @param {Work} work */
async function finish(work) {
  try {
    await work();
  } catch (error) {
    complain(error instanceof Error ? error.message : String(error));
  }
  unfinished -= 1;
}
