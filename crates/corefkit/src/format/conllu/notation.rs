//! What the reader and the writer of CoNLL-U agree on beyond the standard.
//!
//! A valid file needs things that many annotations lack: a tree, tags, heads, and ids that no two documents share.
//! The writer makes them up, in ways that the reader can recognise and undo. For example, `noun` is no valid UPOS. So
//! the writer puts `X` in that column, and the [`Note`] `GivenUpos=noun` in MISC. The reader then takes `noun`.

use std::borrow::Cow;

use percent_encoding::{percent_decode_str, percent_encode_byte};
use unicode_normalization::is_nfc;

/// The part of speech that is written where there is no valid one.
pub(crate) const ANY_TAG: &str = "X";

/// The relation that is written where there is no valid one.
pub(crate) const ANY_RELATION: &str = "dep";

/// The relation of a word without a parent.
pub(crate) const ROOT: &str = "root";

/// The keyword of the comment that declares the fields of a bracket.
pub(crate) const DECLARATION: &str = "global.Entity";

/// Whether `line` is that comment.
pub(crate) fn is_declaration(line: &str) -> bool {
    line.trim_start().strip_prefix('#').is_some_and(|comment| comment.trim_start().starts_with(DECLARATION))
}

/// Begins the comment that names what was put before a document's ids to make them unique in the file.
pub(crate) const ID_PREFIX: &str = "eid_prefix = ";

/// The comment of a document without words, which still needs a sentence with one.
pub(crate) const NO_WORDS: &str = "words = none";

/// The MISC of that word. udapi knows it too.
pub(crate) const NO_WORD: &str = "Empty=Yes";

/// The item of `other` which says that the head is only there because the field may not be empty.
pub(crate) const UNKNOWN_HEAD: &str = "head:unknown";

/// The fields on which the mentions of an entity must agree. A mention that differs has its value in `other`.
pub(crate) const ENTITY_FIELDS: [&str; 2] = ["etype", "identity"];

/// An item of MISC that keeps what the annotation has for a column, if that would not be valid in the column itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    Form,
    Lemma,
    Upos,
    Xpos,
    Features,
    /// The node has no parent. Its value is always `_`.
    Head,
    Relation,
    /// The relations of an empty node, in the order of DEPS.
    Relations,
}

impl Note {
    /// What every note begins with.
    pub const START: &str = "Given";

    /// The item up to its value.
    pub fn key(self) -> &'static str {
        match self {
            Self::Form => "GivenForm=",
            Self::Lemma => "GivenLemma=",
            Self::Upos => "GivenUpos=",
            Self::Xpos => "GivenXpos=",
            Self::Features => "GivenFeats=",
            Self::Head => "GivenHead=",
            Self::Relation => "GivenDeprel=",
            Self::Relations => "GivenDeps=",
        }
    }

    /// Its value in `misc`, as it is written.
    pub fn find(self, misc: &str) -> Option<&str> {
        misc.split(['|']).find_map(|item| item.strip_prefix(self.key()))
    }

    /// Its decoded value in `misc`, as long as the column's `cell` has the writer's placeholder. If a tagger or a
    /// parser has replaced that, the note is out of date. For [`Self::Head`], `cell` is DEPREL.
    ///
    /// This is called several times for each word. Inlined, it costs one test where `misc` is empty, as it mostly is.
    #[inline(always)]
    pub fn read<'a>(self, misc: &'a str, cell: &str) -> Option<Cow<'a, str>> {
        if misc.is_empty() || !self.is_placeholder(cell) {
            return None;
        }
        self.find(misc).map(decoded)
    }

    fn is_placeholder(self, cell: &str) -> bool {
        match self {
            Self::Form | Self::Relations => true,
            Self::Lemma | Self::Xpos | Self::Features => cell == "_",
            Self::Upos => cell == ANY_TAG,
            Self::Head => cell == ANY_RELATION,
            Self::Relation => matches!(cell, ANY_RELATION | ROOT | "_"),
        }
    }
}

/// White space, as the validator sees it.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

/// What becomes of the characters beyond ASCII that need no escape of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NonAscii {
    Keep,
    Escape,
}

/// Appends `value`, with `%2D` and the like for the characters that would end a field, and for those in `reserved`.
pub(crate) fn encode(value: &str, reserved: &str, out: &mut String) {
    // Most values are plain words or numbers.
    if value.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        out.push_str(value);
        return;
    }
    let start = out.len();
    encode_characters(value, reserved, NonAscii::Keep, out);
    // The file must be in NFC, and an accent may even compose with the last digit of an escape.
    if !value.is_ascii() && !is_nfc(&out[start..]) {
        out.truncate(start);
        encode_characters(value, reserved, NonAscii::Escape, out);
    }
}

fn encode_characters(value: &str, reserved: &str, non_ascii: NonAscii, out: &mut String) {
    for (start, character) in value.char_indices() {
        let end = start + character.len_utf8();
        let must_escape = if character == '%' {
            // Only where it would be read as an escape.
            begins_with_two_hex_digits(&value.as_bytes()[end..])
        } else if is_always_escaped(character) {
            true
        } else if character.is_ascii() {
            reserved.bytes().any(|byte| char::from(byte) == character)
        } else {
            non_ascii == NonAscii::Escape
        };
        if must_escape {
            out.extend(value[start..end].bytes().map(percent_encode_byte));
        } else {
            out.push(character);
        }
    }
}

fn is_always_escaped(character: char) -> bool {
    matches!(character, '-' | '(' | ')' | '|' | '=' | char::REPLACEMENT_CHARACTER)
        || character.is_control()
        || is_space(character)
}

fn begins_with_two_hex_digits(bytes: &[u8]) -> bool {
    matches!(bytes, [first, second, ..] if first.is_ascii_hexdigit() && second.is_ascii_hexdigit())
}

/// The reverse of [`encode`]. A value whose escapes are not UTF-8 stays as it is.
pub(crate) fn decoded(value: &str) -> Cow<'_, str> {
    percent_decode_str(value).decode_utf8().unwrap_or(Cow::Borrowed(value))
}
