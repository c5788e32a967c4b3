//! CoNLL-U with CorefUD's entities, as the UD validator and udapi take it.
//!
//! A document that was read from CoNLL-U keeps whatever was valid in its lines. What a valid file needs and the
//! annotation lacks is made up as [`notation`](crate::format::notation) describes.

mod cells;
mod comments;
mod fields;
mod graph;
mod ids;
mod items;
mod links;
mod misc;
mod openers;
mod rows;
mod sentence_ids;
mod source;
mod tree;

use comments::Heading;
use fields::Fields;
use ids::DocumentIds;
use items::Items;
use rows::RowWriter;
use sentence_ids::DocumentText;
use source::Source;

use super::ids::longest_label;
use super::losses::{Feature, Losses};
use super::unread::has_unread_columns;
use super::{each_document, names, node_count, original, sentences};
use crate::model::{Column, Corpus, Document, Span};
use crate::{Format, Monitor, Result};

/// About the bytes of a row without its word.
const ROW_BYTES: u64 = 30;

/// About the bytes of one node in a `minspan`.
const MINIMAL_NODE_BYTES: u64 = 7;

/// The bytes of the rows, and of the fields, which are repeated on each part of a mention.
pub(super) fn repeated_bytes(document: &Document) -> u64 {
    let label = longest_label(document);
    let identities = document.mentions().iter().filter_map(|mention| mention.attribute("identity"));
    let identity = identities.map(str::len).max().unwrap_or(0) as u64;
    let members: usize = document.entities().iter().map(|entity| entity.members.len()).sum();
    let mut bytes = u64::from(node_count(document)) * ROW_BYTES + 2 * label * (document.links().len() + members) as u64;
    for mention in document.mentions() {
        let detail = mention.detail();
        let attributes: usize = detail.attributes.iter().map(|(name, value)| name.len() + value.len() + 2).sum();
        let minimal = detail.minimal.as_ref().map_or(0, |minimal| u64::from(minimal.size()) * MINIMAL_NODE_BYTES);
        let part = 2 * label + identity + attributes as u64 + minimal;
        bytes = bytes.saturating_add(part.saturating_mul(mention.extent.parts().len() as u64));
    }
    bytes
}

pub(super) fn write(corpus: &Corpus, monitor: &dyn Monitor, losses: &mut Losses) -> Result<String> {
    let file = File {
        corpus,
        names: names::distinct(corpus, comments::candidate_name, losses),
        entities: Entities::of(corpus, monitor, losses)?,
        has_graphs: corpus.documents.iter().any(source::has_graph),
        has_one_source: corpus.documents.windows(2).all(|pair| pair[0].place.file == pair[1].place.file),
    };
    let documents = each_document(corpus, monitor, losses, |index, _, lost| file.write_document(index, lost))?;
    Ok(sentence_ids::join(documents, losses))
}

/// The entities of all documents, in the one notation that a file can declare.
struct Entities {
    fields: Fields,
    ids: Vec<DocumentIds>,
    items: Vec<Items>,
}

impl Entities {
    /// With the fields that the source declared, if those hold everything, and otherwise with CorefUD's.
    fn of(corpus: &Corpus, monitor: &dyn Monitor, losses: &mut Losses) -> Result<Self> {
        if let Some(declared) = Fields::declared(corpus)
            && let Some(entities) = Self::with_fields(declared, corpus, monitor, losses)?
        {
            return Ok(entities);
        }
        let entities = Self::with_fields(Fields::standard(corpus), corpus, monitor, losses)?;
        Ok(entities.expect("the standard fields hold every mention"))
    }

    fn with_fields(
        fields: Fields,
        corpus: &Corpus,
        monitor: &dyn Monitor,
        losses: &mut Losses,
    ) -> Result<Option<Self>> {
        let ids = if fields.has_local_ids() { ids::within_documents(corpus) } else { ids::unique_in_file(corpus) };
        let mut lost = Losses::default();
        let items = each_document(corpus, monitor, &mut lost, |index, document, lost| {
            Items::of(document, &fields, &ids[index], lost)
        })?;
        let Some(items) = items.into_iter().collect() else { return Ok(None) };
        losses.join(lost);
        Ok(Some(Self { fields, ids, items }))
    }
}

/// What must be settled for the whole file before a document is written.
struct File<'a> {
    corpus: &'a Corpus,
    names: Vec<String>,
    entities: Entities,
    /// Whether DEPS is filled. If one sentence has an enhanced graph or an empty node, all must have a graph.
    has_graphs: bool,
    has_one_source: bool,
}

impl File<'_> {
    fn write_document(&self, index: usize, losses: &mut Losses) -> DocumentText {
        let document = &self.corpus.documents[index];
        losses.add_all(document, &[Feature::Alternative, Feature::NonReferring, Feature::OtherLink]);
        losses.add(Feature::Syntax, usize::from(loses_syntax(document)));
        let mut source = Source::of(self.corpus, index, losses);
        let items = &self.entities.items[index];
        let mut writer = RowWriter::new(document, items, self.has_graphs);
        let mut heading = Some(Heading {
            document,
            name: &self.names[index],
            may_be_unnamed: self.has_one_source,
            fields: &self.entities.fields,
            id_prefix: self.entities.ids[index].prefix.as_deref(),
        });
        let mut out = DocumentText::new(index);
        for sentence in whole_sentences(document, items, losses) {
            source.move_to(sentence, losses);
            let rows = writer.write(sentence, &source, losses);
            comments::write(source.comments(), heading.take(), rows.text, &mut out, losses);
            out.text.extend([rows.lines, "\n"]);
        }
        out
    }
}

fn loses_syntax(document: &Document) -> bool {
    let syntax = document.syntax();
    let kept = [Column::LEMMA, Column::UPOS, Column::POS, Column::FEATURES, Column::RELATION];
    !syntax.phrases.is_empty()
        || syntax.columns().any(|(name, _)| !kept.contains(&name))
        || original(document, Format::Conllu).is_none() && has_unread_columns(document)
}

/// The sentences, joined where a mention runs over an end or one has no word. There is always at least one.
fn whole_sentences(document: &Document, items: &Items, losses: &mut Losses) -> Vec<Span> {
    let mut mentions = items.mention_spans().iter().peekable();
    let mut whole: Vec<Span> = Vec::new();
    let mut reach = 0;
    let mut has_seen_word = false;
    for sentence in sentences(document) {
        let has_word = sentence.positions().any(|node| document.text().empty_node(node).is_none());
        match whole.last_mut() {
            Some(last) if reach > sentence.start || !has_word || !has_seen_word => {
                last.end = sentence.end;
                losses.add(Feature::SentenceEnd, 1);
            }
            _ => whole.push(sentence),
        }
        has_seen_word |= has_word;
        while let Some(mention) = mentions.next_if(|mention| mention.start < sentence.end) {
            reach = reach.max(mention.end);
        }
    }
    if whole.is_empty() {
        whole.push(Span::new(0, 0));
    }
    whole
}
