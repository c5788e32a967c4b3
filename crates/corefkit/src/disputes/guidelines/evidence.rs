//! What the annotators, and a person's decisions, say about the candidates of a document.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::file::Guidelines;
use crate::IdVec;
use crate::align::Side;
use crate::disputes::blocks::BlockId;
use crate::disputes::candidates::CandidateId;
use crate::disputes::detection::Disputes;
use crate::disputes::ids::SideId;
use crate::grammar::Profile;
use crate::model::{Column, EntityId, LinkTarget, MentionId, NodeId, Span};

/// The names and values of the attributes that a person gave to candidates, in the order of the decisions.
pub(crate) type DecidedAttributes = HashMap<CandidateId, Vec<(String, String)>>;

/// What the rules of the guidelines may go by, in one document.
pub(crate) struct Evidence<'a> {
    pub(super) disputes: &'a Disputes<'a>,
    pub(super) guidelines: &'a Guidelines,
    decided: DecidedAttributes,
    /// Each block's types, found when a rule first asks for them.
    types: IdVec<BlockId, OnceLock<BTreeSet<String>>>,
}

impl<'a> Evidence<'a> {
    pub fn new(disputes: &'a Disputes<'a>, guidelines: &'a Guidelines, decided: DecidedAttributes) -> Self {
        Self { disputes, guidelines, decided, types: IdVec::filled(OnceLock::new(), disputes.blocks.len()) }
    }

    /// The values that anyone gave to an attribute, in lower case. A person's last word overrides the annotators'.
    pub(super) fn values(&self, candidate: CandidateId, name: &str) -> BTreeSet<String> {
        let mut values = BTreeSet::new();
        if let Some(value) = self.decided_value(candidate, name) {
            insert_value(&mut values, value);
            return values;
        }
        for (side, mention) in self.disputes.mentions(candidate) {
            if let Some(value) = side.document().mention(mention).attribute(name) {
                insert_value(&mut values, value);
            }
        }
        values
    }

    fn decided_value(&self, candidate: CandidateId, name: &str) -> Option<&str> {
        let attributes = self.decided.get(&candidate)?;
        let (_, value) = attributes.iter().rfind(|(decided_name, _)| decided_name.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// The [values](Self::values) that any candidate of a block has for any of the attributes `names`.
    pub(super) fn block_values(&self, block: BlockId, names: &[String]) -> BTreeSet<String> {
        let mut values = BTreeSet::new();
        for &candidate in &self.disputes.blocks[block].candidates {
            for name in names {
                values.extend(self.values(candidate, name));
            }
        }
        values
    }

    /// The semantic types that anyone gave to a block's mentions, in lower case.
    pub(super) fn types(&self, block: BlockId) -> &BTreeSet<String> {
        self.types[block].get_or_init(|| self.block_values(block, &self.guidelines.type_attributes))
    }

    /// What any side knows of a candidate's type, number and class.
    pub fn profile(&self, candidate: CandidateId) -> Profile {
        let profiles = self.disputes.mentions(candidate).map(|(side, mention)| side.traits(mention).profile);
        profiles.fold(Profile::default(), Profile::merge)
    }

    /// The lemma on which a candidate's head depends: in the parse, or else in the first annotation that says.
    pub(super) fn governor(&self, candidate: CandidateId) -> Option<String> {
        let head = self.disputes.mentions(candidate).find_map(|(side, mention)| side.traits(mention).head)?;
        let annotations = self.disputes.annotations();
        annotations.parse.iter().chain(&annotations.sides).find_map(|side| governor_in(side, head))
    }

    /// For each block, those that some annotator ties to it by a link that is not identity, or as a plural and its member.
    pub(super) fn related_blocks(&self) -> RelatedBlocks {
        let mut related = RelatedBlocks::default();
        for side in self.disputes.annotations().sides.ids() {
            related.add_side(self.disputes, side);
        }
        related
    }
}

/// An empty value is no value.
fn insert_value(values: &mut BTreeSet<String>, value: &str) {
    if !value.is_empty() {
        values.insert(value.to_lowercase());
    }
}

/// The lemma, or else the word, on which the shared node `head` depends, in lower case.
fn governor_in(side: &Side, head: NodeId) -> Option<String> {
    let document = side.document();
    let node = side.document_extent(&Span::of_node(head).into())?.span().first();
    let parent = document.syntax().parents.get(node).copied().flatten()?;
    let lemma = document.syntax().value(Column::LEMMA, parent);
    let governor = if lemma.is_empty() { document.text().word(parent) } else { lemma };
    Some(governor.to_lowercase())
}

/// A symmetric relation between blocks.
#[derive(Default)]
pub(super) struct RelatedBlocks {
    by_block: HashMap<BlockId, BTreeSet<BlockId>>,
}

impl RelatedBlocks {
    pub fn related_to(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.by_block.get(&block).into_iter().flatten().copied()
    }

    fn add_side(&mut self, disputes: &Disputes, side: SideId) {
        let document = disputes.annotations().sides[side].document();
        if document.links().is_empty() && document.entities().iter().all(|entity| entity.members.is_empty()) {
            return;
        }
        let mut block_of_mention = HashMap::<MentionId, BlockId>::default();
        // An entity may be in several blocks, and the first stands for it.
        let mut block_of_entity = HashMap::<EntityId, BlockId>::default();
        for (id, block) in disputes.blocks.with_ids() {
            for &candidate in &block.candidates {
                let Some(mention) = disputes.candidates[candidate].by_side[side] else { continue };
                block_of_mention.insert(mention.id, id);
                block_of_entity.entry(document.mention(mention.id).entity).or_insert(id);
            }
        }
        for link in document.links() {
            let target = match link.target {
                LinkTarget::Mention(target) => block_of_mention.get(&target),
                LinkTarget::Entity(target) => block_of_entity.get(&target),
            };
            self.relate(block_of_mention.get(&link.source), target);
        }
        for (plural, entity) in document.entities().with_ids() {
            for member in &entity.members {
                self.relate(block_of_entity.get(&plural), block_of_entity.get(member));
            }
        }
    }

    /// A mention that is not compared has no block, and relates nothing.
    fn relate(&mut self, a: Option<&BlockId>, b: Option<&BlockId>) {
        if let (Some(&a), Some(&b)) = (a, b) {
            self.by_block.entry(a).or_default().insert(b);
            self.by_block.entry(b).or_default().insert(a);
        }
    }
}
