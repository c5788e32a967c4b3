//! Finds the decisions on which annotators differ: one dispute for each, however many pairs of mentions it touches.
//!
//! Blocks are numbered roughly from the largest down, and not in text order. An entity's *leading* block is the one with
//! the lowest id. A block's *antecedents* are the leading blocks of the entities that annotators put it in, other than
//! itself. So an antecedent has a lower id, but may come later in the text.

use std::cmp::Reverse;

use super::annotations::AlignedAnnotations;
use super::blocks::{Block, BlockId, find_blocks};
use super::candidates::{Candidate, CandidateId, find_candidates};
use super::dispute::{Claim, Dispute, DisputeKind, Reading};
use super::ids::SideId;
use super::units::Units;
use crate::IdVec;
use crate::align::Side;
use crate::math::Groups;
use crate::model::{Extent, MentionId};
use crate::settings::Singletons;

/// What a dispute over one mention, or over its boundary, has at stake.
const ONE_MENTION: f64 = 1.0;

/// All that the annotators of one document differ about.
pub(crate) struct Disputes<'a> {
    pub units: Units<'a>,
    pub candidates: IdVec<CandidateId, Candidate>,
    pub blocks: IdVec<BlockId, Block>,
    /// For each block, its antecedents, the commonest first, disputed or not.
    pub antecedents: Groups<BlockId, BlockId>,
    /// Those about blocks, then those about candidates.
    pub list: Vec<Dispute>,
}

/// What one side says. They sort by claim.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SideClaim {
    claim: Claim,
    side: SideId,
}

impl<'a> Disputes<'a> {
    /// With [`Singletons::Drop`], the candidates that nobody links are left out.
    ///
    /// `units` must have the singletons even then. One annotator's singleton may be another's anaphor, and that is a
    /// dispute over a link.
    pub fn find(units: Units<'a>, singletons: Singletons) -> Self {
        let mut candidates = find_candidates(&units);
        if singletons == Singletons::Drop {
            candidates.as_mut_vec().retain(|candidate| candidate.is_linked(&units));
        }
        let blocks = find_blocks(&units, &candidates);
        let antecedents = find_antecedents(&units, &blocks);
        let mut disputes = Self { units, candidates, blocks, antecedents, list: Vec::new() };
        let mut list: Vec<Dispute> = disputes.blocks.ids().filter_map(|block| disputes.over_entity(block)).collect();
        for candidate in disputes.candidates.ids() {
            list.extend(disputes.over_boundary(candidate));
            list.extend(disputes.over_marking(candidate));
        }
        disputes.list = list;
        disputes
    }

    pub fn annotations(&self) -> &'a AlignedAnnotations<'a> {
        self.units.annotations
    }

    /// A candidate's commonest extent, in the shared coordinates.
    pub fn extent(&self, candidate: CandidateId) -> &Extent {
        self.units.extent(self.candidates[candidate].main_unit())
    }

    /// The candidates that a dispute is about: one, or all of its block.
    pub fn candidates_in<'d>(&'d self, dispute: &'d Dispute) -> &'d [CandidateId] {
        match dispute.block {
            Some(block) => &self.blocks[block].candidates,
            None => std::slice::from_ref(&dispute.candidate),
        }
    }

    /// Each side that has a candidate, with its mention.
    pub fn mentions(&self, candidate: CandidateId) -> impl Iterator<Item = (&'a Side<'a>, MentionId)> + Clone {
        let sides = &self.annotations().sides;
        self.candidates[candidate].mentions().map(move |(side, mention)| (&sides[side], mention.id))
    }

    /// The first side that has a candidate's commonest extent, with its mention.
    pub fn first_mention(&self, candidate: CandidateId) -> (&'a Side<'a>, MentionId) {
        self.units.first_mention(self.candidates[candidate].main_unit())
    }

    /// The candidate of `block` that is last before `candidate`, or else its first.
    pub fn nearest(&self, block: BlockId, candidate: CandidateId) -> CandidateId {
        let members = &self.blocks[block].candidates;
        let earlier_count = members.partition_point(|&member| member < candidate);
        members[earlier_count.saturating_sub(1)]
    }

    /// Each side claims the commonest of the block's antecedents that it has in the same entity, if any.
    ///
    /// A side abstains if it lacks the block's mentions, or had stopped linking there.
    fn over_entity(&self, id: BlockId) -> Option<Dispute> {
        let block = &self.blocks[id];
        let antecedents = &self.antecedents[id];
        let mut claims = Vec::new();
        for (side, entity) in block.entities() {
            let antecedent = antecedents.iter().find(|&&antecedent| self.blocks[antecedent].is_in(side, entity));
            claims.push(SideClaim { claim: antecedent.copied().map_or(Claim::Apart, Claim::With), side });
        }
        let readings = rival_readings(claims)?;
        let kind = if block.size() > 1 {
            DisputeKind::SplitOrMerged
        } else if readings.iter().any(|reading| reading.claim == Claim::Apart) {
            DisputeKind::NewOrOld
        } else {
            DisputeKind::DifferentAntecedent
        };
        // Joining s mentions to t others costs 2st / (s + t), which is what B³ loses in mentions. Here s is the size
        // of the block, and t that of its largest antecedent.
        let sizes = antecedents.iter().map(|&antecedent| self.blocks[antecedent].size());
        let other_size = sizes.max().expect("of two readings, one has an antecedent") as f64;
        let size = block.size() as f64;
        let at_stake = 2.0 * size * other_size / (size + other_size);
        let cost = at_stake * self.differing_share(readings.iter().map(Reading::votes));
        Some(Dispute { kind, candidate: block.first_candidate(), block: Some(id), readings, cost })
    }

    fn over_boundary(&self, candidate: CandidateId) -> Option<Dispute> {
        let units = &self.candidates[candidate].units;
        if units.len() == 1 {
            return None;
        }
        let mut claims = Vec::new();
        for &unit in units {
            claims.extend(self.units.mentions(unit).map(|(side, _)| SideClaim { claim: Claim::Span(unit), side }));
        }
        self.over_candidate(DisputeKind::Boundary, candidate, claims)
    }

    fn over_marking(&self, id: CandidateId) -> Option<Dispute> {
        let candidate = &self.candidates[id];
        if !candidate.by_side.contains(&None) {
            return None;
        }
        let mut claims = Vec::new();
        for side in candidate.voters(&self.units) {
            let claim = if candidate.by_side[side].is_some() { Claim::Marked } else { Claim::Unmarked };
            claims.push(SideClaim { claim, side });
        }
        self.over_candidate(DisputeKind::MarkedOrNot, id, claims)
    }

    fn over_candidate(&self, kind: DisputeKind, candidate: CandidateId, claims: Vec<SideClaim>) -> Option<Dispute> {
        let readings = rival_readings(claims)?;
        let cost = ONE_MENTION * self.differing_share(readings.iter().map(Reading::votes));
        Some(Dispute { kind, candidate, block: None, readings, cost })
    }

    /// Of all ordered pairs of the document's annotators, the share who have different readings. One who abstains
    /// differs from nobody.
    pub fn differing_share(&self, votes_by_reading: impl Iterator<Item = usize> + Clone) -> f64 {
        let voters: usize = votes_by_reading.clone().sum();
        // Both this and voters² pair each voter with themselves too, which cancels in their difference.
        let agreeing_pairs: usize = votes_by_reading.map(|votes| votes * votes).sum();
        let sides = self.units.side_count();
        (voters * voters - agreeing_pairs) as f64 / (sides * (sides - 1)) as f64
    }
}

/// For each block, its antecedents, the commonest first.
fn find_antecedents(units: &Units, blocks: &IdVec<BlockId, Block>) -> Groups<BlockId, BlockId> {
    // The first block to be seen in an entity is noted as its leading one, so the loop must go in the order of ids.
    let mut leading_blocks = units.per_entity(None);
    let mut by_block = Groups::default();
    for (id, block) in blocks.with_ids() {
        let mut antecedents = block.leading_blocks_of_entities(id, &mut leading_blocks);
        antecedents.retain(|&antecedent| antecedent != id);
        antecedents.sort_unstable();
        antecedents.dedup();
        // Annotators whose entities have different leading blocks may still agree on one, which then comes first.
        antecedents.sort_by_cached_key(|&antecedent| {
            Reverse(block.entities().filter(|&(side, entity)| blocks[antecedent].is_in(side, entity)).count())
        });
        by_block.push(antecedents);
    }
    by_block
}

/// Gathers equal claims into readings, the commonest first. None if all sides claim the same.
fn rival_readings(mut claims: Vec<SideClaim>) -> Option<Vec<Reading>> {
    claims.sort_unstable();
    if claims.first()?.claim == claims.last()?.claim {
        return None;
    }
    let mut readings: Vec<Reading> = Vec::new();
    for SideClaim { claim, side } in claims {
        match readings.last_mut() {
            Some(reading) if reading.claim == claim => reading.sides.push(side),
            _ => readings.push(Reading { claim, sides: vec![side] }),
        }
    }
    readings.sort_by_key(|reading| Reverse(reading.votes()));
    Some(readings)
}
