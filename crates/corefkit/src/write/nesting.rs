//! Which mentions brackets can hold, and the order of the brackets on each node.

use std::cmp::Reverse;

use crate::model::{EntityId, Extent, NodeId, Span};

/// Admits mentions one by one, in text order, unless a reader would refuse their brackets or pair them otherwise.
pub(super) struct Nesting {
    /// For each entity, the admitted mentions that may still be open.
    open: Vec<Vec<Extent>>,
}

impl Nesting {
    pub fn new(entities: usize) -> Self {
        Self { open: vec![Vec::new(); entities] }
    }

    pub fn admits(&mut self, entity: EntityId, extent: &Extent) -> bool {
        let open = &mut self.open[entity as usize];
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
        (true, true) => {
            let inner = later.span();
            let place = earlier.parts().partition_point(|part| part.end <= inner.end);
            earlier.parts().get(place).is_some_and(|part| part.covers(inner))
        }
        (true, false) => nest_or_are_apart(earlier, later.span()),
        (false, true) => nest_or_are_apart(later, earlier.span()),
    }
}

fn nest_or_are_apart(with_gaps: &Extent, span: Span) -> bool {
    let place = with_gaps.parts().partition_point(|part| part.end <= span.start);
    let Some(part) = with_gaps.parts().get(place) else { return true };
    part.overlap(span) == 0 || part.covers(span) || span.covers(with_gaps.span())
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
    /// The index of its span.
    pub span: usize,
}

/// Where a bracket stands among those of its node.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    BeforeClosers(Reverse<usize>),
    Closer(Reverse<usize>),
    Opener(usize),
}

/// The brackets of `spans`, which are in text order. On each node they are in CorefUD's order: closers, then
/// openers, with the spans of just that node last, or first if nothing opens.
pub(super) fn brackets(spans: &[Span]) -> Vec<Bracket> {
    let mut turns = Vec::with_capacity(2 * spans.len());
    let mut latest_opener = None;
    for (index, span) in spans.iter().enumerate() {
        if span.len() > 1 {
            latest_opener = Some(span.start);
            turns.push((span.start, Turn::Opener(index)));
            turns.push((span.end - 1, Turn::Closer(Reverse(index))));
        } else if latest_opener == Some(span.start) {
            turns.push((span.start, Turn::Opener(index)));
        } else {
            turns.push((span.start, Turn::BeforeClosers(Reverse(index))));
        }
    }
    // Nearly in order already, which this sort makes use of.
    turns.sort();
    let brackets = turns.into_iter().map(|(node, turn)| match turn {
        Turn::Closer(Reverse(span)) => Bracket { node, ends: Ends::Closes, span },
        Turn::Opener(span) if spans[span].len() > 1 => Bracket { node, ends: Ends::Opens, span },
        Turn::Opener(span) | Turn::BeforeClosers(Reverse(span)) => Bracket { node, ends: Ends::Both, span },
    });
    brackets.collect()
}
