//! The text of a JSON document: words, sentences of words, or objects that hold them.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::record::{self, Record};
use crate::model::{Text, TextKind};
use crate::source::Source;
use crate::{Diagnostic, Result};

/// The fields that may hold a list of tokens, by precedence.
const TOKEN_FIELDS: [&str; 6] = ["cased_words", "sentences", "document", "tokens", "words", "text"];

/// The JSON of the record's tokens.
pub(super) fn tokens<'a>(record: &Record<'a>) -> Option<&'a str> {
    TOKEN_FIELDS.iter().filter_map(|field| record.get(field)).find(|json| json.starts_with('['))
}

/// The JSON of the record's text, if that is one string.
pub(super) fn running_text<'a>(record: &Record<'a>) -> Option<&'a str> {
    record.get("text").filter(|json| json.starts_with('"'))
}

/// Reads a list of tokens. `sentence_ids` has the number of each token's sentence, or is empty.
pub(super) fn read(
    source: &Source,
    json: &str,
    sentence_ids: &[i64],
    marks_empty_nodes: bool,
) -> Result<Text, Diagnostic> {
    let mut text = Text::new(TextKind::Words);
    text.reserve(json.len() / 7);
    let words = Words { text: &mut text, sentence_ids, marks_empty_nodes };
    words.deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        record::malformed(source, json, &error).remedy("the text should be a list of words, or of sentences of words")
    })?;
    text.forget_placeholders();
    Ok(text)
}

/// Appends words to a text as they are parsed, so that none needs a string of its own.
struct Words<'t> {
    text: &'t mut Text,
    sentence_ids: &'t [i64],
    marks_empty_nodes: bool,
}

impl Words<'_> {
    fn inner(&mut self) -> Words<'_> {
        Words { text: self.text, sentence_ids: self.sentence_ids, marks_empty_nodes: self.marks_empty_nodes }
    }
}

impl<'de> DeserializeSeed<'de> for Words<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Words<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a word or a list of words")
    }

    #[inline]
    fn visit_str<E: de::Error>(self, word: &str) -> Result<(), E> {
        let next = self.text.node_count() as usize;
        if next > 0 && self.sentence_ids.get(next) != self.sentence_ids.get(next - 1) {
            self.text.end_sentence();
        }
        match word.strip_prefix("##").filter(|_| self.marks_empty_nodes) {
            Some(form) => _ = self.text.push_dependent(form),
            None => _ = self.text.push(word),
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self.inner())?.is_some() {}
        self.text.end_sentence();
        Ok(())
    }

    /// A sentence with its `tokens`, or a token with its `text`.
    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<(), A::Error> {
        let (mut spelling, mut is_sentence) = (None::<String>, false);
        while let Some(name) = fields.next_key::<&str>()? {
            match name {
                "tokens" => is_sentence = fields.next_value_seed(self.inner()).map(|()| true)?,
                "text" => spelling = fields.next_value()?,
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        match spelling {
            _ if is_sentence => Ok(()),
            Some(word) => self.visit_str(&word),
            None => Err(de::Error::missing_field("text")),
        }
    }
}
