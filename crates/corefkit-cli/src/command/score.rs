//! `corefkit score`

use std::ffi::OsString;

use corefkit::Result;
use corefkit::options::{InputOptions, MeasureOptions, SideOptions};

use crate::console::Console;
use crate::inputs;
use crate::output::Output;

#[derive(clap::Args)]
#[command(mut_arg("top", |top| top.hide(true)), after_help = "Example: corefkit score dev.conll predictions.jsonl --singletons drop")]
pub struct Score {
    /// The annotation that is taken as right: a file, a folder, a .gz or .zip, or - for standard input
    key: OsString,
    /// The annotation to score; it may be in another format
    response: OsString,
    #[command(flatten)]
    measures: MeasureOptions,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    sides: SideOptions,
}

impl Score {
    pub fn run(self, console: &Console) -> Result<()> {
        let settings = self.measures.settings(&self.input, console)?;
        let corpora = self.sides.read(
            &inputs::open([&self.key, &self.response])?,
            &self.input.reading_for(&settings),
            console,
        )?;
        let scoring = corefkit::score(&corpora[0], &corpora[1], &settings, console)?;
        // The process is about to end, which frees memory faster.
        std::mem::forget(corpora);

        self.output.show(&scoring, console)
    }
}
