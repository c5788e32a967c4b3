//! The rows of a sheet, as a spreadsheet saved them.

use corefkit::adjudicate::Cause;
use corefkit::internal::quoted;
use corefkit::internal::stored::Source;
use corefkit::{Choice, Code, Error, Place, Result};
use csv::StringRecord;

use super::columns::{FILLED, INFORMING, ItemName, NAMING, READING, bare};

/// A row in which a person wrote something.
#[derive(Default)]
pub(super) struct Row {
    pub place: Place,
    pub item: ItemName,
    /// The cell of the reading that was chosen; empty if none was.
    pub chosen: String,
    /// What `cause_cell` names, in a row with a choice.
    pub cause: Option<Cause>,
    pub cause_cell: String,
    pub note: String,
}

impl Row {
    /// Adds the cause and the note of another row on the same item.
    pub fn add_remarks(&mut self, other: &Self) {
        append_remark(&mut self.cause_cell, &other.cause_cell);
        append_remark(&mut self.note, &other.note);
    }
}

fn append_remark(cell: &mut String, remark: &str) {
    if remark.is_empty() || cell == remark {
        return;
    }
    if !cell.is_empty() {
        cell.push_str("; ");
    }
    cell.push_str(remark);
}

/// The rows in which a person wrote something.
pub(super) fn read(source: &Source) -> Result<Vec<Row>> {
    let text = source.text();
    // In many countries, spreadsheets divide by semicolons.
    let delimiter = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text.as_bytes());
    let header = Header::new(reader.headers().map_err(|error| malformed(source, &error))?);
    if let Some(missing) = header.missing_title() {
        let message = format!("this is not a sheet of open items: its first line has no column `{missing}`");
        return Err(refusal(source, line_at(source, None), message, "restore the column, or name a new file"));
    }
    let mut rows = Vec::new();
    for record in reader.records() {
        let cells = record.map_err(|error| malformed(source, &error))?;
        let saved = SavedRow { source, header: &header, line: line_at(source, cells.position()), cells };
        saved.refuse_foreign_cells()?;
        if saved.is_filled_in() {
            rows.push(saved.parse()?);
        }
    }
    Ok(rows)
}

/// The first line. Columns are found by their titles, in any order and case.
struct Header {
    titles: Vec<String>,
    /// For each column, whether the next sheet will have it too.
    is_kept: Vec<bool>,
}

impl Header {
    fn new(cells: &StringRecord) -> Self {
        let mut header = Self { titles: Vec::new(), is_kept: Vec::new() };
        for cell in cells {
            let title = cell.trim().to_lowercase();
            header.is_kept.push(is_known_title(&title) && !header.titles.contains(&title));
            header.titles.push(title);
        }
        header
    }

    fn column(&self, title: &str) -> Option<usize> {
        self.titles.iter().position(|candidate| candidate == title)
    }

    /// The first title that a sheet must have, and this one lacks.
    fn missing_title(&self) -> Option<&'static str> {
        FILLED.into_iter().chain(NAMING).find(|title| self.column(title).is_none())
    }

    /// A row may be longer than the header. Its further cells are not kept.
    fn keeps(&self, column: usize) -> bool {
        self.is_kept.get(column) == Some(&true)
    }
}

fn is_known_title(title: &str) -> bool {
    FILLED.contains(&title) || NAMING.contains(&title) || INFORMING.contains(&title) || title.starts_with(READING)
}

/// A row's cells as they are in the file.
struct SavedRow<'a> {
    source: &'a Source<'a>,
    header: &'a Header,
    /// The line on which it begins, for messages.
    line: &'a str,
    cells: StringRecord,
}

impl SavedRow<'_> {
    /// Empty if there is no such column, or the row ends before it.
    fn cell(&self, title: &str) -> &str {
        let cell = self.header.column(title).and_then(|column| self.cells.get(column));
        bare(cell.unwrap_or(""))
    }

    fn is_filled_in(&self) -> bool {
        FILLED.iter().any(|title| !self.cell(title).is_empty())
    }

    /// The sheet is about to be written again, without the columns that a person added.
    fn refuse_foreign_cells(&self) -> Result<()> {
        for (column, cell) in self.cells.iter().enumerate() {
            if !self.header.keeps(column) && !cell.trim().is_empty() {
                let message = format!("{} in column {} would be lost", quoted(cell), column + 1);
                return Err(self.refusal(message, "move what the column holds to `note`"));
            }
        }
        Ok(())
    }

    fn parse(&self) -> Result<Row> {
        let chosen = self.chosen_reading()?;
        // Without a choice, the cause is only a remark, and may be anything.
        let cause = if chosen.is_empty() { None } else { self.cause()? };
        Ok(Row {
            place: self.source.place(self.source.line_of(self.line)),
            item: ItemName {
                document: self.cell("document").into(),
                word: self.cell("word").into(),
                kind: self.cell("kind").into(),
                context: self.cell("context").into(),
            },
            chosen: chosen.into(),
            cause,
            cause_cell: self.cell("cause").into(),
            note: self.cell("note").into(),
        })
    }

    /// The cell of the reading whose number is under `choice`. Empty if nothing is.
    fn chosen_reading(&self) -> Result<&str> {
        let choice = self.cell("choice");
        if choice.is_empty() {
            return Ok("");
        }
        // Data frames write 2 as 2.0.
        if let Ok(number) = choice.parse::<f64>() {
            let chosen = self.cell(&format!("{READING}{number}"));
            if !chosen.is_empty() {
                return Ok(chosen);
            }
        }
        let message = format!("{} is not the number of one of the readings", quoted(choice));
        Err(self.refusal(message, "write the number of a reading, such as 1 for `reading 1`"))
    }

    fn cause(&self) -> Result<Option<Cause>> {
        let cell = self.cell("cause");
        if cell.is_empty() {
            return Ok(None);
        }
        let Ok(cause) = Cause::from_name(&cell.to_lowercase()) else {
            let message = format!("{} is not a known cause", quoted(cell));
            return Err(self.refusal(message, "write mistake, structural or referential"));
        };
        Ok(Some(cause))
    }

    fn refusal(&self, message: String, remedy: &str) -> Error {
        refusal(self.source, self.line, message, remedy)
    }
}

/// The line on which the record at `position` begins. Without a position, the first line that is not empty.
fn line_at<'a>(source: &'a Source, position: Option<&csv::Position>) -> &'a str {
    let text = source.text();
    let rest = position.and_then(|position| text.get(position.byte() as usize..)).unwrap_or(text);
    // A record's position may be that of the line end before it.
    let rest = rest.trim_start_matches(['\r', '\n']);
    source.lines(rest).next().unwrap_or(rest)
}

fn malformed(source: &Source, error: &csv::Error) -> Error {
    refusal(source, line_at(source, error.position()), error.to_string(), "save it as CSV")
}

fn refusal(source: &Source, line: &str, message: String, remedy: &str) -> Error {
    source.problem(Code::Syntax, line, message).remedy(remedy).into()
}
