//! The line of each mention: `T3⇥Mention 10 17;22 25⇥the old man`, with offsets in characters.

use foldhash::HashSet;

use crate::model::{Document, Extent, MentionId, NodeId, Span};
use crate::source::offset_in;
use crate::write::losses::{Feature, Losses, is_zero};
use crate::write::strings::push_number;
use crate::{Id, IdVec};

/// The 3 of `T3`.
pub(super) fn span_number(mention: MentionId) -> usize {
    mention.index() + 1
}

/// For each mention, whether it can be written. It must cover some visible text, and not the same as an earlier one.
pub(super) fn writable_mentions(document: &Document, losses: &mut Losses) -> IdVec<MentionId, bool> {
    let text = document.text();
    let invisible: Vec<NodeId> = text.nodes().filter(|&node| is_blank(text.word(node))).collect();
    let mut is_writable = IdVec::filled(true, document.mentions().len());
    if invisible.is_empty() {
        return is_writable;
    }
    let mut seen = HashSet::default();
    for (id, mention) in document.mentions().with_ids() {
        let visible_parts = mention.extent.parts().iter().map(|&part| without_nodes(part, &invisible));
        if let Some(visible) = Extent::from_parts(visible_parts) {
            if !seen.insert(visible) {
                is_writable[id] = false;
                losses.add(Feature::Collapsed, 1);
            }
        } else {
            is_writable[id] = false;
            // Zeros are counted as such.
            if !is_zero(mention, text) {
                losses.add(Feature::Blank, 1);
            }
        }
    }
    is_writable
}

fn is_blank(word: &str) -> bool {
    word.chars().all(char::is_whitespace)
}

/// Where `span` would be if the text did not have the `removed` nodes, which are in order.
fn without_nodes(span: Span, removed: &[NodeId]) -> Span {
    let before_start = removed.partition_point(|node| node.number() < span.start) as u32;
    let before_end = removed.partition_point(|node| node.number() < span.end) as u32;
    Span::new(span.start - before_start, span.end - before_end)
}

pub(super) fn write(document: &Document, is_written: &IdVec<MentionId, bool>, out: &mut String) {
    let text = document.text();
    let offsets = CharacterOffsets::new(text.content());
    let mut fragments = Vec::new();
    for (id, mention) in document.mentions().with_ids().filter(|&(id, _)| is_written[id]) {
        fragments.clear();
        for &part in mention.extent.parts() {
            add_fragments(text.slice(part), &mut fragments);
        }
        out.push('T');
        push_number(span_number(id), out);
        out.push_str("\tMention");
        for (index, fragment) in fragments.iter().enumerate() {
            let start = offset_in(text.content(), fragment);
            out.push(if index == 0 { ' ' } else { ';' });
            push_number(offsets.characters_before(start), out);
            out.push(' ');
            push_number(offsets.characters_before(start + fragment.len()), out);
        }
        for (index, fragment) in fragments.iter().enumerate() {
            out.push(if index == 0 { '\t' } else { ' ' });
            out.push_str(fragment);
        }
        out.push('\n');
    }
}

/// Cuts the text of one part of a mention at any white space but the space: a fragment may not hold a line end.
fn add_fragments<'a>(part: &'a str, fragments: &mut Vec<&'a str>) {
    let pieces = part.split(|character: char| character.is_whitespace() && character != ' ');
    fragments.extend(pieces.map(str::trim).filter(|piece| !piece.is_empty()));
}

/// Turns offsets in bytes into offsets in characters.
struct CharacterOffsets {
    /// The offsets of the bytes that do not begin a character.
    continuations: Vec<u32>,
}

impl CharacterOffsets {
    /// A stretch of this many bytes that is all ASCII is passed over at once.
    const STRETCH: usize = 32;

    fn new(content: &str) -> Self {
        let mut continuations = Vec::new();
        for (start, stretch) in (0..).step_by(Self::STRETCH).zip(content.as_bytes().chunks(Self::STRETCH)) {
            if !stretch.is_ascii() {
                let inside = (start..start + stretch.len()).filter(|&offset| !content.is_char_boundary(offset));
                continuations.extend(inside.map(|offset| offset as u32));
            }
        }
        Self { continuations }
    }

    fn characters_before(&self, offset: usize) -> usize {
        offset - self.continuations.partition_point(|&continuation| (continuation as usize) < offset)
    }
}
