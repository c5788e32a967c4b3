//! From documents to the text of files: one module per format.

mod brat;
mod conll;
mod conllu;
mod ids;
mod inputs_guard;
mod jsonl;
mod losses;
mod names;
mod nesting;
pub(crate) mod receipt;
mod result;
mod save;
mod size;
mod unread;
mod webanno;
mod words;

use std::path::Path;

pub use inputs_guard::check_not_an_input;
pub(crate) use receipt::{Existing, Replaces};
pub use result::Conversion;
pub use save::save;
pub(crate) use save::{keep_copies, save_watched};

use crate::choice::choice;
use crate::model::{Corpus, Document, MentionId, Original, Span, TextKind};
use crate::{Choice, Code, Diagnostic, Error, Format, Monitor, Result};
use losses::{Feature, Losses};

choice! {
    /// A format that can be written.
    #[non_exhaustive]
    pub enum OutputFormat {
        /// corefkit's jsonlines, which loses nothing.
        Jsonl = "jsonl",
        /// CoNLL-2012.
        Conll = "conll",
        /// CoNLL-U with CorefUD's entities.
        Conllu = "conllu",
        /// A folder of WebAnno TSV 3, for INCEpTION.
        Webanno = "webanno",
        /// A folder of brat standoff.
        Brat = "brat",
    }
}

impl OutputFormat {
    /// `chosen`, or else the format that the extension of `path` names.
    pub fn for_path(path: &Path, chosen: Option<Self>) -> Result<Self> {
        let name = path.to_string_lossy().to_lowercase();
        let by_extension = match name.trim_end_matches(".gz").rsplit('.').next() {
            Some("jsonl" | "jsonlines" | "json") => Some(Self::Jsonl),
            Some("conll") => Some(Self::Conll),
            Some("conllu") => Some(Self::Conllu),
            _ => None,
        };
        let unknown = || {
            Error::usage(
                format!("the name `{}` does not say which format to write", path.display()),
                "name it with --to",
            )
        };
        chosen.or(by_extension).ok_or_else(unknown)
    }
}

/// A corpus in some format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// The text of one file.
    File(String),
    /// The files of a folder, each with its name.
    Folder(Vec<(String, String)>),
}

/// `corpus` in the format `target`, with a warning of what that cannot hold.
pub fn write(corpus: &Corpus, target: OutputFormat, monitor: &dyn Monitor) -> Result<(Written, Option<Diagnostic>)> {
    for document in &corpus.documents {
        check_text(document, target)?;
    }
    size::check_forecast(corpus, target)?;
    let mut losses = Losses::default();
    if target != OutputFormat::Jsonl {
        for document in &corpus.documents {
            losses.add_all(document, &[Feature::Field]);
        }
    }
    let written = match target {
        OutputFormat::Jsonl => {
            let lines = each_document(corpus, monitor, &mut losses, |_, document, _| jsonl::write(document))?;
            Written::File(lines.concat())
        }
        OutputFormat::Conll => Written::File(conll::write(corpus, monitor, &mut losses)?),
        OutputFormat::Conllu => Written::File(conllu::write(corpus, monitor, &mut losses)?),
        OutputFormat::Webanno => Written::Folder(folder(corpus, webanno::write, monitor, &mut losses)?),
        OutputFormat::Brat => {
            let mut files = folder(corpus, brat::write, monitor, &mut losses)?;
            files.extend(brat::configuration(corpus));
            Written::Folder(files)
        }
    };
    size::check_written(&written, target, &corpus.place)?;
    Ok((written, losses.warning(target, corpus.place.clone())))
}

/// Does `work` on each document and its index, in parallel, and adds up what is lost.
fn each_document<'a, T: Send>(
    corpus: &'a Corpus,
    monitor: &dyn Monitor,
    losses: &mut Losses,
    work: impl Fn(usize, &'a Document, &mut Losses) -> T + Sync,
) -> Result<Vec<T>> {
    let results = monitor.map("writing", corpus.documents.iter().enumerate().collect(), |(index, document)| {
        let mut lost = Losses::default();
        Ok((work(index, document, &mut lost), lost))
    })?;
    let mut values = Vec::with_capacity(results.len());
    for (value, lost) in results {
        values.push(value);
        losses.join(lost);
    }
    Ok(values)
}

/// One of the files of a document.
struct DocumentFile {
    extension: &'static str,
    text: String,
}

/// The files of a format that has some for each document, each with its name.
fn folder(
    corpus: &Corpus,
    files_of: fn(&Document, &mut Losses) -> Vec<DocumentFile>,
    monitor: &dyn Monitor,
    losses: &mut Losses,
) -> Result<Vec<(String, String)>> {
    losses.add(Feature::SharedEntity, ids::known_to_cross_documents(corpus));
    let stems = names::file_stems(corpus, losses);
    let documents = each_document(corpus, monitor, losses, |_, document, lost| files_of(document, lost))?;
    let mut named = Vec::new();
    for (stem, files) in stems.iter().zip(documents) {
        named.extend(files.into_iter().map(|file| (format!("{stem}.{}", file.extension), file.text)));
    }
    Ok(named)
}

/// Refuses a document whose mentions have no places in a text, or that lacks words where the format needs them.
fn check_text(document: &Document, target: OutputFormat) -> Result<()> {
    let text = document.text();
    let is_empty = text.node_count() == 0 && document.mentions().is_empty();
    let is_enough = match target {
        OutputFormat::Jsonl => true,
        OutputFormat::Conll | OutputFormat::Conllu => text.kind() != TextKind::Names,
        OutputFormat::Webanno | OutputFormat::Brat => {
            text.has_words() || text.word_count() == 0 && text.node_count() > 0
        }
    };
    if is_enough || is_empty {
        return Ok(());
    }
    let problem =
        Diagnostic::new(Code::MissingLayer, format!("{target} needs the words, and `{}` has none", document.name));
    Err(problem.at(document.place.clone()).remedy("write jsonl, or start from a file with the text").into())
}

/// The lines that `document` was read from, if they are in `format` and have a place for each node.
fn original(document: &Document, format: Format) -> Option<&Original> {
    let original = document.syntax().original.as_ref()?;
    let fits = original.pieces.len() == node_count(document) as usize + 1;
    (fits && original.format == format.name()).then_some(original)
}

/// The number of nodes that are written. A document without a text gets as many as reach its last mention.
fn node_count(document: &Document) -> u32 {
    match document.text().kind() {
        TextKind::Absent => document.mentions().iter().map(|mention| mention.extent.span().end).max().unwrap_or(0),
        _ => document.text().node_count(),
    }
}

/// The sentences that have nodes. A document without a text is one sentence.
fn sentences(document: &Document) -> Vec<Span> {
    let mut sentences: Vec<Span> = match document.text().kind() {
        TextKind::Absent => vec![Span::new(0, node_count(document))],
        _ => document.text().sentences().collect(),
    };
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// The mention that stands for an entity at the end of a link from `source`, as in scoring: the nearest earlier one
/// of its `chain`, or else the first.
fn anchor_in(chain: &[MentionId], source: MentionId) -> Option<MentionId> {
    chain.get(chain.partition_point(|&mention| mention < source).saturating_sub(1)).copied()
}

/// Appends a number. Rows have several, and `write!` takes longer over them than the rest of the row does.
fn push_number(number: usize, out: &mut String) {
    if number >= 10 {
        push_number(number / 10, out);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}
