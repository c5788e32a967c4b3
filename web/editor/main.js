// The page of `corefkit annotate` for one input, or for several that are adjudicated.

import { catchUp, loadProject, openDocument } from "#editor/actions/documents.js";
import { loadDocument, sendBookmark } from "#editor/actions/loading.js";
import { connectCard } from "#editor/gold/card.js";
import { goToFirstItem } from "#editor/gold/going.js";
import { connectGroupDialog } from "#editor/gold/group-dialog.js";
import { connectGroupsTab } from "#editor/gold/groups-tab.js";
import { connectItemsTab } from "#editor/gold/items-tab.js";
import { connectKeys } from "#editor/keys.js";
import { connectPanel } from "#editor/panel/panel.js";
import { connectQuestion } from "#editor/panel/question.js";
import { connectBanners } from "#editor/parts/banners.js";
import { connectButtons } from "#editor/parts/buttons.js";
import { connectDocumentList } from "#editor/parts/document-list.js";
import { drawHelp } from "#editor/parts/help.js";
import { learnLayout } from "#editor/parts/key-names.js";
import { connectToolbar } from "#editor/parts/toolbar.js";
import { later } from "#editor/queue.js";
import { connectEntities } from "#editor/side/entities.js";
import { connectEntityPage } from "#editor/side/entity-page.js";
import { connectHistory } from "#editor/side/history.js";
import { connectReview } from "#editor/side/review.js";
import { connectSearch } from "#editor/side/search.js";
import { connectTabs } from "#editor/side/tabs.js";
import { isAdjudicating, store } from "#editor/state.js";
import { connectHandles } from "#editor/text/handles.js";
import { connectHighlights } from "#editor/text/highlights.js";
import { connectPointer } from "#editor/text/pointer.js";
import { connectText, textView } from "#editor/text/prose-view.js";
import { connectStrip } from "#editor/text/strip.js";
import { byId } from "#shared/dom.js";

/** In milliseconds: how long a place has to be kept to be remembered, and how often the server is asked for news. */
const BOOKMARK_DELAY = 300;
const NEWS_INTERVAL = 1500;

function connectParts() {
  connectToolbar();
  connectBanners();
  connectTabs();
  connectEntities();
  connectEntityPage();
  connectSearch();
  connectHistory();
  connectReview();
  connectPanel();
  connectQuestion();
  // The text comes last, since it measures the page. That is then laid out only once.
  connectText();
  connectHighlights();
  connectHandles();
  connectStrip();
  connectPointer();
  connectButtons();
  connectDocumentList();
  drawHelp();
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => textView.focus());
  }
}

function connectAdjudicating() {
  document.body.classList.add("adjudicating");
  connectItemsTab();
  connectGroupsTab();
  connectGroupDialog();
  connectCard();
  store.set({ tab: "items" });
}

function keepInTouch() {
  let timer = 0;
  /** A page that is cut off shows that, and needs no other error. */
  function rememberPlace() {
    sendBookmark().catch(() => {});
  }
  store.watch(["selection", "top"], () => {
    clearTimeout(timer);
    timer = setTimeout(rememberPlace, BOOKMARK_DELAY);
  });
  addEventListener("pagehide", rememberPlace);
  setInterval(() => {
    const { saving, question } = store.state;
    const isOccupied = question !== null || byId("group", HTMLDialogElement).open;
    if (!document.hidden && saving !== "cut off" && !isOccupied) later(catchUp);
  }, NEWS_INTERVAL);
}

connectKeys();
later(async () => {
  await learnLayout();
  const { current } = await loadProject();
  connectParts();
  if (isAdjudicating()) {
    connectAdjudicating();
    await loadDocument(current);
    await goToFirstItem();
  } else {
    await openDocument(current);
  }
  textView.focus();
  keepInTouch();
});
