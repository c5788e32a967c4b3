//! Results as Python gets them.

use std::collections::BTreeMap;

use corefkit::Choice;
use corefkit_report::{PageOptions, Report, Style};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::value::RawValue;

use crate::errors::exception;
use crate::json;

/// A field with more bytes than this is loaded only when it is asked for: that can take ten times as long as the work.
const LARGE_FIELD_BYTES: usize = 1 << 14;

/// The Python side reads these fields directly, so they are loaded whatever their size.
const ALWAYS_LOADED: [&str; 2] = ["metrics", "warnings"];

/// The pair that Python unpacks: a dict of a result's fields, and its tables.
///
/// The dict is the command's JSON, loaded. A large field is the bytes of its JSON instead.
pub type FieldsAndPage<'py> = (Bound<'py, PyAny>, Page);

pub fn to_python<'py>(
    py: Python<'py>,
    result: &(impl Report + Sync),
    options: PageOptions,
) -> PyResult<FieldsAndPage<'py>> {
    let (text, page) = py.detach(|| (serde_json::to_string(result), Page(result.page_with(options))));
    let fields = load_small_fields(py, &text.map_err(json::value_error)?)?;
    Ok((fields, page))
}

fn load_small_fields<'py>(py: Python<'py>, object: &str) -> PyResult<Bound<'py, PyAny>> {
    if object.len() <= LARGE_FIELD_BYTES {
        return json::loads(py, object);
    }
    let fields = PyDict::new(py);
    for (name, value) in py.detach(|| split_into_fields(object)).map_err(json::value_error)? {
        if value.len() > LARGE_FIELD_BYTES && !ALWAYS_LOADED.contains(&name) {
            fields.set_item(name, value.as_bytes())?;
        } else {
            fields.set_item(name, json::loads(py, value)?)?;
        }
    }
    Ok(fields.into_any())
}

/// The name and the JSON of each field of a JSON object, in their order.
fn split_into_fields(object: &str) -> serde_json::Result<Vec<(&str, &str)>> {
    let by_name: BTreeMap<&str, &RawValue> = serde_json::from_str(object)?;
    let mut fields: Vec<_> = by_name.into_iter().map(|(name, value)| (name, value.get())).collect();
    // The values are slices of `object`, so their addresses give the order that the map has lost.
    fields.sort_by_key(|(_, value)| value.as_ptr());
    Ok(fields)
}

/// The tables of a result.
#[pyclass(frozen, module = "corefkit._native")]
pub struct Page(corefkit_report::Page);

#[pymethods]
impl Page {
    /// For unpickling: `state` is what `__getnewargs__` gave.
    #[new]
    fn new(state: &str) -> PyResult<Self> {
        serde_json::from_str(state).map(Self).map_err(json::value_error)
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((serde_json::to_string(&self.0).map_err(json::value_error)?,))
    }

    /// The tables in a style of `--table`, or as for a terminal without colours.
    fn write(&self, style: Option<&str>) -> PyResult<String> {
        let Some(name) = style else { return Ok(self.0.terminal(false)) };
        let style = Style::from_name(name).map_err(|unknown| exception(unknown.into()))?;
        Ok(self.0.write(style))
    }
}
