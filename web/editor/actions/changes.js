// Sends changes to the server, which has saved each by the time it answers, and takes in what they did.

/** @import { Mention } from "#editor/model/annotation.js" */
/** @import { Command, Passage, Request, Ruling, Update } from "#generated/editor.ts" */

import { openNextUnfinished, reopenDocument } from "#editor/actions/documents.js";
import { goTo, inSight, select } from "#editor/actions/selecting.js";
import { showItem } from "#editor/gold/going.js";
import { isLost, mentionBefore } from "#editor/model/annotation.js";
import { answerOf, call } from "#editor/server.js";
import { complain, here, store, tell } from "#editor/state.js";
import { counted } from "#shared/wording.js";

/**
 * Gives the update. If the edit is refused there is none, and the person is told why.
 * @param {Command} command
 * @param {Passage | null} [goOnFrom] The update is to have the next stop after this.
 */
export function edit(command, goOnFrom = null) {
  return addStep({ ask: "edit", command, goOnFrom });
}

/**
 * The same for an answer in adjudicating.
 * @param {Ruling} ruling
 */
export function sendRuling(ruling) {
  return addStep({ ask: "rule", ruling });
}

/** @param {Request} request */
async function addStep(request) {
  const update = await change(request);
  if (!update) return null;
  const { description } = update;
  if (description) store.set({ history: { done: [...store.state.history.done, description], undone: [] } });
  tell(description ?? "That was so already.");
  return update;
}

/** Tells whether there was something to undo. */
export async function undo() {
  const update = await change({ ask: "undo" });
  if (!update) return false;
  const { done, undone } = store.state.history;
  store.set({ history: { done: done.slice(0, -1), undone: [...undone, ...done.slice(-1)] } });
  await showChanged(update);
  tell(`Undone: ${done.at(-1)}`);
  return true;
}

/** Tells whether there was something to redo. */
export async function redo() {
  const update = await change({ ask: "redo" });
  if (!update) return false;
  const { done, undone } = store.state.history;
  store.set({ history: { done: [...done, ...undone.slice(-1)], undone: undone.slice(0, -1) } });
  await showChanged(update);
  tell(`Redone: ${undone.at(-1)}`);
  return true;
}

/**
 * Undoes or redoes until so many steps are done.
 * @param {number} count
 */
export async function travelTo(count) {
  while (store.state.history.done.length !== count) {
    const hasMoved = store.state.history.done.length > count ? await undo() : await redo();
    if (!hasMoved) return;
  }
}

export async function toggleFinished() {
  const { summary, project } = store.state;
  const isFinished = summary?.status !== "finished";
  const doubt = isFinished ? doubtAboutFinishing() : "";
  // Whoever has just been told, and asks again, means it.
  if (doubt !== "" && store.state.notice.text !== doubt) return complain(doubt);
  if (!(await change({ ask: "finish", isFinished }))) return;
  if (!isFinished) return tell("The document is no longer marked as finished.");
  if (await openNextUnfinished()) tell(`Finished “${summary?.name}”. This is the next unfinished document.`);
  else tell(project.documents.length > 1 ? "All documents are finished." : "The document is finished.");
}

function doubtAboutFinishing() {
  const { open = 0, lost = 0 } = store.state.summary ?? {};
  const again = "To finish all the same, ask again.";
  if (lost > 0) return `The output lacks ${counted(lost, "mention")} whose words are gone: see Review. ${again}`;
  if (open > 0)
    return `Still without an entity, and written as linked to nothing: ${counted(open, "mention")}. ${again}`;
  return "";
}

/**
 * Nothing if it was refused.
 * @param {Request} request
 */
async function change(request) {
  store.set({ saving: "saving" });
  const reply = await call(request);
  if (reply.answer.kind === "refusal") {
    if (reply.revision !== store.state.revision) await reopenDocument();
    store.set({ saving: "refused" });
    complain(reply.answer.reason);
    return null;
  }
  const update = answerOf("update", reply);
  const { annotation } = store.state;
  const touched = annotation.apply(update);
  store.set({ revision: reply.revision, annotation, touched, summary: update.summary, saving: "saved" });
  if (update.items) store.set({ items: store.state.items.apply(update.items) });
  return update;
}

/**
 * Goes to the item that `update` was about or else the first mention that it changed, and marks the others.
 * @param {Update} update
 */
async function showChanged(update) {
  const { touched, annotation, items, selection } = store.state;
  const changed = touched.flatMap((mention) => mention.passage);
  const item = items.find(update.items?.subject);
  if (item) return showItem(item.key, { changed });
  const entity = update.entities.map(({ key }) => annotation.entities.get(key)).find(Boolean);
  /** @type {Mention | undefined} */
  const first = touched.at(0) ?? (entity && mentionBefore(entity, here()));
  if (!first) return update.items ? select(selection) : undefined;
  if (isLost(first)) await select([], { reveal: inSight(first) });
  else await goTo(first.passage, { changed });
}
