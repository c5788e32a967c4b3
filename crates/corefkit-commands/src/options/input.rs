//! The options that say how to read every input.

use std::path::PathBuf;

use serde::Deserialize;

use super::refusal::refuse_given;
use crate::options::choices;
use corefkit::grammar::Language;
use corefkit::settings::Wanted;
use corefkit::{
    Columns, Corpus, Diagnostic, Encoding, Format, Input, Monitor, ReadOptions, Result, Role, Settings, Spans,
};

/// How to read every input.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None, next_help_heading = "How to read")]
pub struct InputOptions {
    /// Drop broken brackets, spans and lines, and count them, instead of stopping
    #[arg(long)]
    pub repair: bool,
    /// Treat a warning as an error
    #[arg(long)]
    pub strict: bool,
    /// The format [default: recognised from the content]
    #[arg(long, value_parser = choices::<Format>())]
    pub format: Option<Format>,
    /// The character encoding, as a WHATWG label such as latin1 [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
    /// What JSON spans count [default: what the dialect has]
    #[arg(long, value_name = "UNIT", value_parser = choices::<Spans>())]
    pub spans: Option<Spans>,
    /// The JSON field that holds the entities, or the attribute of a tool's spans that names them [default: what the dialect has; but for a key, the predictions if there are any]
    #[arg(long, value_name = "NAME")]
    pub field: Option<String>,
    /// The layer of INCEpTION or WebAnno, or the level of MMAX2, that holds the mentions [default: the one for coreference]
    #[arg(long, value_name = "NAME")]
    pub layer: Option<String>,
    /// A CoNLL-U parse of the same text, for heads and mention types
    #[arg(long, value_name = "FILE")]
    pub syntax: Option<PathBuf>,
    /// The language whose pronoun list gives mention types where there are no tags
    #[arg(long, value_name = "CODE", value_parser = choices::<Language>())]
    pub language: Option<Language>,
    /// Columns of CoNLL-2012, counted from 1, as in word=1,coref=5 or number=8,class=10
    #[arg(long, value_name = "LIST")]
    pub columns: Option<Columns>,
    /// The labels of the links that mean identity [default: those like coreference, identity, anaphoric and cataphoric, and none]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub links: Vec<String>,
}

impl InputOptions {
    /// How to read all that an input holds. Of a system's output, that is the predictions.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.role = Role::Response;
        options.format = self.format;
        options.encoding = self.encoding.unwrap_or(options.encoding);
        options.field = self.field.clone();
        options.layer = self.layer.clone();
        options.spans = self.spans;
        options.repair = self.repair;
        if let Some(columns) = &self.columns {
            options.columns = columns.clone();
        }
        options.links = self.links.clone();
        options
    }

    /// How to read just enough to find what is `wanted` of the mentions. That is faster than reading all.
    pub fn read_options_for(&self, wanted: Wanted) -> ReadOptions {
        let mut options = self.read_options();
        options.layers.tags = wanted.maximal || wanted.profiles;
        options.layers.parse_bits = wanted.heads || wanted.maximal || wanted.profiles;
        options.layers.original = false;
        options
    }

    /// The default settings, with what these options say of them.
    pub fn settings(&self) -> Settings {
        self.settings_from(Settings::default())
    }

    pub(super) fn settings_from(&self, mut settings: Settings) -> Settings {
        settings.language = self.language;
        settings.repair = self.repair;
        settings
    }

    /// Reads the parse that `--syntax` names.
    pub fn read_parse(&self, monitor: &dyn Monitor) -> Result<Option<Corpus>> {
        let Some(path) = &self.syntax else { return Ok(None) };
        let mut options = ReadOptions::default();
        options.role = Role::Key;
        options.is_for_syntax = true;
        options.encoding = self.encoding.unwrap_or(options.encoding);
        options.layers.original = false;
        Ok(Some(corefkit::read(&Input::path(path), &options, monitor)?))
    }

    /// Refuses the options for finding heads and mention types, for a `command` that needs neither.
    pub(crate) fn refuse_grammar(&self, command: &str) -> Result<()> {
        refuse_given(command, &[("--syntax", self.syntax.is_some()), ("--language", self.language.is_some())])
    }

    /// Under `--strict`, makes an error of the first of `warnings`.
    pub fn check_strict(&self, warnings: &[Diagnostic]) -> Result<()> {
        match warnings.first() {
            Some(first) if self.strict => {
                let message = format!("{} (under --strict, a warning is an error)", first.message);
                Err(Diagnostic { message, ..first.clone() }.into())
            }
            _ => Ok(()),
        }
    }
}
