//! Pages as CSV. Text from a corpus never becomes a formula.

use crate::grid::{Cell, Grid};
use crate::page::{Page, TableOrNote};
use crate::wording::{percent, printable};

/// Tables follow each other after an empty line. Notes and the signature are comments after the last.
pub(crate) fn write(page: &Page) -> String {
    let mut tables = Vec::new();
    let mut notes = String::new();
    for section in &page.sections {
        match section.table_or_note() {
            TableOrNote::Table(grid) => tables.push(table(&grid)),
            TableOrNote::Note(text) => notes += &comment(text),
        }
    }
    tables.join("\n") + &notes + &comment(&page.signature)
}

/// Without its dividers, no part of a comment can begin a cell of its own.
fn comment(text: &str) -> String {
    format!("# {}\n", printable(text).replace([',', ';', '"'], ""))
}

/// `text` as a cell that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '#']) { format!("'{text}") } else { text }
}

fn table(grid: &Grid) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory fails only for a row of another length, which no result makes.
    _ = writer.write_record(grid.header.iter().map(|title| inert(title)));
    for row in &grid.rows {
        _ = writer.write_record(row.iter().map(field));
    }
    let bytes = writer.into_inner().expect("flushing to memory cannot fail");
    String::from_utf8(bytes).expect("only strings were written")
}

/// Numbers are bare, so that programs can read them.
fn field(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => inert(text),
        Cell::Count(count) => count.to_string(),
        Cell::Marked(fraction) => percent(*fraction),
        Cell::Undefined => String::new(),
        Cell::Number(..) | Cell::Percent(_) | Cell::Blank => cell.text(),
    }
}
