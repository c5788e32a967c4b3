//! What a person decided.

use serde::{Deserialize, Serialize};

use super::anchor::Anchor;
use crate::choice::choice;
use crate::disputes::{DisputeKind, TestResult};
use crate::model::LinkKind;

choice! {
    /// What a decision does to its mentions. None toggles, so applying a decision twice changes nothing more.
    pub enum Action {
        /// Makes each a mention, with just these words.
        Mention = "mention",
        /// Removes them.
        NoMention = "no_mention",
        /// Makes them mentions that do not refer.
        NonReferring = "non_referring",
        /// Gives the mention the words of the target.
        Resize = "resize",
        /// Puts them in the target's entity.
        Same = "same",
        /// Makes them an entity of their own.
        Apart = "apart",
        /// Merges their entities into the target's.
        Merge = "merge",
        /// Sets an attribute, or removes it if the value is empty.
        Attribute = "attribute",
        /// Adds the target's entity as another reading.
        Alternative = "alternative",
        /// Removes that reading.
        NoAlternative = "no_alternative",
        /// Gives them just these links other than identity.
        Links = "links",
        /// Gives their entity just these split antecedents.
        Members = "members",
        /// Names their entity.
        Name = "name",
        /// Changes nothing, and only holds what was noted on an item.
        Remark = "remark",
    }
}

choice! {
    /// Why annotators differed (Versley 2008, section 2).
    pub enum Cause {
        /// One of them slipped.
        Mistake = "mistake",
        /// The sentence has several structures.
        Structural = "structural",
        /// The mention has several referents.
        Referential = "referential",
    }
}

/// What a person decided: the *answer* to an item, which says what kind it `settles`, or else a *free edit*.
///
/// Decisions apply in order, after the consensus and the guidelines. Each action ignores the fields that it does not need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// The document's name.
    pub document: String,
    /// What it does.
    pub action: Action,
    /// What it does that to.
    pub mentions: Vec<Anchor>,
    /// Whether they are new beside any mention whose boundaries some annotator drew so.
    #[serde(default, rename = "new", skip_serializing_if = "std::ops::Not::not")]
    pub is_new: bool,
    /// A mention of the other entity, or the new words of a mention that is resized.
    pub target: Option<Anchor>,
    /// Antecedents that stay as other readings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<Anchor>,
    /// The antecedents or the boundaries that were offered and not chosen. The gold must not have them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rejected: Vec<Anchor>,
    /// An attribute's name and value.
    pub attribute: Option<[String; 2]>,
    /// All links of the mentions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<DecidedLink<Anchor>>,
    /// A mention of each split antecedent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Anchor>,
    /// Of an entity. Without it, the entity has none.
    pub name: Option<String>,
    /// The kind of item that it answers.
    pub settles: Option<DisputeKind>,
    /// Why the annotators differed.
    pub cause: Option<Cause>,
    /// The test that was applied.
    pub test: Option<TestResult>,
    /// Anything else that the person wrote.
    pub note: Option<String>,
    /// In a remark: the reading that a sheet chose, after the item had been decided otherwise.
    pub conflict: Option<String>,
    /// In an answer: how many such conflicts on its item have been ended. That tells an old sheet from a new one.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub ended_conflicts: u32,
    /// Whether it still has to be understood as version 1 of the file meant it. That lasts until its document is settled.
    #[serde(default, rename = "as_in_version_1", skip_serializing_if = "std::ops::Not::not")]
    pub is_version_1: bool,
    /// Where it was read from.
    #[serde(skip)]
    pub origin: Origin,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// A link other than identity. `Target` is whatever names a mention.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DecidedLink<Target> {
    /// Bridging, or some other.
    pub kind: LinkKind,
    /// What the annotation calls it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// The mention that it points to.
    pub target: Target,
    /// Whether it points to that mention's entity as a whole.
    #[serde(default, rename = "to_entity", skip_serializing_if = "std::ops::Not::not")]
    pub is_to_entity: bool,
}

/// Where in a file a decision was read from, if from any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// Its place among the file's tables, which has its comments.
    pub(super) table: Option<usize>,
}

/// What a person noted on an item, apart from the answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remarks {
    /// Why the annotators differed.
    pub cause: Option<Cause>,
    /// The test that was applied.
    pub test: Option<TestResult>,
    /// Anything else.
    pub note: Option<String>,
}

impl Decision {
    /// A free edit that needs nothing more.
    pub fn new(document: &str, action: Action, mentions: Vec<Anchor>) -> Self {
        Self {
            document: document.into(),
            action,
            mentions,
            is_new: false,
            target: None,
            alternatives: Vec::new(),
            rejected: Vec::new(),
            attribute: None,
            links: Vec::new(),
            members: Vec::new(),
            name: None,
            settles: None,
            cause: None,
            test: None,
            note: None,
            conflict: None,
            ended_conflicts: 0,
            is_version_1: false,
            origin: Origin::default(),
        }
    }

    pub(super) fn anchors_mut(&mut self) -> impl Iterator<Item = &mut Anchor> {
        let lists = [&mut self.mentions, &mut self.alternatives, &mut self.rejected, &mut self.members];
        let link_targets = self.links.iter_mut().map(|link| &mut link.target);
        lists.into_iter().flatten().chain(&mut self.target).chain(link_targets)
    }

    pub(super) fn remarks(&self) -> Remarks {
        Remarks { cause: self.cause, test: self.test, note: self.note.clone() }
    }

    pub(super) fn set_remarks(&mut self, remarks: Remarks) {
        self.cause = remarks.cause;
        self.test = remarks.test;
        self.note = remarks.note;
    }
}

impl<Target> DecidedLink<Target> {
    /// The same link, with its target named in another way.
    pub fn with_target<Other>(&self, target: Other) -> DecidedLink<Other> {
        DecidedLink { kind: self.kind, label: self.label.clone(), target, is_to_entity: self.is_to_entity }
    }
}

impl Remarks {
    /// Takes in `later` ones. Their cause and test replace these, and their note is added unless it is here already.
    pub fn add(&mut self, later: Self) {
        self.cause = later.cause.or(self.cause);
        self.test = later.test.or(self.test);
        if let Some(note) = later.note {
            add_note(self.note.get_or_insert_default(), &note);
        }
    }
}

/// Adds those parts of `note` that `notes` does not have yet. Between any two parts there is ` | `.
pub fn add_note(notes: &mut String, note: &str) {
    const BETWEEN: &str = " | ";

    for part in note.split(BETWEEN) {
        if notes.is_empty() {
            notes.push_str(part);
        } else if !notes.split(BETWEEN).any(|known| known == part) {
            notes.push_str(BETWEEN);
            notes.push_str(part);
        }
    }
}
