//! Mentions, and the entities that they refer to.

use serde::{Deserialize, Serialize};

use super::{EntityId, Extent, NodeId};

/// An expression that refers, or was marked as if it might.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// Its nodes.
    pub extent: Extent,
    /// Its entity, under the preferred reading.
    pub entity: EntityId,
    /// Its head, if the annotation names one.
    pub head: Option<NodeId>,
    /// The line on which it was read, or 0.
    pub line: u32,
    /// Boxed, since most mentions have none and should stay small.
    detail: Option<Box<Detail>>,
}

/// What only some mentions have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    /// The least that a response must cover.
    pub minimal: Option<Extent>,
    /// Names and values, as the annotation has them.
    pub attributes: Vec<(String, String)>,
    /// Other entities that it may refer to.
    pub alternatives: Vec<EntityId>,
    /// Whether it refers to nothing, like the subject of "it rains".
    pub non_referring: bool,
}

impl Mention {
    /// The attribute that says what a person accepted from a suggestion: `span`, `entity` or `span+entity`.
    pub const SUGGESTED: &str = "suggested";

    /// The attribute that holds a person's note.
    pub const NOTE: &str = "note";

    /// A mention of `entity`.
    pub fn new(extent: impl Into<Extent>, entity: EntityId) -> Self {
        Self { extent: extent.into(), entity, head: None, line: 0, detail: None }
    }

    /// Notes the line on which it was read.
    pub fn on_line(self, line: u32) -> Self {
        Self { line, ..self }
    }

    /// Its minimal span, attributes and other readings.
    pub fn detail(&self) -> &Detail {
        static NONE: Detail =
            Detail { minimal: None, attributes: Vec::new(), alternatives: Vec::new(), non_referring: false };
        self.detail.as_deref().unwrap_or(&NONE)
    }

    /// Its [`detail`](Self::detail), to change.
    pub fn detail_mut(&mut self) -> &mut Detail {
        self.detail.get_or_insert_default()
    }

    /// Whether it has another reading, or a mark of ambiguity.
    pub fn is_ambiguous(&self) -> bool {
        !self.detail().alternatives.is_empty() || self.attribute("ambiguity").is_some()
    }

    /// The value of the attribute `name`, whether that is written in upper or lower case.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let attributes = &self.detail().attributes;
        let (_, value) = attributes.iter().find(|(written_name, _)| written_name.eq_ignore_ascii_case(name))?;
        Some(value)
    }
}

/// What some mentions refer to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entity {
    /// Its id in the input, if the format has ids.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<Box<str>>,
    /// What a person has called it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Box<str>>,
    /// For a plural entity with split antecedents, the entities that make it up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<EntityId>,
}
