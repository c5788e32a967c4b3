//! The scorer that takes a document at a time.
//!
//! Each update is scored apart, by a copy of an empty scorer, and then added to the total. So an update that fails
//! adds nothing, and Python's threads can update one scorer at the same time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use corefkit::{Diagnostic, Monitor};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::exception;
use crate::inputs::NativeInput;
use crate::keywords::Keywords;
use crate::results::{self, FieldsAndPage};
use crate::{json, running};

/// With fewer mentions than this, handing a document to another thread takes longer than scoring it.
const FEW_MENTIONS: usize = 3_000;

#[pyclass(frozen, module = "corefkit._native")]
pub struct Scorer {
    /// The JSON of `keywords`, for pickling.
    options: String,
    keywords: Keywords<corefkit_commands::Score>,
    empty: corefkit::Scorer,
    /// Locked only with the interpreter attached, and briefly.
    total: Mutex<corefkit::Scorer>,
}

/// One update, before it is added to the total.
struct ScoredUpdate {
    scorer: corefkit::Scorer,
    warnings: Vec<Diagnostic>,
}

impl Scorer {
    /// Release it before making an exception: that runs Python code, which may switch to another thread.
    fn total(&self) -> MutexGuard<'_, corefkit::Scorer> {
        self.total.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add_to_total(&self, scorer: &corefkit::Scorer) -> PyResult<()> {
        let merged = self.total().merge(scorer);
        merged.map_err(exception)
    }

    fn score(
        &self,
        key: &NativeInput,
        response: &NativeInput,
        monitor: &dyn Monitor,
    ) -> corefkit::Result<ScoredUpdate> {
        let mut scorer = self.empty.clone();
        let warnings = self.keywords.job.update(&mut scorer, &key.input, &response.input, monitor)?;
        Ok(ScoredUpdate { scorer, warnings })
    }
}

fn have_few_mentions(key: &NativeInput, response: &NativeInput) -> bool {
    match (key.mention_count, response.mention_count) {
        (Some(in_key), Some(in_response)) => in_key + in_response < FEW_MENTIONS,
        _ => false,
    }
}

/// The input of one document, if that plainly holds spans.
fn span_document(
    document: Bound<PyAny>,
    name: &str,
    number: usize,
    is_exclusive: bool,
) -> PyResult<Option<NativeInput>> {
    let documents = PyList::new(document.py(), [document])?;
    Ok(NativeInput::try_from_spans(&documents, name, Some(number), is_exclusive))
}

#[pymethods]
impl Scorer {
    /// `state` is for unpickling: it is the total that `__getnewargs__` gave.
    #[new]
    #[pyo3(signature = (options, state=None))]
    fn new(options: String, state: Option<&str>) -> PyResult<Self> {
        let keywords = Keywords::<corefkit_commands::Score>::parse(&options)?;
        let empty = keywords.job.scorer().map_err(exception)?;
        let total = match state {
            Some(state) => serde_json::from_str(state).map_err(json::value_error)?,
            None => empty.clone(),
        };
        Ok(Self { options, keywords, empty, total: Mutex::new(total) })
    }

    fn __getnewargs__(&self) -> PyResult<(&str, String)> {
        let state = serde_json::to_string(&*self.total()).map_err(json::value_error)?;
        Ok((&self.options, state))
    }

    /// Adds the scores of `response`, and gives a list of the warnings.
    fn update<'py>(&self, py: Python<'py>, key: &NativeInput, response: &NativeInput) -> PyResult<Bound<'py, PyAny>> {
        let scored = if have_few_mentions(key, response) {
            py.detach(|| self.score(key, response, &())).map_err(exception)?
        } else {
            running::in_pool(py, self.keywords.threads, |monitor| self.score(key, response, monitor))?
        };
        self.add_to_total(&scored.scorer)?;
        // Most updates have no warnings, and need not pay for JSON.
        if scored.warnings.is_empty() {
            return Ok(PyList::empty(py).into_any());
        }
        json::to_python(py, &scored.warnings)
    }

    /// The fast path of `update`, for two documents that plainly hold spans. They are named by their `number`.
    ///
    /// For any other values it adds nothing, and gives None.
    fn update_spans<'py>(
        &self,
        key: Bound<'py, PyAny>,
        response: Bound<'py, PyAny>,
        number: usize,
        is_key_exclusive: bool,
        is_response_exclusive: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let py = key.py();
        let Some(key) = span_document(key, "key", number, is_key_exclusive)? else { return Ok(None) };
        let Some(response) = span_document(response, "response", number, is_response_exclusive)? else {
            return Ok(None);
        };
        self.update(py, &key, &response).map(Some)
    }

    fn merge(&self, other: &Self) -> PyResult<()> {
        // A copy, because `other` may be this scorer, whose lock cannot be taken twice.
        let other_total = other.total().clone();
        self.add_to_total(&other_total)
    }

    fn result<'py>(&self, py: Python<'py>) -> PyResult<FieldsAndPage<'py>> {
        let scoring = self.keywords.job.result(&self.total());
        let scoring = scoring.map_err(exception)?;
        results::to_python(py, &scoring, self.keywords.page_options())
    }
}
