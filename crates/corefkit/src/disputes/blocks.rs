//! Candidates that no annotator separates form a *block*.
//!
//! If A has the entities {1, 2, 3} and {4, 5}, and B has {1, 2} and {3, 4, 5}, the blocks are {1, 2}, {4, 5} and {3}.
//! The annotators then differ on just one thing: where the last block belongs.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::candidates::{Candidate, CandidateId};
use super::ids::SideId;
use super::units::{PerEntity, SideMention, Units, present};
use crate::IdVec;
use crate::align::ScoredEntityId;
use crate::id::id_type;

/// The blocks that are tried for a candidate that some annotators lack, so that the work stays linear.
const BLOCKS_TRIED: usize = 64;

/// A block of more mentions than this is taken for an entity, not for a run of anaphors.
const MOST_ANAPHORS: usize = 8;

id_type! {
    /// A block of one document. A dispute asks whether a block belongs with one that has a lower id.
    pub(crate) struct BlockId;
}

/// Each side's entity; none for a side that lacks the mentions, or has no say on their entity.
type EntityBySide = IdVec<SideId, Option<ScoredEntityId>>;

/// Candidates that no annotator separates.
pub(crate) struct Block {
    /// One at least, in text order.
    pub candidates: Vec<CandidateId>,
    pub entity_by_side: EntityBySide,
}

impl Block {
    pub fn size(&self) -> usize {
        self.candidates.len()
    }

    pub fn first_candidate(&self) -> CandidateId {
        self.candidates[0]
    }

    /// The sides that have it in an entity, with that entity.
    pub fn entities(&self) -> impl Iterator<Item = (SideId, ScoredEntityId)> + Clone {
        present(&self.entity_by_side)
    }

    /// Whether `side` has it in `entity`.
    pub fn is_in(&self, side: SideId, entity: ScoredEntityId) -> bool {
        self.entity_by_side[side] == Some(entity)
    }

    fn is_joined_by_anyone_to(&self, other: &Self) -> bool {
        self.entities().any(|(side, entity)| other.is_in(side, entity))
    }

    /// For each side that has it, the block of that side's entity with the lowest id: perhaps this one, which is `id`.
    ///
    /// `leading_blocks` remembers those, so the blocks must be asked in the order of their ids.
    pub(super) fn leading_blocks_of_entities(
        &self,
        id: BlockId,
        leading_blocks: &mut PerEntity<Option<BlockId>>,
    ) -> Vec<BlockId> {
        let mut found = Vec::new();
        for (side, entity) in self.entities() {
            found.push(*leading_blocks[side][entity].get_or_insert(id));
        }
        found
    }
}

/// The blocks of a document, the largest first.
///
/// A candidate that some annotators lack joins a block on which the others agree, so that it is no dispute about links.
pub(super) fn find_blocks(units: &Units, candidates: &IdVec<CandidateId, Candidate>) -> IdVec<BlockId, Block> {
    // Those on which most annotators have a say come first, so that the others find blocks to join.
    let mut order: Vec<CandidateId> = candidates.ids().collect();
    order.sort_by_cached_key(|&candidate| {
        Reverse(candidates[candidate].mentions().filter(|(_, mention)| mention.is_entity_decided).count())
    });
    let mut index = BlockIndex::new(units, candidates.len());
    // One buffer serves all candidates.
    let mut entities = EntityBySide::new();
    for candidate in order {
        entities.as_mut_vec().clear();
        entities
            .extend(candidates[candidate].by_side.iter().map(|mention| mention.and_then(SideMention::decided_entity)));
        let block = index.find(&entities).unwrap_or_else(|| index.add(&entities));
        index.blocks[block].candidates.push(candidate);
    }
    let mut blocks = index.blocks;
    for block in &mut blocks {
        block.candidates.sort_unstable();
    }
    largest_first(units, blocks)
}

/// The blocks so far, to be looked up by their entities. They are renumbered at the end.
struct BlockIndex {
    blocks: IdVec<BlockId, Block>,
    by_all_entities: HashMap<EntityBySide, BlockId>,
    by_one_entity: PerEntity<Vec<BlockId>>,
}

impl BlockIndex {
    fn new(units: &Units, candidate_count: usize) -> Self {
        Self {
            blocks: IdVec::new(),
            by_all_entities: HashMap::with_capacity_and_hasher(candidate_count / 2, Default::default()),
            by_one_entity: units.per_entity(Vec::new()),
        }
    }

    /// The block with just these entities, or else the largest that has them and those of more sides.
    fn find(&self, entities: &EntityBySide) -> Option<BlockId> {
        if let Some(&block) = self.by_all_entities.get(entities) {
            return Some(block);
        }
        // Such a block is in the list of each of the entities, so the shortest list is enough.
        let lists = present(entities).map(|(side, entity)| &self.by_one_entity[side][entity]);
        let shortest = lists.min_by_key(|list| list.len())?;
        let tried = shortest.iter().copied().take(BLOCKS_TRIED);
        tried
            .filter(|&block| present(entities).all(|(side, entity)| self.blocks[block].is_in(side, entity)))
            .max_by_key(|&block| (self.blocks[block].size(), Reverse(block)))
    }

    fn add(&mut self, entities: &EntityBySide) -> BlockId {
        let block = self.blocks.add(Block { candidates: Vec::new(), entity_by_side: entities.clone() });
        self.by_all_entities.insert(entities.clone(), block);
        for (side, entity) in present(entities) {
            self.by_one_entity[side][entity].push(block);
        }
        block
    }
}

/// Sorts by size, and blocks of one size by text order. But a few anaphors come after their rival antecedents.
///
/// If A puts "he … his" with "Al" and B puts them with "Bo", the dispute is where the pronouns belong, although they
/// are the largest of the three blocks.
fn largest_first(units: &Units, mut blocks: IdVec<BlockId, Block>) -> IdVec<BlockId, Block> {
    blocks.sort_by_cached_key(Block::first_candidate);
    let mut leading_blocks = units.per_entity(None);
    let mut sizes = Vec::with_capacity(blocks.len());
    for (id, block) in blocks.with_ids() {
        let antecedents = block.leading_blocks_of_entities(id, &mut leading_blocks);
        let mut size = block.size();
        if (2..=MOST_ANAPHORS).contains(&size) && !antecedents.contains(&id) && are_rivals(&antecedents, &blocks) {
            // It counts as no larger than any of them, and the stable sort leaves it behind them.
            for antecedent in antecedents {
                size = size.min(blocks[antecedent].size());
            }
        }
        sizes.push(size);
    }
    let mut sized: Vec<(usize, Block)> = sizes.into_iter().zip(blocks).collect();
    sized.sort_by_key(|&(size, _)| Reverse(size));
    sized.into_iter().map(|(_, block)| block).collect()
}

/// Whether one of `antecedents` is a block that nobody joins to the earliest of them.
fn are_rivals(antecedents: &[BlockId], blocks: &IdVec<BlockId, Block>) -> bool {
    let Some(&earliest) = antecedents.iter().min() else { return false };
    antecedents.iter().any(|&other| !blocks[earliest].is_joined_by_anyone_to(&blocks[other]))
}
