// The bar above the open document: its name, the choice of a kind of case, and the steps from case to case.

/** @import { DocumentView } from "#generated/view.ts" */

import { chooseKind, stepInCases, store } from "#report/state.js";
import { countDifferences, view } from "#report/view.js";
import { byId } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

export function connectToolbar() {
  const kind = byId("kind", HTMLSelectElement);

  store.watch(["open"], ({ open }) => {
    if (!open) return;
    byId("name", HTMLElement).textContent = open.view.name;
    kind.replaceChildren(...kindOptions(open.view));
  });
  store.watch(["shownCase"], ({ cases, shownCase }) => {
    byId("position", HTMLElement).textContent = shownCase ? `${cases.indexOf(shownCase) + 1} of ${cases.length}` : "";
  });

  kind.addEventListener("change", () => chooseKind(kind.value));
  byId("next", HTMLButtonElement).addEventListener("click", () => stepInCases(1));
  byId("previous", HTMLButtonElement).addEventListener("click", () => stepInCases(-1));
}

/** @param {DocumentView} documentView */
function kindOptions(documentView) {
  const differences = countDifferences(documentView);
  const ambiguous = documentView.cases.length - differences;
  const all = `all ${counted(differences, view.noun)}${ambiguous > 0 ? ` and ${ambiguous} ambiguous` : ""}`;
  const options = [new Option(all, "")];
  for (const [kind, cases] of Map.groupBy(documentView.cases, (found) => found.kind)) {
    options.push(new Option(`${kind} (${cases.length})`, kind));
  }
  return options;
}
