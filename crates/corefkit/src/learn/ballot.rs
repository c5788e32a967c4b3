//! The possible answers to one question, with their features.

use std::hash::Hash;

use crate::math::Key;
use crate::model::EntityId;

/// The entity of a mention: one that has other mentions, or none for a new one.
pub(crate) type Answer = Option<EntityId>;

/// Few answers have more features than this.
const USUAL_FEATURES: usize = 32;

pub(crate) struct Ballot {
    /// The kinds of mention that the question's belongs to. A feature has a weight for each.
    contexts: Vec<u32>,
    answers: Vec<Answer>,
    /// The features of all answers, one after another.
    features: Vec<u32>,
    /// Where each answer's features end.
    ends: Vec<u32>,
}

impl Ballot {
    /// Without answers, but with room for `answer_count`.
    pub(super) fn new(contexts: Vec<u32>, answer_count: usize) -> Self {
        Self::with_room(contexts, answer_count, answer_count * USUAL_FEATURES)
    }

    fn with_room(contexts: Vec<u32>, answer_count: usize, feature_count: usize) -> Self {
        Self {
            contexts,
            answers: Vec::with_capacity(answer_count),
            features: Vec::with_capacity(feature_count),
            ends: Vec::with_capacity(answer_count),
        }
    }

    /// Adds a feature to the next answer. Inlining lets the compiler hash the feature's name.
    #[inline(always)]
    pub(super) fn add(&mut self, feature: impl Hash) {
        self.features.push(Key::of(feature).shortened());
    }

    /// Gives the features since the last answer to this one.
    pub(super) fn end_answer(&mut self, answer: Answer) {
        self.answers.push(answer);
        self.ends.push(self.features.len() as u32);
    }

    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    pub(super) fn contexts(&self) -> &[u32] {
        &self.contexts
    }

    /// Those of the answer at `index`.
    pub(super) fn features(&self, index: usize) -> &[u32] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.features[start as usize..self.ends[index] as usize]
    }

    /// A copy with only the answers at `indices`.
    pub fn with_answers(&self, indices: &[usize]) -> Self {
        let feature_count = indices.iter().map(|&index| self.features(index).len()).sum();
        let mut copy = Self::with_room(self.contexts.clone(), indices.len(), feature_count);
        for &index in indices {
            copy.features.extend_from_slice(self.features(index));
            copy.end_answer(self.answers[index]);
        }
        copy
    }

    /// A copy with only the features that are `kept`.
    pub(super) fn with_features(&self, kept: impl Fn(u32) -> bool) -> Self {
        let mut copy = Self::with_room(self.contexts.clone(), self.answers.len(), self.features.len());
        for (index, &answer) in self.answers.iter().enumerate() {
            copy.features.extend(self.features(index).iter().filter(|&&feature| kept(feature)));
            copy.end_answer(answer);
        }
        copy
    }
}
