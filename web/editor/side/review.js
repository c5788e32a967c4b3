// What needs a second look: the mentions whose words are gone, and the findings of a review.

/** @import { Mention } from "#editor/model/annotation.js" */
/** @import { Finding } from "#generated/editor.ts" */

import { askForWords } from "#editor/actions/mentions.js";
import { review, selectedFinding } from "#editor/actions/review.js";
import { goTo } from "#editor/actions/selecting.js";
import { button } from "#editor/parts/buttons.js";
import { inContext } from "#editor/parts/labels.js";
import { LongList } from "#editor/parts/long-list.js";
import { isAdjudicating, store } from "#editor/state.js";
import { byId, element, note } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

const list = byId("findings", LongList);

export function connectReview() {
  store.watch(["tab", "findings", "annotation"], ({ tab }) => tab === "review" && drawHeading());
  store.watch(["tab", "findings", "annotation", "selection"], ({ tab }) => tab === "review" && drawList());
}

function drawHeading() {
  const { findings, annotation, project } = store.state;
  const parts = [];
  if (annotation.lost.length > 0) {
    parts.push(
      note(
        `The text was corrected, and ${counted(annotation.lost.length, "mention")} lost all words. Pick one to mend it.`,
      ),
    );
  }
  if (project.hasSuggestions || isAdjudicating()) {
    const count = element("span", { className: "aside fill" }, findings ? counted(findings.length, "finding") : "");
    const start = button(findings ? "link" : "primary", review, findings ? "Review again" : "Look for slips");
    parts.push(element("div", { className: "controls" }, ...(findings ? [count, start] : [start])));
  }
  byId("review-heading", HTMLElement).replaceChildren(...parts);
}

function drawList() {
  const { annotation } = store.state;
  const lost = [...annotation.lost];
  const findings = store.state.findings ?? [];
  const selected = selectedFinding();
  /** @param {number} place */
  function drawRow(place) {
    return place < lost.length ? lostRow(lost[place]) : findingRow(findings[place - lost.length], selected);
  }
  list.show(
    lost.length + findings.length,
    drawRow,
    store.state.findings ? "Nothing is left to look at." : whatAReviewIs(),
  );
  if (selected) list.bringIntoSight(lost.length + findings.indexOf(selected));
}

function whatAReviewIs() {
  if (isAdjudicating()) return "A review lists what is doubtful in this document’s gold, even if all annotators agree.";
  return store.state.project.hasSuggestions
    ? "A review holds each of your decisions against all the others, and lists the doubtful ones."
    : "The guidelines switch suggestions off, and with them the review.";
}

/** @param {Mention} mention */
function lostRow(mention) {
  const { prose, annotation, resizing } = store.state;
  const { before, after } = prose.context(mention, 20);
  const words = element(
    "span",
    { className: "context", dir: "auto" },
    `${before} `,
    element("del", {}, mention.lost?.quote ?? ""),
    " ",
    after,
  );
  const entity = annotation.entityOf(mention);
  const reason = element(
    "span",
    { className: "lines" },
    entity ? `A mention of “${entity.name}” lost its words.` : "Its words are gone.",
  );
  const row = button("row", () => askForWords(mention), words, reason);
  row.ariaCurrent = String(resizing?.mention === mention.key);
  return row;
}

/**
 * @param {Finding} finding
 * @param {Finding | undefined} selected
 */
function findingRow(finding, selected) {
  const reason = element("span", { className: "lines" }, finding.reason);
  const row = button("row", () => goTo(finding.passage), inContext(finding.passage, 12), reason);
  row.ariaCurrent = String(finding === selected);
  return row;
}
