//! Translates between passages and the extents of a document.

use corefkit::model::{Extent, NodeId, Span};
use corefkit::{Id, IdVec};

use super::passage::{Passage, Run};

/// The place of each node of a document in its prose. They are in order, and none is empty.
pub struct NodePlaces {
    pub runs: IdVec<NodeId, Run>,
}

impl NodePlaces {
    /// The nodes that have a character in `run`.
    pub fn span_of(&self, run: Run) -> Span {
        let start = self.runs.partition_point(|node| node.end <= run.start);
        let end = self.runs.partition_point(|node| node.start < run.end);
        Span::new(start as u32, end as u32)
    }

    /// The nodes that have a character in `passage`, if there are any.
    pub fn extent_of(&self, passage: &Passage) -> Option<Extent> {
        Extent::from_parts(passage.runs().iter().map(|&run| self.span_of(run)))
    }

    /// `span` must have nodes, and only those of the document.
    pub fn run_of(&self, span: Span) -> Run {
        Run { start: self.runs[span.first()].start, end: self.runs[span.last()].end }
    }

    pub fn passage_of(&self, extent: &Extent) -> Passage {
        let runs: Vec<Run> = extent.parts().iter().map(|&part| self.run_of(part)).collect();
        runs.try_into().expect("an extent has a part")
    }

    /// The node that has characters on both sides of `position`, if there is one.
    pub fn node_around(&self, position: u32) -> Option<NodeId> {
        let node = NodeId::from_index(self.runs.partition_point(|node| node.end <= position));
        self.runs.get(node).is_some_and(|run| run.start < position).then_some(node)
    }
}
