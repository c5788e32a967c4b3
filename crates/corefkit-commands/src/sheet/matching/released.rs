//! Matches the rows of a sheet of corefkit 0.2.0. They have no ids, so only their words say which item they are about.

use corefkit::Result;
use corefkit::adjudicate::{AdjudicatedDocument, Adjudicator, ItemId};
use corefkit::disputes::QuotedDispute;
use corefkit::internal::quoted;
use corefkit_report::bracketed;
use foldhash::HashMap;

use super::released_readings::{as_read_back, find_reading};
use super::{ItemPlace, Match, Matched, reading_cells, unknown_document};
use crate::sheet::cells::word_number;
use crate::sheet::columns::Field;
use crate::sheet::rows::{Row, whole_number};

/// What tells the items of one document apart.
#[derive(PartialEq, Eq, Hash)]
struct ItemName {
    word: Option<u32>,
    kind: String,
    context: String,
}

/// An item may have two wordings: in the gold's words, and in those that the gold has split.
type Wordings = HashMap<ItemName, Vec<(usize, QuotedDispute)>>;

pub(super) struct ReleasedItems<'a> {
    adjudicator: &'a Adjudicator<'a>,
    documents: &'a [AdjudicatedDocument],
    by_name: HashMap<String, usize>,
    /// The documents whose names a spreadsheet takes for numbers, by what it makes of them.
    by_number: HashMap<String, Vec<usize>>,
    /// Those of the documents that rows have named so far.
    wordings: HashMap<usize, Wordings>,
}

impl<'a> ReleasedItems<'a> {
    pub fn new(adjudicator: &'a Adjudicator<'a>, documents: &'a [AdjudicatedDocument]) -> Self {
        let mut by_name = HashMap::default();
        let mut by_number = HashMap::<String, Vec<usize>>::default();
        for (number, document) in documents.iter().enumerate() {
            for name in &document.names {
                by_name.insert(as_read_back(name), number);
                let Some(retyped) = as_number(name) else { continue };
                let numbers = by_number.entry(retyped).or_default();
                if numbers.last() != Some(&number) {
                    numbers.push(number);
                }
            }
        }
        Self { adjudicator, documents, by_name, by_number, wordings: HashMap::default() }
    }

    pub fn find(&mut self, row: &Row) -> Result<Matched> {
        let document_name = row.cell(Field::Document);
        let numbers = self.documents_named(document_name);
        if numbers.is_empty() {
            return Ok(Err(unknown_document(document_name)));
        }
        let name = ItemName {
            word: whole_number(row.cell(Field::Word)),
            kind: row.cell(Field::Kind).into(),
            context: as_read_back(row.cell(Field::Context)),
        };
        let mut matches = Vec::new();
        for document in numbers {
            if let Some(wordings) = self.wordings_of(document)?.get(&name) {
                matches.push(match_readings(document, wordings, row));
            }
        }
        if matches.len() > 1 {
            return Ok(Err(format!(
                "several documents fit it, whose names a spreadsheet writes as {}",
                quoted(document_name)
            )));
        }
        let reason =
            "no item has this word, kind and context now: the text, the annotations or these cells have changed";
        Ok(matches.pop().ok_or(reason.into()))
    }

    /// `1` may be what is left of `001`, but `001` has not been retyped.
    fn documents_named(&self, cell: &str) -> Vec<usize> {
        let exact = self.by_name.get(&as_read_back(cell));
        match as_number(cell) {
            Some(number) if exact.is_none() || number == cell => {
                self.by_number.get(&number).cloned().unwrap_or_default()
            }
            _ => exact.into_iter().copied().collect(),
        }
    }

    fn wordings_of(&mut self, document: usize) -> Result<&Wordings> {
        if !self.wordings.contains_key(&document) {
            let settled = &self.documents[document];
            let places: HashMap<ItemId, usize> = settled.items.iter().map(|item| item.id).zip(0..).collect();
            let mut wordings = Wordings::default();
            for (id, dispute) in self.adjudicator.released_wordings(document, settled)? {
                let name = ItemName {
                    word: Some(word_number(&dispute.mention)),
                    kind: dispute.kind.to_string(),
                    context: as_read_back(&bracketed(&dispute.mention)),
                };
                wordings.entry(name).or_default().push((places[&id], dispute));
            }
            self.wordings.insert(document, wordings);
        }
        Ok(&self.wordings[&document])
    }
}

/// An earlier wording never takes a name from a present one, which comes first.
fn match_readings(document: usize, wordings: &[(usize, QuotedDispute)], row: &Row) -> Match {
    let (item, _) = wordings[0];
    let mut readings = Vec::new();
    for cell in reading_cells(row) {
        let mut disputes = wordings.iter().filter(|(other, _)| *other == item);
        readings.push(disputes.find_map(|(_, dispute)| find_reading(dispute, &as_read_back(cell))));
    }
    Match { item: ItemPlace { document, item }, readings }
}

/// The plainest way to write `name`, if it is a number.
fn as_number(name: &str) -> Option<String> {
    let number: f64 = name.trim().replace(',', ".").parse().ok()?;
    number.is_finite().then(|| number.to_string())
}
