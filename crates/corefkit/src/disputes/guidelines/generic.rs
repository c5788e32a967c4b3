//! Generic or specific: whether "owls" are owls in general, or some that the text is about.

use std::collections::BTreeSet;

use super::evidence::Evidence;
use super::finding::Finding;
use crate::disputes::dispute::Dispute;
use crate::grammar::Number;

/// Leaves a dispute open if it is about a plural on whose genericity the annotators differ.
pub(super) fn generic_or_specific(evidence: &Evidence, dispute: &Dispute) -> Option<Finding> {
    let attribute = &evidence.guidelines.generic.attribute;
    let mut values = BTreeSet::new();
    for (side, mention) in evidence.disputes.mentions(dispute.candidate) {
        values.insert(side.document().mention(mention).attribute(attribute).unwrap_or("none"));
    }
    if values.len() < 2 || evidence.profile(dispute.candidate).number != Number::Plural {
        return None;
    }
    let values = Vec::from_iter(values).join(" or ");
    Some(Finding::left_open(format!("a plural whose `{attribute}` is {values}")))
}
