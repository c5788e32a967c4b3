//! Which mentions brackets can hold, and the order of the brackets on each node.

use foldhash::HashSet;

use crate::model::{EntityId, NodeId, Span};

/// Admits mentions one by one, in text order, unless a reader would pair their brackets otherwise.
pub(super) struct Nesting {
    /// For each entity, the spans that may still be open.
    open: Vec<Vec<Span>>,
    /// For each entity, where its latest mention with gaps ends. Their parts would be mixed up if two overlapped.
    gaps_until: Vec<NodeId>,
    seen: HashSet<Vec<Span>>,
}

impl Nesting {
    pub fn new(entities: usize) -> Self {
        Self { open: vec![Vec::new(); entities], gaps_until: vec![0; entities], seen: HashSet::default() }
    }

    /// `may_touch` says whether a span may begin on the node where another of its entity ends.
    pub fn admits(&mut self, entity: EntityId, parts: &[Span], may_touch: bool) -> bool {
        let (open, gaps_until) = (&mut self.open[entity as usize], &mut self.gaps_until[entity as usize]);
        open.retain(|other| other.end > parts[0].start);
        let crosses = |a: &Span, b: &Span| a.overlap(*b) > u32::from(may_touch) && !a.covers(*b) && !b.covers(*a);
        let is_mixed_up = parts.len() > 1 && parts[0].start < *gaps_until;
        if is_mixed_up
            || parts.iter().any(|part| open.iter().any(|other| crosses(part, other)))
            || !self.seen.insert(parts.into())
        {
            return false;
        }
        *gaps_until = if parts.len() > 1 { parts[parts.len() - 1].end } else { *gaps_until };
        open.extend(parts);
        true
    }
}

/// For each of `count` nodes, its brackets with `divider` between them, in CorefUD's order:
/// closers, then openers, with those of one node last, or first if nothing opens.
///
/// Each span comes with the text of its opener and of its closer.
pub(super) fn cells(count: u32, mut spans: Vec<(Span, String, String)>, divider: &str) -> Vec<String> {
    let mut cells = vec![String::new(); count as usize];
    let mut append = |node: NodeId, parts: [&str; 3]| {
        let cell = &mut cells[node as usize];
        cell.extend([if cell.is_empty() { "" } else { divider }].into_iter().chain(parts));
    };
    spans.sort_by_key(|(span, ..)| (span.start, !span.end));
    let opening: HashSet<NodeId> =
        spans.iter().filter(|(span, ..)| span.len() > 1).map(|(span, ..)| span.start).collect();
    let (early, late): (Vec<_>, Vec<_>) = spans.iter().partition(|(span, ..)| !opening.contains(&span.start));
    early.iter().for_each(|(span, opener, _)| append(span.start, ["(", opener, ")"]));
    late.iter()
        .rev()
        .filter(|(span, ..)| span.len() > 1)
        .for_each(|(span, _, closer)| append(span.end - 1, ["", closer, ")"]));
    late.iter().for_each(|(span, opener, _)| append(span.start, ["(", opener, if span.len() > 1 { "" } else { ")" }]));
    cells
}
