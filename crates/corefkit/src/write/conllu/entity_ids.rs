//! The ids in the brackets.
//!
//! An `eid` may be in one document only. So where the third document has a label that an earlier one has, `7` becomes
//! `d3.7`. If both mean the same entity by it, a comment names the prefix `d3.`, which reading takes off again.

use std::ops::Range;

use foldhash::HashSet;

use crate::IdVec;
use crate::format::notation::encode;
use crate::model::{Corpus, EntityId};
use crate::write::documents::DocumentId;
use crate::write::labels::{LabelClaim, Labels, NewIds, is_number};
use crate::write::strings::split_once_at;

/// What may not be in an id, besides what may not be in any field.
const RESERVED: &str = "[]<>:,";

/// The ids of one document's entities.
pub(super) struct EntityIds {
    /// All ids, without anything between them.
    text: String,
    ranges: IdVec<EntityId, Range<usize>>,
    /// What reading should take off them.
    pub prefix: Option<String>,
}

impl EntityIds {
    /// A label that another document had first gets the `prefix`.
    fn new(claims: &[LabelClaim], prefix: &str, new_ids: &mut NewIds) -> Self {
        let mut text = String::new();
        let mut ranges = IdVec::with_capacity(claims.len());
        for &claim in claims {
            let start = text.len();
            match claim {
                LabelClaim::First(label) => encode(label, RESERVED, &mut text),
                LabelClaim::Shared(label) | LabelClaim::Taken(label) => {
                    text.push_str(prefix);
                    encode(label, RESERVED, &mut text);
                }
                LabelClaim::Unlabelled => new_ids.push_next(&mut text),
            }
            ranges.push(start..text.len());
        }
        Self { text, ranges, prefix: None }
    }

    pub fn get(&self, entity: EntityId) -> &str {
        &self.text[self.ranges[entity].clone()]
    }
}

/// Ids for `eid`.
pub(super) fn unique_in_file(corpus: &Corpus) -> IdVec<DocumentId, EntityIds> {
    let labels = Labels::new(corpus);
    let letters = unused_prefix_letters(&labels);
    let mut by_document = IdVec::new();
    for (document, claims) in labels.claims.with_ids() {
        let prefix = format!("{letters}{}.", document.ordinal());
        let mut new_ids = NewIds::new(&labels, format!("d{}e", document.ordinal()), 1);
        let mut ids = EntityIds::new(claims, &prefix, &mut new_ids);
        if claims.iter().any(|claim| matches!(claim, LabelClaim::Shared(_))) {
            ids.prefix = Some(prefix);
        }
        by_document.push(ids);
    }
    by_document
}

/// Ids for `GRP`, which only need to differ within a document.
pub(super) fn within_documents(corpus: &Corpus) -> IdVec<DocumentId, EntityIds> {
    let labels = Labels::new(corpus);
    let mut new_ids = NewIds::new(&labels, String::new(), 1);
    let mut by_document = IdVec::new();
    for claims in &labels.claims {
        by_document.push(EntityIds::new(claims, "", &mut new_ids));
    }
    by_document
}

/// The `d` of the prefixes, or `dd` if some label already looks like `d3.7`, and so on.
fn unused_prefix_letters(labels: &Labels) -> String {
    let mut used_lengths = HashSet::default();
    for label in labels.iter() {
        let rest = label.trim_start_matches('d');
        if split_once_at(rest, b'.').is_some_and(|(number, _)| is_number(number)) {
            used_lengths.insert(label.len() - rest.len());
        }
    }
    let length = (1..).find(|length| !used_lengths.contains(length)).expect("there are more lengths than labels");
    "d".repeat(length)
}
