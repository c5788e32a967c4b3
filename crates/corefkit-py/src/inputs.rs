//! Inputs, from paths, bytes and lists.
//!
//! Python judges every shape, and words every refusal. Only the usual shape is read here without it, for speed.

use std::collections::HashSet;
use std::path::PathBuf;

use corefkit::model::{EntityId, Span};
use corefkit::{Input, SpanList};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PySet, PyTuple};

/// One input of a command.
#[pyclass(frozen, module = "corefkit._native")]
pub struct Source {
    pub input: Input,
    /// If it is a list of spans, their number.
    pub mentions: Option<usize>,
}

pub fn of(sources: &[Bound<Source>]) -> Vec<Input> {
    let mut inputs: Vec<Input> = sources.iter().map(|source| source.get().input.clone()).collect();
    Input::tell_apart(&mut inputs);
    inputs
}

#[pymethods]
impl Source {
    /// The path may be written `NAME=PATH`, as on the command line.
    #[staticmethod]
    fn path(path: PathBuf, name: Option<&str>) -> Self {
        let (written_name, path) = Input::split_name(&path);
        let input = match written_name.or(name) {
            Some(name) => Input::path(path).named(name),
            None => Input::path(path),
        };
        Self { input, mentions: None }
    }

    #[staticmethod]
    fn bytes(content: Vec<u8>, name: &str) -> Self {
        Self { input: Input::bytes(name, content).named(name), mentions: None }
    }

    /// Documents that are lists of entities, named by their numbers from `first`. None unless every mention is a span.
    #[staticmethod]
    fn spans(documents: &Bound<PyAny>, name: &str, first: Option<usize>, is_exclusive: bool) -> Option<Self> {
        Some(Self::from_lists(read_documents(documents, is_exclusive)?, name, first))
    }

    /// The same for documents that Python has not judged. None also if a span might be padding.
    #[staticmethod]
    pub fn usual(documents: &Bound<PyAny>, name: &str, first: Option<usize>, is_exclusive: bool) -> Option<Self> {
        let lists = read_documents(documents, is_exclusive)?;
        (!lists.iter().any(may_be_padded)).then(|| Self::from_lists(lists, name, first))
    }
}

impl Source {
    fn from_lists(mut lists: Vec<SpanList>, name: &str, first: Option<usize>) -> Self {
        for (number, list) in lists.iter_mut().enumerate() {
            list.name = first.map(|first| (first + number).to_string());
        }
        let mentions = Some(lists.iter().map(|list| list.mentions.len()).sum());
        Self { input: Input::spans(name, lists), mentions }
    }
}

fn read_documents(documents: &Bound<PyAny>, is_exclusive: bool) -> Option<Vec<SpanList>> {
    items(documents)?.iter().map(|document| read_document(&document, is_exclusive)).collect()
}

fn read_document(document: &Bound<PyAny>, is_exclusive: bool) -> Option<SpanList> {
    let mut list = SpanList { name: None, mentions: Vec::with_capacity(512) };
    for (id, entity) in (0..).zip(items(document)?) {
        let mentions = match entity.cast_exact::<PySet>() {
            Ok(set) => PyList::new(set.py(), set).ok()?,
            Err(_) => items(&entity)?,
        };
        for mention in mentions {
            list.mentions.push((span(&mention, is_exclusive)?, id));
        }
    }
    Some(list)
}

/// Only a list or a tuple is opened. Python could not read an iterator again.
fn items<'py>(value: &Bound<'py, PyAny>) -> Option<Bound<'py, PyList>> {
    match value.cast_exact::<PyList>() {
        Ok(list) => Some(list.clone()),
        Err(_) => Some(value.cast::<PyTuple>().ok()?.to_list()),
    }
}

fn span(mention: &Bound<PyAny>, is_exclusive: bool) -> Option<Span> {
    let (start, end) = if let Some(pair) = mention.cast_exact::<PyList>().ok().filter(|pair| pair.len() == 2) {
        (offset(&pair.get_item(0).ok()?)?, offset(&pair.get_item(1).ok()?)?)
    } else {
        let pair = mention.cast::<PyTuple>().ok().filter(|pair| pair.len() == 2)?;
        (offset(&*pair.get_borrowed_item(0).ok()?)?, offset(&*pair.get_borrowed_item(1).ok()?)?)
    };
    let span = Span::new(start, end.checked_add(u32::from(!is_exclusive))?);
    (!span.is_empty() && span.end < u32::MAX).then_some(span)
}

/// An `int`, or an array's scalar. Never a `bool`.
#[inline]
fn offset(value: &Bound<PyAny>) -> Option<u32> {
    if value.is_exact_instance_of::<PyInt>() || is_scalar(value) { value.extract().ok() } else { None }
}

#[cold]
fn is_scalar(value: &Bound<PyAny>) -> bool {
    value.getattr(intern!(value.py(), "ndim")).and_then(|dimensions| dimensions.eq(0)).unwrap_or(false)
}

/// Whether the first word repeats, or any span does among entities that are equally long.
///
/// This holds for all lists in which `_filler` in mentions.py finds padding.
fn may_be_padded(list: &SpanList) -> bool {
    let spans = || list.mentions.iter().map(|&(span, _)| span);
    if spans().filter(|&span| span == Span::new(0, 1)).count() > 1 {
        return true;
    }
    let mut lengths = list.mentions.chunk_by(|(_, one), (_, next)| one == next).map(<[(Span, EntityId)]>::len);
    let width = lengths.next().unwrap_or(0);
    let is_grid = 1 < width && width < list.mentions.len() && lengths.all(|length| length == width);
    is_grid && spans().collect::<HashSet<_>>().len() < list.mentions.len()
}
