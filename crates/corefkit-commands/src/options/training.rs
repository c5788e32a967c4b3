//! The options that name the texts to learn from, and say how to read them.

use std::path::{Path, PathBuf};

use corefkit::{Error, Format, Input, ReadOptions, Result, Role};
use serde::Deserialize;

use crate::options::choices;

/// The annotation that the learner learns from first.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None, next_help_heading = "Learning")]
pub struct TrainingOptions {
    /// Annotated texts to learn from: a file, a folder, a .gz or .zip
    #[arg(long, value_name = "FILE")]
    pub train: Option<PathBuf>,
    /// Like --field, for those texts
    #[arg(long, value_name = "NAME")]
    pub train_field: Option<String>,
    /// Like --format, for those texts
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, value_parser = choices::<Format>())]
    pub train_format: Option<Format>,
}

impl TrainingOptions {
    /// What `--train` names, if anything.
    pub(crate) fn input(&self) -> Result<Option<Input>> {
        if self.train.is_none() && (self.train_field.is_some() || self.train_format.is_some()) {
            return Err(Error::usage("--train-field and --train-format need --train", "name the texts with --train"));
        }
        if self.train.as_deref() == Some(Path::new("-")) {
            return Err(Error::usage("--train cannot read standard input", "name a file"));
        }
        Ok(self.train.as_ref().map(Input::path))
    }

    /// How to read it: as the input, unless these options say otherwise. Plain text is never what it is.
    pub(crate) fn read_options(&self, of_input: &ReadOptions) -> ReadOptions {
        let mut options = of_input.clone();
        options.role = Role::Key;
        options.reads_plain_text = false;
        options.field = self.train_field.clone().or(options.field);
        options.format = self.train_format.or(options.format.filter(|&format| format != Format::Text));
        options
    }
}
