// The summary's list of the costliest cases, each with a link to its place in the text.

/** @import { Case } from "#generated/view.ts" */

import { addressOf } from "#report/address.js";
import { view } from "#report/view.js";
import { caseLines, markedWords } from "#report/wording.js";
import { Words } from "#report/words.js";
import { byId, element } from "#shared/dom.js";

/**
 * @typedef {object} PlacedCase
 * @property {Case} found
 * @property {number} documentNumber
 * @property {number} caseNumber
 */

const LISTED_CASES = 5;
const WORDS_OF_CONTEXT = 8;

export function drawCostliest() {
  const costliest = allCases().sort((a, b) => b.found.cost - a.found.cost);
  if (costliest.length === 0) return;
  byId("costliest", HTMLElement).append(
    element("h2", {}, `The costliest ${view.noun}s`),
    element("ol", {}, ...costliest.slice(0, LISTED_CASES).map(listItem)),
  );
}

/** @returns {PlacedCase[]} */
function allCases() {
  return view.documents.flatMap(({ cases }, documentNumber) =>
    cases.map((found, caseNumber) => ({ found, documentNumber, caseNumber })),
  );
}

/** @param {PlacedCase} placed */
function listItem({ found, documentNumber, caseNumber }) {
  const documentView = view.documents[documentNumber];
  const link = element("a", { href: addressOf(documentNumber, caseNumber) }, found.kind);
  if (view.documents.length > 1) link.append(" in ", element("bdi", {}, documentView.name));

  const words = new Words(documentView);
  const { start, end } = found.span;
  const before = words.quote({ start: start - WORDS_OF_CONTEXT, end: start });
  const after = words.quote({ start: end, end: end + WORDS_OF_CONTEXT });
  const context = element("p", { dir: "auto" }, `${before} `, markedWords(found, words), ` ${after}`);

  return element("li", {}, link, context, element("div", { className: "faint" }, ...caseLines(found)));
}
