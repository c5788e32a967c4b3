//! Pages as Markdown. Text from a corpus never becomes markup.

use crate::grid::Grid;
use crate::page::{Page, TableOrNote};
use crate::wording::printable;

const SPECIAL: &str = "\\`*_[]<>|&~$#!";

pub(crate) fn write(page: &Page) -> String {
    let mut out = String::new();
    for section in &page.sections {
        match section.table_or_note() {
            TableOrNote::Table(grid) => out += &table(&grid),
            TableOrNote::Note(text) => out += &format!("{}\n", escape(text)),
        }
        out.push('\n');
    }
    out + &format!("`{}`\n", printable(&page.signature).replace('`', "'"))
}

fn table(grid: &Grid) -> String {
    let mut out = String::new();
    if let Some(title) = &grid.title {
        out += &format!("**{}**\n\n", escape(title));
    }
    out += &row(grid.header.iter().map(|title| escape(title)));
    let alignments = grid.text_columns().into_iter().map(|is_text| if is_text { ":--" } else { "--:" });
    out += &row(alignments.map(String::from));
    for cells in &grid.rows {
        out += &row(cells.iter().map(|cell| escape(&cell.text())));
    }
    out
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if SPECIAL.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
