//! Writes a table as CSV.

use super::layout::{Cell, Layout, Purpose};

/// It tells spreadsheets that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn write(layout: &Layout) -> Vec<u8> {
    let header: Vec<Cell> = layout.columns.iter().map(|column| Cell::new(&column.title)).collect();
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in layout.heading.iter().chain([&header]) {
        writer.write_record(row.iter().map(field)).expect("writing to memory does not fail");
    }
    for row in &layout.rows {
        let fields = row.iter().zip(&layout.columns).map(|(cell, column)| match column.purpose {
            // So a row is one line, unless a person has broken it.
            Purpose::Informing => field(cell).replace('\n', "  "),
            Purpose::Filling | Purpose::Hidden | Purpose::Added => field(cell),
        });
        writer.write_record(fields).expect("writing to memory does not fail");
    }
    writer.into_inner().expect("writing to memory does not fail")
}

/// An apostrophe keeps a spreadsheet from running the cell as a formula.
fn field(cell: &Cell) -> String {
    let text = cell.text();
    if looks_like_formula(text) && cell.number().is_none() { format!("'{text}") } else { text.into() }
}

pub(super) fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '#'])
}
