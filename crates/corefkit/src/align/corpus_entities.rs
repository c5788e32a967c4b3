//! Entities that reach across documents, under corpus scope.

use foldhash::HashMap;

use super::partition::Partition;
use super::side::Side;
use crate::id::id_type;
use crate::model::{Document, EntityId};
use crate::{Code, Diagnostic, Error, Id, IdVec, Result};

id_type! {
    /// The place of an entity among those of a whole corpus.
    struct CorpusEntityId;
}

/// The entities of one side of a corpus. Those of different documents are one if they have the same label.
pub(super) struct CorpusEntities {
    /// For each document, what its entities are in the corpus.
    by_document: Vec<IdVec<EntityId, CorpusEntityId>>,
    /// Each entity's number of mentions in the corpus.
    sizes: IdVec<CorpusEntityId, u32>,
}

impl CorpusEntities {
    /// From that side of each document. It is an error if an entity has no label that holds across documents.
    pub fn collect<'a>(sides: impl Iterator<Item = &'a Side<'a>>) -> Result<Self> {
        let mut by_label: HashMap<&str, CorpusEntityId> = HashMap::default();
        let mut by_document = Vec::new();
        let mut sizes = IdVec::new();
        for side in sides {
            let document = side.document();
            let mut in_corpus = IdVec::new();
            for entity in document.entities() {
                match entity.label.as_deref() {
                    Some(label) if document.shares_labels => {
                        in_corpus.push(*by_label.entry(label).or_insert_with(|| sizes.add(0)));
                    }
                    _ => return Err(lacks_labels(document)),
                }
            }
            for mention in side.mentions() {
                sizes[in_corpus[document.mention(mention).entity]] += 1;
            }
            by_document.push(in_corpus);
        }
        Ok(Self { by_document, sizes })
    }

    /// The number of mentions in the whole corpus of an entity of the nth document.
    pub fn size(&self, document: usize, entity: EntityId) -> u32 {
        self.sizes[self.by_document[document][entity]]
    }

    /// The `partitions` of all documents, as that of one long document.
    pub fn join<'a>(&self, partitions: impl Iterator<Item = &'a Partition>) -> Partition {
        let mut mentions = Vec::new();
        for (partition, in_corpus) in partitions.zip(&self.by_document) {
            for (&mention, &entity) in partition.mentions.iter().zip(&partition.entities) {
                // The entities of the long document are those of the corpus.
                mentions.push((mention, EntityId::new(in_corpus[partition.origins[entity]].number())));
            }
        }
        Partition::new(mentions.into_iter(), self.sizes.len())
    }
}

fn lacks_labels(document: &Document) -> Error {
    Diagnostic::new(Code::MissingLayer, "option `scope = corpus` needs entity ids that hold across documents")
        .at(document.place.clone())
        .remedy("use a format that has them, such as CoNLL-2012, or join the documents into one")
        .into()
}
