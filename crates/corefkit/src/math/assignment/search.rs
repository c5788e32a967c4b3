//! The Hungarian method for sparse graphs: rows are added one at a time, each along a shortest augmenting path.
//!
//! Think of rows as buyers. Each column has a *price* and each row a *profit*, neither below 0, such that
//!
//! - no edge weighs more than its row's profit plus its column's price. The difference is the edge's *slack*;
//! - chosen edges have no slack;
//! - a free column has the price 0, and an unpaired row the profit 0.
//!
//! While this holds, no matching of the rows so far is heavier. A new row takes a column, whose row takes another, and
//! so on, until a row takes a free column or gives up and stays unpaired. The *loss* of such a path is the sum of its
//! slacks, plus the profit of the row that gives up. Dijkstra's algorithm finds the path that loses least.
//!
//! For example, `a` has `X` at a profit of 5, and an edge of 4 to the free `Y`. The new row `b` has only an edge of 3,
//! to `X`. If `b` gives up, 3 is lost. If it takes `X` and `a` moves to `Y`, only that edge's slack of 1 is lost. So
//! they move, the price of `X` rises to 1, and the profits become 4 and 2.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::frontier::Frontier;
use super::graph::{ColumnId, Edge, EdgeId, RowId};
use crate::math::groups::Groups;
use crate::{Id, IdVec, Monitor, Result};

/// Searches between reports to the monitor.
const REPORT_EVERY: usize = 512;

/// Prices are renewed once searches have reached this many columns for each row, which takes about as long.
const RENEW_AFTER: usize = 4;

/// An edge, seen from its row.
#[derive(Clone, Copy, Default)]
struct Outgoing {
    column: ColumnId,
    edge: EdgeId,
    weight: f64,
}

/// An edge, seen from its column.
#[derive(Clone, Copy, Default)]
struct Incoming {
    row: RowId,
    weight: f64,
}

#[derive(Clone, Copy)]
struct Row {
    profit: f64,
    column: Option<ColumnId>,
}

impl Row {
    const UNPAIRED: Self = Self { profit: 0.0, column: None };
}

#[derive(Clone, Copy)]
struct Column {
    price: f64,
    row: Option<RowId>,
    /// The least loss at which the present search has reached it. Infinite if it has not.
    loss: f64,
    /// The last step of that path. It means nothing while the loss is infinite.
    via: Step,
}

/// A row takes the column at the other end of an edge.
#[derive(Clone, Copy, Default)]
struct Step {
    row: RowId,
    edge: EdgeId,
}

/// An augmenting path. Its steps are found backwards from its end, through [`Column::via`].
#[derive(Clone, Copy)]
struct Path {
    loss: f64,
    end: PathEnd,
}

#[derive(Clone, Copy)]
enum PathEnd {
    FreeColumn(ColumnId),
    RowGivesUp(RowId),
}

pub(super) struct Search {
    /// Each row's edges, heaviest first.
    outgoing: Groups<RowId, Outgoing>,
    rows: IdVec<RowId, Row>,
    columns: IdVec<ColumnId, Column>,
    /// The edge of each paired row. Searches do not read it, so it is kept out of their way.
    chosen: IdVec<RowId, Option<EdgeId>>,
    frontier: Frontier,
    /// The columns that the present search has reached, so that it need not clean up the others.
    reached: Vec<ColumnId>,
}

impl Search {
    pub fn new(rows: usize, columns: usize, edges: &[(EdgeId, Edge)]) -> Self {
        let by_row = edges.iter().map(|&(edge, Edge { row, column, weight })| {
            (RowId::new(row), Outgoing { column: ColumnId::new(column), edge, weight })
        });
        let mut outgoing = Groups::new(rows, by_row);
        for row in RowId::all(rows) {
            outgoing[row].sort_by(|a, b| b.weight.total_cmp(&a.weight));
        }
        let free = Column { price: 0.0, row: None, loss: f64::INFINITY, via: Step::default() };
        Self {
            outgoing,
            rows: IdVec::filled(Row::UNPAIRED, rows),
            columns: IdVec::filled(free, columns),
            chosen: IdVec::filled(None, rows),
            frontier: Frontier::default(),
            reached: Vec::new(),
        }
    }

    /// The edges of a heaviest matching.
    pub fn run(mut self, monitor: &dyn Monitor) -> Result<Vec<EdgeId>> {
        let mut order: Vec<RowId> = self.rows.ids().filter(|&row| !self.outgoing[row].is_empty()).collect();
        // Rows with heavy edges go first. If they came later, they would have to displace the others.
        order.sort_by(|&a, &b| self.heaviest_weight(b).total_cmp(&self.heaviest_weight(a)));
        let mut effort = 0;
        // Most graphs never need it.
        let mut incoming = None;
        for (done, &row) in order.iter().enumerate() {
            if done % REPORT_EVERY == REPORT_EVERY - 1 {
                monitor.step("pairing entities", done, order.len())?;
            }
            effort += self.add_row(row);
            if effort > RENEW_AFTER * order.len() {
                self.renew_prices(incoming.get_or_insert_with(|| self.incoming()));
                effort = 0;
            }
        }
        Ok(self.chosen.into_iter().flatten().collect())
    }

    fn heaviest_weight(&self, row: RowId) -> f64 {
        self.outgoing[row].first().expect("rows without edges are left out").weight
    }

    /// Adds a row to the matching. Gives the effort that better prices could have saved, in columns reached.
    fn add_row(&mut self, start: RowId) -> usize {
        let gains = self.outgoing[start].iter().map(|edge| edge.weight - self.columns[edge.column].price);
        self.rows[start].profit = gains.fold(0.0, f64::max);
        let path = self.cheapest_path(start);
        let effort = if path.loss > 0.0 { self.reached.len() } else { 0 };
        self.rows[start].profit -= path.loss;
        self.raise_reached_prices(path.loss);
        self.augment(path.end);
        effort
    }

    /// Dijkstra's algorithm. It stops as soon as no column in the frontier can lead to a better end.
    fn cheapest_path(&mut self, start: RowId) -> Path {
        let mut best = Path { loss: f64::INFINITY, end: PathEnd::RowGivesUp(start) };
        self.frontier.clear();
        let mut next = Some((start, 0.0));
        while let Some((row, loss)) = next {
            self.visit(row, loss, &mut best);
            next = self.nearest_row(best.loss);
        }
        best
    }

    /// Tries each way on from `row`, which was reached at `loss`: it gives up, or takes another column.
    #[inline]
    fn visit(&mut self, row: RowId, loss: f64, best: &mut Path) {
        // Here and below, `max` undoes rounding errors, which could make a profit or a slack negative.
        let profit = self.rows[row].profit.max(0.0);
        if loss + profit < best.loss {
            *best = Path { loss: loss + profit, end: PathEnd::RowGivesUp(row) };
        }
        for outgoing in &self.outgoing[row] {
            // If this edge could not beat the best end even at a price of 0, no lighter one can.
            if loss + (profit - outgoing.weight).max(0.0) >= best.loss {
                break;
            }
            let column = &mut self.columns[outgoing.column];
            let onward = loss + (profit + column.price - outgoing.weight).max(0.0);
            if onward < column.loss && onward < best.loss {
                if column.loss == f64::INFINITY {
                    self.reached.push(outgoing.column);
                }
                column.loss = onward;
                column.via = Step { row, edge: outgoing.edge };
                if column.row.is_none() {
                    *best = Path { loss: onward, end: PathEnd::FreeColumn(outgoing.column) };
                } else {
                    self.frontier.push(outgoing.column, onward);
                }
            }
        }
    }

    /// The row to visit next and its loss, if that is below `limit`.
    #[inline]
    fn nearest_row(&mut self, limit: f64) -> Option<(RowId, f64)> {
        while let Some((column, loss)) = self.frontier.pop()
            && loss < limit
        {
            let column = &self.columns[column];
            // A column is queued again for each better path to it. Its older entries are passed over.
            if column.loss.to_bits() == loss.to_bits() {
                return Some((column.row.expect("only paired columns join the frontier"), loss));
            }
        }
        None
    }

    /// Ends a search. Each column that was nearer than the path's end gets dearer by the difference, at the expense of
    /// its row. That leaves the path without slack, and no edge with less than none.
    fn raise_reached_prices(&mut self, path_loss: f64) {
        for column in self.reached.drain(..) {
            let column = &mut self.columns[column];
            let rise = path_loss - column.loss;
            column.loss = f64::INFINITY;
            if rise > 0.0
                && let Some(row) = column.row
            {
                column.price += rise;
                self.rows[row].profit -= rise;
            }
        }
    }

    /// Walks a path backwards. Each row takes the column that is vacant, and vacates the one that it had.
    fn augment(&mut self, end: PathEnd) {
        let mut vacant = match end {
            PathEnd::FreeColumn(column) => Some(column),
            PathEnd::RowGivesUp(row) => {
                self.chosen[row] = None;
                std::mem::replace(&mut self.rows[row], Row::UNPAIRED).column
            }
        };
        // The new row had no column, so the walk ends there.
        while let Some(column) = vacant {
            let Step { row, edge } = self.columns[column].via;
            self.columns[column].row = Some(row);
            self.chosen[row] = Some(edge);
            vacant = self.rows[row].column.replace(column);
        }
    }

    fn incoming(&self) -> Groups<ColumnId, Incoming> {
        let by_column = self.outgoing.with_ids().flat_map(|(row, edges)| {
            edges.iter().map(move |edge| (edge.column, Incoming { row, weight: edge.weight }))
        });
        Groups::new(self.columns.len(), by_column)
    }

    /// Raises each column's price by what it costs to vacate it. A search then heads straight for the nearest end,
    /// where otherwise the last ones would each cover most of a large component.
    fn renew_prices(&mut self, incoming: &Groups<ColumnId, Incoming>) {
        let costs = self.costs_of_vacating(incoming);
        for (column, cost) in self.columns.iter_mut().zip(costs) {
            if let Some(row) = column.row {
                column.price += cost;
                self.rows[row].profit -= cost;
            }
        }
    }

    /// For each column, the least loss of a path that begins with its row. This is Dijkstra's algorithm run backwards,
    /// from all ends at once.
    fn costs_of_vacating(&self, incoming: &Groups<ColumnId, Incoming>) -> IdVec<ColumnId, f64> {
        let mut costs = self.columns.map(|column| match column.row {
            Some(row) => self.rows[row].profit.max(0.0),
            None => 0.0,
        });
        // Costs are never negative, so their bits sort like them.
        let mut queue: BinaryHeap<_> =
            costs.with_ids().map(|(column, cost)| Reverse((cost.to_bits(), column))).collect();
        while let Some(Reverse((queued_bits, column))) = queue.pop() {
            let cost = costs[column];
            let is_outdated = cost.to_bits() != queued_bits;
            if is_outdated {
                continue;
            }
            let price = self.columns[column].price;
            for edge in &incoming[column] {
                // The row could vacate its column by moving to this one.
                let row = self.rows[edge.row];
                let Some(vacated) = row.column else { continue };
                let cost_of_moving = cost + (row.profit + price - edge.weight).max(0.0);
                if cost_of_moving < costs[vacated] {
                    costs[vacated] = cost_of_moving;
                    queue.push(Reverse((cost_of_moving.to_bits(), vacated)));
                }
            }
        }
        costs
    }
}
