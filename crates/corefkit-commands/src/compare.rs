//! `compare`

use corefkit::analysis::compare::{CompareOptions, Comparison, score_each};
use corefkit::{GroupOptions, Input, Monitor, Result};
use corefkit_report::view::View;
use serde::Deserialize;

use crate::job::Job;
use crate::score::{Purpose, Score, ScoringInputs};

/// Compares several responses to one key.
#[derive(Clone, Debug, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Compare {
    /// The number of bootstrap resamples for each interval, and of random trials for each significance test
    #[serde(default = "default_resamples")]
    #[arg(long, value_name = "N", default_value_t = default_resamples(), help_heading = "Comparison")]
    pub resamples: usize,
    /// The random seed for the intervals and the tests
    #[serde(default)]
    #[arg(long, value_name = "N", default_value_t, help_heading = "Comparison")]
    pub seed: u64,
    /// Also score groups of documents, such as genres: '^[a-z]+' puts nw/wsj/01 in the group nw. The group is the first capture in the document's name, or else the whole match
    #[arg(long, value_name = "REGEX", help_heading = "Comparison")]
    pub group: Option<String>,
    /// How each is read and scored.
    #[serde(flatten)]
    #[command(flatten)]
    pub score: Score,
}

fn default_resamples() -> usize {
    CompareOptions::default().resamples
}

impl Default for Compare {
    fn default() -> Self {
        Self { resamples: default_resamples(), seed: 0, group: None, score: Score::default() }
    }
}

impl Compare {
    fn compare(&self, read: &ScoringInputs, monitor: &dyn Monitor) -> Result<Comparison> {
        let Score { measures, input, html, .. } = &self.score;
        let groups = GroupOptions { group: self.group.clone() };
        let options = CompareOptions { resamples: self.resamples, seed: self.seed, groups };
        options.check()?;
        measures.check_per_document()?;
        let systems = score_each(&read.corpora.key, &read.corpora.responses, read.grammar(), &read.settings, monitor)?;
        let mut comparison = Comparison::new(&systems, &options, monitor)?;
        if measures.per_document {
            for (system, scored) in comparison.systems.iter_mut().zip(&systems) {
                system.documents = scored.document_scores();
            }
        }
        input.check_strict(&comparison.warnings)?;
        if html.is_wanted() {
            html.save(&mut comparison, self.page_options(0), &View::of_systems(&systems, monitor)?, monitor)?;
        }
        Ok(comparison)
    }
}

impl Job for Compare {
    type Output = Comparison;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Comparison> {
        let read = self.score.read(inputs, Purpose::Comparing, monitor)?;
        let comparison = self.compare(&read, monitor)?;
        read.free_in_background();
        Ok(comparison)
    }
}
