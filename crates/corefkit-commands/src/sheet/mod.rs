//! The open items as a spreadsheet, which a person fills in.
//!
//! `adjudicate` writes a row for each open item, and the person writes the number of a reading under `choice`. The next
//! run takes that to the decisions, and writes the sheet again with what is still open:
//!
//! ```text
//! file → table → rows → matching → answering → decisions → cells, writer → table → file
//! ```
//!
//! Nothing that a person wrote is lost. Choices and remarks go to the decisions. Added columns, a title, and rows that
//! cannot be applied go to the next sheet. If the file holds anything else, a copy of it is kept.

mod answering;
mod cells;
mod columns;
mod header;
mod key;
mod matching;
mod remarks;
mod rows;
mod table;
mod writer;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use corefkit::adjudicate::{AdjudicatedDocument, Adjudicator, Item, Response};
use corefkit::internal::add_note;
use corefkit::internal::{listed, quoted};
use corefkit::{Code, Diagnostic, Monitor, Result};

use self::answering::{Answers, Fate};
use self::columns::Field;
use self::matching::{ItemPlace, match_rows};
use self::rows::{Contents, Row};
use self::table::TableFormat;
use self::writer::{Carried, Leftover, lay_out};
use crate::files::{keep_copies, save_bytes};

/// A sheet as a person left it. It is empty if there is no such file yet.
pub(crate) struct Sheet {
    file: SheetFile,
    /// Those whose answers have not been taken yet.
    rows: Vec<Row>,
    carried: Carried,
    /// One for each row with an answer that cannot be applied.
    pub warnings: Vec<Diagnostic>,
}

struct SheetFile {
    path: PathBuf,
    format: TableFormat,
    /// Its bytes when it was read.
    seen: Option<Vec<u8>>,
    /// In words, what it holds and the next sheet cannot.
    not_carried: Vec<String>,
}

/// The sheet that is to replace the one that was read.
pub(crate) struct NextSheet {
    replaced: SheetFile,
    bytes: Vec<u8>,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let format = TableFormat::of(path)?;
        let seen = bytes_of(path);
        let contents =
            if path.exists() { Contents::new(format.read(path, header::is_header)?)? } else { Contents::default() };
        let Contents { heading, added_columns, rows, not_carried } = contents;
        Ok(Self {
            file: SheetFile { path: path.into(), format, seen, not_carried },
            rows,
            carried: Carried { heading, added_titles: added_columns.titles, ..Carried::default() },
            warnings: Vec::new(),
        })
    }

    /// What is new in the rows, by the number of its document.
    ///
    /// It is in the order of the items, so sorting the rows changes nothing.
    pub fn take_responses(
        &mut self,
        adjudicator: &Adjudicator,
        documents: &[AdjudicatedDocument],
        monitor: &dyn Monitor,
    ) -> Result<BTreeMap<usize, Vec<Response>>> {
        let rows = std::mem::take(&mut self.rows);
        let matches = match_rows(&rows, adjudicator, documents, monitor)?;
        let mut by_item = BTreeMap::<ItemPlace, Answers>::new();
        for (row, matched) in rows.into_iter().zip(matches) {
            let found = match matched {
                Ok(found) => found,
                Err(reason) => {
                    self.leave(row, &reason);
                    continue;
                }
            };
            let item = found.item.get(documents);
            match by_item.entry(found.item).or_insert_with(|| Answers::new(item)).add(&row, &found)? {
                Fate::Taken => self.carry_rest(item, row),
                Fate::NotApplied(reason) => self.leave(row, reason),
            }
        }
        let mut responses = BTreeMap::<usize, Vec<Response>>::new();
        for (place, answers) in by_item {
            for response in answers.into_responses() {
                responses.entry(place.document).or_default().push(response);
            }
        }
        Ok(responses)
    }

    /// Keeps what the decisions cannot hold: added cells, and remarks on a decision that is being withdrawn.
    fn carry_rest(&mut self, item: &Item, row: Row) {
        let may_lose_remarks = item.edit.is_some() && row.choice.is_some() && row.has_new_remarks();
        if row.added.is_empty() && !may_lose_remarks {
            return;
        }
        let cells = self.carried.added.entry(item.id).or_default();
        for (&column, text) in &row.added {
            add_note(cells.entry(column).or_default(), text);
        }
        self.carried.added_rows.push((item.id, row));
    }

    /// Keeps a row for the end of the next sheet.
    fn leave(&mut self, row: Row, reason: &str) {
        let attention = if row.has_answer() {
            let document = row.key.as_ref().map_or(row.cell(Field::Document), |key| &key.document);
            let message = format!(
                "the choice for word {} of {} is not applied: {reason}",
                row.cell(Field::Word),
                quoted(document)
            );
            let problem = Diagnostic::new(Code::StaleDecision, message).at(row.place.clone());
            self.warnings.push(problem.remedy("its row moves to the end of the sheet; delete it there"));
            Some(format!("Not applied: {reason}"))
        } else if row.names_item() {
            Some(format!("Not open: {reason}"))
        } else {
            if rows::whole_number(row.cell(Field::Choice)).is_some() {
                let problem = Diagnostic::new(Code::StaleDecision, "a choice is not applied: its row names no item");
                self.warnings.push(problem.at(row.place.clone()).remedy("write it in the row of its item"));
            }
            None
        };
        self.carried.leftovers.push(Leftover { row, attention });
    }

    /// The sheet of what is open in `documents`, which must have taken in the responses.
    pub fn into_next(self, documents: &[AdjudicatedDocument]) -> Result<NextSheet> {
        let bytes = self.file.format.write(&lay_out(self.carried, documents), &self.file.path)?;
        Ok(NextSheet { replaced: self.file, bytes })
    }
}

impl NextSheet {
    /// It gives a warning if it had to keep a copy of the old sheet.
    pub fn save(self, monitor: &dyn Monitor) -> Result<Option<Diagnostic>> {
        let SheetFile { path, seen, mut not_carried, .. } = self.replaced;
        if bytes_of(&path).is_some_and(|present| Some(present) != seen) {
            not_carried.push("what was saved while the command ran".into());
        }
        let mut warning = None;
        if !not_carried.is_empty() {
            let folder = keep_copies(std::slice::from_ref(&path), &path)?;
            let message = format!(
                "the new `{}` lacks {}; a copy of the old one is in `{}`",
                path.display(),
                listed(not_carried),
                folder.display()
            );
            warning = Some(
                Diagnostic::new(Code::Replaced, message).remedy("delete the copy if it holds nothing that you need"),
            );
        }
        save_bytes(&path, &self.bytes, monitor)?;
        Ok(warning)
    }
}

/// None unless it is a plain file: a pipe can be read only once.
fn bytes_of(path: &Path) -> Option<Vec<u8>> {
    if path.is_file() { fs::read(path).ok() } else { None }
}
