// What is wrong or doubtful about the project as a whole.

/** @import { Child } from "#shared/dom.js" */

import { button } from "#editor/parts/buttons.js";
import { call } from "#editor/server.js";
import { store } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";

/** The terminal has the rest. */
const MOST_WARNINGS = 3;

/** What has been read and dismissed, in this tab. */
const dismissed = new Set();

let shown = "";

export function connectBanners() {
  store.watch(["output", "project", "saving"], drawBanners);
  drawBanners();
}

function drawBanners() {
  const banners = [...troubles(), ...warnings()];
  // They are read aloud when they change, so they are left alone when they do not.
  const text = banners.map((banner) => banner.textContent).join("\n");
  if (text !== shown) byId("banners", HTMLElement).replaceChildren(...banners);
  shown = text;
}

function troubles() {
  const { output, saving } = store.state;
  if (saving === "cut off") {
    return [
      banner(
        "problem",
        "The editor is not running. Your work is saved: run the same command, and open the address that it prints.",
      ),
    ];
  }
  if (output?.trouble?.kind === "failed") {
    const text = `${output.path} could not be written. Your work is safe in ${output.record} beside it.`;
    return [banner("problem", `${text} ${output.trouble.reason}`)];
  }
  if (output?.trouble?.kind === "changed_outside") {
    const text = `Another program has changed ${output.trouble.file}, so it is left as it is. Your work is safe in ${output.record} beside it.`;
    return [
      banner(
        "problem",
        text,
        button("", () => call({ ask: "set_output_aside" }), "Keep a copy, and write mine"),
      ),
    ];
  }
  return [];
}

function warnings() {
  const { output, project } = store.state;
  const texts = project.warnings.slice(0, MOST_WARNINGS);
  if (project.warnings.length > MOST_WARNINGS) texts.push("There are more warnings in the terminal.");
  if (output?.copy) texts.push(`The changed output is kept in ${output.copy}.`);
  if (output?.loss) texts.push(`${output.loss}. All is kept in ${output.record}, as it would be in a .jsonl output.`);
  return texts.filter((text) => !dismissed.has(withoutNumbers(text))).map(dismissable);
}

/**
 * A warning that counts something is still the same warning when the count changes.
 * @param {string} text
 */
function withoutNumbers(text) {
  return text.replace(/[\d,]+ (\w+?)s?\b/g, "$1");
}

/** @param {string} text */
function dismissable(text) {
  function dismiss() {
    dismissed.add(withoutNumbers(text));
    drawBanners();
  }
  return banner("warning", text, button("", dismiss, "Dismiss"));
}

/**
 * @param {"problem" | "warning"} kind
 * @param {string} text
 * @param {...Child} more
 */
function banner(kind, text, ...more) {
  return element("div", { className: `banner ${kind}` }, element("p", {}, text), ...more);
}
