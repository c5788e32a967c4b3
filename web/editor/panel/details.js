// All that the selected mention has besides its entity. Each can be removed.

/** @import { Entity, Mention } from "#editor/model/annotation.js" */
/** @import { Work } from "#editor/queue.js" */
/** @import { Child } from "#shared/dom.js" */

import { editInPlace, setAttribute } from "#editor/actions/questions.js";
import { symbolButton } from "#editor/parts/buttons.js";
import { entityLabel, NOTE, pointingAt, SUGGESTED } from "#editor/parts/labels.js";
import { selectedMention, store } from "#editor/state.js";
import { element } from "#shared/dom.js";

export function details() {
  const mention = selectedMention();
  const items = mention ? [...relations(mention), ...attributes(mention)] : [];
  return items.length > 0 ? [element("ul", { className: "details" }, ...items)] : [];
}

/** @param {Mention} mention */
function relations(mention) {
  const { annotation } = store.state;
  const items = [];
  for (const entity of mention.alternatives) {
    const removal = () => editInPlace({ command: "set_reading", mention: mention.key, entity, holds: false });
    items.push(entityItem("or", annotation.entities.get(entity), removal));
  }
  for (const link of mention.links) {
    const removal = () => editInPlace({ command: "unlink", mention: mention.key, link });
    items.push(entityItem(link.label || link.kind, annotation.anchorOf(link), removal));
  }
  const plural = annotation.entityOf(mention);
  if (!plural) return items;
  for (const member of plural.members) {
    const removal = () => editInPlace({ command: "set_member", plural: plural.key, member, holds: false });
    items.push(entityItem("includes", annotation.entities.get(member), removal));
  }
  return items;
}

/** @param {Mention} mention */
function attributes(mention) {
  const items = [];
  for (const attribute of store.state.annotation.attributesOf(mention)) {
    const { name, value } = attribute;
    if (name === SUGGESTED) continue;
    const isOfEntity = mention.entity !== null && !mention.attributes.includes(attribute);
    const of = isOfEntity && mention.entity !== null ? { entity: mention.entity } : { mentions: [mention.key] };
    const label = isOfEntity ? `entity’s ${name}` : name;
    const made = item(label, () => setAttribute(of, { name, value: "" }), element("bdi", {}, value));
    made.classList.toggle("note", name === NOTE);
    items.push(made);
  }
  return items;
}

/**
 * @param {string} label
 * @param {Entity | undefined} entity
 * @param {Work} removal
 */
function entityItem(label, entity, removal) {
  if (!entity) return item(label, removal, "a mention without an entity");
  return pointingAt(item(label, removal, ...entityLabel(entity)), entity.key);
}

/**
 * @param {string} label
 * @param {Work} removal
 * @param {...Child} value
 */
function item(label, removal, ...value) {
  const name = element("span", { className: "aside" }, label);
  return element("li", {}, name, ...value, symbolButton("×", `Remove: ${label}`, removal));
}
