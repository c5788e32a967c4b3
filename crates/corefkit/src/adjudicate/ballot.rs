//! The annotators' votes on which blocks corefer, and the partition that agrees best with them.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::agreement::Disputes;
use crate::math::{Components, best_partition};

/// Up to this many blocks that attract each other, every partition is considered.
const EXACT: usize = 10;

/// Of the blocks in one annotator's entity, the largest that each is compared with, so that the work stays linear.
const TRIED: usize = 48;

/// Each round of the local search gains something, and two or three are usual.
const ROUNDS: usize = 20;

/// What a pair of mentions gains by being in one entity.
pub(super) struct Weights {
    pub prior: f64,
    /// For each side that has both mentions: if it keeps them apart, and if it links them.
    pub sides: Vec<[f64; 2]>,
}

/// Some mentions, counted by what each side did with them.
#[derive(Clone, Default)]
pub(super) struct Votes {
    pub size: i64,
    pub marked: Vec<i64>,
    /// By side and entity.
    pub entities: BTreeMap<(usize, u32), i64>,
}

impl Votes {
    pub fn add(&mut self, other: &Self, sign: i64) {
        self.size += sign * other.size;
        self.marked.resize(self.marked.len().max(other.marked.len()), 0);
        self.marked.iter_mut().zip(&other.marked).for_each(|(sum, term)| *sum += sign * term);
        other.entities.iter().for_each(|(&entity, count)| *self.entities.entry(entity).or_default() += sign * count);
    }

    fn gain(&self, other: &Self, weights: &Weights) -> f64 {
        let (few, many) = if self.entities.len() < other.entities.len() { (self, other) } else { (other, self) };
        let pairs = self.marked.iter().zip(&other.marked).zip(&weights.sides);
        let linked = few.entities.iter().filter_map(|(entity, count)| {
            let [apart, linked] = weights.sides[entity.0];
            Some((linked - apart) * (count * many.entities.get(entity)?) as f64)
        });
        weights.prior * (self.size * other.size) as f64
            + pairs.map(|((a, b), [apart, _])| apart * (a * b) as f64).sum::<f64>()
            + linked.sum::<f64>()
    }
}

/// The votes on one document.
pub(super) struct Ballot {
    pub blocks: Vec<Votes>,
    /// For each block, larger ones that someone joins it to, the largest first.
    rivals: Vec<Vec<usize>>,
    /// Pairs of blocks in an entity that has too many for all their pairs to be tried.
    crowded: Vec<(usize, usize)>,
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
        let mut ballot = Self { blocks: Vec::new(), rivals: Vec::new(), crowded: Vec::new() };
        let mut members = HashMap::<(usize, u32), Vec<usize>>::default();
        for (number, block) in disputes.blocks.iter().enumerate() {
            let mut votes = Votes { marked: vec![0; block.entities.len()], ..Votes::default() };
            for &candidate in block.candidates.iter().filter(|&&candidate| is_kept(candidate)) {
                votes.size += 1;
                let marks = disputes.candidates[candidate].marks.iter().enumerate();
                for (side, mark) in marks.filter_map(|(side, mark)| Some((side, (*mark)?))) {
                    votes.marked[side] += 1;
                    *votes.entities.entry((side, mark.entity)).or_default() += 1;
                }
            }
            let mut rivals = Vec::new();
            for entity in block.entities.iter().enumerate().filter_map(|(side, entity)| Some((side, (*entity)?))) {
                let earlier = members.entry(entity).or_default();
                rivals.extend(earlier.iter().take(TRIED).chain(earlier.last()));
                if votes.size > 0 {
                    let untried =
                        if earlier.len() == TRIED { &earlier[..] } else { earlier.get(TRIED..=TRIED).unwrap_or(&[]) };
                    ballot.crowded.extend(untried.iter().map(|&other| (number, other)));
                    earlier.push(number);
                }
            }
            rivals.sort_unstable();
            rivals.dedup();
            ballot.blocks.push(votes);
            ballot.rivals.push(rivals);
        }
        ballot
    }

    /// The blocks that attract each other, directly or through others.
    fn attracted(&self, weights: &Weights) -> Components {
        let mut components = Components::new(self.blocks.len());
        for (block, rivals) in self.rivals.iter().enumerate() {
            let attracts = |&&rival: &&usize| self.blocks[block].gain(&self.blocks[rival], weights) > 0.0;
            rivals.iter().filter(attracts).for_each(|&rival| components.join(block as u32, rival as u32));
        }
        components
    }

    /// The links that most annotators made, closed transitively.
    pub fn majority(&self) -> Outcome {
        let sides = vec![[-1.0, 1.0]; self.blocks.first().map_or(0, |votes| votes.marked.len())];
        let (components, _) = self.attracted(&Weights { prior: 0.0, sides }).numbered();
        self.finished(components.into_iter().map(|component| component as usize).collect(), [0, 0])
    }

    /// The partition whose pairs gain most.
    pub fn best(&self, weights: &Weights) -> Outcome {
        let mut components = self.attracted(weights);
        self.crowded.iter().for_each(|&(a, b)| components.join(a as u32, b as u32));
        let (components, count) = components.numbered();
        let mut sets = vec![Vec::new(); count];
        components.iter().enumerate().for_each(|(block, &component)| sets[component as usize].push(block));
        let (mut entities, mut searches): (Vec<usize>, _) = ((0..self.blocks.len()).collect(), [0, 0]);
        for set in sets.iter().filter(|set| set.len() > 1) {
            let parts = match set.len() {
                ..=EXACT => best_partition(set.len(), |a, b| self.blocks[set[a]].gain(&self.blocks[set[b]], weights)),
                _ => self.search(set, weights),
            };
            set.iter().zip(parts).for_each(|(&block, part)| entities[block] = set[part]);
            searches[usize::from(set.len() > EXACT)] += 1;
        }
        self.finished(entities, searches)
    }

    /// A block without a kept mention goes with its largest rival, in case a person restores one.
    fn finished(&self, mut entities: Vec<usize>, searches: [usize; 2]) -> Outcome {
        for block in (0..entities.len()).filter(|&block| self.blocks[block].size == 0) {
            entities[block] = entities[self.rivals[block].first().copied().unwrap_or(block)];
        }
        Outcome { entities, searches }
    }

    /// Moves blocks and merges parts while that gains anything.
    fn search(&self, set: &[usize], weights: &Weights) -> Vec<usize> {
        let mut rivals = vec![Vec::new(); set.len()];
        for (at, &block) in set.iter().enumerate() {
            for rival in self.rivals[block].iter().filter_map(|rival| set.binary_search(rival).ok()) {
                rivals[at].push(rival);
                rivals[rival].push(at);
            }
        }
        let mut parts: Vec<Votes> = set.iter().map(|&block| self.blocks[block].clone()).collect();
        let mut homes: Vec<usize> = (0..set.len()).collect();
        for round in 0..ROUNDS {
            let mut has_changed = false;
            // Single blocks move first, and then whole parts.
            let mut movers: Vec<Vec<usize>> = vec![Vec::new(); parts.len()];
            homes.iter().enumerate().for_each(|(at, &home)| movers[if round % 2 == 0 { at } else { home }].push(at));
            for moving in movers.iter().filter(|moving| !moving.is_empty()) {
                let (home, mut votes) = (homes[moving[0]], Votes::default());
                moving.iter().for_each(|&at| votes.add(&self.blocks[set[at]], 1));
                parts[home].add(&votes, -1);
                let mut others: Vec<usize> =
                    moving.iter().flat_map(|&at| &rivals[at]).map(|&rival| homes[rival]).collect();
                others.sort_unstable();
                others.dedup();
                let staying = votes.gain(&parts[home], weights);
                let gains = others.into_iter().map(|other| (votes.gain(&parts[other], weights), other));
                let best = gains.fold((0.0, parts.len()), |best, other| if other.0 > best.0 { other } else { best });
                let target = if best.0 > staying + 1e-9 { best.1 } else { home };
                parts.resize(parts.len().max(target + 1), Votes::default());
                parts[target].add(&votes, 1);
                moving.iter().for_each(|&at| homes[at] = target);
                has_changed |= target != home;
            }
            if !has_changed && round > 1 {
                break;
            }
        }
        let mut firsts = HashMap::default();
        homes.into_iter().enumerate().map(|(at, home)| *firsts.entry(home).or_insert(at)).collect()
    }
}
