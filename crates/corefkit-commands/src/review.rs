//! `review`

use corefkit::{Error, Input, Monitor, Result, review};
use serde::Deserialize;

use crate::Job;
use crate::inputs::InputAndTraining;
use crate::options::{InputOptions, TrainingOptions};

/// Finds likely slips in one annotation.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Review {
    /// What to learn from.
    #[serde(flatten)]
    #[command(flatten)]
    pub training: TrainingOptions,
    /// The random seed for the order of learning
    #[serde(default)]
    #[arg(long, value_name = "N", default_value_t, help_heading = "Learning")]
    pub seed: u64,
    /// How to read.
    #[serde(flatten)]
    #[command(flatten)]
    pub input: InputOptions,
}

impl Job for Review {
    type Output = review::Review;

    fn work(&self, inputs: &[Input], monitor: &dyn Monitor) -> Result<review::Review> {
        let [input] = inputs else { return Err(Error::usage("one input is needed", "put several files in a folder")) };
        let InputAndTraining { input, training } =
            InputAndTraining::read(input, &self.training, &self.input.read_options(), monitor)?;
        let parse = self.input.read_parse(monitor)?;
        let settings = self.input.settings();
        let review = review::review(&input, parse.as_ref(), training.as_ref(), self.seed, &settings, monitor)?;
        self.input.check_strict(&review.warnings)?;
        Ok(review)
    }
}
