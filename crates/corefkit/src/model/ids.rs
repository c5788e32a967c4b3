//! The ids of what a document is made of. Each holds only within its own document.

#[cfg(feature = "strict-ids")]
use crate::id::id_type;

#[cfg(feature = "strict-ids")]
id_type! {
    /// The position of a word or an empty node in its text.
    pub struct NodeId;
}

#[cfg(feature = "strict-ids")]
id_type! {
    /// The place of a mention in [`Document::mentions`](super::Document::mentions).
    pub struct MentionId;
}

#[cfg(feature = "strict-ids")]
id_type! {
    /// The place of an entity in [`Document::entities`](super::Document::entities).
    pub struct EntityId;
}

/// The position of a word or an empty node in its text.
#[cfg(not(feature = "strict-ids"))]
pub type NodeId = u32;

/// The place of a mention in [`Document::mentions`](super::Document::mentions).
#[cfg(not(feature = "strict-ids"))]
pub type MentionId = u32;

/// The place of an entity in [`Document::entities`](super::Document::entities).
#[cfg(not(feature = "strict-ids"))]
pub type EntityId = u32;
