//! brat standoff: the text, its annotations, and the configuration that lets brat edit them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use foldhash::HashSet;

use super::losses::{Feature, Losses, is_zero};
use super::{DocumentFile, anchor_in};
use crate::Corpus;
use crate::model::{Document, EntityId, Extent, Link, LinkKind, LinkTarget, MentionId, NodeId, Span, Text};
use crate::source::offset_in;

const IDENTITY: &str = "Coreference";
const MEMBER: &str = "SplitAntecedent";
const ALTERNATIVE: &str = "Alternative";
const NON_REFERRING: &str = "NonReferring";

/// The bytes of the quotes, which repeat the text wherever mentions nest.
pub(super) fn repeated_bytes(document: &Document) -> u64 {
    let parts = document.mentions().iter().flat_map(|mention| mention.extent.parts());
    parts.map(|&part| document.text().slice(part).len() as u64).sum()
}

pub(super) fn write(document: &Document, losses: &mut Losses) -> Vec<DocumentFile> {
    use Feature::*;
    losses.add_all(document, &[Zero, EmptyNode, Head, MinimalSpan, Syntax]);
    let written = writable_mentions(document, losses);
    let mut standoff = String::new();
    write_spans(document, &written, &mut standoff);
    write_attributes(document, &written, &mut standoff, losses);
    write_relations(document, &written, &mut standoff, losses);
    let content = document.text().content();
    let end = if content.ends_with('\n') { "" } else { "\n" };
    vec![
        DocumentFile { extension: "txt", text: format!("{content}{end}") },
        DocumentFile { extension: "ann", text: standoff },
    ]
}

/// For each mention, whether it has something to see, and not just what an earlier one has.
fn writable_mentions(document: &Document, losses: &mut Losses) -> Vec<bool> {
    let text = document.text();
    let invisible: Vec<NodeId> = (0..text.node_count()).filter(|&node| is_blank(text.word(node))).collect();
    if invisible.is_empty() {
        return vec![true; document.mentions().len()];
    }
    let mut seen = HashSet::default();
    let mut writable = Vec::new();
    for mention in document.mentions() {
        let visible = mention.extent.parts().iter().map(|&part| without_nodes(part, &invisible));
        let is_writable = match Extent::from_parts(visible) {
            Some(extent) => {
                let is_new = seen.insert(extent);
                losses.add(Feature::Collapsed, usize::from(!is_new));
                is_new
            }
            None => {
                losses.add(Feature::Blank, usize::from(!is_zero(mention, text)));
                false
            }
        };
        writable.push(is_writable);
    }
    writable
}

fn is_blank(word: &str) -> bool {
    word.chars().all(char::is_whitespace)
}

/// Where `span` would be if the text did not have the `removed` nodes, which are in order.
fn without_nodes(span: Span, removed: &[NodeId]) -> Span {
    let [start, end] = [span.start, span.end].map(|node| node - removed.partition_point(|&other| other < node) as u32);
    Span::new(start, end)
}

/// The stretches of text in an extent. A fragment may not hold a tab or a line end.
fn fragments<'a>(text: &'a Text, extent: &'a Extent) -> impl Iterator<Item = &'a str> {
    let breaks = |character: char| character.is_whitespace() && character != ' ';
    let pieces = extent.parts().iter().flat_map(move |&part| text.slice(part).split(breaks));
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}

fn write_spans(document: &Document, written: &[bool], standoff: &mut String) {
    let text = document.text();
    let content = text.content();
    let continuations = content.bytes().enumerate().filter(|(_, byte)| byte & 0xC0 == 0x80);
    let continuations: Vec<u32> = continuations.map(|(offset, _)| offset as u32).collect();
    let mut pieces = Vec::new();
    for ((number, mention), _) in (1..).zip(document.mentions()).zip(written).filter(|(_, written)| **written) {
        pieces.clear();
        pieces.extend(fragments(text, &mention.extent));
        for (index, piece) in pieces.iter().enumerate() {
            let start = offset_in(content, piece);
            let [start, end] = [start, start + piece.len()].map(|offset| code_points(offset, &continuations));
            _ = if index == 0 { write!(standoff, "T{number}\tMention ") } else { write!(standoff, ";") };
            _ = write!(standoff, "{start} {end}");
        }
        _ = writeln!(standoff, "\t{}", pieces.join(" "));
    }
}

/// The characters before a byte, given the offsets of the bytes that do not begin one.
fn code_points(offset: usize, continuations: &[u32]) -> usize {
    offset - continuations.partition_point(|&byte| (byte as usize) < offset)
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

/// Whether both the standoff and the configuration can spell an attribute.
fn is_writable((name, value): &&(String, String)) -> bool {
    let is_reserved =
        |character: char| character.is_whitespace() || character.is_control() || "|,<>".contains(character);
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_name_character)
        && !name.eq_ignore_ascii_case(NON_REFERRING)
        && !value.is_empty()
        && !value.contains(is_reserved)
}

fn write_attributes(document: &Document, written: &[bool], standoff: &mut String, losses: &mut Losses) {
    let mut count = 0;
    for ((number, mention), _) in (1..).zip(document.mentions()).zip(written).filter(|(_, written)| **written) {
        let detail = mention.detail();
        for attribute in &detail.attributes {
            if is_writable(&attribute) {
                count += 1;
                _ = writeln!(standoff, "A{count}\t{} T{number} {}", attribute.0, attribute.1);
            } else {
                losses.add(Feature::Attribute, 1);
            }
        }
        if detail.non_referring {
            count += 1;
            _ = writeln!(standoff, "A{count}\t{NON_REFERRING} T{number}");
        }
    }
}

/// A label that is read back as the same kind of link: a bare `appos` would be taken for identity.
fn label(link: &Link) -> Cow<'_, str> {
    let safe = link.label.replace(|character| !is_name_character(character), "_");
    match link.kind {
        LinkKind::Bridging if safe.is_empty() => "Bridging".into(),
        LinkKind::Bridging if safe.to_lowercase().starts_with("bridg") => safe.into(),
        LinkKind::Bridging => format!("Bridging_{safe}").into(),
        LinkKind::Other => format!("Other_{safe}").into(),
    }
}

fn write_relations(document: &Document, written: &[bool], standoff: &mut String, losses: &mut Losses) {
    let kept = |mention: MentionId| written[mention as usize].then_some(mention);
    let mut chains = document.chains();
    chains.iter_mut().for_each(|chain| chain.retain(|&mention| written[mention as usize]));
    let first = |entity: EntityId| chains[entity as usize].first().copied();
    let mut count = 0;
    // Gives the number of relations that are lost, for want of one of their ends.
    let mut relate = |label: &str, source: Option<MentionId>, target: Option<MentionId>| {
        let Some((source, target)) = source.zip(target) else { return 1 };
        count += 1;
        _ = writeln!(standoff, "R{count}\t{label} Arg1:T{} Arg2:T{}", source + 1, target + 1);
        0
    };
    for pair in chains.iter().flat_map(|chain| chain.windows(2)) {
        relate(IDENTITY, Some(pair[1]), Some(pair[0]));
    }
    for (id, entity) in (0..).zip(document.entities()) {
        losses
            .add(Feature::Member, entity.members.iter().map(|&member| relate(MEMBER, first(id), first(member))).sum());
    }
    for (id, mention) in (0..).zip(document.mentions()) {
        let others = mention.detail().alternatives.iter();
        losses.add(Feature::Alternative, others.map(|&other| relate(ALTERNATIVE, kept(id), first(other))).sum());
    }
    for link in document.links() {
        let target = match link.target {
            LinkTarget::Mention(mention) => kept(mention),
            LinkTarget::Entity(entity) => anchor_in(&chains[entity as usize], link.source),
        };
        let feature = if link.kind == LinkKind::Bridging { Feature::Bridging } else { Feature::OtherLink };
        losses.add(feature, relate(&label(link), kept(link.source), target));
        losses.add(Feature::LinkLabel, usize::from(!link.label.chars().all(is_name_character)));
    }
}

/// The files that configure brat for the corpus, each with its name.
pub(super) fn configuration(corpus: &Corpus) -> Vec<(String, String)> {
    let mut labels: BTreeSet<_> = corpus.documents.iter().flat_map(Document::links).map(label).collect();
    labels.extend([IDENTITY, MEMBER, ALTERNATIVE].map(Cow::from));
    let mut values: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mentions = corpus.documents.iter().flat_map(Document::mentions);
    for (name, value) in mentions.flat_map(|mention| &mention.detail().attributes).filter(is_writable) {
        values.entry(name).or_default().insert(value);
    }
    let mut text = String::from("[entities]\nMention\n\n[relations]\n");
    for label in labels {
        _ = writeln!(text, "{label}\tArg1:Mention, Arg2:Mention");
    }
    text.push_str("<OVERLAP>\tArg1:Mention, Arg2:Mention, <OVL-TYPE>:<ANY>\n\n[events]\n\n[attributes]\n");
    _ = writeln!(text, "{NON_REFERRING}\tArg:Mention");
    for (name, values) in values {
        _ = writeln!(text, "{name}\tArg:Mention, Value:{}", Vec::from_iter(values).join("|"));
    }
    vec![("annotation.conf".into(), text)]
}
