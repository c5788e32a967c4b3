//! What the layers of a WebAnno or INCEpTION project mean, whether they come as TSV or as XMI.

use crate::format::labels;
use crate::format::layer_choice::{is_about_reference, short_name};
use crate::format::links::Graph;
use crate::model::{Bytes, Meaning, MentionId, Span, Text};

/// Names of features that hold an entity's id, in lower case and without underscores.
const ID_FEATURES: [&str; 11] = [
    "entityid",
    "eid",
    "corefid",
    "coref",
    "corefchain",
    "chainid",
    "chain",
    "clusterid",
    "cluster",
    "referentid",
    "id",
];

/// Whether spans that agree in this feature corefer. A knowledge base's `identifier` yields to links.
pub fn is_entity_id(feature: &str, has_links: bool) -> bool {
    let letters = || feature.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
    ID_FEATURES.iter().any(|name| letters().eq(name.bytes())) || !has_links && feature == "identifier"
}

/// Whether a layer's or feature's name has one of `words` in it, in any case.
fn has_any(name: &str, words: &[&str]) -> bool {
    let has = |word: &&str| name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()));
    words.iter().any(has)
}

/// The label of a relation. One without a label is called after its layer, unless that is the layer for coreference.
///
/// `is_sole` says that no other relation layer is on the same spans.
pub fn relation_label<'a>(label: &'a str, layer: &'a str, is_sole: bool) -> &'a str {
    if !labels::is_blank(label) {
        return label;
    }
    let layer = short_name(layer);
    match labels::meaning(layer) {
        Meaning::Identity => label,
        Meaning::Doubtful if is_sole => label,
        Meaning::Unknown if is_sole || is_about_reference(layer) => label,
        _ => layer,
    }
}

/// Which of a relation layer's features holds the label.
pub fn label_feature<'a>(mut features: impl Iterator<Item = &'a str>) -> usize {
    features.position(|name| has_any(name, &["type", "label", "rel", "value"])).unwrap_or(0)
}

/// The name under which a feature is kept.
pub fn attribute_name<'a>(layer: &str, feature: &'a str) -> &'a str {
    if feature == "value" && layer.ends_with("NamedEntity") { "class" } else { feature }
}

/// Joins neighbours in a chain.
pub fn chain(graph: &mut Graph, earlier: MentionId, later: MentionId, label: &str, line: u32) {
    graph.link(later, earlier, label, labels::meaning_in_chain(label), line);
}

/// The UTF-16 offsets of a text, which is what Java counts.
pub struct Utf16 {
    /// After each character that is not ASCII, the offset in code units and in bytes.
    marks: Vec<(u32, u32)>,
}

impl Utf16 {
    pub fn new(text: &str) -> Self {
        let mut surplus = 0;
        let mark = |(at, character): (usize, char)| {
            let end = at + character.len_utf8();
            surplus += character.len_utf8() - character.len_utf16();
            ((end - surplus) as u32, end as u32)
        };
        Self { marks: text.char_indices().filter(|(_, character)| !character.is_ascii()).map(mark).collect() }
    }

    /// The bytes of `text` from `begin` to `end`, unless they are reversed, outside it or inside a character.
    pub fn bytes(&self, text: &str, begin: u32, end: u32) -> Option<Span<Bytes>> {
        let byte = |offset: u32| {
            let before = &self.marks[..self.marks.partition_point(|&(units, _)| units <= offset)];
            let (units, bytes) = before.last().copied().unwrap_or((0, 0));
            bytes.checked_add(offset - units)
        };
        let span = Span::new(byte(begin)?, byte(end)?);
        text.get(span.range()).map(|_| span)
    }
}

/// Appends the `tokens` of `content`, cut where a `marked` span begins or ends, and gives the nodes of each such span.
///
/// Tokens are in order and apart, as are the offsets at which `sentences` begin. A span without width is an empty node.
pub fn push_cut(
    text: &mut Text,
    content: &str,
    tokens: &[Span<Bytes>],
    sentences: &[u32],
    marked: &[Span<Bytes>],
) -> Vec<Span> {
    let mut cuts: Vec<u32> = marked.iter().flat_map(|span| [span.start, span.end]).collect();
    cuts.sort_unstable();
    let mut pieces: Vec<Span<Bytes>> = marked.iter().copied().filter(|span| span.is_empty()).collect();
    let mut cuts = cuts.into_iter().peekable();
    for token in tokens {
        let mut start = token.start;
        while let Some(cut) = cuts.next_if(|&cut| cut < token.end) {
            if cut > start {
                pieces.push(Span::new(std::mem::replace(&mut start, cut), cut));
            }
        }
        pieces.push(Span::new(start, token.end));
    }
    pieces.retain(|piece| piece.is_empty() || !content[piece.range()].trim_start().is_empty());
    pieces.sort_by_key(|piece| (piece.start, piece.end));
    pieces.dedup();
    let (first, mut sentences) = (text.node_count(), sentences.iter().peekable());
    for piece in &pieces {
        while sentences.next_if(|&&start| start <= piece.start).is_some() {
            text.end_sentence();
        }
        if piece.is_empty() {
            text.push_dependent("");
            text.ignore_empty_nodes_in_spans();
        } else {
            text.push_from(content, &content[piece.range()]);
        }
    }
    let count = |is_before: &dyn Fn(&Span<Bytes>) -> bool| first + pieces.partition_point(is_before) as u32;
    let nodes = |span: &Span<Bytes>| match span.is_empty() {
        true => Span::at(count(&|piece| piece.start < span.start)),
        false => Span::new(count(&|piece| piece.end <= span.start), count(&|piece| piece.start < span.end)),
    };
    marked.iter().map(nodes).collect()
}
