//! `score`

use corefkit::align::GrammarOptions;
use corefkit::settings::Scope;
use corefkit::{Corpus, Error, Input, Monitor, Result, ScoredCorpus, Scoring, Settings};
use corefkit_report::view::View;
use serde::Deserialize;

use crate::html::Html;
use crate::inputs::{KeyAndResponses, wrong_number_of_inputs};
use crate::job::Job;
use crate::options::{InputOptions, MeasureOptions, SideOptions};

/// Scores a response against a key.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Score {
    /// Where to write a report.
    #[serde(flatten)]
    #[command(flatten)]
    pub html: Html,
    /// What to measure.
    #[serde(flatten)]
    #[command(flatten)]
    pub measures: MeasureOptions,
    /// How to read.
    #[serde(flatten)]
    #[command(flatten)]
    pub input: InputOptions,
    /// How to read one side.
    #[serde(flatten)]
    #[command(flatten)]
    pub sides: SideOptions,
}

/// What the commands that score have read.
pub(crate) struct ScoringInputs {
    pub corpora: KeyAndResponses,
    pub settings: Settings,
    parse: Option<Corpus>,
    needs_profiles: bool,
}

impl ScoringInputs {
    pub fn grammar(&self) -> GrammarOptions<'_> {
        GrammarOptions { parse: self.parse.as_ref(), needs_profiles: self.needs_profiles }
    }

    /// Aligns and scores the only response.
    pub fn score(&self, monitor: &dyn Monitor) -> Result<ScoredCorpus<'_>> {
        ScoredCorpus::new(&self.corpora.key, self.corpora.response(), self.grammar(), &self.settings, monitor)
    }

    /// Has another thread free the corpora, while the result is shown.
    pub fn free_in_background(self) {
        rayon::spawn(move || drop(self));
    }
}

/// What a command does with its responses, as far as that matters for reading them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Scoring,
    /// It needs the types of mentions.
    Explaining,
    /// It takes several responses.
    Comparing,
}

impl Score {
    /// Reads the key, which is the first of `inputs`, its responses and the parse.
    pub(crate) fn read(&self, inputs: &[Input], purpose: Purpose, monitor: &dyn Monitor) -> Result<ScoringInputs> {
        let settings = self.measures.settings(&self.input);
        let parse = self.input.read_parse(monitor)?;
        if inputs.len() > 2 && purpose != Purpose::Comparing {
            return Err(wrong_number_of_inputs());
        }
        if self.html.is_wanted() && settings.scope == Scope::Corpus {
            let message = "the HTML report cannot show coreference across documents";
            return Err(Error::usage(message, "leave out --html or --scope corpus"));
        }
        self.html.check(inputs)?;
        let needs_profiles = purpose == Purpose::Explaining;
        let wanted = GrammarOptions { parse: parse.as_ref(), needs_profiles }.wanted(&settings);
        let corpora = KeyAndResponses::read(inputs, &self.input.read_options_for(wanted), &self.sides, monitor)?;
        Ok(ScoringInputs { corpora, settings, parse, needs_profiles })
    }

    fn score(&self, read: &ScoringInputs, monitor: &dyn Monitor) -> Result<Scoring> {
        self.measures.check_per_document()?;
        let scored = read.score(monitor)?;
        let mut scoring = scored.scoring()?;
        if self.measures.per_document {
            scoring.documents = scored.document_scores();
        }
        self.input.check_strict(&scoring.warnings)?;
        if self.html.is_wanted() {
            let view = View::of_systems(std::slice::from_ref(&scored), monitor)?;
            self.html.save(&mut scoring, self.page_options(0), &view, monitor)?;
        }
        Ok(scoring)
    }
}

impl Job for Score {
    type Output = Scoring;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Scoring> {
        let read = self.read(inputs, Purpose::Scoring, monitor)?;
        let scoring = self.score(&read, monitor)?;
        read.free_in_background();
        Ok(scoring)
    }
}
