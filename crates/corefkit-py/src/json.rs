//! Values cross to Python as JSON, so that they cannot differ from what the command line prints.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;

/// `value` as Python would load its JSON.
pub fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    loads(py, &serde_json::to_string(value).map_err(value_error)?)
}

/// Python's `json.loads`.
pub fn loads<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json,))
}

pub fn value_error(error: serde_json::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}
