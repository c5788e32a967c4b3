//! Sets a document's words as prose: with spaces where a reader expects them, and a line for each paragraph.

use corefkit::internal::unwrapped;
use corefkit::model::{NodeId, Text};
use corefkit::{Choice, Document, Format, Id, IdVec};

use super::indexed::length;
use super::passage::Run;

/// What is shown for an empty node, such as a dropped subject.
pub const ZERO: &str = "∅";

/// Where a text marks no paragraphs, one ends with the first sentence after so many characters.
const MADE_UP_PARAGRAPH: u32 = 450;

/// A page draws whole paragraphs. So a longer one than this ends with its sentence, or at twice this with its word.
const LONGEST_PARAGRAPH: u32 = 2500;

/// What is between two nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    Nothing,
    Space,
    Paragraph,
}

/// The prose of `document`, and the place of each node in that.
pub fn lay_out(document: &Document) -> (String, IdVec<NodeId, Run>) {
    let text = document.text();
    let gaps = if text.is_running() { written_gaps(text) } else { gaps_between_tokens(document) };
    let longest =
        if text.is_running() || gaps.contains(&Gap::Paragraph) { LONGEST_PARAGRAPH } else { MADE_UP_PARAGRAPH };
    let begins_sentence = sentence_beginnings(text);

    let mut prose = String::with_capacity(text.content().len());
    let mut nodes = IdVec::with_capacity(gaps.len());
    let mut position = 0;
    let mut paragraph_start = 0;
    for (node, &gap) in gaps.with_ids() {
        let limit = if begins_sentence[node] { longest } else { 2 * LONGEST_PARAGRAPH };
        let is_paragraph_over = gap == Gap::Paragraph || position - paragraph_start > limit;
        if position > 0 && (is_paragraph_over || gap == Gap::Space) {
            prose.push(if is_paragraph_over { '\n' } else { ' ' });
            position += 1;
        }
        if is_paragraph_over {
            paragraph_start = position;
        }
        let word = shown_word(text, node);
        prose.extend(word.chars().map(|character| if character == '\n' { ' ' } else { character }));
        let end = position + length(word);
        nodes.push(Run { start: position, end });
        position = end;
    }
    (prose, nodes)
}

/// Each node needs something to click on.
fn shown_word(text: &Text, node: NodeId) -> &str {
    let word = text.word(node);
    if word.trim().is_empty() { ZERO } else { word }
}

fn sentence_beginnings(text: &Text) -> IdVec<NodeId, bool> {
    let mut begins_sentence = IdVec::filled(false, text.nodes().len());
    for sentence in text.sentences().filter(|sentence| !sentence.is_empty()) {
        begins_sentence[sentence.first()] = true;
    }
    begins_sentence
}

/// The gap before each node of a running text. Each line break that its author meant ends a paragraph.
fn written_gaps(text: &Text) -> IdVec<NodeId, Gap> {
    let content = unwrapped(text.content());
    let mut gaps = IdVec::with_capacity(text.nodes().len());
    let mut previous_end = 0;
    for node in text.nodes() {
        let bytes = text.bytes_of(node);
        let between = &content[previous_end as usize..bytes.start as usize];
        previous_end = bytes.end;
        gaps.push(match between {
            "" => Gap::Nothing,
            _ if between.contains(['\n', '\r', '\u{2028}', '\u{2029}']) => Gap::Paragraph,
            _ => Gap::Space,
        });
    }
    gaps
}

/// The gap before each node of a text that is given word by word. Only CoNLL-U says what they were.
fn gaps_between_tokens(document: &Document) -> IdVec<NodeId, Gap> {
    let text = document.text();
    let conllu = document.syntax().original.as_ref().filter(|original| original.format == Format::Conllu.name());
    let lines_of =
        |node: NodeId| conllu.and_then(|original| original.pieces.get(node.index())).map_or("", String::as_str);
    let mut gaps = IdVec::with_capacity(text.nodes().len());
    for node in text.nodes() {
        let Some(previous) = node.previous() else {
            gaps.push(Gap::Nothing);
            continue;
        };
        let row_before = lines_of(previous).lines().last().unwrap_or("");
        let is_attached =
            row_before.contains("SpaceAfter=No") || are_written_together(text.word(previous), text.word(node));
        gaps.push(if lines_of(node).contains("\n# newpar") {
            Gap::Paragraph
        } else if is_attached {
            Gap::Nothing
        } else {
            Gap::Space
        });
    }
    gaps
}

/// Whether a tokeniser has probably parted the two.
fn are_written_together(before: &str, after: &str) -> bool {
    let is_opening = matches!(before, "(" | "[" | "“" | "‘" | "„" | "¿" | "¡");
    let is_closing = matches!(after, "." | "," | ";" | ":" | "!" | "?" | ")" | "]" | "”" | "’" | "…" | "..." | "،");
    let is_ending = matches!(after, "n't" | "n’t") || super::clitics::is_ending(after);
    let are_unspaced = before.ends_with(is_written_without_spaces) && after.starts_with(is_written_without_spaces);
    is_opening || is_closing || is_ending || are_unspaced
}

/// Chinese and Japanese characters, and their punctuation.
fn is_written_without_spaces(character: char) -> bool {
    matches!(character, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff01}'..='\u{ff5e}')
}
