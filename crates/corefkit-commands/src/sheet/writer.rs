//! Lays out the next sheet: the open items, and then the rows that must not be lost.

use corefkit::adjudicate::{AdjudicatedDocument, Item, ItemId, Status};
use foldhash::HashMap;

use super::cells::{Cells, add_key, item_cells};
use super::columns::Field;
use super::rows::{AddedCells, Row};
use super::table::{Cell, Column, Layout, Purpose, SavedRow};

/// Even a sheet without open items has this many columns for readings.
const FEWEST_READINGS: usize = 2;

const ADDED_WIDTH: u8 = 20;

const SETTLED: &str = "Settled. The row stays for what you added to it.";

/// What goes from one sheet to the next, rather than to the decisions.
#[derive(Default)]
pub(super) struct Carried {
    pub heading: Vec<SavedRow>,
    pub added_titles: Vec<String>,
    /// The cells in added columns, for each item that has any.
    pub added: HashMap<ItemId, AddedCells>,
    /// For each of those items, in order, a row to show should the item be gone.
    pub added_rows: Vec<(ItemId, Row)>,
    pub leftovers: Vec<Leftover>,
}

/// A row that stays as it is.
pub(super) struct Leftover {
    pub row: Row,
    /// Why it does. A person's own row needs no reason.
    pub attention: Option<String>,
}

struct NextRow {
    cells: Cells,
    added: AddedCells,
}

pub(super) fn lay_out(mut carried: Carried, documents: &[AdjudicatedDocument]) -> Layout {
    let mut open = Vec::new();
    let mut settled = Vec::new();
    for document in documents {
        for item in &document.items {
            if item.status == Status::Open {
                open.push((item, document));
            } else if carried.added.contains_key(&item.id) {
                settled.push((item, document));
            }
        }
    }
    open.sort_by_cached_key(|(item, _)| item.urgency());

    let mut rows = Vec::new();
    for (item, document) in open.into_iter().chain(settled) {
        let cells = item_cells(item, document.document.text(), attention(item));
        rows.push(NextRow { cells, added: carried.added.remove(&item.id).unwrap_or_default() });
    }
    for (id, row) in carried.added_rows {
        if let Some(added) = carried.added.remove(&id) {
            rows.push(row_of_closed_item(row, added));
        }
    }
    rows.extend(carried.leftovers.into_iter().map(leftover_row));
    arrange(&carried.heading, &carried.added_titles, rows)
}

fn attention(item: &Item) -> &str {
    if item.status == Status::Open { item.reopened.as_deref().unwrap_or("") } else { SETTLED }
}

/// Its answer is in the decisions, and has ended the item or made it moot.
fn row_of_closed_item(mut row: Row, added: AddedCells) -> NextRow {
    row.cells.remove(&Field::Choice);
    row.cells.remove(&Field::TestAnswer);
    leftover_row(Leftover { row: Row { added, ..row }, attention: Some(SETTLED.into()) })
}

fn leftover_row(Leftover { row, attention }: Leftover) -> NextRow {
    let mut cells = Cells::new();
    for (field, text) in row.cells {
        let is_number = matches!(field, Field::Choice | Field::Provisional | Field::Word);
        cells.insert(field, if is_number { Cell::number_or_text(&text) } else { Cell::new(&text) });
    }
    if let Some(attention) = attention {
        cells.insert(Field::Attention, Cell::new(&attention));
    }
    if let Some(key) = row.key {
        add_key(&mut cells, key);
    }
    NextRow { cells, added: row.added }
}

fn arrange(heading: &[SavedRow], added_titles: &[String], rows: Vec<NextRow>) -> Layout {
    let reading_count = Field::reading_count(rows.iter().flat_map(|row| row.cells.keys()));
    let fields = Field::all(reading_count.max(FEWEST_READINGS));
    let mut columns: Vec<Column> = fields.iter().map(|field| field.column()).collect();
    for title in added_titles {
        columns.push(Column { title: title.clone(), width: ADDED_WIDTH, purpose: Purpose::Added });
    }
    let mut layout = Layout { heading: heading.iter().map(heading_cells).collect(), columns, rows: Vec::new() };
    for NextRow { mut cells, added } in rows {
        let mut line: Vec<Cell> = fields.iter().map(|field| cells.remove(field).unwrap_or_default()).collect();
        for place in 0..added_titles.len() {
            line.push(added.get(&place).map_or(Cell::default(), |text| Cell::number_or_text(text)));
        }
        layout.rows.push(line);
    }
    layout
}

fn heading_cells(row: &SavedRow) -> Vec<Cell> {
    let mut cells = Vec::new();
    for cell in &row.cells {
        cells.resize(cell.column.max(cells.len()), Cell::default());
        cells.push(Cell::number_or_text(&cell.text));
    }
    cells
}
