//! `convert`

use serde::Deserialize;

use super::destination::Destination;
use super::job::Job;
use super::options::InputOptions;
use super::reading::read_one;
use crate::settings::{VERSION, links_signature};
use crate::write::Conversion;
use crate::{Error, Input, Monitor, Result};

/// Writes an annotation in another format.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Convert {
    /// Where to write.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub destination: Destination,
    /// How to read.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: InputOptions,
}

impl Job for Convert {
    type Output = Conversion;

    fn run(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Conversion> {
        let [input] = inputs else { return Err(Error::usage("one input is needed", "put several files in a folder")) };
        let format = self.destination.check(inputs, &self.input)?;
        self.input.refuse_grammar("convert")?;
        let mut corpus = read_one(input, &self.input.read_options(), monitor)?;
        let mut warnings = std::mem::take(&mut corpus.warnings);
        self.destination.deliver(&corpus, &self.input, &mut warnings, monitor)?;
        Ok(Conversion {
            signature: format!("{VERSION}{}", links_signature([&corpus])),
            output: self.destination.output.display().to_string(),
            format,
            documents: corpus.documents.len(),
            mentions: corpus.mention_count(),
            warnings,
        })
    }
}
