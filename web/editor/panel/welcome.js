// What the panel says while nothing is selected: enough to begin without the manual.

import { COMMANDS } from "#editor/commands.js";
import { commandButton } from "#editor/parts/buttons.js";
import { keyCap } from "#editor/parts/key-names.js";
import { store } from "#editor/state.js";
import { element } from "#shared/dom.js";

export function welcome() {
  const { project, summary } = store.state;
  const steps = [
    element("li", {}, "Drag over words, or click a word or a mention."),
    element("li", {}, "Pick its entity with a digit, or press ", keyCap("KeyN"), " for a new one."),
  ];
  const buttons = [commandButton(COMMANDS.help, "All keys")];
  if (project.hasSuggestions) {
    steps.push(
      element("li", {}, keyCap("Enter"), " takes the likeliest entity and goes on. The editor learns as you work."),
    );
  }
  if (summary?.open) buttons.unshift(commandButton(COMMANDS.skip, "Next mention to link"));
  else if (project.hasSuggestions) buttons.unshift(commandButton(COMMANDS.skip, "Propose a mention"));
  return [
    element("h2", { className: "caption" }, "Nothing is selected"),
    element("ol", { className: "steps" }, ...steps),
    element("div", { className: "grid wide" }, ...buttons),
  ];
}
