//! `compare`

use serde::Deserialize;

use super::job::Job;
use super::score::{Purpose, Score, ScoringInputs};
use crate::analysis::compare::{CompareOptions, Comparison, score_each};
use crate::analysis::view::View;
use crate::{Input, Monitor, Result};

/// Compares several responses to one key.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Compare {
    /// How they are compared.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub comparison: CompareOptions,
    /// How each is read and scored.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub score: Score,
}

impl Compare {
    fn compare(&self, read: &ScoringInputs, monitor: &dyn Monitor) -> Result<Comparison> {
        let Score { measures, input, html, .. } = &self.score;
        self.comparison.check()?;
        measures.check_per_document()?;
        let systems = score_each(&read.corpora.key, &read.corpora.responses, read.grammar(), &read.settings, monitor)?;
        let mut comparison = Comparison::new(&systems, &self.comparison, monitor)?;
        if measures.per_document {
            for (system, scored) in comparison.systems.iter_mut().zip(&systems) {
                system.documents = scored.document_scores();
            }
        }
        input.check_strict(&comparison.warnings)?;
        if html.is_wanted() {
            html.save(&comparison, &View::of_systems(&systems, monitor)?, monitor)?;
        }
        Ok(comparison)
    }
}

impl Job for Compare {
    type Output = Comparison;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Comparison> {
        let read = self.score.read(inputs, Purpose::Comparing, monitor)?;
        let comparison = self.compare(&read, monitor)?;
        read.free_in_background();
        Ok(comparison)
    }
}
