//! Which decisions are about which mention, and whether each still holds.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::decisions::{Action, Decision};
use super::gold::GoldMentionId;
use crate::IdVec;
use crate::disputes::DisputeKind;
use crate::id::id_type;

id_type! {
    /// The place of a decision among those on one document.
    pub(super) struct DecisionId;
}

/// What can be decided about a mention. Unlike the kind of an item, it stays the same when a revision adds an antecedent.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// Whether it is a mention.
    Existence,
    /// Its boundaries.
    Span,
    /// What it refers to.
    Entity,
    /// The attribute with this name, in lower case.
    Attribute(String),
    /// Its links other than identity.
    Links,
    /// The split antecedents of its entity.
    Members,
}

impl Topic {
    /// Of an item. `attribute` matters only if it is about one.
    pub(super) fn new(kind: DisputeKind, attribute: &str) -> Self {
        match kind {
            DisputeKind::MarkedOrNot => Self::Existence,
            DisputeKind::Boundary => Self::Span,
            DisputeKind::SplitOrMerged | DisputeKind::DifferentAntecedent | DisputeKind::NewOrOld => Self::Entity,
            DisputeKind::Attribute => Self::Attribute(attribute.to_ascii_lowercase()),
            DisputeKind::Bridging => Self::Links,
            DisputeKind::SplitAntecedent => Self::Members,
        }
    }

    /// None for a free edit.
    pub(super) fn answered_by(decision: &Decision) -> Option<Self> {
        Some(Self::new(decision.settles?, decision.attribute.as_ref().map_or("", |[name, _]| name)))
    }
}

/// One of the mentions that a decision names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Entry {
    pub decision: DecisionId,
    /// Its place among the decision's `mentions`.
    pub place: usize,
}

/// Why a decision does not hold.
#[derive(Clone, Debug)]
pub(super) struct Breach {
    /// A clause, as in "nobody marks “she” any more".
    pub reason: String,
    /// The places of those among the decision's `rejected` that the gold has.
    pub admitted: Vec<usize>,
}

impl From<String> for Breach {
    fn from(reason: String) -> Self {
        Self { reason, admitted: Vec::new() }
    }
}

pub(super) struct Ledger {
    pub decisions: IdVec<DecisionId, Decision>,
    pub breaches: IdVec<DecisionId, Option<Breach>>,
    /// For each decision, those of its mentions that were found.
    pub found: IdVec<DecisionId, Vec<GoldMentionId>>,
    /// In the order of the decisions.
    entries: HashMap<(GoldMentionId, Topic), Vec<Entry>>,
}

impl Ledger {
    pub fn new(decisions: Vec<Decision>) -> Self {
        Self {
            breaches: IdVec::filled(None, decisions.len()),
            found: IdVec::filled(Vec::new(), decisions.len()),
            decisions: decisions.into(),
            entries: HashMap::default(),
        }
    }

    pub fn enter(&mut self, mention: GoldMentionId, topic: Topic, entry: Entry) {
        let entries = self.entries.entry((mention, topic)).or_default();
        if entries.last() != Some(&entry) {
            entries.push(entry);
        }
    }

    pub fn entries(&self, mention: GoldMentionId, topic: &Topic) -> &[Entry] {
        if self.entries.is_empty() {
            return &[];
        }
        self.entries.get(&(mention, topic.clone())).map_or(&[], Vec::as_slice)
    }

    /// The decision that has the last word. A remark has none.
    pub fn decider(&self, mention: GoldMentionId, topic: &Topic) -> Option<DecisionId> {
        let mut latest_first = self.entries(mention, topic).iter().rev().map(|entry| entry.decision);
        latest_first.find(|&decision| self.decisions[decision].action != Action::Remark)
    }
}
