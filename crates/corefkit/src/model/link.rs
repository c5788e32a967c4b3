//! Relations other than identity, such as bridging.

use serde::{Deserialize, Serialize};

use super::{EntityId, MentionId};

/// The kind of a link that is not identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    /// The mention is understood through its anchor, as "the door" through "a house".
    Bridging,
    /// Any other relation. It is kept, but not scored.
    Other,
}

/// What a link points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkTarget {
    /// One mention.
    Mention(MentionId),
    /// An entity as a whole.
    Entity(EntityId),
}

/// A relation other than identity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// What kind of relation it is.
    pub kind: LinkKind,
    /// The annotation's own name for it.
    pub label: String,
    /// The anaphor.
    pub source: MentionId,
    /// The anchor or antecedent.
    pub target: LinkTarget,
}
