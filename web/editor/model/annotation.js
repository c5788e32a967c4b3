// The page's copy of a document's mentions and entities. Only the server's updates change it.

/** @import * as Sent from "#generated/editor.ts" */
/** @import { EntityKey, MentionKey, Passage, Run, Update } from "#generated/editor.ts" */

import { compareRuns, countBefore, hull, idOf } from "#editor/model/passages.js";

/**
 * A mention with its key, its entity if it has one, and the start and end of its passage.
 * @typedef {Required<Pick<Sent.Mention, "attributes" | "alternatives" | "links">> & Sent.Mention & Run
 *   & { key: MentionKey, entity: EntityKey | null }} Mention
 */

/**
 * An entity with its key and its mentions, in reading order.
 * @typedef {Sent.EntityView & { key: EntityKey, mentions: Mention[] }} Entity
 */

export class Annotation {
  /** @type {Map<MentionKey, Mention>} */
  mentions = new Map();
  /** @type {Map<EntityKey, Entity>} */
  entities = new Map();
  /**
   * The mentions that are not lost, in reading order.
   * @type {Mention[]}
   */
  inOrder = [];
  /**
   * The mentions whose words a correction of the text took away.
   * @type {Mention[]}
   */
  lost = [];
  /** @type {Map<string, Mention>} */
  #byPassage = new Map();

  /**
   * Gives the mentions that now look different: each as it is, and then each as it was.
   * @param {Pick<Update, "mentions" | "entities">} update
   */
  apply(update) {
    const restyled = update.entities.flatMap(({ key, entity }) => this.#putEntity(key, entity));
    const old = update.mentions.flatMap(({ key }) => this.mentions.get(key) ?? []);
    for (const mention of old) this.#remove(mention);
    const added = update.mentions.flatMap(({ key, mention }) => (mention ? complete(key, mention) : []));
    for (const mention of added) this.#add(mention);
    return [...added, ...old, ...restyled, ...this.#anaphorsOf(old)];
  }

  /**
   * The mentions that are linked to any of `anchors`, and show the number of its entity.
   * @param {Mention[]} anchors
   */
  #anaphorsOf(anchors) {
    if (anchors.length === 0) return [];
    const keys = new Set(anchors.map(({ key }) => key));
    return this.inOrder.filter(({ links }) =>
      links.some(({ anchor }) => "mention" in anchor && keys.has(anchor.mention)),
    );
  }

  /**
   * Gives its mentions if its attributes or members have changed, since they show those.
   * @param {EntityKey} key
   * @param {Sent.EntityView | null} view
   */
  #putEntity(key, view) {
    const old = this.entities.get(key);
    const mentions = old?.mentions ?? [];
    if (view) this.entities.set(key, { ...view, key, mentions });
    else this.entities.delete(key);
    const isAlike =
      JSON.stringify([old?.attributes, old?.members]) === JSON.stringify([view?.attributes, view?.members]);
    return isAlike ? [] : [...mentions];
  }

  /** @param {Mention} mention */
  #add(mention) {
    this.mentions.set(mention.key, mention);
    if (!isLost(mention)) this.#byPassage.set(idOf(mention.passage), mention);
    for (const list of this.#listsOf(mention)) list.splice(placeIn(list, mention), 0, mention);
  }

  /** @param {Mention} mention */
  #remove(mention) {
    this.mentions.delete(mention.key);
    if (!isLost(mention)) this.#byPassage.delete(idOf(mention.passage));
    for (const list of this.#listsOf(mention)) list.splice(placeIn(list, mention), 1);
  }

  /** @param {Mention} mention */
  #listsOf(mention) {
    if (isLost(mention)) return [this.lost];
    const entity = this.entityOf(mention);
    return entity ? [this.inOrder, entity.mentions] : [this.inOrder];
  }

  /** @param {Passage} passage */
  mentionAt(passage) {
    return this.#byPassage.get(idOf(passage));
  }

  /** @param {Mention | undefined} mention */
  entityOf(mention) {
    return mention === undefined || mention.entity === null ? undefined : this.entities.get(mention.entity);
  }

  /**
   * The mentions that have a character in `run`, or a gap around it.
   * @param {Run} run
   */
  mentionsIn(run) {
    return this.inOrder.filter((mention) => mention.start < run.end && mention.end > run.start);
  }

  /**
   * A mention's own attributes, and those of its entity that it lacks.
   * @param {Mention} mention
   */
  attributesOf(mention) {
    const names = mention.attributes.map(({ name }) => name.toLowerCase());
    const ofEntity = this.entityOf(mention)?.attributes ?? [];
    return [...mention.attributes, ...ofEntity.filter(({ name }) => !names.includes(name.toLowerCase()))];
  }

  /**
   * The entity that a link points to, or that of the mention which it points to.
   * @param {Sent.Link} link
   */
  anchorOf({ anchor }) {
    return "entity" in anchor ? this.entities.get(anchor.entity) : this.entityOf(this.mentions.get(anchor.mention));
  }
}

/**
 * @param {MentionKey} key
 * @param {Sent.Mention} sent
 * @returns {Mention}
 */
function complete(key, sent) {
  const { start, end } = hull(sent.passage);
  const entity = typeof sent.referent === "number" ? sent.referent : null;
  const { passage, referent, lost, attributes = [], alternatives = [], links = [] } = sent;
  return { key, start, end, entity, passage, referent, lost, attributes, alternatives, links };
}

/** @param {Mention} mention */
export function isLost(mention) {
  return mention.lost !== undefined;
}

/**
 * Where `mention` is, or belongs, among some in reading order.
 * @param {readonly Mention[]} mentions
 * @param {Mention} mention
 */
export function placeIn(mentions, mention) {
  return countBefore(mentions, (other) => (compareRuns(other, mention) || other.key - mention.key) < 0);
}

/**
 * The last mention of `entity` before `run`, or else its first.
 * @param {Entity} entity
 * @param {Run} run
 * @returns {Mention | undefined}
 */
export function mentionBefore(entity, run) {
  const earlier = countBefore(entity.mentions, (mention) => compareRuns(mention, run) < 0);
  return entity.mentions[Math.max(0, earlier - 1)];
}

/**
 * The number by which people know an entity.
 * @param {EntityKey} key
 */
export function numberOf(key) {
  return String(key + 1);
}
