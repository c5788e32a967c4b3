// Keeps the address and the page in step, so that links and the browser's Back button work.

import { addressOf, readAddress } from "#report/address.js";
import { showCase, showDocument, showSummary, store } from "#report/state.js";
import { view } from "#report/view.js";
import { byId } from "#shared/dom.js";

export function connectNavigation() {
  store.watch(["open"], ({ open }) => {
    byId("summary", HTMLElement).hidden = open !== null;
    byId("document", HTMLElement).hidden = open === null;
  });
  store.watch(["shownCase"], ({ open, shownCase }) => {
    if (open && shownCase) history.replaceState(null, "", addressOf(open.number, open.view.cases.indexOf(shownCase)));
  });
  addEventListener("hashchange", goToAddress);
}

export function goToAddress() {
  const { documentNumber, caseNumber } = readAddress();
  const documentView = view.documents[documentNumber];
  if (!documentView) {
    showSummary();
    return;
  }
  showDocument(documentNumber);
  const found = documentView.cases[caseNumber];
  if (found) showCase(found);
}
