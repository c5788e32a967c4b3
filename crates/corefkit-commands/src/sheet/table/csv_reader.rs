//! Reads a CSV file, however its cells are divided.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use corefkit::internal::stored::{self, Source};
use corefkit::{Code, Diagnostic, Input, Place, Result};

use super::csv_writer::looks_like_formula;
use super::saved::{IsHeader, SavedRow, SavedTable};

/// In many countries, spreadsheets divide by semicolons.
const DELIMITERS: [u8; 3] = *b",;\t";

/// How `.xlsx` and `.ods` files begin, and how `.xls` files do.
const WORKBOOK_SIGNATURES: [[u8; 4]; 2] = [*b"PK\x03\x04", *b"\xd0\xcf\x11\xe0"];

pub(super) fn read(path: &Path, is_header: IsHeader) -> Result<SavedTable> {
    if is_workbook(path) {
        let problem = Diagnostic::new(Code::Syntax, "this is a workbook, but its name says that it is CSV");
        let remedy = "save it as .xlsx, and give --items that name";
        return Err(problem.at(Place::file(path.display().to_string())).remedy(remedy).into());
    }
    stored::parse(&Input::path(path), |source| parse(source, is_header))
}

/// A file that cannot be opened is reported when it is read.
fn is_workbook(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && WORKBOOK_SIGNATURES.contains(&start)
}

/// The delimiter is the one that gives a header. A title above that may have any of the others.
fn parse(source: &Source, is_header: IsHeader) -> Result<SavedTable> {
    let (declared, body) = split_off_declaration(source);
    let mut table = SavedTable::default();
    for delimiter in declared.into_iter().chain(DELIMITERS) {
        table.rows = split(source, body, delimiter)?;
        if table.rows.iter().any(is_header) {
            break;
        }
    }
    Ok(table)
}

/// The delimiter that a first line such as `sep=;` names, and the text after that line.
fn split_off_declaration<'a>(source: &'a Source) -> (Option<u8>, &'a str) {
    let text = source.text();
    let first_line = source.lines(text).next().unwrap_or(text);
    if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, rest @ ..] =
        first_line.trim_start_matches('"').as_bytes()
        // A spreadsheet that took the line for a row has quoted it, or filled it up with empty cells.
        && rest.iter().all(|byte| *byte == b'"' || DELIMITERS.contains(byte))
    {
        return (Some(*delimiter), &text[first_line.len()..]);
    }
    (None, text)
}

fn split(source: &Source, body: &str, delimiter: u8) -> Result<Vec<SavedRow>> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(body.as_bytes());
    let mut rows = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|error| {
            let place = place_of(source, body, error.position());
            Diagnostic::new(Code::Syntax, error.to_string()).at(place).remedy("save it as CSV")
        })?;
        let mut row = SavedRow::new(place_of(source, body, record.position()));
        for (column, field) in record.iter().enumerate() {
            row.push(column, unguarded(field));
        }
        if !row.cells.is_empty() {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Without the apostrophe before what looks like a formula. Some spreadsheets drop that, and others keep it.
fn unguarded(field: &str) -> &str {
    match field.strip_prefix('\'') {
        Some(rest) if looks_like_formula(rest) => rest,
        _ => field,
    }
}

fn place_of(source: &Source, body: &str, position: Option<&csv::Position>) -> Place {
    let rest = position.and_then(|position| body.get(position.byte() as usize..)).unwrap_or(body);
    // A record's position may be that of the line end before it.
    source.place(source.line_of(rest.trim_start_matches(['\r', '\n'])))
}
