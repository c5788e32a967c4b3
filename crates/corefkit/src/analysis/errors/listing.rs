//! The errors of one document, each in words and with what it costs in B³.
//!
//! An entity of s mentions, m of them matched in pieces of n₁, n₂, …, loses (s² − Σ n²) / s. Each unmatched mention
//! pays 1 + m / s of that, and of any two pieces the smaller pays 2 n₁ n₂ / s. So the costs add up exactly.

use super::pieces::{Pieces, Slot};
use super::{ErrorKind, Mistake};
use crate::align::{Alignment, ComparedMention};
use crate::diagnostic::counted;
use crate::parallel;

pub(super) struct Listing<'a> {
    pub alignment: &'a Alignment<'a>,
    pub acts: &'a [ComparedMention],
    pub pieces: &'a Pieces,
    /// For each side, what each entity is called.
    pub names: &'a [Vec<String>; 2],
}

impl Listing<'_> {
    /// Their costs are in mentions, until the totals of the corpus are known.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let of_pieces = || parallel::join(self.acts.len(), || self.of_pieces(0), || self.of_pieces(1));
        let (mut mistakes, (divided, conflated)) = parallel::join(self.acts.len(), || self.of_mentions(), of_pieces);
        mistakes.extend(divided.into_iter().chain(conflated));
        mistakes.sort_by_cached_key(|mistake| mistake.mention.nodes[0]);
        mistakes
    }

    fn size(&self, side: usize, entity: u32) -> u32 {
        self.alignment.linking.sides()[side].sizes[entity as usize]
    }

    fn entity(&self, side: usize, entity: u32) -> String {
        format!("“{}” ({})", self.names[side][entity as usize], counted(self.size(side, entity) as usize, "mention"))
    }

    fn mistake(
        &self,
        kind: ErrorKind,
        act: u32,
        other: Option<u32>,
        mentions: u32,
        costs: [f64; 2],
        what: String,
    ) -> Mistake {
        let quote = |act: u32| self.alignment.text_side().quote(self.alignment.extent_of(&self.acts[act as usize]));
        Mistake {
            kind,
            document: self.alignment.key.document().name.plain(),
            mention: quote(act),
            other: other.map(quote),
            mentions: mentions as usize,
            description: what,
            cost: 0.0,
            recall_cost: costs[0],
            precision_cost: costs[1],
        }
    }

    fn of_mentions(&self) -> Vec<Mistake> {
        let Pieces { slots, pieces, of } = self.pieces;
        let matched = of.each_ref().map(|groups| -> Vec<u32> {
            groups.iter().map(|own| own.iter().map(|&piece| pieces[piece as usize].matched).sum()).collect()
        });
        let mistake = |slot: &Slot| {
            let (kind, side) = (self.pieces.fault(slot)?, usize::from(slot.entities[0].is_none()));
            let (act, entity) = (slot.acts[side]?, slot.entities[side]?);
            let costs = [0, 1].map(|side| {
                let share = |entity| f64::from(matched[side][entity as usize]) / f64::from(self.size(side, entity));
                slot.entities[side].map_or(0.0, |entity| 1.0 + share(entity))
            });
            let (has, lacks) = if side == 0 { ("key", "response") } else { ("response", "key") };
            Some(match kind {
                ErrorKind::SpanError => {
                    let theirs = self.alignment.extent_of(&self.acts[slot.acts[1]? as usize]);
                    let [ours, theirs] = [self.alignment.extent_of(&self.acts[act as usize]), theirs]
                        .map(|own| self.alignment.text_side().words(own));
                    let what = match ours == theirs {
                        true => "The response's span differs by an empty node, or inside a word.".into(),
                        false => format!("The response has “{theirs}”."),
                    };
                    self.mistake(kind, act, None, 1, costs, what)
                }
                ErrorKind::MissingMention | ErrorKind::ExtraMention => {
                    let what = format!("The {lacks} lacks it; the {has} puts it with {}.", self.entity(side, entity));
                    self.mistake(kind, act, None, 1, costs, what)
                }
                // A whole entity is listed once, at its first mention.
                _ if self.acts[act as usize].antecedents[side].is_some() => return None,
                _ => {
                    let size = self.size(side, entity);
                    let what = format!("The {lacks} has nothing of {}.", self.entity(side, entity));
                    self.mistake(kind, act, None, size, costs.map(|cost| cost * f64::from(size)), what)
                }
            })
        };
        slots.iter().filter_map(mistake).collect()
    }

    /// Each piece of an entity but its largest: divided from it in the key, or conflated with it in the response.
    fn of_pieces(&self, side: usize) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        for (entity, own) in (0..).zip(self.pieces.of[side].iter()) {
            let mut own = own.iter().map(|&piece| &self.pieces.pieces[piece as usize]);
            let Some(main) = own.next() else { continue };
            let mut larger = f64::from(main.matched);
            for piece in own {
                let mut costs = [0.0; 2];
                costs[side] = 2.0 * f64::from(piece.matched) * larger / f64::from(self.size(side, entity));
                larger += f64::from(piece.matched);
                let own = match self.entity(0, piece.entities[0]) {
                    whole if piece.size == self.size(0, piece.entities[0]) => whole,
                    whole => format!("{} of {whole}", piece.size),
                };
                let (kind, what) = match side {
                    0 => (ErrorKind::DividedEntity, format!("The response parts {own} from the rest.")),
                    _ => {
                        let other = self.entity(0, main.entities[0]);
                        (ErrorKind::ConflatedEntities, format!("The response joins {own} to {other}."))
                    }
                };
                mistakes.push(self.mistake(kind, piece.first, Some(main.first), piece.size, costs, what));
            }
        }
        mistakes
    }
}
