// The bar at the top, and the line below the text that says what was done.

/** @import { Command } from "#editor/commands.js" */
/** @import { State } from "#editor/state.js" */

import { COMMANDS } from "#editor/commands.js";
import { ADJUDICATING } from "#editor/gold/commands.js";
import { button, perform, repeating } from "#editor/parts/buttons.js";
import { keyName } from "#editor/parts/key-names.js";
import { later } from "#editor/queue.js";
import { isAdjudicating, store } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

export function connectToolbar() {
  const buttons = {
    byLetter: repeating(toolButton(COMMANDS.byLetter)),
    undo: repeating(toolButton(COMMANDS.undo)),
    redo: repeating(toolButton(COMMANDS.redo)),
    help: toolButton(COMMANDS.help),
    finish: toolButton(COMMANDS.finish),
  };
  buttons.finish.classList.add("finish");
  byId("toolbar", HTMLElement).append(
    ...(isAdjudicating()
      ? [toolButton(ADJUDICATING.columns), buttons.undo, buttons.redo, buttons.help]
      : Object.values(buttons)),
  );
  byId("documents-button", HTMLElement).addEventListener("click", () => later(COMMANDS.documents.run));

  store.watch(["history"], ({ history }) => {
    buttons.undo.disabled = history.done.length === 0;
    buttons.redo.disabled = history.undone.length === 0;
  });
  store.watch(["isByLetter", "prose"], ({ isByLetter }) => {
    buttons.byLetter.ariaPressed = String(isByLetter);
  });
  store.watch(["summary"], ({ summary }) => {
    const isFinished = summary?.status === "finished";
    buttons.finish.ariaPressed = String(isFinished);
    buttons.finish.textContent = isFinished ? "✓ Finished" : "Finish";
  });
  store.watch(["prose"], drawTitle);
  store.watch(["summary", "items"], drawCounts);
  store.watch(["saving", "output"], drawSaved);
  drawSaved(store.state);
  store.watch(["notice"], ({ notice }) => {
    byId("notice", HTMLElement).textContent = notice.isProblem ? "" : notice.text;
    byId("problem", HTMLElement).textContent = notice.isProblem ? notice.text : "";
  });
  // A complaint is about the selection that it was made for.
  store.watch(["selection"], ({ notice }) => notice.isProblem && store.set({ notice: { text: "", isProblem: false } }));
}

/** @param {Command} command */
function toolButton(command) {
  const made = button("tool", () => perform(command), command.label);
  made.title = `${command.help ?? command.label} (${keyName(command.keys[0])})`;
  return made;
}

/** @param {Readonly<State>} state */
function drawTitle({ summary, project, documentKey }) {
  const name = summary?.name ?? "";
  const place = project.documents.length > 1 ? `${documentKey + 1} of ${project.documents.length}` : "";
  document.title = `${name} · corefkit`;
  const label = [element("bdi", { className: "name" }, name), element("span", { className: "aside" }, place)];
  byId("documents-button", HTMLElement).replaceChildren(...label);
}

/** @param {Readonly<State>} state */
function drawCounts({ summary, items, project }) {
  if (!summary) return;
  const { mentions, entities, open } = summary;
  const counts = [counted(mentions, "mention"), counted(entities, "entity", "entities")];
  if (open > 0) counts.push(`${open.toLocaleString("en")} to link`);
  if (isAdjudicating()) {
    const inAll = project.documents.length > 1 ? `, ${items.openCount.toLocaleString("en")} in all documents` : "";
    counts.unshift(`${counted(summary.openItems, "open item")}${inAll && " here"}${inAll}`);
  }
  byId("counts", HTMLElement).textContent = counts.join(" · ");
}

/** @param {Readonly<State>} state */
function drawSaved({ saving, output }) {
  const texts = { saved: "Saved", saving: "Saving…", refused: "Not done", "cut off": "Not running" };
  const isBehind = saving === "saved" && Boolean(output?.trouble);
  const saved = byId("saved", HTMLElement);
  saved.textContent = isBehind ? "Output not written" : texts[saving];
  saved.dataset.state = isBehind ? "behind" : saving;
}
