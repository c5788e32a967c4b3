//! Keeps a text from being resolved with what was learned from that same text.
//!
//! The texts that are both in the input and in the training corpus are dealt into two folds. Each fold is resolved by
//! a model that learned from everything but that fold. If one such text is all there is to learn from, its two halves
//! are the folds.

use foldhash::{HashMap, HashSet};

use crate::learn::fingerprint;
use crate::math::Key;
use crate::model::Span;
use crate::{Document, Id};

crate::id::id_type! {
    /// What a model must not learn from.
    pub(super) struct FoldId;
}

/// The fold of all texts that are only in the input. Its model may learn from everything.
pub(super) const UNSEEN: FoldId = FoldId(0);
const FIRST: FoldId = FoldId(1);
const SECOND: FoldId = FoldId(2);
pub(super) const FOLD_COUNT: usize = 3;

/// The fold of each part of one document.
#[derive(Clone, Copy)]
pub(super) enum Dealt {
    Whole(FoldId),
    Halved { second_from: u32 },
}

impl Dealt {
    pub fn fold_at(self, span: Span) -> FoldId {
        match self {
            Self::Whole(fold) => fold,
            Self::Halved { second_from } if span.start < second_from => FIRST,
            Self::Halved { .. } => SECOND,
        }
    }
}

pub(super) struct Folds {
    /// One for each input document.
    pub of_inputs: Vec<Dealt>,
    /// One for each training document.
    pub of_training: Vec<Dealt>,
}

impl Folds {
    pub fn deal(inputs: &[&Document], training: &[&Document]) -> Self {
        let input_keys: Vec<Key> = inputs.iter().map(|document| fingerprint(document)).collect();
        let training_keys: Vec<Key> = training.iter().map(|document| fingerprint(document)).collect();
        let in_training: HashSet<Key> = training_keys.iter().copied().collect();
        let mut shared: HashMap<Key, FoldId> = HashMap::default();
        for key in input_keys.iter().filter(|key| in_training.contains(key)) {
            let next = if shared.len().is_multiple_of(2) { FIRST } else { SECOND };
            shared.entry(*key).or_insert(next);
        }
        let dealer = Dealer { shared, halves: in_training.len() == 1 };
        Self { of_inputs: dealer.deal(inputs, &input_keys), of_training: dealer.deal(training, &training_keys) }
    }

    /// Whether the input has anything in `fold`.
    pub fn is_needed(&self, fold: FoldId) -> bool {
        self.of_inputs.iter().any(|dealt| match *dealt {
            Dealt::Whole(other) => other == fold,
            Dealt::Halved { .. } => fold != UNSEEN,
        })
    }

    /// Whether the model of `fold` may learn from a span of the training document at `index`.
    pub fn teaches(&self, fold: FoldId, index: usize, span: Span) -> bool {
        fold == UNSEEN || self.of_training[index].fold_at(span) != fold
    }

    /// How many input documents are in the training corpus.
    pub fn shared_count(&self) -> usize {
        self.of_inputs.iter().filter(|dealt| !matches!(dealt, Dealt::Whole(UNSEEN))).count()
    }

    pub fn all() -> Vec<FoldId> {
        FoldId::all(FOLD_COUNT).collect()
    }
}

struct Dealer {
    shared: HashMap<Key, FoldId>,
    halves: bool,
}

impl Dealer {
    fn deal(&self, documents: &[&Document], keys: &[Key]) -> Vec<Dealt> {
        let mut dealt = Vec::with_capacity(documents.len());
        for (document, key) in documents.iter().zip(keys) {
            dealt.push(match self.shared.get(key) {
                None => Dealt::Whole(UNSEEN),
                Some(_) if self.halves => Dealt::Halved { second_from: document.text().node_count() / 2 },
                Some(&fold) => Dealt::Whole(fold),
            });
        }
        dealt
    }
}
