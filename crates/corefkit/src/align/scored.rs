//! The scored mentions of a side with their places in the text, and the ways to find pairs of them.

use std::cmp::Ordering;

use super::linking::MentionPair;
use super::partition::ScoredMentionId;
use super::side::Side;
use super::traits::Traits;
use crate::model::{Extent, MentionId, Span};
use crate::{Both, Id, IdVec, Party};

/// The mentions of one side that are scored, in text order.
#[derive(Clone, Copy)]
pub struct ScoredMentions<'a> {
    /// The annotation.
    pub side: &'a Side<'a>,
    /// Each mention's id in its document.
    pub mentions: &'a IdVec<ScoredMentionId, MentionId>,
}

/// The order in which mentions win ties: by first node, then by last node, then by size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Precedence {
    span: Span,
    size: u32,
}

impl<'a> ScoredMentions<'a> {
    /// All of them.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ScoredMentionId> + ExactSizeIterator + Clone + use<> {
        self.mentions.ids()
    }

    /// A mention's nodes in the shared coordinates.
    #[inline]
    pub fn extent(&self, mention: ScoredMentionId) -> &'a Extent {
        self.side.extent(self.mentions[mention])
    }

    /// A mention's head, type and more.
    #[inline]
    pub fn traits(&self, mention: ScoredMentionId) -> Traits {
        self.side.traits(self.mentions[mention])
    }

    pub(super) fn extents(&self) -> impl Iterator<Item = &'a Extent> {
        self.mentions.iter().map(|&mention| self.side.extent(mention))
    }

    pub(crate) fn precedence(&self, mention: ScoredMentionId) -> Precedence {
        let extent = self.extent(mention);
        Precedence { span: extent.span(), size: extent.size() }
    }
}

/// The places of equal extents in two sorted lists, found by walking both at once.
pub(crate) fn identical<'a>(
    key: impl Iterator<Item = &'a Extent>,
    response: impl Iterator<Item = &'a Extent>,
) -> Vec<MentionPair> {
    let mut pairs = Vec::with_capacity(key.size_hint().0);
    let mut response = response.enumerate().peekable();
    for (key_place, wanted) in key.enumerate() {
        while let Some(&(response_place, found)) = response.peek() {
            let order = found.cmp(wanted);
            if order == Ordering::Greater {
                break;
            }
            response.next();
            if order == Ordering::Equal {
                pairs.push(Both { key: key_place, response: response_place }.map(ScoredMentionId::from_index));
                break;
            }
        }
    }
    pairs
}

/// Every pair of a key mention and a response mention that are listed under the same value.
pub(super) fn with_equal_values<V: Ord + Copy>(listed: Both<Vec<(V, ScoredMentionId)>>) -> Vec<MentionPair> {
    let mut responses = listed.response;
    responses.sort_unstable();
    let mut pairs = Vec::new();
    for (wanted, key) in listed.key {
        let first = responses.partition_point(|&(value, _)| value < wanted);
        for &(value, response) in &responses[first..] {
            if value != wanted {
                break;
            }
            pairs.push(Both { key, response });
        }
    }
    pairs
}

/// Every pair of the `listed` mentions whose spans overlap. Each list is in text order.
pub(crate) fn overlapping(scored: Both<ScoredMentions>, listed: Both<&[ScoredMentionId]>) -> Vec<MentionPair> {
    // Of two spans that overlap, one begins inside the other.
    let mut pairs = Vec::new();
    for outer in Party::BOTH {
        add_those_beginning_inside(outer, scored, listed, &mut pairs);
    }
    pairs
}

/// Adds to `pairs` each mention of `outer` with each of the other side's that begins inside it.
fn add_those_beginning_inside(
    outer: Party,
    scored: Both<ScoredMentions>,
    listed: Both<&[ScoredMentionId]>,
    pairs: &mut Vec<MentionPair>,
) {
    let inner_mentions = scored[outer.other()];
    let mut waiting = listed[outer.other()];
    for &outer_mention in listed[outer] {
        let span = scored[outer].extent(outer_mention).span();
        // Spans that begin together would be found twice, so only the key's turn takes them.
        let earliest_start = if outer == Party::Key { span.start } else { span.start + 1 };
        while let [first, later @ ..] = waiting
            && inner_mentions.extent(*first).span().start < earliest_start
        {
            waiting = later;
        }
        for &inner_mention in waiting {
            if inner_mentions.extent(inner_mention).span().start >= span.end {
                break;
            }
            pairs.push(match outer {
                Party::Key => Both { key: outer_mention, response: inner_mention },
                Party::Response => Both { key: inner_mention, response: outer_mention },
            });
        }
    }
}
