//! A finding before it is put into words.

use crate::learn::{Answer, MarkId};
use crate::model::{Extent, Span};

/// What the learner thinks of one mention's entity, when it has not been told.
#[derive(Clone, Copy)]
pub(super) struct Opinion {
    /// The annotation's answer.
    pub given: Answer,
    pub given_probability: f32,
    /// The likeliest other answer.
    pub rival: Answer,
    pub rival_probability: f32,
}

impl Opinion {
    pub fn prefers_rival(&self) -> bool {
        self.rival_probability > self.given_probability
    }
}

/// How often some words are marked as they are at one place, and how often otherwise.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub as_here: u32,
    pub otherwise: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Ground {
    /// The learner's opinion alone.
    Link {
        mark: MarkId,
        opinion: Opinion,
    },
    /// `other` has the same name or date, and is in another entity.
    SameName {
        mark: MarkId,
        opinion: Opinion,
        other: MarkId,
    },
    /// `other` is a pronoun of the same entity.
    Clash {
        mark: MarkId,
        opinion: Opinion,
        other: MarkId,
    },
    Unmarked {
        usage: Usage,
    },
    /// The same words are more often marked as `usual`.
    Boundary {
        usual: Span,
        usage: Usage,
    },
}

pub(super) struct Suspicion {
    /// The index of its text.
    pub text: usize,
    /// In the nodes of the parsed text.
    pub extent: Extent,
    pub doubt: f32,
    pub ground: Ground,
}

/// A mention that a check holds against another.
pub(super) struct Conflict {
    pub mark: MarkId,
    pub other: MarkId,
    /// The least doubt that this gives it, whatever the learner thinks.
    pub doubt: f32,
}
