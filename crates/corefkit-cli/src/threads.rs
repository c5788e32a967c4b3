//! The threads that a command runs on.

use std::num::NonZeroUsize;

use corefkit::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this only cost memory.
const MOST: usize = 256;

/// A pool with a thread for each core, by default.
///
/// The calling thread is not one of them: Linux queues a new thread behind a parent that stays busy,
/// for longer than a whole corpus takes to score.
pub fn pool(threads: Option<NonZeroUsize>) -> Result<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(threads.map_or(0, |threads| threads.get().min(MOST)));
    let failed = |error| Error::usage(format!("cannot start threads: {error}"), "ask for fewer with --threads");
    builder.build().map_err(failed)
}
