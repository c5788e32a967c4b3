//! Krippendorff's alpha, where an annotator's value for a mention is the set of mentions in its entity.
//!
//! Alpha is 1 − observed / expected disagreement. Both are computed in each document and summed, since entities of
//! different documents can never coincide. `values.rs` says which mentions count, and `sums.rs` derives the formulas.

mod distance;
mod sums;
mod values;

pub(super) use distance::AlphaSettings;
pub use distance::{Chains, Distance};
use serde::Serialize;
pub(super) use sums::Disagreement;
use sums::DistanceSums;
use values::Values;

use crate::disputes::{SideId, Units};
use crate::math::{draws, interval, replicates};
use crate::settings::Mentions;
use crate::{Id, IdVec, Monitor, Result};

const RESAMPLES: usize = 10_000;

/// Krippendorff's alpha, with what it rests on.
#[derive(Clone, Debug, Serialize)]
pub struct Alpha {
    /// 1 − observed / expected; none if no disagreement is expected.
    pub value: Option<f64>,
    /// The 95% bootstrap interval over documents; none for one document.
    pub interval: Option<[f64; 2]>,
    /// For inclusive chains, the alpha of the same annotations with their mentions shuffled.
    pub shuffled: Option<f64>,
    /// The number of units.
    pub units: usize,
    /// The disagreement that is observed, summed over documents.
    pub observed: f64,
    /// The disagreement that chance would give, likewise.
    pub expected: f64,
    /// The distance between sets.
    pub distance: Distance,
    /// Whether a mention is in its own set.
    pub chains: Chains,
}

impl Alpha {
    pub(super) fn from_documents(
        documents: &[&DocumentAlpha],
        settings: AlphaSettings,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        // Side by side they stay in the cache while they are resampled.
        let disagreements: Vec<Disagreement> = documents.iter().map(|document| document.of_everyone).collect();
        let total: Disagreement = disagreements.iter().copied().sum();
        let shuffled: Disagreement = documents.iter().map(|document| document.shuffled).sum();
        Ok(Self {
            value: total.alpha(),
            interval: bootstrap_interval(&disagreements, settings.seed, monitor)?,
            shuffled: shuffled.alpha(),
            units: documents.iter().map(|document| document.units).sum(),
            observed: total.observed,
            expected: total.expected,
            distance: settings.distance,
            chains: settings.chains,
        })
    }
}

fn bootstrap_interval(documents: &[Disagreement], seed: u64, monitor: &dyn Monitor) -> Result<Option<[f64; 2]>> {
    let resamples = if documents.len() > 1 { RESAMPLES } else { 0 };
    let batches = replicates(resamples, monitor, Vec::new, |alphas: &mut Vec<f64>, replicate| {
        let resampled: Disagreement = draws(documents.len(), seed, replicate).map(|drawn| documents[drawn]).sum();
        if let Some(alpha) = resampled.alpha() {
            alphas.push(alpha);
        }
    })?;
    Ok(interval(&mut batches.concat()))
}

/// What one document adds to alpha.
pub(super) struct DocumentAlpha {
    pub of_everyone: Disagreement,
    /// Among the others, for each side.
    pub without: IdVec<SideId, Disagreement>,
    /// Of the same annotations with their mentions shuffled. It is nothing unless chains are inclusive.
    shuffled: Disagreement,
    pub units: usize,
}

impl DocumentAlpha {
    pub fn empty(side_count: usize) -> Self {
        let nothing = Disagreement::default();
        Self { of_everyone: nothing, without: IdVec::filled(nothing, side_count), shuffled: nothing, units: 0 }
    }

    /// `document_number` makes each document's shuffle another one.
    pub fn compute(units: &Units, mentions: Mentions, settings: AlphaSettings, document_number: usize) -> Self {
        let everyone: Vec<SideId> = SideId::all(units.side_count()).collect();
        let mut values = Values::new(units, &everyone, mentions);
        let sums = DistanceSums::new(&values, settings);
        let mut alpha = Self::empty(everyone.len());
        alpha.of_everyone = sums.disagreement();
        alpha.units = values.unit_count();
        // Without one of two annotators, nobody is left to disagree.
        if everyone.len() > 2 {
            for &left_out in &everyone {
                let others: Vec<SideId> = everyone.iter().copied().filter(|&side| side != left_out).collect();
                alpha.without[left_out] = match mentions {
                    // The units that go with an annotator are singletons for all the others, so no other set changes,
                    // and the sums need not be made again.
                    Mentions::All => sums.disagreement_without(left_out, values.count_lost_units(units, left_out)),
                    Mentions::Shared => {
                        DistanceSums::new(&Values::new(units, &others, mentions), settings).disagreement()
                    }
                };
            }
        }
        if settings.chains == Chains::Inclusive {
            values.shuffle(settings.seed, document_number);
            alpha.shuffled = DistanceSums::new(&values, settings).disagreement();
        }
        alpha
    }

    /// Adds a `part` of the document that just the sides of `team` have done.
    pub fn add_part(&mut self, part: &Self, team: &[SideId]) {
        self.of_everyone += part.of_everyone;
        self.shuffled += part.shuffled;
        self.units += part.units;
        for (side, without) in self.without.with_ids_mut() {
            *without += match team.iter().position(|&member| member == side) {
                Some(position) => part.without[SideId::from_index(position)],
                None => part.of_everyone,
            };
        }
    }
}
