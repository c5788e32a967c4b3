//! Exact maximum-weight matching in a sparse bipartite graph.
//!
//! Leaves are folded into their neighbours first, which settles every tree and most real tables.
//! What is left is solved by shortest augmenting paths, which never leave their own component.

mod frontier;
mod graph;
mod leaves;
mod search;

pub(crate) use graph::Edge;
use graph::{EdgeId, Graph, VertexId};
use leaves::{Folded, fold_leaves};
use search::Search;

use crate::{Id, IdVec, Monitor, Result};

/// The indices of a heaviest set of `edges` in which no row or column is twice, in order.
pub(crate) fn assign(rows: usize, columns: usize, edges: &[Edge], monitor: &dyn Monitor) -> Result<Vec<u32>> {
    let graph = Graph { rows, columns, edges };
    let Folded { leaves, core } = fold_leaves(graph);
    let mut chosen = if core.is_empty() { Vec::new() } else { Search::new(rows, columns, &core).run(monitor)? };
    unfold_leaves(graph, &leaves, &mut chosen);
    chosen.sort_unstable();
    Ok(chosen.into_iter().map(EdgeId::number).collect())
}

/// Chooses the edge of each folded leaf, unless its neighbour is taken. They go in reverse, since an edge that was
/// folded later, or chosen in the core, has already paid for displacing the earlier ones.
fn unfold_leaves(graph: Graph, leaves: &[EdgeId], chosen: &mut Vec<EdgeId>) {
    let mut is_taken = IdVec::<VertexId, bool>::filled(false, graph.vertex_count());
    for &edge in chosen.iter() {
        for end in graph.ends(edge) {
            is_taken[end] = true;
        }
    }
    for &edge in leaves.iter().rev() {
        let [row, column] = graph.ends(edge);
        if !is_taken[row] && !is_taken[column] {
            is_taken[row] = true;
            is_taken[column] = true;
            chosen.push(edge);
        }
    }
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::{Matrix, kuhn_munkres};
    use proptest::prelude::*;

    use super::*;

    /// The oracle needs whole weights. The solver gets them divided by this, so that it has to round.
    const SCALE: f64 = 7.0;

    fn edge(row: u32, column: u32, whole_weight: u32) -> Edge {
        Edge { row, column, weight: f64::from(whole_weight) / SCALE }
    }

    /// Small weights make ties, and many edges leave a core that folding cannot settle.
    fn graphs() -> impl Strategy<Value = (usize, Vec<Edge>)> {
        (1..24u32, prop_oneof![Just(1u32), Just(3), Just(1000)]).prop_flat_map(|(size, heaviest)| {
            let edge_count = 0..(size * size).min(120) as usize;
            prop::collection::btree_map((0..size, 0..size), 1..=heaviest, edge_count).prop_map(move |cells| {
                let edges = cells.into_iter().map(|((row, column), weight)| edge(row, column, weight));
                (size as usize, edges.collect())
            })
        })
    }

    /// CEAF-e's weights for random entities, where searches are long enough for prices to be renewed.
    fn crowded_graphs() -> impl Strategy<Value = (usize, Vec<Edge>)> {
        prop::collection::btree_set((0..90u32, 0..90u32), 300..900).prop_map(|cells| {
            let edges = cells.into_iter().map(|(row, column)| edge(row, column, 7000 / (4 + row % 19 + column % 19)));
            (90, edges.collect())
        })
    }

    fn heaviest_by_oracle(size: usize, edges: &[Edge]) -> f64 {
        let mut dense = Matrix::new(size, size, 0i64);
        for edge in edges {
            dense[(edge.row as usize, edge.column as usize)] = (edge.weight * SCALE).round() as i64;
        }
        let (total, _) = kuhn_munkres(&dense);
        total as f64
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1500))]

        #[test]
        fn equals_the_dense_oracle((size, edges) in prop_oneof![14 => graphs(), 1 => crowded_graphs()]) {
            let indices = assign(size, size, &edges, &()).unwrap();
            let chosen: Vec<Edge> = indices.iter().map(|&index| edges[index as usize]).collect();
            for (position, edge) in chosen.iter().enumerate() {
                let earlier = &chosen[..position];
                prop_assert!(earlier.iter().all(|other| other.row != edge.row && other.column != edge.column));
            }
            let total: f64 = chosen.iter().map(|edge| edge.weight * SCALE).sum();
            prop_assert!((total - heaviest_by_oracle(size, &edges)).abs() < 1e-6);
        }
    }
}
