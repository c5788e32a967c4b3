//! CoNLL-U with CorefUD's entities, as the UD validator and udapi take it.
//!
//! A document that was read from CoNLL-U keeps whatever was valid in its lines, and through [`as_read`] the spelling of
//! its entities. What a valid file needs and the annotation lacks is made up as
//! [`notation`](crate::format::notation) describes.
//!
//! First the names, the entities' ids and the brackets are settled for the whole file. Then each document is written
//! by itself, sentence by sentence: [`given`] has what the annotation says, and [`rows`] and [`comments`] make it valid.

mod as_read;
mod attributes;
mod brackets;
mod cells;
mod comments;
mod declarations;
mod entity_ids;
mod features;
mod fields;
mod given;
mod given_ids;
mod given_row;
mod graph;
mod items;
mod links;
mod misc;
mod openers;
mod rows;
mod sentence_ids;
mod tree;

use as_read::AsRead;
use comments::Heading;
use entity_ids::EntityIds;
use fields::{Fields, MissingField};
use given::GivenLines;
use items::EntityItems;
use rows::RowWriter;
use sentence_ids::DocumentText;

use super::documents::{DocumentId, each_document};
use super::labels::longest_label;
use super::layout::{node_count, original, sentences, words_in};
use super::losses::{Feature, Losses};
use super::names;
use super::unread::has_unread_columns;
use crate::model::{Column, Corpus, Document, Span};
use crate::{Format, Id, IdVec, Monitor, Result};

/// About the bytes of a row without its word.
const ROW_BYTES: u64 = 30;

/// About the bytes of one node in a `minspan`.
const MINIMAL_NODE_BYTES: u64 = 7;

/// The bytes of the rows, and of the fields, which are repeated on each part of a mention.
pub(super) fn repeated_bytes(document: &Document) -> u64 {
    // A link names two entities, and a part names its own at both ends.
    let two_labels = 2 * longest_label(document);
    let identities = document.mentions().iter().filter_map(|mention| mention.attribute("identity"));
    let longest_identity = identities.map(str::len).max().unwrap_or(0) as u64;
    let member_count: usize = document.entities().iter().map(|entity| entity.members.len()).sum();
    let link_count = (document.links().len() + member_count) as u64;
    let mut bytes = u64::from(node_count(document)) * ROW_BYTES + two_labels * link_count;
    for mention in document.mentions() {
        let detail = mention.detail();
        let attributes: usize = detail.attributes.iter().map(|(name, value)| name.len() + value.len() + 2).sum();
        let minimal = detail.minimal.as_ref().map_or(0, |minimal| u64::from(minimal.size()) * MINIMAL_NODE_BYTES);
        let each_part = two_labels + longest_identity + attributes as u64 + minimal;
        bytes = bytes.saturating_add(each_part.saturating_mul(mention.extent.parts().len() as u64));
    }
    bytes
}

pub(super) fn write(corpus: &Corpus, monitor: &dyn Monitor, losses: &mut Losses) -> Result<String> {
    let has_one_source = corpus.documents.iter().all(|document| is_from_first_file(document, corpus));
    let plan = FilePlan {
        corpus,
        names: names::distinct(corpus, comments::propose_name, losses),
        entities: WrittenEntities::new(corpus, monitor, losses)?,
        has_graphs: corpus.documents.iter().any(given::has_graph),
        has_one_source,
        needs_declaration: declarations::needed(corpus, has_one_source),
    };
    let documents =
        each_document(corpus, monitor, losses, |id, document, lost| plan.write_document(id, document, lost))?;
    Ok(sentence_ids::join(documents.into_vec(), losses))
}

fn is_from_first_file(document: &Document, corpus: &Corpus) -> bool {
    corpus.documents.first().is_some_and(|first| first.place.file == document.place.file)
}

/// The entities of all documents, in the one notation that a file can declare.
struct WrittenEntities {
    fields: Fields,
    ids: IdVec<DocumentId, EntityIds>,
    items: IdVec<DocumentId, EntityItems>,
}

impl WrittenEntities {
    /// With the fields that the source declared, if those hold everything, and otherwise with CorefUD's.
    ///
    /// A file that is written back gets further fields at the end if it can, since that changes no other bracket.
    fn new(corpus: &Corpus, monitor: &dyn Monitor, losses: &mut Losses) -> Result<Self> {
        let mut declared = Fields::declared(corpus);
        while let Some(fields) = declared {
            declared = match Self::with_fields(&fields, corpus, monitor, losses)? {
                Ok(entities) => return Ok(entities),
                Err(missing) if declarations::is_all_as_read(corpus) => fields.extended(missing),
                Err(_) => None,
            };
        }
        let entities = Self::with_fields(&Fields::standard(corpus), corpus, monitor, losses)?;
        Ok(entities.expect("the standard fields hold every mention"))
    }

    /// Counts no losses if a mention needs a field that `fields` lacks.
    fn with_fields(
        fields: &Fields,
        corpus: &Corpus,
        monitor: &dyn Monitor,
        losses: &mut Losses,
    ) -> Result<std::result::Result<Self, MissingField>> {
        let ids = if fields.has_local_ids() {
            entity_ids::within_documents(corpus)
        } else {
            entity_ids::unique_in_file(corpus)
        };
        let mut lost_with_these = Losses::default();
        let attempts = each_document(corpus, monitor, &mut lost_with_these, |id, document, lost| {
            entity_items(document, fields, &ids[id], lost)
        })?;
        let items = match attempts.into_iter().collect() {
            Ok(items) => items,
            Err(missing) => return Ok(Err(missing)),
        };
        losses.join(lost_with_these);
        Ok(Ok(Self { fields: fields.clone(), ids, items }))
    }
}

fn entity_items(
    document: &Document,
    fields: &Fields,
    ids: &EntityIds,
    losses: &mut Losses,
) -> std::result::Result<EntityItems, MissingField> {
    let written = brackets::writable_mentions(document, losses);
    let mut items = EntityItems::new(written.iter().map(|&id| document.mention(id).extent.span()).collect());
    brackets::add_entities(document, &written, fields, ids, &mut items, losses)?;
    links::add_links(document, &written, fields, ids, &mut items, losses);
    items.sort();
    Ok(items)
}

/// What must be settled for the whole file before a document is written.
struct FilePlan<'a> {
    corpus: &'a Corpus,
    names: IdVec<DocumentId, String>,
    entities: WrittenEntities,
    /// Whether DEPS is filled. If one sentence has an enhanced graph or an empty node, all must have a graph.
    has_graphs: bool,
    has_one_source: bool,
    needs_declaration: IdVec<DocumentId, bool>,
}

impl FilePlan<'_> {
    fn write_document(&self, id: DocumentId, document: &Document, losses: &mut Losses) -> DocumentText {
        losses.add_all(document, &[Feature::Alternative, Feature::NonReferring, Feature::OtherLink]);
        if loses_syntax(document) {
            losses.add(Feature::Syntax, 1);
        }
        let mut given = GivenLines::new(self.corpus, id, losses);
        let items = &self.entities.items[id];
        let mut writer = RowWriter::new(document, items, &self.entities.fields, self.has_graphs);
        // Only the first sentence has it.
        let mut heading = Some(Heading {
            document,
            name: &self.names[id],
            may_be_unnamed: self.has_one_source,
            may_lack_newdoc: self.has_one_source && id.previous().is_none() && AsRead::of(document).is_some(),
            needs_declaration: self.needs_declaration[id],
            id_prefix: self.entities.ids[id].prefix.as_deref(),
        });
        let mut out = DocumentText::new(id);
        for sentence in whole_sentences(document, items, losses) {
            given.move_to(sentence, losses);
            let rows = writer.write(&given, losses);
            comments::write(given.comments(), heading.take(), &self.entities.fields, rows.text, &mut out, losses);
            out.text.push_str(rows.lines);
            out.text.push('\n');
        }
        out
    }
}

fn loses_syntax(document: &Document) -> bool {
    let syntax = document.syntax();
    let kept = [Column::LEMMA, Column::UPOS, Column::POS, Column::FEATURES, Column::RELATION];
    !syntax.phrases.is_empty()
        || syntax.columns().any(|(name, _)| !kept.contains(&name))
        || (original(document, Format::Conllu).is_none() && has_unread_columns(document))
}

/// The sentences, joined where a mention runs over an end or one has no word. There is always at least one.
fn whole_sentences(document: &Document, items: &EntityItems, losses: &mut Losses) -> Vec<Span> {
    let mut mentions = items.mention_spans().iter().peekable();
    let mut whole: Vec<Span> = Vec::new();
    // The furthest end of the mentions that begin in earlier sentences.
    let mut reach = 0;
    let mut has_seen_word = false;
    for sentence in sentences(document) {
        let has_word = words_in(document.text(), sentence).next().is_some();
        let must_be_joined = reach > sentence.start || !has_word || !has_seen_word;
        if must_be_joined && let Some(previous) = whole.last_mut() {
            previous.end = sentence.end;
            losses.add(Feature::SentenceEnd, 1);
        } else {
            whole.push(sentence);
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
