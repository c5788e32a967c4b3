// The field and the list in which a question is answered.

/** @import { Option } from "#editor/state.js" */
/** @import { EntityKey } from "#generated/editor.ts" */

import { button } from "#editor/parts/buttons.js";
import { keyCap } from "#editor/parts/key-names.js";
import { LongList } from "#editor/parts/long-list.js";
import { isTyping, typeInto } from "#editor/parts/typing.js";
import { later } from "#editor/queue.js";
import { store } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";

const box = byId("question", HTMLElement);
const entry = byId("entry", HTMLInputElement);
const list = byId("options", LongList);

/** @type {Option[]} */
let options = [];
/** The place of the option that Enter takes. */
let marked = 0;

export function connectQuestion() {
  store.watch(["question"], drawQuestion);
  entry.addEventListener("input", findOptions);
  box.addEventListener("focusout", keepWhatWasWritten);
  byId("question-buttons", HTMLElement).append(
    button("command", submit, element("span", {}, "OK"), keyCap("Enter")),
    button("command", close, element("span", {}, "Cancel"), keyCap("Escape")),
  );
}

/**
 * Whoever writes a note or a name, and then clicks elsewhere, expects it to be kept.
 * @param {FocusEvent} event
 */
function keepWhatWasWritten({ relatedTarget }) {
  const { question } = store.state;
  const hasLeft = relatedTarget instanceof Node && !box.contains(relatedTarget);
  if (!hasLeft || question?.typed === undefined || entry.value === question.typed) return;
  later(() => store.state.question === question && submit());
}

/**
 * For the keys of the field, and for any that were pressed before it had the focus.
 * @param {KeyboardEvent} event
 */
export async function pressInQuestion(event) {
  const { key } = event;
  if (key === "Enter") return submit();
  if (key === "Escape") return close();
  entry.focus();
  if (key === "ArrowDown" || key === "ArrowUp") {
    marked = Math.max(0, Math.min(options.length - 1, marked + (key === "ArrowDown" ? 1 : -1)));
    drawOptions();
  } else if (isTyping(event)) {
    typeInto(entry, key);
  }
}

/** @param {EntityKey} entity */
export function answerWithEntity(entity) {
  return answer(store.state.question?.takeEntity?.(entity));
}

function submit() {
  return answer(options[marked]?.take() ?? store.state.question?.submit(entry.value));
}

/**
 * An answer that is refused leaves the question open, with all that was typed.
 * @param {Promise<boolean> | undefined} attempt
 */
async function answer(attempt) {
  if (await attempt) close();
  else entry.focus();
}

function close() {
  store.set({ question: null });
}

function drawQuestion() {
  const { question } = store.state;
  if (!question) {
    if (box.contains(document.activeElement)) byId("text", HTMLElement).focus();
    box.hidden = true;
    options = [];
    return;
  }
  box.hidden = false;
  list.hidden = !question.options;
  byId("prompt", HTMLElement).textContent = question.prompt;
  byId("question-help", HTMLElement).textContent = question.help;
  entry.value = question.typed ?? "";
  findOptions();
  entry.focus();
  entry.select();
}

function findOptions() {
  options = store.state.question?.options?.(entry.value) ?? [];
  marked = 0;
  drawOptions();
}

function drawOptions() {
  const listed = options;
  list.show(
    listed.length,
    (place) => drawOption(listed[place], place),
    entry.value.includes("=") ? "" : "Nothing fits.",
  );
  list.bringIntoSight(marked);
}

/**
 * @param {Option} option
 * @param {number} place
 */
function drawOption(option, place) {
  const row = button("row", () => answer(option.take()), ...option.draw());
  row.ariaCurrent = String(place === marked);
  return row;
}
