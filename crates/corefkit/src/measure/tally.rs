//! The additive statistics of several measures, side by side in one list.

use std::ops::AddAssign;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Definition, Measure, MeasureInput, Plurals, Score, Scores};
use crate::align::{Alignment, Linking};
use crate::settings::{Settings, ZeroDivision};
use crate::{Monitor, Result};

/// From this many cells on, a table's measures are worth a thread each.
const PARALLEL_CELLS: usize = 2_000;

/// What some documents contribute to the measures of a [`Plan`]. Tallies add up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally(Vec<f64>);

impl Tally {
    pub(crate) fn values(&self) -> &[f64] {
        &self.0
    }

    pub(crate) fn values_mut(&mut self) -> &mut [f64] {
        &mut self.0
    }
}

impl AddAssign<&Tally> for Tally {
    fn add_assign(&mut self, other: &Tally) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, term)| *sum += term);
    }
}

/// The measures to report, and where each one's values are in a [`Tally`].
#[derive(Clone)]
pub struct Plan {
    reported: Vec<Measure>,
    tallied: Vec<(Measure, &'static Definition, usize)>,
    width: usize,
}

impl Plan {
    /// A plan for `measures`, and for those that they are made from.
    pub fn new(measures: &[Measure]) -> Self {
        let mut plan = Self { reported: Vec::new(), tallied: Vec::new(), width: 0 };
        for &measure in measures {
            if !plan.reported.contains(&measure) {
                plan.reported.push(measure);
            }
            let parts = if measure == Measure::Conll { &Measure::CONLL[..] } else { &[measure] };
            for (part, definition) in parts.iter().filter_map(|&part| Some((part, part.definition()?))) {
                if plan.tallied.iter().all(|&(known, ..)| known != part) {
                    plan.tallied.push((part, definition, plan.width));
                    plan.width += definition.width;
                }
            }
        }
        plan
    }

    /// The measures that are reported.
    pub fn measures(&self) -> &[Measure] {
        &self.reported
    }

    /// The sum of `tallies`, in their order.
    pub fn sum<'a>(&self, tallies: impl IntoIterator<Item = &'a Tally>) -> Tally {
        let mut total = Tally(vec![0.0; self.width]);
        tallies.into_iter().for_each(|tally| total += tally);
        total
    }

    /// With the tallies of `measures` too, which are not reported.
    pub(crate) fn also_tallying(self, measures: &[Measure]) -> Self {
        Self { reported: self.reported.clone(), ..Self::new(&[&self.reported, measures].concat()) }
    }

    /// What one document contributes.
    pub fn tally_of(&self, alignment: &Alignment, settings: &Settings, monitor: &dyn Monitor) -> Result<Tally> {
        self.tally(&alignment.linking, std::slice::from_ref(alignment), settings, monitor)
    }

    /// What a linking contributes, which is of one document or joins several.
    pub(crate) fn tally(
        &self,
        linking: &Linking,
        documents: &[Alignment],
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Tally> {
        let table = &linking.table();
        let plurals = settings.split_antecedents.then(|| Plurals::of(documents.first()?, table)).flatten();
        let evidence =
            &MeasureInput { table, linking, documents, plurals: plurals.as_ref(), is_of_members: false, monitor };
        let tally = |(_, definition, _): &(_, &Definition, _)| match evidence.plurals {
            Some(plurals) if definition.takes_plurals => plurals.tally(definition, evidence),
            _ => (definition.tally)(evidence),
        };
        let parts: Result<Vec<_>> = match evidence.table.cells().len() {
            ..PARALLEL_CELLS => self.tallied.iter().map(tally).collect(),
            _ => self.tallied.par_iter().with_max_len(1).map(tally).collect(),
        };
        Ok(Tally(parts?.concat()))
    }

    /// The score of one measure of this plan; undefined for any other.
    pub fn score(&self, measure: Measure, tally: &Tally, undefined: ZeroDivision) -> Score {
        match self.tallied.iter().find(|&&(known, ..)| known == measure) {
            Some(&(_, definition, start)) => (definition.formula)(&tally.0[start..start + definition.width], undefined),
            None if measure == Measure::Conll => {
                let total: Option<f64> =
                    Measure::CONLL.iter().map(|&part| self.score(part, tally, undefined).value()).sum();
                Score::Value { value: total.map(|total| total / 3.0) }
            }
            None => Score::Value { value: None },
        }
    }

    /// The score of each measure that is reported.
    pub fn scores(&self, tally: &Tally, undefined: ZeroDivision) -> Scores {
        Scores(self.reported.iter().map(|&measure| (measure, self.score(measure, tally, undefined))).collect())
    }
}
