//! Reads Python's lists of spans, such as `[[[(0, 0), (4, 5)], [(2, 2)]]]`: documents of entities of mentions.
//!
//! This is the usual shape, and it is read here for speed. Anything else gives None, never an error: Python then
//! works out what the value is, and words any refusal.

use std::collections::HashSet;

use corefkit::model::{EntityId, Span};
use corefkit::{Id, SpanList};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PySet, PyTuple};

/// Room for this many mentions spares most documents any reallocation.
const USUAL_MENTIONS: usize = 512;

/// `is_exclusive` says that a span's second number is the position after it, and not its last.
pub fn read_documents(documents: &Bound<PyAny>, is_exclusive: bool) -> Option<Vec<SpanList>> {
    as_list(documents)?.iter().map(|document| read_document(&document, is_exclusive)).collect()
}

fn read_document(document: &Bound<PyAny>, is_exclusive: bool) -> Option<SpanList> {
    let mut list = SpanList { name: None, mentions: Vec::with_capacity(USUAL_MENTIONS) };
    for (id, entity) in (0..).map(EntityId::new).zip(as_list(document)?) {
        let mentions = match entity.cast_exact::<PySet>() {
            Ok(set) => PyList::new(set.py(), set).ok()?,
            Err(_) => as_list(&entity)?,
        };
        for mention in mentions {
            list.mentions.push((read_span(&mention, is_exclusive)?, id));
        }
    }
    Some(list)
}

/// Only a list or a tuple is opened. If an iterator were, Python could not read it again.
fn as_list<'py>(value: &Bound<'py, PyAny>) -> Option<Bound<'py, PyList>> {
    match value.cast_exact::<PyList>() {
        Ok(list) => Some(list.clone()),
        Err(_) => Some(value.cast::<PyTuple>().ok()?.to_list()),
    }
}

fn read_span(mention: &Bound<PyAny>, is_exclusive: bool) -> Option<Span> {
    let (start, written_end) = read_offset_pair(mention)?;
    let end = if is_exclusive { written_end } else { written_end.checked_add(1)? };
    let span = Span::new(start, end);
    (!span.is_empty() && span.end < u32::MAX).then_some(span)
}

/// The numbers in a list or a tuple of two.
#[inline]
fn read_offset_pair(mention: &Bound<PyAny>) -> Option<(u32, u32)> {
    if let Ok(list) = mention.cast_exact::<PyList>()
        && list.len() == 2
    {
        let start = read_offset(&list.get_item(0).ok()?)?;
        let end = read_offset(&list.get_item(1).ok()?)?;
        return Some((start, end));
    }
    let tuple = mention.cast::<PyTuple>().ok()?;
    if tuple.len() != 2 {
        return None;
    }
    // A tuple cannot change, so its items can be borrowed, which spares counting references.
    let start = read_offset(&*tuple.get_borrowed_item(0).ok()?)?;
    let end = read_offset(&*tuple.get_borrowed_item(1).ok()?)?;
    Some((start, end))
}

/// An `int`, or an array's scalar. Never a `bool`.
#[inline]
fn read_offset(value: &Bound<PyAny>) -> Option<u32> {
    if value.is_exact_instance_of::<PyInt>() || is_array_scalar(value) { value.extract().ok() } else { None }
}

#[cold]
fn is_array_scalar(value: &Bound<PyAny>) -> bool {
    let Ok(dimensions) = value.getattr(intern!(value.py(), "ndim")) else { return false };
    matches!(dimensions.eq(0), Ok(true))
}

/// Whether the span of the first word repeats, or any span does among entities that are equally long.
///
/// This must hold for every list in which `_suspected_padding` in _inputs/padding.py finds something.
pub fn may_be_padded(list: &SpanList) -> bool {
    let first_word = Span::new(0, 1);
    if spans(list).filter(|&span| span == first_word).count() > 1 {
        return true;
    }
    is_grid(list) && spans(list).collect::<HashSet<_>>().len() < list.mentions.len()
}

fn spans(list: &SpanList) -> impl Iterator<Item = Span> {
    list.mentions.iter().map(|&(span, _)| span)
}

/// Whether there are several entities, all with the same number of mentions, and that is more than one.
fn is_grid(list: &SpanList) -> bool {
    let mut entities = list.mentions.chunk_by(|(_, entity), (_, next_entity)| entity == next_entity);
    let Some(first_entity) = entities.next() else { return false };
    let width = first_entity.len();
    1 < width && width < list.mentions.len() && entities.all(|entity| entity.len() == width)
}
