// Stepping through the findings of a review.

import { edit } from "#editor/actions/changes.js";
import { stepInDocuments } from "#editor/actions/documents.js";
import { goTo, select } from "#editor/actions/selecting.js";
import { keyName } from "#editor/parts/key-names.js";
import { answerOf, call } from "#editor/server.js";
import { isAdjudicating, store, tell } from "#editor/state.js";

/** The finding that the selection came from. */
export function selectedFinding() {
  const { findings, selection } = store.state;
  return findings?.find((finding) => finding.passage === selection[0]);
}

export async function review() {
  store.set({ tab: "review" });
  tell("Reviewing…");
  const { findings } = answerOf("findings", await call({ ask: "review" }));
  store.set({ findings });
  tell(findings.length > 0 ? "" : `The review found nothing doubtful.${whatFollows()}`);
  if (findings.length > 0) await goTo(findings[0].passage);
}

/** Leaves the selected finding as it is, and goes to the next. If none is left, it reviews anew, or goes on. */
export async function stepInFindings() {
  const { findings } = store.state;
  if (findings?.length === 0 && goesOnToNextDocument()) await stepInDocuments(1);
  if (!findings?.length) return review();
  store.set({ tab: "review" });
  if (selectedFinding()) await closeFinding("");
  else await goTo(findings[0].passage);
}

export async function applyFinding() {
  const finding = selectedFinding();
  if (finding && (await edit(finding.fix))) await closeFinding(`${store.state.notice.text}.`);
}

/** @param {string} said What was done about it. */
async function closeFinding(said) {
  const finding = selectedFinding();
  const { findings, selection } = store.state;
  if (!finding || !findings) return;
  const others = findings.filter((other) => other !== finding);
  const next = others[findings.indexOf(finding)] ?? others.at(0);
  store.set({ findings: others });
  if (next) return goTo(next.passage);
  await select(selection);
  tell(`${said} That was the last finding.${whatFollows()}`);
}

/** The last pass over a gold goes through all its documents. */
function goesOnToNextDocument() {
  const { project, documentKey } = store.state;
  return isAdjudicating() && documentKey + 1 < project.documents.length;
}

function whatFollows() {
  return goesOnToNextDocument() ? ` ${keyName("KeyV")} reviews the next document.` : "";
}
