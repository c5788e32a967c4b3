//! The annotators' votes on which blocks corefer, and the partition that agrees best with them.

use super::local_search::local_search;
use crate::agreement::Disputes;
use crate::math::{Components, Groups, best_partition};

/// Up to this many blocks that attract each other, every partition is considered.
const EXACT: usize = 10;

/// Of the blocks in one annotator's entity, the largest that each is compared with, so that the work stays linear.
const TRIED: usize = 48;

/// What a pair of mentions gains by being in one entity.
pub(super) struct Weights {
    pub prior: f64,
    /// For each side that has both mentions: if it keeps them apart, and if it links them.
    pub sides: Vec<[f64; 2]>,
}

/// What one side did with a block: the entity, and how many of the kept mentions it has.
#[derive(Clone, Copy, Default)]
pub(super) struct Vote {
    pub entity: u32,
    pub marked: i64,
}

impl Weights {
    /// What some mentions gain by joining others, from the pairs of one of each: all of them and, for each side,
    /// those of which it has both, and those that it links.
    pub fn gain(&self, pairs: i64, sides: impl Iterator<Item = [i64; 2]>) -> f64 {
        let side = |([seen, linked], [if_apart, if_linked]): ([i64; 2], &[f64; 2])| {
            if_apart * (seen - linked) as f64 + if_linked * linked as f64
        };
        self.prior * pairs as f64 + sides.zip(&self.sides).map(side).sum::<f64>()
    }
}

/// The votes on one document.
pub(super) struct Ballot {
    /// Each block's number of kept mentions.
    pub sizes: Vec<i64>,
    pub sides: usize,
    votes: Vec<Vote>,
    /// For each block, larger ones that someone joins it to, the largest first.
    pub rivals: Groups<u32, u32>,
    /// Pairs of blocks in an entity that has too many for all their pairs to be tried.
    crowded: Vec<(u32, u32)>,
}

/// Each block's entity, named by one of the blocks.
pub(super) struct Outcome {
    pub entities: Vec<usize>,
    /// The sets of competing blocks that were searched exactly, and locally.
    pub searches: [usize; 2],
}

impl Ballot {
    /// Only the candidates that are kept have a vote.
    pub fn of(disputes: &Disputes, is_kept: impl Fn(usize) -> bool) -> Self {
        let (mut sizes, mut votes, mut crowded) = (Vec::new(), Vec::new(), Vec::new());
        let (mut all_rivals, mut rivals) = (Groups::default(), Vec::new());
        // For each side and entity, its blocks so far.
        let mut members = disputes.units.for_entities(Vec::<u32>::new());
        for (number, block) in (0..).zip(&disputes.blocks) {
            let kept = block.candidates.iter().filter(|&&candidate| is_kept(candidate));
            let size = kept.clone().count() as i64;
            for (side, &entity) in block.entities.iter().enumerate() {
                let marked = kept
                    .clone()
                    .filter(|&&own| disputes.candidates[own].marks[side].is_some_and(|mark| mark.is_decided))
                    .count();
                votes.push(Vote { entity: entity.unwrap_or_default(), marked: marked as i64 });
                let Some(earlier) = entity.map(|entity| &mut members[side][entity as usize]) else { continue };
                rivals.extend(earlier.iter().take(TRIED).chain(earlier.last()));
                if size > 0 {
                    let untried =
                        if earlier.len() == TRIED { &earlier[..] } else { earlier.get(TRIED..=TRIED).unwrap_or(&[]) };
                    crowded.extend(untried.iter().map(|&other| (number, other)));
                    earlier.push(number);
                }
            }
            rivals.sort();
            rivals.dedup();
            all_rivals.push(rivals.drain(..));
            sizes.push(size);
        }
        Self { sizes, sides: members.len(), votes, rivals: all_rivals, crowded }
    }

    /// Each side's vote on a block.
    pub fn votes(&self, block: u32) -> &[Vote] {
        &self.votes[block as usize * self.sides..][..self.sides]
    }

    fn gain(&self, a: u32, b: u32, weights: &Weights) -> f64 {
        let pairs =
            |(a, b): (&Vote, &Vote)| [a.marked * b.marked, a.marked * b.marked * i64::from(a.entity == b.entity)];
        weights
            .gain(self.sizes[a as usize] * self.sizes[b as usize], self.votes(a).iter().zip(self.votes(b)).map(pairs))
    }

    /// For each block, the set of those that attract each other or are `joined`, directly or through others.
    fn attracted(&self, weights: &Weights, joined: &[(u32, u32)]) -> (Vec<u32>, usize) {
        let mut components = Components::new(self.sizes.len());
        joined.iter().for_each(|&(a, b)| components.join(a, b));
        for (block, rivals) in (0..).zip(self.rivals.iter()) {
            for &rival in rivals {
                if !components.are_joined(block, rival) && self.gain(block, rival, weights) > 0.0 {
                    components.join(block, rival);
                }
            }
        }
        components.numbered()
    }

    /// The links that most annotators made, closed transitively.
    pub fn majority(&self) -> Outcome {
        let (components, _) = self.attracted(&Weights { prior: 0.0, sides: vec![[-1.0, 1.0]; self.sides] }, &[]);
        self.finished(components.into_iter().map(|component| component as usize).collect(), [0, 0])
    }

    /// The partition whose pairs gain most.
    pub fn best(&self, weights: &Weights) -> Outcome {
        let (components, count) = self.attracted(weights, &self.crowded);
        let sets = Groups::new(count, components.iter().copied().zip(0u32..));
        let (mut entities, mut searches): (Vec<usize>, _) = ((0..self.sizes.len()).collect(), [0, 0]);
        let mut places = vec![0; self.sizes.len()];
        sets.iter().flat_map(|set| set.iter().zip(0..)).for_each(|(&block, at)| places[block as usize] = at);
        for set in sets.iter().filter(|set| set.len() > 1) {
            let place = |block: u32| Some(places[block as usize]).filter(|&at| set.get(at as usize) == Some(&block));
            let parts = match set.len() {
                ..=EXACT => best_partition(set.len(), |a, b| self.gain(set[a], set[b], weights)),
                _ => local_search(self, set, place, weights),
            };
            set.iter().zip(parts).for_each(|(&block, part)| entities[block as usize] = set[part] as usize);
            searches[usize::from(set.len() > EXACT)] += 1;
        }
        self.finished(entities, searches)
    }

    /// A block without a kept mention goes with its largest rival, in case a person restores one.
    fn finished(&self, mut entities: Vec<usize>, searches: [usize; 2]) -> Outcome {
        for block in (0..entities.len()).filter(|&block| self.sizes[block] == 0) {
            entities[block] = entities[self.rivals[block as u32].first().map_or(block, |&rival| rival as usize)];
        }
        Outcome { entities, searches }
    }
}
