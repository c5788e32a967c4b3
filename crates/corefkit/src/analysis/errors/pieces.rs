//! Cuts the entities of both sides into the pieces that they share, and puts them together with errors fixed.
//!
//! This follows Kummerfeld and Klein (2013), without needing a parse.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::ErrorKind;
use crate::align::{Alignment, ComparedMention, Linking, Partition, overlapping};
use crate::math::{Edge, Groups, assign};
use crate::{Monitor, Result};

/// A mention of either side, or two that differ only in their spans. Pairs are the key's, then the response's.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub acts: [Option<u32>; 2],
    pub entities: [Option<u32>; 2],
    /// Its piece, if both sides have it.
    pub piece: Option<u32>,
}

impl Slot {
    pub fn is_span_error(&self) -> bool {
        self.piece.is_some() && self.acts[0] != self.acts[1]
    }
}

/// The slots that one key entity and one response entity share.
pub(super) struct Piece {
    pub entities: [u32; 2],
    pub size: u32,
    /// Its slots that are no span errors.
    pub matched: u32,
    /// The act of its first slot.
    pub first: u32,
}

pub(super) struct Pieces {
    /// In text order.
    pub slots: Vec<Slot>,
    pub pieces: Vec<Piece>,
    /// For each side, the pieces of each entity, the largest first.
    pub of: [Groups<u32, u32>; 2],
}

impl Pieces {
    pub fn of(alignment: &Alignment, acts: &[ComparedMention], monitor: &dyn Monitor) -> Result<Self> {
        let partners = span_errors(alignment, acts, monitor)?;
        let (mut slots, mut pieces, mut numbers) = (Vec::new(), Vec::<Piece>::new(), HashMap::default());
        for ((number, act), partner) in (0..).zip(acts).zip(partners) {
            let own = act.positions.map(|position| position.map(|_| number));
            let both = match (own, partner) {
                ([None, _], Some(_)) => continue,
                _ => [own[0], own[1].or(partner)],
            };
            let entities = [0, 1].map(|side| acts[both[side]? as usize].entities[side]);
            let piece = entities[0].zip(entities[1]).map(|cell| {
                let piece = *numbers.entry(cell).or_insert_with(|| {
                    pieces.push(Piece { entities: cell.into(), size: 0, matched: 0, first: number });
                    pieces.len() - 1
                });
                pieces[piece].size += 1;
                pieces[piece].matched += u32::from(partner.is_none());
                piece as u32
            });
            slots.push(Slot { acts: both, entities, piece });
        }
        let mut order: Vec<u32> = (0..pieces.len() as u32).collect();
        order.sort_by_key(|&piece| Reverse(pieces[piece as usize].size));
        let of = [0, 1].map(|side| {
            let owned = order.iter().map(|&piece| (pieces[piece as usize].entities[side], piece));
            Groups::new(alignment.linking.sides()[side].sizes.len(), owned)
        });
        Ok(Self { slots, pieces, of })
    }

    /// The largest piece of an entity, if the other side has any of its mentions.
    pub fn main(&self, side: usize, entity: u32) -> Option<u32> {
        self.of[side][entity].first().copied()
    }

    /// What is wrong with a slot itself, whatever its piece is joined to.
    pub fn fault(&self, slot: &Slot) -> Option<ErrorKind> {
        match slot.entities {
            [Some(key), None] => {
                Some(self.main(0, key).map_or(ErrorKind::MissingEntity, |_| ErrorKind::MissingMention))
            }
            [None, Some(response)] => {
                Some(self.main(1, response).map_or(ErrorKind::ExtraEntity, |_| ErrorKind::ExtraMention))
            }
            _ => slot.is_span_error().then_some(ErrorKind::SpanError),
        }
    }

    /// The key, and the response with the errors of `kinds` fixed and entities under `least_size` dropped.
    pub fn fixed(&self, kinds: &[ErrorKind], least_size: u32) -> Linking {
        let [keys, responses] = self.of.each_ref().map(|groups| groups.iter().len() as u32);
        // New entities are numbered after the response's own: one for each key entity, then one for each piece.
        let entity_of = |piece: u32| {
            let response = self.pieces[piece as usize].entities[1];
            let is_split_off = kinds.contains(&ErrorKind::ConflatedEntities) && self.main(1, response) != Some(piece);
            if is_split_off { responses + keys + piece } else { response }
        };
        let home = |key: u32| self.main(0, key).map_or(responses + key, entity_of);
        let placed = |slot: &Slot| {
            let is_fixed = self.fault(slot).is_some_and(|kind| kinds.contains(&kind));
            match (slot.entities, slot.piece) {
                ([Some(key), _], Some(piece)) => {
                    let entity = if kinds.contains(&ErrorKind::DividedEntity) { home(key) } else { entity_of(piece) };
                    Some((entity, is_fixed || !slot.is_span_error()))
                }
                ([Some(key), _], None) => is_fixed.then(|| (home(key), true)),
                ([None, response], _) => Some((response.filter(|_| !is_fixed)?, false)),
            }
        };
        let placed: Vec<Option<(u32, bool)>> = self.slots.iter().map(placed).collect();
        let mut sizes = vec![0; (responses + keys) as usize + self.pieces.len()];
        placed.iter().flatten().for_each(|&(entity, _)| sizes[entity as usize] += 1);
        let (mut key, mut response, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
        for (slot, placed) in self.slots.iter().zip(placed) {
            if let Some((entity, matches)) = placed.filter(|&(entity, _)| sizes[entity as usize] >= least_size) {
                pairs.extend(matches.then_some((key.len() as u32, response.len() as u32)));
                response.push(entity);
            }
            key.extend(slot.entities[0]);
        }
        Linking {
            key: Partition::new((0..).zip(key), keys as usize),
            response: Partition::new((0..).zip(response), sizes.len()),
            pairs,
        }
    }
}

/// For each unmatched act, the unmatched act of the other side that it is paired with, for the greatest overlap in all.
fn span_errors(alignment: &Alignment, acts: &[ComparedMention], monitor: &dyn Monitor) -> Result<Vec<Option<u32>>> {
    let offered = alignment.offered();
    let mut act_at = offered.map(|side| vec![0; side.mentions.len()]);
    let mut unmatched = [Vec::new(), Vec::new()];
    for (number, act) in (0..).zip(acts) {
        if let [Some(at), None] | [None, Some(at)] = act.positions {
            let side = usize::from(act.positions[0].is_none());
            act_at[side][at as usize] = number;
            unmatched[side].push(at);
        }
    }
    let edge = |(row, column)| {
        let (ours, theirs) = (offered[0].extent(row), offered[1].extent(column));
        Edge {
            row,
            column,
            weight: f64::from(ours.overlap(theirs)) / (f64::from(ours.size()) + f64::from(theirs.size())),
        }
    };
    let candidates = overlapping(offered[0], &unmatched[0], offered[1], &unmatched[1]);
    let edges: Vec<Edge> = candidates.into_iter().map(edge).filter(|edge| edge.weight > 0.0).collect();
    let mut partners = vec![None; acts.len()];
    for chosen in assign(act_at[0].len(), act_at[1].len(), &edges, monitor)? {
        let Edge { row, column, .. } = edges[chosen as usize];
        let (key, response) = (act_at[0][row as usize], act_at[1][column as usize]);
        (partners[key as usize], partners[response as usize]) = (Some(response), Some(key));
    }
    Ok(partners)
}
