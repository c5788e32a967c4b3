// Calls to the server, which saves each change and answers with the document as it is then.

/** @import { Call, Change, Reply } from "#generated/adjudication.ts" */

import { store, within } from "#adjudication/state.js";
import { unpackSides } from "#shared/sides.js";
import { Words } from "#shared/words.js";

/** @param {number} documentNumber */
export async function load(documentNumber) {
  const reply = await call(documentNumber, null);
  store.set({ ...stateAfter(reply, true), documentNumber, item: 0, anchor: 0, cursor: 0 });
}

/** @param {Change} change */
export async function save(change) {
  store.set({ status: "Saving…" });
  const reply = await call(store.state.documentNumber, change);
  store.set({ ...stateAfter(reply, false), item: within(store.state.item, reply.screen.items.length) });
}

/**
 * @param {number} documentNumber
 * @param {Change | null} change
 * @returns {Promise<Reply>}
 */
async function call(documentNumber, change) {
  /** @type {Call} */
  const message = { document: documentNumber, revision: store.state.revision, change };
  const response = await fetch(location.href, { method: "POST", body: JSON.stringify(message) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {Reply} reply
 * @param {boolean} isNewText
 */
function stateAfter({ revision, refusal, screen }, isNewText) {
  return {
    revision,
    shown: { screen, words: new Words(screen.text), sides: unpackSides(screen.text.sides), isNewText },
    status: refusal ? "Not saved" : "Saved",
    problem: refusal ?? "",
  };
}
