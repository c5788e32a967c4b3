//! Pages for a terminal.

use anstyle::Style as Ansi;
use unicode_width::UnicodeWidthStr;

use crate::cases::{CaseLine, Cases, ListedCase};
use crate::grid::{Cell, Grid};
use crate::page::{Page, Section};
use crate::wording::printable;
use corefkit::align::Quote;

/// Paragraphs are wrapped to this width.
const WIDTH: usize = 100;

const COLUMN_GAP: &str = "  ";

const PLAIN: Ansi = Ansi::new();

/// How text is made to stand out, or to recede.
#[derive(Clone, Copy)]
pub(crate) struct Emphasis {
    bold: Ansi,
    dim: Ansi,
}

impl Emphasis {
    pub const ANSI: Self = Self { bold: PLAIN.bold(), dim: PLAIN.dimmed() };
    pub const NONE: Self = Self { bold: PLAIN, dim: PLAIN };
}

pub(crate) fn write(page: &Page, emphasis: Emphasis) -> String {
    let mut screen = Screen { out: String::new(), emphasis };
    for section in &page.sections {
        match section {
            Section::Table(grid) => screen.table(grid),
            Section::Cases(list) => screen.cases(list),
            Section::Note(text) => screen.line(&wrapped(&printable(text), WIDTH)),
        }
        screen.line("");
    }
    screen.line(&styled(&printable(&page.signature), emphasis.dim));
    screen.out
}

fn styled(text: &str, style: Ansi) -> String {
    format!("{style}{text}{style:#}")
}

/// What is written so far.
struct Screen {
    out: String,
    emphasis: Emphasis,
}

impl Screen {
    fn line(&mut self, text: &str) {
        self.out.push_str(text);
        self.out.push('\n');
    }

    fn title(&mut self, title: &str) {
        self.line(&styled(&printable(title), self.emphasis.bold));
    }

    fn cases(&mut self, list: &Cases) {
        self.title(&list.title);
        for (case, number) in list.cases.iter().zip(1..) {
            self.line("");
            self.case(number, case);
        }
    }

    fn case(&mut self, number: usize, case: &ListedCase) {
        self.line(&format!("{number:>2}. {}", printable(&case.heading)));
        self.line(&format!("    {}", self.quote(&case.quote, PLAIN)));
        let label_width = case.lines.iter().map(|line| printable(&line.label).width()).max().unwrap_or(0);
        for CaseLine { label, text, other_place } in &case.lines {
            let label = printable(label);
            let colon = if label.is_empty() { ' ' } else { ':' };
            let padding = " ".repeat(label_width - label.width());
            let indent = " ".repeat(label_width + 6);
            let text = wrapped(&printable(text), WIDTH.saturating_sub(indent.len()).max(WIDTH / 2));
            self.line(&format!("    {label}{colon}{padding} {}", text.replace('\n', &format!("\n{indent}"))));
            if let Some(quote) = other_place {
                self.line(&format!("{indent}{}", self.quote(quote, self.emphasis.dim)));
            }
        }
    }

    fn quote(&self, quote: &Quote, context_style: Ansi) -> String {
        let before = styled(&printable(&quote.before), context_style);
        let mention = styled(&format!("[{}]", printable(&quote.text)), self.emphasis.bold);
        let after = styled(&printable(&quote.after), context_style);
        format!("{before}{mention}{after}")
    }

    fn table(&mut self, grid: &Grid) {
        let columns = Column::lay_out(grid);
        if let Some(title) = &grid.title {
            self.title(title);
        }
        let header: Vec<Cell> = grid.header.iter().map(Cell::from).collect();
        self.line(&table_line(&header, &columns));
        let gaps = COLUMN_GAP.len() * (columns.len() - 1);
        let width = columns.iter().map(|column| column.width).sum::<usize>() + gaps;
        self.line(&styled(&"─".repeat(width), self.emphasis.dim));
        for (place, row) in grid.rows.iter().enumerate() {
            let style = if grid.headline == Some(place) { self.emphasis.bold } else { PLAIN };
            self.line(&styled(&table_line(row, &columns), style));
        }
    }
}

/// `text` with a line end for each space after which the next word does not fit.
fn wrapped(text: &str, width: usize) -> String {
    let mut out = String::new();
    let mut line_width = 0;
    for word in text.split(' ') {
        if line_width > 0 {
            if line_width + 1 + word.width() <= width {
                out.push(' ');
                line_width += 1;
            } else {
                out.push('\n');
                line_width = 0;
            }
        }
        out.push_str(word);
        line_width += word.width();
    }
    out
}

/// How one column of a table is set.
struct Column {
    is_text: bool,
    has_marks: bool,
    width: usize,
}

impl Column {
    fn lay_out(grid: &Grid) -> Vec<Self> {
        let mut columns = Vec::new();
        for (place, (title, is_text)) in grid.header.iter().zip(grid.text_columns()).enumerate() {
            let cells = grid.rows.iter().map(|row| &row[place]);
            let mut column = Self { is_text, has_marks: cells.clone().any(is_marked), width: 0 };
            column.width = column.text_of(&title.into()).width();
            for cell in cells {
                column.width = column.width.max(column.text_of(cell).width());
            }
            columns.push(column);
        }
        columns
    }

    /// A mark hangs to the right of the digits, so the other cells leave a space for it.
    fn text_of(&self, cell: &Cell) -> String {
        let mut text = printable(&cell.text());
        if self.has_marks && !is_marked(cell) {
            text.push(' ');
        }
        text
    }
}

fn is_marked(cell: &Cell) -> bool {
    matches!(cell, Cell::Marked(_))
}

fn table_line(cells: &[Cell], columns: &[Column]) -> String {
    let mut line = String::new();
    for (cell, column) in cells.iter().zip(columns) {
        let text = column.text_of(cell);
        let padding = " ".repeat(column.width - text.width());
        if column.is_text {
            line += &text;
            line += &padding;
        } else {
            line += &padding;
            line += &text;
        }
        line += COLUMN_GAP;
    }
    line.truncate(line.trim_end().len());
    line
}
