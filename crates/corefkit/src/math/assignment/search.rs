//! Shortest augmenting paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Edge;
use crate::math::Groups;
use crate::{Monitor, Result};

const NONE: u32 = u32::MAX;

/// Searches between reports to the monitor.
const REPORT_EVERY: usize = 512;

/// Prices are renewed once searches have reached this many columns for each row, which takes about as long.
const RENEW_AFTER: usize = 4;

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
pub(super) struct Search {
    /// Each row's edges, heaviest first.
    arcs: Groups<u32, Arc>,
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
    pub fn new(rows: usize, columns: usize, edges: &[(u32, Edge)]) -> Self {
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

    pub fn run(mut self, monitor: &dyn Monitor) -> Result<Vec<u32>> {
        let mut order: Vec<u32> = (0..self.rows.len() as u32).filter(|&row| !self.arcs[row].is_empty()).collect();
        // Rows with heavy edges go first, since a later row would only have to displace them.
        order.sort_by(|&a, &b| self.arcs[b][0].weight.total_cmp(&self.arcs[a][0].weight));
        let (mut effort, mut incoming) = (0, None);
        for (done, &row) in order.iter().enumerate() {
            if done % REPORT_EVERY == REPORT_EVERY - 1 {
                monitor.step("pairing entities", done, order.len())?;
            }
            effort += self.add(row);
            if effort > RENEW_AFTER * order.len() {
                self.renew_prices(incoming.get_or_insert_with(|| self.incoming()));
                effort = 0;
            }
        }
        Ok(self.rows.iter().map(|row| row.index).filter(|&index| index != NONE).collect())
    }

    /// For each column, the row and the weight of each of its edges.
    fn incoming(&self) -> Groups<u32, (u32, f64)> {
        let arcs = (0..).zip(self.arcs.iter());
        let edges = arcs.flat_map(|(row, arcs)| arcs.iter().map(move |arc| (arc.column, (row, arc.weight))));
        Groups::new(self.columns.len(), edges)
    }

    /// Raises each column's price by what it costs to free it. A search then heads straight for the nearest end,
    /// where otherwise the last ones would each cover most of a large component.
    fn renew_prices(&mut self, incoming: &Groups<u32, (u32, f64)>) {
        let giving_up = |column: &Column| self.rows.get(column.row as usize).map_or(0.0, |row| row.profit.max(0.0));
        let mut costs: Vec<f64> = self.columns.iter().map(giving_up).collect();
        let mut queue: BinaryHeap<_> = (0u32..).zip(&costs).map(|(at, cost)| Reverse((cost.to_bits(), at))).collect();
        while let Some(Reverse((bits, column))) = queue.pop() {
            let (cost, price) = (costs[column as usize], self.columns[column as usize].price);
            for &(row, weight) in if cost.to_bits() == bits { &incoming[column] } else { &[] } {
                let row = self.rows[row as usize];
                let onward = cost + (row.profit + price - weight).max(0.0);
                if let Some(known) = costs.get_mut(row.column as usize).filter(|known| onward < **known) {
                    *known = onward;
                    queue.push(Reverse((onward.to_bits(), row.column)));
                }
            }
        }
        for (column, cost) in self.columns.iter_mut().zip(costs).filter(|(column, _)| column.row != NONE) {
            column.price += cost;
            self.rows[column.row as usize].profit -= cost;
        }
    }

    /// Takes in `start`, along the path that loses least. Gives the effort that better prices could have saved.
    fn add(&mut self, start: u32) -> usize {
        let gains = self.arcs[start].iter().map(|arc| arc.weight - self.columns[arc.column as usize].price);
        self.rows[start as usize].profit = gains.fold(0.0, f64::max);
        let (total, end) = self.cheapest_path(start);
        let effort = if total > 0.0 { self.reached.len() } else { 0 };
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
        effort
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
