//! A sentence's enhanced graph, the column DEPS: as given, with what it takes to connect every node to the root.
//!
//! A word that is not connected gets its edge in the basic tree, and an empty node an edge to the root.

use super::cells;
use super::given::GivenLines;
use super::given_ids::GivenIds;
use super::tree::{RowId, Tree, node_of_row, reset, row_of_node, rows_in};
use crate::format::notation::ANY_RELATION;
use crate::id::id_type;
use crate::model::{Dependency, Document, Span};
use crate::write::losses::{Feature, Losses};
use crate::write::strings::{split_at_each, split_once_at};
use crate::{Id, IdVec};

/// An edge of the enhanced graph. Edges sort as DEPS lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge<'a> {
    pub child: RowId,
    /// None for the root, which is written as 0.
    pub parent: Option<RowId>,
    pub relation: &'a str,
    /// The relation before it was made valid. None if the edge is made up.
    pub given: Option<&'a str>,
}

/// The nodes that one round of connecting is for.
#[derive(Clone, Copy)]
enum Round {
    AllNodes,
    Words,
    EmptyNodes,
}

/// Its collections are used again for each sentence.
#[derive(Default)]
pub(super) struct Graph<'a> {
    edges: Vec<Edge<'a>>,
    /// How many of them are written.
    taken_count: usize,
    given_ids: GivenIds<'a>,
    is_connected: IdVec<RowId, bool>,
    search: Search,
}

impl<'a> Graph<'a> {
    pub fn build(&mut self, document: &'a Document, tree: &Tree, given: &GivenLines<'a>, losses: &mut Losses) {
        self.edges.clear();
        self.taken_count = 0;
        self.add_edges_of_words(document, tree, given, losses);
        self.add_edges_of_empty_nodes(document, given.sentence(), tree, losses);
        // Giving a node its first edge changes nothing that the annotation says, so it is no loss.
        reset(&mut self.is_connected, tree.numbers.len(), false);
        for edge in &self.edges {
            self.is_connected[edge.child] = true;
        }
        self.connect(Round::AllNodes, tree, given);
        // Nodes on a cycle are still cut off. Words come first, since connecting them may connect the empty nodes too.
        for round in [Round::Words, Round::EmptyNodes] {
            self.search.mark_reachable(&self.edges, &mut self.is_connected);
            if !self.is_connected.contains(&false) {
                break;
            }
            let edge_count = self.edges.len();
            self.connect(round, tree, given);
            losses.add(Feature::Invalid, self.edges.len() - edge_count);
        }
        self.edges.sort_unstable();
        self.edges.dedup_by_key(|edge| (edge.child, edge.parent, edge.relation));
    }

    /// The edges to `child`. Each node must be asked for, in order.
    pub fn take_edges(&mut self, child: RowId) -> &[Edge<'a>] {
        let rest = &self.edges[self.taken_count..];
        let count = rest.iter().take_while(|edge| edge.child == child).count();
        self.taken_count += count;
        &rest[..count]
    }

    fn add_edges_of_words(&mut self, document: &Document, tree: &Tree, given: &GivenLines<'a>, losses: &mut Losses) {
        let text = document.text();
        let rows = given.original_rows();
        let sentence = given.sentence();
        // Where sentences were joined, each has ids of its own.
        let mut start = RowId::new(0);
        while start < rows.next_id() {
            let as_read = text.sentence(text.sentence_of(node_of_row(start, sentence)));
            let end = RowId::new(as_read.end - sentence.start);
            self.given_ids.index(rows, start..end);
            for child in rows_in(start..end) {
                if rows[child].edges != "_" && tree.numbers[child].is_word() {
                    self.add_given_edges(child, rows[child].edges, losses);
                }
            }
            start = end;
        }
    }

    /// Adds the valid edges in a `cell` such as `2:nsubj|4.1:obj`.
    fn add_given_edges(&mut self, child: RowId, cell: &'a str, losses: &mut Losses) {
        for written in split_at_each(cell, b'|') {
            match self.parse_edge(child, written) {
                Some(edge) => self.edges.push(edge),
                None => losses.add(Feature::Invalid, 1),
            }
        }
    }

    fn parse_edge(&self, child: RowId, written: &'a str) -> Option<Edge<'a>> {
        let (id, relation) = split_once_at(written, b':')?;
        let parent = if id == "0" { None } else { Some(self.given_ids.find(id)?) };
        let is_valid = parent != Some(child) && cells::is_enhanced_relation(relation);
        is_valid.then_some(Edge { child, parent, relation, given: Some(relation) })
    }

    fn add_edges_of_empty_nodes(&mut self, document: &'a Document, sentence: Span, tree: &Tree, losses: &mut Losses) {
        for (child, _) in tree.numbers.with_ids().filter(|(_, number)| !number.is_word()) {
            let node = node_of_row(child, sentence);
            let empty = document.text().empty_node(node).expect("a node that is no word is empty");
            for dependency in &empty.dependencies {
                match edge_of_empty_node(child, dependency, sentence) {
                    Some(edge) => self.edges.push(edge),
                    None => losses.add(Feature::Invalid, 1),
                }
            }
        }
    }

    /// Makes up an edge for each node of the `round` that is not connected.
    fn connect(&mut self, round: Round, tree: &Tree, given: &GivenLines<'a>) {
        for (child, _) in self.is_connected.with_ids().filter(|&(_, &is_connected)| !is_connected) {
            let is_word = tree.numbers[child].is_word();
            let is_in_round = match round {
                Round::AllNodes => true,
                Round::Words => is_word,
                Round::EmptyNodes => !is_word,
            };
            if is_in_round {
                let attachment = tree.attachments[child];
                let relation = if is_word { attachment.relation(given.row(child).relation) } else { ANY_RELATION };
                self.edges.push(Edge { child, parent: attachment.parent(), relation, given: None });
            }
        }
    }
}

/// Nothing if the parent is the node itself, or in another sentence.
fn edge_of_empty_node(child: RowId, dependency: &Dependency, sentence: Span) -> Option<Edge<'_>> {
    let parent = match dependency.parent {
        Some(node) => Some(row_of_node(node, sentence)?),
        None => None,
    };
    let given = dependency.relation.as_str();
    let relation = if cells::is_enhanced_relation(given) { given } else { ANY_RELATION };
    (parent != Some(child)).then_some(Edge { child, parent, relation, given: Some(given) })
}

id_type! {
    /// The place of an edge in [`Search::downward`].
    struct EdgeId;
}

/// An edge in the linked list of those from one parent.
struct DownwardEdge {
    child: RowId,
    next: Option<EdgeId>,
}

/// A search down from the root. The edges from each node are a linked list, which needs no sorting or allocation.
#[derive(Default)]
struct Search {
    /// The start of each node's list.
    first_edges: IdVec<RowId, Option<EdgeId>>,
    downward: IdVec<EdgeId, DownwardEdge>,
    /// The nodes that were reached, and whose edges have not been followed.
    waiting: Vec<RowId>,
}

impl Search {
    fn mark_reachable(&mut self, edges: &[Edge], is_reached: &mut IdVec<RowId, bool>) {
        is_reached.fill(false);
        reset(&mut self.first_edges, is_reached.len(), None);
        self.downward.as_mut_vec().clear();
        for &Edge { child, parent, .. } in edges {
            if let Some(parent) = parent {
                let edge = self.downward.add(DownwardEdge { child, next: self.first_edges[parent] });
                self.first_edges[parent] = Some(edge);
            } else {
                self.waiting.push(child);
            }
        }
        while let Some(row) = self.waiting.pop() {
            if is_reached[row] {
                continue;
            }
            is_reached[row] = true;
            let mut next = self.first_edges[row];
            while let Some(edge) = next {
                self.waiting.push(self.downward[edge].child);
                next = self.downward[edge].next;
            }
        }
    }
}
