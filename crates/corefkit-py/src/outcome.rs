//! Results and errors, as Python gets them.

use corefkit::report::{self, Report, Style};
use corefkit::{Choice, Error};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;

/// As on the command line.
const TOP: usize = 10;

/// A result as its JSON would load, and its page.
pub type Outcome<'py> = (Bound<'py, PyAny>, Page);

pub fn of<'py>(py: Python<'py>, result: &impl Report, top: Option<usize>) -> PyResult<Outcome<'py>> {
    Ok((loaded(py, result)?, Page(result.page(top.unwrap_or(TOP)))))
}

/// By way of the command's own JSON, so that the two cannot differ.
pub fn loaded<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (serde_json::to_string(value).map_err(bad_json)?,))
}

pub fn bad_json(error: serde_json::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The package's own exception for `error`.
pub fn raise(error: Error) -> PyErr {
    let Some(problem) = error.diagnostic() else { return PyKeyboardInterrupt::new_err(()) };
    Python::attach(|py| {
        let class = py.import("corefkit._errors")?.getattr(if matches!(error, Error::Usage(_)) {
            "UsageError"
        } else {
            "InputError"
        })?;
        class.call1((loaded(py, problem)?,)).map(PyErr::from_value)
    })
    .unwrap_or_else(|failure| failure)
}

/// The tables of a result.
#[pyclass(frozen, module = "corefkit._native")]
pub struct Page(report::Page);

#[pymethods]
impl Page {
    #[new]
    fn new(state: &str) -> PyResult<Self> {
        serde_json::from_str(state).map(Self).map_err(bad_json)
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((serde_json::to_string(&self.0).map_err(bad_json)?,))
    }

    /// As for a terminal, or in a style.
    fn write(&self, style: Option<&str>) -> PyResult<String> {
        style.map_or_else(
            || Ok(self.0.terminal(false)),
            |style| Style::from_name(style).map(|style| self.0.write(style)).map_err(raise),
        )
    }
}
