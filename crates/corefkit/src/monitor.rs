//! The hook through which long work reports progress and is cancelled.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::{Error, Result};

/// Watches long work. It is called from worker threads, so it should return quickly.
///
/// `()` is the monitor that does nothing.
pub trait Monitor: Sync {
    /// `done` of the `total` steps of `stage` are finished.
    fn progress(&self, _stage: &'static str, _done: usize, _total: usize) {}

    /// Once this is true, the work ends with [`Error::Cancelled`].
    fn cancelled(&self) -> bool {
        false
    }

    /// Saving has begun, or has ended. In between, ending the process would leave a temporary file.
    fn saving(&self, _has_begun: bool) {}

    /// Takes what a command is told to write to `-`. The library itself never prints, so by default that is an error.
    fn standard_output(&self, _text: &str) -> Result<()> {
        Err(Error::usage("there is no standard output to write to", "name a file"))
    }
}

impl Monitor for () {}

impl dyn Monitor + '_ {
    /// Reports progress, and fails if the work was cancelled.
    pub fn step(&self, stage: &'static str, done: usize, total: usize) -> Result<()> {
        self.progress(stage, done, total);
        if self.cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Maps `items` in parallel. The first error in their order wins, at any thread count.
    pub fn map<T: Send, U: Send>(
        &self,
        stage: &'static str,
        items: Vec<T>,
        work: impl Fn(T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let total = items.len();
        let started = AtomicUsize::new(0);
        let watched_work = |item| {
            self.step(stage, started.fetch_add(1, Ordering::Relaxed), total)?;
            work(item)
        };
        if total <= 1 {
            return items.into_iter().map(watched_work).collect();
        }
        // Collected straight into a `Result`, the error would be that of whichever thread fails first.
        let results: Vec<Result<U>> = items.into_par_iter().map(watched_work).collect();
        results.into_iter().collect()
    }
}
