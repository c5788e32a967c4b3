//! `--html`, which several commands have.

use std::path::PathBuf;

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
    pub(super) fn check(&self, inputs: &[Input]) -> Result<()> {
        let Some(path) = self.html.as_deref().filter(|path| !is_standard_output(path)) else { return Ok(()) };
        check_not_an_input(path, inputs)?;
        if has_content(path)
            && !stored::parse(&Input::path(path), |source| Ok(is_report(source.text()))).unwrap_or(false)
        {
            let message = format!("`{}` exists, and is no report of corefkit's", path.display());
            return Err(Error::usage(message, "write somewhere else, or remove it"));
        }
        Ok(())
    }

    pub(super) fn save(
        &self,
        result: &impl Illustrated,
        monitor: &dyn Monitor,
        view: impl FnOnce() -> Result<View>,
    ) -> Result<()> {
        let Some(path) = &self.html else { return Ok(()) };
        let page = document(result, &view()?);
        if is_standard_output(path) {
            return monitor.standard_output(&page);
        }
        save_watched(path, &Written::File(page), monitor)
    }
}

/// Every report has a signature.
fn is_report(text: &str) -> bool {
    text.starts_with("<!doctype html>") && text.contains("corefkit:")
}
