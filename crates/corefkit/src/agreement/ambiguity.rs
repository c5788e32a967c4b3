//! Mentions with more than one reading (Versley 2008, sections 2 and 5).

use serde::Serialize;

use crate::IdVec;
use crate::align::Quote;
use crate::disputes::{CandidateId, Dispute, Disputes, ENOUGH_ANNOTATORS, QuotedDispute, SideId, Wording};
use crate::model::{EntityId, Mention, MentionId};

/// The mentions that are ambiguous or contested.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ambiguity {
    /// The number that an annotator marked as ambiguous.
    pub explicit: usize,
    /// The number with two readings that each have enough votes.
    pub implicit: usize,
    /// The number that are both.
    pub both: usize,
    /// The number that are disputed where there are fewer than four annotators.
    pub contested: usize,
    /// All of them, in text order.
    pub mentions: Vec<Ambiguous>,
}

impl Ambiguity {
    pub(super) fn count(mentions: Vec<Ambiguous>) -> Self {
        let mut ambiguity = Self::default();
        for mention in &mentions {
            let is_explicit = !mention.marked_by.is_empty();
            ambiguity.explicit += usize::from(is_explicit);
            ambiguity.implicit += usize::from(mention.implicit);
            ambiguity.both += usize::from(is_explicit && mention.implicit);
            ambiguity.contested += usize::from(mention.contested);
        }
        Self { mentions, ..ambiguity }
    }
}

/// A mention with more than one reading. Of mentions that are disputed together, the first stands for all.
#[derive(Clone, Debug, Serialize)]
pub struct Ambiguous {
    /// The document's name.
    pub document: String,
    /// The mention.
    pub mention: Quote,
    /// The annotators who marked it as ambiguous.
    pub marked_by: Vec<String>,
    /// Whether two readings each have enough votes.
    pub implicit: bool,
    /// Whether it is disputed, among too few annotators to tell why.
    pub contested: bool,
    /// For each reading, who chose or marked it, and the reading in words.
    pub readings: Vec<[String; 2]>,
}

/// The ambiguous mentions of one document, in text order. `quoted` has each of `disputes` in words.
pub(super) fn ambiguous_mentions(
    disputes: &Disputes,
    quoted: &[QuotedDispute],
    wording: &Wording,
    min_votes: usize,
) -> Vec<Ambiguous> {
    let mut entity_disputes = disputes.candidates.map(|_| None);
    for (dispute, quoted) in disputes.list.iter().zip(quoted) {
        if dispute.block.is_some() {
            entity_disputes[dispute.candidate] = Some(EntityDispute { dispute, quoted });
        }
    }
    let chains = disputes.annotations().sides.map(|_| None);
    let mut finder = AmbiguityFinder { disputes, wording, min_votes, chains };
    let mut found = Vec::new();
    for (candidate, &entity_dispute) in entity_disputes.with_ids() {
        if let Some(ambiguous) = finder.examine(candidate, entity_dispute) {
            found.push(ambiguous);
        }
    }
    found
}

/// The dispute over the entity of the block that a candidate is the first of.
#[derive(Clone, Copy)]
struct EntityDispute<'a> {
    dispute: &'a Dispute,
    quoted: &'a QuotedDispute,
}

struct AmbiguityFinder<'a> {
    disputes: &'a Disputes<'a>,
    wording: &'a Wording<'a>,
    min_votes: usize,
    /// Each side's chains. They are found only for a side that marks an ambiguity.
    chains: IdVec<SideId, Option<IdVec<EntityId, Vec<MentionId>>>>,
}

impl AmbiguityFinder<'_> {
    fn examine(&mut self, candidate: CandidateId, entity_dispute: Option<EntityDispute>) -> Option<Ambiguous> {
        let annotations = self.disputes.annotations();
        let mut marked_as_ambiguous = Vec::new();
        for (side, mention) in self.disputes.candidates[candidate].mentions() {
            let mention = annotations.sides[side].document().mention(mention.id);
            if mention.is_ambiguous() {
                marked_as_ambiguous.push((side, mention));
            }
        }
        let implicit = entity_dispute.is_some_and(|found| found.dispute.supported_readings(self.min_votes) > 1);
        let contested = entity_dispute.is_some() && !implicit && annotations.sides.len() < ENOUGH_ANNOTATORS;
        if marked_as_ambiguous.is_empty() && !implicit && !contested {
            return None;
        }
        let mut readings = Vec::new();
        if let Some(EntityDispute { quoted, .. }) = entity_dispute {
            for chosen in &quoted.readings {
                readings.push([chosen.annotators.join(", "), chosen.reading.clone()]);
            }
        }
        let mut marked_by = Vec::new();
        for (side, mention) in marked_as_ambiguous {
            let annotator = annotations.annotator_name(side);
            marked_by.push(annotator.to_owned());
            for reading in self.marked_readings(side, mention) {
                readings.push([annotator.to_owned(), reading]);
            }
        }
        let mention = self.wording.quote(candidate);
        Some(Ambiguous { document: annotations.document_name(), mention, marked_by, implicit, contested, readings })
    }

    /// What an annotator says of their ambiguous `mention`, in words.
    fn marked_readings(&mut self, side_id: SideId, mention: &Mention) -> Vec<String> {
        let side = &self.disputes.annotations().sides[side_id];
        let chains = self.chains[side_id].get_or_insert_with(|| side.document().chains());
        let mut readings = Vec::new();
        if let Some(kind) = mention.attribute("ambiguity") {
            readings.push(format!("marked as {kind}"));
        }
        for &alternative in &mention.detail().alternatives {
            readings.push(match chains[alternative].first() {
                Some(&first) => format!("or the same as “{}”", side.words(side.extent(first))),
                None => "or an entity of its own".into(),
            });
        }
        readings
    }
}
