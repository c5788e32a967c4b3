//! Settles the parts of a graph that hang on it like trees, without any search.
//!
//! A leaf is a vertex with one edge. If that weighs w, the leaf's neighbour can always earn w by taking it, so any
//! other edge of the neighbour is only worth what it weighs beyond w. *Folding* removes the leaf and *charges* the
//! neighbour w. That may leave other edges worthless, and make new leaves.
//!
//! ```text
//! a --3-- X --5-- b --1-- Y
//! ```
//!
//! Folding `a` charges `X` 3. Then `X` is a leaf whose edge earns 5 − 3, which charges `b` 2. The edge to `Y` earns
//! 1 − 2, and is dropped. Going backwards, `X`–`b` is chosen, and `a`–`X` is not, since `X` is taken.

use super::graph::{Edge, EdgeId, Graph, VertexId};
use crate::{Id, IdVec};

pub(super) struct Folded {
    /// The edges of folded leaves that earned something, in the order of folding.
    pub leaves: Vec<EdgeId>,
    /// The edges that folding could not settle. Each weighs what it earns beyond the charges of its ends.
    pub core: Vec<(EdgeId, Edge)>,
}

pub(super) fn fold_leaves(graph: Graph) -> Folded {
    let vertices = IdVec::filled(Vertex::default(), graph.vertex_count());
    let mut folding = Folding { graph, vertices, leaves: Vec::new() };
    let mut remaining: Vec<EdgeId> = EdgeId::all(graph.edges.len()).collect();
    loop {
        let count_before = remaining.len();
        folding.attach(&remaining);
        for &edge in &remaining {
            for end in graph.ends(edge) {
                folding.fold_from(end);
            }
        }
        remaining.retain(|&edge| folding.is_unsettled(edge));
        // Dropping worthless edges makes new leaves, but a round that removed under a sixteenth is the last that pays.
        if remaining.is_empty() || remaining.len() * 16 > count_before * 15 {
            break;
        }
        folding.detach(&remaining);
    }
    let core = remaining.into_iter().map(|id| (id, Edge { weight: folding.earning(id), ..graph.edge(id) })).collect();
    Folded { leaves: folding.leaves, core }
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    degree: u32,
    /// The exclusive or of its edges' ids. For a leaf that is its one edge, so no lists of edges are needed.
    edges_xor: u32,
    /// What it can earn from the leaves that were folded into it.
    charge: f64,
}

struct Folding<'a> {
    graph: Graph<'a>,
    vertices: IdVec<VertexId, Vertex>,
    leaves: Vec<EdgeId>,
}

impl Folding<'_> {
    /// Notes `edges` at their ends.
    fn attach(&mut self, edges: &[EdgeId]) {
        for &edge in edges {
            for end in self.graph.ends(edge) {
                self.vertices[end].degree += 1;
                self.vertices[end].edges_xor ^= edge.number();
            }
        }
    }

    /// Makes the ends of `edges` forget all their edges, but not their charges.
    fn detach(&mut self, edges: &[EdgeId]) {
        for &edge in edges {
            for end in self.graph.ends(edge) {
                self.vertices[end].degree = 0;
                self.vertices[end].edges_xor = 0;
            }
        }
    }

    /// Folds `vertex` if it is a leaf, then its neighbour if that has become one, and so on.
    #[inline]
    fn fold_from(&mut self, mut vertex: VertexId) {
        while self.vertices[vertex].degree == 1 {
            let edge = EdgeId::new(self.vertices[vertex].edges_xor);
            let [row, column] = self.graph.ends(edge);
            let neighbour = if vertex == row { column } else { row };
            let earning = self.earning(edge);
            if earning > 0.0 {
                self.vertices[neighbour].charge += earning;
                self.leaves.push(edge);
            }
            self.vertices[vertex].degree = 0;
            self.vertices[neighbour].degree -= 1;
            self.vertices[neighbour].edges_xor ^= edge.number();
            vertex = neighbour;
        }
    }

    /// What an edge earns beyond the leaves that it would displace.
    #[inline]
    fn earning(&self, edge: EdgeId) -> f64 {
        let [row, column] = self.graph.ends(edge);
        self.graph.edge(edge).weight - self.vertices[row].charge - self.vertices[column].charge
    }

    /// Whether an edge is neither folded nor worthless.
    #[inline]
    fn is_unsettled(&self, edge: EdgeId) -> bool {
        let [row, column] = self.graph.ends(edge);
        self.vertices[row].degree > 0 && self.vertices[column].degree > 0 && self.earning(edge) > 0.0
    }
}
