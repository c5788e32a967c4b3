// Edits that make, move, resize and remove the selected mentions.

/** @import { Mention } from "#editor/model/annotation.js" */
/** @import { Referent } from "#generated/editor.ts" */

import { edit } from "#editor/actions/changes.js";
import { choices } from "#editor/actions/choices.js";
import { goOnTo, skip, whatIsLeft } from "#editor/actions/route.js";
import { goTo, inSight, neighbourIn, select } from "#editor/actions/selecting.js";
import { isLost } from "#editor/model/annotation.js";
import { hull, overlap } from "#editor/model/passages.js";
import { currentEntity, selectedMention, selectedMentions, selectedPassage, store, tell } from "#editor/state.js";

/**
 * Gives the selection a referent, or with null a new entity. Unless it `stays`, it goes on after a first decision.
 * @param {Referent | null} referent
 * @param {{ isSuggested?: boolean, stays?: boolean }} [options]
 */
export async function assign(referent, { isSuggested = false, stays = false } = {}) {
  const { selection, isProposal } = store.state;
  const goesOn = selection.length === 1 && !isDecided() && !stays;
  const accepted = { span: isProposal, entity: isSuggested };
  const update = await edit(
    { command: "assign", passages: selection, referent, accepted },
    goesOn ? selection[0] : null,
  );
  if (!update) return false;
  if (!goesOn) await select(selection);
  else if (!goOnTo(update.stop)) await stayAtEnd();
  return true;
}

async function stayAtEnd() {
  const { selection, notice, project, summary } = store.state;
  await select(selection);
  if (project.hasSuggestions || summary?.open) tell(`${notice.text}. ${whatIsLeft()}`);
}

/** Whether the selection is a mention whose referent is known. */
export function isDecided() {
  const mention = selectedMention();
  return mention !== undefined && mention.referent !== "open";
}

/**
 * Takes one of the listed entities.
 * @param {number} place
 * @param {boolean} [stays]
 */
export async function choose(place, stays = false) {
  const entity = choices().at(place);
  if (entity === undefined) return;
  const isSuggested = store.state.suggestions.includes(entity) && entity !== currentEntity()?.key;
  await assign(entity, { isSuggested, stays });
}

/**
 * What Enter does.
 * @param {boolean} stays
 */
export async function confirm(stays) {
  const { selection, resizing, annotation } = store.state;
  if (selection.length === 0) return resizing ? undefined : skip();
  if (resizing) return resize();
  if (!isDecided()) return choose(0, stays);
  const next = neighbourIn(annotation.inOrder, 1);
  if (next) await goTo(next.passage);
  else await skip();
}

/**
 * The mention that is being resized, or else the one that is most like the selected words.
 * @returns {Mention | undefined}
 */
export function mentionToResize() {
  const { resizing, annotation } = store.state;
  if (resizing) return annotation.mentions.get(resizing.mention);
  const passage = selectedPassage();
  if (!passage) return undefined;
  const run = hull(passage);
  /** @param {Mention} mention */
  function likeness(mention) {
    const both = hull([mention, run]);
    return overlap(mention, run) / (both.end - both.start);
  }
  return selectedMention() ?? annotation.mentionsIn(run).sort((a, b) => likeness(b) - likeness(a))[0];
}

/** Gives a mention the selected words. If it has those, it asks for others. */
export async function resize() {
  const mention = mentionToResize();
  const passage = selectedPassage();
  if (!mention || !passage) return;
  if (mention === selectedMention()) {
    store.set({ resizing: store.state.resizing ? null : { mention: mention.key, isAsked: true }, item: null });
  } else if (await edit({ command: "resize", mention: mention.key, passage })) {
    await select([passage]);
  }
}

/**
 * Asks for new words for a mention whose own are gone.
 * @param {Mention} mention
 */
export function askForWords(mention) {
  const nextWord = store.state.prose.unitBeside("word", mention, 1);
  const resizing = { mention: mention.key, isAsked: true };
  return select([], { resizing, reveal: inSight(mention), changed: nextWord ? [nextWord] : [] });
}

/** Keeps the selected words, so that the next ones are added to them or cut out of them. */
export function beginGap() {
  const mention = selectedMention();
  const resizing = mention ? { mention: mention.key, isAsked: true } : store.state.resizing;
  store.set({ kept: selectedPassage() ?? [], isAddingPart: true, resizing, item: null });
}

/** The selected mentions, or the lost one that waits for words. */
export function mentionsToRemove() {
  const resized = store.state.resizing ? mentionToResize() : undefined;
  return resized && isLost(resized) && store.state.selection.length === 0 ? [resized] : selectedMentions();
}

export async function remove() {
  const mentions = mentionsToRemove();
  const wasWaiting = mentions.length === 1 && mentions[0].referent === "open" && !isLost(mentions[0]);
  const keys = mentions.map(({ key }) => key);
  const update = await edit({ command: "remove", mentions: keys }, wasWaiting ? mentions[0].passage : null);
  if (update && !(wasWaiting && goOnTo(update.stop))) await select(store.state.selection);
}

export async function split() {
  const mention = selectedMention();
  if (mention && (await edit({ command: "split", mention: mention.key }))) await select([mention.passage]);
}
