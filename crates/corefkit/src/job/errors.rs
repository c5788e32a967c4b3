//! `errors`

use serde::Deserialize;

use super::job::Job;
use super::score::{Purpose, Score};
use crate::analysis::errors::{Explanation, check_settings, find_mistakes};
use crate::analysis::view::View;
use crate::{GroupOptions, Input, Monitor, Result};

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
        let read = self.score.read(inputs, Purpose::Explaining, monitor)?;
        check_settings(&read.settings)?;
        let scored = read.score(monitor)?;
        let mistakes = find_mistakes(scored.aligned(), monitor)?;
        // The view borrows the mistakes, which the explanation then takes over.
        let view = if html.is_wanted() { Some(View::of_mistakes(&scored, &mistakes, monitor)?) } else { None };
        let mut explanation = Explanation::new(&scored, mistakes, &self.groups, monitor)?;
        explanation.per_document = measures.per_document;
        input.check_strict(&explanation.warnings)?;
        if let Some(view) = view {
            html.save(&explanation, &view, monitor)?;
        }
        Ok(explanation)
    }
}
