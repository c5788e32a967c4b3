//! The comments above a sentence: those that were read, with the ones that the validator and udapi need.

use super::cells;
use super::fields::Fields;
use super::sentence_ids::DocumentText;
use crate::Format;
use crate::format::notation::{ID_PREFIX, NO_WORDS, is_space};
use crate::model::Document;
use crate::write::losses::{Feature, Losses};
use crate::write::names::{Candidate, Likeness};
use crate::write::{node_count, original};

/// What a comment is about.
enum Comment<'a> {
    /// With whether it has a name.
    NewDocument(bool),
    NewParagraph,
    SentenceId(&'a str),
    Text(&'a str),
    /// One of those that a [`Heading`] writes anew.
    Declaration,
    Other,
}

impl<'a> Comment<'a> {
    fn of(line: &'a str) -> Self {
        let comment = line.trim_start().strip_prefix('#').unwrap_or(line).trim_start();
        if let Some(rest) = comment.strip_prefix("newdoc") {
            Self::NewDocument(!rest.is_empty())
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
    matches!(Comment::of(line), Comment::NewParagraph | Comment::NewDocument(false))
}

fn begins_document(line: &str) -> bool {
    matches!(Comment::of(line), Comment::NewDocument(_))
}

pub(super) fn candidate_name(document: &Document) -> Candidate {
    let plain = document.name.plain();
    let name = cells::as_text(&plain).into_owned();
    let likeness = if name == plain { Likeness::Same } else { Likeness::Changed };
    Candidate { key: name.clone(), name, likeness }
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
    fn write(&self, was_unnamed: bool, out: &mut String) {
        let given = &self.document.name;
        // The official scorer wants the very name that the source has.
        let is_as_read = original(self.document, Format::Conllu).is_some()
            && self.name == given.plain()
            && cells::is_text(&given.text);
        if was_unnamed && self.may_be_unnamed && !given.given {
            out.push_str("# newdoc\n");
        } else {
            out.extend(["# newdoc id = ", if is_as_read { &given.text } else { self.name }, "\n"]);
        }
        out.extend(["# global.Entity = ", &self.fields.declaration(), "\n"]);
        if let Some(prefix) = self.id_prefix {
            out.extend(["# ", ID_PREFIX, prefix, "\n"]);
        }
        if node_count(self.document) as usize == self.document.text().empty_nodes().len() {
            out.extend(["# ", NO_WORDS, "\n"]);
        }
    }
}

/// Appends the `given` comments, so that there is one sentence id and one `text`. Joined sentences bring several.
pub(super) fn write(
    given: &[&str],
    mut heading: Option<Heading>,
    text: &str,
    out: &mut DocumentText,
    losses: &mut Losses,
) {
    if let Some(heading) = heading.take_if(|_| !given.iter().any(|line| begins_document(line))) {
        heading.write(false, &mut out.text);
    }
    let mut has_id = false;
    let mut has_text = false;
    let mut has_paragraph = false;
    for &line in given {
        match Comment::of(line) {
            Comment::NewDocument(is_named) => {
                if let Some(heading) = heading.take() {
                    heading.write(!is_named, &mut out.text);
                }
            }
            Comment::Declaration => {}
            Comment::SentenceId(id) if !has_id && cells::is_word(id) && id.matches('/').count() <= 1 => {
                has_id = true;
                out.push_sentence_id(Some(id));
            }
            Comment::Text(given_text) if !has_text => {
                has_text = true;
                let is_right = spells(given_text, text);
                losses.add(Feature::Invalid, usize::from(!is_right));
                push_text(if is_right { given_text } else { text }, &mut out.text);
            }
            Comment::NewParagraph if !has_paragraph => {
                has_paragraph = true;
                out.text.extend([line.trim_start(), "\n"]);
            }
            Comment::SentenceId(_) | Comment::Text(_) | Comment::NewParagraph => losses.add(Feature::Invalid, 1),
            Comment::Other => {
                let valid = cells::normalized(line);
                losses.add(Feature::Invalid, usize::from(valid != line));
                out.text.extend([valid.trim_start(), "\n"]);
            }
        }
    }
    if !has_id {
        out.push_sentence_id(None);
    }
    if !has_text {
        push_text(text, &mut out.text);
    }
}

fn push_text(text: &str, out: &mut String) {
    out.extend(["# text = ", text, "\n"]);
}

/// Whether `given` is `text` but for the kind and the amount of white space between its tokens.
fn spells(given: &str, text: &str) -> bool {
    given == text || between_spaces(given).eq(between_spaces(text)) && cells::normalized(given) == given
}

fn between_spaces(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|piece| !piece.is_empty())
}
