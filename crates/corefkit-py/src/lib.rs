//! The native half of the Python package. Options and pickles cross as JSON, and results as dicts.

mod inputs;
mod outcome;
mod running;
mod scorer;

use std::ffi::OsString;

use corefkit::job::{self, Job};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use inputs::Source;
use outcome::{Outcome, Page};

/// A job's options, with those that every function has.
#[derive(Deserialize)]
struct Keywords<J> {
    threads: Option<std::num::NonZeroUsize>,
    top: Option<usize>,
    #[serde(flatten)]
    job: J,
}

impl<J: DeserializeOwned> Keywords<J> {
    fn parse(options: &str) -> PyResult<Self> {
        serde_json::from_str(options).map_err(|error| {
            let reason = error.to_string();
            let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
            outcome::raise(corefkit::Error::usage(
                format!("bad option: {}", reason.replace("variant", "value")),
                "see help() on the function",
            ))
        })
    }
}

fn run_job<'py, J>(py: Python<'py>, sources: &[Bound<Source>], options: &str) -> PyResult<Outcome<'py>>
where
    J: Job<Output: Send + Sync> + DeserializeOwned + Sync,
{
    let (keywords, inputs) = (Keywords::<J>::parse(options)?, inputs::of(sources));
    let result = running::in_pool(py, keywords.threads, |monitor| keywords.job.run(&inputs, monitor))?;
    outcome::of(py, &result, keywords.top)
}

/// Runs a command, and gives its result and its page.
#[pyfunction]
fn run<'py>(py: Python<'py>, command: &str, sources: Vec<Bound<Source>>, options: &str) -> PyResult<Outcome<'py>> {
    let run = match command {
        "score" => run_job::<job::Score>,
        "compare" => run_job::<job::Compare>,
        "agree" => run_job::<job::Agree>,
        "errors" => run_job::<job::Errors>,
        "adjudicate" => run_job::<job::Adjudicate>,
        "resolve" => run_job::<job::Resolve>,
        "audit" => run_job::<job::Audit>,
        "convert" => run_job::<job::Convert>,
        "check" => run_job::<job::Check>,
        "stats" => run_job::<job::Stats>,
        _ => return Err(PyValueError::new_err(format!("no command {command}"))),
    };
    run(py, &sources, options)
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| corefkit_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("GUIDELINES", corefkit::agreement::Guidelines::DEFAULT)?;
    module.add_class::<Source>()?;
    module.add_class::<Page>()?;
    module.add_class::<scorer::Scorer>()?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
