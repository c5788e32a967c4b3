//! Sums of chosen rows of one matrix, for taking many thousands of them.

use foldhash::HashMap;

/// The columns that are summed at a time: few enough for their sums to stay in registers.
const LANES: usize = 16;

/// A matrix that holds equal columns once. Tallies repeat many counts, above all the key's.
pub(crate) struct RowSums {
    /// For every [`LANES`] distinct columns, their part of each row.
    blocks: Vec<Vec<[f64; LANES]>>,
    /// Where each column is among the distinct ones.
    places: Vec<usize>,
}

/// Room for a sum, to be used again and again.
pub(crate) struct RowSum {
    distinct: Vec<[f64; LANES]>,
    /// The sum of each column.
    pub columns: Vec<f64>,
}

impl RowSums {
    pub fn new(rows: usize, columns: usize, value: impl Fn(usize, usize) -> f64) -> Self {
        let (mut blocks, mut known) = (Vec::new(), HashMap::<Vec<u64>, usize>::default());
        let place = |column| {
            let next = known.len();
            *known.entry((0..rows).map(|row| value(row, column).to_bits()).collect()).or_insert_with(|| {
                blocks.resize_with(next / LANES + 1, || vec![[0.0; LANES]; rows]);
                (0..rows).for_each(|row| blocks[next / LANES][row][next % LANES] = value(row, column));
                next
            })
        };
        let places = (0..columns).map(place).collect();
        Self { blocks, places }
    }

    pub fn room(&self) -> RowSum {
        RowSum { distinct: vec![[0.0; LANES]; self.blocks.len()], columns: vec![0.0; self.places.len()] }
    }

    /// Sums `rows`, in their order and as often as each is named.
    pub fn sum(&self, rows: &[usize], sum: &mut RowSum) {
        for (block, total) in self.blocks.iter().zip(&mut sum.distinct) {
            let mut lanes = [0.0; LANES];
            for &row in rows {
                lanes.iter_mut().zip(&block[row]).for_each(|(lane, term)| *lane += term);
            }
            *total = lanes;
        }
        let distinct = sum.distinct.as_flattened();
        sum.columns.iter_mut().zip(&self.places).for_each(|(column, &place)| *column = distinct[place]);
    }
}
