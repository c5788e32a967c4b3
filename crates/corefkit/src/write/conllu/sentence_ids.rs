//! Sentence ids, which must be unique in the file. Documents are written apart, so that is settled as they are joined.

use std::ops::Range;

use foldhash::{HashSet, HashSetExt};

use crate::write::documents::DocumentId;
use crate::write::losses::{Feature, Losses};
use crate::write::strings::push_number;

pub(super) const BEFORE_ID: &str = "# sent_id = ";

/// The lines of one document.
pub(super) struct DocumentText {
    pub text: String,
    document: DocumentId,
    /// Where each sentence's id is in the text.
    id_ranges: Vec<Range<usize>>,
    has_given_ids: bool,
}

impl DocumentText {
    pub fn new(document: DocumentId) -> Self {
        Self { text: String::new(), document, id_ranges: Vec::new(), has_given_ids: false }
    }

    /// Appends the comment with the next sentence's id. `before_id` is [`BEFORE_ID`], or another spelling of it.
    pub fn push_given_sentence_id(&mut self, before_id: &str, id: &str) {
        self.has_given_ids = true;
        self.text.push_str(before_id);
        let start = self.text.len();
        self.text.push_str(id);
        self.end_id(start);
    }

    /// Appends the comment for a sentence without an id, which gets its place: `d2s7`.
    pub fn push_new_sentence_id(&mut self) {
        self.text.push_str(BEFORE_ID);
        let start = self.text.len();
        push_place(self.document, self.id_ranges.len() + 1, &mut self.text);
        self.end_id(start);
    }

    fn end_id(&mut self, start: usize) {
        self.id_ranges.push(start..self.text.len());
        self.text.push('\n');
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.id_ranges.iter().map(|range| &self.text[range.clone()])
    }
}

fn push_place(document: DocumentId, sentence_number: usize, out: &mut String) {
    out.push('d');
    push_number(document.ordinal(), out);
    out.push('s');
    push_number(sentence_number, out);
}

/// The text of the file.
pub(super) fn join(documents: Vec<DocumentText>, losses: &mut Losses) -> String {
    let mut file = String::with_capacity(documents.iter().map(|document| document.text.len()).sum());
    // Ids that were all made up cannot repeat.
    if documents.iter().any(|document| document.has_given_ids) {
        let id_count = documents.iter().map(|document| document.id_ranges.len()).sum();
        let mut distinct_ids = HashSet::with_capacity(id_count);
        distinct_ids.extend(documents.iter().flat_map(DocumentText::ids));
        if distinct_ids.len() < id_count {
            push_with_unique_ids(&documents, &distinct_ids, &mut file, losses);
            return file;
        }
    }
    // Each text is freed once it is copied, so that the file is not held twice.
    for document in documents {
        file.push_str(&document.text);
    }
    file
}

/// An id that an earlier sentence has gets the sentence's place before it: `7` becomes `d2s7.7`.
fn push_with_unique_ids(documents: &[DocumentText], ids: &HashSet<&str>, file: &mut String, losses: &mut Losses) {
    let mut seen = HashSet::default();
    for document in documents {
        let mut copied_until = 0;
        for (sentence_number, range) in (1..).zip(&document.id_ranges) {
            let id = &document.text[range.clone()];
            if seen.insert(id) {
                continue;
            }
            let mut prefix = String::new();
            push_place(document.document, sentence_number, &mut prefix);
            prefix.push('.');
            while ids.contains(format!("{prefix}{id}").as_str()) {
                prefix.push('.');
            }
            file.push_str(&document.text[copied_until..range.start]);
            file.push_str(&prefix);
            copied_until = range.start;
            losses.add(Feature::SentenceId, 1);
        }
        file.push_str(&document.text[copied_until..]);
    }
}
