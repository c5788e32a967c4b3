//! The options as users give them, on the command line or as keywords. They are resolved here, once.

use serde::Deserialize;

use crate::format::{Encoding, Format, ReadOptions, Role, Spans};
use crate::model::Corpus;
use crate::settings::{Mentions, Metrics, Scope, Settings, Singletons, ZeroDivision};
use crate::{Input, Monitor, Result};

/// What to measure.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "What to measure"))]
pub struct MeasureOptions {
    /// The measures, with commas between them, or `all`
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", long_help = metrics_help()))]
    pub metrics: Option<Metrics>,
    /// What becomes of entities with one mention [default: keep]
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHAT"))]
    pub singletons: Option<Singletons>,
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
    /// The settings that these options mean.
    pub fn settings(&self, input: &InputOptions) -> Settings {
        Settings {
            metrics: self.metrics.clone().unwrap_or_default(),
            singletons: self.singletons.unwrap_or_default(),
            mentions: self.mentions,
            scope: self.scope,
            zero_division: self.zero_division,
            per_document: self.per_document,
            repair: input.repair,
        }
    }
}

/// How to read every input.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "How to read"))]
pub struct InputOptions {
    /// Drop broken brackets, spans and lines, and count them, instead of stopping
    #[cfg_attr(feature = "clap", arg(long))]
    pub repair: bool,
    /// The format [default: recognised from the content]
    #[cfg_attr(feature = "clap", arg(long))]
    pub format: Option<Format>,
    /// The character encoding, as a WHATWG label such as latin1 [default: utf-8]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LABEL"))]
    pub encoding: Option<Encoding>,
    /// What JSON spans count [default: what the dialect has]
    #[cfg_attr(feature = "clap", arg(long, value_name = "UNIT"))]
    pub spans: Option<Spans>,
}

impl InputOptions {
    /// How to read an input that is neither key nor response.
    pub fn reading(&self) -> ReadOptions {
        let Self { repair, format, encoding, spans } = *self;
        ReadOptions { role: Role::Key, format, encoding: encoding.unwrap_or_default(), field: None, spans, repair }
    }
}

/// Where a key and a response are read differently.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "How to read one side"))]
pub struct SideOptions {
    /// The JSON field that holds the key's entities
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub key_field: Option<String>,
    /// The JSON field that holds the response's entities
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
}

impl SideOptions {
    /// How to read the input that plays `role`.
    pub fn reading(&self, role: Role, both: &InputOptions) -> ReadOptions {
        let (field, spans, format) = match role {
            Role::Key => (&self.key_field, self.key_spans, self.key_format),
            Role::Response => (&self.response_field, self.response_spans, self.response_format),
        };
        ReadOptions {
            role,
            field: field.clone(),
            spans: spans.or(both.spans),
            format: format.or(both.format),
            ..both.reading()
        }
    }

    /// Reads a key and its responses, all at once.
    pub fn read(&self, inputs: &[Input], both: &InputOptions, monitor: &dyn Monitor) -> Result<Vec<Corpus>> {
        monitor.map("reading", inputs.iter().enumerate().collect(), |(position, input)| {
            crate::read(input, &self.reading(if position == 0 { Role::Key } else { Role::Response }, both), monitor)
        })
    }
}
