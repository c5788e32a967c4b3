//! What entities' labels mean across the documents of one output.
//!
//! Where a document [shares its labels](Document::shares_labels), equal labels must stay equal. No other two
//! entities may get the same id, or scoring a whole corpus would take them for one.

use foldhash::{HashMap, HashSet};

use super::documents::{self, DocumentId};
use super::layout::{first_piece, original};
use super::strings::push_number;
use crate::format::notation::ID_PREFIX;
use crate::model::{Corpus, Document, EntityId};
use crate::{Format, IdVec};

/// How an entity's label stands to the others of its corpus.
#[derive(Clone, Copy)]
pub(super) enum LabelClaim<'a> {
    /// No earlier entity has the label, and no later one has a better right to it.
    First(&'a str),
    /// An entity of an earlier document has the label, and means the same by it.
    Shared(&'a str),
    /// An entity of another document has the label, and means something else by it.
    Taken(&'a str),
    /// The entity has no label, or that of another in its document.
    Unlabelled,
}

/// The labels of a corpus.
pub(super) struct Labels<'a> {
    pub claims: IdVec<DocumentId, IdVec<EntityId, LabelClaim<'a>>>,
    usages: HashMap<&'a str, Usage>,
}

/// Who uses one label.
#[derive(Default)]
struct Usage {
    /// Whether a document that shares its labels has it. Such documents have the better right to it.
    is_shared: bool,
    /// Whether an entity has got [`LabelClaim::First`].
    is_claimed: bool,
    latest_document: Option<DocumentId>,
}

impl<'a> Labels<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let mut usages: HashMap<&str, Usage> = HashMap::default();
        for document in corpus.documents.iter().filter(|document| document.shares_labels) {
            for label in entity_labels(document).flatten() {
                usages.entry(label).or_default().is_shared = true;
            }
        }
        let mut claims = IdVec::with_capacity(corpus.documents.len());
        for (id, document) in documents::with_ids(corpus) {
            let mut in_document = IdVec::with_capacity(document.entities().len());
            for label in entity_labels(document) {
                in_document.push(match label {
                    Some(label) => usages.entry(label).or_default().claim(label, id, document),
                    None => LabelClaim::Unlabelled,
                });
            }
            claims.push(in_document);
        }
        Self { claims, usages }
    }

    pub fn contains(&self, label: &str) -> bool {
        self.usages.contains_key(label)
    }

    /// Every label once, in no order.
    pub fn iter(&self) -> impl Iterator<Item = &'a str> {
        self.usages.keys().copied()
    }
}

impl Usage {
    /// The claim of the next entity with this label, which is in `document`.
    fn claim<'a>(&mut self, label: &'a str, id: DocumentId, document: &Document) -> LabelClaim<'a> {
        if self.latest_document == Some(id) {
            return LabelClaim::Unlabelled;
        }
        self.latest_document = Some(id);
        if self.is_shared && !document.shares_labels {
            LabelClaim::Taken(label)
        } else if !self.is_claimed {
            self.is_claimed = true;
            LabelClaim::First(label)
        } else if document.shares_labels {
            LabelClaim::Shared(label)
        } else {
            LabelClaim::Taken(label)
        }
    }
}

/// Makes up ids that are no entity's label: a prefix and a rising number.
pub(super) struct NewIds<'a> {
    labels: &'a Labels<'a>,
    prefix: String,
    next_number: usize,
}

impl<'a> NewIds<'a> {
    pub fn new(labels: &'a Labels<'a>, prefix: String, first_number: usize) -> Self {
        Self { labels, prefix, next_number: first_number }
    }

    pub fn push_next(&mut self, out: &mut String) {
        let start = out.len();
        loop {
            out.push_str(&self.prefix);
            push_number(self.next_number, out);
            self.next_number += 1;
            if !self.labels.contains(&out[start..]) {
                return;
            }
            out.truncate(start);
        }
    }

    pub fn take_next(&mut self) -> String {
        let mut id = String::new();
        self.push_next(&mut id);
        id
    }
}

/// The label of each entity. An empty one is none.
fn entity_labels(document: &Document) -> impl Iterator<Item = Option<&str>> {
    document.entities().iter().map(|entity| entity.label.as_deref().filter(|label| !label.is_empty()))
}

pub(super) fn is_number(label: &str) -> bool {
    label.bytes().all(|byte| byte.is_ascii_digit())
}

/// The bytes of the longest label, or 0 if there is none.
pub(super) fn longest_label(document: &Document) -> u64 {
    entity_labels(document).flatten().map(str::len).max().unwrap_or(0) as u64
}

/// The number of entities that are certainly in several documents.
///
/// Only CoNLL-U says so, by an `eid` that comes again in the same file. Most CoNLL-2012 files use 0, 1 and 2 in each
/// document without meaning the same, and so does the CoNLL-U that is made from them.
pub(super) fn count_cross_document_entities(corpus: &Corpus) -> usize {
    let mut first_documents = HashMap::default();
    let mut in_several = HashSet::default();
    for (id, document) in documents::with_ids(corpus).filter(|(_, document)| document.shares_labels) {
        let Some(original) = original(document, Format::Conllu) else { continue };
        let is_converted = first_piece(original).contains(ID_PREFIX);
        for label in entity_labels(document).flatten() {
            if is_converted && is_number(label) {
                continue;
            }
            let label_in_file = (&document.place.file, label);
            let first_document = *first_documents.entry(label_in_file).or_insert(id);
            if first_document != id {
                in_several.insert(label_in_file);
            }
        }
    }
    in_several.len()
}
