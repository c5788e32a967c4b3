//! The sparse key × response table, of which every partition measure is a function.
//!
//! The key {a b c} {d} and the response {a b} {c d} give three cells:
//!
//! ```text
//!            {a b}  {c d}
//! {a b c}      2      1
//! {d}                 1
//! ```

use super::partition::ScoredEntityId;
use crate::math::Groups;
use crate::{Both, IdVec, Party};

/// A number of mentions for each entity of one side.
pub type Sizes = IdVec<ScoredEntityId, u32>;

/// The matched mentions that one key entity and one response entity share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The key entity.
    pub key: ScoredEntityId,
    /// The response entity.
    pub response: ScoredEntityId,
    /// The number of mentions.
    pub shared: u32,
}

impl Cell {
    /// The key entity and the response entity.
    #[inline]
    pub fn entities(&self) -> Both<ScoredEntityId> {
        Both { key: self.key, response: self.response }
    }
}

/// The fraction to which the pseudo-mentions of two plural entities match.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Credit {
    pub recall: f64,
    pub precision: f64,
    pub f1: f64,
}

impl Credit {
    const NONE: Self = Self { recall: 0.0, precision: 0.0, f1: 0.0 };
}

/// How the matched mentions fall into key and response entities.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Unmatched mentions count too.
    sizes: Both<Sizes>,
    matched_sizes: Both<Sizes>,
    cells: Vec<Cell>,
    /// One for each cell if split antecedents are scored, and else none.
    credits: Vec<Credit>,
}

impl Table {
    /// From the entities' sizes, unmatched mentions included, and the two entities of each matched mention.
    pub(crate) fn new(sizes: Both<Sizes>, matched: impl Iterator<Item = Both<ScoredEntityId>> + Clone) -> Self {
        let rows = Groups::new(sizes.key.len(), matched.map(|entities| (entities.key, entities.response)));
        let cells = count_cells(&rows, sizes.response.len());
        let mut matched_sizes = sizes.as_ref().map(|sizes| Sizes::filled(0, sizes.len()));
        for cell in &cells {
            matched_sizes.key[cell.key] += cell.shared;
            matched_sizes.response[cell.response] += cell.shared;
        }
        Self { sizes, matched_sizes, cells, credits: Vec::new() }
    }

    /// With these credits, each for a key and a response entity. A credit may add a cell that shares no mention.
    pub(crate) fn credited(&self, credits: &[(Both<ScoredEntityId>, Credit)]) -> Self {
        let mut table = Self { credits: vec![Credit::NONE; self.cells.len()], ..self.clone() };
        for &(Both { key, response }, credit) in credits {
            let row_start = self.cells.partition_point(|cell| cell.key < key);
            let mut row = self.cells[row_start..].iter().take_while(|cell| cell.key == key);
            match row.position(|cell| cell.response == response) {
                Some(place_in_row) => table.credits[row_start + place_in_row] = credit,
                None => {
                    table.cells.push(Cell { key, response, shared: 0 });
                    table.credits.push(credit);
                }
            }
        }
        table
    }

    /// The cells that are not empty, by key entity.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The table as one side sees it.
    pub fn margin(&self, party: Party) -> Margin<'_> {
        Margin { table: self, party }
    }

    /// The rows: the table as recall sees it.
    pub fn key(&self) -> Margin<'_> {
        self.margin(Party::Key)
    }

    /// The columns: the table as precision sees it.
    pub fn response(&self) -> Margin<'_> {
        self.margin(Party::Response)
    }

    /// The number of matched mentions.
    pub fn matched(&self) -> u32 {
        self.matched_sizes.key.iter().sum()
    }
}

/// The cells of all `rows`, each of which lists the response entity of each matched mention of one key entity.
///
/// It needs no hashing: a column's latest cell is in the current row if it comes after that row's start.
fn count_cells(rows: &Groups<ScoredEntityId, ScoredEntityId>, columns: usize) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::with_capacity(2 * rows.iter().len());
    // For each column, the number of cells up to and including its latest.
    let mut latest_ends = IdVec::<ScoredEntityId, u32>::filled(0, columns);
    for (key, responses) in rows.with_ids() {
        let row_start = cells.len() as u32;
        for &response in responses {
            let latest_end = &mut latest_ends[response];
            if *latest_end <= row_start {
                cells.push(Cell { key, response, shared: 0 });
                *latest_end = cells.len() as u32;
            }
            cells[*latest_end as usize - 1].shared += 1;
        }
    }
    cells
}

/// A table seen from one side. Precision is recall seen from the other.
#[derive(Clone, Copy)]
pub struct Margin<'a> {
    table: &'a Table,
    party: Party,
}

/// A cell seen from one side.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// The entity on this side.
    pub entity: ScoredEntityId,
    /// Its number of mentions.
    pub size: f64,
    /// The number of mentions of the entity on the other side.
    pub other_size: f64,
    /// The number of mentions in both.
    pub shared: f64,
    /// For plural entities, how far this one's pseudo-mention is found in the other's. For others it is 0.
    pub credit: f64,
    /// The F1 of that credit and the other side's.
    pub joint_credit: f64,
}

impl<'a> Margin<'a> {
    /// Each entity's number of mentions, matched or not.
    pub fn sizes(self) -> &'a Sizes {
        &self.table.sizes[self.party]
    }

    /// Each entity's number of matched mentions.
    pub fn matched_sizes(self) -> &'a Sizes {
        &self.table.matched_sizes[self.party]
    }

    /// The number of mentions.
    pub fn mentions(self) -> f64 {
        self.sizes().iter().sum::<u32>().into()
    }

    /// The number of entities.
    pub fn entities(self) -> f64 {
        self.sizes().len() as f64
    }

    /// The least number of links that join each entity's mentions.
    pub fn links(self) -> f64 {
        self.mentions() - self.entities()
    }

    /// The cells, in the table's order.
    pub fn overlaps(self) -> impl Iterator<Item = Overlap> + Clone + 'a {
        let Self { table, party } = self;
        let sizes = self.sizes();
        let other_sizes = &table.sizes[party.other()];
        table.cells.iter().enumerate().map(move |(index, cell)| {
            let credit = table.credits.get(index).unwrap_or(&Credit::NONE);
            let (entity, other_entity, credit_here) = match party {
                Party::Key => (cell.key, cell.response, credit.recall),
                Party::Response => (cell.response, cell.key, credit.precision),
            };
            Overlap {
                entity,
                size: sizes[entity].into(),
                other_size: other_sizes[other_entity].into(),
                shared: cell.shared.into(),
                credit: credit_here,
                joint_credit: credit.f1,
            }
        })
    }
}
