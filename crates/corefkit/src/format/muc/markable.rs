//! One `<COREF>` element.

use std::ops::Range;
use std::str::SplitWhitespace;

use memchr::memmem;

use super::content::Content;
use super::sgml::{self, Tag};
use crate::model::{Bytes, Span};
use crate::source::offset_in;

/// How many of the choices in `MIN` are tried, and how many places for each, so that the work stays linear.
const TRIED: usize = 100;

#[derive(Default)]
pub(super) struct Markable<'a> {
    /// Its opening tag.
    pub written: &'a str,
    pub line: u32,
    pub id: Option<&'a str>,
    /// `REF`: the ids of its antecedents.
    pub targets: &'a str,
    /// `TYPE`: the label of its links.
    pub label: Option<&'a str>,
    /// `S_OFF`: how many characters of the first token are inside the tags, but not in the mention.
    start_margin: Option<&'a str>,
    /// `E_OFF`: how many of the last token are.
    end_margin: Option<&'a str>,
    /// `MIN`: the words that may be its minimal span, as in `mill|old mill`.
    minimal_choices: Option<&'a str>,
    pub attributes: Vec<(String, String)>,
    /// Where it is in the content.
    pub span: Span<Bytes>,
    /// Where its minimal span is in the content.
    pub minimal: Option<Span<Bytes>>,
    /// Whether it has closed, and is not broken.
    pub is_whole: bool,
}

impl<'a> Markable<'a> {
    /// Begins where `content` ends.
    pub fn open(tag: &Tag<'a>, line: u32, content: &Content) -> Self {
        let start = content.text.len() as u32;
        let mut markable = Self { written: tag.written, line, span: Span::new(start, start), ..Self::default() };
        for (name, value) in tag.attributes() {
            // Names are nearly always in upper case, and then need no copy.
            let upper = name.bytes().any(|byte| byte.is_ascii_lowercase()).then(|| name.to_ascii_uppercase());
            match upper.as_deref().unwrap_or(name) {
                "ID" => markable.id = Some(value),
                "REF" => markable.targets = value,
                "TYPE" => markable.label = Some(value),
                "MIN" => markable.minimal_choices = Some(value),
                "S_OFF" => markable.start_margin = Some(value),
                "E_OFF" => markable.end_margin = Some(value),
                _ => markable.attributes.push((name.to_lowercase(), value.into())),
            }
        }
        markable
    }

    /// Ends where `content` ends. `inside` is all that is written between its tags.
    pub fn close(&mut self, inside: &str, content: &Content) {
        self.span.end = content.text.len() as u32;
        let Some(span) = self.without_margins(inside, content) else { return };
        self.span = span;
        self.is_whole = true;
        if let Some(choices) = self.minimal_choices {
            self.minimal = find_minimal(choices, span, content);
            if self.minimal.is_none() {
                self.attributes.push(("min".into(), choices.into()));
            }
        }
    }

    /// The offsets in the content at which a word must begin or end.
    pub fn boundaries(&self) -> impl Iterator<Item = u32> {
        std::iter::once(self.span).chain(self.minimal).flat_map(|span| [span.start, span.end])
    }

    /// The span that is left, unless the margins do not fit: of `Oak-Mill` with `S_OFF=4`, that of `Mill`.
    ///
    /// The margins count characters as they are written, so `-AMP-` is five, though the content has one `&` for it.
    fn without_margins(&self, inside: &str, content: &Content) -> Option<Span<Bytes>> {
        if self.start_margin.is_none() && self.end_margin.is_none() {
            return Some(self.span);
        }
        let prefix = proper_prefix(written_tokens(inside).next()?, margin_length(self.start_margin)?)?;
        let suffix = proper_suffix(written_tokens(inside).last()?, margin_length(self.end_margin)?)?;
        let words = content.text[self.span.range()].trim();
        let kept = words.strip_prefix(&*content.plain(prefix))?.strip_suffix(&*content.plain(suffix))?;
        if kept.is_empty() {
            return None;
        }
        let start = offset_in(&content.text, kept) as u32;
        Some(Span::new(start, start + kept.len() as u32))
    }
}

/// The tokens of some SGML, without its tags.
fn written_tokens(written: &str) -> impl Iterator<Item = &str> {
    sgml::pieces(written).flat_map(|piece| piece.text.split_whitespace())
}

/// 0 if the attribute is absent, and nothing if it is no number.
fn margin_length(attribute: Option<&str>) -> Option<usize> {
    match attribute {
        Some(number) => number.parse().ok(),
        None => Some(0),
    }
}

/// The first `count` characters of `token`, if it has more.
fn proper_prefix(token: &str, count: usize) -> Option<&str> {
    let (end, _) = token.char_indices().nth(count)?;
    Some(&token[..end])
}

/// The last `count` characters of `token`, if it has more.
fn proper_suffix(token: &str, count: usize) -> Option<&str> {
    let (offset, character_before) = token.char_indices().nth_back(count)?;
    Some(&token[offset + character_before.len_utf8()..])
}

/// The first of `choices` that is found in `mention`.
fn find_minimal(choices: &str, mention: Span<Bytes>, content: &Content) -> Option<Span<Bytes>> {
    let text = &content.text[mention.range()];
    let found = sgml::unescaped(choices).split('|').take(TRIED).find_map(|choice| find_phrase(text, choice))?;
    Some(Span::new(mention.start + found.start as u32, mention.start + found.end as u32))
}

/// Where `phrase` is in `text`, whatever white space is between its words.
///
/// The first match of whole words wins, or else the first of any kind: `ill` in "mill is ill" is the last word.
fn find_phrase(text: &str, phrase: &str) -> Option<Range<usize>> {
    let mut words = phrase.split_whitespace();
    let first_word = words.next()?;
    let mut first_match = None;
    let mut searched = 0;
    for _ in 0..TRIED {
        // Unlike `find_iter`, `find` builds no tables for a short text.
        let Some(distance) = memmem::find(&text.as_bytes()[searched..], first_word.as_bytes()) else { break };
        let start = searched + distance;
        searched = start + first_word.len();
        let Some(after) = strip_words(&text[searched..], words.clone()) else { continue };
        let found = start..text.len() - after.len();
        if !text[..start].ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric) {
            return Some(found);
        }
        first_match = first_match.or(Some(found));
    }
    first_match
}

/// The rest of `text`, if it begins with `words`, each after some white space.
fn strip_words<'t>(mut text: &'t str, words: SplitWhitespace) -> Option<&'t str> {
    for word in words {
        text = text.strip_prefix(char::is_whitespace)?.trim_start().strip_prefix(word)?;
    }
    Some(text)
}
