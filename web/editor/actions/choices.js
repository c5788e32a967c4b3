// The entities that are on the digits for the selection.

/** @import { Entity } from "#editor/model/annotation.js" */
/** @import { EntityKey } from "#generated/editor.ts" */

import { mentionBefore } from "#editor/model/annotation.js";
import { compareRuns, countBefore } from "#editor/model/passages.js";
import { currentEntity, here, store } from "#editor/state.js";

/** Fewer are listed for a mention that has its entity, to leave room for what else can be done with it. */
const MOST_LISTED = { undecided: 9, decided: 5 };

/** The nearest entities are looked for among so many mentions before the selection. */
const MENTIONS_BEHIND = 200;

/**
 * The selected mention's own entity, the suggested ones, and then those that were mentioned last. Null stands for a new
 * entity.
 * @returns {(EntityKey | null)[]}
 */
export function choices() {
  const { annotation, suggestions, selection } = store.state;
  if (selection.length === 0) return [];
  const current = currentEntity();
  const existing = suggestions.filter((key) => key === null || annotation.entities.has(key));
  const listed = new Set([...(current ? [current.key] : []), ...existing, null]);
  const run = here();
  const earlier = countBefore(annotation.inOrder, (mention) => compareRuns(mention, run) < 0);
  for (const { entity } of annotation.inOrder.slice(Math.max(0, earlier - MENTIONS_BEHIND), earlier).reverse()) {
    listed.add(entity);
  }
  // For the only mention of an entity, a new entity would be the same.
  if (current?.mentions.length === 1 && selection.length === 1) listed.delete(null);
  return [...listed].slice(0, current ? MOST_LISTED.decided : MOST_LISTED.undecided);
}

/**
 * Every entity, by how near to the selection it is mentioned.
 * @returns {Entity[]}
 */
export function entitiesByNearness() {
  const run = here();
  const measured = [];
  for (const entity of store.state.annotation.entities.values()) {
    const start = mentionBefore(entity, run)?.start ?? Number.MAX_SAFE_INTEGER;
    measured.push({ entity, distance: Math.abs(start - run.start) });
  }
  return measured.sort((a, b) => a.distance - b.distance).map(({ entity }) => entity);
}
