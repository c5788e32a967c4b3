//! What a row meant when it was written. It is kept as JSON in the column `key`, which only the next run reads.
//!
//! An id changes when its mention moves in the text, and readings change their numbers when annotators revise. So the
//! key names the mention and each antecedent as a decision would, by anchors.

use corefkit::adjudicate::{Anchor, Answer, Cause, DecidedLink, Item, ItemId, Topic};
use corefkit::disputes::{Test, TestAnswer};
use corefkit::model::{Extent, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RowKey {
    pub id: ItemId,
    pub document: String,
    /// None if the item is a decision without a dispute, which only its id names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mention: Option<Anchor>,
    pub topic: Topic,
    pub readings: Vec<Claim<Anchor>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test: Option<Test>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub round: Round,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prefilled: Prefilled,
    /// Of the cell `context`. It shows that the key is still in the row for which it was made.
    pub context: Fingerprint,
    /// Of all the prose in the row. It shows whether a person has written there.
    pub prose: Fingerprint,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl RowKey {
    pub fn parse(cell: &str) -> Option<Self> {
        serde_json::from_str(cell).ok()
    }

    pub fn to_cell(&self) -> String {
        serde_json::to_string(self).expect("a key is plain data")
    }

    pub fn anchors(&self) -> impl Iterator<Item = &Anchor> {
        self.mention.iter().chain(self.readings.iter().flat_map(Claim::mentions))
    }
}

/// What a reading says, as in [`Answer`]. `Mention` is whatever names a mention.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Claim<Mention> {
    Mention,
    NoMention,
    Span(Mention),
    With(Mention),
    Apart,
    Value(String),
    Links(Vec<DecidedLink<Mention>>),
    Members(Vec<Mention>),
    Withdraw,
    Insist,
}

impl Claim<Extent> {
    pub fn of(answer: &Answer) -> Self {
        match answer {
            Answer::Mention => Self::Mention,
            Answer::NoMention => Self::NoMention,
            Answer::Span(extent) => Self::Span(extent.clone()),
            Answer::With(antecedent) => Self::With(antecedent.extent.clone()),
            Answer::Apart => Self::Apart,
            Answer::Value(value) => Self::Value(value.clone()),
            Answer::Links(links) => Self::Links(links.clone()),
            Answer::Members(members) => Self::Members(members.clone()),
            Answer::Withdraw => Self::Withdraw,
            Answer::Insist => Self::Insist,
        }
    }

    pub fn anchored(&self, text: &Text) -> Claim<Anchor> {
        self.renamed(|extent| Some(Anchor::new(text, extent.clone()))).expect("every extent has an anchor")
    }
}

impl<Mention> Claim<Mention> {
    /// The same claim, with its mentions named in another way. None if one has no such name.
    pub fn renamed<Other>(&self, rename: impl Fn(&Mention) -> Option<Other>) -> Option<Claim<Other>> {
        Some(match self {
            Self::Mention => Claim::Mention,
            Self::NoMention => Claim::NoMention,
            Self::Span(mention) => Claim::Span(rename(mention)?),
            Self::With(mention) => Claim::With(rename(mention)?),
            Self::Apart => Claim::Apart,
            Self::Value(value) => Claim::Value(value.clone()),
            Self::Links(links) => {
                let renamed = links.iter().map(|link| Some(link.with_target(rename(&link.target)?)));
                Claim::Links(renamed.collect::<Option<_>>()?)
            }
            Self::Members(members) => Claim::Members(members.iter().map(rename).collect::<Option<_>>()?),
            Self::Withdraw => Claim::Withdraw,
            Self::Insist => Claim::Insist,
        })
    }

    fn mentions(&self) -> Vec<&Mention> {
        match self {
            Self::Span(mention) | Self::With(mention) => vec![mention],
            Self::Links(links) => links.iter().map(|link| &link.target).collect(),
            Self::Members(members) => members.iter().collect(),
            Self::Mention | Self::NoMention | Self::Apart | Self::Value(_) | Self::Withdraw | Self::Insist => {
                Vec::new()
            }
        }
    }
}

/// How far an item has come in being decided and reopened. A row ends only the round in which it was written.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Round {
    /// The number of conflicts so far, with one that is still open.
    pub conflicts: u32,
    /// Why the item is open again, if not for a conflict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reopening: Option<Fingerprint>,
}

impl Round {
    pub fn of(item: &Item) -> Self {
        if item.has_conflict() {
            return Self { conflicts: item.ended_conflicts().saturating_add(1), reopening: None };
        }
        Self { conflicts: item.ended_conflicts(), reopening: item.reopened.as_deref().map(Fingerprint::of) }
    }
}

/// What stood in the cells for remarks before the person came to them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Prefilled {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<Fingerprint>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test_answer: Option<TestAnswer>,
}

/// Tells whether a text is still the same, whatever a spreadsheet has done to its spaces and control characters.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint(u32);

impl Fingerprint {
    pub fn of(text: &str) -> Self {
        Self::default().followed_by(text)
    }

    /// Sheets outlast releases, so this is a hash that none changes: that of FNV-1a, begun at 0.
    pub fn followed_by(self, text: &str) -> Self {
        let mut hash = self.0;
        for character in corefkit_report::printable(text).chars() {
            // An apostrophe at the start may be a guard against formulas.
            if !character.is_whitespace() && character != '\'' {
                hash = (hash ^ u32::from(character)).wrapping_mul(0x0100_0193);
            }
        }
        Self(hash)
    }
}
