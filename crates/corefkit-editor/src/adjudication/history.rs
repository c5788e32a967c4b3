//! What was done to the decisions and the guidelines, so that it can be undone.

use std::collections::HashMap;

use corefkit::IdVec;
use corefkit::adjudicate::{Decision, DecisionsFile};

use super::document::GoldDocument;
use super::messages::ItemKey;
use crate::project::DocumentKey;

/// Replaces some of a document's decisions.
#[derive(Clone)]
pub struct Splice {
    pub document: DocumentKey,
    start: usize,
    removed: Vec<Decision>,
    inserted: Vec<Decision>,
}

/// The text of the guidelines file, if there is one.
#[derive(Clone)]
pub struct Rewriting {
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Clone)]
pub struct Step {
    pub description: String,
    pub splices: Vec<Splice>,
    pub guidelines: Option<Rewriting>,
    /// The item that it was about.
    pub subject: Option<ItemKey>,
}

/// One for all documents, since a group of items may be in several.
#[derive(Default)]
pub struct History {
    /// The last is the next to be undone.
    pub done: Vec<Step>,
    /// The last is the next to be redone.
    pub undone: Vec<Step>,
}

impl Splice {
    pub fn between(document: DocumentKey, before: &[Decision], after: &[Decision]) -> Self {
        let start = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        Self { document, start, removed: before[start..].into(), inserted: after[start..].into() }
    }

    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.inserted.is_empty()
    }

    pub fn applied_to(&self, decisions: &[Decision]) -> Vec<Decision> {
        [&decisions[..self.start], &self.inserted].concat()
    }
}

impl Step {
    pub fn reversed(mut self) -> Self {
        for splice in &mut self.splices {
            std::mem::swap(&mut splice.removed, &mut splice.inserted);
        }
        if let Some(Rewriting { before, after }) = &mut self.guidelines {
            std::mem::swap(before, after);
        }
        self
    }
}

impl History {
    /// A step for each decision that `file` has on any of `documents`, which are as it leaves them.
    pub fn of_stored(file: &DecisionsFile, documents: &IdVec<DocumentKey, GoldDocument>) -> Self {
        let mut keys = HashMap::new();
        for (key, document) in documents.with_ids() {
            keys.extend(document.settled.names.iter().map(|name| (name, key)));
        }
        let mut counts = documents.map(|_| 0);
        let mut done = Vec::new();
        for decision in file.decisions() {
            let Some(&document) = keys.get(&decision.document) else { continue };
            let splice =
                Splice { document, start: counts[document], removed: Vec::new(), inserted: vec![decision.clone()] };
            counts[document] += 1;
            done.push(Step {
                description: format!("From an earlier sitting or a sheet: {}", decision.sentence()),
                splices: vec![splice],
                guidelines: None,
                subject: None,
            });
        }
        Self { done, undone: Vec::new() }
    }

    /// After a new step, what was undone can no longer be redone.
    pub fn add(&mut self, step: Step) {
        self.undone.clear();
        self.done.push(step);
    }
}

pub fn descriptions(steps: &[Step]) -> Vec<String> {
    steps.iter().map(|step| step.description.clone()).collect()
}
