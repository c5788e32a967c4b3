//! The sparse key × response table, of which every partition measure is a function.

use crate::math::Groups;

/// The matched mentions that one key entity and one response entity share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The key entity.
    pub key: u32,
    /// The response entity.
    pub response: u32,
    /// The number of mentions.
    pub shared: u32,
}

/// The fraction to which the pseudo-mentions of two plural entities match.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Credit {
    pub recall: f64,
    pub precision: f64,
    pub f1: f64,
}

/// How the matched mentions fall into key and response entities.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    key_sizes: Vec<u32>,
    response_sizes: Vec<u32>,
    cells: Vec<Cell>,
    /// Each key and each response entity's number of matched mentions.
    matched_sizes: [Vec<u32>; 2],
    /// For each cell, if split antecedents are scored.
    credits: Vec<Credit>,
}

impl Table {
    /// From the entities' sizes, unmatched mentions included, and the two entities of each matched mention.
    pub(crate) fn new(
        key_sizes: Vec<u32>,
        response_sizes: Vec<u32>,
        matched: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> Self {
        let mut cells: Vec<Cell> = Vec::with_capacity(2 * key_sizes.len());
        // The latest cell of each response entity. It belongs to this row if it is after the row's first.
        let mut latest = vec![0; response_sizes.len()];
        for (key, responses) in (0..).zip(Groups::new(key_sizes.len(), matched).iter()) {
            let row_start = cells.len() as u32;
            for &response in responses {
                let after = &mut latest[response as usize];
                if *after <= row_start {
                    cells.push(Cell { key, response, shared: 0 });
                    *after = cells.len() as u32;
                }
                cells[*after as usize - 1].shared += 1;
            }
        }
        let mut matched_sizes = [vec![0; key_sizes.len()], vec![0; response_sizes.len()]];
        for cell in &cells {
            matched_sizes[0][cell.key as usize] += cell.shared;
            matched_sizes[1][cell.response as usize] += cell.shared;
        }
        Self { key_sizes, response_sizes, cells, matched_sizes, credits: Vec::new() }
    }

    /// With these credits, each for a key and a response entity. A credit may add a cell that shares no mention.
    pub(crate) fn credited(&self, credits: impl Iterator<Item = (u32, u32, Credit)>) -> Self {
        let mut table = Self { credits: vec![Credit::default(); self.cells.len()], ..self.clone() };
        for (key, response, credit) in credits {
            let row_start = self.cells.partition_point(|cell| cell.key < key);
            let mut row = self.cells[row_start..].iter().take_while(|cell| cell.key == key);
            match row.position(|cell| cell.response == response) {
                Some(column) => table.credits[row_start + column] = credit,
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

    /// The rows: the table as recall sees it.
    pub fn key(&self) -> Margin<'_> {
        Margin { table: self, is_key: true }
    }

    /// The columns: the table as precision sees it.
    pub fn response(&self) -> Margin<'_> {
        Margin { table: self, is_key: false }
    }

    /// The number of matched mentions.
    pub fn matched(&self) -> u32 {
        self.matched_sizes[0].iter().sum()
    }
}

/// A table seen from one side. Precision is recall seen from the other.
#[derive(Clone, Copy)]
pub struct Margin<'a> {
    table: &'a Table,
    is_key: bool,
}

/// A cell seen from one side.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// The entity on this side.
    pub entity: u32,
    /// Its number of mentions.
    pub size: f64,
    /// The number of mentions of the entity on the other side.
    pub other_size: f64,
    /// The number of mentions in both.
    pub shared: f64,
    /// For plural entities, how far this one's pseudo-mention is found in the other's.
    pub credit: f64,
    /// The same, in both directions at once.
    pub joint_credit: f64,
}

impl<'a> Margin<'a> {
    /// Each entity's number of mentions, matched or not.
    pub fn sizes(self) -> &'a [u32] {
        if self.is_key { &self.table.key_sizes } else { &self.table.response_sizes }
    }

    /// Each entity's number of matched mentions.
    pub fn matched_sizes(self) -> &'a [u32] {
        &self.table.matched_sizes[usize::from(!self.is_key)]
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

    /// The cells.
    pub fn overlaps(self) -> impl Iterator<Item = Overlap> + Clone + 'a {
        let others = Self { is_key: !self.is_key, ..self }.sizes();
        self.table.cells.iter().enumerate().map(move |(index, cell)| {
            let Credit { recall, precision, f1 } = self.table.credits.get(index).copied().unwrap_or_default();
            let (entity, other) = if self.is_key { (cell.key, cell.response) } else { (cell.response, cell.key) };
            let (size, other_size) = (self.sizes()[entity as usize].into(), others[other as usize].into());
            Overlap {
                entity,
                size,
                other_size,
                shared: cell.shared.into(),
                credit: if self.is_key { recall } else { precision },
                joint_credit: f1,
            }
        })
    }
}
