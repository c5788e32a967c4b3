//! The tests of Versley 2008, section 5: short questions that a person answers about a disputed link.

use serde::{Deserialize, Serialize};

use crate::Choice;
use crate::choice::choice;
use crate::grammar::{Class, Language, Number, Profile};

choice! {
    /// A question that tells whether a disagreement over a link is a real ambiguity.
    pub enum Test {
        /// One group, event or place (section 4.1).
        Vague = "vague_entity",
        /// Two sides of one thing (section 4.2).
        Blend = "blend",
        /// Parts of one whole (section 4.3).
        Sloppiness = "generalised_sloppiness",
        /// The kind, or these ones.
        Generic = "generic_or_specific",
    }
}

choice! {
    /// What a person answers to a [`Test`].
    pub enum TestAnswer {
        /// It is so.
        Yes = "yes",
        /// It is not.
        No = "no",
    }
}

/// A test, and how it came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestResult {
    /// What was asked.
    pub name: Test,
    /// What was answered.
    pub answer: TestAnswer,
}

/// How a test settles a dispute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consequence {
    /// The mentions join their one antecedent.
    OneEntity,
    /// They stay apart from it.
    Apart,
    /// They join one of their antecedents, and the others stay as further readings.
    AllReadings,
}

impl Test {
    /// The question. "They" are the disputed mention and its antecedents.
    pub fn question(self) -> &'static str {
        match self {
            Self::Vague => "Can one and the same group, event or place fit both descriptions?",
            Self::Blend => {
                "Does the text treat them as two sides of one thing, like a person and their role, or a firm and its staff?"
            }
            Self::Sloppiness => "Does the sentence call for a larger whole, of which both antecedents are part?",
            Self::Generic => "Is one about the kind in general, and the other about particular ones?",
        }
    }

    /// A case in which the answer is yes.
    pub fn example(self) -> &'static str {
        match self {
            Self::Vague => "“Angry farmers blocked the road. The crowd left at dusk.” The same people can be both.",
            Self::Blend => "“The star plays the captain. She drowns in act three.” One figure is both actor and role.",
            Self::Sloppiness => {
                "“Hook the engine to the wagon, and send it north.” What is sent is the train, which has both."
            }
            Self::Generic => "“Owls hunt at night. The owls in our barn do not.” The first is the kind.",
        }
    }

    /// The tests that fit a dispute over a mention with this `profile` and so many antecedents, the best first.
    ///
    /// Without a parse, number and class are often unknown. The person then gets each test that may fit, and the `words`
    /// of the mention and its antecedents only decide their order.
    pub(crate) fn fitting(profile: Profile, antecedent_count: usize, words: &[&str]) -> Vec<Self> {
        match (antecedent_count, profile.number, profile.class) {
            (0, _, _) => Vec::new(),
            (2.., _, _) => vec![Self::Sloppiness],
            (1, Number::Plural, _) => vec![Self::Vague, Self::Generic, Self::Blend],
            (1, _, Class::Event) => vec![Self::Vague, Self::Blend],
            (1, Number::Singular, Class::Person) => vec![Self::Blend],
            (1, Number::Unknown, _) if words.iter().copied().any(looks_plural) => {
                vec![Self::Vague, Self::Generic, Self::Blend]
            }
            (1, _, _) => vec![Self::Blend, Self::Vague, Self::Generic],
        }
    }
}

/// Whether some words are a plural pronoun, or end like an English or French plural.
fn looks_plural(words: &str) -> bool {
    if let Some(pronoun) = Language::ALL.iter().find_map(|language| language.pronoun(words)) {
        return pronoun.number == Number::Plural;
    }
    words.ends_with('s') && !words.ends_with("ss")
}

impl TestResult {
    /// None if the person still has to choose. That two mentions are not sides of one thing, say, leaves open whether
    /// they are plainly the same.
    pub fn consequence(self) -> Option<Consequence> {
        match (self.name, self.answer) {
            (Test::Vague | Test::Blend, TestAnswer::Yes) => Some(Consequence::OneEntity),
            (Test::Vague, TestAnswer::No) | (Test::Generic, TestAnswer::Yes) => Some(Consequence::Apart),
            (Test::Sloppiness, TestAnswer::Yes) => Some(Consequence::AllReadings),
            (Test::Blend | Test::Sloppiness | Test::Generic, TestAnswer::No) => None,
        }
    }
}
