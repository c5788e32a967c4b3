//! Puts the pieces together again, into a response in which some kinds of error are fixed.

use super::pieces::{Occurrence, PieceId, Pieces};
use super::result::ErrorKind;
use crate::align::{Alignment, Linking, Partition, ScoredEntityId, ScoredMentionId};
use crate::model::EntityId;
use crate::{Both, Id, IdVec, Monitor, Party, Result};

/// One document's key and response, with the errors of `kinds` fixed. All kinds together give the key.
pub fn fixed(alignment: &Alignment, kinds: &[ErrorKind], monitor: &dyn Monitor) -> Result<Linking> {
    let pieces = Pieces::cut(alignment, &alignment.compared_mentions(), monitor)?;
    Ok(linking_with_fixes(&pieces, kinds, 1))
}

/// The key, and the response with the errors of `kinds` fixed and then the entities under `least_size` dropped.
pub(super) fn linking_with_fixes(pieces: &Pieces, kinds: &[ErrorKind], least_size: u32) -> Linking {
    let entity_counts = pieces.by_entity.as_ref().map(|entities| entities.iter().len());
    let fixer = Fixer { pieces, kinds, entity_counts };
    let placements: Vec<Option<Placement>> =
        pieces.occurrences.iter().map(|occurrence| fixer.place(occurrence)).collect();
    let mut sizes = IdVec::<EntityId, u32>::filled(0, fixer.entity_count());
    for placement in placements.iter().flatten() {
        sizes[placement.entity] += 1;
    }

    let mut entities: Both<IdVec<ScoredMentionId, EntityId>> = Both::default();
    let mut pairs = Vec::new();
    for (occurrence, placement) in pieces.occurrences.iter().zip(placements) {
        if let Some(Placement { entity, matches_key }) = placement
            && sizes[entity] >= least_size
        {
            if matches_key {
                pairs.push(entities.as_ref().map(IdVec::next_id));
            }
            entities.response.push(entity);
        }
        if let Some(entity) = occurrence.entities.key {
            entities.key.push(EntityId::new(entity.number()));
        }
    }
    Linking {
        key: Partition::of_entities(&entities.key, entity_counts.key),
        response: Partition::of_entities(&entities.response, sizes.len()),
        pairs,
    }
}

/// Where the fixed response has an occurrence.
struct Placement {
    entity: EntityId,
    matches_key: bool,
}

/// The fixed response's entities are its old ones, then a new one for each key entity, then a new one for each piece.
struct Fixer<'a> {
    pieces: &'a Pieces,
    kinds: &'a [ErrorKind],
    entity_counts: Both<usize>,
}

impl Fixer<'_> {
    fn entity_count(&self) -> usize {
        self.entity_counts.response + self.entity_counts.key + self.pieces.pieces.len()
    }

    /// None if the fixed response lacks the occurrence.
    fn place(&self, occurrence: &Occurrence) -> Option<Placement> {
        let is_fixed = self.pieces.error_of(occurrence).is_some_and(|kind| self.kinds.contains(&kind));
        let Some(key_entity) = occurrence.entities.key else {
            // An extra mention goes when it is fixed.
            let entity = EntityId::new(occurrence.entities.response.expect("one side has it").number());
            return (!is_fixed).then_some(Placement { entity, matches_key: false });
        };
        let Some(piece) = occurrence.piece else {
            // A missing mention comes when it is fixed.
            return is_fixed.then(|| Placement { entity: self.entity_for_key(key_entity), matches_key: true });
        };
        let entity = if self.kinds.contains(&ErrorKind::DividedEntity) {
            self.entity_for_key(key_entity)
        } else {
            self.entity_for_piece(piece)
        };
        Some(Placement { entity, matches_key: is_fixed || !occurrence.is_span_error() })
    }

    /// A piece stays where the response has it, unless fixing conflated entities splits it off.
    fn entity_for_piece(&self, piece: PieceId) -> EntityId {
        let in_response = self.pieces.pieces[piece].entities.response;
        let is_split_off = self.kinds.contains(&ErrorKind::ConflatedEntities)
            && self.pieces.main_piece(Party::Response, in_response) != Some(piece);
        if is_split_off {
            return EntityId::from_index(self.entity_counts.response + self.entity_counts.key + piece.index());
        }
        EntityId::new(in_response.number())
    }

    /// The mentions of a key entity gather where its main piece is, or else in a new entity.
    fn entity_for_key(&self, key_entity: ScoredEntityId) -> EntityId {
        match self.pieces.main_piece(Party::Key, key_entity) {
            Some(piece) => self.entity_for_piece(piece),
            None => EntityId::from_index(self.entity_counts.response + key_entity.index()),
        }
    }
}
