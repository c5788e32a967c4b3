// Search over the whole text. Its hits can be selected together, and so put in one entity.

import { goTo, select } from "#editor/actions/selecting.js";
import { findInText } from "#editor/model/finding.js";
import { countBefore } from "#editor/model/passages.js";
import { LongList } from "#editor/parts/long-list.js";
import { later } from "#editor/queue.js";
import { allOf, drawPassages, selectButton } from "#editor/side/passage-list.js";
import { here, selectedPassage, store } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

const field = byId("search", HTMLInputElement);
const wholeWords = byId("whole-words", HTMLInputElement);
const matchCase = byId("match-case", HTMLInputElement);
const list = byId("hits", LongList);

export function connectSearch() {
  for (const input of [field, wholeWords, matchCase]) input.addEventListener("input", search);
  field.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") later(() => stepInHits(event.shiftKey ? -1 : 1));
    // The browser would empty the field.
    if (event.key === "Escape") {
      event.preventDefault();
      byId("text", HTMLElement).focus();
    }
  });
  store.watch(["prose"], search);
  store.watch(["hits"], drawHeading);
  store.watch(
    ["hits", "selection", "annotation", "tab"],
    ({ tab }) => tab === "search" && drawPassages(list, hitPassages()),
  );
}

export function showSearch() {
  store.set({ tab: "search" });
  field.focus();
  field.select();
}

/** Selects each place where the selected words are not marked yet, and those words themselves. */
export async function findSameWords() {
  const passage = selectedPassage();
  if (!passage) return;
  const { prose } = store.state;
  const [run] = passage;
  field.value = prose.slice(run);
  wholeWords.checked = prose.isWordEdge(run.start) && prose.isWordEdge(run.end);
  store.set({ tab: "search" });
  search();
  const others = unmarked().filter(([hit]) => hit.start !== run.start);
  await select([passage, ...others]);
}

function search() {
  const options = { isWhole: wholeWords.checked, matchesCase: matchCase.checked };
  store.set({ hits: findInText(store.state.prose, field.value, options) });
  list.bringIntoSight(0);
}

function hitPassages() {
  const { hits, prose } = store.state;
  /** @param {number} place */
  function at(place) {
    // A hit may end before an accent.
    return [prose.snap("letter", hits[place]) ?? hits[place]];
  }
  const ifNoHit = wholeWords.checked ? "No match among whole words." : "No match.";
  const ifEmpty = field.value.trim() === "" ? "Tick hits to put them all in one entity." : ifNoHit;
  return { count: hits.length, at, showsEntities: true, ifEmpty };
}

function unmarked() {
  const { annotation } = store.state;
  return allOf(hitPassages()).filter((passage) => (annotation.mentionAt(passage)?.referent ?? "open") === "open");
}

function drawHeading() {
  const { hits } = store.state;
  const count = element("span", { className: "aside fill" }, counted(hits.length, "hit"));
  const buttons = [selectButton("Select all", () => allOf(hitPassages())), selectButton("Unmarked", unmarked)];
  byId("search-heading", HTMLElement).replaceChildren(...(hits.length > 0 ? [count, ...buttons] : []));
}

/** @param {1 | -1} step */
async function stepInHits(step) {
  const { hits, selection, top } = store.state;
  if (hits.length === 0) return;
  const from = selection.length > 0 ? here().start : top - 1;
  const next =
    step > 0 ? countBefore(hits, ({ start }) => start <= from) : countBefore(hits, ({ start }) => start < from) - 1;
  const place = (next + hits.length) % hits.length;
  await goTo(hitPassages().at(place));
  list.bringIntoSight(place);
}
