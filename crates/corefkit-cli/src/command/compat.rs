//! `corefkit compat`

use std::ffi::OsString;

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;
use corefkit::compat::{conll, corefud};
use corefkit::options::{InputOptions, SideOptions};
use corefkit::settings::{Match, Metrics, Preset, Singletons, Zeros};
use corefkit::{Choice, Code, Diagnostic, Measure, Result, Settings};

use crate::console::Console;
use crate::inputs;

#[derive(clap::Subcommand)]
pub enum Compat {
    /// Like scorer.pl, the CoNLL-2012 reference scorer
    Conll(Conll),
    /// Like corefud-scorer.py
    #[command(infer_long_args = true, args_override_self = true)]
    Corefud(Corefud),
}

#[derive(clap::Args)]
pub struct Conll {
    /// The measure
    #[arg(ignore_case = true, value_parser = names(&[&conll::MEASURES[..], &[Measure::Lea]].concat()))]
    metric: String,
    /// The key
    key: OsString,
    /// The response
    response: OsString,
    /// The one document to score, as written after `#begin document`, or `none` for all
    name: Option<String>,
}

#[derive(clap::Args)]
pub struct Corefud {
    /// The key
    key_file: OsString,
    /// The response
    sys_file: OsString,
    /// The measures
    #[arg(short, long, num_args = 0.., default_value = "all", action = clap::ArgAction::Set, value_parser = names(&corefud::MEASURES))]
    metrics: Vec<String>,
    /// Score singletons too
    #[arg(short = 's', long)]
    keep_singletons: bool,
    /// When mentions match
    #[arg(short = 'a', long = "match", value_name = "MATCH", default_value = "head", value_parser = ["exact", "partial", "head"])]
    matching: String,
    /// The same as --match exact, which it overrides
    #[arg(short = 'x', long)]
    exact_match: bool,
    /// Whether zeros match by their place or by their dependencies
    #[arg(short, long, default_value = "dependent")]
    zero_match_method: ZeroMethod,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ZeroMethod {
    Linear,
    Dependent,
}

fn names(measures: &[Measure]) -> PossibleValuesParser {
    PossibleValuesParser::new(measures.iter().map(|measure| measure.name()).chain(["all"]))
}

fn measures(names: &[String], all: &[Measure]) -> Result<Vec<Measure>> {
    if names.iter().any(|name| name == "all") {
        Ok(all.into())
    } else {
        names.iter().map(|name| Measure::from_name(name)).collect()
    }
}

impl Compat {
    pub fn run(self, console: &Console) -> Result<()> {
        let (report, warnings) = match self {
            Self::Conll(command) => command.report(console)?,
            Self::Corefud(command) => command.report(console)?,
        };
        console.warn(&warnings);
        console.print(report.as_bytes())
    }
}

impl Conll {
    fn report(self, console: &Console) -> Result<(String, Vec<Diagnostic>)> {
        let options = InputOptions::default().read_options_for(&Settings::default());
        let mut corpora =
            SideOptions::default().read(&inputs::open([&self.key, &self.response])?, &options, console)?;
        if let Some(name) = self.name.filter(|name| name != "none") {
            corpora[0].documents.retain(|document| document.name.text == name.trim());
            if corpora[0].documents.is_empty() {
                let problem = Diagnostic::new(Code::UnpairedDocument, format!("the key has no document `{name}`"));
                return Err(problem
                    .at(corpora[0].place.clone())
                    .remedy("write all that follows `#begin document`, or `none`")
                    .into());
            }
            if corpora[1].documents.iter().any(|document| document.name.text == name.trim()) {
                corpora[1].documents.retain(|document| document.name.text == name.trim());
            }
        }
        conll::report(&corpora[0], &corpora[1], &measures(&[self.metric.to_lowercase()], &conll::MEASURES)?, console)
    }
}

impl Corefud {
    fn report(self, console: &Console) -> Result<(String, Vec<Diagnostic>)> {
        let measures = measures(&self.metrics, &corefud::MEASURES)?;
        let mut settings = Settings::of(Preset::Corefud);
        settings.metrics = Metrics::Only(measures.clone());
        settings.matching = if self.exact_match { Match::Exact } else { Match::from_name(&self.matching)? };
        settings.singletons = if self.keep_singletons { Singletons::Keep } else { Singletons::Drop };
        settings.zeros = if self.zero_match_method == ZeroMethod::Linear { Zeros::Position } else { Zeros::Dependency };
        let inputs = inputs::open([&self.key_file, &self.sys_file])?;
        let mut options = InputOptions::default().read_options_for(&settings);
        options.first_word_heads = settings.wanted().first_word_heads;
        let corpora = std::mem::ManuallyDrop::new(SideOptions::default().read(&inputs, &options, console)?);
        let scoring = corefkit::score(&corpora[0], &corpora[1], &settings, console)?;
        Ok((corefud::report(&scoring, &measures, &settings), scoring.warnings))
    }
}
