//! From documents to the text of files: one module per format.

mod brat;
mod conll;
mod conllu;
mod inputs_guard;
mod jsonl;
mod losses;
mod nesting;
pub(crate) mod receipt;
mod result;
mod save;
mod webanno;

use std::path::Path;

pub use inputs_guard::check_not_an_input;
pub(crate) use receipt::{Existing, Replaces};
pub use result::Conversion;
pub use save::save;
pub(crate) use save::{keep_copies, save_watched};

use crate::choice::choice;
use crate::model::{Corpus, Document, Original, Span, TextKind};
use crate::{Choice, Code, Diagnostic, Error, Format, Monitor, Place, Result, limits};
use losses::Losses;

choice! {
    /// A format that can be written.
    #[non_exhaustive]
    pub enum Target {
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

impl Target {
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
pub fn write(corpus: &Corpus, target: Target, monitor: &dyn Monitor) -> Result<(Written, Option<Diagnostic>)> {
    let fields = if target == Target::Conllu { conllu::fields(corpus) } else { Vec::new() };
    let numbered = corpus.documents.iter().enumerate().collect();
    let written = monitor.map("writing", numbered, |(number, document)| {
        let mut losses = Losses::default();
        let files = match target {
            Target::Jsonl => vec![("", jsonl::write(document))],
            Target::Conll => vec![("", conll::write(placed(document, target, false)?, &mut losses))],
            Target::Conllu => vec![("", conllu::write(placed(document, target, false)?, number, &fields, &mut losses))],
            Target::Webanno => webanno::write(placed(document, target, true)?, &mut losses)?,
            Target::Brat => brat::write(placed(document, target, true)?, &mut losses)?,
        };
        Ok((files, losses))
    })?;
    let (mut files, mut losses, mut used) = (Vec::new(), Losses::default(), foldhash::HashSet::default());
    for (document, (own, lost)) in corpus.documents.iter().zip(written) {
        let stem = if matches!(target, Target::Webanno | Target::Brat) {
            file_stem(document, &mut used)
        } else {
            String::new()
        };
        files.extend(own.into_iter().map(|(extension, text)| (format!("{stem}.{extension}"), text)));
        losses.join(lost);
    }
    let written = match target {
        Target::Webanno => Written::Folder(files),
        Target::Brat => Written::Folder(files.into_iter().chain(brat::configuration(corpus)).collect()),
        _ => Written::File(files.into_iter().map(|(_, text)| text).collect()),
    };
    let longest = match &written {
        Written::File(text) => text.len(),
        Written::Folder(files) => files.iter().map(|(_, text)| text.len()).max().unwrap_or(0),
    };
    check_size(longest as u64, target, &corpus.place)?;
    Ok((written, losses.warning(target, corpus.place.clone())))
}

/// Refuses a file that could not be read again.
fn check_size(bytes: u64, target: Target, place: &Place) -> Result<()> {
    if bytes <= limits::TEXT_BYTES {
        return Ok(());
    }
    let problem = Diagnostic::new(Code::Limit, format!("as {target}, it takes a file past the limit of 4 GiB"));
    Err(problem.at(place.clone()).remedy("split it, or write another format").into())
}

/// The document, if its mentions have places in a text, and words where the format needs them.
fn placed(document: &Document, target: Target, needs_words: bool) -> Result<&Document> {
    let text = document.text();
    let is_sparse = text.kind() == TextKind::Absent
        && document.mentions().iter().any(|mention| mention.extent.span().end > 1 << 26);
    if text.kind() == TextKind::Names
        || is_sparse
        || needs_words && !text.has_words() && text.node_count() + document.mentions().len() as u32 > 0
    {
        let problem =
            Diagnostic::new(Code::MissingLayer, format!("{target} needs the words, and `{}` has none", document.name));
        return Err(problem
            .at(document.place.clone())
            .remedy("write jsonl, or start from a file with the text")
            .into());
    }
    Ok(document)
}

/// The lines that `document` was read from, if they are in `format`.
fn original(document: &Document, format: Format) -> Option<&Original> {
    document.syntax().original.as_ref().filter(|original| original.format == format.name())
}

/// The sentences that have nodes. A document without a text has one, which reaches its last mention.
///
/// With `holds_mentions`, those that a mention runs over are joined.
fn sentences(document: &Document, holds_mentions: bool) -> Vec<Span> {
    let mut spans = document.mentions().iter().map(|mention| mention.extent.span()).peekable();
    if document.text().kind() == TextKind::Absent {
        return spans.map(|span| span.end).max().map(|end| Span::new(0, end)).into_iter().collect();
    }
    let (mut sentences, mut reach): (Vec<Span>, u32) = (Vec::new(), 0);
    for sentence in document.text().sentences().filter(|sentence| !sentence.is_empty()) {
        match sentences.last_mut().filter(|_| holds_mentions && reach > sentence.start) {
            Some(last) => last.end = sentence.end,
            None => sentences.push(sentence),
        }
        reach = std::iter::from_fn(|| spans.next_if(|span| span.start < sentence.end))
            .fold(reach, |reach, span| reach.max(span.end));
    }
    sentences
}

/// Appends a line of cells with tabs between them.
fn push_row<const N: usize>(out: &mut String, cells: [&str; N]) {
    for (column, cell) in cells.into_iter().enumerate() {
        out.push_str(cell);
        out.push(if column + 1 < N { '\t' } else { '\n' });
    }
}

/// A word as a cell of a format that may be divided at spaces.
fn without_spaces<'a>(word: &'a str, losses: &mut Losses) -> std::borrow::Cow<'a, str> {
    if !word.is_empty() && !word.contains(char::is_whitespace) {
        return word.into();
    }
    losses.add(losses::Feature::Spelling, 1);
    if word.is_empty() { "_".into() } else { word.replace(char::is_whitespace, "_").into() }
}

/// A name that is safe on every system, stays inside the folder, and differs from those `used` in any case.
fn file_stem(document: &Document, used: &mut foldhash::HashSet<String>) -> String {
    let safe =
        |character: char| if character.is_alphanumeric() || "-_.+".contains(character) { character } else { '_' };
    let plain = document.name.plain();
    let stem: String = plain[..plain.floor_char_boundary(200)].trim_start_matches('.').chars().map(safe).collect();
    let stem = if stem.is_empty() { "document".into() } else { stem };
    let candidates = [stem.clone()].into_iter().chain((used.len()..).map(|number| format!("{stem}~{number}")));
    candidates.into_iter().find(|candidate| used.insert(candidate.to_lowercase())).unwrap_or_default()
}
