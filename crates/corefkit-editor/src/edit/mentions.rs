//! Adding, moving, resizing and removing mentions.

use std::collections::{BTreeMap, BTreeSet};

use corefkit::internal::Accepted;

use super::editing::{Editing, Outcome, Refusal};
use crate::annotation::{Anchor, Entity, EntityKey, Mention, MentionKey, Referent};
use crate::prose::Passage;

impl Editing<'_> {
    pub fn assign(&mut self, passages: &[Passage], referent: Option<Referent>, accepted: Accepted) -> Outcome {
        let passages: BTreeSet<Passage> =
            passages.iter().map(|passage| self.tidy(passage)).collect::<Result<_, _>>()?;
        let mut mentions = Vec::with_capacity(passages.len());
        for passage in passages {
            mentions.push(match self.annotation.mention_at(&passage) {
                Some(key) => self.mention(key)?,
                None => Mention::new(passage, Referent::Open),
            });
        }
        let left: BTreeSet<EntityKey> = mentions.iter().filter_map(Mention::entity).collect();
        let words = self.words_or_count(&mentions);
        let description = match referent {
            None => format!("Made a new entity of {words}"),
            Some(Referent::Open) => format!("Marked {words} to link later"),
            Some(Referent::Nothing) => format!("Marked {words} as not referring"),
            Some(Referent::Entity(entity)) => {
                self.entity(entity)?;
                let verb = if left.iter().all(|&old| old == entity) { "Added" } else { "Moved" };
                format!("{verb} {words} to {}", self.name(entity))
            }
        };
        let referent = match referent {
            Some(referent) => referent,
            None => Referent::Entity(self.entity_of_just(&mentions)?),
        };
        self.keep_attributes_of_emptied_entities(&mut mentions, referent)?;
        for mention in mentions {
            self.give_referent(mention, referent, accepted);
        }
        for entity in left {
            self.retire_if_empty(entity, referent);
        }
        Ok(description)
    }

    /// An entity for these mentions and no others. They may have one already.
    fn entity_of_just(&mut self, mentions: &[Mention]) -> Result<EntityKey, Refusal> {
        let first = mentions.first().ok_or_else(|| Refusal::new("Select some words first."))?;
        if let Some(entity) = first.entity()
            && self.annotation.count_of(first.referent) == mentions.len()
            && mentions.iter().all(|mention| mention.referent == first.referent)
        {
            return Ok(entity);
        }
        Ok(self.add_entity(Entity { label: first.label.clone(), ..Entity::default() }))
    }

    /// An entity goes with its last mention, and its attributes would go too.
    fn keep_attributes_of_emptied_entities(&self, moving: &mut [Mention], to: Referent) -> Result<(), Refusal> {
        let of_target = if let Referent::Entity(target) = to { self.entity(target)?.attributes } else { Vec::new() };
        let mut counts: BTreeMap<Referent, usize> = BTreeMap::new();
        for mention in moving.iter() {
            *counts.entry(mention.referent).or_default() += 1;
        }
        for mention in moving {
            if let Some(entity) = mention.entity()
                && counts[&mention.referent] == self.annotation.count_of(mention.referent)
            {
                mention.keep_attributes(&self.entity(entity)?.attributes, &of_target);
            }
        }
        Ok(())
    }

    /// Puts `mention` into the annotation, where it replaces the one with its passage.
    fn give_referent(&mut self, mut mention: Mention, referent: Referent, accepted: Accepted) {
        let known = self.annotation.mention_at(&mention.passage);
        if known.is_some() && mention.referent == referent {
            return;
        }
        let span = if known.is_some() { mention.accepted().span } else { accepted.span };
        mention.set_accepted(Accepted { span, entity: accepted.entity });
        mention.referent = referent;
        if let Referent::Entity(entity) = referent {
            mention.label = None;
            self.drop_links(&mut mention, Anchor::Entity(entity));
        }
        self.put_mention(known.unwrap_or(self.annotation.tables().next_mention()), Some(mention));
    }

    pub fn resize(&mut self, key: MentionKey, passage: &Passage) -> Outcome {
        let passage = self.tidy(passage)?;
        let mut mention = self.mention(key)?;
        match self.annotation.mention_at(&passage) {
            Some(known) if known == key => return Ok(String::new()),
            Some(known) => return Err(Refusal(format!("{} is a mention already.", self.words(&self.mention(known)?)))),
            None => {}
        }
        let old_words = self.words(&mention);
        mention.move_to(passage);
        mention.set_accepted(Accepted { span: false, ..mention.accepted() });
        let description = format!("Resized {old_words} to {}", self.words(&mention));
        self.put_mention(key, Some(mention));
        Ok(description)
    }

    pub fn remove(&mut self, keys: &[MentionKey]) -> Outcome {
        let mentions: Vec<Mention> = keys.iter().map(|&key| self.mention(key)).collect::<Result<_, _>>()?;
        let description = format!("Removed {}", self.words_or_count(&mentions));
        for &key in keys {
            self.put_mention(key, None);
        }
        self.drop_links_to_removed_mentions();
        let left: BTreeSet<EntityKey> = mentions.iter().filter_map(Mention::entity).collect();
        for entity in left {
            self.retire_if_empty(entity, Referent::Nothing);
        }
        Ok(description)
    }

    fn drop_links_to_removed_mentions(&mut self) {
        let tables = self.annotation.tables();
        let is_gone = |anchor| matches!(anchor, Anchor::Mention(key) if tables.mention(key).is_none());
        let mut changed = Vec::new();
        for (key, mention) in tables.mentions() {
            if mention.links.iter().any(|link| is_gone(link.anchor)) {
                let mut kept = mention.clone();
                kept.links.retain(|link| !is_gone(link.anchor));
                self.dropped_links += mention.links.len() - kept.links.len();
                changed.push((key, kept));
            }
        }
        for (key, mention) in changed {
            self.put_mention(key, Some(mention));
        }
    }

    /// Takes away the links and other readings of `mention` that point to `anchor`.
    pub fn drop_links(&mut self, mention: &mut Mention, anchor: Anchor) {
        let count_before = mention.links.len() + mention.alternatives.len();
        mention.links.retain(|link| link.anchor != anchor);
        mention.alternatives.retain(|&entity| Anchor::Entity(entity) != anchor);
        self.dropped_links += count_before - mention.links.len() - mention.alternatives.len();
    }
}
