// The panel beside the text: what is selected, and what can be done with it.

/** @import { EntityKey } from "#generated/editor.ts" */

import { choices } from "#editor/actions/choices.js";
import { choose, isDecided, mentionToResize } from "#editor/actions/mentions.js";
import { selectedFinding } from "#editor/actions/review.js";
import { COMMANDS } from "#editor/commands.js";
import { itemCard, itemHeading } from "#editor/gold/card.js";
import { itemsHere, overview } from "#editor/gold/overview.js";
import { isLost } from "#editor/model/annotation.js";
import { details } from "#editor/panel/details.js";
import { firstSteps, welcome } from "#editor/panel/welcome.js";
import { button, commandButton, commandGrid } from "#editor/parts/buttons.js";
import { oncePerFrame } from "#editor/parts/frames.js";
import { keyCap } from "#editor/parts/key-names.js";
import { entityInContext, pointingAt, shortQuote } from "#editor/parts/labels.js";
import {
  isAdjudicating,
  isNewcomer,
  selectedEntity,
  selectedMention,
  selectedMentions,
  selectedPassage,
  store,
} from "#editor/state.js";
import { byId, element } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

export function connectPanel() {
  store.watch(
    [
      "selection",
      "suggestions",
      "annotation",
      "resizing",
      "isAddingPart",
      "question",
      "findings",
      "item",
      "testPlace",
      "lastAnswer",
    ],
    oncePerFrame(drawPanel),
  );
}

function drawPanel() {
  byId("selection", HTMLElement).replaceChildren(...heading());
  byId("decision", HTMLElement).replaceChildren(...decision());
}

function decision() {
  const { selection, question, resizing, isAddingPart, item } = store.state;
  if (question) return [];
  if (resizing?.isAsked) return reshaping();
  if (isAddingPart) return [...reshaping(), ...entityChoices()];
  if (item) return itemCard(item);
  if (selection.length === 0) return isAdjudicating() ? overview() : welcome();
  const parts = [
    ...finding(),
    ...details(),
    ...itemsHere(),
    ...(resizing ? reshaping() : []),
    ...entityChoices(),
    ...actions(),
  ];
  return isNewcomer() && !isDecided() ? [...parts, firstSteps()] : parts;
}

function heading() {
  const { item, selection } = store.state;
  if (item) return itemHeading(item);
  if (selection.length === 0) return [];
  const passage = selectedPassage();
  const words = passage ? shortQuote(passage) : counted(selection.length, "passage");
  return [
    element("h2", { className: "caption" }, kindOfSelection()),
    element("p", { className: "words", dir: "auto" }, words),
  ];
}

function kindOfSelection() {
  const { selection, isProposal } = store.state;
  if (selection.length > 1) return `Selected, with ${counted(selectedMentions().length, "mention")}`;
  const referent = selectedMention()?.referent;
  if (referent === undefined) return isProposal ? "Proposed mention" : "Selected words";
  if (referent === "open") return "Mention without an entity";
  return referent === "nothing" ? "Does not refer" : "Mention";
}

function finding() {
  const found = selectedFinding();
  if (!found) return [];
  const advice = element("p", {}, element("b", {}, found.advice.charAt(0).toUpperCase() + found.advice.slice(1)));
  const reason = element("p", {}, found.reason.charAt(0).toUpperCase() + found.reason.slice(1));
  return [element("div", { className: "card" }, reason, advice, commandGrid([COMMANDS.fix, COMMANDS.review]))];
}

/** While a mention is being resized, or given a gap. */
function reshaping() {
  const { resizing, isAddingPart, selection } = store.state;
  const mention = resizing ? mentionToResize() : undefined;
  const words = element("bdi", {}, `“${mention?.lost?.quote ?? (mention ? shortQuote(mention.passage) : "")}”`);
  const card = element("div", { className: "card" });
  if (isAddingPart) card.append(element("p", {}, "Select more words to add them, or words inside to cut them out."));
  else if (mention && isLost(mention))
    card.append(element("p", {}, "The words ", words, " are gone. Select new ones."));
  else if (resizing?.isAsked) card.append(element("p", {}, "Select the new words for ", words, "."));
  else card.append(element("p", {}, "Give ", words, " these words? Or pick an entity for a second mention."));

  const buttons = [commandButton(COMMANDS.cancel)];
  if (mention && selection.length > 0 && mention !== selectedMention())
    buttons.unshift(commandButton(COMMANDS.confirm, "Resize"));
  else if (mention && isLost(mention)) buttons.unshift(commandButton(COMMANDS.remove));
  card.append(element("div", { className: "grid" }, ...buttons));
  return [card];
}

function entityChoices() {
  const title = element("h3", { className: "caption" }, selectedEntity() ? "Keep it, or move it" : "Which entity?");
  return [title, element("div", { className: "choices" }, ...choices().map(choiceButton))];
}

/**
 * @param {EntityKey | null} key
 * @param {number} place
 */
function choiceButton(key, place) {
  const { annotation, resizing } = store.state;
  const entity = key === null ? undefined : annotation.entities.get(key);
  const isCurrent = entity !== undefined && entity === selectedEntity();
  const made = button("choice", () => choose(place), keyCap(String(place + 1)));
  if (entity) pointingAt(made, entity.key).append(...entityInContext(entity));
  else made.append(element("span", { className: "name" }, "New entity"));
  if (place === 0 && !resizing && (isCurrent || !isDecided())) {
    made.classList.add("first");
    made.append(element("kbd", { className: "enter" }, "Enter"));
  }
  return made;
}

function actions() {
  const { fresh, put, skip, open, nothing, gap, same, resize } = COMMANDS;
  const { remove, attribute, note, reading, bridge, rename, merge, split, entityAttribute, member, list } = COMMANDS;
  if (store.state.selection.length > 1) return [commandGrid([put, fresh, open, nothing, attribute, remove])];
  if (!selectedMention()) return [commandGrid([put, fresh, skip, nothing, open, gap, same]), ...resizeOffer()];
  const parts = [commandGrid(isDecided() ? [put, fresh, nothing, open] : [put, fresh, skip, nothing])];
  parts.push(element("h3", { className: "caption" }, "Mention"));
  parts.push(commandGrid([remove, resize, attribute, note, reading, bridge, gap, same]));
  if (selectedEntity()) {
    parts.push(
      element("h3", { className: "caption" }, "Entity"),
      commandGrid([rename, list, merge, split, entityAttribute, member]),
    );
  }
  return parts;
}

/** For words that overlap a mention. */
function resizeOffer() {
  const mention = store.state.resizing ? undefined : mentionToResize();
  if (!mention) return [];
  const offer = commandButton(COMMANDS.resize, `Resize “${shortQuote(mention.passage)}” to this`);
  return [element("div", { className: "grid wide" }, offer)];
}
