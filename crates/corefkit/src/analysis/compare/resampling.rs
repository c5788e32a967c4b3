//! Intervals and p-values from the documents' tallies.
//!
//! Tallies add up, so the score of any choice of documents needs no text. The bootstrap draws documents with
//! replacement. The randomisation test gives some documents of each system to the other, and counts how often the two
//! then differ as much as they really do. All systems share each draw and each swap.

use crate::id::id_type;
use crate::math::{RowSum, RowSums, Swaps, draws, interval, replicates};
use crate::measure::{Plan, Tally};
use crate::settings::ZeroDivision;
use crate::{Id, IdVec, Monitor, Result, ScoredCorpus};

/// Values that are closer than this differ only by the order in which their tallies were summed.
pub(super) const ROUNDING: f64 = 1e-12;

id_type! {
    /// The place of a system among those that are compared.
    pub(super) struct SystemId;
}

/// Two systems that are compared.
pub(super) struct SystemPair {
    pub first: SystemId,
    pub second: SystemId,
    /// For each measure of the plan, the first's value less the second's. None if either is undefined.
    pub differences: Vec<Option<f64>>,
}

/// A row for each document, with the tallies of all systems side by side.
pub(super) struct TallyMatrix<'a> {
    rows: RowSums,
    documents: usize,
    systems: usize,
    plan: &'a Plan,
    undefined: ZeroDivision,
}

/// One thread's share of the bootstrap, with room to work in.
struct BootstrapBatch {
    /// For each resample, for each system, the value of each measure.
    values: Vec<f64>,
    drawn: RowSum,
    tally: Tally,
}

/// One thread's share of the test, with room to work in.
struct TestBatch {
    /// For each pair and measure, the swaps that gave at least the real difference.
    extreme: Vec<Vec<usize>>,
    document_order: Vec<usize>,
    kept: RowSum,
    swapped: RowSum,
    first_tally: Tally,
    second_tally: Tally,
}

impl<'a> TallyMatrix<'a> {
    /// Each of `systems` has a tally for each of the key's `documents`, whatever its response has.
    pub fn new(systems: &[ScoredCorpus], documents: usize, plan: &'a Plan, undefined: ZeroDivision) -> Self {
        let width = plan.width();
        let rows = RowSums::new(documents, systems.len() * width, |document, column| {
            systems[column / width].document_tallies()[document].tally.values()[column % width]
        });
        Self { rows, documents, systems: systems.len(), plan, undefined }
    }

    /// One system's columns in a sum of rows.
    fn columns_of<'b>(&self, sum: &'b RowSum, system: SystemId) -> &'b [f64] {
        let width = self.plan.width();
        &sum.columns[system.index() * width..][..width]
    }

    /// The value of each measure; NaN where it is undefined.
    fn values(&self, tally: &Tally) -> impl Iterator<Item = f64> {
        let measures = self.plan.measures().iter();
        measures.map(move |&measure| self.plan.score(measure, tally, self.undefined).value().unwrap_or(f64::NAN))
    }

    pub fn bootstrap(&self, resamples: usize, seed: u64, monitor: &dyn Monitor) -> Result<Bootstrap> {
        let batches = replicates(
            resamples,
            monitor,
            || BootstrapBatch { values: Vec::new(), drawn: self.rows.room(), tally: self.plan.zero() },
            |batch, number| self.resample(batch, seed, number),
        )?;
        let measures = self.plan.measures().len();
        let mut values = IdVec::new();
        for system in 0..self.systems {
            let mut by_measure = Vec::new();
            for measure in 0..measures {
                let mut by_resample = Vec::with_capacity(resamples);
                for batch in &batches {
                    let rows = batch.values.chunks(self.systems * measures);
                    by_resample.extend(rows.map(|row| row[system * measures + measure]));
                }
                by_measure.push(by_resample);
            }
            values.push(by_measure);
        }
        Ok(Bootstrap { values })
    }

    fn resample(&self, batch: &mut BootstrapBatch, seed: u64, number: usize) {
        self.rows.sum(draws(self.documents, seed, number), &mut batch.drawn);
        for system in SystemId::all(self.systems) {
            batch.tally.values_mut().copy_from_slice(self.columns_of(&batch.drawn, system));
            batch.values.extend(self.values(&batch.tally));
        }
    }

    /// For each of `pairs`, the p-value of each measure that has a difference.
    pub fn test(&self, pairs: &[SystemPair], swaps: Swaps, monitor: &dyn Monitor) -> Result<Vec<Vec<Option<f64>>>> {
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        let batches = replicates(
            swaps.count,
            monitor,
            || self.test_batch(pairs.len()),
            |batch, number| self.try_swap(batch, pairs, swaps, number),
        )?;
        let mut p_values = Vec::new();
        for (pair_index, pair) in pairs.iter().enumerate() {
            let mut by_measure = Vec::new();
            for (measure, difference) in pair.differences.iter().enumerate() {
                let extreme = batches.iter().map(|batch| batch.extreme[pair_index][measure]).sum();
                by_measure.push(difference.is_some().then(|| swaps.p(extreme)));
            }
            p_values.push(by_measure);
        }
        Ok(p_values)
    }

    fn test_batch(&self, pairs: usize) -> TestBatch {
        TestBatch {
            extreme: vec![vec![0; self.plan.measures().len()]; pairs],
            document_order: vec![0; self.documents],
            kept: self.rows.room(),
            swapped: self.rows.room(),
            first_tally: self.plan.zero(),
            second_tally: self.plan.zero(),
        }
    }

    fn try_swap(&self, batch: &mut TestBatch, pairs: &[SystemPair], swaps: Swaps, number: usize) {
        let TestBatch { extreme, document_order, kept, swapped, first_tally, second_tally } = batch;
        // Both parts are summed. Subtracting one from the total would leave crumbs where formulas test for 0.
        let (kept_documents, swapped_documents) = swaps.divide(number, document_order);
        self.rows.sum(kept_documents.iter().copied(), kept);
        self.rows.sum(swapped_documents.iter().copied(), swapped);
        for (pair, counts) in pairs.iter().zip(extreme) {
            set_to_sum(first_tally, self.columns_of(kept, pair.first), self.columns_of(swapped, pair.second));
            set_to_sum(second_tally, self.columns_of(kept, pair.second), self.columns_of(swapped, pair.first));
            let gaps = self.values(first_tally).zip(self.values(second_tally)).map(|(first, second)| first - second);
            for ((gap, real_gap), count) in gaps.zip(&pair.differences).zip(counts) {
                let Some(real_gap) = real_gap else { continue };
                // An undefined difference is no evidence, so it counts against significance.
                *count += usize::from(gap.is_nan() || gap.abs() >= real_gap.abs() - ROUNDING);
            }
        }
    }
}

fn set_to_sum(tally: &mut Tally, kept: &[f64], swapped: &[f64]) {
    for ((sum, kept), swapped) in tally.values_mut().iter_mut().zip(kept).zip(swapped) {
        *sum = kept + swapped;
    }
}

/// The scores of all resamples.
pub(super) struct Bootstrap {
    /// For each system and measure of the plan, the value in each resample; NaN where it is undefined.
    values: IdVec<SystemId, Vec<Vec<f64>>>,
}

impl Bootstrap {
    pub fn interval_of_score(&self, system: SystemId, measure: usize) -> Option<[f64; 2]> {
        interval_where_defined(self.values[system][measure].iter().copied())
    }

    pub fn interval_of_difference(&self, pair: &SystemPair, measure: usize) -> Option<[f64; 2]> {
        let firsts = &self.values[pair.first][measure];
        let seconds = &self.values[pair.second][measure];
        interval_where_defined(firsts.iter().zip(seconds).map(|(first, second)| first - second))
    }
}

fn interval_where_defined(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    interval(&mut values.filter(|value| !value.is_nan()).collect::<Vec<_>>())
}
