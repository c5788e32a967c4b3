//! The additive statistics of several measures, side by side in one list.

use std::ops::{AddAssign, Range};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::definition::{Definition, MeasureInput};
use super::plurals::Plurals;
use super::score::{Score, Scores};
use crate::align::{Alignment, Linking};
use crate::settings::{Settings, ZeroDivision};
use crate::{Measure, Monitor, Result};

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
        for (sum, term) in self.values_mut().iter_mut().zip(other.values()) {
            *sum += term;
        }
    }
}

/// One measure's share of a tally.
#[derive(Clone)]
struct Section {
    measure: Measure,
    definition: &'static Definition,
    values: Range<usize>,
}

impl Section {
    fn tally(&self, input: &MeasureInput, plurals: Option<&Plurals>) -> Result<Vec<f64>> {
        let values = match plurals {
            Some(plurals) if self.definition.takes_plurals => plurals.tally(self.definition, input)?,
            _ => (self.definition.tally)(input)?,
        };
        assert_eq!(values.len(), self.definition.width, "the tally of {} has the width that it declares", self.measure);
        Ok(values)
    }
}

/// The measures to report, and where each one's values are in a [`Tally`].
#[derive(Clone)]
pub struct Plan {
    reported: Vec<Measure>,
    sections: Vec<Section>,
}

impl Plan {
    /// A plan for `measures`, and for those that they are made from.
    pub fn new(measures: &[Measure]) -> Self {
        let mut reported = Vec::new();
        for &measure in measures {
            if !reported.contains(&measure) {
                reported.push(measure);
            }
        }
        Self { reported, sections: Vec::new() }.also_tallying(measures)
    }

    /// With the tallies of `measures` too, whether or not they are reported.
    pub(crate) fn also_tallying(mut self, measures: &[Measure]) -> Self {
        for &measure in measures {
            let Some(definition) = measure.definition() else {
                self = self.also_tallying(&Measure::CONLL);
                continue;
            };
            if self.section(measure).is_none() {
                let start = self.width();
                self.sections.push(Section { measure, definition, values: start..start + definition.width });
            }
        }
        self
    }

    fn section(&self, measure: Measure) -> Option<&Section> {
        self.sections.iter().find(|section| section.measure == measure)
    }

    /// The number of values in a tally.
    pub(crate) fn width(&self) -> usize {
        self.sections.last().map_or(0, |last| last.values.end)
    }

    /// The measures that are reported.
    pub fn measures(&self) -> &[Measure] {
        &self.reported
    }

    /// The tally of no document.
    pub fn zero(&self) -> Tally {
        Tally(vec![0.0; self.width()])
    }

    /// The sum of `tallies`, in their order.
    pub fn sum<'a>(&self, tallies: impl IntoIterator<Item = &'a Tally>) -> Tally {
        let mut total = self.zero();
        for tally in tallies {
            total += tally;
        }
        total
    }

    /// What one document contributes.
    pub fn tally_of(&self, alignment: &Alignment, settings: &Settings, monitor: &dyn Monitor) -> Result<Tally> {
        self.tally(&alignment.linking, std::slice::from_ref(alignment), settings, monitor)
    }

    /// What a linking contributes that is of one of `documents`, joins them all, or is made up and has none.
    pub(crate) fn tally(
        &self,
        linking: &Linking,
        documents: &[Alignment],
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Tally> {
        let table = &linking.table();
        let plurals = match documents.first() {
            Some(document) if settings.split_antecedents => Plurals::find(document, table),
            _ => None,
        };
        let plurals = plurals.as_ref();
        let input = &MeasureInput { table, linking, documents, is_of_members: false, monitor };
        let sections: Result<Vec<Vec<f64>>> = if table.cells().len() < PARALLEL_CELLS {
            self.sections.iter().map(|section| section.tally(input, plurals)).collect()
        } else {
            self.sections.par_iter().with_max_len(1).map(|section| section.tally(input, plurals)).collect()
        };
        Ok(Tally(sections?.concat()))
    }

    /// The score of one measure of this plan; undefined for any other.
    pub fn score(&self, measure: Measure, tally: &Tally, undefined: ZeroDivision) -> Score {
        if measure == Measure::Conll {
            let total: Option<f64> =
                Measure::CONLL.iter().map(|&part| self.score(part, tally, undefined).value()).sum();
            return Score::Value { value: total.map(|total| total / 3.0) };
        }
        match self.section(measure) {
            Some(section) => (section.definition.formula)(&tally.values()[section.values.clone()], undefined),
            None => Score::Value { value: None },
        }
    }

    /// The score of each measure that is reported.
    pub fn scores(&self, tally: &Tally, undefined: ZeroDivision) -> Scores {
        Scores(self.reported.iter().map(|&measure| (measure, self.score(measure, tally, undefined))).collect())
    }
}
