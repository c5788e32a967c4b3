//! Keeps a text from being resolved with what was learned from that same text.
//!
//! The input documents that overlap with the training corpus are dealt into two folds. Each fold is resolved by a model
//! that has not learned from its passages. If one document has all that there is to learn from, the halves of that
//! are the folds.

use foldhash::HashSet;

use crate::IdVec;
use crate::id::id_type;
use crate::learn::{Overlap, Sample, TextId};
use crate::math::Key;
use crate::model::NodeId;

id_type! {
    /// A part of the input that has a model of its own.
    pub(super) struct FoldId;
}

/// The fold of all texts that are only in the input. Its model may learn from everything.
const UNSEEN: FoldId = FoldId(0);
const FIRST: FoldId = FoldId(1);
const SECOND: FoldId = FoldId(2);
pub(super) const FOLDS: [FoldId; 3] = [UNSEEN, FIRST, SECOND];

/// The fold of each part of one input document.
#[derive(Clone, Copy)]
pub(super) enum Dealt {
    Whole(FoldId),
    Halved { second_from: NodeId },
}

impl Dealt {
    pub fn fold_at(self, node: NodeId) -> FoldId {
        match self {
            Self::Whole(fold) => fold,
            Self::Halved { second_from } if node < second_from => FIRST,
            Self::Halved { .. } => SECOND,
        }
    }
}

pub(super) struct Folds {
    /// One for each input document.
    pub dealt: Vec<Dealt>,
    /// The samples that each fold shares with the training corpus.
    keys: IdVec<FoldId, HashSet<Key>>,
    in_training: IdVec<TextId, Vec<Sample>>,
}

impl Folds {
    pub fn deal(overlap: Overlap) -> Self {
        let Overlap { in_input, in_training } = overlap;
        let is_one_for_all = in_input.iter().filter(|shared| !shared.is_empty()).count() == 1
            && in_training.iter().all(|shared| !shared.is_empty());

        let mut dealt = Vec::with_capacity(in_input.len());
        let mut keys = IdVec::filled(HashSet::default(), FOLDS.len());
        let mut next_fold = FIRST;
        for shared in &in_input {
            let of_document = if shared.is_empty() {
                Dealt::Whole(UNSEEN)
            } else if is_one_for_all {
                Dealt::Halved { second_from: shared[shared.len() / 2].node }
            } else {
                let fold = next_fold;
                next_fold = if fold == FIRST { SECOND } else { FIRST };
                Dealt::Whole(fold)
            };
            for sample in shared {
                keys[of_document.fold_at(sample.node)].insert(sample.key);
            }
            dealt.push(of_document);
        }
        Self { dealt, keys, in_training: in_training.into() }
    }

    /// Whether the input has anything in `fold`.
    pub fn is_needed(&self, fold: FoldId) -> bool {
        self.dealt.iter().any(|dealt| match *dealt {
            Dealt::Whole(other) => other == fold,
            Dealt::Halved { .. } => fold != UNSEEN,
        })
    }

    /// Whether the model of `fold` may learn from a node of a training text: the shared sample on neither side of it
    /// may be the fold's.
    pub fn teaches(&self, fold: FoldId, text: TextId, node: NodeId) -> bool {
        let shared = &self.in_training[text];
        let (before, after) = shared.split_at(shared.partition_point(|sample| sample.node < node));
        before.last().into_iter().chain(after.first()).all(|sample| !self.keys[fold].contains(&sample.key))
    }

    /// How many input documents overlap with the training corpus.
    pub fn shared_count(&self) -> usize {
        self.dealt.iter().filter(|dealt| !matches!(dealt, Dealt::Whole(UNSEEN))).count()
    }
}
