//! `--html`, which several commands have.

use std::path::{Path, PathBuf};

use corefkit::internal::stored;
use corefkit::write::Written;
use corefkit::{Error, Input, Monitor, Result};
use corefkit_report::PageOptions;
use corefkit_report::html::{Illustrated, document};
use corefkit_report::view::View;
use serde::Deserialize;

use crate::destination::is_standard_output;
use crate::files::receipt::has_content;
use crate::files::{check_not_an_input, save};
use crate::spelling::Messages;

/// Where to write a report.
#[derive(Clone, Debug, Default, Deserialize, clap::Args)]
#[command(about = None, long_about = None, next_help_heading = "Output")]
pub struct Html {
    /// Also write a full report, with charts: one file, which works offline; - for standard output
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

impl Html {
    pub(crate) fn is_wanted(&self) -> bool {
        self.html.is_some()
    }

    /// Refuses to write the report over an input, or over anything but an earlier report.
    pub(crate) fn check(&self, inputs: &[Input]) -> Result<()> {
        let Some(path) = self.html.as_deref().filter(|path| !is_standard_output(path)) else { return Ok(()) };
        check_not_an_input(path, inputs)?;
        if has_content(path) && !holds_report(path) {
            let message = format!("`{}` exists, and is no report of corefkit's", path.display());
            return Err(Error::usage(message, "write somewhere else, or remove it"));
        }
        Ok(())
    }

    /// Writes the report, which must be wanted.
    pub(crate) fn save(
        &self,
        result: &mut (impl Illustrated + Messages),
        options: PageOptions,
        view: &View,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        let path = self.html.as_ref().expect("a view is made only for a report that is wanted");
        result.spell_flags();
        let page = document(result, options, view);
        if is_standard_output(path) {
            return monitor.standard_output(&page);
        }
        save(path, &Written::File(page), monitor)
    }
}

/// Every report has a signature. A file that cannot be read as text is no report.
fn holds_report(path: &Path) -> bool {
    let is_report = stored::parse(&Input::path(path), |source| {
        Ok(source.text().starts_with("<!doctype html>") && source.text().contains("corefkit:"))
    });
    is_report.unwrap_or(false)
}
