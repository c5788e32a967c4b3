// What the report was written with: the texts, their annotations, and the errors or disagreements in them.

/** @import { DocumentView, View } from "#generated/view.ts" */

import { byId } from "#shared/dom.js";

/** @type {View} */
export const view = JSON.parse(byId("view", HTMLScriptElement).text);

/**
 * The number of a document's errors or disagreements. An ambiguous mention is a case too, but is neither.
 * @param {DocumentView} documentView
 */
export function countDifferences(documentView) {
  return documentView.cases.filter((found) => !found.ambiguous).length;
}
