//! The edits that a person can ask for. None toggles, so asking twice changes nothing more.

use corefkit::internal::Accepted;
use serde::{Deserialize, Serialize};

use crate::annotation::{EntityKey, Link, MentionKey, Referent};
use crate::prose::Passage;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Command {
    /// Gives all these passages one referent. Those that are not mentions yet become so.
    Assign {
        passages: Vec<Passage>,
        /// None for a new entity.
        referent: Option<Referent>,
        #[cfg_attr(test, ts(type = "{ span: boolean, entity: boolean }"))]
        accepted: Accepted,
    },
    Remove {
        mentions: Vec<MentionKey>,
    },
    /// Gives a mention other words, and leaves all else as it is.
    Resize {
        mention: MentionKey,
        passage: Passage,
    },
    Merge {
        from: EntityKey,
        into: EntityKey,
    },
    /// Makes a new entity of this mention and the later ones of its entity.
    Split {
        mention: MentionKey,
    },
    /// An empty name goes back to the automatic one.
    Rename {
        entity: EntityKey,
        name: String,
    },
    /// An empty value removes the attribute.
    SetAttribute {
        of: Bearer,
        name: String,
        value: String,
    },
    /// Whether `entity` is another reading of the mention.
    SetReading {
        mention: MentionKey,
        entity: EntityKey,
        holds: bool,
    },
    /// Whether `member` is one of the split antecedents of `plural`.
    SetMember {
        plural: EntityKey,
        member: EntityKey,
        holds: bool,
    },
    Bridge {
        mention: MentionKey,
        anchor: EntityKey,
    },
    Unlink {
        mention: MentionKey,
        link: Link,
    },
}

impl Command {
    /// Those that it would make mentions of.
    pub fn passages(&self) -> &[Passage] {
        match self {
            Self::Assign { passages, .. } => passages,
            Self::Resize { passage, .. } => std::slice::from_ref(passage),
            _ => &[],
        }
    }
}

/// What an attribute is set on.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
pub enum Bearer {
    Mentions(Vec<MentionKey>),
    Entity(EntityKey),
}
