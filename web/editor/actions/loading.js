// Fetches a document from the server, and leaves a bookmark in the one before.

/** @import { DocumentKey } from "#generated/editor.ts" */

import { selectionOf } from "#editor/actions/selecting.js";
import { ItemList } from "#editor/gold/item-list.js";
import { Annotation } from "#editor/model/annotation.js";
import { Prose } from "#editor/model/prose.js";
import { answerOf, call, inquire } from "#editor/server.js";
import { isAdjudicating, selectedPassage, store } from "#editor/state.js";

/**
 * Puts a document on the screen with nothing selected, and gives the place at which it was left.
 * @param {DocumentKey} documentKey
 */
export async function loadDocument(documentKey) {
  if (store.state.summary) await sendBookmark();
  const reply = await call({ ask: "document" }, documentKey);
  const { text, wordBreaks, contents, done, undone, bookmark } = answerOf("document", reply);
  const hasOldItems = isAdjudicating() && (!store.state.summary || reply.revision !== store.state.revision);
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
  if (hasOldItems) await loadItems();
  return { bookmark, summary: contents.summary };
}

async function loadItems() {
  const { rows } = await inquire("items", { about: "items" });
  store.set({ items: new ItemList().apply({ changed: rows, removed: [] }) });
}

export function sendBookmark() {
  const { top, isProposal } = store.state;
  return call({ ask: "bookmark", bookmark: { top, selection: selectedPassage() ?? null, isProposal } });
}
