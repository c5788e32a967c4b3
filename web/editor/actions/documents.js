// Opening documents, and keeping up with the server.

/** @import { DocumentKey } from "#generated/editor.ts" */

import { goToFirstStop } from "#editor/actions/route.js";
import { select, selectionOf } from "#editor/actions/selecting.js";
import { Annotation } from "#editor/model/annotation.js";
import { Prose } from "#editor/model/prose.js";
import { answerOf, call } from "#editor/server.js";
import { isNewcomer, selectedPassage, store, tell } from "#editor/state.js";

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
  if (store.state.summary) await sendBookmark();
  const reply = await call({ ask: "document" }, documentKey);
  const { text, wordBreaks, contents, done, undone, bookmark } = answerOf("document", reply);
  const annotation = new Annotation();
  annotation.apply(contents);
  store.set({
    ...selectionOf([]),
    documentKey,
    revision: reply.revision,
    prose: new Prose(text, wordBreaks),
    annotation,
    summary: contents.summary,
    history: { done, undone },
    ahead: [],
    hits: [],
    findings: null,
    shownEntity: null,
    notice: { text: "", isProblem: false },
    top: bookmark.top,
    reveal: { run: { start: bookmark.top, end: bookmark.top }, isAtTop: true },
  });
  const { status, mentions, open, lost } = contents.summary;
  if (lost > 0) store.set({ tab: "review" });
  // A newcomer is first told how to begin, which the panel does while nothing is selected.
  const hasStops = open > 0 || (mentions === 0 && !isNewcomer());
  if (bookmark.selection) await select([bookmark.selection], { isProposal: bookmark.isProposal });
  else if (status === "new" && bookmark.top === 0 && hasStops) await goToFirstStop();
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

export function sendBookmark() {
  const { top, isProposal } = store.state;
  return call({ ask: "bookmark", bookmark: { top, selection: selectedPassage() ?? null, isProposal } });
}

/** Asks how the output is, and takes in what another tab has changed. */
export async function catchUp() {
  const { revision } = await call({ ask: "status" });
  if (revision !== store.state.revision) await openDocument(store.state.documentKey);
}
