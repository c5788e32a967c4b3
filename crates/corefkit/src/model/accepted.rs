//! The values of the attribute [`Mention::SUGGESTED`](super::Mention::SUGGESTED), which the editor writes and `agree`
//! counts.

use serde::{Deserialize, Serialize};

/// What a person took from a suggestion for one mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accepted {
    /// Its words.
    pub span: bool,
    /// What it refers to.
    pub entity: bool,
}

impl Accepted {
    /// From the attribute's value, if the mention has it.
    pub fn parse(value: Option<&str>) -> Self {
        let parts = value.unwrap_or("").split('+');
        Self { span: parts.clone().any(|part| part == "span"), entity: parts.clone().any(|part| part == "entity") }
    }

    /// The attribute's value. It is empty if nothing was accepted.
    pub fn value(self) -> &'static str {
        match (self.span, self.entity) {
            (true, true) => "span+entity",
            (true, false) => "span",
            (false, true) => "entity",
            (false, false) => "",
        }
    }
}
