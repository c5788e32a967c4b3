// The text of the open document.

import { followMention, stopFollowing, store } from "#report/state.js";
import { TextRow } from "#report/text-row.js";
import { TextView } from "#report/text-view.js";
import { byId } from "#shared/dom.js";

export function connectTextPane() {
  const text = byId("text", TextView);

  store.watch(["open"], ({ open }) => {
    if (!open) return;
    text.show(open.words, open.sides);
    scrollTo(0, 0);
  });
  store.watch(["cases"], ({ cases }) => text.flag(cases.map((found) => found.span)));
  store.watch(["followed", "highlighted"], ({ followed, highlighted }) => text.emphasise(followed, highlighted));
  store.watch(["scrolledTo"], ({ scrolledTo }) => text.scrollToWord(scrolledTo, "center"));

  text.addEventListener("click", (event) => {
    const clicked = TextRow.mentionAt(event);
    if (clicked) followMention(clicked);
    else stopFollowing();
  });
  addEventListener("beforeprint", () => {
    if (store.state.open) text.drawAll();
  });
}
