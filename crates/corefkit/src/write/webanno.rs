//! WebAnno TSV 3.3 with INCEpTION's built-in coreference layer, which needs no setting up before an import.

use std::borrow::Cow;
use std::fmt::Write;

use super::losses::{Feature, Losses};
use super::words::{InWords, mentions_in_words};
use super::{DocumentFile, push_number};
use crate::model::{Document, Mention, Span};

const HEADER: &str = "#FORMAT=WebAnno TSV 3.3\n\
    #T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType|referenceRelation\n\n";

/// INCEpTION refuses a file without a sentence, or a sentence without a token, but takes a token without width.
const NO_TEXT: &str = "\n#Text=\n1-1\t0-0\t\t_\t_\t\n";

/// About what a link adds to a row, besides its type: `*[12]|` and `*->12-3|`.
const LINK_BYTES: u64 = 16;

/// The layer has room for one attribute: the first of these that a mention has.
const TYPE_ATTRIBUTES: [&str; 6] = ["referenceType", "class", "semantic_class", "etype", "entity_type", "entity"];

/// A mention as a link of its chain.
struct Link {
    words: Span,
    /// What it adds to each of the layer's two columns.
    cells: [String; 2],
}

/// An entity, as far as it is written.
#[derive(Clone, Default)]
struct Chain {
    number: usize,
    length: usize,
}

/// The bytes of the links, each of which is repeated on all its words.
pub(super) fn repeated_bytes(document: &Document) -> u64 {
    let mut bytes = 0;
    for mention in document.mentions() {
        let kind = reference_type(mention).map_or(0, str::len) as u64;
        bytes += u64::from(mention.extent.span().len()) * (LINK_BYTES + kind);
    }
    bytes
}

pub(super) fn write(document: &Document, losses: &mut Losses) -> Vec<DocumentFile> {
    let text = document.text();
    let links = links(document, losses);
    let mut words_before = 0;
    let (mut waiting, mut open) = (links.iter().peekable(), Vec::new());
    let (mut file, mut rows, mut offset, mut number) = (String::from(HEADER), String::new(), 0, 0);
    for sentence in text.sentences() {
        let mut words = sentence.positions().filter(|&node| text.empty_node(node).is_none()).peekable();
        if words.peek().is_none() {
            continue;
        }
        number += 1;
        file.push_str("\n#Text=");
        let mut previous_end = None;
        for (position, node) in (1..).zip(words) {
            let bytes = text.offsets()[node as usize];
            if previous_end.replace(bytes.end).is_some_and(|end| end < bytes.start) {
                file.push(' ');
                offset += 1;
            }
            let word = text.word(node);
            // Most words need no look at each character.
            let is_plain =
                !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".,".contains(&byte));
            let word = if is_plain { word.into() } else { spelled(word, losses) };
            let begin = offset;
            offset += if is_plain { word.len() } else { word.encode_utf16().count() };
            for (value, end) in [(number, '-'), (position, '\t'), (begin, '-'), (offset, '\t')] {
                push_number(value, &mut rows);
                rows.push(end);
            }
            if is_plain {
                file.push_str(&word);
                rows.push_str(&word);
            } else {
                // In the line of text only the backslash is escaped.
                file.push_str(&word.replace('\\', "\\\\"));
                escape(&word, &mut rows);
            }
            open.extend(std::iter::from_fn(|| waiting.next_if(|link| link.words.start <= words_before)));
            open.retain(|link| words_before < link.words.end);
            words_before += 1;
            for column in 0..2 {
                rows.push_str(if open.is_empty() { "\t_" } else { "\t" });
                for (index, link) in open.iter().enumerate() {
                    rows.extend([if index > 0 { "|" } else { "" }, &link.cells[column]]);
                }
            }
            rows.push_str("\t\n");
        }
        file.extend(["\n", &rows]);
        rows.clear();
        offset += 1;
    }
    if words_before == 0 {
        file.push_str(NO_TEXT);
    }
    vec![DocumentFile { extension: "tsv", text: file }]
}

/// The mentions that can be written, in text order.
fn links(document: &Document, losses: &mut Losses) -> Vec<Link> {
    use Feature::*;
    let lost =
        [Gap, Zero, EmptyNode, Head, MinimalSpan, Alternative, NonReferring, Member, Bridging, OtherLink, Syntax];
    losses.add_all(document, &lost);
    let mut chains = vec![Chain::default(); document.entities().len()];
    let mut chain_count = 0;
    let mut links = Vec::new();
    for InWords { words, mention } in mentions_in_words(document, losses) {
        let chain = &mut chains[mention.entity as usize];
        if chain.length == 0 {
            chain_count += 1;
            chain.number = chain_count;
        }
        chain.length += 1;
        let kind = reference_type(mention);
        losses.add(Attribute, mention.detail().attributes.len() - usize::from(kind.is_some()));
        let mut typed = String::new();
        match kind {
            Some(kind) => escape(kind, &mut typed),
            None => typed.push('*'),
        }
        _ = write!(typed, "[{}]", chain.number);
        links.push(Link { words, cells: [typed, format!("*->{}-{}", chain.number, chain.length)] });
    }
    links
}

fn reference_type(mention: &Mention) -> Option<&str> {
    TYPE_ATTRIBUTES.iter().find_map(|name| mention.attribute(name)).filter(|kind| !kind.is_empty())
}

/// A token may hold spaces, but no other white space, and none at its ends.
fn spelled<'a>(word: &'a str, losses: &mut Losses) -> Cow<'a, str> {
    let is_unfit = |character: char| character.is_whitespace() && character.is_control();
    if !word.is_empty() && word.trim_ascii() == word && !word.contains(is_unfit) {
        return word.into();
    }
    losses.add(Feature::Spelling, 1);
    if word.is_empty() { "_".into() } else { word.replace(char::is_whitespace, "_").into() }
}

fn escape(value: &str, into: &mut String) {
    for (at, character) in value.char_indices() {
        match character {
            '\t' => into.push_str("\\t"),
            '\n' => into.push_str("\\n"),
            '\r' => into.push_str("\\r"),
            '\\' | '[' | ']' | '|' | '_' | ';' | '*' => into.extend(['\\', character]),
            '-' if value[at..].starts_with("->") => into.push_str("\\-"),
            _ => into.push(character),
        }
    }
}
