//! Which mentions brackets can hold, and the order of the brackets on each node.

use std::cmp::Reverse;

use crate::IdVec;
use crate::id::id_type;
use crate::model::{EntityId, Extent, NodeId, Span};

/// Admits mentions one by one, in text order, unless a reader would refuse their brackets or pair them otherwise.
///
/// A reader gives a closing bracket to the latest open one of its entity. So `(1 a (1 b 1) c 1)` is always
/// "a b c" and "b", and one entity cannot have both "a b" and "b c".
pub(super) struct Nesting {
    /// For each entity, the admitted mentions that may still be open.
    open: IdVec<EntityId, Vec<Extent>>,
}

impl Nesting {
    pub fn new(entity_count: usize) -> Self {
        Self { open: IdVec::filled(Vec::new(), entity_count) }
    }

    pub fn admits(&mut self, entity: EntityId, extent: &Extent) -> bool {
        let open = &mut self.open[entity];
        open.retain(|earlier| earlier.span().end > extent.span().start);
        let is_admitted = open.iter().all(|earlier| go_together(earlier, extent));
        if is_admitted {
            open.push(extent.clone());
        }
        is_admitted
    }
}

/// Whether one entity can have both, given that `later` begins before `earlier` ends.
fn go_together(earlier: &Extent, later: &Extent) -> bool {
    match (earlier.is_discontinuous(), later.is_discontinuous()) {
        (false, false) => earlier.span().covers(later.span()),
        // Readers only agree on which parts belong together if one mention is over before a part of the other is.
        (true, true) => ends_inside_one_part(later.span(), earlier),
        (true, false) => nest_or_are_apart(earlier, later.span()),
        (false, true) => nest_or_are_apart(later, earlier.span()),
    }
}

/// Whether `span` is inside a part of `with_gaps`, and ends before that does.
fn ends_inside_one_part(span: Span, with_gaps: &Extent) -> bool {
    first_part_past(with_gaps, span.end).is_some_and(|part| part.covers(span))
}

fn nest_or_are_apart(with_gaps: &Extent, span: Span) -> bool {
    let Some(part) = first_part_past(with_gaps, span.start) else { return true };
    part.overlap(span) == 0 || part.covers(span) || span.covers(with_gaps.span())
}

/// The first part of `extent` that ends after `boundary`.
fn first_part_past(extent: &Extent, boundary: u32) -> Option<Span> {
    let parts = extent.parts();
    parts.get(parts.partition_point(|part| part.end <= boundary)).copied()
}

id_type! {
    /// The place of a span among those that get brackets.
    pub(super) struct SpanId;
}

/// Which ends of its span a bracket marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    Opens,
    Closes,
    Both,
}

pub(super) struct Bracket {
    pub node: NodeId,
    pub ends: Ends,
    pub span: SpanId,
    turn: Turn,
}

/// Where a bracket stands among those of its node. Inner spans close first and open last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    BeforeClosers(Reverse<SpanId>),
    Closer(Reverse<SpanId>),
    Opener(SpanId),
}

/// The brackets of `spans`, which are in text order.
///
/// On each node they are in CorefUD's order: closers, then openers. The spans of just that node come last, as in
/// `1)(2(3)`, or first if no longer span opens there, as in `(3)1)`.
pub(super) fn brackets(spans: &IdVec<SpanId, Span>) -> Vec<Bracket> {
    let mut brackets = Vec::with_capacity(2 * spans.len());
    let mut latest_opener = None;
    for (span, nodes) in spans.with_ids() {
        let first = nodes.first();
        if nodes.len() > 1 {
            latest_opener = Some(first);
            brackets.push(Bracket { node: first, ends: Ends::Opens, span, turn: Turn::Opener(span) });
            brackets.push(Bracket { node: nodes.last(), ends: Ends::Closes, span, turn: Turn::Closer(Reverse(span)) });
        } else {
            let turn =
                if latest_opener == Some(first) { Turn::Opener(span) } else { Turn::BeforeClosers(Reverse(span)) };
            brackets.push(Bracket { node: first, ends: Ends::Both, span, turn });
        }
    }
    // Nearly in order already, which this sort makes use of.
    brackets.sort_by_key(|bracket| (bracket.node, bracket.turn));
    brackets
}
