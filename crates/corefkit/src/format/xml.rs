//! What the XML formats share.

use roxmltree::{Document, Node, ParsingOptions};

use crate::source::Source;
use crate::{Code, Result};

/// The bytes in which a file's kind is looked for.
const HEAD: usize = 4096;

/// Whether the file is markup, and has one of `marks` near its start.
pub(super) fn begins_with_any(source: &Source, marks: &[&str]) -> bool {
    let head = &source.text()[..source.text().floor_char_boundary(HEAD)];
    head.trim_start().starts_with('<') && marks.iter().any(|mark| head.contains(mark))
}

/// Parses a file. Nothing outside it is ever loaded, whatever its DOCTYPE names.
pub(super) fn parse<'a>(source: &'a Source) -> Result<Document<'a>> {
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 200_000_000, ..ParsingOptions::default() };
    let text = source.text().trim_start();
    Document::parse_with_options(text, options).map_err(|error| {
        let is_cut = matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
        let line = if is_cut { text.trim_end().lines().last() } else { text.lines().nth(error.pos().row as usize - 1) }
            .unwrap_or(text);
        let start = line.char_indices().nth(error.pos().col as usize - 1).map_or(0, |(start, _)| start);
        let problem = source.problem(
            if is_cut { Code::CutOff } else { Code::Syntax },
            &line[start..],
            format!("bad XML: {error}"),
        );
        problem.remedy("export the file again").into()
    })
}

/// An element as it is written, for [`Source::problem`] and [`Source::line_of`].
pub(super) fn written<'a>(node: Node<'_, 'a>) -> &'a str {
    node.document().input_text().get(node.range()).unwrap_or_default()
}
