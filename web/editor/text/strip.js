// The strip beside the scroll bar, which shows where the lit entity occurs, or the hits of a search.

/** @import { Run } from "#generated/editor.ts" */

import { goTo } from "#editor/actions/selecting.js";
import { oncePerFrame } from "#editor/parts/frames.js";
import { coloured } from "#editor/parts/labels.js";
import { later } from "#editor/queue.js";
import { here, store } from "#editor/state.js";
import { litEntity } from "#editor/text/highlights.js";
import { byId } from "#shared/dom.js";

const strip = byId("strip", HTMLCanvasElement);

/** In pixels. */
const MARK_HEIGHT = 3;

export function connectStrip() {
  store.watch(
    ["selection", "suggestions", "touched", "hits", "tab", "pointedAt", "shownEntity"],
    oncePerFrame(drawStrip),
  );
  new ResizeObserver(() => {
    strip.width = strip.clientWidth;
    strip.height = strip.clientHeight;
    drawStrip();
  }).observe(strip);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawStrip);
  strip.addEventListener("click", (event) => later(() => goToNearest(event.offsetY / strip.height)));
}

function isSearching() {
  return store.state.tab === "search" && store.state.hits.length > 0;
}

/** @returns {Run[]} */
function marks() {
  return isSearching() ? store.state.hits : (litEntity()?.mentions ?? []);
}

function drawStrip() {
  const context = strip.getContext("2d");
  if (!context) return;
  const entity = isSearching() ? undefined : litEntity();
  strip.className = "";
  if (entity) coloured(strip, entity.key);
  const style = getComputedStyle(strip);
  context.clearRect(0, 0, strip.width, strip.height);
  context.fillStyle = style.color;
  const scale = (strip.height - MARK_HEIGHT) / store.state.prose.text.length;
  const heights = new Set(marks().map(({ start }) => Math.round(start * scale)));
  for (const y of heights) context.fillRect(3, y, strip.width - 6, MARK_HEIGHT);
  if (store.state.selection.length === 0) return;
  context.fillStyle = style.caretColor;
  context.fillRect(0, Math.round(here().start * scale), strip.width, MARK_HEIGHT);
}

/** @param {number} share Of the whole text. */
async function goToNearest(share) {
  const { prose } = store.state;
  const position = share * prose.text.length;
  const [nearest] = marks().toSorted((a, b) => Math.abs(a.start - position) - Math.abs(b.start - position));
  if (!nearest) return;
  const mention = isSearching() ? undefined : litEntity()?.mentions.find((mention) => mention === nearest);
  await goTo(mention?.passage ?? [prose.snap("letter", nearest) ?? nearest]);
}
