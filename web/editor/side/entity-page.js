// One entity in the side bar, with all its mentions in context.

/** @import { Entity } from "#editor/model/annotation.js" */

import { askForName } from "#editor/actions/questions.js";
import { stepIn } from "#editor/actions/selecting.js";
import { placeIn } from "#editor/model/annotation.js";
import { button, repeating, symbolButton } from "#editor/parts/buttons.js";
import { entityLabel } from "#editor/parts/labels.js";
import { LongList } from "#editor/parts/long-list.js";
import { allOf, drawPassages, selectButton } from "#editor/side/passage-list.js";
import { selectedMention, store } from "#editor/state.js";
import { byId, element } from "#shared/dom.js";
import { counted } from "#shared/wording.js";

const list = byId("entity-mentions", LongList);

export function connectEntityPage() {
  store.watch(["shownEntity", "annotation"], drawHeading);
  store.watch(["shownEntity", "annotation", "selection", "tab"], drawMentions);
}

function shown() {
  const { shownEntity, annotation } = store.state;
  return shownEntity === null ? undefined : annotation.entities.get(shownEntity);
}

/** @param {Entity} entity */
function passagesOf({ mentions }) {
  const copy = [...mentions];
  return {
    count: copy.length,
    at: (/** @type {number} */ place) => copy[place].passage,
    showsEntities: false,
    ifEmpty: "It has no mention.",
  };
}

function drawHeading() {
  const entity = shown();
  byId("entity-index", HTMLElement).hidden = entity !== undefined;
  byId("entity-page", HTMLElement).hidden = entity === undefined;
  if (!entity) return;
  const back = button("link", () => store.set({ shownEntity: null }), "‹ All entities");
  byId("entity-heading", HTMLElement).replaceChildren(
    element(
      "div",
      { className: "controls spread" },
      back,
      button("link", () => askForName(entity), "Rename"),
    ),
    element("h2", { className: "controls" }, ...entityLabel(entity)),
    element(
      "div",
      { className: "controls" },
      element("span", { className: "aside fill" }, counted(entity.mentions.length, "mention")),
      selectButton("Select all", () => allOf(passagesOf(entity))),
      repeating(symbolButton("↑", "Its previous mention", () => stepIn(entity.mentions, -1))),
      repeating(symbolButton("↓", "Its next mention", () => stepIn(entity.mentions, 1))),
    ),
  );
}

function drawMentions() {
  const entity = shown();
  if (!entity || store.state.tab !== "entities") return;
  drawPassages(list, passagesOf(entity));
  const selected = selectedMention();
  if (selected?.entity === entity.key) list.bringIntoSight(placeIn(entity.mentions, selected));
}
