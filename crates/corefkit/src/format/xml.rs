//! What the XML formats share.

use roxmltree::{Document, Node, ParsingOptions};

use crate::source::Source;
use crate::{Code, Diagnostic, Result};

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
    Document::parse_with_options(text, options).map_err(|error| bad_xml(source, text, &error).into())
}

/// `parsed` is the part of `source` that the parser was given.
fn bad_xml(source: &Source, parsed: &str, error: &roxmltree::Error) -> Diagnostic {
    // The parser counts lines and characters from 1.
    let line_index = error.pos().row as usize - 1;
    let character_index = error.pos().col as usize - 1;
    let is_cut_off = matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode);
    let code = if is_cut_off { Code::CutOff } else { Code::Syntax };
    let line = if is_cut_off { parsed.trim_end().lines().last() } else { parsed.lines().nth(line_index) };
    // The error may be past the last line, or past the end of its line.
    let line = line.unwrap_or(parsed);
    let culprit = match line.char_indices().nth(character_index) {
        Some((start, _)) => &line[start..],
        None => line,
    };
    source.problem(code, culprit, format!("bad XML: {error}")).remedy("export the file again")
}

/// The elements called `tag` at any depth of `root`, in any namespace.
pub(super) fn elements<'a, 'input>(
    root: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    root.descendants().filter(move |node| node.tag_name().name() == tag)
}

/// An element as it is written, for [`Source::problem`] and [`Source::line_of`].
pub(super) fn written<'a>(node: Node<'_, 'a>) -> &'a str {
    // An element that comes from an entity of the DOCTYPE need not be one stretch of the file.
    node.document().input_text().get(node.range()).unwrap_or("")
}

/// The text that an element begins with; empty if there is none.
pub(super) fn trimmed_text<'a>(element: Node<'a, '_>) -> &'a str {
    element.text().unwrap_or("").trim()
}
