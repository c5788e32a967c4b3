//! The options that `adjudicate` and `annotate` share.

use std::path::{Path, PathBuf};

use corefkit::{Error, Input, Result};
use serde::Deserialize;

use crate::decisions_file::find_beside;
use crate::destination::{Destination, is_standard_output};
use crate::files::check_not_an_input;
use crate::options::{AdjudicationArguments, InputOptions};

/// What `adjudicate` and `annotate` both need to make a gold standard.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct GoldOptions {
    /// Where to write.
    #[serde(flatten)]
    #[command(flatten)]
    pub destination: Destination,
    /// How it is made.
    #[serde(flatten)]
    #[command(flatten)]
    pub adjudication: AdjudicationArguments,
    /// How to read.
    #[serde(flatten)]
    #[command(flatten)]
    pub input: InputOptions,
}

impl GoldOptions {
    /// Refuses to write the gold, its decisions or the `sheet` where they would do harm, and gives the decisions file.
    ///
    /// A gold that goes to standard output has no such file, unless one is named.
    pub fn check(&self, inputs: &[Input], sheet: Option<&Path>) -> Result<Option<PathBuf>> {
        self.destination.check(inputs, &self.input)?;
        let decisions = self.decisions_path(inputs)?;
        if decisions.as_deref().is_some_and(is_standard_output) || sheet.is_some_and(is_standard_output) {
            return Err(Error::usage(
                "--decisions and --items cannot be `-`: the next run reads them back",
                "name a file",
            ));
        }
        if sheet.is_some() && decisions.is_none() {
            let message = "with `-o -`, there is no decisions file in which to save the choices of --items";
            return Err(Error::usage(message, "name a file with --decisions"));
        }
        // No file may be written over one that is read, or over another that is written.
        let mut in_use = Vec::new();
        in_use.extend(self.adjudication.rules.guidelines.as_ref().map(Input::path));
        in_use.extend(self.input.syntax.as_ref().map(Input::path));
        for written in [self.output_path(), decisions.as_deref(), sheet].into_iter().flatten() {
            check_not_an_input(written, inputs.iter().chain(&in_use))?;
            in_use.push(Input::path(written));
        }
        Ok(decisions)
    }

    /// None for standard output.
    fn output_path(&self) -> Option<&Path> {
        let output = &self.destination.output;
        if is_standard_output(output) { None } else { Some(output) }
    }

    fn decisions_path(&self, inputs: &[Input]) -> Result<Option<PathBuf>> {
        if let Some(named) = &self.adjudication.decisions {
            return Ok(Some(named.clone()));
        }
        let Some(output) = self.output_path() else { return Ok(None) };
        Ok(Some(find_beside(output, inputs)?))
    }
}
