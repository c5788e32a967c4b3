//! Writes a sheet as CSV.

use corefkit::adjudicate::AdjudicatedDispute;
use corefkit::disputes::Outcome;
use corefkit_report::inert;

use super::columns::{FILLED, INFORMING, ItemName, NAMING, READING};
use super::readings::reading_cells;
use super::rows::Row;

/// It tells spreadsheets that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Even a sheet without open items has this many columns for readings.
const FEWEST_READINGS: usize = 2;

pub(super) struct SheetWriter {
    csv: csv::Writer<Vec<u8>>,
    /// The number of cells in every line.
    width: usize,
}

impl SheetWriter {
    /// Writes the titles, with enough columns for the readings of each `open` item.
    pub fn new(open: &[AdjudicatedDispute]) -> Self {
        let most_readings =
            open.iter().map(|adjudicated| adjudicated.dispute.readings.len()).fold(FEWEST_READINGS, usize::max);
        let mut titles: Vec<String> = FILLED.into_iter().chain(NAMING).chain(INFORMING).map(String::from).collect();
        titles.extend((1..=most_readings).map(|number| format!("{READING}{number}")));
        let mut writer = Self { csv: csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK)), width: titles.len() };
        writer.write_line(titles);
        writer
    }

    /// Writes the row of an open item, with the cause and the note of its `remark` in the last sheet.
    pub fn write_open(&mut self, adjudicated: &AdjudicatedDispute, remark: Option<Row>) {
        let item = ItemName::new(&adjudicated.dispute);
        let row = match remark {
            Some(remark) => Row { item, ..remark },
            None => Row { item, ..Row::default() },
        };
        let provisional = match adjudicated.reading {
            Some(reading) => (reading + 1).to_string(),
            None => String::new(),
        };
        self.write_row(row, provisional, rule_cell(adjudicated), reading_cells(&adjudicated.dispute));
    }

    /// Writes a row of the last sheet that fits no open item. The reason goes under `rule`.
    pub fn write_leftover(&mut self, row: Row, reason: String) {
        let readings = [row.chosen.clone()];
        self.write_row(row, String::new(), reason, readings);
    }

    fn write_row(&mut self, row: Row, provisional: String, rule: String, readings: impl IntoIterator<Item = String>) {
        // Only a leftover row has a choice, and the chosen reading is the only one that it keeps.
        let choice = if row.chosen.is_empty() { "" } else { "1" };
        let ItemName { document, word, kind, context } = row.item;
        let mut cells = vec![choice.into(), row.cause_cell, row.note, document, word, kind, context, provisional, rule];
        cells.extend(readings);
        self.write_line(cells);
    }

    fn write_line(&mut self, mut cells: Vec<String>) {
        cells.resize(self.width, String::new());
        self.csv
            .write_record(cells.iter().map(|cell| inert(cell)))
            .expect("lines of one width can be written to memory");
    }

    pub fn finish(self) -> String {
        let bytes = self.csv.into_inner().expect("writing to memory does not fail");
        String::from_utf8(bytes).expect("every cell is UTF-8")
    }
}

/// Why the gold has its provisional reading.
fn rule_cell(adjudicated: &AdjudicatedDispute) -> String {
    let verdict = &adjudicated.dispute.verdict;
    let is_preference_overruled =
        matches!(verdict.outcome, Outcome::Preferred) && adjudicated.reading != Some(verdict.reading);
    if is_preference_overruled { "consensus".into() } else { format!("{}: {}", verdict.rule, verdict.evidence) }
}
