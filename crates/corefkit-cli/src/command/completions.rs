//! `corefkit completions`

use clap_complete::Shell;
use corefkit::Result;

use crate::console::Console;

#[derive(clap::Args)]
#[command(after_help = "Example, for ~/.bashrc: source <(corefkit completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command_line: clap::Command, console: &Console) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command_line, "corefkit", &mut script);
        console.print(&script)
    }
}
