//! `compare`

use serde::Deserialize;

use super::{Job, Score};
use crate::analysis::compare::{CompareOptions, Comparison, compare};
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

impl Job for Compare {
    type Output = Comparison;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Comparison> {
        let (corpora, settings) = self.score.read(inputs, usize::MAX, monitor)?;
        let comparison =
            self.score.input.accept(compare(&corpora[0], &corpora[1..], &settings, &self.comparison, monitor)?)?;
        self.score.html.save(&comparison, monitor, || View::of_responses(&corpora, &settings, monitor))?;
        // Another thread frees them while the result is shown.
        rayon::spawn(move || drop(corpora));
        Ok(comparison)
    }
}
