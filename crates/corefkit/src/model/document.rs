//! One annotation of one text.

use super::{Entity, EntityId, Extent, Format, Link, Mention, MentionId, Name, NodeId, Provenance, Syntax, Text};
use crate::{Id, IdVec, Place};

/// One annotation of one text. Make one with a [`Draft`](super::Draft), or [`Document::from_spans`].
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// What it is called.
    pub name: Name,
    /// Where it begins.
    pub place: Place,
    /// Whether an entity's label means the same in the other documents of its corpus.
    pub shares_labels: bool,
    /// Whose annotation it is, in an export that holds several.
    pub annotator: Option<String>,
    /// In a format with links, the labels of those that were taken for identity.
    pub identity_labels: Vec<String>,
    pub(crate) provenance: Provenance,
    pub(super) text: Text,
    pub(super) syntax: Syntax,
    pub(super) mentions: IdVec<MentionId, Mention>,
    pub(super) entities: IdVec<EntityId, Entity>,
    pub(super) links: Vec<Link>,
    /// The line of each node, in formats with a line for each.
    pub(super) lines: IdVec<NodeId, u32>,
}

impl Document {
    /// The format that it was read from, unless it was made in memory.
    pub fn format(&self) -> Option<Format> {
        self.provenance.format
    }

    /// The words.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The tags and the parse, as far as they were read.
    pub fn syntax(&self) -> &Syntax {
        &self.syntax
    }

    /// The mentions, in text order. No two have the same extent.
    pub fn mentions(&self) -> &IdVec<MentionId, Mention> {
        &self.mentions
    }

    /// One mention.
    pub fn mention(&self, mention: MentionId) -> &Mention {
        &self.mentions[mention]
    }

    /// The mention with just these nodes.
    pub fn mention_with(&self, extent: &Extent) -> Option<MentionId> {
        self.mentions.binary_search_by(|mention| mention.extent.cmp(extent)).ok().map(MentionId::from_index)
    }

    /// The entities, in the order of the input. An entity may have no mention.
    pub fn entities(&self) -> &IdVec<EntityId, Entity> {
        &self.entities
    }

    /// The relations other than identity.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The mentions of each entity, in text order.
    pub fn chains(&self) -> IdVec<EntityId, Vec<MentionId>> {
        let mut chains = self.entities.map(|_| Vec::new());
        for (id, mention) in self.mentions.with_ids() {
            chains[mention.entity].push(id);
        }
        chains
    }

    /// Whether `other` has the same words, and the same mentions in the same entities.
    pub(crate) fn says_the_same_as(&self, other: &Self) -> bool {
        self.has_same_extents_as(other)
            && self.text.has_same_bytes_and_nodes_as(&other.text)
            && self.sorted_chains() == other.sorted_chains()
    }

    fn has_same_extents_as(&self, other: &Self) -> bool {
        self.mentions.len() == other.mentions.len()
            && self.mentions.iter().zip(&other.mentions).all(|(a, b)| a.extent == b.extent)
    }

    /// The chains that have mentions, in an order that does not depend on the ids of their entities.
    fn sorted_chains(&self) -> Vec<Vec<MentionId>> {
        let mut chains = self.chains().into_vec();
        chains.retain(|chain| !chain.is_empty());
        chains.sort_unstable();
        chains
    }

    /// Where a node was read, as closely as that is known.
    pub fn place_of(&self, node: NodeId) -> Place {
        // Line 0 stands for no line, which is all that a format without a line for each node can say.
        let line = self.lines.get(node).copied().unwrap_or(0);
        self.place.on_line(line)
    }

    /// Where the text ends, as closely as that is known.
    pub(crate) fn place_of_last_node(&self) -> Place {
        match self.text.last_node() {
            Some(node) => self.place_of(node),
            None => self.place.on_line(0),
        }
    }
}
