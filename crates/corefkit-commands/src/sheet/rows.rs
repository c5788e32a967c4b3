//! The rows of a sheet, and what a person wrote in them.

use std::collections::BTreeMap;

use corefkit::adjudicate::{Cause, ItemId};
use corefkit::disputes::{Test, TestAnswer};
use corefkit::internal::add_note;
use corefkit::internal::quoted;
use corefkit::{Choice, Code, Diagnostic, Error, Place, Result};

use super::cells::prose_fingerprint;
use super::columns::Field;
use super::header::{AddedColumns, Header, Meaning, is_header};
use super::key::{Fingerprint, Prefilled, Round, RowKey};
use super::table::{SavedRow, SavedTable};

/// A row's cells in the columns that a person added, by the places of those.
pub(super) type AddedCells = BTreeMap<usize, String>;

/// All that a person wrote in a sheet.
#[derive(Default)]
pub(super) struct Contents {
    /// The rows above the header.
    pub heading: Vec<SavedRow>,
    pub added_columns: AddedColumns,
    /// Only those in which a person wrote something.
    pub rows: Vec<Row>,
    /// In words, what the next sheet cannot have.
    pub not_carried: Vec<String>,
}

pub(super) struct Row {
    pub place: Place,
    /// Those that hold something.
    pub cells: BTreeMap<Field, String>,
    pub added: AddedCells,
    pub key: Option<RowKey>,
    /// The place of the chosen reading in this row.
    pub choice: Option<usize>,
    /// None also if the cell names no known cause.
    pub cause: Option<Cause>,
    pub test_answer: Option<TestAnswer>,
}

impl Contents {
    pub fn new(table: SavedTable) -> Result<Self> {
        let mut contents = Self { not_carried: table.other_contents, ..Self::default() };
        let mut header = None;
        let mut first_overwritten = None;
        for saved in table.rows {
            // A second header begins the rows of another sheet, which were pasted below.
            if is_header(&saved) {
                header = Some(Header::new(&saved, &mut contents.added_columns)?);
            } else if let Some(header) = &mut header {
                let row = Row::parse(saved, header, &mut contents.added_columns)?;
                if row.is_overwritten() {
                    first_overwritten = first_overwritten.or(row.place.line);
                }
                if row.is_filled_in() {
                    contents.rows.push(row);
                }
            } else {
                contents.heading.push(saved);
            }
        }
        if let (None, Some(first)) = (header, contents.heading.first()) {
            let message = "this is not a sheet of open items: no row has the titles `choice`, `cause` and `note`";
            let problem = Diagnostic::new(Code::Syntax, message).at(first.place.clone());
            return Err(problem.remedy("restore the titles, or name a new file").into());
        }
        if let Some(line) = first_overwritten {
            contents.not_carried.push(format!("changes to cells that are not for filling in, as in row {line}"));
        }
        Ok(contents)
    }
}

impl Row {
    fn parse(saved: SavedRow, header: &mut Header, added_columns: &mut AddedColumns) -> Result<Self> {
        let mut cells = BTreeMap::new();
        let mut added = AddedCells::new();
        for cell in saved.cells {
            match header.meaning(cell.column, added_columns) {
                Meaning::Known(field) => _ = cells.insert(field, cell.text),
                Meaning::Added(place) => add_note(added.entry(place).or_default(), &cell.text),
            }
        }
        let key = cells.get(&Field::Key).and_then(|cell| RowKey::parse(cell));
        let mut row = Self { place: saved.place, cells, added, key, choice: None, cause: None, test_answer: None };
        if row.names_item() {
            row.choice = row.parse_choice()?;
            row.cause = row.parse_cause()?;
            row.test_answer = row.parse_test_answer()?;
        }
        Ok(row)
    }

    /// Empty if there is no such column.
    pub fn cell(&self, field: Field) -> &str {
        self.cells.get(&field).map_or("", String::as_str)
    }

    /// The one in the column `id`.
    pub fn id(&self) -> Option<ItemId> {
        self.cell(Field::Id).parse().ok()
    }

    /// Otherwise it is a person's own row, such as a reminder or a total.
    pub fn names_item(&self) -> bool {
        let has_words = [Field::Word, Field::Kind, Field::Context].iter().all(|field| self.cells.contains_key(field));
        self.key.is_some() || self.id().is_some() || has_words
    }

    pub fn prefilled(&self) -> Prefilled {
        self.key.as_ref().map_or(Prefilled::default(), |key| key.prefilled)
    }

    /// A row without a key is taken to be from before any conflict.
    pub fn round(&self) -> Round {
        self.key.as_ref().map_or(Round::default(), |key| key.round)
    }

    pub fn note_fingerprint(&self) -> Option<Fingerprint> {
        self.cells.get(&Field::Note).map(|note| Fingerprint::of(note))
    }

    /// The one that it offers.
    pub fn test(&self) -> Option<Test> {
        match &self.key {
            Some(key) => key.test,
            None => Test::ALL.iter().copied().find(|test| self.cell(Field::Test).starts_with(test.question())),
        }
    }

    /// The answer to the test, unless that was there already.
    pub fn new_test_answer(&self) -> Option<TestAnswer> {
        self.test_answer.filter(|&answer| Some(answer) != self.prefilled().test_answer)
    }

    /// Whether it has something that may decide its item.
    pub fn has_answer(&self) -> bool {
        self.choice.is_some() || self.new_test_answer().is_some()
    }

    /// What is under `cause` and is no known cause.
    pub fn other_cause(&self) -> Option<&str> {
        if self.cause.is_some() {
            return None;
        }
        self.cells.get(&Field::Cause).map(String::as_str)
    }

    pub fn has_new_remarks(&self) -> bool {
        let present = Prefilled { cause: self.cause, note: self.note_fingerprint(), test_answer: self.test_answer };
        present != self.prefilled() || self.other_cause().is_some()
    }

    fn is_filled_in(&self) -> bool {
        !self.names_item() || self.choice.is_some() || self.has_new_remarks() || !self.added.is_empty()
    }

    fn is_overwritten(&self) -> bool {
        let Some(key) = &self.key else { return self.names_item() && self.cells.contains_key(&Field::Key) };
        key.prose != prose_fingerprint(self.cells.iter().map(|(&field, text)| (field, text.as_str())))
    }

    fn parse_choice(&self) -> Result<Option<usize>> {
        let Some(cell) = self.cells.get(&Field::Choice) else { return Ok(None) };
        if let Some(place) = whole_number(cell).and_then(|number| (number as usize).checked_sub(1)) {
            let is_offered = match &self.key {
                Some(key) => place < key.readings.len(),
                None => self.cells.contains_key(&Field::Reading(place)),
            };
            if is_offered {
                return Ok(Some(place));
            }
        }
        let message = format!("{} is not the number of one of the readings", quoted(cell));
        Err(self.refusal(message, "write the number of a reading, such as 1 for `reading 1`"))
    }

    /// Without a choice, the cause is only a remark, and may be anything.
    fn parse_cause(&self) -> Result<Option<Cause>> {
        let Some(cell) = self.cells.get(&Field::Cause) else { return Ok(None) };
        let cause = Cause::from_name(&cell.to_lowercase()).ok();
        if cause.is_none() && self.choice.is_some() {
            let message = format!("{} is not a known cause", quoted(cell));
            return Err(self.refusal(message, "write mistake, structural or referential"));
        }
        Ok(cause)
    }

    fn parse_test_answer(&self) -> Result<Option<TestAnswer>> {
        let Some(cell) = self.cells.get(&Field::TestAnswer) else { return Ok(None) };
        if self.test().is_none() {
            let message = format!("{} answers a test, but this row has none", quoted(cell));
            return Err(self.refusal(message, "empty the cell, and write the number of a reading under `choice`"));
        }
        match cell.to_lowercase().as_str() {
            "yes" | "y" | "true" => Ok(Some(TestAnswer::Yes)),
            "no" | "n" | "false" => Ok(Some(TestAnswer::No)),
            _ => Err(self.refusal(format!("{} is no answer to the test", quoted(cell)), "write yes or no")),
        }
    }

    pub fn refusal(&self, message: impl Into<String>, remedy: &str) -> Error {
        Diagnostic::new(Code::Syntax, message).at(self.place.clone()).remedy(remedy).into()
    }
}

/// Data frames write 2 as `2.0`, and a spreadsheet may as `2,00`.
pub(super) fn whole_number(cell: &str) -> Option<u32> {
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    if fraction.bytes().all(|digit| digit == b'0') { whole.parse().ok() } else { None }
}
