//! The checks that scoring makes of a response, made of each pair of annotators.

use std::collections::BTreeMap;

use super::panel::AlignedAnnotations;
use crate::align::{Alignment, Plausibility, Roles};
use crate::math::all_pairs;
use crate::settings::Settings;
use crate::{Corpus, Diagnostic, Error, Monitor, Result};

/// For each pair of annotators, by their numbers, what their documents show.
#[derive(Clone, Debug, Default)]
pub(crate) struct PairChecks(BTreeMap<[usize; 2], Plausibility>);

impl PairChecks {
    /// Of one document, on what both of a pair have done. `alignments` are those of the panel's pairs on the whole.
    pub fn of(
        panel: &AlignedAnnotations,
        alignments: &[Alignment],
        settings: &Settings,
        corpora: &[Corpus],
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let mut checks = Self::default();
        for (sides, alignment) in all_pairs(panel.sides.len()).zip(alignments) {
            let pair = sides.map(|side| panel.annotators[side]);
            let found = match panel.on_common_part(&sides) {
                Some(part) => Plausibility::of(&part.alignments(settings, monitor)?[0], settings, Roles::Annotators),
                None => Plausibility::of(alignment, settings, Roles::Annotators),
            };
            checks.0.insert(pair, found.map_err(|error| error_of_pair(error, pair, corpora))?);
        }
        Ok(checks)
    }

    pub fn add(&mut self, other: &Self) {
        for (pair, found) in &other.0 {
            *self.0.entry(*pair).or_default() += found;
        }
    }

    /// Refuses annotations that were plainly misread, and gives the warnings for those that hardly match.
    pub fn judge(&self, corpora: &[Corpus]) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        for (&pair, found) in &self.0 {
            let judged = found.judge(&corpora[pair[1]].place, Roles::Annotators);
            let warning = judged.map_err(|error| error_of_pair(error, pair, corpora))?;
            warnings.extend(warning.map(|warning| of_pair(warning, pair, corpora)));
        }
        Ok(warnings)
    }
}

fn of_pair(problem: Diagnostic, [first, second]: [usize; 2], corpora: &[Corpus]) -> Diagnostic {
    Diagnostic {
        message: format!("{} against {}: {}", corpora[second].name, corpora[first].name, problem.message),
        ..problem
    }
}

fn error_of_pair(error: Error, pair: [usize; 2], corpora: &[Corpus]) -> Error {
    match error {
        Error::Input(problem) => of_pair(*problem, pair, corpora).into(),
        other => other,
    }
}
