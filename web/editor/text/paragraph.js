// Draws one paragraph, with an element around each mention.
//
// The text is cut wherever a mention begins or ends. Going from cut to cut, the elements of the mentions that go on
// stay open, and the others are closed. So nested mentions become nested elements, and of two that cross, the later one
// is drawn in two pieces.

/** @import { Annotation, Mention } from "#editor/model/annotation.js" */
/** @import { Run } from "#generated/editor.ts" */

import { numberOf } from "#editor/model/annotation.js";
import { compareRuns } from "#editor/model/passages.js";
import { directionOf } from "#editor/model/prose.js";
import { coloured, NOTE, SUGGESTED, SUPPORT } from "#editor/parts/labels.js";
import { store } from "#editor/state.js";
import { element } from "#shared/dom.js";

/** @typedef {Run & { node: Text }} TextPiece */
/** @typedef {Run & { mention: Mention }} MentionPart */

/** Each mention is underlined lower than those inside it, down to so many levels. */
const LEVELS = 3;

/**
 * Fills `target`, and gives its pieces of text in order.
 * @param {HTMLElement} target
 * @param {Run} paragraph
 * @param {Mention[]} mentions At least those of the paragraph.
 * @param {Annotation} annotation The one that they are in.
 */
export function drawParagraph(target, paragraph, mentions, annotation = store.state.annotation) {
  const parts = partsIn(paragraph, mentions);
  const edges = parts.flatMap(({ start, end }) => [Math.max(start, paragraph.start), Math.min(end, paragraph.end)]);
  const cuts = [...new Set([paragraph.start, paragraph.end, ...edges])].sort((a, b) => a - b);
  const content = new DocumentFragment();
  /** @type {TextPiece[]} */
  const pieces = [];
  /** @type {{ part: MentionPart, element: HTMLElement }[]} */
  const open = [];
  for (let index = 1; index < cuts.length; index += 1) {
    const run = { start: cuts[index - 1], end: cuts[index] };
    const covering = parts.filter((part) => part.start <= run.start && run.end <= part.end);
    const firstToClose = open.findIndex(({ part }, depth) => part !== covering[depth]);
    if (firstToClose >= 0) open.length = firstToClose;
    for (const part of covering.slice(open.length)) {
      const opened = mentionElement(part.mention);
      (open.at(-1)?.element ?? content).append(opened);
      open.push({ part, element: opened });
    }
    const node = new Text(store.state.prose.slice(run));
    (open.at(-1)?.element ?? content).append(node);
    pieces.push({ ...run, node });
    for (const [depth, { part, element }] of open.entries()) {
      const level = Math.min(LEVELS, open.length - 1 - depth);
      element.dataset.level = String(Math.max(level, Number(element.dataset.level ?? 0)));
      if (part.end !== run.end) continue;
      element.dataset.tag = tagOf(part, annotation);
      element.classList.toggle("after-rtl", directionOf(node.data) === "rtl");
    }
  }
  target.replaceChildren(content);
  return pieces;
}

/**
 * @param {Run} paragraph
 * @param {Mention[]} mentions
 * @returns {MentionPart[]}
 */
function partsIn(paragraph, mentions) {
  const parts = [];
  for (const mention of mentions) {
    for (const run of mention.passage) {
      if (run.start < paragraph.end && run.end > paragraph.start) parts.push({ ...run, mention });
    }
  }
  return parts.sort(compareRuns);
}

/** @param {Mention} mention */
function mentionElement(mention) {
  const made = element("span", { className: "mention" });
  made.dataset.mention = String(mention.key);
  if (mention.entity === null) made.classList.add(String(mention.referent));
  else coloured(made, mention.entity).dataset.entity = String(mention.entity);
  made.classList.toggle("ambiguous", mention.alternatives.length > 0);
  return made;
}

/**
 * The small print after a part of a mention, as in "3 or 5 PER ✎". It says all that the mention has.
 * @param {MentionPart} part
 * @param {Annotation} annotation
 */
function tagOf({ mention, start, end }, annotation) {
  const { project } = store.state;
  const referent = mention.entity === null ? (mention.referent === "open" ? "?" : "–") : numberOf(mention.entity);
  if (end < mention.end) return `${referent}…`;
  const tags = [start > mention.start ? `…${referent}` : referent];
  const members = annotation.entityOf(mention)?.members ?? [];
  if (members.length > 0) tags.push(`= ${members.map(numberOf).join("+")}`);
  for (const entity of mention.alternatives) tags.push(`or ${numberOf(entity)}`);
  for (const link of mention.links) {
    const anchor = annotation.anchorOf(link);
    tags.push(`→${anchor ? numberOf(anchor.key) : ""}`);
  }
  for (const { name, value } of annotation.attributesOf(mention)) {
    // Corpora have many attributes. Only those of the guidelines are spelled out.
    if (name === NOTE) tags.push("✎");
    else if (name !== SUGGESTED && name !== SUPPORT) tags.push(Object.hasOwn(project.attributes, name) ? value : "•");
  }
  return [...new Set(tags)].join(" ");
}
