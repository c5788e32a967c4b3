//! Cuts the text into nodes, and finds the nodes of each markable.

use std::cmp::Reverse;

use super::cas::{Cas, Element, is_from_package, type_name};
use crate::format::webanno::cutting;
use crate::format::{links, offsets, xml};
use crate::model::{Bytes, Draft, Extent, Mention, Name, Span, Text, TextKind};
use crate::{Log, Result};

/// A continuous part of a markable.
#[derive(Clone, Copy)]
pub(super) struct Fragment<'a> {
    pub markable: Element<'a>,
    /// The element with the offsets, which is often the markable itself.
    pub surface: Element<'a>,
}

/// A markable whose words were found.
pub(super) struct PlacedMarkable<'a> {
    pub element: Element<'a>,
    pub mention: Mention,
}

/// A draft with the text, and each markable that holds any of it. The `fragments` of one markable follow each other.
pub(super) fn place<'a>(
    cas: &Cas,
    fragments: &[Fragment<'a>],
    log: &mut Log,
) -> Result<(Draft, Vec<PlacedMarkable<'a>>)> {
    let mut owners = Vec::new();
    let mut marked = Vec::new();
    for fragment in fragments {
        if let Some(bytes) = cas.bytes(fragment.surface, log)? {
            owners.push(fragment.markable);
            marked.push(bytes);
        }
    }
    let (text, nodes) = cut_text(cas, &marked, log)?;

    let mut remaining_nodes = nodes.as_slice();
    let mut placed = Vec::with_capacity(owners.len());
    // A markable is among the owners once for each of its fragments.
    for repeats in owners.chunk_by(|a, b| a == b) {
        let &element = repeats.first().expect("a chunk is never empty");
        let (parts, rest) = remaining_nodes.split_at(repeats.len());
        remaining_nodes = rest;
        if let Some(extent) = Extent::from_parts(parts.iter().copied()) {
            placed.push(PlacedMarkable { element, mention: links::markable(extent).on_line(cas.line(element)) });
        } else {
            log.warn(offsets::wordless(cas.source, xml::written(element)));
        }
    }
    let draft = Draft { place: cas.source.place(1), ..Draft::new(Name::default(), text) };
    Ok((draft, placed))
}

/// The text, in the file's own tokens and sentences if it has any, and the nodes of each `marked` span.
fn cut_text(cas: &Cas, marked: &[Span<Bytes>], log: &mut Log) -> Result<(Text, Vec<Span>)> {
    let mut tokens = segments(cas, "Token", log)?;
    let sentences = segments(cas, "Sentence", log)?;
    let mut sentence_starts: Vec<u32> = sentences.iter().map(|sentence| sentence.start).collect();
    if tokens.is_empty() {
        let cuts = marked.iter().flat_map(|span| [span.start, span.end]);
        let running = Text::from_running(cas.content.to_string(), cuts);
        // Running text keeps the spacing as it is, but cannot take the file's sentences, or empty nodes.
        let needs_empty_nodes = marked.iter().any(|span| span.is_empty());
        if sentences.is_empty() && !needs_empty_nodes {
            let nodes = marked.iter().map(|&span| running.nodes_in(span)).collect();
            return Ok((running, nodes));
        }
        if sentences.is_empty() {
            sentence_starts = running.sentences().map(|sentence| running.bytes_of(sentence.first()).start).collect();
        }
        tokens = running.offsets().to_vec();
    }
    let mut text = Text::new(TextKind::Words);
    let nodes = cutting::push_tokens(&mut text, &cas.content, &tokens, &sentence_starts, marked);
    Ok((text, nodes))
}

/// The tokens or the sentences, in order. Of those that overlap, the earliest and then the longest stays.
fn segments(cas: &Cas, segment_type: &str, log: &mut Log) -> Result<Vec<Span<Bytes>>> {
    let mut spans = Vec::new();
    for element in cas.elements() {
        if type_name(element) == segment_type
            && is_from_package(element, "segmentation")
            && let Some(span) = cas.bytes(element, log)?
            && !span.is_empty()
        {
            spans.push(span);
        }
    }
    spans.sort_unstable_by_key(|span| (span.start, Reverse(span.end)));
    spans.dedup_by(|next, previous| next.start < previous.end);
    Ok(spans)
}
