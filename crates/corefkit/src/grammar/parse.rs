//! Heads and maximal spans, from a parse into dependencies or into constituents.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::OnceLock;

use super::constituents::DerivedParse;
use crate::IdVec;
use crate::model::{Column, Document, Extent, NodeId, Span};

/// The relations by which a word modifies a noun, in Universal Dependencies.
const MODIFIERS: [&str; 12] =
    ["det", "amod", "nmod", "nummod", "acl", "appos", "compound", "flat", "fixed", "clf", "goeswith", "advmod"];

/// How far up a parse is followed. It also ends a cycle.
const DEEPEST: usize = 200;

/// A document's parse, as dependencies.
pub(crate) struct Parse<'a> {
    document: &'a Document,
    parents: Cow<'a, IdVec<NodeId, Option<NodeId>>>,
    /// Only for a parse into constituents: the noun phrase that each node heads.
    noun_phrases: Option<IdVec<NodeId, Option<Span>>>,
    /// Each node with all its modifiers. They are found on first use, since heads do not need them.
    projections: OnceLock<IdVec<NodeId, Span>>,
}

/// What speaks against a node as the head of a mention, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    is_punctuation: bool,
    is_empty: bool,
    depth: usize,
}

impl<'a> Parse<'a> {
    /// Nothing if the document has no parse.
    pub fn of(document: &'a Document) -> Option<Self> {
        let syntax = document.syntax();
        if !syntax.has_parse() {
            return None;
        }
        let projections = OnceLock::new();
        if syntax.parents.is_empty() {
            let DerivedParse { parents, noun_phrases } = DerivedParse::new(document);
            Some(Self { document, parents: Cow::Owned(parents), noun_phrases: Some(noun_phrases), projections })
        } else {
            Some(Self { document, parents: Cow::Borrowed(&syntax.parents), noun_phrases: None, projections })
        }
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        *self.parents.get(node)?
    }

    fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(self.parent(node), |&node| self.parent(node)).take(DEEPEST)
    }

    fn is_punctuation(&self, node: NodeId) -> bool {
        let word = self.document.text().word(node);
        !word.is_empty() && !word.chars().any(char::is_alphanumeric)
    }

    /// Of the nodes whose parent is outside: a word before punctuation and empty nodes, then the highest.
    ///
    /// Among equals it is the first, as at CorefUD. With constituents it is the last, as head rules put nouns last.
    pub fn head(&self, extent: &Extent) -> NodeId {
        let mut roots = extent.nodes().filter(|&node| self.parent(node).is_none_or(|parent| !extent.contains(parent)));
        // Only a cycle leaves no root.
        let Some(mut best) = roots.next() else { return extent.span().first() };
        let prefers_last = self.noun_phrases.is_some();
        for root in roots {
            let is_better = match self.drawbacks(root).cmp(&self.drawbacks(best)) {
                Ordering::Less => true,
                Ordering::Equal => prefers_last,
                Ordering::Greater => false,
            };
            if is_better {
                best = root;
            }
        }
        best
    }

    fn drawbacks(&self, node: NodeId) -> Drawbacks {
        Drawbacks {
            is_punctuation: self.is_punctuation(node),
            is_empty: self.document.text().empty_node(node).is_some(),
            depth: self.ancestors(node).count(),
        }
    }

    /// The extent with all the modifiers of its head, and without punctuation at its ends.
    pub fn maximal(&self, extent: &Extent, head: NodeId) -> Span {
        let whole = match self.projection(head) {
            Some(projection) => projection.hull(extent.span()),
            None => extent.span(),
        };
        let mut words = whole.nodes().filter(|&node| node == head || !self.is_punctuation(node));
        let first = words.next().unwrap_or(whole.first());
        let last = words.next_back().unwrap_or(first);
        Span::from_to(first, last)
    }

    /// Whether a parse into constituents gives the word a noun phrase of its own.
    pub fn heads_constituent(&self, node: NodeId) -> bool {
        let Some(noun_phrases) = &self.noun_phrases else { return false };
        noun_phrases.get(node).is_some_and(Option::is_some)
    }

    /// A node with all its modifiers. Nothing if the parse does not reach it.
    fn projection(&self, node: NodeId) -> Option<Span> {
        match &self.noun_phrases {
            Some(noun_phrases) => Some(noun_phrases.get(node)?.unwrap_or(Span::of_node(node))),
            None => self.projections.get_or_init(|| self.project_dependencies()).get(node).copied(),
        }
    }

    /// Each word climbs to the root, and widens every ancestor that it reaches through a modifier of that ancestor.
    ///
    /// In "the cat that Ida fed", "Ida" does not widen "fed", whose subject it is. It does widen "cat", which "fed"
    /// modifies.
    fn project_dependencies(&self) -> IdVec<NodeId, Span> {
        let mut projections: IdVec<NodeId, Span> = self.parents.ids().map(Span::of_node).collect();
        for word in self.document.text().words() {
            if self.is_punctuation(word) {
                continue;
            }
            let mut child = word;
            for ancestor in self.ancestors(word) {
                if self.modifies(child, ancestor) {
                    projections[ancestor] = projections[ancestor].hull(Span::of_node(word));
                }
                child = ancestor;
            }
        }
        projections
    }

    fn modifies(&self, child: NodeId, parent: NodeId) -> bool {
        let relation = self.document.syntax().value(Column::RELATION, child);
        let relation = relation.split_once(':').map_or(relation, |(universal, _subtype)| universal);
        // A `case` after its head is a possessive ending or a postposition.
        MODIFIERS.contains(&relation) || (relation == "case" && child > parent)
    }
}
