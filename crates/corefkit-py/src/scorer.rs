//! The scorer that takes a document at a time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use corefkit::{Diagnostic, Monitor, Role, job};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::inputs::Source;
use crate::outcome::{self, Outcome, bad_json, raise};
use crate::{Keywords, running};

/// With fewer mentions than this, handing a document to another thread takes longer than scoring it.
const SMALL: usize = 3_000;

#[pyclass(frozen, module = "corefkit._native")]
pub struct Scorer {
    options: String,
    keywords: Keywords<job::Score>,
    empty: corefkit::Scorer,
    /// Locked only with the interpreter attached, and briefly.
    total: Mutex<corefkit::Scorer>,
}

impl Scorer {
    fn total(&self) -> MutexGuard<'_, corefkit::Scorer> {
        self.total.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn score(
        &self,
        [key, response]: [&Source; 2],
        monitor: &dyn Monitor,
    ) -> corefkit::Result<(corefkit::Scorer, Vec<Diagnostic>)> {
        let (job, mut scorer) = (&self.keywords.job, self.empty.clone());
        let reading = job.input.read_options_for(scorer.settings());
        let read =
            |source: &Source, role| corefkit::read(&source.input, &job.sides.read_options(role, &reading), monitor);
        let warnings = scorer.update(&read(key, Role::Key)?, &read(response, Role::Response)?, monitor)?.to_vec();
        job.input.refuse(&warnings).map(|()| (scorer, warnings))
    }
}

#[pymethods]
impl Scorer {
    #[new]
    #[pyo3(signature = (options, state=None))]
    fn new(options: String, state: Option<&str>) -> PyResult<Self> {
        let keywords = Keywords::<job::Score>::parse(&options)?;
        let empty = keywords
            .job
            .measures
            .settings(&keywords.job.input, &())
            .and_then(|settings| corefkit::Scorer::new(&settings))
            .map_err(raise)?;
        let total = state.map_or_else(|| Ok(empty.clone()), serde_json::from_str).map_err(bad_json)?;
        Ok(Self { options, keywords, empty, total: Mutex::new(total) })
    }

    fn __getnewargs__(&self) -> PyResult<(&str, String)> {
        Ok((&self.options, serde_json::to_string(&*self.total()).map_err(bad_json)?))
    }

    /// Gives the warnings.
    fn update<'py>(&self, py: Python<'py>, key: &Source, response: &Source) -> PyResult<Bound<'py, PyAny>> {
        let (scorer, warnings) = match key.mentions.zip(response.mentions) {
            Some((ours, theirs)) if ours + theirs < SMALL => {
                py.detach(|| self.score([key, response], &())).map_err(raise)?
            }
            _ => running::in_pool(py, self.keywords.threads, |monitor| self.score([key, response], monitor))?,
        };
        let merged = self.total().merge(&scorer);
        merged.map_err(raise)?;
        if warnings.is_empty() { Ok(PyList::empty(py).into_any()) } else { outcome::loaded(py, &warnings) }
    }

    /// The same for two documents that plainly hold spans. For anything else it gives None, and nothing is added.
    fn update_spans<'py>(
        &self,
        key: Bound<'py, PyAny>,
        response: Bound<'py, PyAny>,
        number: usize,
        are_exclusive: [bool; 2],
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let py = key.py();
        let [is_key_exclusive, is_response_exclusive] = are_exclusive;
        let Some(key) = Source::usual(PyList::new(py, [key])?.as_any(), "key", Some(number), is_key_exclusive) else {
            return Ok(None);
        };
        let response = PyList::new(py, [response])?;
        let Some(response) = Source::usual(&response, "response", Some(number), is_response_exclusive) else {
            return Ok(None);
        };
        self.update(py, &key, &response).map(Some)
    }

    fn merge(&self, other: &Self) -> PyResult<()> {
        let other = other.total().clone();
        let merged = self.total().merge(&other);
        merged.map_err(raise)
    }

    fn result<'py>(&self, py: Python<'py>) -> PyResult<Outcome<'py>> {
        let scoring = self.total().result();
        let scoring = scoring.and_then(|scoring| self.keywords.job.input.refuse(&scoring.warnings).map(|()| scoring));
        outcome::of(py, &scoring.map_err(raise)?, self.keywords.top)
    }
}
