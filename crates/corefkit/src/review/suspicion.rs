//! A finding before it is put into words. Its spans are in the nodes of the parsed text.

use crate::learn::{Answer, MarkId, TextId};
use crate::model::Span;

/// No doubt is greater, since even the surest finding is right as it is now and then.
const MOST_DOUBT: f32 = 0.9;

/// The doubt that follows from how well a slip explains what is annotated, and how well intent does.
pub(super) fn doubt(by_slip: f32, by_intent: f32) -> f32 {
    MOST_DOUBT * by_slip / (by_slip + by_intent)
}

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

impl Usage {
    /// Nothing if the way at hand is the more usual one. Each usual occurrence counts `against` it.
    pub fn doubt(self, against: f32) -> Option<f32> {
        /// What an odd occurrence has for it when no other is like it. Each that is adds 1.
        const FOR_ODD_ONE: f32 = 0.3;

        let by_intent = FOR_ODD_ONE + (self.as_here - 1) as f32;
        (self.as_here <= self.otherwise).then(|| doubt(against * self.otherwise as f32, by_intent))
    }
}

/// Why two pronouns do not go together.
#[derive(Clone, Copy)]
pub(super) enum Clash {
    Gender,
    Number,
    /// Hardly any other entity has both.
    Usage,
}

#[derive(Clone, Copy)]
pub(super) enum Ground {
    /// The learner's opinion alone.
    Link { mark: MarkId, opinion: Opinion },
    /// `other` has the same name or date, and is in another entity.
    SameName { mark: MarkId, opinion: Opinion, other: MarkId },
    /// `other` is a pronoun of the same entity.
    Clash { mark: MarkId, opinion: Opinion, other: MarkId, clash: Clash },
    /// The same words are marked elsewhere.
    Unmarked { span: Span, usage: Usage },
    /// The same words are more often marked as `usual`.
    Boundary { mark: MarkId, usual: Span, usage: Usage },
    /// The entity is often called `usual`, and this mention has one odd word more.
    StrayEdge { mark: MarkId, usual: Span, usage: Usage },
}

impl Ground {
    /// The mention that is doubted, unless it is unmarked words that are.
    pub fn mark(self) -> Option<MarkId> {
        match self {
            Self::Link { mark, .. }
            | Self::SameName { mark, .. }
            | Self::Clash { mark, .. }
            | Self::Boundary { mark, .. }
            | Self::StrayEdge { mark, .. } => Some(mark),
            Self::Unmarked { .. } => None,
        }
    }
}

pub(super) struct Suspicion {
    pub text: TextId,
    pub doubt: f32,
    pub ground: Ground,
}
