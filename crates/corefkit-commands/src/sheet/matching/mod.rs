//! Finds the item of each row, and which of its readings are those of the row.
//!
//! Annotations and text may have changed since the row was written. Whatever is not certain is left unmatched, so a
//! choice never passes to another item or reading.

mod by_id;
mod by_key;
mod released;
mod released_readings;

use corefkit::adjudicate::{AdjudicatedDocument, Adjudicator, Item};
use corefkit::internal::quoted;
use corefkit::{Monitor, Result};
use foldhash::HashMap;

use super::columns::Field;
use super::key::Fingerprint;
use super::rows::Row;

const NO_SUCH_ITEM: &str = "there is no such item now: the annotators agree there, or the gold lacks the mention";
const SORTED_APART: &str =
    "its `context` is not that of its id; was that cell changed, or were some columns sorted alone?";

/// Where an item is among those of all documents.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ItemPlace {
    pub document: usize,
    pub item: usize,
}

impl ItemPlace {
    pub fn get(self, documents: &[AdjudicatedDocument]) -> &Item {
        &documents[self.document].items[self.item]
    }
}

pub(super) struct Match {
    pub item: ItemPlace,
    /// For each reading of the row, its place among those of the item now.
    pub readings: Vec<Option<usize>>,
}

/// The error says why a row has no item, as a clause.
pub(super) type Matched = Result<Match, String>;

/// One result for each of `rows`.
pub(super) fn match_rows(
    rows: &[Row],
    adjudicator: &Adjudicator,
    documents: &[AdjudicatedDocument],
    monitor: &dyn Monitor,
) -> Result<Vec<Matched>> {
    let mut numbers = HashMap::<&str, usize>::default();
    for (number, document) in documents.iter().enumerate() {
        numbers.extend(document.names.iter().map(|name| (name.as_str(), number)));
    }
    let mut matches: Vec<Matched> = rows.iter().map(|_| Err("it names no item".into())).collect();
    let mut keyed = vec![Vec::new(); documents.len()];
    let mut by_id = None;
    let mut released = None;
    for (place, row) in rows.iter().enumerate() {
        if let Some(key) = &row.key {
            let is_whole =
                row.id().is_none_or(|id| id == key.id) && key.context == Fingerprint::of(row.cell(Field::Context));
            match numbers.get(key.document.as_str()) {
                _ if !is_whole => matches[place] = Err(SORTED_APART.into()),
                Some(&number) => keyed[number].push((place, key)),
                None => matches[place] = Err(unknown_document(&key.document)),
            }
        } else if let Some(id) = row.id() {
            matches[place] = by_id.get_or_insert_with(|| by_id::ItemsById::new(documents)).find(id, row);
        } else if row.names_item() {
            matches[place] =
                released.get_or_insert_with(|| released::ReleasedItems::new(adjudicator, documents)).find(row)?;
        }
    }
    let keyed: Vec<_> = keyed.into_iter().enumerate().filter(|(_, keys)| !keys.is_empty()).collect();
    let found = monitor.map("matching", keyed, |(number, keys)| {
        let finder = by_key::Finder::new(adjudicator, number, &documents[number], keys.iter().map(|&(_, key)| key))?;
        Ok(keys.into_iter().map(|(place, key)| (place, finder.find(key))).collect::<Vec<_>>())
    })?;
    for (place, matched) in found.into_iter().flatten() {
        matches[place] = matched;
    }
    Ok(matches)
}

fn unknown_document(name: &str) -> String {
    format!("no input has a document {}", quoted(name))
}

/// The only one of `found`. None if there are several.
fn sole<T>(mut found: impl Iterator<Item = T>) -> Option<T> {
    let first = found.next()?;
    found.next().is_none().then_some(first)
}

/// The row's cell for each of its readings.
fn reading_cells(row: &Row) -> impl Iterator<Item = &str> {
    (0..Field::reading_count(row.cells.keys())).map(|place| row.cell(Field::Reading(place)))
}
