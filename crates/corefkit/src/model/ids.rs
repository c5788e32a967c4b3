//! The ids of what a document is made of. Each holds only within its own document.

use crate::id::id_type;

id_type! {
    /// The position of a word or an empty node in its text.
    pub struct NodeId;
}

id_type! {
    /// The place of a mention in [`Document::mentions`](super::Document::mentions).
    pub struct MentionId;
}

id_type! {
    /// The place of an entity in [`Document::entities`](super::Document::entities).
    pub struct EntityId;
}
