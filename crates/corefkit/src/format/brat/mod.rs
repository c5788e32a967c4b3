//! brat standoff: an `.ann` file of spans and relations, beside the `.txt` file that they point into.
//!
//! For the text "Ann said she left", with tabs where the gaps are wide:
//!
//! ```text
//! T1    Mention 0 3     Ann
//! T2    Mention 9 12    she
//! R1    Coreference Arg1:T2 Arg2:T1
//! A1    Gender T2 female
//! ```
//!
//! [`lines`] parses that, and [`markables`] makes mentions and links of it.

mod lines;
mod markables;

use super::offsets::{self, StandoffSpan};
use super::{ReadContext, SAMPLE};
use crate::model::{Document, Draft, Name};
use crate::source::{File, Source};
use crate::{Code, Diagnostic, Log, Result};
use lines::Annotations;
use markables::Markables;

/// A file is brat if it has a span, and only well-formed lines before that.
pub(super) fn recognises(source: &Source) -> bool {
    let mut annotations = Annotations::default();
    let lines = source.lines(source.text()).map(str::trim_start).filter(|line| !line.is_empty());
    for line in lines.take(SAMPLE) {
        if annotations.add(line, 0).is_none() {
            return false;
        }
        if !annotations.spans.is_empty() {
            return true;
        }
    }
    false
}

/// Whether some span quotes as many characters as its offsets say, which `T1 Meeting 10 12 in the hall` does not.
pub(super) fn quotes_a_span(source: &Source) -> bool {
    let mut annotations = Annotations::default();
    for line in source.lines(source.text()).take(SAMPLE) {
        // A bad line adds nothing.
        annotations.add(line.trim_start(), 0);
    }
    annotations.spans.iter().any(|span| annotations.length_of(span) == span.quote.chars().count())
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let source = context.source;
    let annotations = Annotations::parse(source, log)?;
    let text_file = text_file(context)?;
    let bytes = text_file.bytes()?;
    let content = Source::decode(text_file.name.clone(), &bytes, context.options.encoding.0)?;
    let (text, extents) = offsets::place(content.text(), &standoff_spans(&annotations));

    let mut markables = Markables::new(context, &annotations);
    markables.add_spans(extents, &text_file, log)?;
    markables.add_events();
    markables.add_attributes();
    markables.add_relations(log);
    let draft = Draft { place: source.place(1), ..Draft::new(Name::default(), text) };
    Ok(vec![markables.graph.finish(draft, log)?])
}

fn text_file(context: &ReadContext) -> Result<File> {
    let stem = context.file.stem();
    for extension in ["txt", "TXT", "txt.gz"] {
        if let Some(file) = context.files.companion(context.file, &format!("{stem}.{extension}")) {
            return Ok(file);
        }
    }
    let problem = Diagnostic::new(Code::MissingFile, format!("its text, `{stem}.txt`, is not beside it"));
    Err(problem.at(context.source.place(0)).remedy("keep each .ann file with its .txt file").into())
}

fn standoff_spans<'a>(annotations: &'a Annotations) -> Vec<StandoffSpan<'a>> {
    let spans = annotations.spans.iter();
    spans.map(|span| StandoffSpan { fragments: annotations.fragments_of(span), quote: Some(span.quote) }).collect()
}
