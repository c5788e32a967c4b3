//! Sums of chosen rows of one matrix, for taking many thousands of them.
//!
//! Equal rows and equal columns are stored once. Tallies repeat many counts, above all the key's, and where documents
//! are many, they are mostly so short that few tallies differ. A sum then counts how often each distinct row is chosen,
//! and adds it just once, times that count: with rows A, B, A, the sum of rows 0, 2, 2, 1 is 3·A + 1·B.

use foldhash::HashMap;

use crate::id::id_type;
use crate::{Id, IdVec};

/// The columns that are summed at a time: few enough for their sums to stay in registers.
const LANES: usize = 16;

/// Part of a row: its values in [`LANES`] distinct columns.
type Lanes = [f64; LANES];

id_type! {
    struct DistinctRowId;
}

id_type! {
    struct DistinctColumnId;
}

pub(crate) struct RowSums {
    /// The distinct rows and columns, cut into vertical strips. The last strip is filled up with zeros.
    strips: Vec<IdVec<DistinctRowId, Lanes>>,
    /// The distinct row that each row equals.
    rows: Vec<DistinctRowId>,
    /// The distinct column that each column equals.
    columns: Vec<DistinctColumnId>,
}

/// Room for a sum, to be used again and again.
pub(crate) struct RowSum {
    /// How often each distinct row is chosen. All are 0 between sums.
    counts: IdVec<DistinctRowId, u32>,
    /// Room for a term for each distinct row.
    terms: Vec<Term>,
    /// The sum of each strip.
    strips: Vec<Lanes>,
    /// The sum of each column.
    pub columns: Vec<f64>,
}

/// A distinct row, and how often it is in a sum.
#[derive(Clone, Copy, Default)]
struct Term {
    row: DistinctRowId,
    count: f64,
}

impl RowSums {
    pub fn new(rows: usize, columns: usize, value: impl Fn(usize, usize) -> f64 + Copy) -> Self {
        let all_rows = (0..rows).map(|row| (0..columns).map(move |column| value(row, column)));
        let distinct_rows = Distinct::<DistinctRowId>::find(all_rows);
        let all_columns = (0..columns).map(|column| distinct_rows.firsts.iter().map(move |&row| value(row, column)));
        let distinct_columns = Distinct::<DistinctColumnId>::find(all_columns);
        let mut strips = Vec::new();
        for strip_columns in distinct_columns.firsts.chunks(LANES) {
            strips.push(distinct_rows.firsts.map(|&row| lanes(row, strip_columns, value)));
        }
        Self { strips, rows: distinct_rows.ids, columns: distinct_columns.ids }
    }

    pub fn room(&self) -> RowSum {
        // A matrix without columns has no strips.
        let distinct_rows = self.strips.first().map_or(0, |strip| strip.len());
        RowSum {
            counts: IdVec::filled(0, distinct_rows),
            terms: vec![Term::default(); distinct_rows],
            strips: vec![[0.0; LANES]; self.strips.len()],
            columns: vec![0.0; self.columns.len()],
        }
    }

    /// Sums `rows`, each as often as it is named.
    pub fn sum(&self, rows: impl Iterator<Item = usize>, sum: &mut RowSum) {
        for row in rows {
            sum.counts[self.rows[row]] += 1;
        }
        let terms = take_terms(&mut sum.counts, &mut sum.terms);
        for (strip, total) in self.strips.iter().zip(&mut sum.strips) {
            *total = sum_strip(strip, terms);
        }
        let distinct_sums = sum.strips.as_flattened();
        for (total, distinct) in sum.columns.iter_mut().zip(&self.columns) {
            *total = distinct_sums[distinct.index()];
        }
    }
}

fn lanes(row: usize, columns: &[usize], value: impl Fn(usize, usize) -> f64) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (lane, &column) in lanes.iter_mut().zip(columns) {
        *lane = value(row, column);
    }
    lanes
}

/// The rows whose count is not 0, written to the start of `terms`. Sets all counts back to 0.
#[inline]
fn take_terms<'t>(counts: &mut IdVec<DistinctRowId, u32>, terms: &'t mut [Term]) -> &'t [Term] {
    let mut kept = 0;
    for (row, count) in counts.with_ids_mut() {
        let count = std::mem::take(count);
        // Writing every row, for the next to overwrite if its count is 0, spares a branch that cannot be predicted.
        terms[kept] = Term { row, count: f64::from(count) };
        kept += usize::from(count > 0);
    }
    &terms[..kept]
}

#[inline]
fn sum_strip(strip: &IdVec<DistinctRowId, Lanes>, terms: &[Term]) -> Lanes {
    let mut totals = [0.0; LANES];
    for &Term { row, count } in terms {
        for (total, value) in totals.iter_mut().zip(&strip[row]) {
            *total += count * value;
        }
    }
    totals
}

/// Which of some rows, or of some columns, are equal bit for bit.
struct Distinct<I> {
    /// For each of them, an id that it shares with its equals.
    ids: Vec<I>,
    /// For each id, the index of the first that has it.
    firsts: IdVec<I, usize>,
}

impl<I: Id> Distinct<I> {
    fn find(vectors: impl Iterator<Item = impl Iterator<Item = f64>>) -> Self {
        let mut known = HashMap::<Vec<u64>, I>::default();
        let mut ids = Vec::new();
        let mut firsts = IdVec::new();
        for (index, vector) in vectors.enumerate() {
            let bits = vector.map(f64::to_bits).collect();
            ids.push(*known.entry(bits).or_insert_with(|| firsts.add(index)));
        }
        Self { ids, firsts }
    }
}
