//! Makes the items of a finished gold. They speak of the gold as it is: its spans, its mentions and its counts.

mod coreference;
mod details;
mod edits;

use super::gold::{GoldDraft, GoldMentionId};
use super::gold_entities::GoldEntities;
use super::item::{AnnotatorNote, Answer, Item, Record, Status};
use super::item_id::ItemId;
use super::ledger::{Ledger, Topic};
use super::status::Said;
use crate::align::Quote;
use crate::disputes::{DisputeKind, Evidence, QuotedDispute, QuotedReading, SideId, Verdict, Wording};
use crate::grammar::Profile;
use crate::model::Mention;

pub(super) struct Itemiser<'a> {
    pub gold: &'a GoldDraft<'a>,
    pub entities: &'a GoldEntities,
    pub ledger: &'a Ledger,
    pub evidence: &'a Evidence<'a>,
    pub wording: &'a Wording<'a>,
    pub min_votes: usize,
}

/// One reading of an item.
struct Offer {
    quoted: QuotedReading,
    answer: Answer,
    is_true: bool,
}

/// All that differs between the kinds of disputes.
struct Outline {
    kind: DisputeKind,
    attribute: Option<String>,
    /// The one that is quoted comes first.
    mentions: Vec<GoldMentionId>,
    /// The one after which the item is named. It stays the same whatever is decided.
    namesake: GoldMentionId,
    offers: Vec<Offer>,
    cost: f64,
    verdict: Verdict,
    status: Status,
    said: Said,
}

impl Itemiser<'_> {
    fn item(&self, outline: Outline) -> Item {
        let gold = self.gold;
        let Outline { kind, attribute, mentions, namesake, offers, cost, verdict, status, said } = outline;
        let subject = mentions[0];
        let shown = mentions.iter().filter(|&&mention| mention == subject || gold.mentions[mention].is_kept);
        let extents: Vec<_> = shown.map(|&mention| gold.extent(mention).clone()).collect();
        let true_answers: Vec<usize> = (0..offers.len()).filter(|&place| offers[place].is_true).collect();
        let reading = self.chosen_reading(&offers, &said).or(true_answers.first().copied());
        let in_gold = reading.map_or("", |place| &offers[place].quoted.reading);
        let reopened = said.why_reopened(status, in_gold);
        let document = gold.disputes.annotations().document_name();
        let id = self.id(&document, &Topic::new(kind, attribute.as_deref().unwrap_or("")), namesake);
        let (readings, answers) = offers.into_iter().map(|offer| (offer.quoted, offer.answer)).unzip();
        let mention = gold.quote(subject);
        Item {
            id,
            dispute: QuotedDispute { kind, document, mention, mentions: extents.len(), cost, readings, verdict },
            attribute,
            status,
            reading,
            reopened,
            answers,
            true_answers,
            mentions: extents,
            notes: self.notes(&mentions),
            tests: Vec::new(),
            profile: self.profile(subject),
            edit: None,
            record: Record {
                names: mentions.iter().filter_map(|&mention| gold.name_of(mention)).collect(),
                conflict: said.conflict,
                ended_conflicts: said.ended_conflicts,
                entries: said.entries,
                ..Record::default()
            },
            remarks: said.remarks,
        }
    }

    /// Where several antecedents are true, the one that the person chose.
    fn chosen_reading(&self, offers: &[Offer], said: &Said) -> Option<usize> {
        let mut targets = said.entries.iter().filter_map(|entry| self.ledger.decisions[entry.decision].target.as_ref());
        let target = targets.next_back()?.extent();
        offers
            .iter()
            .position(|offer| offer.is_true && matches!(&offer.answer, Answer::With(other) if other.name == *target))
    }

    fn id(&self, document: &str, topic: &Topic, mention: GoldMentionId) -> ItemId {
        let gold = self.gold;
        let as_marked = gold
            .candidate_of(mention)
            .and_then(|candidate| gold.text.place(gold.disputes.units.extent(candidate.main_unit())));
        let extent = as_marked.as_ref().unwrap_or_else(|| gold.extent(mention));
        let topic = match topic {
            Topic::Existence => "existence",
            Topic::Span => "span",
            Topic::Entity => "entity",
            Topic::Links => "links",
            Topic::Members => "members",
            Topic::Attribute(name) => &format!("attribute {name}"),
        };
        let parts: Vec<String> = extent.parts().iter().map(|part| format!("{}-{}", part.start, part.end)).collect();
        ItemId::new(&format!("{document}\n{topic}\n{}\n{}", parts.join(","), gold.text.text().quote_briefly(extent)))
    }

    fn profile(&self, mention: GoldMentionId) -> Profile {
        self.gold.candidate_id(mention).map_or(Profile::default(), |candidate| self.evidence.profile(candidate))
    }

    fn notes(&self, mentions: &[GoldMentionId]) -> Vec<AnnotatorNote> {
        let mut notes = Vec::new();
        for supporter in mentions.iter().flat_map(|&mention| self.gold.supporters(mention)) {
            if let Some(note) = self.gold.annotated(supporter).attribute(Mention::NOTE)
                && !note.is_empty()
            {
                let annotator = self.gold.disputes.annotations().annotator_name(supporter.side).into();
                notes.push(AnnotatorNote { annotator, note: note.into() });
            }
        }
        notes
    }

    fn quoted_reading(&self, sides: &[SideId], reading: String, context: Option<Quote>) -> QuotedReading {
        let annotations = self.gold.disputes.annotations();
        let annotators = sides.iter().map(|&side| annotations.annotator_name(side).into()).collect();
        QuotedReading { annotators, reading, context }
    }
}
