// The dialog with the gold and each annotator's work side by side, from the selection on.

/** @import { Run } from "#generated/editor.ts" */

import { Annotation } from "#editor/model/annotation.js";
import { countBefore, overlap } from "#editor/model/passages.js";
import { button, repeating } from "#editor/parts/buttons.js";
import { inquire } from "#editor/server.js";
import { here, store } from "#editor/state.js";
import { drawParagraph } from "#editor/text/paragraph.js";
import { rangeIn } from "#editor/text/prose-view.js";
import { byId, element } from "#shared/dom.js";

/** About so many characters are added at a time, before or after. */
const STRETCH = 600;

const dialog = byId("columns", HTMLDialogElement);
const table = byId("column-table", HTMLTableElement);
const earlier = repeating(button("", () => extend(-1), "Earlier text"));
const later = repeating(button("", () => extend(1), "Later text"));

/** @type {{ name: string, annotation: Annotation, isShown: boolean }[]} */
let columns = [];
/** The paragraphs that are drawn, by their places. */
let drawn = { start: 0, end: 0 };

export async function showColumns() {
  const { annotations } = await inquire("annotations", { about: "annotations" });
  const { annotation, prose, selection, top } = store.state;
  const hidden = columns.filter(({ isShown }) => !isShown).map(({ name }) => name);
  columns = [{ name: "Gold", annotation, isShown: !hidden.includes("Gold") }];
  for (const { annotator, mentions } of annotations) {
    const copy = new Annotation();
    copy.apply({ mentions: mentions.map((mention, key) => ({ key, mention })), entities: [] });
    columns.push({ name: annotator, annotation: copy, isShown: !hidden.includes(annotator) });
  }
  const position = selection.length > 0 ? here().start : top;
  const place = Math.min(
    prose.paragraphs.length - 1,
    countBefore(prose.paragraphs, ({ end }) => end <= position),
  );
  drawn = { start: place, end: place + 1 };
  byId("column-choices", HTMLElement).replaceChildren(
    ...columns.map(columnSwitch),
    element("span", { className: "fill" }),
    earlier,
    later,
  );
  dialog.showModal();
  extend(-1);
  extend(1);
  const [range] = CSS.highlights.get("compared") ?? [];
  range?.startContainer.parentElement?.scrollIntoView({ block: "center" });
}

/** @param {(typeof columns)[number]} column */
function columnSwitch(column) {
  const tick = element("input", { type: "checkbox", checked: column.isShown });
  tick.addEventListener("change", () => {
    column.isShown = tick.checked;
    drawColumns();
  });
  return element("label", {}, tick, " ", element("bdi", {}, column.name));
}

/** @param {1 | -1} step */
function extend(step) {
  const { paragraphs } = store.state.prose;
  let added = 0;
  while (added < STRETCH && (step < 0 ? drawn.start > 0 : drawn.end < paragraphs.length)) {
    if (step < 0) drawn.start -= 1;
    else drawn.end += 1;
    const { start, end } = paragraphs[step < 0 ? drawn.start : drawn.end - 1];
    added += end - start;
  }
  earlier.disabled = drawn.start === 0;
  later.disabled = drawn.end === paragraphs.length;
  drawColumns();
}

function drawColumns() {
  const shown = columns.filter(({ isShown }) => isShown);
  const highlight = new Highlight();
  const rows = store.state.prose.paragraphs.slice(drawn.start, drawn.end).map((paragraph) => {
    return element("tr", {}, ...shown.map(({ annotation }) => drawCell(paragraph, annotation, highlight)));
  });
  const titles = shown.map(({ name }) => element("th", { scope: "col" }, element("bdi", {}, name)));
  table.replaceChildren(element("thead", {}, element("tr", {}, ...titles)), element("tbody", {}, ...rows));
  CSS.highlights.set("compared", highlight);
}

/**
 * @param {Run} paragraph
 * @param {Annotation} annotation
 * @param {Highlight} highlight It gets the selected words.
 */
function drawCell(paragraph, annotation, highlight) {
  const { prose, selection } = store.state;
  const cell = element("td", { dir: prose.isRightToLeft(paragraph.start) ? "rtl" : "ltr" });
  const pieces = drawParagraph(cell, paragraph, annotation.mentionsIn(paragraph), annotation);
  for (const run of selection.flat().filter((run) => overlap(run, paragraph) > 0)) {
    highlight.add(
      rangeIn(pieces, { start: Math.max(run.start, paragraph.start), end: Math.min(run.end, paragraph.end) }),
    );
  }
  return cell;
}
