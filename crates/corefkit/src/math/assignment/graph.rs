//! A bipartite graph, as a list of weighted edges between rows and columns.

use crate::Id;
use crate::id::id_type;

/// A row and a column that may be paired, and what that earns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Edge {
    pub row: u32,
    pub column: u32,
    pub weight: f64,
}

id_type! {
    pub(super) struct RowId;
}

id_type! {
    pub(super) struct ColumnId;
}

id_type! {
    /// The place of an edge in the caller's list.
    pub(super) struct EdgeId;
}

id_type! {
    /// A row or a column. The columns are numbered after the rows.
    pub(super) struct VertexId;
}

#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub rows: usize,
    pub columns: usize,
    pub edges: &'a [Edge],
}

impl Graph<'_> {
    pub fn vertex_count(&self) -> usize {
        self.rows + self.columns
    }

    #[inline]
    pub fn edge(&self, id: EdgeId) -> Edge {
        self.edges[id.index()]
    }

    /// The row and the column of an edge.
    #[inline]
    pub fn ends(&self, id: EdgeId) -> [VertexId; 2] {
        let edge = self.edge(id);
        [VertexId::new(edge.row), VertexId::new(self.rows as u32 + edge.column)]
    }
}
