// What is marked in the text without redrawing it: the selection, proposals, hits, and the entity that is lit.

/** @import { Run } from "#generated/editor.ts" */

import { choices } from "#editor/actions/choices.js";
import { isAdjudicating, selectedEntity, selectedMention, store } from "#editor/state.js";
import { textView } from "#editor/text/prose-view.js";

export function connectHighlights() {
  store.watch(
    [
      "selection",
      "suggestions",
      "touched",
      "hits",
      "tab",
      "pointedAt",
      "shownEntity",
      "reveal",
      "items",
      "item",
      "preview",
    ],
    highlight,
  );
  textView.addEventListener("drawn", highlight);
}

/** The entity that the mouse points at, or else the one that the selection is in or would go to, or is listed. */
export function litEntity() {
  const { pointedAt, shownEntity, suggestions, annotation, tab } = store.state;
  const isUndecided = (selectedMention()?.referent ?? "open") === "open";
  const suggested = isUndecided && suggestions.length > 0 ? choices().at(0) : null;
  const key = pointedAt ?? selectedEntity()?.key ?? suggested ?? (tab === "entities" ? shownEntity : null);
  return key === null ? undefined : annotation.entities.get(key);
}

function highlight() {
  const { selection, ahead, changed, hits, tab, annotation, preview } = store.state;
  // Later ones are painted over earlier ones.
  paint("proposed", ahead.filter((passage) => !annotation.mentionAt(passage)).flat());
  paint("hit", tab === "search" ? hits : []);
  if (isAdjudicating()) highlightItems();
  paint("changed", preview?.passages.flat() ?? changed);
  paint("selected", selection.flat());

  const lit = litEntity();
  for (const mention of textView.querySelectorAll(".lit")) mention.classList.remove("lit");
  if (!lit) return;
  for (const mention of textView.querySelectorAll(`[data-entity="${lit.key}"]`)) mention.classList.add("lit");
}

/** The open items, and for the one that is asked, the mentions that go with it and its antecedents. */
function highlightItems() {
  const { items, documentKey, item, preview } = store.state;
  const open = items.inDocument(documentKey).filter(({ status }) => status === "open");
  paint(
    "disputed",
    open.flatMap(({ passage }) => passage ?? []),
  );
  const readings = item?.readings.filter((_, place) => place === (preview?.reading ?? place)) ?? [];
  paint(
    "antecedent",
    readings.flatMap(({ passages }) => passages.flat()),
  );
  paint("companion", item?.companions.flat() ?? []);
}

/**
 * @param {string} name
 * @param {Run[]} runs
 */
function paint(name, runs) {
  CSS.highlights.set(name, new Highlight(...textView.rangesOf(runs)));
}
