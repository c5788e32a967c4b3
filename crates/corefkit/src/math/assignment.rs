//! Exact maximum-weight matching in a sparse bipartite graph.
//!
//! Leaves are folded into their neighbours first, which settles every tree and most real tables.
//! What is left is solved by shortest augmenting paths, which never leave their own component.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Groups;
use crate::{Monitor, Result};

const NONE: u32 = u32::MAX;

/// Searches between reports to the monitor.
const REPORT_EVERY: usize = 512;

/// A row and a column that may be paired, and what that earns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Edge {
    pub row: u32,
    pub column: u32,
    pub weight: f64,
}

/// The indices of a heaviest set of `edges` in which no row or column is twice, in order.
pub(crate) fn assign(rows: usize, columns: usize, edges: &[Edge], monitor: &dyn Monitor) -> Result<Vec<u32>> {
    let ends = |index: u32| (edges[index as usize].row as usize, rows + edges[index as usize].column as usize);
    let Folded { leaves, core } = fold_leaves(rows, columns, edges);
    let mut chosen = if core.is_empty() { Vec::new() } else { Search::new(rows, columns, &core).run(monitor)? };
    let mut taken = vec![false; rows + columns];
    chosen.iter().map(|&index| ends(index)).for_each(|(row, column)| (taken[row], taken[column]) = (true, true));
    // A folded leaf gets its neighbour unless something later outbid it.
    for index in leaves.into_iter().rev() {
        let (row, column) = ends(index);
        if !taken[row] && !taken[column] {
            (taken[row], taken[column]) = (true, true);
            chosen.push(index);
        }
    }
    chosen.sort_unstable();
    Ok(chosen)
}

struct Folded {
    /// The edges of folded leaves that were worth having, in the order of folding.
    leaves: Vec<u32>,
    /// The other edges with their indices, weighing what they earn beyond the leaves that they displace.
    core: Vec<(u32, Edge)>,
}

/// A vertex with one edge of weight w guarantees its neighbour w. So the leaf can go, if the
/// neighbour's other edges are charged w. That may leave them worthless, and make new leaves.
fn fold_leaves(rows: usize, columns: usize, edges: &[Edge]) -> Folded {
    #[derive(Clone, Copy, Default)]
    struct Vertex {
        degree: u32,
        /// The exclusive or of its edges' indices: for a leaf, its one edge.
        edges: u32,
        charge: f64,
    }

    let ends = |edge: &Edge| [edge.row as usize, rows + edge.column as usize];
    let mut vertices = vec![Vertex::default(); rows + columns];
    let mut alive: Vec<u32> = (0..edges.len() as u32).collect();
    let mut leaves = Vec::new();
    loop {
        let before = alive.len();
        for &index in &alive {
            for end in ends(&edges[index as usize]) {
                vertices[end].degree += 1;
                vertices[end].edges ^= index;
            }
        }
        let earning = |vertices: &[Vertex], edge: &Edge| {
            edge.weight - vertices[ends(edge)[0]].charge - vertices[ends(edge)[1]].charge
        };
        for mut leaf in alive.iter().flat_map(|&index| ends(&edges[index as usize])) {
            while vertices[leaf].degree == 1 {
                let index = vertices[leaf].edges;
                let edge = &edges[index as usize];
                let neighbour = ends(edge)[0] + ends(edge)[1] - leaf;
                let earned = earning(&vertices, edge);
                if earned > 0.0 {
                    vertices[neighbour].charge += earned;
                    leaves.push(index);
                }
                vertices[leaf].degree = 0;
                vertices[neighbour].degree -= 1;
                vertices[neighbour].edges ^= index;
                leaf = neighbour;
            }
        }
        let stands =
            |edge: &Edge| ends(edge).iter().all(|&end| vertices[end].degree > 0) && earning(&vertices, edge) > 0.0;
        alive.retain(|&index| stands(&edges[index as usize]));
        // Another round is only worth its time while rounds remove a good share.
        if alive.is_empty() || alive.len() * 16 > before * 15 {
            let reduced = |index: u32| {
                (index, Edge { weight: earning(&vertices, &edges[index as usize]), ..edges[index as usize] })
            };
            return Folded { leaves, core: alive.into_iter().map(reduced).collect() };
        }
        for end in alive.iter().flat_map(|&index| ends(&edges[index as usize])) {
            (vertices[end].degree, vertices[end].edges) = (0, 0);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Arc {
    column: u32,
    index: u32,
    weight: f64,
}

#[derive(Clone, Copy)]
struct Row {
    /// What the row earns, less its column's price.
    profit: f64,
    column: u32,
    index: u32,
}

#[derive(Clone, Copy)]
struct Column {
    price: f64,
    row: u32,
    /// In the present search: the least loss at which it is reached, and by which row and edge.
    loss: f64,
    via: (u32, u32),
}

/// The Hungarian method, one row at a time. No edge weighs more than its row's profit plus its
/// column's price, and chosen edges weigh just that. A row may stay unpaired at a profit of 0.
struct Search {
    /// Each row's edges, heaviest first.
    arcs: Groups<Arc>,
    rows: Vec<Row>,
    columns: Vec<Column>,
    /// Losses are never negative, so their bits sort like them. Ties go first in, first out.
    queue: BinaryHeap<Reverse<(u64, u32, u32)>>,
    reached: Vec<u32>,
}

/// How an augmenting path ends.
#[derive(Clone, Copy)]
enum End {
    FreeColumn(u32),
    RowGivesUp(u32),
}

impl Search {
    fn new(rows: usize, columns: usize, edges: &[(u32, Edge)]) -> Self {
        let arc = |&(index, Edge { row, column, weight }): &(u32, Edge)| (row, Arc { column, index, weight });
        let mut arcs = Groups::new(rows, edges.iter().map(arc));
        (0..rows as u32).for_each(|row| arcs[row].sort_by(|a, b| b.weight.total_cmp(&a.weight)));
        Self {
            arcs,
            rows: vec![Row { profit: 0.0, column: NONE, index: NONE }; rows],
            columns: vec![Column { price: 0.0, row: NONE, loss: f64::INFINITY, via: (NONE, NONE) }; columns],
            queue: BinaryHeap::new(),
            reached: Vec::new(),
        }
    }

    fn run(mut self, monitor: &dyn Monitor) -> Result<Vec<u32>> {
        let mut order: Vec<u32> = (0..self.rows.len() as u32).filter(|&row| !self.arcs[row].is_empty()).collect();
        // Rows with heavy edges go first, since a later row would only have to displace them.
        order.sort_by(|&a, &b| self.arcs[b][0].weight.total_cmp(&self.arcs[a][0].weight));
        for (done, &row) in order.iter().enumerate() {
            if done % REPORT_EVERY == REPORT_EVERY - 1 {
                monitor.step("pairing entities", done, order.len())?;
            }
            self.add(row);
        }
        Ok(self.rows.iter().map(|row| row.index).filter(|&index| index != NONE).collect())
    }

    /// Takes in `start`, along the path that loses least.
    fn add(&mut self, start: u32) {
        let gains = self.arcs[start].iter().map(|arc| arc.weight - self.columns[arc.column as usize].price);
        self.rows[start as usize].profit = gains.fold(0.0, f64::max);
        let (total, end) = self.cheapest_path(start);
        self.rows[start as usize].profit -= total;
        for column in self.reached.drain(..) {
            let column = &mut self.columns[column as usize];
            let slack = total - std::mem::replace(&mut column.loss, f64::INFINITY);
            if slack > 0.0 && column.row != NONE {
                column.price += slack;
                self.rows[column.row as usize].profit -= slack;
            }
        }
        let mut column = match end {
            End::FreeColumn(column) => column,
            End::RowGivesUp(row) => {
                std::mem::replace(&mut self.rows[row as usize], Row { profit: 0.0, column: NONE, index: NONE }).column
            }
        };
        while column != NONE {
            let (row, index) = self.columns[column as usize].via;
            self.columns[column as usize].row = row;
            self.rows[row as usize].index = index;
            column = std::mem::replace(&mut self.rows[row as usize].column, column);
        }
    }

    fn cheapest_path(&mut self, start: u32) -> (f64, End) {
        let (mut best, mut end) = (f64::INFINITY, End::RowGivesUp(start));
        let (mut row, mut loss, mut pushed) = (start, 0.0, 0);
        self.queue.clear();
        loop {
            let profit = self.rows[row as usize].profit.max(0.0);
            if loss + profit < best {
                (best, end) = (loss + profit, End::RowGivesUp(row));
            }
            for arc in &self.arcs[row] {
                // Prices are never negative, so no lighter edge can beat the best end so far.
                if loss + (profit - arc.weight).max(0.0) >= best {
                    break;
                }
                let column = &mut self.columns[arc.column as usize];
                let onward = loss + (profit + column.price - arc.weight).max(0.0);
                if onward < column.loss && onward < best {
                    if column.loss == f64::INFINITY {
                        self.reached.push(arc.column);
                    }
                    (column.loss, column.via) = (onward, (row, arc.index));
                    if column.row == NONE {
                        (best, end) = (onward, End::FreeColumn(arc.column));
                    } else {
                        pushed += 1;
                        self.queue.push(Reverse((onward.to_bits(), pushed, arc.column)));
                    }
                }
            }
            (row, loss) = loop {
                match self.queue.pop() {
                    Some(Reverse((bits, _, column))) if f64::from_bits(bits) < best => {
                        let column = &self.columns[column as usize];
                        if column.loss.to_bits() == bits {
                            break (column.row, column.loss);
                        }
                    }
                    _ => return (best, end),
                }
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::{Matrix, kuhn_munkres};
    use proptest::prelude::*;

    use super::*;

    /// Small weights make ties, and many edges leave a core that folding cannot settle.
    fn graphs() -> impl Strategy<Value = (usize, Vec<Edge>)> {
        (1..24u32, prop_oneof![Just(1), Just(3), Just(1000)]).prop_flat_map(|(size, heaviest)| {
            let cells =
                prop::collection::btree_map((0..size, 0..size), 1..=heaviest, 0..(size * size).min(120) as usize);
            let edge = |((row, column), weight): (_, i32)| Edge { row, column, weight: f64::from(weight) / 7.0 };
            cells.prop_map(move |cells| (size as usize, cells.into_iter().map(edge).collect()))
        })
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1500))]

        #[test]
        fn equals_the_dense_oracle((size, edges) in graphs()) {
            let mut dense = Matrix::new(size, size, 0i64);
            edges.iter().for_each(|edge| dense[(edge.row as usize, edge.column as usize)] = (edge.weight * 7.0).round() as i64);
            let chosen: Vec<Edge> = assign(size, size, &edges, &()).unwrap().iter().map(|&index| edges[index as usize]).collect();
            for (at, edge) in chosen.iter().enumerate() {
                prop_assert!(chosen[..at].iter().all(|other| other.row != edge.row && other.column != edge.column));
            }
            let total: f64 = chosen.iter().map(|edge| edge.weight * 7.0).sum();
            prop_assert!((total - kuhn_munkres(&dense).0 as f64).abs() < 1e-6);
        }
    }
}
