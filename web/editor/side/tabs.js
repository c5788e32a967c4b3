// The tabs of the side bar.

/** @import { Tab } from "#editor/state.js" */

import { button } from "#editor/parts/buttons.js";
import { store } from "#editor/state.js";
import { byId } from "#shared/dom.js";

/** @type {{ tab: Tab, label: string }[]} */
const TABS = [
  { tab: "entities", label: "Entities" },
  { tab: "search", label: "Search" },
  { tab: "history", label: "History" },
  { tab: "review", label: "Review" },
];

export function connectTabs() {
  const buttons = TABS.map(({ tab, label }) =>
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
    const step = event.key === "ArrowRight" ? 1 : TABS.length - 1;
    const place = (TABS.findIndex(({ tab }) => tab === store.state.tab) + step) % TABS.length;
    store.set({ tab: TABS[place].tab });
    buttons[place].focus();
  });
  store.watch(["tab", "prose"], (state) => {
    for (const [place, { tab }] of TABS.entries()) {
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
