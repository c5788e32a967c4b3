//! Finds the parents in a sentence. A row may name a later one as its parent, so this waits for the sentence's end.

use super::columns::{NO_PARENT, parse_number};
use super::notation::{self, ANY_RELATION, Note};
use crate::model::{Dependency, Draft, NodeId};

pub(super) struct WordRow {
    /// The number in its column ID.
    pub id: u32,
    pub node: NodeId,
    /// The number in its column HEAD, or [`NO_PARENT`].
    pub parent_id: u32,
}

pub(super) struct EmptyRow<'a> {
    /// Such as `3.1`.
    pub id: &'a str,
    pub node: NodeId,
    /// Its column DEPS, such as `2:nsubj|5:obj`.
    pub edges: &'a str,
    /// Its column MISC, if that may have a [`Note`].
    pub notes: &'a str,
}

/// The rows of the sentence that is being read.
#[derive(Default)]
pub(super) struct Sentence<'a> {
    /// Their ids rise.
    pub words: Vec<WordRow>,
    pub empty_nodes: Vec<EmptyRow<'a>>,
}

impl Sentence<'_> {
    /// Ends the sentence in `draft`, and sets the parents of its nodes. Its lists are emptied, to serve the next one.
    pub fn end(&mut self, draft: &mut Draft) {
        draft.text.end_sentence();
        for word in &self.words {
            draft.syntax.parents[word.node] = self.find_word(word.parent_id);
        }
        self.empty_nodes.sort_unstable_by_key(|empty| (empty.id, empty.node));
        for empty in &self.empty_nodes {
            let mut dependencies = empty.edges.split('|').filter_map(|edge| self.parse_edge(edge)).collect();
            restore_dependencies(&mut dependencies, empty.notes);
            draft.syntax.parents[empty.node] = dependencies.first().and_then(|first| first.parent);
            draft.text.set_dependencies(empty.node, dependencies);
        }
        self.words.clear();
        self.empty_nodes.clear();
    }

    #[inline]
    fn find_word(&self, id: u32) -> Option<NodeId> {
        if id == NO_PARENT {
            return None;
        }
        // Ids nearly always count up without gaps, and then no search is needed.
        let usual_position = id.wrapping_sub(self.words.first()?.id) as usize;
        if let Some(word) = self.words.get(usual_position)
            && word.id == id
        {
            return Some(word.node);
        }
        let position = self.words.binary_search_by_key(&id, |word| word.id).ok()?;
        Some(self.words[position].node)
    }

    /// The empty nodes must be sorted by id.
    fn find_empty_node(&self, id: &str) -> Option<NodeId> {
        let position = self.empty_nodes.binary_search_by_key(&id, |empty| empty.id).ok()?;
        Some(self.empty_nodes[position].node)
    }

    /// An edge such as `2:nsubj`. Nothing if the sentence lacks that parent.
    fn parse_edge(&self, edge: &str) -> Option<Dependency> {
        let (id, relation) = edge.split_once(':')?;
        let parent = if id == "0" {
            None
        } else if let Some(number) = parse_number(id) {
            Some(self.find_word(number)?)
        } else {
            Some(self.find_empty_node(id)?)
        };
        Some(Dependency { parent, relation: relation.into() })
    }
}

/// Takes back the parent and the relations that the writer made up for an empty node, to make it valid.
fn restore_dependencies(dependencies: &mut Vec<Dependency>, notes: &str) {
    if let [sole] = dependencies.as_slice()
        && Note::Head.read(notes, &sole.relation).is_some()
    {
        dependencies.clear();
    }
    if let Some(given) = Note::Relations.find(notes) {
        for (dependency, relation) in dependencies.iter_mut().zip(given.split(',')) {
            if dependency.relation == ANY_RELATION {
                dependency.relation = notation::decoded(relation).into();
            }
        }
    }
}
