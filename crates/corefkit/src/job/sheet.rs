//! The open items as a spreadsheet, which a person fills in.

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashMap;

use crate::adjudicate::{Cause, Decision, Question};
use crate::report::{bracketed, inert};
use crate::source::{Source, stored};
use crate::{Choice, Code, Diagnostic, Input, Result};

const HEADER: [&str; 9] = ["choice", "cause", "note", "document", "word", "kind", "context", "provisional", "rule"];

/// The columns that a person fills in, and after those the ones that say which item a row is.
const FILLED: usize = 3;
const NAMING: usize = 4;

/// What a sheet says.
#[derive(Default)]
pub(crate) struct Sheet {
    pub decisions: Vec<Decision>,
    /// The cause and note of rows without a choice, by their item.
    remarks: BTreeMap<Vec<String>, [String; 2]>,
}

fn name(question: &Question) -> Vec<String> {
    let (item, quote) = (&question.item, &question.item.mention);

    let cells = [item.document.clone(), (quote.nodes[0] + 1).to_string(), item.kind.to_string(), bracketed(quote)];
    cells.iter().map(|cell| bare(&inert(cell)).into()).collect()
}

/// Spreadsheets drop or keep the apostrophe that makes a cell inert.
fn bare(cell: &str) -> &str {
    cell.trim().trim_start_matches(['\'', ' '])
}

fn readings(question: &Question) -> impl Iterator<Item = String> {
    question.item.readings.iter().map(|own| format!("{}: {}", own.annotators.join(", "), own.reading))
}

impl Sheet {
    /// The answers at `path` to `questions`; none if there is no such file yet. A row that cannot be used is an error.
    pub fn read<'a>(path: &Path, questions: impl Iterator<Item = &'a Question>) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let questions: HashMap<_, _> =
            questions.filter(|own| !own.answers.is_empty()).map(|own| (name(own), own)).collect();
        stored::parse(&Input::path(path), |source| Self::parse(source, &questions))
    }

    fn parse(source: &Source, questions: &HashMap<Vec<String>, &Question>) -> Result<Self> {
        let refusal = |line: u64, message: String, remedy: &str| {
            Diagnostic::new(Code::Syntax, message).at(source.place(line as u32)).remedy(remedy)
        };
        // In many countries, spreadsheets divide by semicolons.
        let delimiter = source.text().bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(source.text().as_bytes());
        if !reader.headers().is_ok_and(|header| header.iter().take(HEADER.len()).map(str::trim).eq(HEADER)) {
            return Err(
                refusal(1, "this is no sheet of open items".into(), "restore its columns, or name a new file").into()
            );
        }
        let is_added = |title: &&str| !title.trim().is_empty() && !title.starts_with("reading ");
        if let Some(title) = reader.headers().ok().and_then(|header| header.iter().skip(HEADER.len()).find(is_added)) {
            return Err(
                refusal(1, format!("the column `{title}` would be lost"), "move what it holds to `note`").into()
            );
        }
        let mut sheet = Self::default();
        for row in reader.records() {
            let row = row.map_err(|error| {
                refusal(error.position().map_or(0, csv::Position::line), error.to_string(), "save it as CSV")
            })?;
            let (line, cell) = (row.position().map_or(0, csv::Position::line), |column: usize| {
                bare(row.get(column).unwrap_or_default())
            });
            let item: Vec<String> = (FILLED..FILLED + NAMING).map(|column| cell(column).into()).collect();
            if cell(0).is_empty() {
                sheet.remarks.extend(
                    Some((item, [cell(1).into(), cell(2).into()])).filter(|_| cell(1).len() + cell(2).len() > 0),
                );
                continue;
            }
            let chosen = cell(0)
                .parse::<usize>()
                .ok()
                .filter(|&number| (1..row.len()).contains(&number))
                .map(|number| cell(HEADER.len() + number - 1));
            let Some(chosen) = chosen.filter(|reading| !reading.is_empty()) else {
                return Err(refusal(
                    line,
                    format!("`{}` is not the number of one of the readings", cell(0)),
                    "write 1 for the first",
                )
                .into());
            };
            let answer = questions
                .get(&item)
                .and_then(|own| own.answers.get(readings(own).position(|reading| bare(&inert(&reading)) == chosen)?));
            let changed = || {
                refusal(line, "this item is not open any more, or its readings have changed".into(), "clear its choice")
            };
            let unknown =
                |_| refusal(line, format!("`{}` is no cause", cell(1)), "write mistake, structural or referential");
            let cause = (!cell(1).is_empty())
                .then(|| Cause::from_name(&cell(1).to_lowercase()))
                .transpose()
                .map_err(unknown)?;
            let note = (!cell(2).is_empty()).then(|| cell(2).into());
            sheet.decisions.push(Decision { cause, note, ..answer.ok_or_else(changed)?.clone() });
        }
        Ok(sheet)
    }

    /// A sheet of what is `open` now, with this one's remarks. Those on other items come last.
    pub fn write(mut self, open: &[Question]) -> String {
        let most = open.iter().map(|question| question.item.readings.len()).max().unwrap_or(0);
        let header = HEADER.map(String::from).into_iter().chain((1..=most).map(|number| format!("reading {number}")));
        let row = |question: &Question| {
            let (item, verdict) = (name(question), &question.item.verdict);
            let remarks = self.remarks.remove(&item).unwrap_or_default();
            let provisional = question.reading.map(|reading| (reading + 1).to_string()).unwrap_or_default();
            let rule = format!("{}: {}", verdict.rule, verdict.evidence);
            let readings = readings(question).chain(std::iter::repeat(String::new())).take(most);
            [String::new()].into_iter().chain(remarks).chain(item).chain([provisional, rule]).chain(readings).collect()
        };
        let mut rows: Vec<Vec<String>> = [header.collect()].into_iter().chain(open.iter().map(row)).collect();
        let closed = |(item, remarks): (Vec<String>, [String; 2])| {
            [&[String::new()][..], &remarks, &item, &[String::new(), "not open".into()], &vec![String::new(); most]]
                .concat()
        };
        rows.extend(self.remarks.into_iter().map(closed));
        // The byte-order mark tells spreadsheets that it is UTF-8.
        let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
        for cells in rows {
            // Rows of one length always go into memory.
            _ = writer.write_record(cells.iter().map(|cell| inert(cell)));
        }
        String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
    }
}
