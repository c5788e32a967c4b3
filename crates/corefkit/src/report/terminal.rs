//! Pages for a terminal.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::page::{Block, Cases, Cell, Grid, Page};
use crate::align::Quote;

/// Paragraphs are wrapped to this width.
const WIDTH: usize = 100;

/// `text` with a visible stand-in for each character that could steer a terminal.
pub fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}

pub(super) fn write(page: &Page, styled: bool) -> String {
    let [bold, dim] =
        [Style::new().bold(), Style::new().dimmed()].map(|style| if styled { style } else { Style::new() });
    let mut out = String::new();
    for block in &page.blocks {
        match block {
            Block::Table(grid) => table(&mut out, grid, bold, dim),
            Block::Cases(list) => cases(&mut out, list, bold, dim),
            Block::Note(text) => paragraph(&mut out, &printable(text)),
        }
        out.push('\n');
    }
    _ = writeln!(out, "{dim}{}{dim:#}", printable(&page.signature));
    out
}

fn cases(out: &mut String, list: &Cases, bold: Style, dim: Style) {
    let quoted = |quote: &Quote, around: Style| {
        let [before, text, after] = [&quote.before, &quote.text, &quote.after].map(|part| printable(part));
        format!("{around}{before}{around:#}{bold}[{text}]{bold:#}{around}{after}{around:#}")
    };
    _ = writeln!(out, "{bold}{}{bold:#}", printable(&list.title));
    for (case, number) in list.cases.iter().zip(1..) {
        _ = writeln!(out, "\n{number:>2}. {}\n    {}", printable(&case.heading), quoted(&case.quote, Style::new()));
        let width = case.lines.iter().map(|(label, ..)| printable(label).width()).max().unwrap_or(0);
        for (label, text, quote) in &case.lines {
            let label = printable(label);
            let colon = if label.is_empty() { ' ' } else { ':' };
            _ = writeln!(out, "    {label}{colon}{} {}", " ".repeat(width - label.width()), printable(text));
            quote.iter().for_each(|quote| _ = writeln!(out, "    {}  {}", " ".repeat(width), quoted(quote, dim)));
        }
    }
}

fn paragraph(out: &mut String, text: &str) {
    let mut used = 0;
    for word in text.split(' ') {
        if used > 0 {
            let fits = used + 1 + word.width() <= WIDTH;
            out.push(if fits { ' ' } else { '\n' });
            used = if fits { used + 1 } else { 0 };
        }
        out.push_str(word);
        used += word.width();
    }
    out.push('\n');
}

fn table(out: &mut String, grid: &Grid, bold: Style, dim: Style) {
    let is_text = grid.text_columns();
    let is_marked = |cell: &Cell| matches!(cell, Cell::Marked(_));
    let has_marks: Vec<bool> =
        (0..is_text.len()).map(|column| grid.rows.iter().any(|row| is_marked(&row[column]))).collect();
    // A mark hangs to the right of the digits, which stay in line.
    let shown = |(column, cell): (usize, &Cell)| {
        printable(&cell.text()) + if has_marks[column] && !is_marked(cell) { " " } else { "" }
    };
    let header: Vec<Cell> = grid.header.iter().map(Cell::from).collect();
    let lines: Vec<Vec<String>> =
        [&header].into_iter().chain(&grid.rows).map(|row| row.iter().enumerate().map(shown).collect()).collect();
    let widths: Vec<usize> =
        (0..is_text.len()).map(|column| lines.iter().map(|line| line[column].width()).max().unwrap_or(0)).collect();
    if let Some(title) = &grid.title {
        _ = writeln!(out, "{bold}{}{bold:#}", printable(title));
    }
    for (number, cells) in lines.iter().enumerate() {
        let mut line = String::new();
        for ((cell, width), &is_text) in cells.iter().zip(&widths).zip(&is_text) {
            let padding = " ".repeat(width - cell.width());
            line.extend(if is_text { [cell, &padding, "  "] } else { [&padding, cell.as_str(), "  "] });
        }
        let style = if number > 0 && grid.headline == Some(number - 1) { bold } else { Style::new() };
        _ = writeln!(out, "{style}{}{style:#}", line.trim_end());
        if number == 0 {
            _ = writeln!(out, "{dim}{}{dim:#}", "─".repeat(widths.iter().sum::<usize>() + 2 * (widths.len() - 1)));
        }
    }
}
