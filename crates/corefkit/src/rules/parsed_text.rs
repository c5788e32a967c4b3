//! The dependencies of words and of empty nodes alike.

use crate::Id;
use crate::grammar::Tagged;
use crate::model::{Column, Dependency, Document, NodeId, Span};

/// How many nodes before a head, and from it on, are searched for its dependents.
const SEARCHED_BEFORE: u32 = 30;
const SEARCHED_FROM: u32 = 6;

/// A document's words with their tags and parse, as far as it has those. The rules never see its entities.
pub(crate) struct ParsedText<'a> {
    pub tagged: Tagged<'a>,
}

impl<'a> ParsedText<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { tagged: Tagged::of(document) }
    }

    pub fn document(&self) -> &'a Document {
        self.tagged.document
    }

    /// The value of a feature such as `Gender`, or an empty string.
    pub fn feature(&self, node: NodeId, name: &str) -> &'a str {
        self.tagged.tags.feature(node, name)
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        let parse = self.tagged.parse.as_ref()?;
        parse.parent(node).or_else(|| self.dependency_of_empty_node(node)?.parent)
    }

    /// The relation to the parent, or an empty string.
    pub fn relation(&self, node: NodeId) -> &'a str {
        let relation = self.document().syntax().value(Column::RELATION, node);
        if !relation.is_empty() {
            return relation;
        }
        self.dependency_of_empty_node(node).map_or("", |dependency| &dependency.relation)
    }

    /// An empty node is no part of the parse, but names its parents itself.
    fn dependency_of_empty_node(&self, node: NodeId) -> Option<&'a Dependency> {
        self.document().text().empty_node(node)?.dependencies.first()
    }

    /// `node`, its parent, and so on. It does not end if the parse has a cycle.
    pub fn path_to_root(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// The dependents of `head`, as far as they are near.
    pub fn children(&self, head: NodeId) -> impl Iterator<Item = NodeId> {
        let parsed_nodes = if self.tagged.parse.is_some() { self.document().text().node_count() } else { 0 };
        let start = head.number().saturating_sub(SEARCHED_BEFORE);
        let end = (head.number() + SEARCHED_FROM).min(parsed_nodes);
        Span::new(start, end).nodes().filter(move |&node| self.parent(node) == Some(head))
    }
}
