// The field that asks for what an edit still needs: an entity, or some text.

/** @import { EntityQuestion, State, TextQuestion } from "#adjudication/state.js" */
/** @import { WordSpan } from "#generated/view.ts" */
/** @import { Mention } from "#shared/sides.js" */

import { later } from "#adjudication/queue.js";
import { gold, selectedMention, selection, shown, store, within } from "#adjudication/state.js";
import { entityLabel } from "#adjudication/widgets.js";
import { byId, element } from "#shared/dom.js";

const MOST_CHOICES = 8;

export const entry = byId("entry", HTMLInputElement);

export function connectChooser() {
  store.watch(["question"], drawQuestion);
  store.watch(["choices", "choice"], drawChoices);
  entry.addEventListener("input", () => listChoices(store.state.choice));
}

/** @param {EntityQuestion | TextQuestion} question */
export function ask(question) {
  store.set({ question });
  listChoices(0);
}

/**
 * Answers the question, if it is for an entity.
 * @param {WordSpan} target A mention of the entity.
 */
export async function chooseEntity(target) {
  const { question } = store.state;
  if (question?.wants !== "entity") return;
  closeQuestion();
  await question.done(target);
}

/**
 * Takes a key that was pressed while a question is open.
 * @param {KeyboardEvent} event
 */
export async function pressInChooser({ key, target }) {
  const { choice } = store.state;
  if (key === "Escape") closeQuestion();
  else if (key === "Enter") await confirm();
  else if (key === "ArrowDown") listChoices(choice + 1);
  else if (key === "ArrowUp") listChoices(choice - 1);
  else {
    // It was typed before the field had the focus.
    if (target !== entry && key.length === 1) entry.value += key;
    listChoices(choice);
  }
}

async function confirm() {
  const { question, choices, choice } = store.state;
  const chosen = choices.at(choice);
  closeQuestion();
  if (question?.wants === "text") await question.done(entry.value);
  else if (question && chosen) await question.done(chosen.span);
}

function closeQuestion() {
  store.set({ question: null });
}

/** @param {number} choice The place to point at. */
function listChoices(choice) {
  const { question } = store.state;
  if (!question) return;
  const choices = question.wants === "entity" ? nearestFits(entry.value.trim().toLowerCase()) : [];
  store.set({ choices, choice: within(choice, choices.length) });
}

/**
 * Of each other entity that fits what was typed, the nearest mention that does. Those before the selection come first.
 * @param {string} typed
 */
function nearestFits(typed) {
  const selectedEntity = selectedMention()?.entity;
  const { start } = selection();
  const fitting = gold().mentions.filter((mention) => mention.entity !== selectedEntity && fits(mention, typed));
  const before = fitting.filter(({ span }) => span.start <= start).sort((a, b) => b.span.start - a.span.start);
  const after = fitting.filter(({ span }) => span.start > start).sort((a, b) => a.span.start - b.span.start);
  const byEntity = Map.groupBy([...before, ...after], (mention) => mention.entity);
  return [...byEntity.values()].slice(0, MOST_CHOICES).map(([nearest]) => nearest);
}

/**
 * @param {Mention} mention
 * @param {string} typed An entity's number, or some of the mention's words.
 */
function fits(mention, typed) {
  if (typed === "") return true;
  if (/^\d+$/.test(typed)) return mention.entity + 1 === Number(typed);
  return shown().words.quote(mention.span).toLowerCase().includes(typed);
}

/** @param {State} state */
function drawQuestion({ question }) {
  byId("chooser", HTMLElement).hidden = !question;
  if (!question) {
    entry.blur();
    return;
  }
  const help = question.wants === "entity" ? " Type its words or number, or click a mention of it." : "";
  byId("prompt", HTMLElement).textContent = question.prompt + help;
  entry.value = "";
  entry.focus();
}

/** @param {State} state */
function drawChoices({ choices, choice }) {
  const buttons = choices.map((mention, place) => {
    const button = element("button", { className: place === choice ? "chosen" : "" }, entityLabel(mention.entity));
    button.addEventListener("click", () => later(() => chooseEntity(mention.span)));
    return button;
  });
  byId("choices", HTMLElement).replaceChildren(...buttons);
}
