//! The options as users give them, on the command line or as keywords. They are resolved here, once.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use crate::align::Wanted;
use crate::format::{Columns, Encoding, Extras, ReadOptions, Role};
use crate::grammar::Language;
use crate::model::Corpus;
use crate::settings::{Match, Mentions, Metrics, Preset, Readings, Scope, Settings, Singletons, ZeroDivision, Zeros};
use crate::{Diagnostic, Error, Format, Input, Monitor, Result, Spans, option_use, together};

/// What to measure.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "What to measure"))]
pub struct MeasureOptions {
    /// The measures, with commas between them, or `all`
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", long_help = metrics_help()))]
    pub metrics: Option<Metrics>,
    /// What becomes of entities with one mention [default: keep]
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHAT"))]
    pub singletons: Option<Singletons>,
    /// The settings of a shared task; other options override them
    #[cfg_attr(feature = "clap", arg(long, value_name = "TASK"))]
    pub preset: Option<Preset>,
    /// When mentions that are not identical may match [default: exact]
    #[cfg_attr(feature = "clap", arg(long = "match", value_name = "MODE"))]
    #[serde(rename = "match")]
    pub matching: Option<Match>,
    /// Which mentions are scored
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHICH", default_value_t))]
    pub mentions: Mentions,
    /// Also score each document on its own
    #[cfg_attr(feature = "clap", arg(long))]
    pub per_document: bool,
    /// How far an entity reaches
    #[cfg_attr(feature = "clap", arg(long, default_value_t))]
    pub scope: Scope,
    /// The value of 0/0
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", default_value_t))]
    pub zero_division: ZeroDivision,
    /// Which readings of an ambiguous key mention are right
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHICH", default_value_t))]
    pub readings: Readings,
    /// How zeros are matched
    #[cfg_attr(feature = "clap", arg(long, value_name = "HOW", default_value_t))]
    pub zeros: Zeros,
    /// Also score plural entities on their members
    #[cfg_attr(feature = "clap", arg(long))]
    pub split_antecedents: bool,
}

#[cfg(feature = "clap")]
fn metrics_help() -> String {
    use crate::{Choice, Measure};
    let line = |measure: &Measure| {
        format!("\n- {measure}{}: {}", if Measure::DEFAULT.contains(measure) { "*" } else { "" }, measure.summary())
    };
    let lines: String = Measure::ALL.iter().map(line).collect();
    format!(
        "The measures, with commas between them, or `all` that the input supports. The default is those with *\n{lines}"
    )
}

impl MeasureOptions {
    /// The settings that these options mean. It reads the parse that `input` names.
    pub fn settings(&self, input: &InputOptions, monitor: &dyn Monitor) -> Result<Settings> {
        let preset = self.preset.map(Settings::of).unwrap_or_default();
        Ok(Settings {
            metrics: self.metrics.clone().unwrap_or_default(),
            singletons: self.singletons.unwrap_or(preset.singletons),
            matching: self.matching.unwrap_or(preset.matching),
            zeros: self.zeros,
            split_antecedents: self.split_antecedents,
            preset: self.preset,
            readings: self.readings,
            mentions: self.mentions,
            scope: self.scope,
            zero_division: self.zero_division,
            per_document: self.per_document,
            ..input.settings(monitor)?
        })
    }
}

/// How to read every input.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "How to read"))]
pub struct InputOptions {
    /// Drop broken brackets, spans and lines, and count them, instead of stopping
    #[cfg_attr(feature = "clap", arg(long))]
    pub repair: bool,
    /// Treat a warning as an error
    #[cfg_attr(feature = "clap", arg(long))]
    pub strict: bool,
    /// The format [default: recognised from the content]
    #[cfg_attr(feature = "clap", arg(long))]
    pub format: Option<Format>,
    /// The character encoding, as a WHATWG label such as latin1 [default: utf-8]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LABEL"))]
    pub encoding: Option<Encoding>,
    /// What JSON spans count [default: what the dialect has]
    #[cfg_attr(feature = "clap", arg(long, value_name = "UNIT"))]
    pub spans: Option<Spans>,
    /// The JSON field that holds the entities, or the attribute of a tool's spans that names them [default: what the dialect has; but for a key, the predictions if there are any]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub field: Option<String>,
    /// The layer of INCEpTION or WebAnno, or the level of MMAX2, that holds the mentions [default: the one for coreference]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub layer: Option<String>,
    /// A CoNLL-U parse of the same text, for heads and mention types
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub syntax: Option<PathBuf>,
    /// The language whose pronoun list gives mention types where there are no tags
    #[cfg_attr(feature = "clap", arg(long, value_name = "CODE"))]
    pub language: Option<Language>,
    /// Columns of CoNLL-2012, counted from 1, as in word=1,coref=5 or number=8,class=10
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    pub columns: Option<Columns>,
    /// The labels of the links that mean identity [default: those like coreference, identity, anaphoric and cataphoric, and none]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", value_delimiter = ','))]
    pub links: Vec<String>,
}

impl InputOptions {
    /// How to read all that an input holds. Of a system's output, that is the predictions.
    pub fn read_options(&self) -> ReadOptions {
        ReadOptions {
            role: Role::Response,
            format: self.format,
            encoding: self.encoding.unwrap_or_default(),
            field: self.field.clone(),
            layer: self.layer.clone(),
            spans: self.spans,
            repair: self.repair,
            columns: self.columns.clone().unwrap_or_default(),
            links: self.links.clone(),
            ..ReadOptions::default()
        }
    }

    /// How to read just what `settings` need.
    pub fn read_options_for(&self, settings: &Settings) -> ReadOptions {
        let Wanted { heads, maximal, profiles, .. } = settings.wanted();
        let extras = Extras { tags: maximal || profiles, parse_bits: heads || maximal || profiles, original: false };
        ReadOptions { extras, ..self.read_options() }
    }

    /// The default settings, with the language and the parse that these options name.
    pub fn settings(&self, monitor: &dyn Monitor) -> Result<Settings> {
        let encoding = self.encoding.unwrap_or_default();
        let mut settings = Settings { language: self.language, repair: self.repair, ..Settings::default() };
        if let Some(path) = &self.syntax {
            let extras = Extras { original: false, ..Extras::default() };
            let options =
                ReadOptions { role: Role::Key, is_for_syntax: true, encoding, extras, ..ReadOptions::default() };
            settings.syntax = Some(Arc::new(crate::read(&Input::path(path), &options, monitor)?));
        }
        Ok(settings)
    }

    /// Refuses the options for finding heads and mention types, for a `command` that needs neither.
    pub(crate) fn refuse_grammar(&self, command: &str) -> Result<()> {
        refuse_given(command, &[("--syntax", self.syntax.is_some()), ("--language", self.language.is_some())])
    }

    /// Under `strict`, the first of `warnings` as an error.
    pub fn refuse(&self, warnings: &[Diagnostic]) -> Result<()> {
        let Some(first) = warnings.first().filter(|_| self.strict) else { return Ok(()) };
        Err(Diagnostic {
            message: format!("{} (under --strict, a warning is an error)", first.message),
            ..first.clone()
        }
        .into())
    }
}

/// Refuses the first of `options` that was given, for a `command` on which none has any effect.
pub(crate) fn refuse_given(command: &str, options: &[(&str, bool)]) -> Result<()> {
    match options.iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => Err(Error::usage(format!("{option} has no effect on `{command}`"), "leave it out")),
        None => Ok(()),
    }
}

/// Reads a command's only input.
pub(crate) fn read_one(input: &Input, options: &ReadOptions, monitor: &dyn Monitor) -> Result<Corpus> {
    let corpus = crate::read(input, options, monitor)?;
    option_use::check(options, "--", std::slice::from_ref(&corpus))?;
    Ok(corpus)
}

/// Reads `inputs` all at once, and gives a corpus for each annotator in them.
pub(crate) fn read_all(inputs: &[Input], options: &ReadOptions, monitor: &dyn Monitor) -> Result<Vec<Corpus>> {
    let corpora =
        monitor.map("reading", inputs.iter().collect(), |input| crate::read_annotators(input, options, monitor))?;
    together::check_names(inputs.iter().zip(corpora.iter().map(Vec::as_slice)))?;
    let corpora: Vec<Corpus> = corpora.into_iter().flatten().collect();
    together::check_layers(&corpora, options)?;
    option_use::check(options, "--", &corpora)?;
    Ok(corpora)
}

/// Where a key and a response are read differently.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "How to read one side"))]
pub struct SideOptions {
    /// Like --field, for the key
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub key_field: Option<String>,
    /// Like --field, for the response
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub response_field: Option<String>,
    /// Like --spans, for the key
    #[cfg_attr(feature = "clap", arg(long, value_name = "UNIT", hide_possible_values = true))]
    pub key_spans: Option<Spans>,
    /// Like --spans, for the response
    #[cfg_attr(feature = "clap", arg(long, value_name = "UNIT", hide_possible_values = true))]
    pub response_spans: Option<Spans>,
    /// Like --format, for the key
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", hide_possible_values = true))]
    pub key_format: Option<Format>,
    /// Like --format, for the response
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", hide_possible_values = true))]
    pub response_format: Option<Format>,
    /// Like --columns, for the key
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    pub key_columns: Option<Columns>,
    /// Like --columns, for the response
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    pub response_columns: Option<Columns>,
}

impl SideOptions {
    /// The options that were given for just the input that plays `role`.
    fn of(&self, role: Role) -> ReadOptions {
        let (field, spans, format, columns) = match role {
            Role::Key => (&self.key_field, self.key_spans, self.key_format, &self.key_columns),
            Role::Response => (&self.response_field, self.response_spans, self.response_format, &self.response_columns),
            Role::Unstated => return ReadOptions::default(),
        };
        let columns = columns.clone().unwrap_or_default();
        ReadOptions { field: field.clone(), spans, format, columns, ..ReadOptions::default() }
    }

    /// How to read the input that plays `role`.
    pub fn read_options(&self, role: Role, both: &ReadOptions) -> ReadOptions {
        let side = self.of(role);
        ReadOptions {
            role,
            is_one_side: true,
            is_compared: true,
            field: side.field.or_else(|| both.field.clone()),
            spans: side.spans.or(both.spans),
            format: side.format.or(both.format),
            columns: if side.columns.is_empty() { both.columns.clone() } else { side.columns },
            ..both.clone()
        }
    }

    /// Reads a key and its responses, all at once.
    pub fn read(&self, inputs: &[Input], both: &ReadOptions, monitor: &dyn Monitor) -> Result<Vec<Corpus>> {
        let is_for_both = both.field.is_some() && self.key_field.is_none() && self.response_field.is_none();
        if let [key, response, ..] = inputs
            && is_for_both
            && key.on_disk().is_some()
            && key.on_disk() == response.on_disk()
        {
            return Err(Error::usage(
                "--field would score one field against itself",
                "name the predictions with --response-field",
            ));
        }
        let corpora = monitor.map("reading", inputs.iter().enumerate().collect(), |(position, input)| {
            let options = self.read_options(if position == 0 { Role::Key } else { Role::Response }, both);
            option_use::check_column_names(&options.columns)?;
            crate::read(input, &options, monitor)
        })?;
        together::check_names(inputs.iter().zip(corpora.iter().map(std::slice::from_ref)))?;
        together::check_layers(&corpora, both)?;
        let (key, responses) = corpora.split_at(corpora.len().min(1));
        option_use::check(&self.of(Role::Key), "--key-", key)?;
        option_use::check(&self.of(Role::Response), "--response-", responses)?;
        option_use::check(both, "--", &corpora)?;
        Ok(corpora)
    }
}
