//! The native half of the Python package. Options and pickles cross as JSON, and results as dicts.

mod errors;
mod inputs;
mod json;
mod keywords;
mod results;
mod running;
mod scorer;
mod span_lists;

use std::ffi::OsString;

use corefkit_commands::Job;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use inputs::NativeInput;
use keywords::Keywords;
use results::{FieldsAndPage, Page};

fn run_job<'py, J>(py: Python<'py>, inputs: &[Bound<NativeInput>], options: &str) -> PyResult<FieldsAndPage<'py>>
where
    J: Job<Output: Send + Sync> + DeserializeOwned + Sync,
{
    let keywords = Keywords::<J>::parse(options)?;
    let inputs = inputs::with_distinct_names(inputs);
    let result = running::in_pool(py, keywords.threads, |monitor| keywords.job.run(&inputs, monitor))?;
    results::to_python(py, &result, keywords.page_options())
}

/// Runs a command, and gives its result's fields and its page.
#[pyfunction]
fn run<'py>(
    py: Python<'py>,
    command: &str,
    inputs: Vec<Bound<NativeInput>>,
    options: &str,
) -> PyResult<FieldsAndPage<'py>> {
    let run = match command {
        "score" => run_job::<corefkit_commands::Score>,
        "compare" => run_job::<corefkit_commands::Compare>,
        "agree" => run_job::<corefkit_commands::Agree>,
        "errors" => run_job::<corefkit_commands::Errors>,
        "adjudicate" => run_job::<corefkit_commands::Adjudicate>,
        "resolve" => run_job::<corefkit_commands::Resolve>,
        "review" => run_job::<corefkit_commands::Review>,
        "audit" => run_job::<corefkit_commands::Audit>,
        "convert" => run_job::<corefkit_commands::Convert>,
        "check" => run_job::<corefkit_commands::Check>,
        "stats" => run_job::<corefkit_commands::Stats>,
        _ => return Err(PyValueError::new_err(format!("no command {command}"))),
    };
    run(py, &inputs, options)
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| corefkit_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("GUIDELINES", corefkit::disputes::Guidelines::DEFAULT)?;
    module.add_class::<NativeInput>()?;
    module.add_class::<Page>()?;
    module.add_class::<scorer::Scorer>()?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
