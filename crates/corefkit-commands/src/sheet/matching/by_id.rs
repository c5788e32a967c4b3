//! Matches a row that has lost its key. Its context and its readings must then read just as they would now.

use corefkit::adjudicate::{AdjudicatedDocument, ItemId};
use foldhash::HashMap;

use super::{ItemPlace, Match, Matched, reading_cells, sole};
use crate::sheet::cells::{context_cell, reading_cell};
use crate::sheet::columns::Field;
use crate::sheet::key::Fingerprint;
use crate::sheet::rows::Row;

pub(super) struct ItemsById<'a> {
    documents: &'a [AdjudicatedDocument],
    places: HashMap<ItemId, ItemPlace>,
}

impl<'a> ItemsById<'a> {
    pub fn new(documents: &'a [AdjudicatedDocument]) -> Self {
        let mut places = HashMap::default();
        for (document, settled) in documents.iter().enumerate() {
            for (item, found) in settled.items.iter().enumerate() {
                places.insert(found.id, ItemPlace { document, item });
            }
        }
        Self { documents, places }
    }

    pub fn find(&self, id: ItemId, row: &Row) -> Matched {
        let &place = self.places.get(&id).ok_or("no item has its id now, and it has lost its `key`")?;
        let item = place.get(self.documents);
        let text = self.documents[place.document].document.text();
        if Fingerprint::of(context_cell(item, text).text()) != Fingerprint::of(row.cell(Field::Context)) {
            return Err("its context has changed, and it has lost its `key`".into());
        }
        let present =
            item.dispute.readings.iter().map(|reading| Fingerprint::of(reading_cell(item, reading, text).text()));
        let present: Vec<Fingerprint> = present.collect();
        let mut readings = Vec::new();
        for saved in reading_cells(row).map(Fingerprint::of) {
            readings.push(sole((0..present.len()).filter(|&reading| present[reading] == saved)));
        }
        Ok(Match { item: place, readings })
    }
}
