//! Cuts the entities of both sides into the pieces that they share.
//!
//! This follows Kummerfeld and Klein (2013), without needing a parse. The key {a b c} {d} and the response {a b} {c d}
//! have the pieces {a b}, {c} and {d}. The largest piece of an entity is its *main* piece, and each other piece is one
//! error: {c} is divided from {a b} in the key's entity, and {d} is conflated with {c} in the response's.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::result::ErrorKind;
use crate::align::{Alignment, ComparedMentionId, ComparedMentions, ScoredEntityId, ScoredMentionId, overlapping};
use crate::id::id_type;
use crate::math::{Edge, Groups, assign};
use crate::{Both, IdVec, Monitor, Party, Result};

id_type! {
    /// The place of a piece among those of its document.
    pub(super) struct PieceId;
}

/// A mention of one side or of both. Unlike in matching, two mentions that differ only in their spans are one here.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    /// What it is on each side that has it. These differ if it is a span error.
    pub mentions: Both<Option<ComparedMentionId>>,
    pub entities: Both<Option<ScoredEntityId>>,
    /// Its piece, if both sides have it.
    pub piece: Option<PieceId>,
}

impl Occurrence {
    pub fn is_span_error(&self) -> bool {
        self.piece.is_some() && self.mentions.key != self.mentions.response
    }
}

/// The occurrences that one key entity and one response entity share.
pub(super) struct Piece {
    pub entities: Both<ScoredEntityId>,
    pub size: u32,
    /// The number of its occurrences that are no span errors.
    pub matched: u32,
    /// The key's mention of its first occurrence.
    pub first: ComparedMentionId,
}

/// The pieces of one document.
pub(super) struct Pieces {
    /// In text order.
    pub occurrences: Vec<Occurrence>,
    pub pieces: IdVec<PieceId, Piece>,
    /// The pieces of each entity, the largest first.
    pub by_entity: Both<Groups<ScoredEntityId, PieceId>>,
}

impl Pieces {
    pub fn cut(alignment: &Alignment, mentions: &ComparedMentions, monitor: &dyn Monitor) -> Result<Self> {
        let span_partners = pair_span_errors(alignment, mentions, monitor)?;
        let mut occurrences = Vec::new();
        let mut pieces = IdVec::<PieceId, Piece>::new();
        let mut by_entities = HashMap::default();
        for (id, mention) in mentions.with_ids() {
            let mut sides = mention.scored.map(|scored| scored.is_some().then_some(id));
            if let Some(partner) = span_partners[id] {
                if sides.key.is_none() {
                    // A span error stands where its key mention does.
                    continue;
                }
                sides.response = Some(partner);
            }
            let entities = Both::from_fn(|party| sides[party].and_then(|id| mentions[id].entities[party]));
            let mut occurrence = Occurrence { mentions: sides, entities, piece: None };
            if let Some(entities) = entities.complete() {
                let piece = *by_entities
                    .entry(entities)
                    .or_insert_with(|| pieces.add(Piece { entities, size: 0, matched: 0, first: id }));
                pieces[piece].size += 1;
                pieces[piece].matched += u32::from(mention.is_matched());
                occurrence.piece = Some(piece);
            }
            occurrences.push(occurrence);
        }

        let mut largest_first: Vec<PieceId> = pieces.ids().collect();
        largest_first.sort_by_key(|&piece| Reverse(pieces[piece].size));
        let by_entity = Both::from_fn(|party| {
            let with_entity = largest_first.iter().map(|&piece| (pieces[piece].entities[party], piece));
            Groups::new(alignment.linking.partition(party).sizes.len(), with_entity)
        });
        Ok(Self { occurrences, pieces, by_entity })
    }

    /// The largest piece of an entity, if the other side has any of its mentions.
    pub fn main_piece(&self, party: Party, entity: ScoredEntityId) -> Option<PieceId> {
        self.by_entity[party][entity].first().copied()
    }

    /// What is wrong with an occurrence itself, whatever its piece is joined to.
    pub fn error_of(&self, occurrence: &Occurrence) -> Option<ErrorKind> {
        match occurrence.entities {
            Both { key: Some(entity), response: None } => match self.main_piece(Party::Key, entity) {
                Some(_) => Some(ErrorKind::MissingMention),
                None => Some(ErrorKind::MissingEntity),
            },
            Both { key: None, response: Some(entity) } => match self.main_piece(Party::Response, entity) {
                Some(_) => Some(ErrorKind::ExtraMention),
                None => Some(ErrorKind::ExtraEntity),
            },
            _ => occurrence.is_span_error().then_some(ErrorKind::SpanError),
        }
    }
}

/// Pairs the unmatched mentions of the two sides for the greatest overlap in all, and gives each one's partner.
fn pair_span_errors(
    alignment: &Alignment,
    mentions: &ComparedMentions,
    monitor: &dyn Monitor,
) -> Result<IdVec<ComparedMentionId, Option<ComparedMentionId>>> {
    let scored = alignment.scored();
    let mut unmatched: Both<Vec<ScoredMentionId>> = Both::default();
    let mut compared_ids = scored.map(|side| side.mentions.map(|_| None));
    for (id, mention) in mentions.with_ids().filter(|(_, mention)| !mention.is_matched()) {
        for party in Party::BOTH {
            if let Some(scored_id) = mention.scored[party] {
                unmatched[party].push(scored_id);
                compared_ids[party][scored_id] = Some(id);
            }
        }
    }
    let mut edges = Vec::new();
    for pair in overlapping(scored, unmatched.as_ref().map(Vec::as_slice)) {
        let key = scored.key.extent(pair.key);
        let response = scored.response.extent(pair.response);
        let weight = f64::from(key.overlap(response)) / (f64::from(key.size()) + f64::from(response.size()));
        // One may lie in a gap of the other.
        if weight > 0.0 {
            edges.push(Edge::between(pair, weight));
        }
    }
    let mut partners = mentions.map(|_| None);
    for chosen in assign(compared_ids.key.len(), compared_ids.response.len(), &edges, monitor)? {
        let pair: Both<ScoredMentionId> = edges[chosen as usize].ends();
        let ids = Both::from_fn(|party| compared_ids[party][pair[party]].expect("only unmatched mentions have edges"));
        partners[ids.key] = Some(ids.response);
        partners[ids.response] = Some(ids.key);
    }
    Ok(partners)
}
