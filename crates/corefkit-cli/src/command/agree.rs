//! `corefkit agree`

use std::ffi::OsString;

use corefkit::Result;
use corefkit::agreement::AgreeOptions;
use corefkit::options::{InputOptions, MeasureOptions};

use crate::console::Console;
use crate::inputs;
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Example: corefkit agree first/ second/ third/ --language en")]
pub struct Agree {
    /// Each annotator's file, folder or archive; NAME=PATH names them
    #[arg(required = true, value_name = "ANNOTATION")]
    annotations: Vec<OsString>,
    #[command(flatten)]
    agreement: AgreeOptions,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    measures: MeasureOptions,
}

impl Agree {
    pub fn run(self, console: &Console) -> Result<()> {
        let settings = self.measures.settings(&self.input, console)?;
        let corpora = self.input.read_annotators(&inputs::open(&self.annotations)?, &settings, console)?;
        self.output.show(&corefkit::agree(&corpora, &settings, &self.agreement, console)?, console)
    }
}
