//! A person's decisions, and the file that keeps them.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::agreement::DisputeKind;
use crate::choice::choice;
use crate::model::{Span, Text};
use crate::source::stored;
use crate::{Input, Result};

/// The words that an anchor quotes on either side.
const CONTEXT: u32 = 5;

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

/// Some nodes with their context, written as in `12-13 under [the door] of her`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Anchor {
    span: Span,
    quote: String,
}

impl Anchor {
    /// Of `span`, which must not be empty.
    pub fn new(text: &Text, span: Span) -> Self {
        if !text.has_words() || span.end > text.node_count() {
            return Self { span, quote: String::new() };
        }
        let mut quote = String::with_capacity(128);
        for node in span.start.saturating_sub(CONTEXT)..(span.end + CONTEXT).min(text.node_count()) {
            let (open, close) =
                (if node == span.start { " [" } else { " " }, if node + 1 == span.end { "]" } else { "" });
            quote.extend([open, text.word(node), close]);
        }
        Self { span, quote: quote.trim().into() }
    }

    /// Where it is in `text`, which may have been revised: in its place, or else in the only place that reads the same.
    pub(super) fn find(&self, text: &Text) -> Option<Span> {
        let reads_so = |&span: &Span| Self::new(text, span).quote == self.quote;
        if reads_so(&self.span) {
            return Some(self.span).filter(|span| text.node_count() == 0 || span.end <= text.node_count());
        }
        let openings: Vec<&str> = self.quote.split('[').skip(1).collect();
        let starts = (0..(text.node_count() + 1).saturating_sub(self.span.len())).filter(|_| text.has_words());
        let likely = starts.filter(|&start| openings.iter().any(|rest| rest.starts_with(text.word(start))));
        let mut found = likely.map(|start| Span::new(start, start + self.span.len())).filter(reads_so);
        found.next().filter(|_| found.next().is_none())
    }
}

impl fmt::Display for Anchor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(format!("{}-{} {}", self.span.start, self.span.end - 1, self.quote).trim_end())
    }
}

impl From<Anchor> for String {
    fn from(anchor: Anchor) -> Self {
        anchor.to_string()
    }
}

impl TryFrom<String> for Anchor {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (nodes, quote) = text.split_once(' ').unwrap_or((&text, ""));
        let span = nodes.split_once('-').and_then(|(first, last)| {
            let (start, end) = (first.parse().ok()?, last.parse::<u32>().ok()?.checked_add(1)?);
            (start < end).then(|| Span::new(start, end))
        });
        span.map(|span| Self { span, quote: quote.into() })
            .ok_or("expected nodes and a quote, as in `2-3 found [a letter] under`")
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
    /// A mention of the other entity, for the actions that need one.
    pub target: Option<Anchor>,
    /// An attribute's name and value.
    pub attribute: Option<[String; 2]>,
    /// The kind of item that it answers; none for a free edit.
    pub settles: Option<DisputeKind>,
    /// Why the annotators differed.
    pub cause: Option<Cause>,
    /// A remark.
    pub note: Option<String>,
}

impl Decision {
    /// A free edit without a target.
    pub fn new(document: &str, action: Action, mentions: Vec<Anchor>) -> Self {
        let (target, attribute, settles, cause, note) = Default::default();
        Self { document: document.into(), action, mentions, target, attribute, settles, cause, note }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: stored::Version,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    decisions: Vec<Decision>,
}

/// The decisions at `path`; none if there is no such file yet.
pub fn read_decisions(path: &Path) -> Result<Vec<Decision>> {
    if path.exists() { stored::toml(&Input::path(path)).map(|file: File| file.decisions) } else { Ok(Vec::new()) }
}

/// The text of a decisions file. The comment lines of the file `before` stay, each after as many decisions as it was.
pub fn write_decisions(decisions: &[Decision], before: &str) -> String {
    const HEADING: &str = "[[decisions]]";
    // Strings and lists of them always serialise.
    let text =
        toml::to_string_pretty(&File { version: stored::Version, decisions: decisions.into() }).unwrap_or_default();
    let lines: Vec<&str> = before.trim_start_matches('\u{feff}').lines().map(str::trim).collect();
    let mut comments = lines.split(|line| line.starts_with(HEADING)).map(|section| {
        section.iter().filter(|line| line.starts_with('#')).flat_map(|line| [line, "\n"]).collect::<String>()
    });
    let commented = |line: &str| {
        [if line == HEADING { comments.next().unwrap_or_default() } else { String::new() }, format!("{line}\n")]
    };
    let text: String = text.lines().flat_map(commented).collect();
    text + &comments.collect::<String>()
}
