//! The options that say how to read every input.

use std::path::PathBuf;

use corefkit::grammar::Language;
use corefkit::settings::Wanted;
use corefkit::{
    Columns, Corpus, Diagnostic, Encoding, Format, Input, Monitor, ReadOptions, Result, Role, Settings, Spans,
};
use serde::Deserialize;

use super::refusal::refuse_given;
use crate::options::choices;

/// How to read every input.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None, next_help_heading = "How to read")]
pub struct InputOptions {
    /// Skip broken brackets, spans and lines with a warning, instead of stopping at an error
    #[arg(long)]
    pub repair: bool,
    /// Treat a warning as an error
    #[arg(long)]
    pub strict: bool,
    /// The format of the inputs [default: recognised from the content]
    #[arg(long, value_parser = choices::<Format>())]
    pub format: Option<Format>,
    /// The character encoding, as a WHATWG label such as latin1 [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
    /// What the two numbers of a span mean in JSON input [default: the convention of the file's JSON dialect]
    #[arg(long, value_name = "UNIT", value_parser = choices::<Spans>())]
    pub spans: Option<Spans>,
    /// The JSON field that holds the entities, or in an annotation tool's export, the attribute that names each span's entity [default: the usual field, such as `clusters`; any input but a key is read from `predicted_clusters` if it has that]
    #[arg(long, value_name = "NAME")]
    pub field: Option<String>,
    /// The layer of INCEpTION or WebAnno, or the level of MMAX2, that holds the mentions [default: the one for coreference]
    #[arg(long, value_name = "NAME")]
    pub layer: Option<String>,
    /// A CoNLL-U parse of the same text, for heads and mention types
    #[arg(long, value_name = "FILE")]
    pub syntax: Option<PathBuf>,
    /// The language of the text, to tell pronouns from noun phrases when there are no part-of-speech tags
    #[arg(long, value_name = "CODE", value_parser = choices::<Language>())]
    pub language: Option<Language>,
    /// What the columns of a CoNLL-2012 file hold, counted from 1, as in word=1,coref=5 or number=8,class=10
    #[arg(long, value_name = "LIST")]
    pub columns: Option<Columns>,
    /// The link labels that mean coreference, with commas between them; write `unlabelled` for links without a label [default: unlabelled links, and labels like coreference, identity, anaphoric and cataphoric]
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
