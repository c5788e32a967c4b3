//! A sentence's enhanced graph: as given, with what it takes to connect every node to the root.
//!
//! Nodes are counted from the start of the sentence.

use foldhash::HashMap;

use super::cells;
use super::source::{Row, Source};
use super::tree::{Id, Tree};
use crate::format::notation::ANY_RELATION;
use crate::model::{Document, Span};
use crate::write::losses::{Feature, Losses};

/// An edge of the enhanced graph. Edges sort as DEPS lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge<'a> {
    pub child: u32,
    pub parent: Option<u32>,
    pub relation: &'a str,
    /// The relation of an empty node before it was made valid. None if the edge is made up.
    pub given: Option<&'a str>,
}

/// Its collections are used again for each sentence.
#[derive(Default)]
pub(super) struct Graph<'a> {
    edges: Vec<Edge<'a>>,
    /// How many of them are written.
    taken: usize,
    /// The nodes of one sentence of the source, by the ids that they have there.
    nodes: HashMap<&'a str, u32>,
    /// Each edge's parent and child, in order.
    downward: Vec<(Option<u32>, u32)>,
    is_connected: Vec<bool>,
}

impl<'a> Graph<'a> {
    pub fn build(
        &mut self,
        document: &'a Document,
        sentence: Span,
        tree: &Tree,
        source: &Source<'a>,
        losses: &mut Losses,
    ) {
        self.edges.clear();
        self.taken = 0;
        self.add_edges_of_words(document, sentence, tree, source.original_rows(), losses);
        self.add_edges_of_empty_nodes(document, sentence, tree, losses);
        self.is_connected.clear();
        self.is_connected.resize(tree.ids.len(), false);
        for edge in &self.edges {
            self.is_connected[edge.child as usize] = true;
        }
        // A node without any edge is not connected.
        self.connect(tree, source, |_| true);
        // Nor is one on a cycle. Words come first, since connecting them may connect the empty nodes too.
        for is_wanted in [|id: Id| id.is_word(), |id: Id| !id.is_word()] {
            if self.find_connected() {
                break;
            }
            losses.add(Feature::Invalid, self.connect(tree, source, is_wanted));
        }
        self.edges.sort_unstable();
        self.edges.dedup_by_key(|edge| (edge.child, edge.parent, edge.relation));
    }

    /// The edges to `child`. Each node must be asked for, in order.
    pub fn take_edges(&mut self, child: u32) -> &[Edge<'a>] {
        let rest = &self.edges[self.taken..];
        let count = rest.iter().take_while(|edge| edge.child == child).count();
        self.taken += count;
        &rest[..count]
    }

    fn add_edges_of_words(
        &mut self,
        document: &Document,
        sentence: Span,
        tree: &Tree,
        rows: &[Row<'a>],
        losses: &mut Losses,
    ) {
        let text = document.text();
        let mut start = 0;
        // Where sentences were joined, each has ids of its own.
        while (start as usize) < rows.len() {
            let end = text.sentence(text.sentence_of(sentence.start + start)).end - sentence.start;
            let part = &rows[start as usize..end as usize];
            self.nodes.clear();
            // Clearing takes as long as the map is large, so one long sentence must not leave it so.
            self.nodes.shrink_to(part.len().max(256));
            self.nodes.extend(part.iter().map(|row| row.id).zip(start..));
            for (child, row) in (start..).zip(part) {
                if row.edges == "_" || !tree.ids[child as usize].is_word() {
                    continue;
                }
                for written in row.edges.split(['|']) {
                    match self.parse_edge(child, written) {
                        Some(edge) => self.edges.push(edge),
                        None => losses.add(Feature::Invalid, 1),
                    }
                }
            }
            start = end;
        }
    }

    fn parse_edge(&self, child: u32, written: &'a str) -> Option<Edge<'a>> {
        let (id, relation) = cells::split_at(written, b':')?;
        let parent = if id == "0" { None } else { Some(*self.nodes.get(id)?) };
        let is_valid = parent != Some(child) && cells::is_enhanced_relation(relation);
        is_valid.then_some(Edge { child, parent, relation, given: Some(relation) })
    }

    fn add_edges_of_empty_nodes(&mut self, document: &'a Document, sentence: Span, tree: &Tree, losses: &mut Losses) {
        for (child, _) in (0..).zip(&tree.ids).filter(|(_, id)| !id.is_word()) {
            let empty = document.text().empty_node(sentence.start + child).expect("a node that is no word is empty");
            for dependency in &empty.dependencies {
                if dependency.parent.is_some_and(|parent| !sentence.contains(parent) || parent == empty.node) {
                    losses.add(Feature::Invalid, 1);
                    continue;
                }
                let given = dependency.relation.as_str();
                self.edges.push(Edge {
                    child,
                    parent: dependency.parent.map(|parent| parent - sentence.start),
                    relation: if cells::is_enhanced_relation(given) { given } else { ANY_RELATION },
                    given: Some(given),
                });
            }
        }
    }

    /// Gives each wanted node that is not connected its edge in the basic tree, or one to the root. Counts them.
    fn connect(&mut self, tree: &Tree, source: &Source<'a>, is_wanted: fn(Id) -> bool) -> usize {
        let before = self.edges.len();
        for (child, &id) in (0..).zip(&tree.ids) {
            if !self.is_connected[child as usize] && is_wanted(id) {
                let attachment = tree.attachments[child as usize];
                let given = source.row(child).relation;
                let relation = if id.is_word() { attachment.relation(given) } else { ANY_RELATION };
                self.edges.push(Edge { child, parent: attachment.parent(), relation, given: None });
            }
        }
        self.edges.len() - before
    }

    /// Notes which nodes can be reached from the root, and says whether all can.
    fn find_connected(&mut self) -> bool {
        self.downward.clear();
        self.downward.extend(self.edges.iter().map(|edge| (edge.parent, edge.child)));
        self.downward.sort_unstable();
        self.is_connected.fill(false);
        let mut waiting = vec![None];
        while let Some(node) = waiting.pop() {
            let from_node = &self.downward[self.downward.partition_point(|&(parent, _)| parent < node)..];
            for &(_, child) in from_node.iter().take_while(|&&(parent, _)| parent == node) {
                if !std::mem::replace(&mut self.is_connected[child as usize], true) {
                    waiting.push(Some(child));
                }
            }
        }
        self.is_connected.iter().all(|&is_connected| is_connected)
    }
}
