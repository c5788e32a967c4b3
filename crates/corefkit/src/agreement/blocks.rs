//! Gathers the annotators' mentions into what they can differ about.
//!
//! Units that are one mention with different boundaries form a *candidate*. Candidates that everyone
//! who has them puts in the same entity form a *block*.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::units::{Mark, Units};

/// Overlapping spans are one mention from this Dice coefficient on, if their heads are not known.
const ALIKE: f64 = 0.5;

/// The same, if their heads are known to differ.
const NEARLY_EQUAL: f64 = 0.8;

/// The rivals that are tried for each span or candidate, so that the work stays linear.
const TRIED: usize = 64;

/// A block of more mentions than this is taken for an entity, not for a run of anaphors.
const FEW: usize = 8;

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

    /// The annotators who have a say on whether it is a mention.
    pub fn voters<'c>(&'c self, units: &'c Units) -> impl Iterator<Item = usize> + 'c {
        let span = units.extent(self.units[0]).span();
        (0..self.marks.len()).filter(move |&side| self.marks[side].is_some() || units.omissions[side].has_marked(span))
    }

    /// Whether someone has it in an entity of two or more.
    pub fn is_linked(&self, units: &Units) -> bool {
        self.marks
            .iter()
            .zip(&units.sizes)
            .any(|(mark, sizes)| mark.is_some_and(|mark| sizes[mark.entity as usize] > 1))
    }

    /// Takes the say on its entity from those who had stopped linking, unless nobody else has it.
    fn discount_unlinked(&mut self, units: &Units) {
        let span = units.extent(self.units[0]).span();
        let has_linked = |side: usize| units.omissions[side].has_linked(span);
        if (0..self.marks.len()).any(|side| self.marks[side].is_some() && has_linked(side)) {
            for (side, mark) in self.marks.iter_mut().enumerate() {
                if let Some(mark) = mark {
                    mark.is_decided = has_linked(side);
                }
            }
        }
    }
}

/// Candidates that no annotator separates.
pub(crate) struct Block {
    /// In text order.
    pub candidates: Vec<usize>,
    /// Each annotator's entity.
    pub entities: Vec<Option<u32>>,
}

/// Joins overlapping units that no annotator has both of, the most alike first.
pub(super) fn candidates(units: &Units) -> Vec<Candidate> {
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
    for candidate in &mut all {
        candidate.units.sort_by_key(|&unit| (Reverse(units.markers(unit).count()), unit));
        candidate.discount_unlinked(units);
    }
    all.sort_by_cached_key(|candidate| candidate.units[0]);
    all
}

/// A candidate that some annotators lack joins a block with which the others agree, so that it is no dispute about links.
pub(super) fn blocks(units: &Units, candidates: &[Candidate]) -> Vec<Block> {
    let mut order: Vec<usize> = (0..candidates.len()).collect();
    let decisions = |candidate: &Candidate| candidate.marks.iter().flatten().filter(|mark| mark.is_decided).count();
    order.sort_by_cached_key(|&candidate| Reverse(decisions(&candidates[candidate])));
    let mut blocks: Vec<Block> = Vec::new();
    let mut exactly =
        HashMap::<Vec<Option<u32>>, usize>::with_capacity_and_hasher(candidates.len() / 2, Default::default());
    let (mut by_entity, mut entities) = (units.for_entities(Vec::<usize>::new()), Vec::new());
    for candidate in order {
        entities.clear();
        entities.extend(candidates[candidate].marks.iter().map(|mark| mark.and_then(Mark::decided_entity)));
        let own = || entities.iter().enumerate().filter_map(|(side, entity)| Some((side, (*entity)?)));
        let agreeing = || {
            let rivals =
                own().map(|(side, entity)| &by_entity[side][entity as usize]).min_by_key(|rivals| rivals.len())?;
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
            own().for_each(|(side, entity)| by_entity[side][entity as usize].push(block));
            exactly.insert(entities.clone(), block);
            blocks.push(Block { candidates: Vec::new(), entities: entities.clone() });
        }
        blocks[block].candidates.push(candidate);
    }
    blocks.iter_mut().for_each(|block| block.candidates.sort_unstable());
    ranked(units, blocks)
}

/// The largest first, except that a few anaphors come after the rival antecedents that annotators give them.
fn ranked(units: &Units, mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.sort_by_cached_key(|block| block.candidates[0]);
    let mut openers = units.for_entities(None);
    let rank = |(number, block): (usize, &Block)| {
        let entities = block.entities.iter().enumerate().filter_map(|(side, entity)| Some((side, (*entity)?)));
        let mut rivals: Vec<usize> =
            entities.map(|(side, entity)| *openers[side][entity as usize].get_or_insert(number)).collect();
        rivals.sort_unstable();
        let is_apart = |&other: &usize| {
            blocks[rivals[0]].entities.iter().zip(&blocks[other].entities).all(|(a, b)| a.is_none() || a != b)
        };
        let size = block.candidates.len();
        let follows = (2..=FEW).contains(&size) && !rivals.contains(&number) && rivals.iter().any(is_apart);
        rivals.iter().filter(|_| follows).map(|&rival| blocks[rival].candidates.len()).fold(size, usize::min)
    };
    let ranks: Vec<usize> = blocks.iter().enumerate().map(rank).collect();
    let mut ranked: Vec<_> = ranks.into_iter().zip(blocks).collect();
    ranked.sort_by_key(|&(rank, _)| Reverse(rank));
    ranked.into_iter().map(|(_, block)| block).collect()
}
