//! `corefkit compat`

use std::ffi::OsString;
use std::mem::ManuallyDrop;

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;
use corefkit::settings::{Match, Metrics, Preset, Singletons, Zeros};
use corefkit::{Choice, Code, Corpus, Diagnostic, Input, Measure, ReadOptions, Result, Settings};
use corefkit_commands::KeyAndResponses;
use corefkit_commands::compat::{conll, corefud};
use corefkit_commands::options::{InputOptions, SideOptions};
use corefkit_commands::spelling::{Messages, with_flags};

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
    #[arg(ignore_case = true, value_parser = measure_names(&[&conll::MEASURES[..], &[Measure::Lea]].concat()))]
    metric: String,
    /// The gold annotation
    key: OsString,
    /// The system's output
    response: OsString,
    /// The one document to score, as written after `#begin document`, or `none` for all
    name: Option<String>,
}

#[derive(clap::Args)]
pub struct Corefud {
    /// The gold annotation
    key_file: OsString,
    /// The system's output
    sys_file: OsString,
    /// The measures
    #[arg(short, long, num_args = 0.., default_value = "all", action = clap::ArgAction::Set, value_parser = measure_names(&corefud::MEASURES))]
    metrics: Vec<String>,
    /// Score singletons too
    #[arg(short = 's', long)]
    keep_singletons: bool,
    /// How mentions are matched
    #[arg(short = 'a', long = "match", value_name = "MATCH", default_value = "head", value_parser = ["exact", "partial", "head"])]
    matching: String,
    /// Match mentions exactly, whatever --match says
    #[arg(short = 'x', long)]
    exact_match: bool,
    /// Match zero mentions by position (linear) or by their dependencies (dependent)
    #[arg(short, long, default_value = "dependent")]
    zero_match_method: ZeroMethod,
}

#[derive(Clone, Copy, ValueEnum)]
enum ZeroMethod {
    Linear,
    Dependent,
}

/// Accepts the name of one of `measures`, or `all`.
fn measure_names(measures: &[Measure]) -> PossibleValuesParser {
    PossibleValuesParser::new(measures.iter().map(|measure| measure.name()).chain(["all"]))
}

/// The measures with these `names`. The name `all` stands for the official scorer's `default_measures`.
fn parse_measures(names: &[String], default_measures: &[Measure]) -> Result<Vec<Measure>> {
    if names.iter().any(|name| name == "all") {
        return Ok(default_measures.into());
    }
    names.iter().map(|name| Ok(Measure::from_name(name)?)).collect()
}

impl Compat {
    pub fn run(self, console: &Console) -> Result<()> {
        let reported = match self {
            Self::Conll(command) => command.report(console),
            Self::Corefud(command) => command.report(console),
        };
        let (report, mut warnings) = reported.map_err(with_flags)?;
        warnings.spell_flags();
        console.warn(&warnings);
        console.print(report.as_bytes())
    }
}

impl Conll {
    fn report(self, console: &Console) -> Result<(String, Vec<Diagnostic>)> {
        let options = InputOptions::default().read_options_for(Settings::default().wanted());
        let mut corpora = Corpora::read(&inputs::open([&self.key, &self.response])?, &options, console)?;
        if let Some(name) = &self.name
            && name != "none"
        {
            corpora.keep_only_document(name)?;
        }
        let measures = parse_measures(&[self.metric.to_lowercase()], &conll::MEASURES)?;
        conll::report(&corpora.key, &corpora.response, &measures, console)
    }
}

impl Corefud {
    fn report(self, console: &Console) -> Result<(String, Vec<Diagnostic>)> {
        let measures = parse_measures(&self.metrics, &corefud::MEASURES)?;
        let settings = self.settings(&measures)?;
        let inputs = inputs::open([&self.key_file, &self.sys_file])?;
        let mut options = InputOptions::default().read_options_for(settings.wanted());
        options.first_word_heads = settings.wanted().first_word_heads;
        // They are never dropped: the process is about to end, which frees them far sooner.
        let corpora = ManuallyDrop::new(Corpora::read(&inputs, &options, console)?);
        let scoring = corefkit::score(&corpora.key, &corpora.response, &settings, console)?;
        Ok((corefud::report(&scoring, &measures, &settings), scoring.warnings))
    }

    fn settings(&self, measures: &[Measure]) -> Result<Settings> {
        let mut settings = Settings::of(Preset::Corefud);
        settings.metrics = Metrics::Only(measures.to_vec());
        settings.matching = if self.exact_match { Match::Exact } else { Match::from_name(&self.matching)? };
        settings.singletons = if self.keep_singletons { Singletons::Keep } else { Singletons::Drop };
        settings.zeros = match self.zero_match_method {
            ZeroMethod::Linear => Zeros::Position,
            ZeroMethod::Dependent => Zeros::Dependency,
        };
        Ok(settings)
    }
}

struct Corpora {
    key: Corpus,
    response: Corpus,
}

impl Corpora {
    /// `inputs` are the key and the response.
    fn read(inputs: &[Input], options: &ReadOptions, console: &Console) -> Result<Self> {
        let KeyAndResponses { key, mut responses } =
            KeyAndResponses::read(inputs, options, &SideOptions::default(), console)?;
        Ok(Self { key, response: responses.pop().expect("the second input gives a corpus") })
    }

    /// A response that has no document of this name stays whole, since its documents may pair in another way.
    fn keep_only_document(&mut self, name: &str) -> Result<()> {
        let wanted = name.trim();
        self.key.documents.retain(|document| document.name.text == wanted);
        if self.key.documents.is_empty() {
            let problem = Diagnostic::new(Code::UnpairedDocument, format!("the key has no document `{name}`"));
            let remedy = "write all that follows `#begin document`, or `none`";
            return Err(problem.at(self.key.place.clone()).remedy(remedy).into());
        }
        if self.response.documents.iter().any(|document| document.name.text == wanted) {
            self.response.documents.retain(|document| document.name.text == wanted);
        }
        Ok(())
    }
}
