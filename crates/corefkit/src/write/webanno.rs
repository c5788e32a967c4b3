//! WebAnno TSV 3.3 with INCEpTION's built-in coreference layer, which needs no setting up before an import.
//!
//! Each word has a row. A mention is a *chain link*, and is written on all its words: `person[2]` and `*->2-1` is the
//! first link of chain 2.

use std::borrow::Cow;
use std::ops::Range;

use super::layout::words_in;
use super::losses::{Feature, Losses};
use super::output::DocumentFile;
use super::strings::push_number;
use super::words::{MentionInWords, mentions_in_words, respelled};
use crate::IdVec;
use crate::model::{Document, EntityId, Mention, Span, Text};

const HEADER: &str = "#FORMAT=WebAnno TSV 3.3\n\
    #T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType|referenceRelation\n\n";

/// INCEpTION refuses a file without a sentence, or a sentence without a token, but takes a token without width.
const NO_TEXT: &str = "\n#Text=\n1-1\t0-0\t\t_\t_\t\n";

/// About what a link adds to a row, besides its type: `*[12]|` and `*->12-3|`.
const LINK_BYTES: u64 = 16;

/// The layer has room for one attribute: the first of these that a mention has.
const TYPE_ATTRIBUTES: [&str; 6] = ["referenceType", "class", "semantic_class", "etype", "entity_type", "entity"];

/// What the format has no place for.
const LOST: [Feature; 11] = {
    use Feature::*;
    [Gap, Zero, EmptyNode, Head, MinimalSpan, Alternative, NonReferring, Member, Bridging, OtherLink, Syntax]
};

/// The bytes of the links, each of which is repeated on all its words.
pub(super) fn repeated_bytes(document: &Document) -> u64 {
    let mut bytes = 0;
    for mention in document.mentions() {
        let type_bytes = reference_type(mention).map_or(0, str::len) as u64;
        bytes += u64::from(mention.extent.span().len()) * (LINK_BYTES + type_bytes);
    }
    bytes
}

pub(super) fn write(document: &Document, losses: &mut Losses) -> Vec<DocumentFile> {
    losses.add_all(document, &LOST);
    let links = ChainLinks::new(document, losses);
    let mut writer = SentenceWriter::new(document.text(), &links);
    for sentence in document.text().sentences() {
        writer.write(sentence, losses);
    }
    vec![DocumentFile { extension: "tsv", text: writer.finish() }]
}

/// The mentions that can be written.
struct ChainLinks {
    /// In text order.
    links: Vec<ChainLink>,
    /// The values of all links, without anything between them.
    values: String,
}

/// A mention, with what it adds to the layer's two columns. The ranges are in [`ChainLinks::values`].
struct ChainLink {
    words: Span,
    reference_type: Range<usize>,
    relation: Range<usize>,
}

/// An entity, as far as it is written.
#[derive(Clone, Copy)]
struct Chain {
    /// From 1, in the order of the chains' first links.
    number: usize,
    length: usize,
}

impl ChainLinks {
    fn new(document: &Document, losses: &mut Losses) -> Self {
        let mentions = mentions_in_words(document, losses);
        losses.add_unwritten_mentions(document, mentions.len());
        let mut chains: IdVec<EntityId, Option<Chain>> = IdVec::filled(None, document.entities().len());
        let mut chain_count = 0;
        let mut links = Self { links: Vec::with_capacity(mentions.len()), values: String::new() };
        for MentionInWords { words, mention } in mentions {
            let chain = chains[mention.entity].get_or_insert(Chain { number: chain_count + 1, length: 0 });
            chain_count = chain_count.max(chain.number);
            chain.length += 1;
            let reference_type = reference_type(mention);
            losses.add(Feature::Attribute, mention.detail().attributes.len() - usize::from(reference_type.is_some()));
            links.add(words, reference_type, *chain);
        }
        links
    }

    /// Adds the link that `chain` ends with so far.
    fn add(&mut self, words: Span, reference_type: Option<&str>, chain: Chain) {
        let values = &mut self.values;
        let type_start = values.len();
        match reference_type {
            Some(reference_type) => push_escaped(reference_type, values),
            None => values.push('*'),
        }
        values.push('[');
        push_number(chain.number, values);
        values.push(']');
        let relation_start = values.len();
        values.push_str("*->");
        push_number(chain.number, values);
        values.push('-');
        push_number(chain.length, values);
        let relation = relation_start..values.len();
        self.links.push(ChainLink { words, reference_type: type_start..relation_start, relation });
    }
}

/// Writes the sentences of a document, in order: for each, a line with its text, and then its rows.
struct SentenceWriter<'a> {
    text: &'a Text,
    link_values: &'a str,
    /// The links that have not begun.
    waiting_links: &'a [ChainLink],
    /// The links on the present word.
    open_links: Vec<&'a ChainLink>,
    file: String,
    /// The rows of the present sentence, which wait until its line of text is complete.
    rows: String,
    sentence_count: usize,
    word_count: u32,
    /// The length of the text so far, in the UTF-16 units that the format counts.
    offset: usize,
}

impl<'a> SentenceWriter<'a> {
    fn new(text: &'a Text, links: &'a ChainLinks) -> Self {
        Self {
            text,
            link_values: &links.values,
            waiting_links: &links.links,
            open_links: Vec::new(),
            file: HEADER.into(),
            rows: String::new(),
            sentence_count: 0,
            word_count: 0,
            offset: 0,
        }
    }

    fn write(&mut self, sentence: Span, losses: &mut Losses) {
        if words_in(self.text, sentence).next().is_none() {
            return;
        }
        self.sentence_count += 1;
        self.file.push_str("\n#Text=");
        let mut previous_end = None;
        for (number, node) in (1..).zip(words_in(self.text, sentence)) {
            let bytes = self.text.bytes_of(node);
            if previous_end.is_some_and(|end| end < bytes.start) {
                self.file.push(' ');
                self.offset += 1;
            }
            previous_end = Some(bytes.end);
            self.push_word(number, self.text.word(node), losses);
            self.push_links();
        }
        self.file.push('\n');
        self.offset += 1;
        self.file.push_str(&self.rows);
        self.rows.clear();
    }

    /// Adds a word to the line of text, and begins its row.
    fn push_word(&mut self, number: usize, word: &str, losses: &mut Losses) {
        // Most words need no look at each character.
        if is_plain(word) {
            self.push_position(number, word.len());
            self.file.push_str(word);
            self.rows.push_str(word);
        } else {
            let token = as_token(word, losses);
            self.push_position(number, token.encode_utf16().count());
            // In the line of text only the backslash is escaped.
            self.file.push_str(&token.replace('\\', "\\\\"));
            push_escaped(&token, &mut self.rows);
        }
    }

    /// The first two cells, such as `2-1` and `14-17` for the first word of the second sentence.
    fn push_position(&mut self, word_number: usize, word_length: usize) {
        push_number(self.sentence_count, &mut self.rows);
        self.rows.push('-');
        push_number(word_number, &mut self.rows);
        self.rows.push('\t');
        push_number(self.offset, &mut self.rows);
        self.rows.push('-');
        self.offset += word_length;
        push_number(self.offset, &mut self.rows);
        self.rows.push('\t');
    }

    /// Ends the row of the next word with the layer's two cells.
    fn push_links(&mut self) {
        let word = self.word_count;
        self.word_count += 1;
        while let [link, rest @ ..] = self.waiting_links
            && link.words.start <= word
        {
            self.open_links.push(link);
            self.waiting_links = rest;
        }
        self.open_links.retain(|link| word < link.words.end);
        if self.open_links.is_empty() {
            self.rows.push_str("\t_\t_");
        } else {
            self.push_cell(|link| link.reference_type.clone());
            self.push_cell(|link| link.relation.clone());
        }
        self.rows.push_str("\t\n");
    }

    fn push_cell(&mut self, value_of: impl Fn(&ChainLink) -> Range<usize>) {
        for (index, link) in self.open_links.iter().enumerate() {
            self.rows.push(if index == 0 { '\t' } else { '|' });
            self.rows.push_str(&self.link_values[value_of(link)]);
        }
    }

    fn finish(mut self) -> String {
        if self.word_count == 0 {
            self.file.push_str(NO_TEXT);
        }
        self.file
    }
}

fn reference_type(mention: &Mention) -> Option<&str> {
    TYPE_ATTRIBUTES.iter().find_map(|name| mention.attribute(name)).filter(|value| !value.is_empty())
}

/// Whether `word` is surely a token, has nothing to escape, and has one UTF-16 unit for each byte.
fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b','))
}

/// A token may hold spaces, but no tab or line end, and no space at its ends.
fn as_token<'a>(word: &'a str, losses: &mut Losses) -> Cow<'a, str> {
    let has_tab_or_line_end = word.contains(|character: char| character.is_whitespace() && character.is_control());
    if word.is_empty() || word.trim_ascii() != word || has_tab_or_line_end {
        return respelled(word, losses);
    }
    word.into()
}

fn push_escaped(value: &str, out: &mut String) {
    for (offset, character) in value.char_indices() {
        match character {
            '\t' => out.push_str("\\t"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\\' | '[' | ']' | '|' | '_' | ';' | '*' => out.extend(['\\', character]),
            '-' if value[offset..].starts_with("->") => out.push_str("\\-"),
            _ => out.push(character),
        }
    }
}
