//! The keywords of a call, which `encode` in _options.py writes as JSON.

use std::num::NonZeroUsize;

use corefkit::Error;
use corefkit_commands::{DEFAULT_TOP, Job};
use corefkit_report::PageOptions;
use pyo3::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::errors::exception;

/// A job's options, with those that every function has.
#[derive(Deserialize)]
pub struct Keywords<J> {
    pub threads: Option<NonZeroUsize>,
    pub top: Option<usize>,
    #[serde(flatten)]
    pub job: J,
}

impl<J: DeserializeOwned> Keywords<J> {
    pub fn parse(options: &str) -> PyResult<Self> {
        serde_json::from_str(options).map_err(|error| exception(bad_option(&error)))
    }
}

/// Serde's message, without a place in JSON that the user never saw, and without Rust's word for a value.
fn bad_option(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let reason = match message.rsplit_once(" at line ") {
        Some((reason, _place)) => reason,
        None => &message,
    };
    Error::usage(format!("bad option: {}", reason.replace("variant", "value")), "see help() on the function")
}

impl<J: Job> Keywords<J> {
    pub fn page_options(&self) -> PageOptions {
        self.job.page_options(self.top.unwrap_or(DEFAULT_TOP))
    }
}
