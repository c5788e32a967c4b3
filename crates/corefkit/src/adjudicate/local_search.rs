//! A good partition of blocks that are too many for every partition to be tried.
//!
//! Each block begins in a part of its own. In each round, every block moves to the part where it gains most, and then
//! every part merges with the one with which it gains most. A part keeps the sums of its blocks' votes, so what a block
//! gains there takes one step for each annotator, however large the part is.

use foldhash::HashMap;

use super::ballot::{Ballot, PairVotes, Weights};
use crate::align::ScoredEntityId;
use crate::disputes::{BlockId, SideId};
use crate::id::id_type;
use crate::math::Groups;
use crate::{Id, IdVec};

/// Each round gains something, and two or three are usual.
const MOST_ROUNDS: usize = 20;

/// Gains that differ by less are equal.
const ROUNDING: f64 = 1e-9;

id_type! {
    /// A block's place in its set of competing blocks.
    pub(super) struct MemberId;
}

id_type! {
    /// A part of the partition. It may have become empty.
    struct PartId;
}

/// One set of blocks that attract each other.
#[derive(Clone, Copy)]
pub(super) struct CompetingBlocks<'a> {
    pub blocks: &'a [BlockId],
    /// For each block of the document, its place in its own set, which may be another one.
    pub member_ids: &'a IdVec<BlockId, MemberId>,
}

impl CompetingBlocks<'_> {
    fn block(self, member: MemberId) -> BlockId {
        self.blocks[member.index()]
    }

    /// None if `block` is in another set.
    fn member(self, block: BlockId) -> Option<MemberId> {
        let member = self.member_ids[block];
        (self.blocks.get(member.index()) == Some(&block)).then_some(member)
    }
}

/// For each block of `set`, the place in the set of the first block of its part.
pub(super) fn local_search(ballot: &Ballot, set: CompetingBlocks, weights: &Weights) -> Vec<usize> {
    let mut search = Search::new(ballot, set, weights);
    for _ in 0..MOST_ROUNDS {
        let has_moved = search.move_blocks();
        let has_merged = search.merge_parts();
        if !has_moved && !has_merged {
            break;
        }
    }
    let mut first_members = search.part_sizes.map(|_| None);
    let mut partition = Vec::with_capacity(set.blocks.len());
    for (member, &part) in search.part_of.with_ids() {
        partition.push(first_members[part].get_or_insert(member).index());
    }
    partition
}

/// A part to join, and what that gains.
#[derive(Clone, Copy)]
struct PartToJoin {
    part: PartId,
    gain: f64,
}

struct Search<'a> {
    ballot: &'a Ballot,
    set: CompetingBlocks<'a>,
    weights: &'a Weights,
    /// For each member, the earlier and later ones that someone joins it to.
    partners: Groups<MemberId, MemberId>,
    part_of: IdVec<MemberId, PartId>,
    /// The number of each part's mentions.
    part_sizes: IdVec<PartId, i64>,
    /// The number of those that each side has: a row for each part, with a place for each side.
    mentions_by_side: Vec<i64>,
    /// The number of those that are in each entity of that side.
    mentions_by_entity: HashMap<(PartId, SideId, ScoredEntityId), i64>,
}

impl<'a> Search<'a> {
    fn new(ballot: &'a Ballot, set: CompetingBlocks<'a>, weights: &'a Weights) -> Self {
        let member_count = set.blocks.len();
        let mut pairs = Vec::new();
        for member in MemberId::all(member_count) {
            for partner in ballot.partners[set.block(member)].iter().filter_map(|&block| set.member(block)) {
                pairs.push((member, partner));
                pairs.push((partner, member));
            }
        }
        let mut search = Self {
            ballot,
            set,
            weights,
            partners: Groups::new(member_count, pairs.iter().copied()),
            part_of: IdVec::with_capacity(member_count),
            part_sizes: IdVec::with_capacity(member_count),
            mentions_by_side: Vec::new(),
            mentions_by_entity: HashMap::default(),
        };
        for member in MemberId::all(member_count) {
            let part = search.new_part();
            search.part_of.push(part);
            search.put_in(member, part);
        }
        search
    }

    fn new_part(&mut self) -> PartId {
        self.mentions_by_side.extend(std::iter::repeat_n(0, self.ballot.side_count));
        self.part_sizes.add(0)
    }

    /// Adds a member's votes to the sums of `part`. It must have been taken out of any other.
    fn put_in(&mut self, member: MemberId, part: PartId) {
        self.part_of[member] = part;
        self.add_votes(member, 1);
    }

    /// Takes a member's votes out of the sums of its part.
    fn take_out(&mut self, member: MemberId) {
        self.add_votes(member, -1);
    }

    fn add_votes(&mut self, member: MemberId, sign: i64) {
        let block = self.set.block(member);
        let part = self.part_of[member];
        let row_start = part.index() * self.ballot.side_count;
        self.part_sizes[part] += sign * self.ballot.sizes[block];
        for (side, vote) in SideId::all(self.ballot.side_count).zip(self.ballot.votes(block)) {
            self.mentions_by_side[row_start + side.index()] += sign * vote.mentions;
            *self.mentions_by_entity.entry((part, side, vote.entity)).or_default() += sign * vote.mentions;
        }
    }

    /// What a member gains by being with the mentions in the sums of `part`, which must not include its own.
    fn gain(&self, member: MemberId, part: PartId) -> f64 {
        let block = self.set.block(member);
        let in_part = &self.mentions_by_side[part.index() * self.ballot.side_count..];
        let votes = SideId::all(self.ballot.side_count).zip(self.ballot.votes(block)).map(|(side, vote)| {
            let in_same_entity = self.mentions_by_entity.get(&(part, side, vote.entity)).copied().unwrap_or(0);
            PairVotes { seen: in_part[side.index()] * vote.mentions, linked: in_same_entity * vote.mentions }
        });
        self.weights.gain(self.ballot.sizes[block] * self.part_sizes[part], votes)
    }

    /// Of the parts that hold a partner of `members`, the first with the largest `gain`, if any gains.
    fn best_part_to_join(&self, members: &[MemberId], gain: impl Fn(PartId) -> f64) -> Option<PartToJoin> {
        let partners = members.iter().flat_map(|&member| &self.partners[member]);
        let mut parts: Vec<PartId> = partners.map(|&partner| self.part_of[partner]).collect();
        // Most partners soon share one part, so this leaves little to sort.
        parts.dedup();
        parts.sort_unstable();
        parts.dedup();
        let mut best: Option<PartToJoin> = None;
        for part in parts {
            let gain = gain(part);
            if gain > best.map_or(0.0, |best| best.gain) {
                best = Some(PartToJoin { part, gain });
            }
        }
        best
    }

    /// Moves each block to the part where it gains most, or to a new one if it only loses. Says whether any moved.
    fn move_blocks(&mut self) -> bool {
        let mut has_moved = false;
        for member in self.part_of.ids() {
            self.take_out(member);
            let mut part = self.part_of[member];
            let best = self.best_part_to_join(&[member], |part| self.gain(member, part));
            // Alone, it gains 0.
            let best_gain = best.map_or(0.0, |best| best.gain);
            if best_gain > self.gain(member, part) + ROUNDING {
                part = match best {
                    Some(best) => best.part,
                    None => self.new_part(),
                };
                has_moved = true;
            }
            self.put_in(member, part);
        }
        has_moved
    }

    /// Merges each part with the one with which it gains most. Says whether any merged.
    ///
    /// It is always the smaller part whose blocks are visited and moved, so that the work stays nearly linear.
    fn merge_parts(&mut self) -> bool {
        let at_start =
            Groups::new(self.part_sizes.len(), self.part_of.with_ids().map(|(member, &part)| (part, member)));
        let mut members: IdVec<PartId, Vec<MemberId>> = at_start.iter().map(Vec::from).collect();
        let mut has_merged = false;
        for (part, members_at_start) in at_start.with_ids() {
            // One that has just been taken in waits for the next round, or a large part would be visited for each.
            if members[part].is_empty() {
                continue;
            }
            let best = self.best_part_to_join(members_at_start, |other| self.gain_of_merging(part, other, &members));
            let Some(best) = best.filter(|best| best.gain > ROUNDING) else { continue };
            let (smaller, larger) = smaller_and_larger(part, best.part, &members);
            for member in std::mem::take(&mut members[smaller]) {
                self.take_out(member);
                self.put_in(member, larger);
                members[larger].push(member);
            }
            has_merged = true;
        }
        has_merged
    }

    fn gain_of_merging(&self, part: PartId, other: PartId, members: &IdVec<PartId, Vec<MemberId>>) -> f64 {
        if part == other {
            return 0.0;
        }
        let (smaller, larger) = smaller_and_larger(part, other, members);
        members[smaller].iter().map(|&member| self.gain(member, larger)).sum()
    }
}

/// By their numbers of blocks. Of equals, `part` counts as the smaller.
fn smaller_and_larger(part: PartId, other: PartId, members: &IdVec<PartId, Vec<MemberId>>) -> (PartId, PartId) {
    if members[other].len() < members[part].len() { (other, part) } else { (part, other) }
}
