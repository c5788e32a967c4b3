//! Pages as LaTeX. Text from a corpus never becomes a command.

use crate::grid::{Cell, Grid};
use crate::page::{Page, TableOrNote};
use crate::wording::printable;

/// Titles, notes and the signature are comments, so that the tables can be pasted as they are.
pub(crate) fn write(page: &Page) -> String {
    let mut out = String::new();
    for section in &page.sections {
        match section.table_or_note() {
            TableOrNote::Table(grid) => out += &table(&grid),
            TableOrNote::Note(text) => out += &comment(text),
        }
    }
    out + &comment(&page.signature)
}

fn comment(text: &str) -> String {
    // TeX reads `^^M` as a line's end, even in a comment.
    format!("% {}\n", printable(text).replace('^', "ˆ"))
}

fn table(grid: &Grid) -> String {
    let mut out = String::new();
    if let Some(title) = &grid.title {
        out += &comment(title);
    }
    let alignments: String = grid.text_columns().into_iter().map(|is_text| if is_text { 'l' } else { 'r' }).collect();
    out += &format!("\\begin{{tabular}}{{{alignments}}}\n\\toprule\n");
    out += &row(grid.header.iter().map(|title| escape(title)));
    out += "\\midrule\n";
    for cells in &grid.rows {
        out += &row(cells.iter().map(cell_text));
    }
    out + "\\bottomrule\n\\end{tabular}\n"
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("{} \\\\\n", cells.collect::<Vec<_>>().join(" & "))
}

/// A negative number gets a true minus sign.
fn cell_text(cell: &Cell) -> String {
    let text = escape(&cell.text());
    match text.strip_prefix('-') {
        Some(digits) if !cell.is_text() => format!("$-${digits}"),
        _ => text,
    }
}

fn escape(text: &str) -> String {
    printable(text).chars().map(escape_character).collect()
}

fn escape_character(character: char) -> String {
    match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        // After a row's end, LaTeX would read these as its arguments.
        '[' | ']' | '*' => format!("{{{character}}}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '³' => "$^3$".into(),
        _ => character.into(),
    }
}
