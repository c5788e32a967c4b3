//! A good partition of blocks that are too many for every partition to be tried.

use foldhash::HashMap;

use super::ballot::{Ballot, Weights};
use crate::math::Groups;

/// Each round gains something, and two or three are usual.
const ROUNDS: usize = 20;

/// Gains that differ by less are equal.
const ROUNDING: f64 = 1e-9;

/// Moves blocks and merges parts while that gains anything. Gives each block's part, named by its first member.
///
/// Blocks are known by their places in `set`, which `place` gives.
pub(super) fn local_search(
    ballot: &Ballot,
    set: &[u32],
    place: impl Fn(u32) -> Option<u32>,
    weights: &Weights,
) -> Vec<usize> {
    let rivals =
        |(at, &block): (u32, &u32)| ballot.rivals[block].iter().filter_map(|&own| place(own)).map(move |own| (at, own));
    let pairs = (0..).zip(set).flat_map(rivals);
    let rivals = Groups::new(set.len(), pairs.flat_map(|(a, b)| [(a, b), (b, a)]));
    let (sizes, marked, counts, homes) = Default::default();
    let mut parts = Parts { ballot, set, weights, rivals, homes, sizes, marked, counts };
    for at in 0..set.len() as u32 {
        parts.homes.push(at);
        parts.count(at, 1);
    }
    for _ in 0..ROUNDS {
        if !(parts.move_blocks() | parts.merge()) {
            break;
        }
    }
    let mut firsts = HashMap::default();
    parts.homes.into_iter().enumerate().map(|(at, home)| *firsts.entry(home).or_insert(at)).collect()
}

struct Parts<'a> {
    ballot: &'a Ballot,
    set: &'a [u32],
    weights: &'a Weights,
    rivals: Groups<u32, u32>,
    /// Each block's part.
    homes: Vec<u32>,
    /// The mentions of each part: all, by side, and by side and entity.
    sizes: Vec<i64>,
    marked: Vec<i64>,
    counts: HashMap<[u32; 3], i64>,
}

impl Parts<'_> {
    /// Adds a block's votes to those of its part, or takes them away.
    fn count(&mut self, at: u32, sign: i64) {
        let (block, home, sides) = (self.set[at as usize], self.homes[at as usize], self.ballot.sides);
        self.sizes.resize(self.sizes.len().max(home as usize + 1), 0);
        self.marked.resize(self.sizes.len() * sides, 0);
        self.sizes[home as usize] += sign * self.ballot.sizes[block as usize];
        for (side, vote) in (0..).zip(self.ballot.votes(block)) {
            self.marked[home as usize * sides + side as usize] += sign * vote.marked;
            *self.counts.entry([home, side, vote.entity]).or_default() += sign * vote.marked;
        }
    }

    /// What a block gains by being with the mentions that `part` counts.
    fn gain(&self, at: u32, part: u32) -> f64 {
        let (block, marked) = (self.set[at as usize], &self.marked[part as usize * self.ballot.sides..]);
        let sides = (0..).zip(self.ballot.votes(block)).zip(marked).map(|((side, vote), marked)| {
            [marked, self.counts.get(&[part, side, vote.entity]).unwrap_or(&0)].map(|count| count * vote.marked)
        });
        self.weights.gain(self.ballot.sizes[block as usize] * self.sizes[part as usize], sides)
    }

    /// Of the parts that hold a rival of `blocks`, the one that gains most, if any gains.
    fn best(&self, blocks: &[u32], gain: impl Fn(u32) -> f64) -> Option<(f64, u32)> {
        let mut parts: Vec<u32> =
            blocks.iter().flat_map(|&at| &self.rivals[at]).map(|&at| self.homes[at as usize]).collect();
        // Most rivals soon share one part.
        parts.dedup();
        parts.sort_unstable();
        parts.dedup();
        let gains = parts.into_iter().map(|part| (gain(part), part)).filter(|&(gain, _)| gain > 0.0);
        gains.reduce(|best, other| if other.0 > best.0 { other } else { best })
    }

    fn move_blocks(&mut self) -> bool {
        let mut has_changed = false;
        for at in 0..self.set.len() as u32 {
            self.count(at, -1);
            let (gain, part) = self.best(&[at], |part| self.gain(at, part)).unwrap_or((0.0, self.sizes.len() as u32));
            if gain > self.gain(at, self.homes[at as usize]) + ROUNDING {
                (self.homes[at as usize], has_changed) = (part, true);
            }
            self.count(at, 1);
        }
        has_changed
    }

    /// It is always the smaller part whose blocks are visited, and moved.
    fn merge(&mut self) -> bool {
        let before = Groups::new(self.sizes.len(), self.homes.iter().copied().zip(0u32..));
        let mut members: Vec<Vec<u32>> = before.iter().map(Vec::from).collect();
        let mut has_changed = false;
        for (home, blocks) in (0..).zip(before.iter()) {
            // One that has just been taken in waits for the next round, or a large part would be visited for each.
            if members[home as usize].is_empty() {
                continue;
            }
            let by_size = |part: u32| match members[part as usize].len() < members[home as usize].len() {
                true => [part, home],
                false => [home, part],
            };
            let gain = |part: u32| {
                let [small, large] = by_size(part);
                members[small as usize].iter().take_while(|_| part != home).map(|&at| self.gain(at, large)).sum()
            };
            let Some((_, part)) = self.best(blocks, gain).filter(|&(gain, _)| gain > ROUNDING) else { continue };
            let [small, large] = by_size(part);
            for at in std::mem::take(&mut members[small as usize]) {
                self.count(at, -1);
                self.homes[at as usize] = large;
                self.count(at, 1);
                members[large as usize].push(at);
            }
            has_changed = true;
        }
        has_changed
    }
}
