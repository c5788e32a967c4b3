//! `errors`

use corefkit::analysis::errors::Explanation;
use corefkit::internal::{check_settings, find_mistakes};
use corefkit::{GroupOptions, Input, Monitor, Result};
use corefkit_report::PageOptions;
use corefkit_report::view::View;
use serde::Deserialize;

use crate::job::Job;
use crate::score::{Purpose, Score};

/// Finds what is wrong with a response.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Errors {
    /// Also score groups of documents, such as genres: '^[a-z]+' puts nw/wsj/01 in the group nw. The group is the first capture in the document's name, or else the whole match
    #[arg(long, value_name = "REGEX")]
    pub group: Option<String>,
    /// How to read and to score.
    #[serde(flatten)]
    #[command(flatten)]
    pub score: Score,
}

impl Job for Errors {
    type Output = Explanation;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Explanation> {
        let Score { input, html, .. } = &self.score;
        let read = self.score.read(inputs, Purpose::Explaining, monitor)?;
        check_settings(&read.settings)?;
        let scored = read.score(monitor)?;
        let mistakes = find_mistakes(scored.aligned(), monitor)?;
        // The view borrows the mistakes, which the explanation then takes over.
        let view = if html.is_wanted() { Some(View::of_mistakes(&scored, &mistakes, monitor)?) } else { None };
        let mut explanation =
            Explanation::new(&scored, mistakes, &GroupOptions { group: self.group.clone() }, monitor)?;
        input.check_strict(&explanation.warnings)?;
        if let Some(view) = view {
            html.save(&mut explanation, self.page_options(0), &view, monitor)?;
        }
        Ok(explanation)
    }

    fn page_options(&self, top: usize) -> PageOptions {
        PageOptions { lists_all: self.score.measures.per_document, ..PageOptions::top(top) }
    }
}
