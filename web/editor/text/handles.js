// The two handles by which the selected mention is resized.

import { directionOf } from "#editor/model/prose.js";
import { oncePerFrame } from "#editor/parts/frames.js";
import { selectedMention, selectedPassage, store } from "#editor/state.js";
import { textView } from "#editor/text/prose-view.js";
import { element } from "#shared/dom.js";

export const handles = {
  start: element("div", { className: "handle start", title: "Drag to resize", hidden: true }),
  end: element("div", { className: "handle end", title: "Drag to resize", hidden: true }),
};

export function connectHandles() {
  textView.sheet.append(handles.start, handles.end);
  // Measuring the text lays the page out, so it waits until all of a change is drawn.
  store.watch(["selection", "touched", "question"], oncePerFrame(placeHandles));
  textView.addEventListener("drawn", placeHandles);
  new ResizeObserver(placeHandles).observe(textView.sheet);
}

function placeHandles() {
  const { prose, resizing, question } = store.state;
  const passage = !question && (resizing || selectedMention()) ? selectedPassage() : undefined;
  const ranges = textView.rangesOf(passage ?? []);
  const first = ranges.at(0)?.getClientRects()[0];
  const last = [...(ranges.at(-1)?.getClientRects() ?? [])].at(-1);
  handles.start.hidden = !first;
  handles.end.hidden = !last;
  if (!passage || !first || !last) return;
  const sheet = textView.sheet.getBoundingClientRect();
  const isRightToLeft = directionOf(prose.quote(passage)) === "rtl";
  const start = { x: isRightToLeft ? first.right : first.left, y: first.top };
  const end = { x: isRightToLeft ? last.left : last.right, y: last.bottom };
  handles.start.style.translate = `${start.x - sheet.left}px ${start.y - sheet.top}px`;
  handles.end.style.translate = `${end.x - sheet.left}px ${end.y - sheet.top}px`;
}
