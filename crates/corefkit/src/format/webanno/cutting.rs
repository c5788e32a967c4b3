//! Cuts a tool's tokens into nodes, so that each marked span is made of whole nodes.
//!
//! With "Bees" marked, the token "Bees-hive" becomes the nodes "Bees" and "-hive". A marked span without width, as for
//! a dropped subject, becomes an empty node.

use crate::model::{Bytes, Span, Text};

/// Appends the `tokens` of `content` to `text`, cut as the `marked` spans need, and gives the nodes of each such span.
///
/// Tokens are in order and apart, as are the offsets in `sentence_starts`.
pub fn push_tokens(
    text: &mut Text,
    content: &str,
    tokens: &[Span<Bytes>],
    sentence_starts: &[u32],
    marked: &[Span<Bytes>],
) -> Vec<Span> {
    let pieces = cut_into_pieces(content, tokens, marked);
    let earlier_nodes = text.node_count();
    push_pieces(text, content, &pieces, sentence_starts);
    marked.iter().map(|&span| nodes_in(span, &pieces, earlier_nodes)).collect()
}

/// The bytes of each node, in order.
fn cut_into_pieces(content: &str, tokens: &[Span<Bytes>], marked: &[Span<Bytes>]) -> Vec<Span<Bytes>> {
    let mut cuts: Vec<u32> = marked.iter().flat_map(|span| [span.start, span.end]).collect();
    cuts.sort_unstable();
    let mut cuts = cuts.into_iter().peekable();
    let mut pieces: Vec<Span<Bytes>> = marked.iter().copied().filter(|span| span.is_empty()).collect();
    for token in tokens {
        let mut start = token.start;
        while let Some(cut) = cuts.next_if(|&cut| cut < token.end) {
            if cut > start {
                pieces.push(Span::new(start, cut));
                start = cut;
            }
        }
        pieces.push(Span::new(start, token.end));
    }
    // White space alone is no node.
    pieces.retain(|piece| piece.is_empty() || !content[piece.range()].trim_start().is_empty());
    pieces.sort_by_key(|piece| (piece.start, piece.end));
    pieces.dedup();
    pieces
}

fn push_pieces(text: &mut Text, content: &str, pieces: &[Span<Bytes>], sentence_starts: &[u32]) {
    let mut sentence_starts = sentence_starts.iter().peekable();
    for piece in pieces {
        while sentence_starts.next_if(|&&start| start <= piece.start).is_some() {
            text.end_sentence();
        }
        if piece.is_empty() {
            text.push_dependent("");
            text.ignore_empty_nodes_in_spans();
        } else {
            text.push_from(content, &content[piece.range()]);
        }
    }
}

/// The nodes of a marked span, in a text that has so many `earlier_nodes` before the `pieces`.
fn nodes_in(span: Span<Bytes>, pieces: &[Span<Bytes>], earlier_nodes: u32) -> Span {
    let end = earlier_nodes + pieces.partition_point(|piece| piece.start < span.end) as u32;
    if span.is_empty() {
        // Its empty node sorts first among the pieces that begin there.
        return Span::at(end);
    }
    let start = earlier_nodes + pieces.partition_point(|piece| piece.end <= span.start) as u32;
    Span::new(start, end)
}
