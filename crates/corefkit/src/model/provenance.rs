//! What reading found out about a document, and what only a comparison with another annotation can settle.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Format, Name, Spans};
use crate::Diagnostic;

/// How a document was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    /// None if it was made in memory.
    pub format: Option<Format>,
    /// Whether its name is only its number among the unnamed documents of a file.
    pub is_numbered: bool,
    /// What its file calls it, if other files of the input use that name too. Its own name then has the file's path.
    pub shared_name: Option<Name>,
    pub ending: Ending,
    pub counting: Counting,
    pub span_unit_source: SpanUnitSource,
    /// The JSON field that its entities are from.
    pub entity_field: Option<Arc<str>>,
    /// Fields or columns that were not read, but may hold a system's answer.
    pub possible_answers: Arc<[PossibleAnswer]>,
    pub layering: Layering,
    /// In a format with links, the labels that were not taken for identity.
    pub other_labels: Vec<Label>,
    /// The labels of the sets that stand for identity links, such as OntoNotes' `IDENT`.
    /// The option `links` may name them.
    pub set_labels: Vec<String>,
}

impl Provenance {
    /// Whether a program built the document, and no input was read for it.
    pub fn is_built(&self) -> bool {
        self.format.is_none() && !self.has_offsets()
    }

    /// Whether its spans are numbers, which may count in several ways.
    pub fn has_offsets(&self) -> bool {
        !matches!(self.counting, Counting::Marks)
    }

    /// Whether it is from an annotation tool.
    pub fn is_of_tool(&self) -> bool {
        self.format.is_some_and(|format| Format::OF_TOOLS.contains(&format))
    }
}

/// What a document's spans were taken to count.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Counting {
    /// They are marks on its words, or count in the only way that its format allows.
    #[default]
    Marks,
    /// They are pairs of numbers, which were taken to count in this way.
    Offsets(Spans),
    /// They go through a `subtoken_map`.
    Subwords,
}

/// Whether the file shows that the document is whole.
#[derive(Clone, Debug, Default)]
pub(crate) enum Ending {
    /// Nothing suggests that it is cut off.
    #[default]
    Whole,
    /// It ends with its file, in a format that marks no end. It counts as whole unless another annotation goes on.
    Unmarked,
    /// Its end line is missing. This is the error, unless another annotation ends at the same word.
    Missing(Box<Diagnostic>),
}

/// How it is known what a document's spans count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SpanUnitSource {
    /// It is what the format usually has.
    #[default]
    Usual,
    /// The mentions' words are quoted, and confirm it.
    Quoted,
    /// The user said so.
    Stated,
}

/// A field or a column that may hold an answer in a notation that is not read, or an answer without entities.
#[derive(Clone, Debug)]
pub(crate) struct PossibleAnswer {
    pub field: String,
    pub clue: AnswerClue,
    /// The error, should what was read turn out to be empty or a copy of another annotation.
    pub problem: Diagnostic,
}

/// Why something may be an answer, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AnswerClue {
    /// It is an empty list in every document.
    Blank,
    /// It is called what answers are called.
    Name,
    /// Its values look like coreference.
    Shape,
}

/// The label of some links.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub text: String,
    /// What it means unless the user says otherwise.
    pub meaning: Meaning,
}

/// What a link's label says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// The two are mentions of one entity.
    Identity,
    Bridging,
    /// The antecedent is a member of the anaphor's plural entity.
    Member,
    /// The antecedent's entity is another reading of the anaphor.
    Alternative,
    /// A known relation that is not scored.
    Other,
    /// A label for identity with another word added, as in `coref_set`. It may or may not still mean identity.
    Doubtful,
    Unknown,
}

/// The layers of an annotation tool's export.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layering {
    /// The name of the one that was read.
    pub read: Option<String>,
    /// All that have annotations and may hold coreference.
    pub all: Vec<Layer>,
}

/// A layer of an annotation tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layer {
    /// As the tool shows it, without its package.
    pub name: String,
    /// Whether its name, or that of a relation on it, says that it is about reference.
    pub is_about_reference: bool,
    /// Whether chains, relations or entity ids join its spans.
    pub is_joined: bool,
}
