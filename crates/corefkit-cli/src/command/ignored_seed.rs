//! A hidden `--seed` that does nothing.

/// For the commands in which nothing is random, so that one set of options serves every comparison.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct IgnoredSeed {
    #[arg(long = "seed", hide = true)]
    _seed: Option<u64>,
}
