//! Sentence ids, which must be unique in the file. Documents are written apart, so that is settled as they are joined.

use std::ops::Range;

use foldhash::HashSet;

use crate::write::losses::{Feature, Losses};
use crate::write::push_number;

/// The lines of one document.
pub(super) struct DocumentText {
    pub text: String,
    /// Its place in the file, from 1.
    number: usize,
    /// Where each sentence's id is in the text.
    ids: Vec<Range<usize>>,
    has_given_ids: bool,
}

impl DocumentText {
    pub fn new(index: usize) -> Self {
        Self { text: String::new(), number: index + 1, ids: Vec::new(), has_given_ids: false }
    }

    /// Appends the comment with the next sentence's id: the `given` one, or one such as `d2s7`.
    pub fn push_sentence_id(&mut self, given: Option<&str>) {
        self.text.push_str("# sent_id = ");
        let start = self.text.len();
        if let Some(id) = given {
            self.has_given_ids = true;
            self.text.push_str(id);
        } else {
            self.text.push('d');
            push_number(self.number, &mut self.text);
            self.text.push('s');
            push_number(self.ids.len() + 1, &mut self.text);
        }
        self.ids.push(start..self.text.len());
        self.text.push('\n');
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().map(|id| &self.text[id.clone()])
    }
}

/// The file. An id that an earlier sentence has gets the sentence's place before it: `7` becomes `d2s7.7`.
pub(super) fn join(documents: Vec<DocumentText>, losses: &mut Losses) -> String {
    let mut file = String::with_capacity(documents.iter().map(|document| document.text.len()).sum());
    if documents.iter().all(|document| !document.has_given_ids) {
        file.extend(documents.into_iter().map(|document| document.text));
        return file;
    }
    let all: HashSet<&str> = documents.iter().flat_map(DocumentText::ids).collect();
    let mut seen = HashSet::default();
    for document in &documents {
        let mut copied = 0;
        for (number, (id, place)) in (1..).zip(document.ids().zip(&document.ids)) {
            if seen.insert(id) {
                continue;
            }
            let mut prefix = format!("d{}s{number}.", document.number);
            while all.contains(format!("{prefix}{id}").as_str()) {
                prefix.push('.');
            }
            file.extend([&document.text[copied..place.start], &prefix]);
            copied = place.start;
            losses.add(Feature::SentenceId, 1);
        }
        file.push_str(&document.text[copied..]);
    }
    file
}
