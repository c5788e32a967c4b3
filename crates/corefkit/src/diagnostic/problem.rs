//! One problem with its place and remedy, and the error that it may become.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::code::Code;
use crate::choice::UnknownChoice;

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
        if let Some(remedy) = &self.remedy {
            write!(formatter, " ({remedy})")?;
        }
        Ok(())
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

impl From<UnknownChoice> for Error {
    fn from(unknown: UnknownChoice) -> Self {
        Self::usage(format!("unknown value `{}`", unknown.given), format!("choose from {}", unknown.names.join(", ")))
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(Box::new(diagnostic))
    }
}

/// The result of anything that reads or compares annotations.
pub type Result<T, E = Error> = std::result::Result<T, E>;
