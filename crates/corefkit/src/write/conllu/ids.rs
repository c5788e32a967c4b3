//! The ids in the brackets.
//!
//! An `eid` may be in one document only. So where the third document has a label that an earlier one has, `7` becomes
//! `d3.7`. If both mean the same entity by it, a comment names the prefix `d3.`, which reading takes off again.

use foldhash::HashSet;

use crate::format::notation::encode;
use crate::model::{Corpus, EntityId};
use crate::write::ids::{Claim, Labels, is_number};
use crate::write::push_number;

/// What may not be in an id, besides what may not be in any field.
const RESERVED: &str = "[]<>:,";

/// The ids of one document's entities.
#[derive(Default)]
pub(super) struct DocumentIds {
    /// All ids, without anything between them.
    text: String,
    ends: Vec<usize>,
    /// What reading should take off them.
    pub prefix: Option<String>,
}

impl DocumentIds {
    pub fn get(&self, entity: EntityId) -> &str {
        let index = entity as usize;
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.text[start..self.ends[index]]
    }

    fn end_id(&mut self) {
        self.ends.push(self.text.len());
    }
}

/// Ids for `eid`.
pub(super) fn unique_in_file(corpus: &Corpus) -> Vec<DocumentIds> {
    let labels = Labels::of(corpus);
    let letters = unused_prefix_letters(&labels);
    let mut all = Vec::new();
    for (number, claims) in (1..).zip(&labels.claims) {
        let prefix = format!("{letters}{number}.");
        let mut ids = DocumentIds::default();
        let mut new_ids = NewIds { labels: &labels, start: format!("d{number}e"), count: 0 };
        for &claim in claims {
            match claim {
                Claim::First(label) => encode(label, RESERVED, &mut ids.text),
                Claim::Shared(label) | Claim::Taken(label) => {
                    ids.text.push_str(&prefix);
                    encode(label, RESERVED, &mut ids.text);
                }
                Claim::Unlabelled => new_ids.push_next(&mut ids.text),
            }
            ids.end_id();
        }
        if claims.iter().any(|claim| matches!(claim, Claim::Shared(_))) {
            ids.prefix = Some(prefix);
        }
        all.push(ids);
    }
    all
}

/// Ids for `GRP`, which only need to differ within a document.
pub(super) fn within_documents(corpus: &Corpus) -> Vec<DocumentIds> {
    let labels = Labels::of(corpus);
    let mut new_ids = NewIds { labels: &labels, start: String::new(), count: 0 };
    let mut all = Vec::new();
    for claims in &labels.claims {
        let mut ids = DocumentIds::default();
        for &claim in claims {
            match claim {
                Claim::First(label) | Claim::Shared(label) | Claim::Taken(label) => {
                    encode(label, RESERVED, &mut ids.text);
                }
                Claim::Unlabelled => new_ids.push_next(&mut ids.text),
            }
            ids.end_id();
        }
        all.push(ids);
    }
    all
}

/// Numbered ids that are no entity's label.
struct NewIds<'a> {
    labels: &'a Labels<'a>,
    start: String,
    count: usize,
}

impl NewIds<'_> {
    fn push_next(&mut self, out: &mut String) {
        let before = out.len();
        loop {
            self.count += 1;
            out.push_str(&self.start);
            push_number(self.count, out);
            if !self.labels.contains(&out[before..]) {
                return;
            }
            out.truncate(before);
        }
    }
}

/// The `d` of the prefixes, or `dd` if some label already looks like `d3.7`, and so on.
fn unused_prefix_letters(labels: &Labels) -> String {
    let mut used_lengths = HashSet::default();
    for label in labels.all() {
        let rest = label.trim_start_matches('d');
        if rest.split_once('.').is_some_and(|(number, _)| is_number(number)) {
            used_lengths.insert(label.len() - rest.len());
        }
    }
    "d".repeat((1..).find(|length| !used_lengths.contains(length)).expect("there are more lengths than labels"))
}
