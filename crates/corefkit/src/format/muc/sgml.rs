//! Tags in SGML that an XML parser would refuse: bare `&` and `<`, unquoted values, elements left open.

use std::borrow::Cow;

pub(super) struct Tag<'a> {
    pub written: &'a str,
    name: &'a str,
    pub closes: bool,
    rest: &'a str,
}

impl<'a> Tag<'a> {
    /// The tag at the start of `text`, which begins with `<`.
    fn at(text: &'a str) -> Option<Self> {
        let inside = text[1..].strip_prefix('/').unwrap_or(&text[1..]);
        if !inside.starts_with(|first: char| first.is_ascii_alphabetic() || matches!(first, '!' | '?')) {
            return None;
        }
        let mut in_quotes = false;
        let end = inside.bytes().position(|byte| {
            in_quotes ^= byte == b'"';
            byte == b'<' || byte == b'>' && !in_quotes
        });
        let (end, start) = (end.filter(|&end| inside.as_bytes()[end] == b'>')?, text.len() - inside.len());
        let (name, rest) = inside[..end].split_at(inside[..end].find(char::is_whitespace).unwrap_or(end));
        Some(Self { written: &text[..=start + end], name, closes: start == 2, rest })
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let mut rest = self.rest;
        std::iter::from_fn(move || {
            let (name, after) = rest.split_once('=')?;
            let after = after.trim_start();
            let value;
            (value, rest) = match after.chars().next() {
                Some(quote @ ('"' | '\'')) => after[1..].split_once(quote)?,
                _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            Some((name.trim(), value.trim()))
        })
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.attributes().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

/// Each tag with the text before it, and at last the text after them all.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<Tag<'_>>)> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let found = memchr::memchr_iter(b'<', text.as_bytes()).find_map(|at| Some((at, Tag::at(&text[at..])?)));
        let Some((at, tag)) = found else { return Some((text, None)) };
        rest = Some(&text[at + tag.written.len()..]);
        Some((&text[..at], Some(tag)))
    })
}

pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&AMP;", "&"), ("&amp;", "&")];
    entities.into_iter().fold(text.to_owned(), |text, (entity, character)| text.replace(entity, character)).into()
}
