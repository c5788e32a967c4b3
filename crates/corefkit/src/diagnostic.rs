//! Errors and warnings: what is wrong, where, and what to do about it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::choice::choice;

choice! {
    /// The stable name of a kind of problem.
    #[non_exhaustive]
    pub enum Code {
        /// The options contradict each other or the input.
        Usage = "usage",
        /// A file cannot be read or written.
        Io = "io",
        /// The input is past a stated limit.
        Limit = "limit",
        /// The bytes are not text in the chosen encoding.
        Encoding = "encoding",
        /// A file is in no format that is known.
        UnknownFormat = "unknown-format",
        /// A line does not follow its format.
        Syntax = "syntax",
        /// A file or document ends too early.
        CutOff = "cut-off",
        /// A bracket never closes, or never opens.
        Bracket = "bracket",
        /// A span is reversed or outside the text.
        Span = "span",
        /// It is not clear which JSON field holds the entities.
        Field = "field",
        /// A span is twice in one entity.
        RepeatedMention = "repeated-mention",
        /// A span is in two entities.
        AmbiguousMention = "ambiguous-mention",
        /// Two documents of one input have the same name.
        RepeatedDocument = "repeated-document",
        /// A document is in one input only.
        UnpairedDocument = "unpaired-document",
        /// Documents were paired without a name or text to confirm it.
        UnconfirmedPair = "unconfirmed-pair",
        /// Words in the same place are spelled differently.
        Spelling = "spelling",
        /// Two versions of a document differ in their text.
        TextDiffers = "text-differs",
        /// An input has no mentions.
        NoMentions = "no-mentions",
        /// Hardly any mentions match.
        FewMatches = "few-matches",
        /// The spans seem to be off by one.
        OffByOne = "off-by-one",
        /// An option needs something that the input does not have.
        MissingLayer = "missing-layer",
        /// A link names something that is not there.
        DanglingLink = "dangling-link",
        /// Part of a file is not read.
        Ignored = "ignored",
        /// Mentions without a head were given their first word.
        FirstWordHeads = "first-word-heads",
        /// Mentions match equally well in two ways.
        Tie = "tie",
        /// Zeros changed places.
        MovedZero = "moved-zero",
        /// Only the response has one of BLANC's classes.
        BlancClass = "blanc-class",
        /// An annotator seems to have stopped halfway.
        Unfinished = "unfinished",
        /// A link's label is not known to mean identity, or anything else.
        UnknownLink = "unknown-link",
        /// A file that belongs to another is not there.
        MissingFile = "missing-file",
        /// An export holds several annotators, where one is needed.
        SeveralAnnotators = "several-annotators",
        /// The format that is written cannot hold everything.
        Lost = "lost",
        /// Two mentions of one entity cross.
        Crossing = "crossing",
        /// A mention runs over the end of a sentence.
        CrossesSentences = "crosses-sentences",
        /// A document is in no group.
        Ungrouped = "ungrouped",
        /// There are too few documents for resampling to be trusted.
        FewDocuments = "few-documents",
        /// A decision is about something that is no longer there.
        StaleDecision = "stale-decision",
        /// An output held something else, of which a copy was kept.
        Replaced = "replaced",
    }
}

/// A place in an input.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The file as the user named it; none for input made in memory.
    pub file: Option<Arc<str>>,
    /// The line, counted from 1.
    pub line: Option<u32>,
}

impl Place {
    /// A whole file.
    pub fn file(name: impl Into<Arc<str>>) -> Self {
        Self { file: Some(name.into()), line: None }
    }

    /// Another line of the same file; 0 stands for an unknown line.
    pub fn on_line(&self, line: u32) -> Self {
        Self { file: self.file.clone(), line: if line == 0 { self.line } else { Some(line) } }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(formatter, "{file}:{line}"),
            (Some(file), None) => write!(formatter, "{file}"),
            (None, _) => write!(formatter, "the input"),
        }
    }
}

/// The offending line, cut down if it is long.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// The line, or the part of it around the problem.
    pub text: String,
    /// The bytes of `text` that are at fault.
    pub highlight: Range<usize>,
}

/// One problem in the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    /// The kind of problem.
    pub code: Code,
    /// What is wrong. It may quote the input, unescaped.
    pub message: String,
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// What to do about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remedy: Option<String>,
    /// The offending line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<Box<Excerpt>>,
    /// Whether this was an error, which repairing turned into a warning by dropping the item.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
}

impl Diagnostic {
    /// A problem without a place or a remedy yet.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let place = Place::default();
        Self { code, message: message.into(), place, remedy: None, excerpt: None, dropped: false }
    }

    /// Says where the problem is.
    pub fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// Says what to do about the problem.
    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.place.file.is_some() {
            write!(formatter, "{}: ", self.place)?;
        }
        write!(formatter, "{}", self.message)?;
        self.remedy.iter().try_for_each(|remedy| write!(formatter, " ({remedy})"))
    }
}

/// Why there is no result.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The input is bad.
    #[error("{0}")]
    Input(Box<Diagnostic>),
    /// The options are bad.
    #[error("{0}")]
    Usage(Box<Diagnostic>),
    /// The [`Monitor`](crate::Monitor) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// A mistake in the options.
    pub fn usage(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::Usage(Box::new(Diagnostic::new(Code::Usage, message).remedy(remedy)))
    }

    /// The problem behind the error.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        match self {
            Self::Input(diagnostic) | Self::Usage(diagnostic) => Some(diagnostic),
            Self::Cancelled => None,
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(Box::new(diagnostic))
    }
}

/// The result of anything that reads or compares annotations.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// `count` with its noun, as in "1 word" and "2,500 words".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix("ity") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{} {stem}ities", grouped(count)),
        None => format!("{} {noun}s", grouped(count)),
    }
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// Text from the input, in backticks and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(70) {
        Some((cut, _)) => format!("`{}…`", text[..cut].replace('\n', " ")),
        None => format!("`{}`", text.replace('\n', " ")),
    }
}

/// Items as running text, as in "a, b and c". Of many, only the first few are named.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    const NAMED: usize = 8;

    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > NAMED + 1 {
        let more = items.len() - NAMED;
        items.truncate(NAMED);
        items.push(format!("{} more", grouped(more)));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
