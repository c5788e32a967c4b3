//! The comments above a sentence: those that were read, with the ones that the validator and udapi need.

use super::cells;
use super::fields::Fields;
use super::sentence_ids::DocumentText;
use crate::Format;
use crate::format::notation::{ID_PREFIX, NO_WORDS, is_space};
use crate::model::Document;
use crate::write::layout::{node_count, original};
use crate::write::losses::{Feature, Losses};
use crate::write::names::{Likeness, ProposedName};

/// What a comment is about.
enum Comment<'a> {
    NamedDocument,
    UnnamedDocument,
    NewParagraph,
    SentenceId(&'a str),
    Text(&'a str),
    /// One of those that a [`Heading`] writes anew.
    Declaration,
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
    pub fields: &'a Fields,
    pub id_prefix: Option<&'a str>,
}

impl Heading<'_> {
    fn write(&self, out: &mut String) {
        let given = &self.document.name;
        // The official scorer wants the very name that the source has.
        let is_as_read = original(self.document, Format::Conllu).is_some()
            && self.name == given.plain()
            && cells::is_text(&given.text);
        out.extend(["# newdoc id = ", if is_as_read { &given.text } else { self.name }, "\n"]);
        self.write_declarations(out);
    }

    fn write_in_place_of(&self, newdoc: &Comment, out: &mut String) {
        if matches!(newdoc, Comment::UnnamedDocument) && self.may_be_unnamed && !self.document.name.given {
            out.push_str("# newdoc\n");
            self.write_declarations(out);
        } else {
            self.write(out);
        }
    }

    fn write_declarations(&self, out: &mut String) {
        out.extend(["# global.Entity = ", &self.fields.declaration(), "\n"]);
        if let Some(prefix) = self.id_prefix {
            out.extend(["# ", ID_PREFIX, prefix, "\n"]);
        }
        let has_no_word = node_count(self.document) as usize == self.document.text().empty_nodes().len();
        if has_no_word {
            out.extend(["# ", NO_WORDS, "\n"]);
        }
    }
}

/// Appends the `given` comments of a sentence whose rows spell `text`.
///
/// There must be one sentence id and one text, but joined sentences bring several, and others none. The `heading`
/// takes the place of the first `# newdoc`, or else comes first.
pub(super) fn write(
    given: &[&str],
    mut heading: Option<Heading>,
    text: &str,
    out: &mut DocumentText,
    losses: &mut Losses,
) {
    if let Some(first) = &heading
        && !given.iter().any(|line| begins_document(line))
    {
        first.write(&mut out.text);
    }
    let mut has_id = false;
    let mut has_text = false;
    let mut has_paragraph = false;
    for &line in given {
        match Comment::parse(line) {
            comment @ (Comment::NamedDocument | Comment::UnnamedDocument) => {
                if let Some(heading) = heading.take() {
                    heading.write_in_place_of(&comment, &mut out.text);
                }
            }
            Comment::Declaration => {}
            Comment::SentenceId(id) if !has_id && is_sentence_id(id) => {
                has_id = true;
                out.push_given_sentence_id(id);
            }
            Comment::Text(given_text) if !has_text => {
                has_text = true;
                push_given_text(given_text, text, &mut out.text, losses);
            }
            Comment::NewParagraph if !has_paragraph => {
                has_paragraph = true;
                push_line(line, &mut out.text);
            }
            Comment::SentenceId(_) | Comment::Text(_) | Comment::NewParagraph => losses.add(Feature::Invalid, 1),
            Comment::Other => push_normalized(line, &mut out.text, losses),
        }
    }
    if !has_id {
        out.push_new_sentence_id();
    }
    if !has_text {
        push_text(text, &mut out.text);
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

fn push_given_text(given: &str, text: &str, out: &mut String, losses: &mut Losses) {
    if spells(given, text) {
        push_text(given, out);
    } else {
        losses.add(Feature::Invalid, 1);
        push_text(text, out);
    }
}

fn push_text(text: &str, out: &mut String) {
    out.push_str("# text = ");
    out.push_str(text);
    out.push('\n');
}

/// Whether `given` is `text` but for the kind and the amount of white space between its tokens.
fn spells(given: &str, text: &str) -> bool {
    given == text || (between_spaces(given).eq(between_spaces(text)) && cells::normalized(given) == given)
}

fn between_spaces(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|piece| !piece.is_empty())
}
