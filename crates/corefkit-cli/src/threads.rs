//! The threads that a command runs on.

use std::num::NonZeroUsize;

use corefkit::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 256;

/// A pool with a thread for each core, by default.
///
/// The calling thread is not one of them: Linux queues a new thread behind a parent that stays busy,
/// for longer than a whole corpus takes to score.
pub fn pool(threads: Option<NonZeroUsize>) -> Result<ThreadPool> {
    let mut builder = ThreadPoolBuilder::new();
    if let Some(threads) = threads {
        builder = builder.num_threads(threads.get().min(MOST_THREADS));
    }
    builder
        .build()
        .map_err(|error| Error::usage(format!("cannot start threads: {error}"), "ask for fewer with --threads"))
}
