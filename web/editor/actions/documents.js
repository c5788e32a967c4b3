// Opening documents, and keeping up with the server.

/** @import { DocumentKey } from "#generated/editor.ts" */

import { loadDocument } from "#editor/actions/loading.js";
import { goToFirstStop } from "#editor/actions/route.js";
import { select } from "#editor/actions/selecting.js";
import { showItem } from "#editor/gold/going.js";
import { noteReload } from "#editor/queue.js";
import { answerOf, call } from "#editor/server.js";
import { complain, isAdjudicating, isNewcomer, store, tell } from "#editor/state.js";
import { byId } from "#shared/dom.js";

export async function loadProject() {
  const project = answerOf("project", await call({ ask: "project" }));
  store.set({ project });
  return project;
}

/**
 * Opens a document where it was left.
 * @param {DocumentKey} documentKey
 */
export async function openDocument(documentKey) {
  const { bookmark, summary } = await loadDocument(documentKey);
  const { status, mentions, open, lost } = summary;
  const item = store.state.items.inDocument(documentKey).find((row) => row.status === "open");
  if (lost > 0) store.set({ tab: "review" });
  // A newcomer is first told how to begin, which the panel does while nothing is selected.
  const hasStops = open > 0 || (mentions === 0 && !isNewcomer());
  if (bookmark.selection) await select([bookmark.selection], { isProposal: bookmark.isProposal });
  else if (item) await showItem(item.key);
  else if (status === "new" && bookmark.top === 0 && hasStops) await goToFirstStop();
}

/** After a change from elsewhere. The person stays where they are, with what they were writing, and sees the change. */
export async function reopenDocument() {
  const { documentKey, item, selection, isProposal, question } = store.state;
  const typed = byId("entry", HTMLInputElement).value;
  await loadDocument(documentKey);
  const isItemLeft = item !== null && store.state.items.find(item.row.key) !== undefined;
  if (isItemLeft) await showItem(item.row.key);
  // The digits must not turn from the readings of an item that is gone to entities.
  else await select(item ? [] : selection, { item: null, isProposal });
  if (question?.typed !== undefined && (isItemLeft || !item)) store.set({ question: { ...question, typed } });
  if (isAdjudicating()) tell("Decisions from a sheet or another tab were taken in.");
  noteReload();
}

/** @param {1 | -1} step */
export async function stepInDocuments(step) {
  const { documentKey, project } = store.state;
  if (project.documents[documentKey + step]) await openDocument(documentKey + step);
  else tell(step > 0 ? "This is the last document." : "This is the first document.");
}

/** Tells whether there was one. */
export async function openNextUnfinished() {
  const { documents } = await loadProject();
  for (let step = 1; step < documents.length; step += 1) {
    const key = (store.state.documentKey + step) % documents.length;
    if (documents[key].status !== "finished") {
      await openDocument(key);
      return true;
    }
  }
  return false;
}

/** Asks how the output is, and takes in what another tab has changed. */
export async function catchUp() {
  const { revision, answer } = await call({ ask: "status" });
  if (answer.kind === "refusal" && answer.reason !== store.state.notice.text) complain(answer.reason);
  if (revision !== store.state.revision) await reopenDocument();
}
