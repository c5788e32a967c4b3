//! What entities' labels mean across the documents of one output.
//!
//! Where a document [shares its labels](Document::shares_labels), equal labels must stay equal. No other two
//! entities may get the same id, or scoring a whole corpus would take them for one.

use foldhash::{HashMap, HashSet};

use super::original;
use crate::Format;
use crate::format::notation::ID_PREFIX;
use crate::model::{Corpus, Document};

/// How an entity's label stands to the others of its corpus.
#[derive(Clone, Copy)]
pub(super) enum Claim<'a> {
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
    /// For each document, the claim of each entity.
    pub claims: Vec<Vec<Claim<'a>>>,
    uses: HashMap<&'a str, Use>,
}

#[derive(Default)]
struct Use {
    is_shared: bool,
    is_claimed: bool,
    latest_document: Option<usize>,
}

impl<'a> Labels<'a> {
    pub fn of(corpus: &'a Corpus) -> Self {
        let mut uses: HashMap<&str, Use> = HashMap::default();
        for document in corpus.documents.iter().filter(|document| document.shares_labels) {
            for label in labels(document).flatten() {
                uses.entry(label).or_default().is_shared = true;
            }
        }
        let mut claims = Vec::with_capacity(corpus.documents.len());
        for (index, document) in corpus.documents.iter().enumerate() {
            let in_document = labels(document).map(|label| match label {
                Some(label) => uses.entry(label).or_default().claim(label, index, document.shares_labels),
                None => Claim::Unlabelled,
            });
            claims.push(in_document.collect());
        }
        Self { claims, uses }
    }

    pub fn contains(&self, label: &str) -> bool {
        self.uses.contains_key(label)
    }

    /// Every label once, in no order.
    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        self.uses.keys().copied()
    }

    /// The numbers from `first` upwards that are not labels.
    pub fn free_numbers(&self, first: usize) -> impl Iterator<Item = String> {
        (first..).map(|number| number.to_string()).filter(|number| !self.contains(number))
    }
}

impl Use {
    fn claim<'a>(&mut self, label: &'a str, document: usize, shares_labels: bool) -> Claim<'a> {
        if self.latest_document.replace(document) == Some(document) {
            Claim::Unlabelled
        } else if self.is_shared && !shares_labels {
            Claim::Taken(label)
        } else if !self.is_claimed {
            self.is_claimed = true;
            Claim::First(label)
        } else if shares_labels {
            Claim::Shared(label)
        } else {
            Claim::Taken(label)
        }
    }
}

/// The label of each entity.
fn labels(document: &Document) -> impl Iterator<Item = Option<&str>> {
    document.entities().iter().map(|entity| entity.label.as_deref().filter(|label| !label.is_empty()))
}

pub(super) fn is_number(label: &str) -> bool {
    label.bytes().all(|byte| byte.is_ascii_digit())
}

/// The bytes of the longest label.
pub(super) fn longest_label(document: &Document) -> u64 {
    labels(document).flatten().map(str::len).max().unwrap_or(0) as u64
}

/// The number of entities that are certainly in several documents.
///
/// Only CoNLL-U says so, by an `eid` that comes again in the same file. Most CoNLL-2012 files use 0, 1 and 2 in each
/// document without meaning the same, and so does the CoNLL-U that is made from them.
pub(super) fn known_to_cross_documents(corpus: &Corpus) -> usize {
    let mut first_documents = HashMap::default();
    let mut crossing = HashSet::default();
    for (index, document) in corpus.documents.iter().enumerate().filter(|(_, document)| document.shares_labels) {
        let Some(original) = original(document, Format::Conllu) else { continue };
        let is_converted = original.pieces[0].contains(ID_PREFIX);
        for label in labels(document).flatten().filter(|label| !(is_converted && is_number(label))) {
            let first = *first_documents.entry((&document.place.file, label)).or_insert(index);
            if first != index {
                crossing.insert((&document.place.file, label));
            }
        }
    }
    crossing.len()
}
