// What stands beside the text: the shown case, the followed entities, and the flow chart.

/** @import { State } from "#report/state.js" */
/** @import { Side } from "#report/sides.js" */

import { FlowChart } from "#report/flow-chart.js";
import { colouredName } from "#report/sides.js";
import { followEntity, openDocument, store } from "#report/state.js";
import { view } from "#report/view.js";
import { bitsInWords, caseLines, markedWords } from "#report/wording.js";
import { byId, element, note } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

const casePanel = byId("case", HTMLElement);
const entityPanel = byId("entity", HTMLElement);
const flowSideChoice = byId("other", HTMLSelectElement);
const flowChart = byId("flow", FlowChart);

export function connectSidebar() {
  store.watch(["shownCase"], drawCase);
  store.watch(["followed"], drawEntities);
  store.watch(["open"], drawFlowSideChoice);
  store.watch(["followed", "flowSide"], drawFlow);

  flowSideChoice.addEventListener("change", () => store.set({ flowSide: Number(flowSideChoice.value) }));
  flowChart.onchoose = followEntity;
}

/** @param {State} state */
function drawCase({ shownCase }) {
  if (!shownCase) {
    const help =
      `j and k step through the ${view.noun}s. Click a mention to follow its entity, ` +
      "n and p go to its next and previous mention, and Esc lets go.";
    casePanel.replaceChildren(note(help));
    return;
  }
  casePanel.replaceChildren(
    element("h2", {}, shownCase.kind),
    element("p", { dir: "auto" }, markedWords(shownCase, openDocument().words)),
    ...caseLines(shownCase),
  );
}

/** @param {State} state */
function drawEntities({ followed }) {
  if (followed.length === 0) {
    entityPanel.replaceChildren();
    return;
  }
  const [keyEntity] = followed;
  const lines = openDocument().sides.map((side, place) => entityLine(side, followed[place], keyEntity));
  entityPanel.replaceChildren(element("h2", {}, "Entities"), ...lines);
}

/**
 * @param {Side} side
 * @param {number | undefined} followed The entity that is followed on this side.
 * @param {number | undefined} keyEntity The one on the first side.
 */
function entityLine(side, followed, keyEntity) {
  const sideName = element("b", {}, side.name);
  if (followed === undefined) return note(sideName, ": none");

  const entity = side.entities[followed];
  const share = side.shares.find(({ key, response }) => key === keyEntity && response === followed);
  let facts = counted(entity.size, "mention");
  if (share) facts += `, ${share.mentions} shared`;
  if (share && (share.lost > 0 || share.added > 0)) facts += `; ${bitsInWords(share)}`;
  return element("p", {}, sideName, ": ", colouredName(entity), ` ${facts}`);
}

/** @param {State} state */
function drawFlowSideChoice({ open }) {
  if (!open) return;
  const [, ...others] = open.sides.map((side, place) => new Option(side.name, String(place)));
  flowSideChoice.replaceChildren(...others);
  flowSideChoice.hidden = others.length < 2;
}

/** @param {State} state */
function drawFlow({ followed, flowSide }) {
  const { sides } = openDocument();
  const [keySide] = sides;
  const [keyEntity] = followed;
  flowChart.show({ key: keySide, response: sides[flowSide] }, { key: keyEntity, response: followed[flowSide] });
}
