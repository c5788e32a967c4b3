//! Pages as CSV, Markdown and LaTeX. Text from a corpus stays text in each.

use std::fmt::Write;

use super::page::{Cell, Grid, Page, percent};
use super::printable;

/// Tables follow each other after an empty line. Notes and the signature are comments after the last.
pub(super) fn csv(page: &Page) -> String {
    let mut tables = Vec::new();
    let mut notes = String::new();
    for block in &page.blocks {
        match block.table_or_note().as_ref() {
            Ok(grid) => tables.push(csv_table(grid)),
            Err(text) => notes += &csv_comment(text),
        }
    }
    tables.join("\n") + &notes + &csv_comment(&page.signature)
}

/// Without its dividers, no part of a comment can begin a cell of its own.
fn csv_comment(text: &str) -> String {
    format!("# {}\n", printable(text).replace([',', ';', '"'], ""))
}

/// A spreadsheet would run text that begins like a formula.
pub(crate) fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '#']) { format!("'{text}") } else { text }
}

fn csv_table(grid: &Grid) -> String {
    let field = |cell: &Cell| match cell {
        Cell::Text(text) => inert(text),
        Cell::Count(count) => count.to_string(),
        Cell::Marked(fraction) => percent(*fraction),
        Cell::Undefined => String::new(),
        cell => cell.text(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing rows of one length to memory cannot fail.
    _ = writer.write_record(grid.header.iter().map(|title| inert(title)));
    grid.rows.iter().for_each(|row| _ = writer.write_record(row.iter().map(field)));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

fn escape_markdown(text: &str) -> String {
    let escaped =
        |character: char| "\\`*_[]<>|&~$#!".contains(character).then_some('\\').into_iter().chain([character]);
    printable(text).chars().flat_map(escaped).collect()
}

pub(super) fn markdown(page: &Page) -> String {
    let mut out = String::new();
    let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    for block in &page.blocks {
        match block.table_or_note().as_ref() {
            Ok(grid) => {
                grid.title.iter().for_each(|title| _ = writeln!(out, "**{}**\n", escape_markdown(title)));
                out += &row(grid.header.iter().map(|title| escape_markdown(title)).collect());
                out += &row(grid
                    .text_columns()
                    .iter()
                    .map(|&is_text| if is_text { ":--" } else { "--:" }.into())
                    .collect());
                out.extend(
                    grid.rows.iter().map(|cells| row(cells.iter().map(|cell| escape_markdown(&cell.text())).collect())),
                );
            }
            Err(text) => _ = writeln!(out, "{}", escape_markdown(text)),
        }
        out.push('\n');
    }
    out + &format!("`{}`\n", printable(&page.signature).replace('`', "'"))
}

fn escape_latex(text: &str) -> String {
    let escaped = |character: char| match character {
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
    };
    printable(text).chars().map(escaped).collect()
}

/// Titles, notes and the signature are comments, so that the tables can be pasted as they are.
pub(super) fn latex(page: &Page) -> String {
    let mut out = String::new();
    let row = |cells: Vec<String>| format!("{} \\\\\n", cells.join(" & "));
    let cell = |cell: &Cell| match escape_latex(&cell.text()) {
        number if !cell.is_text() && number.starts_with('-') => format!("$-${}", &number[1..]),
        text => text,
    };
    // TeX reads `^^M` as a line's end, even in a comment.
    let comment = |text: &str| format!("% {}\n", printable(text).replace('^', "ˆ"));
    for block in &page.blocks {
        match block.table_or_note().as_ref() {
            Ok(grid) => {
                out.extend(grid.title.as_deref().map(comment));
                let columns: String =
                    grid.text_columns().iter().map(|&is_text| if is_text { 'l' } else { 'r' }).collect();
                _ = writeln!(out, "\\begin{{tabular}}{{{columns}}}\n\\toprule");
                out += &row(grid.header.iter().map(|title| escape_latex(title)).collect());
                out += "\\midrule\n";
                out.extend(grid.rows.iter().map(|cells| row(cells.iter().map(cell).collect())));
                out += "\\bottomrule\n\\end{tabular}\n";
            }
            Err(text) => out += &comment(text),
        }
    }
    out + &comment(&page.signature)
}
