//! `convert`

use corefkit::internal::{VERSION, links_signature};
use corefkit::write::Conversion;
use corefkit::{Error, Input, Monitor, Result};
use serde::Deserialize;

use crate::destination::Destination;
use crate::inputs::read_one;
use crate::job::Job;
use crate::options::InputOptions;

/// Writes an annotation in another format.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Convert {
    /// Where to write.
    #[serde(flatten)]
    #[command(flatten)]
    pub destination: Destination,
    /// How to read.
    #[serde(flatten)]
    #[command(flatten)]
    pub input: InputOptions,
}

impl Job for Convert {
    type Output = Conversion;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<Conversion> {
        let [input] = inputs else { return Err(Error::usage("one input is needed", "put several files in a folder")) };
        let format = self.destination.check(inputs, &self.input)?;
        self.input.refuse_grammar("convert")?;
        let mut corpus = read_one(input, &self.input.read_options(), monitor)?;
        let mut warnings = std::mem::take(&mut corpus.warnings);
        let mentions_left_out = self.destination.deliver(&corpus, &self.input, &mut warnings, monitor)?;
        Ok(Conversion {
            signature: format!("{VERSION}{}", links_signature([&corpus])),
            output: self.destination.output.display().to_string(),
            format,
            documents: corpus.documents.len(),
            mentions: corpus.mention_count(),
            mentions_left_out,
            warnings,
        })
    }
}
