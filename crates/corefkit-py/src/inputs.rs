//! Inputs, from paths, bytes and lists.
//!
//! Python judges every shape, and words every refusal. Only the usual shape is read here without it, for speed.

use std::collections::HashSet;
use std::path::PathBuf;

use corefkit::model::{EntityId, Span};
use corefkit::{Input, SpanList};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PySet, PyTuple};

/// One input of a command.
#[pyclass(frozen, module = "corefkit._native")]
pub struct Source {
    pub input: Input,
    /// If it is a list of spans, their number.
    pub mentions: Option<usize>,
    /// If it is a list of spans, the number of its documents.
    #[pyo3(get)]
    documents: Option<usize>,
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
        Self { input, mentions: None, documents: None }
    }

    #[staticmethod]
    fn bytes(content: Vec<u8>, name: &str) -> Self {
        Self { input: Input::bytes(name, content).named(name), mentions: None, documents: None }
    }

    /// Documents that Python has judged, with inclusive spans. None if a span is broken.
    ///
    /// They are named by their numbers from `first`, if that is given.
    #[staticmethod]
    fn spans(documents: Vec<Bound<PyAny>>, name: &str, first: Option<usize>) -> Option<Self> {
        let lists = documents.iter().map(|document| Some(Reader::read(document, false)?.list));
        Some(Self::from_lists(lists.collect::<Option<_>>()?, name, first))
    }

    /// A list of documents, or one document, that plainly holds spans. None if it needs judging.
    #[staticmethod]
    fn usual(annotation: &Bound<PyAny>, name: &str, first: Option<usize>, is_exclusive: bool) -> Option<Self> {
        match usual_documents(annotation, is_exclusive) {
            Some(lists) => Some(Self::from_lists(lists, name, first)),
            None => Self::usual_document(annotation, name, first, is_exclusive),
        }
    }

    /// Whether a dict's field plainly holds spans, in lists and without padding.
    #[staticmethod]
    fn is_unpadded(field: &Bound<PyAny>, is_exclusive: bool) -> bool {
        Reader::read(field, is_exclusive)
            .is_some_and(|reader| !reader.has_array && !reader.has_negative_padding && reader.into_certain().is_some())
    }
}

impl Source {
    /// One document that plainly holds spans. None if it needs judging.
    pub fn usual_document(
        document: &Bound<PyAny>,
        name: &str,
        number: Option<usize>,
        is_exclusive: bool,
    ) -> Option<Self> {
        let list = Reader::read(document, is_exclusive)?.into_certain()?;
        Some(Self::from_lists(vec![list], name, number))
    }

    fn from_lists(mut lists: Vec<SpanList>, name: &str, first: Option<usize>) -> Self {
        for (number, list) in lists.iter_mut().enumerate() {
            list.name = first.map(|first| (first + number).to_string());
        }
        let mentions = Some(lists.iter().map(|list| list.mentions.len()).sum());
        let documents = Some(lists.len());
        Self { input: Input::spans(name, lists), mentions, documents }
    }
}

fn usual_documents(annotation: &Bound<PyAny>, is_exclusive: bool) -> Option<Vec<SpanList>> {
    // A batch is converted a document at a time, so that its padding is never all in memory as lists.
    let is_batch = dimensions(annotation) == Some(4);
    let is_sequence = annotation.is_instance_of::<PyList>() || annotation.is_instance_of::<PyTuple>();
    if !is_batch && !is_sequence {
        return None;
    }
    let mut lists = Vec::new();
    for document in annotation.try_iter().ok()? {
        lists.push(Reader::read(&document.ok()?, is_exclusive)?.into_certain()?);
    }
    Some(lists)
}

/// Reads one document from lists, tuples and arrays. It never advances an iterator, which Python could not read again.
struct Reader {
    list: SpanList,
    is_exclusive: bool,
    has_array: bool,
    has_negative_padding: bool,
}

impl Reader {
    fn read(document: &Bound<PyAny>, is_exclusive: bool) -> Option<Self> {
        let list = SpanList { name: None, mentions: Vec::with_capacity(512) };
        let mut reader = Self { list, is_exclusive, has_array: false, has_negative_padding: false };
        for (id, entity) in (0..).zip(reader.items(document)?) {
            let mentions = match entity.cast_exact::<PySet>() {
                Ok(set) => PyList::new(set.py(), set).ok()?,
                Err(_) => reader.items(&entity)?,
            };
            for mention in mentions {
                reader.add(&mention, id)?;
            }
        }
        Some(reader)
    }

    fn items<'py>(&mut self, value: &Bound<'py, PyAny>) -> Option<Bound<'py, PyList>> {
        if let Ok(list) = value.cast::<PyList>() {
            return Some(list.clone());
        }
        if let Ok(tuple) = value.cast::<PyTuple>() {
            return Some(tuple.to_list());
        }
        self.has_array = true;
        value.call_method0(intern!(value.py(), "tolist")).ok()?.cast_into().ok()
    }

    fn add(&mut self, mention: &Bound<PyAny>, entity: EntityId) -> Option<()> {
        let (start, end) = self.pair(mention)?;
        if start < 0 && start == end {
            self.has_negative_padding = true;
            return Some(());
        }
        let end = u32::try_from(end).ok()?.checked_add(u32::from(!self.is_exclusive))?;
        let span = Span::new(u32::try_from(start).ok()?, end);
        if span.is_empty() || span.end == u32::MAX {
            return None;
        }
        self.list.mentions.push((span, entity));
        Some(())
    }

    fn pair(&mut self, mention: &Bound<PyAny>) -> Option<(i64, i64)> {
        // Exact types are told without a call into the interpreter.
        if let Ok(tuple) = mention.cast_exact::<PyTuple>() {
            return pair_in_tuple(tuple);
        }
        if let Ok(list) = mention.cast_exact::<PyList>() {
            return pair_in_list(list);
        }
        pair_in_list(&self.items(mention)?)
    }

    /// The spans, unless one of them might be padding. This covers all that `_padding.py` refuses.
    fn into_certain(self) -> Option<SpanList> {
        let first_word = Span::new(0, 1);
        let mentions = &self.list.mentions;
        if mentions.iter().filter(|(span, _)| *span == first_word).count() > 1 {
            return None;
        }
        let may_be_filled = self.has_array && !self.has_negative_padding;
        let mut last_spans = HashSet::new();
        for entity in mentions.chunk_by(|(_, one), (_, next)| one == next) {
            let is_doubtful = match entity {
                [.., (before, _), (last, _)] if before == last => true,
                [.., _, (last, _)] if may_be_filled => *last == first_word || !last_spans.insert(*last),
                _ => false,
            };
            if is_doubtful {
                return None;
            }
        }
        Some(self.list)
    }
}

fn pair_in_tuple(tuple: &Bound<PyTuple>) -> Option<(i64, i64)> {
    if tuple.len() != 2 {
        return None;
    }
    Some((offset(&*tuple.get_borrowed_item(0).ok()?)?, offset(&*tuple.get_borrowed_item(1).ok()?)?))
}

fn pair_in_list(list: &Bound<PyList>) -> Option<(i64, i64)> {
    if list.len() != 2 {
        return None;
    }
    Some((offset(&list.get_item(0).ok()?)?, offset(&list.get_item(1).ok()?)?))
}

/// A whole number: an `int`, a `float`, or an array without dimensions. Never a `bool`.
#[inline]
fn offset(value: &Bound<PyAny>) -> Option<i64> {
    if value.is_exact_instance_of::<PyInt>() {
        return value.extract().ok();
    }
    offset_of_other_type(value)
}

#[cold]
fn offset_of_other_type(value: &Bound<PyAny>) -> Option<i64> {
    if let Ok(float) = value.cast::<PyFloat>() {
        return (float.value().fract() == 0.0).then(|| float.value() as i64);
    }
    if dimensions(value)? == 0 { value.extract().ok() } else { None }
}

fn dimensions(value: &Bound<PyAny>) -> Option<usize> {
    value.getattr(intern!(value.py(), "ndim")).ok()?.extract().ok()
}
