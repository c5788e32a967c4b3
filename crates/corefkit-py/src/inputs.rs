//! Inputs, from paths, bytes and lists. `corefkit._inputs` in Python makes one of these from whatever a user gives.

use std::path::PathBuf;

use corefkit::{Input, SpanList};
use pyo3::prelude::*;

use crate::span_lists::{may_be_padded, read_documents};

/// One input of a command, in a form that the library reads.
#[pyclass(frozen, module = "corefkit._native")]
pub struct NativeInput {
    pub input: Input,
    /// Known only for lists of spans.
    pub mention_count: Option<usize>,
}

/// The library's inputs, renamed where two would have the same name.
pub fn with_distinct_names(inputs: &[Bound<NativeInput>]) -> Vec<Input> {
    let mut inputs: Vec<Input> = inputs.iter().map(|native| native.get().input.clone()).collect();
    Input::tell_apart(&mut inputs);
    inputs
}

#[pymethods]
impl NativeInput {
    /// The path may be written `NAME=PATH`, as on the command line.
    #[staticmethod]
    fn from_path(path: PathBuf, name: Option<&str>) -> Self {
        let (written_name, path) = Input::split_name(&path);
        let input = match written_name.or(name) {
            Some(name) => Input::path(path).named(name),
            None => Input::path(path),
        };
        Self { input, mention_count: None }
    }

    /// The content of a file.
    #[staticmethod]
    fn from_bytes(content: Vec<u8>, name: &str) -> Self {
        Self { input: Input::bytes(name, content).named(name), mention_count: None }
    }

    /// Documents that are lists of entities, whose padding Python has dropped. None unless every mention is a span.
    ///
    /// The documents are named by their numbers from `first_number`, if there is one.
    #[staticmethod]
    fn from_spans(
        documents: &Bound<PyAny>,
        name: &str,
        first_number: Option<usize>,
        is_exclusive: bool,
    ) -> Option<Self> {
        Some(Self::from_lists(read_documents(documents, is_exclusive)?, name, first_number))
    }

    /// The fast path: like `from_spans`, for a value that Python has not checked. None also if a span may be padding.
    #[staticmethod]
    pub fn try_from_spans(
        documents: &Bound<PyAny>,
        name: &str,
        first_number: Option<usize>,
        is_exclusive: bool,
    ) -> Option<Self> {
        let lists = read_documents(documents, is_exclusive)?;
        if lists.iter().any(may_be_padded) {
            return None;
        }
        Some(Self::from_lists(lists, name, first_number))
    }
}

impl NativeInput {
    fn from_lists(mut lists: Vec<SpanList>, name: &str, first_number: Option<usize>) -> Self {
        for (position, list) in lists.iter_mut().enumerate() {
            list.name = first_number.map(|first| (first + position).to_string());
        }
        let mention_count = lists.iter().map(|list| list.mentions.len()).sum();
        Self { input: Input::spans(name, lists), mention_count: Some(mention_count) }
    }
}
