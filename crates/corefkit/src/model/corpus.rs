//! The documents of one input.

use std::collections::BTreeSet;

use super::Document;
use crate::{Diagnostic, Place};

/// One annotation of any number of documents.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    /// The system or annotator.
    pub name: String,
    /// The file or folder that was read.
    pub place: Place,
    /// The names of the formats that its files are in.
    pub formats: Vec<&'static str>,
    /// The documents, in the order of the input.
    pub documents: Vec<Document>,
    /// The files of a folder or archive that were not recognised, and may be annotations in another format.
    pub skipped: Vec<Place>,
    /// What reading had to repair or found doubtful.
    pub warnings: Vec<Diagnostic>,
}

impl Corpus {
    /// The labels of the links that were taken for identity, in order.
    pub fn identity_labels(&self) -> Vec<String> {
        let labels: BTreeSet<&String> = self.documents.iter().flat_map(|document| &document.identity_labels).collect();
        labels.into_iter().cloned().collect()
    }

    /// The number of mentions in all documents.
    pub fn mention_count(&self) -> usize {
        self.documents.iter().map(|document| document.mentions().len()).sum()
    }
}
