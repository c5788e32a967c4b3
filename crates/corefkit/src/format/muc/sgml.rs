//! Tags in SGML that an XML parser would refuse: bare `&` and `<`, unquoted values, elements left open.

use std::borrow::Cow;

const NAMED_ENTITIES: [(&str, char); 5] = [("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("amp", '&')];

/// A stretch of text, and the tag after it. Only the last piece has none.
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub tag: Option<Tag<'a>>,
}

pub(super) fn pieces(text: &str) -> Pieces<'_> {
    Pieces { rest: Some(text) }
}

pub(super) struct Pieces<'a> {
    /// None once the last piece is given.
    rest: Option<&'a str>,
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        let rest = self.rest.take()?;
        for start in memchr::memchr_iter(b'<', rest.as_bytes()) {
            if let Some(tag) = Tag::parse(&rest[start..]) {
                self.rest = Some(&rest[start + tag.written.len()..]);
                return Some(Piece { text: &rest[..start], tag: Some(tag) });
            }
        }
        Some(Piece { text: rest, tag: None })
    }
}

pub(super) struct Tag<'a> {
    /// From `<` to `>`.
    pub written: &'a str,
    name: &'a str,
    /// Whether it begins with `</`.
    pub closes: bool,
    /// All between the name and `>`.
    written_attributes: &'a str,
}

impl<'a> Tag<'a> {
    /// The tag at the start of `text`, unless the `<` there is a bare one, as in `2 < 3`.
    fn parse(text: &'a str) -> Option<Self> {
        let closes = text.starts_with("</");
        let from_name = text.strip_prefix(if closes { "</" } else { "<" })?;
        if !from_name.starts_with(|first: char| first.is_ascii_alphabetic() || matches!(first, '!' | '?')) {
            return None;
        }
        let mut in_quotes = false;
        let (inside, from_end) = cut_before(from_name, |byte| {
            in_quotes ^= byte == b'"';
            byte == b'<' || (byte == b'>' && !in_quotes)
        });
        let after_tag = from_end.strip_prefix('>')?;
        let (name, written_attributes) = cut_before(inside, |byte| byte <= b' ');
        Some(Self { written: &text[..text.len() - after_tag.len()], name, closes, written_attributes })
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn attributes(&self) -> Attributes<'a> {
        Attributes { rest: self.written_attributes }
    }

    pub fn attribute(&self, wanted: &str) -> Option<&'a str> {
        self.attributes().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }
}

/// The names and values in a tag, as in `ID=2 REF = '1' MIN="mill"`.
pub(super) struct Attributes<'a> {
    rest: &'a str,
}

impl<'a> Attributes<'a> {
    /// Takes the next name, with its `=`. A word without a value is passed over.
    fn take_name(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let from_word = self.rest.trim_ascii_start();
            let (word, after_word) = cut_before(from_word, |byte| byte == b'=' || byte.is_ascii_whitespace());
            self.rest = after_word.trim_ascii_start();
            if let Some(after_sign) = self.rest.strip_prefix('=') {
                self.rest = after_sign.trim_ascii_start();
                return Some(word);
            }
        }
        None
    }

    fn take_value(&mut self) -> &'a str {
        let (value, from_end) = match self.rest.bytes().next() {
            Some(quote @ (b'"' | b'\'')) => cut_before(&self.rest[1..], |byte| byte == quote),
            _ => cut_before(self.rest, |byte| byte <= b' '),
        };
        // The closing quote or the space is skipped, unless the tag ends first.
        self.rest = from_end.get(1..).unwrap_or("");
        value.trim_ascii()
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = (&'a str, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let name = self.take_name()?;
        Some((name, self.take_value()))
    }
}

/// Cuts `text` before the first byte that `ends` a field. Fields are short, so a plain loop beats a search.
fn cut_before(text: &str, ends: impl FnMut(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().position(ends).unwrap_or(text.len()))
}

/// Replaces XML's five entities and references by number. Any other `&` stays.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    let Some(first_ampersand) = memchr::memchr(b'&', text.as_bytes()) else { return text.into() };
    let mut plain = text[..first_ampersand].to_owned();
    for after_ampersand in text[first_ampersand + 1..].split('&') {
        if let Some((entity, rest)) = after_ampersand.split_once(';')
            && let Some(character) = character_of(entity)
        {
            plain.push(character);
            plain.push_str(rest);
        } else {
            plain.push('&');
            plain.push_str(after_ampersand);
        }
    }
    plain.into()
}

/// What `amp`, `#233` or `#xE9` stands for.
fn character_of(entity: &str) -> Option<char> {
    let Some(number) = entity.strip_prefix('#') else {
        let (_, character) = NAMED_ENTITIES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(entity))?;
        return Some(character);
    };
    let code = match number.strip_prefix(['x', 'X']) {
        Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16),
        None => number.parse(),
    };
    char::from_u32(code.ok()?)
}
