//! Errors as Python's exceptions.

use corefkit::{Diagnostic, Error};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::json;

/// The package's own exception for `error`, or `KeyboardInterrupt` if the work was cancelled.
pub fn exception(error: Error) -> PyErr {
    let Some(problem) = error.diagnostic() else { return PyKeyboardInterrupt::new_err(()) };
    let class_name = if matches!(error, Error::Usage(_)) { "UsageError" } else { "InputError" };
    match Python::attach(|py| instantiate(py, class_name, problem)) {
        Ok(exception) => exception,
        Err(failure_to_make_it) => failure_to_make_it,
    }
}

fn instantiate(py: Python, class_name: &str, problem: &Diagnostic) -> PyResult<PyErr> {
    let class = py.import("corefkit._errors")?.getattr(class_name)?;
    let instance = class.call1((json::to_python(py, problem)?,))?;
    Ok(PyErr::from_value(instance))
}
