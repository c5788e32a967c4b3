//! The warnings of some work, and whether a broken item stops it.

use crate::{Diagnostic, Monitor, Result};

/// Collects warnings, and decides whether a broken item stops the work.
#[derive(Debug, Default)]
pub struct Log {
    repair: bool,
    /// The warnings so far, in order.
    pub warnings: Vec<Diagnostic>,
}

impl Log {
    /// With `repair`, broken items are dropped with a warning instead of being errors.
    pub fn new(repair: bool) -> Self {
        Self { repair, warnings: Vec::new() }
    }

    /// Does `work` on each item in parallel, each with a log of its own, and takes over the warnings.
    ///
    /// Results, warnings and the first error come in the order of the items, at any thread count.
    pub(crate) fn each<T: Send, U: Send>(
        &mut self,
        monitor: &dyn Monitor,
        stage: &'static str,
        items: Vec<T>,
        work: impl Fn(T, &mut Self) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let repair = self.repair;
        let results = monitor.map(stage, items, |item| {
            let mut log = Self::new(repair);
            Ok((work(item, &mut log)?, log.warnings))
        })?;
        let mut values = Vec::with_capacity(results.len());
        for (value, warnings) in results {
            values.push(value);
            self.warnings.extend(warnings);
        }
        Ok(values)
    }

    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    /// Reports an item that cannot be used. If this succeeds, the caller goes on without it.
    pub(crate) fn broken(&mut self, mut problem: Diagnostic) -> Result<()> {
        if self.repair {
            self.warn(Diagnostic { dropped: true, ..problem });
            return Ok(());
        }
        let remedy = problem.remedy.take().unwrap_or_else(|| "correct the file".into());
        Err(problem.remedy(format!("{remedy}; or pass option `repair` to go on without it")).into())
    }
}
