//! A person's decisions, and the file that keeps them.

use serde::{Deserialize, Serialize};

use super::anchor::Anchor;
use crate::choice::choice;
use crate::disputes::DisputeKind;
use crate::source::stored;
use crate::{Input, Result};

/// The line that begins each decision in the file.
const HEADING: &str = "[[decisions]]";

choice! {
    /// What a decision does to its mentions.
    pub enum Action {
        /// Makes each a mention, with just this span.
        Mention = "mention",
        /// Removes them.
        NoMention = "no_mention",
        /// Puts them in the target's entity.
        Same = "same",
        /// Makes them an entity of their own.
        Apart = "apart",
        /// Merges their entities into the target's.
        Merge = "merge",
        /// Sets an attribute, or removes it if the value is empty.
        Attribute = "attribute",
        /// Adds the target's entity as another reading, or removes it if it is one.
        Alternative = "alternative",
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

/// What a person decided. Decisions apply in order, after the consensus and the guidelines.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// The document's name.
    pub document: String,
    /// What it does.
    pub action: Action,
    /// What it does that to.
    pub mentions: Vec<Anchor>,
    /// A mention of the other entity, for the actions that need one. The others ignore it.
    pub target: Option<Anchor>,
    /// An attribute's name and value.
    pub attribute: Option<[String; 2]>,
    /// The kind of dispute that it answers; none for a free edit.
    pub settles: Option<DisputeKind>,
    /// Why the annotators differed.
    pub cause: Option<Cause>,
    /// A remark.
    pub note: Option<String>,
}

impl Decision {
    /// A free edit without a target.
    pub fn new(document: &str, action: Action, mentions: Vec<Anchor>) -> Self {
        Self {
            document: document.into(),
            action,
            mentions,
            target: None,
            attribute: None,
            settles: None,
            cause: None,
            note: None,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: stored::Version,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    decisions: Vec<Decision>,
}

/// Parses the TOML file of `input`.
pub fn read_decisions(input: &Input) -> Result<Vec<Decision>> {
    let file: File = stored::toml(input)?;
    Ok(file.decisions)
}

/// The text of a decisions file. The comment lines of the file `before` stay, each after as many decisions as it was.
pub fn write_decisions(decisions: &[Decision], before: &str) -> String {
    let file = File { version: stored::Version, decisions: decisions.into() };
    let uncommented = toml::to_string_pretty(&file).expect("strings and lists of them always serialise");
    let mut comments = comments_between_headings(before).into_iter();
    let mut text = String::new();
    for line in uncommented.lines() {
        if line == HEADING
            && let Some(comment) = comments.next()
        {
            text.push_str(&comment);
        }
        text.push_str(line);
        text.push('\n');
    }
    text.extend(comments);
    text
}

/// The comment lines before the first decision's heading, then those before the second, and so on to the end.
fn comments_between_headings(file: &str) -> Vec<String> {
    let mut comments = Vec::new();
    let mut current = String::new();
    for line in file.trim_start_matches('\u{feff}').lines().map(str::trim) {
        if line.starts_with(HEADING) {
            comments.push(std::mem::take(&mut current));
        } else if line.starts_with('#') {
            current.push_str(line);
            current.push('\n');
        }
    }
    comments.push(current);
    comments
}
