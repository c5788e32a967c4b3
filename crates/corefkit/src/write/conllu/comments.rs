//! The comments above a sentence: those that were read, with the ones that the validator and udapi need.

use super::cells;
use super::fields::Fields;
use super::sentence_ids::{BEFORE_ID, DocumentText};
use crate::Format;
use crate::format::notation::{DECLARATION, ID_PREFIX, NO_WORDS, is_declaration, is_space};
use crate::model::Document;
use crate::write::layout::{node_count, original};
use crate::write::losses::{Feature, Losses};
use crate::write::names::{Likeness, ProposedName};

const BEFORE_TEXT: &str = "# text = ";

/// What a comment is about.
enum Comment<'a> {
    NamedDocument,
    UnnamedDocument,
    NewParagraph,
    SentenceId(&'a str),
    Text(&'a str),
    /// `# global.Entity`.
    Declaration,
    /// One of the others that a [`Heading`] writes anew.
    Remark,
    Other,
}

impl<'a> Comment<'a> {
    fn parse(line: &'a str) -> Self {
        let comment = line.trim_start().strip_prefix('#').unwrap_or(line).trim_start();
        if let Some(rest) = comment.strip_prefix("newdoc") {
            if rest.is_empty() { Self::UnnamedDocument } else { Self::NamedDocument }
        } else if comment == "newpar" {
            Self::NewParagraph
        } else if let Some(rest) = comment.strip_prefix("sent_id") {
            Self::SentenceId(rest.trim_start().trim_start_matches('=').trim())
        } else if let Some(rest) = comment.strip_prefix("text").and_then(|rest| rest.trim_start().strip_prefix('=')) {
            Self::Text(rest.trim())
        } else if comment.starts_with(ID_PREFIX) || comment == NO_WORDS {
            Self::Remark
        } else if comment.starts_with(DECLARATION) {
            Self::Declaration
        } else {
            Self::Other
        }
    }
}

/// Whether the validator wants a space before the sentence that has this comment.
pub(super) fn is_break(line: &str) -> bool {
    matches!(Comment::parse(line), Comment::NewParagraph | Comment::UnnamedDocument)
}

fn begins_document(line: &str) -> bool {
    matches!(Comment::parse(line), Comment::NamedDocument | Comment::UnnamedDocument)
}

pub(super) fn propose_name(document: &Document) -> ProposedName {
    let plain = document.name.plain();
    let name = cells::as_text(&plain).into_owned();
    let likeness = if name == plain { Likeness::Same } else { Likeness::Changed };
    ProposedName { key: name.clone(), name, likeness }
}

/// The comments that begin a document.
pub(super) struct Heading<'a> {
    pub document: &'a Document,
    pub name: &'a str,
    /// Whether a `# newdoc` without a name may stay so. Documents from several files are known by those.
    pub may_be_unnamed: bool,
    /// Whether it may stay without any `# newdoc`, as the start of a file that is written back.
    pub may_lack_newdoc: bool,
    /// Whether it gets a `# global.Entity` if it has none.
    pub needs_declaration: bool,
    pub id_prefix: Option<&'a str>,
}

impl Heading<'_> {
    /// Writes `# newdoc`, in place of the `given` one.
    fn write_name(&self, given: Option<&str>, out: &mut String) {
        let name = &self.document.name;
        let stays_unnamed = self.may_be_unnamed && !name.given;
        // The official scorer wants the very name that the source has.
        let is_as_read = original(self.document, Format::Conllu).is_some()
            && self.name == name.plain()
            && cells::is_text(&name.text);
        let written_name = if is_as_read { &name.text } else { self.name };
        match given {
            None if stays_unnamed && self.may_lack_newdoc => {}
            Some(line) if stays_unnamed && matches!(Comment::parse(line), Comment::UnnamedDocument) => {
                out.push_str("# newdoc\n");
            }
            _ => out.extend([start_of(given.unwrap_or(""), "# newdoc id = "), written_name, "\n"]),
        }
    }

    /// Writes the declaration, unless the sentence has its own, and the remarks.
    fn write_rest(&self, has_declaration: bool, fields: &Fields, out: &mut String) {
        if self.needs_declaration && !has_declaration {
            push_declaration("", fields, out);
        }
        if let Some(prefix) = self.id_prefix {
            out.extend(["# ", ID_PREFIX, prefix, "\n"]);
        }
        let has_no_word = node_count(self.document) as usize == self.document.text().empty_nodes().len();
        if has_no_word {
            out.extend(["# ", NO_WORDS, "\n"]);
        }
    }
}

/// Where the parts of a [`Heading`] go: at a position among the given comments, or else before them all.
struct HeadingPlaces<'a> {
    heading: &'a Heading<'a>,
    given: &'a [&'a str],
    name: Option<usize>,
    declaration: Option<usize>,
}

impl<'a> HeadingPlaces<'a> {
    fn find(heading: &'a Heading<'a>, given: &'a [&'a str]) -> Self {
        let name = given.iter().position(|line| begins_document(line));
        let declaration = given.iter().position(|line| is_declaration(line));
        Self { heading, given, name, declaration }
    }

    fn write_at(&self, place: Option<usize>, fields: &Fields, out: &mut String) {
        if place == self.name {
            self.heading.write_name(place.map(|position| self.given[position]), out);
        }
        // Reading gives what is above `# newdoc` to the document before.
        if place == self.name.max(self.declaration) {
            self.heading.write_rest(self.declaration.is_some(), fields, out);
        }
    }
}

/// A comment up to its value: as the `given` line has it, if that differs from the `usual` one only around the `=`.
fn start_of<'a>(given: &'a str, usual: &'a str) -> &'a str {
    let keyword = usual.trim_end_matches([' ', '=']);
    let after_sign = given.strip_prefix(keyword).and_then(|rest| rest.trim_start_matches(' ').strip_prefix('='));
    match after_sign {
        Some(value) => &given[..given.len() - value.trim_start_matches(' ').len()],
        None => usual,
    }
}

fn push_declaration(given: &str, fields: &Fields, out: &mut String) {
    out.extend([start_of(given, "# global.Entity = "), &fields.declaration(), "\n"]);
}

/// Appends the `given` comments of a sentence whose rows spell `text`.
///
/// There must be one sentence id and one text, but joined sentences bring several, and others none. The `heading`
/// takes the place of the first `# newdoc`, or else comes first.
pub(super) fn write(
    given: &[&str],
    heading: Option<Heading>,
    fields: &Fields,
    text: &str,
    out: &mut DocumentText,
    losses: &mut Losses,
) {
    let places = heading.as_ref().map(|heading| HeadingPlaces::find(heading, given));
    if let Some(places) = &places {
        places.write_at(None, fields, &mut out.text);
    }
    let mut has_id = false;
    let mut has_text = false;
    let mut has_paragraph = false;
    for (position, &line) in given.iter().enumerate() {
        match Comment::parse(line) {
            Comment::NamedDocument | Comment::UnnamedDocument | Comment::Remark => {}
            Comment::Declaration => push_declaration(line, fields, &mut out.text),
            Comment::SentenceId(id) if !has_id && is_sentence_id(id) => {
                has_id = true;
                out.push_given_sentence_id(start_of(line, BEFORE_ID), id);
            }
            Comment::Text(given_text) if !has_text => {
                has_text = true;
                out.text.push_str(start_of(line, BEFORE_TEXT));
                push_line(valid_text(given_text, text, losses), &mut out.text);
            }
            Comment::NewParagraph if !has_paragraph => {
                has_paragraph = true;
                push_line(line, &mut out.text);
            }
            Comment::SentenceId(_) | Comment::Text(_) | Comment::NewParagraph => losses.add(Feature::Invalid, 1),
            Comment::Other => push_normalized(line, &mut out.text, losses),
        }
        if let Some(places) = &places {
            places.write_at(Some(position), fields, &mut out.text);
        }
    }
    if !has_id {
        out.push_new_sentence_id();
    }
    if !has_text {
        out.text.extend([BEFORE_TEXT, text, "\n"]);
    }
}

/// A slash is reserved for the language, in parallel treebanks.
fn is_sentence_id(id: &str) -> bool {
    cells::is_word(id) && id.bytes().filter(|&byte| byte == b'/').count() <= 1
}

fn push_normalized(line: &str, out: &mut String, losses: &mut Losses) {
    let valid = cells::normalized(line);
    if valid != line {
        losses.add(Feature::Invalid, 1);
    }
    push_line(&valid, out);
}

fn push_line(line: &str, out: &mut String) {
    out.push_str(line.trim_start());
    out.push('\n');
}

/// The `given` text if the rows spell it, and otherwise the `text` that they do spell.
fn valid_text<'a>(given: &'a str, text: &'a str, losses: &mut Losses) -> &'a str {
    if spells(given, text) {
        return given;
    }
    losses.add(Feature::Invalid, 1);
    text
}

/// Whether `given` is `text` but for the kind and the amount of white space between its tokens.
fn spells(given: &str, text: &str) -> bool {
    given == text || (between_spaces(given).eq(between_spaces(text)) && cells::normalized(given) == given)
}

fn between_spaces(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|piece| !piece.is_empty())
}
