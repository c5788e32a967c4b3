// What the panel says while nothing is selected: enough to begin without the manual.

import { COMMANDS } from "#editor/commands.js";
import { commandButton } from "#editor/parts/buttons.js";
import { keyCap } from "#editor/parts/key-names.js";
import { store } from "#editor/state.js";
import { element } from "#shared/dom.js";

export function welcome() {
  const { project, summary } = store.state;
  const buttons = [commandButton(COMMANDS.help, "All keys")];
  if (summary?.open) buttons.unshift(commandButton(COMMANDS.skip, "Next mention to link"));
  else if (project.hasSuggestions) buttons.unshift(commandButton(COMMANDS.skip, "Propose a mention"));
  const title = element("h2", { className: "caption" }, "Nothing is selected");
  return [title, firstSteps(), element("div", { className: "grid wide" }, ...buttons)];
}

export function firstSteps() {
  const steps = element(
    "ol",
    { className: "steps" },
    element("li", {}, "Drag over words, or click a word or a mention."),
    element("li", {}, "Pick its entity with a digit, or press ", keyCap("KeyN"), " for a new one."),
  );
  if (store.state.project.hasSuggestions) {
    const how = [keyCap("Enter"), " takes the first entity, and ", keyCap("Space"), " skips. It learns as you work."];
    steps.append(element("li", {}, "The editor then proposes the next mention. ", ...how));
  }
  return steps;
}
