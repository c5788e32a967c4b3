// Calls to the server.

/** @import { Answer, Call, Inquiry, Reply, Request } from "#generated/editor.ts" */

import { store } from "#editor/state.js";

const CUT_OFF = "The editor is not running, so nothing can be changed. All earlier work is saved.";

/**
 * @param {Request} request
 * @param {number} [documentKey]
 * @returns {Promise<Reply>}
 */
export async function call(request, documentKey = store.state.documentKey) {
  /** @type {Call} */
  const message = { document: documentKey, revision: store.state.revision, request };
  // A bookmark is sent as the page closes, and has to outlive it.
  const options = { method: "POST", body: JSON.stringify(message), keepalive: request.ask === "bookmark" };
  const response = await fetch(location.href, options).catch(() => null);
  // Another editor on the same port does not know the token.
  if (!response || response.status === 403) {
    store.set({ saving: "cut off" });
    throw new Error(CUT_OFF);
  }
  if (!response.ok) {
    store.set({ saving: "refused" });
    throw new Error(await response.text());
  }
  /** @type {Reply} */
  const reply = await response.json();
  if (store.state.saving === "cut off") store.set({ saving: "saved" });
  if (JSON.stringify(reply.output) !== JSON.stringify(store.state.output)) store.set({ output: reply.output });
  return reply;
}

/**
 * The answer of `reply`, which is to be of this kind. A refusal is thrown.
 * @template {Answer["kind"]} Kind
 * @param {Kind} kind
 * @param {Reply} reply
 */
export function answerOf(kind, { answer }) {
  if (answer.kind === "refusal") throw new Error(answer.reason);
  if (answer.kind !== kind) throw new Error(`The server sent ${answer.kind} for ${kind}.`);
  return /** @type {Extract<Answer, { kind: Kind }>} */ (answer);
}

/**
 * Asks something about the items of adjudication.
 * @template {Answer["kind"]} Kind
 * @param {Kind} kind
 * @param {Inquiry} inquiry
 */
export async function inquire(kind, inquiry) {
  return answerOf(kind, await call({ ask: "inquire", inquiry }));
}
