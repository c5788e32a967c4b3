//! The decisions on which annotators differ: one for each, however many pairs of mentions it touches.
//!
//! A dispute is about a candidate, or about where a block belongs.

use std::cmp::Reverse;

use super::blocks::{Block, Candidate, blocks, candidates};
use super::units::Units;
use crate::align::Side;
use crate::choice::choice;
use crate::math::Groups;
use crate::model::{Extent, MentionId};
use crate::settings::Singletons;

choice! {
    /// What annotators differ about.
    pub enum DisputeKind {
        /// Whether some mentions are an entity of their own, or part of another.
        SplitOrMerged = "split_or_merged",
        /// Which entity a mention belongs to.
        DifferentAntecedent = "different_antecedent",
        /// Whether a mention corefers at all.
        NewOrOld = "new_or_old",
        /// Whether something is a mention.
        MarkedOrNot = "marked_or_not",
        /// Where a mention begins and ends.
        Boundary = "boundary",
    }
}

/// What an annotator chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Choice {
    Marked,
    Unmarked,
    /// The boundaries of this unit.
    Span(usize),
    /// The entity of this block.
    With(usize),
    /// An entity of its own.
    Apart,
}

pub(crate) struct Dispute {
    pub kind: DisputeKind,
    /// The candidate that it is about; for a block, its first.
    pub candidate: usize,
    pub block: Option<usize>,
    /// Each choice with the annotators who made it, the commonest first.
    pub choices: Vec<(Choice, Vec<usize>)>,
    /// The mentions' worth of B³ at stake, times the share of pairs of annotators who differ.
    pub cost: f64,
}

impl Dispute {
    /// The readings that put the block with another: each one's place, and that block.
    pub fn antecedents(&self) -> impl Iterator<Item = (usize, usize)> {
        let block = |(reading, (choice, _)): (usize, &(Choice, _))| {
            if let Choice::With(block) = *choice { Some((reading, block)) } else { None }
        };
        self.choices.iter().enumerate().filter_map(block)
    }
}

/// All that the annotators of one document differ about.
pub(crate) struct Disputes<'a> {
    pub units: &'a Units<'a>,
    /// In text order.
    pub candidates: Vec<Candidate>,
    /// The largest first.
    pub blocks: Vec<Block>,
    /// For each block, the earlier ones that annotators put it with, the commonest first, disputed or not.
    pub antecedents: Groups<u32, usize>,
    pub disputes: Vec<Dispute>,
}

impl<'a> Disputes<'a> {
    /// `units` must have the singletons even if those are dropped. One annotator's singleton may be another's anaphor,
    /// and that is a dispute over a link.
    pub fn of(units: &'a Units<'a>, singletons: Singletons) -> Self {
        let mut candidates = candidates(units);
        if singletons == Singletons::Drop {
            candidates.retain(|candidate| candidate.is_linked(units));
        }
        let (antecedents, disputes) = Default::default();
        let mut found = Self { units, blocks: blocks(units, &candidates), candidates, antecedents, disputes };
        found.dispute_blocks();
        found.dispute_mentions();
        found
    }

    pub fn extent(&self, candidate: usize) -> &'a Extent {
        self.units.extent(self.candidates[candidate].units[0])
    }

    /// The candidates that go with a dispute.
    pub fn candidates_in<'d>(&'d self, dispute: &'d Dispute) -> &'d [usize] {
        dispute.block.map_or(std::slice::from_ref(&dispute.candidate), |block| &self.blocks[block].candidates)
    }

    /// Each annotator's own mention of a candidate.
    pub fn mentions(&self, candidate: usize) -> impl Iterator<Item = (&'a Side<'a>, MentionId)> + Clone {
        self.units
            .sides
            .iter()
            .zip(&self.candidates[candidate].marks)
            .filter_map(|(side, mark)| Some((side, mark.as_ref()?.mention)))
    }

    /// A candidate in the words of the first annotator who has it.
    pub fn words(&self, candidate: usize) -> String {
        self.units.first(self.candidates[candidate].units[0]).0.words(self.extent(candidate))
    }

    fn dispute(
        &mut self,
        kind: DisputeKind,
        candidate: usize,
        block: Option<usize>,
        mut chosen: Vec<(Choice, usize)>,
        at_stake: f64,
    ) {
        chosen.sort_unstable();
        let choosers = |same: &[(Choice, usize)]| (same[0].0, same.iter().map(|&(_, side)| side).collect::<Vec<_>>());
        let mut choices: Vec<_> = chosen.chunk_by(|a, b| a.0 == b.0).map(choosers).collect();
        if choices.len() > 1 {
            choices.sort_by_key(|(_, sides)| Reverse(sides.len()));
            let alike: usize = choices.iter().map(|(_, sides)| sides.len() * sides.len()).sum();
            let share = (chosen.len() * chosen.len() - alike) as f64
                / (self.units.sides.len() * (self.units.sides.len() - 1)) as f64;
            self.disputes.push(Dispute { kind, candidate, block, choices, cost: at_stake * share });
        }
    }

    fn dispute_mentions(&mut self) {
        for number in 0..self.candidates.len() {
            let candidate = &self.candidates[number];
            if candidate.units.len() > 1 {
                let spans = candidate
                    .units
                    .iter()
                    .flat_map(|&unit| self.units.markers(unit).map(move |(side, _)| (Choice::Span(unit), side)));
                self.dispute(DisputeKind::Boundary, number, None, spans.collect(), 1.0);
            }
            let candidate = &self.candidates[number];
            if candidate.marks.contains(&None) {
                let choice =
                    |side: usize| if candidate.marks[side].is_some() { Choice::Marked } else { Choice::Unmarked };
                let chosen = candidate.voters(self.units).map(|side| (choice(side), side)).collect();
                self.dispute(DisputeKind::MarkedOrNot, number, None, chosen, 1.0);
            }
        }
    }

    /// An annotator's choice for a block is the largest block before it that they put in the same entity.
    fn dispute_blocks(&mut self) {
        let mut anchors = self.units.for_entities(None);
        for number in 0..self.blocks.len() {
            let block = &self.blocks[number];
            let entities = block.entities.iter().enumerate().filter_map(|(side, entity)| Some((side, (*entity)?)));
            let mut named: Vec<usize> =
                entities.clone().map(|(side, entity)| *anchors[side][entity as usize].get_or_insert(number)).collect();
            named.retain(|&anchor| anchor != number);
            named.sort_unstable();
            named.dedup();
            // Annotators who name different blocks may still agree on one of them.
            let holds =
                |anchor: usize, (side, entity): (usize, u32)| self.blocks[anchor].entities[side] == Some(entity);
            named.sort_by_cached_key(|&anchor| Reverse(entities.clone().filter(|&own| holds(anchor, own)).count()));
            let choice = |own: (usize, u32)| {
                (
                    named
                        .iter()
                        .find(|&&anchor| holds(anchor, own))
                        .map_or(Choice::Apart, |&anchor| Choice::With(anchor)),
                    own.0,
                )
            };
            let chosen: Vec<_> = entities.map(choice).collect();
            self.antecedents.push(named.iter().copied());
            let (size, rest) = (
                block.candidates.len() as f64,
                named.iter().map(|&anchor| self.blocks[anchor].candidates.len()).max().unwrap_or(0) as f64,
            );
            let kind = match chosen.iter().any(|&(choice, _)| choice == Choice::Apart) {
                _ if size > 1.0 => DisputeKind::SplitOrMerged,
                true => DisputeKind::NewOrOld,
                false => DisputeKind::DifferentAntecedent,
            };
            self.dispute(kind, block.candidates[0], Some(number), chosen, 2.0 * size * rest / (size + rest));
        }
    }
}
