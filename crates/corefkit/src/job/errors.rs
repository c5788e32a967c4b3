//! `errors`

use serde::Deserialize;

use super::{Job, Score};
use crate::analysis::errors::{Explanation, explain};
use crate::analysis::view::View;
use crate::{GroupOptions, Input, Monitor, Result, Settings};

/// Finds what is wrong with a response.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Errors {
    /// How documents are grouped.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub groups: GroupOptions,
    /// How to read and to score.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub score: Score,
}

impl Job for Errors {
    type Output = Explanation;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Explanation> {
        let Score { measures, input, html, .. } = &self.score;
        let settings = Settings { profiles: true, ..measures.settings(input, monitor)? };
        let (corpora, settings) = self.score.read_under(settings, inputs, 1, monitor)?;
        let explanation = input.accept(explain(&corpora[0], &corpora[1], &settings, &self.groups, monitor)?)?;
        html.save(&explanation, monitor, || View::of_responses(&corpora, &settings, monitor)).map(|()| explanation)
    }
}
