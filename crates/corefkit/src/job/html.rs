//! `--html`, which several commands have.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::destination::is_standard_output;
use crate::analysis::view::View;
use crate::report::html::{Illustrated, document};
use crate::source::stored;
use crate::write::receipt::has_content;
use crate::write::{Written, check_not_an_input, save_watched};
use crate::{Error, Input, Monitor, Result};

/// Where to write a report.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None, next_help_heading = "Output"))]
pub struct Html {
    /// Also write a full report, with charts: one file, which works offline; - for standard output
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub html: Option<PathBuf>,
}

impl Html {
    pub(super) fn is_wanted(&self) -> bool {
        self.html.is_some()
    }

    /// Refuses to write the report over an input, or over anything but an earlier report.
    pub(super) fn check(&self, inputs: &[Input]) -> Result<()> {
        let Some(path) = self.html.as_deref().filter(|path| !is_standard_output(path)) else { return Ok(()) };
        check_not_an_input(path, inputs)?;
        if has_content(path) && !holds_report(path) {
            let message = format!("`{}` exists, and is no report of corefkit's", path.display());
            return Err(Error::usage(message, "write somewhere else, or remove it"));
        }
        Ok(())
    }

    /// Writes the report, which must be wanted.
    pub(super) fn save(&self, result: &impl Illustrated, view: &View, monitor: &dyn Monitor) -> Result<()> {
        let path = self.html.as_ref().expect("a view is made only for a report that is wanted");
        let page = document(result, view);
        if is_standard_output(path) {
            return monitor.standard_output(&page);
        }
        save_watched(path, &Written::File(page), monitor)
    }
}

/// Every report has a signature. A file that cannot be read as text is no report.
fn holds_report(path: &Path) -> bool {
    let is_report = stored::parse(&Input::path(path), |source| {
        Ok(source.text().starts_with("<!doctype html>") && source.text().contains("corefkit:"))
    });
    is_report.unwrap_or(false)
}
