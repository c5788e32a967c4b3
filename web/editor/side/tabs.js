// The tabs of the side bar.

/** @import { Tab } from "#editor/state.js" */

import { button } from "#editor/parts/buttons.js";
import { isAdjudicating, store } from "#editor/state.js";
import { byId } from "#shared/dom.js";

/** @type {{ tab: Tab, label: string }[]} */
const ADJUDICATING_TABS = [
  { tab: "items", label: "Items" },
  { tab: "groups", label: "Groups" },
];

/** @type {typeof ADJUDICATING_TABS} */
const TABS = [
  { tab: "entities", label: "Entities" },
  { tab: "search", label: "Search" },
  { tab: "history", label: "History" },
  { tab: "review", label: "Review" },
];

export function connectTabs() {
  const tabs = isAdjudicating() ? [...ADJUDICATING_TABS, ...TABS] : TABS;
  const buttons = tabs.map(({ tab, label }) =>
    Object.assign(
      button("", () => open(tab), label),
      { role: "tab" },
    ),
  );
  const bar = byId("tabs", HTMLElement);
  bar.append(...buttons);
  bar.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    event.preventDefault();
    const step = event.key === "ArrowRight" ? 1 : tabs.length - 1;
    const place = (tabs.findIndex(({ tab }) => tab === store.state.tab) + step) % tabs.length;
    store.set({ tab: tabs[place].tab });
    buttons[place].focus();
  });
  store.watch(["tab", "prose"], (state) => {
    for (const [place, { tab }] of tabs.entries()) {
      buttons[place].ariaSelected = String(tab === state.tab);
      buttons[place].tabIndex = tab === state.tab ? 0 : -1;
      byId(`${tab}-tab`, HTMLElement).hidden = tab !== state.tab;
    }
  });
}

/** @param {Tab} tab */
function open(tab) {
  store.set({ tab });
  if (tab === "search") byId("search", HTMLInputElement).focus();
}
