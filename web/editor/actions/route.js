// Going from each thing that waits for a decision to the next: a mention without an entity, or a proposal.

/** @import { Stop } from "#generated/editor.ts" */

import { inSight, selectionOf } from "#editor/actions/selecting.js";
import { skipItem } from "#editor/gold/going.js";
import { compareRuns, hull } from "#editor/model/passages.js";
import { answerOf, call } from "#editor/server.js";
import { here, isAdjudicating, store, tell } from "#editor/state.js";
import { counted } from "#shared/wording.js";

/**
 * Goes to `stop` after a decision, unless that would be turning back. Tells whether it did.
 * @param {Stop | null} stop
 */
export function goOnTo(stop) {
  const isAhead = stop !== null && compareRuns(hull(stop.passage), here()) >= 0;
  if (isAhead) arriveAt(stop);
  else store.set({ ahead: [] });
  return isAhead;
}

/** For a document that nobody has begun. */
export async function goToFirstStop() {
  const stop = await nextStop(false);
  if (stop) arriveAt(stop);
}

/** Leaves the selection undecided. */
export async function skip() {
  if (isAdjudicating()) return skipItem(1);
  const stop = await nextStop(store.state.isProposal);
  if (stop) return arriveAt(stop);
  if (store.state.isProposal) store.set({ ...selectionOf([]), ahead: [] });
  tell(whatIsLeft());
}

export async function goBack() {
  const [before] = store.state.selection;
  const stop = before && answerOf("stop", await call({ ask: "previous", before })).stop;
  if (stop) arriveAt(stop);
  else tell("Nothing before this is waiting.");
}

/** For when nothing lies ahead. */
export function whatIsLeft() {
  const open = store.state.summary?.open ?? 0;
  if (open > 0) return `Still without an entity: ${counted(open, "mention")}. Space goes to the first.`;
  return "Nothing ahead is waiting. Mark more, or finish the document.";
}

/** @param {boolean} isSkipped */
async function nextStop(isSkipped) {
  const { selection, top } = store.state;
  const beforeScreen = top > 0 ? [{ start: top - 1, end: top }] : null;
  return answerOf("stop", await call({ ask: "next", after: selection.at(-1) ?? beforeScreen, isSkipped })).stop;
}

/** @param {Stop} stop */
function arriveAt({ passage, isProposal, suggestions, ahead }) {
  store.set({ ...selectionOf([passage]), isProposal, suggestions, ahead, reveal: inSight(hull(passage)) });
}
