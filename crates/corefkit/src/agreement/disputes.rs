//! The decisions on which annotators differ: one for each, however many pairs of mentions it touches.
//!
//! Units that are one mention with different boundaries form a *candidate*. Candidates that everyone
//! who has them puts in the same entity form a *block*. A dispute is about a candidate, or about where a block belongs.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::units::{Mark, Units};
use crate::choice::choice;
use crate::model::Extent;

/// Overlapping spans are one mention from this Dice coefficient on, if their heads are not known.
const ALIKE: f64 = 0.5;

/// The same, if their heads are known to differ.
const NEARLY_EQUAL: f64 = 0.8;

/// The rivals that are tried for each span or candidate, so that the work stays linear.
const TRIED: usize = 64;

choice! {
    /// What annotators differ about.
    pub enum Kind {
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

/// One mention, whatever its boundaries.
pub(crate) struct Candidate {
    /// Its units, the one with most annotators first.
    pub units: Vec<usize>,
    pub marks: Vec<Option<Mark>>,
}

impl Candidate {
    pub fn support(&self) -> usize {
        self.marks.iter().flatten().count()
    }
}

/// Candidates that no annotator separates.
pub(crate) struct Block {
    /// In text order.
    pub candidates: Vec<usize>,
    /// Each annotator's entity.
    pub entities: Vec<Option<u32>>,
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
    pub kind: Kind,
    /// The candidate that it is about; for a block, its first.
    pub candidate: usize,
    pub block: Option<usize>,
    /// Each choice with the annotators who made it, the commonest first.
    pub choices: Vec<(Choice, Vec<usize>)>,
    /// The mentions' worth of B³ at stake, times the share of pairs of annotators who differ.
    pub cost: f64,
}

/// All that the annotators of one document differ about.
pub(crate) struct Disputes<'a> {
    pub units: &'a Units<'a>,
    /// In text order.
    pub candidates: Vec<Candidate>,
    /// The largest first.
    pub blocks: Vec<Block>,
    pub disputes: Vec<Dispute>,
}

impl<'a> Disputes<'a> {
    pub fn of(units: &'a Units<'a>) -> Self {
        let candidates = candidates(units);
        let mut found = Self { units, blocks: blocks(&candidates), candidates, disputes: Vec::new() };
        found.dispute_blocks();
        found.dispute_mentions();
        found
    }

    pub fn extent(&self, candidate: usize) -> &'a Extent {
        self.units.extent(self.candidates[candidate].units[0])
    }

    fn dispute(
        &mut self,
        kind: Kind,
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
                self.dispute(Kind::Boundary, number, None, spans.collect(), 1.0);
            }
            let marks = &self.candidates[number].marks;
            if marks.contains(&None) {
                let marked = marks.iter().map(|mark| if mark.is_some() { Choice::Marked } else { Choice::Unmarked });
                self.dispute(Kind::MarkedOrNot, number, None, marked.zip(0..).collect(), 1.0);
            }
        }
    }

    /// An annotator's choice for a block is the largest block before it that they put in the same entity.
    fn dispute_blocks(&mut self) {
        let mut anchors: Vec<Vec<Option<usize>>> =
            self.units.sizes.iter().map(|sizes| vec![None; sizes.len()]).collect();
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
            let (size, rest) = (
                block.candidates.len() as f64,
                named.iter().map(|&anchor| self.blocks[anchor].candidates.len()).max().unwrap_or(0) as f64,
            );
            let kind = match chosen.iter().any(|&(choice, _)| choice == Choice::Apart) {
                _ if size > 1.0 => Kind::SplitOrMerged,
                true => Kind::NewOrOld,
                false => Kind::DifferentAntecedent,
            };
            self.dispute(kind, block.candidates[0], Some(number), chosen, 2.0 * size * rest / (size + rest));
        }
    }
}

/// Joins overlapping units that no annotator has both of, the most alike first.
fn candidates(units: &Units) -> Vec<Candidate> {
    let partial: Vec<usize> = (0..units.len()).filter(|&unit| units.marks(unit).contains(&None)).collect();
    let head = |unit: usize| Some(units.first(unit)).and_then(|(side, mention)| side.traits(mention).head);
    let mut joins = Vec::new();
    for (at, &a) in partial.iter().enumerate() {
        let ours = units.extent(a);
        for &b in partial[at + 1..].iter().take(TRIED).take_while(|&&b| units.extent(b).span().start < ours.span().end)
        {
            let dice = 2.0 * f64::from(ours.overlap(units.extent(b))) / f64::from(ours.size() + units.extent(b).size());
            let same_head = head(a).zip(head(b)).map(|(a, b)| a == b);
            if dice >= same_head.map_or(ALIKE, |same| if same { 0.0 } else { NEARLY_EQUAL }) {
                joins.push((dice + f64::from(same_head == Some(true)), a, b));
            }
        }
    }
    joins.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut all: Vec<Candidate> =
        (0..units.len()).map(|unit| Candidate { units: vec![unit], marks: units.marks(unit).into() }).collect();
    let mut homes: Vec<usize> = (0..units.len()).collect();
    for (_, a, b) in joins {
        let Ok([home, other]) = all.get_disjoint_mut([homes[a], homes[b]]) else { continue };
        if home.marks.iter().zip(&other.marks).all(|(ours, theirs)| ours.is_none() || theirs.is_none()) {
            home.marks.iter_mut().zip(&other.marks).for_each(|(ours, theirs)| *ours = ours.or(*theirs));
            other.units.iter().for_each(|&unit| homes[unit] = homes[a]);
            home.units.append(&mut other.units);
        }
    }
    all.retain(|candidate| !candidate.units.is_empty());
    all.iter_mut()
        .for_each(|candidate| candidate.units.sort_by_key(|&unit| (Reverse(units.markers(unit).count()), unit)));
    all.sort_by_key(|candidate| candidate.units[0]);
    all
}

/// A candidate that some annotators lack joins a block with which the others agree, so that it is no dispute about links.
fn blocks(candidates: &[Candidate]) -> Vec<Block> {
    let mut order: Vec<usize> = (0..candidates.len()).collect();
    order.sort_by_cached_key(|&candidate| Reverse(candidates[candidate].support()));
    let mut blocks: Vec<Block> = Vec::new();
    let (mut exactly, mut by_entity) =
        (HashMap::<Vec<Option<u32>>, usize>::default(), HashMap::<(usize, u32), Vec<usize>>::default());
    for candidate in order {
        let entities: Vec<Option<u32>> =
            candidates[candidate].marks.iter().map(|mark| mark.map(|mark| mark.entity)).collect();
        let own = || entities.iter().enumerate().filter_map(|(side, entity)| Some((side, (*entity)?)));
        let agreeing = || {
            let rivals = own()
                .map(|own| by_entity.get(&own).map_or(&[][..], Vec::as_slice))
                .min_by_key(|rivals| rivals.len())?;
            let agrees = |&&block: &&usize| own().all(|(side, entity)| blocks[block].entities[side] == Some(entity));
            rivals
                .iter()
                .take(TRIED)
                .filter(agrees)
                .max_by_key(|&&block| (blocks[block].candidates.len(), Reverse(block)))
                .copied()
        };
        let block = exactly.get(&entities).copied().or_else(agreeing).unwrap_or(blocks.len());
        if block == blocks.len() {
            own().for_each(|own| by_entity.entry(own).or_default().push(block));
            exactly.insert(entities.clone(), block);
            blocks.push(Block { candidates: Vec::new(), entities });
        }
        blocks[block].candidates.push(candidate);
    }
    blocks.iter_mut().for_each(|block| block.candidates.sort_unstable());
    blocks.sort_by_key(|block| (Reverse(block.candidates.len()), block.candidates[0]));
    blocks
}
