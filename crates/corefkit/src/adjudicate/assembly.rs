//! Makes a document of the gold's mentions, with the details that the annotators give them.
//!
//! A mention's *supporters* are the annotators' mentions that it is made from. Its head and the value of each attribute
//! are the commonest among those that have one, and ties go to the first annotator. So one supporter is enough for an
//! attribute. Its minimal span is the first that fits. Notes are not voted on: all are kept.

use foldhash::HashMap;

use super::decisions::add_note;
use super::details::{DetailVotes, SideInGold};
use super::gold::{Alternative, GoldDraft, GoldEntityId, GoldMention, GoldMentionId, Supporter};
use super::relations::Relations;
use crate::IdVec;
use crate::disputes::{AlignedAnnotations, SideId};
use crate::model::{Draft, EntityId, Extent, Mention, MentionId, NodeId, Span};

/// The attribute that names the annotators who marked a mention of the gold, with `+` between them.
///
/// They may have given it other boundaries. It is set only in documents with two or more annotators, and not on a
/// mention that a person added.
pub const SUPPORT: &str = "support";

/// The gold as a document, which is still to be checked.
pub(super) fn assemble(gold: &GoldDraft, votes: &DetailVotes, in_gold: &IdVec<SideId, SideInGold>) -> Draft {
    let annotations = gold.disputes.annotations();
    let text_document = gold.text.side.document();
    let mut output = text_document.for_new_annotation();
    output.shares_labels = text_document.shares_labels;
    let mut assembly = Assembly {
        gold,
        annotations,
        output,
        entity_ids: HashMap::default(),
        by_extent: HashMap::default(),
        origins: IdVec::new(),
        mention_ids: IdVec::filled(None, gold.mentions.len()),
    };
    assembly.keep_common_fields();
    assembly.add_mentions(|mention| mention.is_kept);
    assembly.add_alternatives();
    // Where the gold has a mention that refers, it has none that does not.
    assembly.add_mentions(|mention| mention.is_non_referring);
    Relations { gold, output: &mut assembly.output, mention_ids: &assembly.mention_ids }.add(votes, in_gold);
    assembly.output
}

struct Assembly<'a> {
    /// What was decided. It is only read.
    gold: &'a GoldDraft<'a>,
    annotations: &'a AlignedAnnotations<'a>,
    /// The document that is made of it.
    output: Draft,
    /// The output's entity for each of the gold's that has a kept mention.
    entity_ids: HashMap<GoldEntityId, EntityId>,
    /// The output's mention at each extent.
    by_extent: HashMap<&'a Extent, MentionId>,
    /// What each of the output's mentions was made from.
    origins: IdVec<MentionId, &'a GoldMention>,
    /// What each of the gold's mentions became.
    mention_ids: IdVec<GoldMentionId, Option<MentionId>>,
}

impl<'a> Assembly<'a> {
    /// Drops each other field of the text's document for which some annotator has another value, such as one that holds
    /// the annotator's name.
    fn keep_common_fields(&mut self) {
        for side in &self.annotations.sides {
            for annotated in &side.document().syntax().other_fields {
                self.output
                    .syntax
                    .other_fields
                    .retain(|field| field.name != annotated.name || field.json == annotated.json);
            }
        }
    }

    fn add_mentions(&mut self, is_wanted: fn(&GoldMention) -> bool) {
        for (id, origin) in self.gold.mentions.with_ids().filter(|(_, mention)| is_wanted(mention)) {
            let Some(extent) = &origin.extent else { continue };
            // Spans that differ only inside a word of the gold's text become one mention. It has the entity and the
            // details of the first of them.
            self.mention_ids[id] = Some(match self.by_extent.get(extent) {
                Some(&known) => known,
                None => self.add_mention(origin, extent, &Vec::from_iter(self.gold.supporters(id))),
            });
        }
    }

    fn add_mention(&mut self, origin: &'a GoldMention, extent: &'a Extent, supporters: &[Supporter]) -> MentionId {
        let entity = if origin.is_non_referring {
            self.output.new_entity()
        } else {
            *self.entity_ids.entry(origin.entity).or_insert_with(|| self.output.new_entity())
        };
        let mut mention = self.voted_mention(extent.clone(), entity, supporters);
        if origin.is_non_referring {
            mention.detail_mut().non_referring = true;
        }
        // A person's attributes replace the annotators', and an empty value removes one.
        for (name, value) in &origin.attributes {
            let attributes = &mut mention.detail_mut().attributes;
            attributes.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
            if !value.is_empty() {
                attributes.push((name.clone(), value.clone()));
            }
        }
        let id = self.output.mentions.add(mention);
        self.origins.push(origin);
        self.by_extent.insert(extent, id);
        id
    }

    fn add_alternatives(&mut self) {
        // Each entity gets one new entity, which all its mentions with the reading "apart" share. A disputed block thus
        // stays together in that reading.
        let mut entities_apart = HashMap::<EntityId, EntityId>::default();
        for (id, origin) in self.origins.with_ids() {
            let entity = self.output.mentions[id].entity;
            for &alternative in &origin.alternatives {
                let other = match alternative {
                    Alternative::With(other)
                        if origin
                            .refused_alternatives
                            .iter()
                            .any(|&refused| self.gold.are_together(refused, other)) =>
                    {
                        None
                    }
                    Alternative::With(other) => self.entity_ids.get(&self.gold.mentions[other].entity).copied(),
                    Alternative::Apart => {
                        Some(*entities_apart.entry(entity).or_insert_with(|| self.output.new_entity()))
                    }
                };
                let mention = &mut self.output.mentions[id];
                if let Some(other) = other
                    && other != entity
                    && !mention.detail().alternatives.contains(&other)
                {
                    mention.detail_mut().alternatives.push(other);
                }
            }
        }
    }

    /// A mention with the head, minimal span and attributes that its supporters give it.
    fn voted_mention(&self, extent: Extent, entity: EntityId, supporters: &[Supporter]) -> Mention {
        let mut mention = Mention::new(extent, entity);
        let heads = supporters.iter().filter_map(|&supporter| self.head(supporter));
        let heads: Vec<NodeId> = heads.filter(|&head| mention.extent.contains(head)).collect();
        mention.head = commonest(&heads);
        let mut minimal_spans = supporters.iter().filter_map(|&supporter| self.minimal_span(supporter));
        if let Some(minimal) = minimal_spans.find(|minimal| mention.extent.covers(minimal)) {
            mention.detail_mut().minimal = Some(minimal);
        }
        let mut attributes = self.voted_attributes(supporters);
        // How an annotator came by a mention says nothing of the gold's.
        attributes.retain(|(name, _)| !name.eq_ignore_ascii_case(Mention::SUGGESTED));
        self.set_notes(&mut attributes, supporters);
        if self.annotations.sides.len() > 1 {
            self.set_support(&mut attributes, supporters);
        }
        // A mention without details needs no room for them.
        if !attributes.is_empty() {
            mention.detail_mut().attributes = attributes;
        }
        mention
    }

    /// The head that an annotator gave, in the gold's nodes.
    fn head(&self, supporter: Supporter) -> Option<NodeId> {
        let shared = self.annotations.sides[supporter.side].shared_node(self.gold.annotated(supporter).head?)?;
        Some(self.gold.text.place(&Span::of_node(shared).into())?.span().first())
    }

    /// The minimal span that an annotator gave, in the gold's nodes.
    fn minimal_span(&self, supporter: Supporter) -> Option<Extent> {
        self.gold.text.place(&self.annotations.sides[supporter.side].minimal(supporter.mention)?)
    }

    /// Each attribute that any supporter has, with its commonest value. The case of a name does not matter.
    ///
    /// A mention may have a name several times. Its later values are then those of the first supporter with that name.
    fn voted_attributes(&self, supporters: &[Supporter]) -> Vec<(String, String)> {
        let mut attributes: Vec<(String, String)> = Vec::new();
        for &supporter in supporters {
            let from_earlier_supporters = attributes.len();
            for (name, value) in &self.gold.annotated(supporter).detail().attributes {
                let value = match attributes.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)) {
                    Some(position) if position < from_earlier_supporters => continue,
                    Some(_) => value,
                    None => self.commonest_value(name, supporters).unwrap_or(value),
                };
                attributes.push((name.clone(), value.into()));
            }
        }
        attributes
    }

    fn commonest_value(&self, name: &str, supporters: &[Supporter]) -> Option<&'a str> {
        let values: Vec<&str> =
            supporters.iter().filter_map(|&supporter| self.gold.annotated(supporter).attribute(name)).collect();
        commonest(&values)
    }

    /// Replaces the note that won the vote by all different notes, joined into one.
    fn set_notes(&self, attributes: &mut Vec<(String, String)>, supporters: &[Supporter]) {
        let mut notes = String::new();
        for &supporter in supporters {
            for (name, note) in &self.gold.annotated(supporter).detail().attributes {
                if name.eq_ignore_ascii_case(Mention::NOTE) && !note.is_empty() {
                    add_note(&mut notes, note);
                }
            }
        }
        if !notes.is_empty() {
            attributes.retain(|(name, _)| !name.eq_ignore_ascii_case(Mention::NOTE));
            attributes.push((Mention::NOTE.into(), notes));
        }
    }

    /// Replaces any `support` that the supporters have, as they do if an annotation is itself a gold.
    fn set_support(&self, attributes: &mut Vec<(String, String)>, supporters: &[Supporter]) {
        attributes.retain(|(name, _)| !name.eq_ignore_ascii_case(SUPPORT));
        let names: Vec<&str> =
            supporters.iter().map(|supporter| self.annotations.annotator_name(supporter.side)).collect();
        if !names.is_empty() {
            attributes.push((SUPPORT.into(), names.join("+")));
        }
    }
}

/// The commonest of a few values; of equals, the first.
fn commonest<T: PartialEq + Copy>(values: &[T]) -> Option<T> {
    // Of equals, `max_by_key` takes the last.
    values.iter().rev().copied().max_by_key(|&value| values.iter().filter(|&&other| other == value).count())
}
