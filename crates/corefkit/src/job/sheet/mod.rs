//! The open items as a spreadsheet, which a person fills in.

mod readings;
mod rows;

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use readings::{find_reading, readings};
use rows::Row;

use crate::adjudicate::{AdjudicatedDispute, Decision};
use crate::agreement::{Outcome, QuotedDispute};
use crate::report::{bracketed, inert};
use crate::source::stored;
use crate::{Code, Diagnostic, Input, Result};

/// The columns that a person fills in, those that say which item a row is, and those that only inform.
const FILLED: [&str; 3] = ["choice", "cause", "note"];
const NAMING: [&str; 4] = ["document", "word", "kind", "context"];
const INFORMING: [&str; 2] = ["provisional", "rule"];

/// The cells under [`NAMING`].
type Name = [String; 4];

/// What a sheet says.
#[derive(Default)]
pub(crate) struct Sheet {
    pub decisions: Vec<Decision>,
    /// One for each choice that cannot be applied.
    pub warnings: Vec<Diagnostic>,
    /// The rows of those choices, each with the reason.
    unapplied: Vec<(Row, &'static str)>,
    /// The rows that have a cause or a note, but no choice.
    remarks: BTreeMap<Name, Row>,
}

fn name(item: &QuotedDispute) -> Name {
    let quote = &item.mention;
    let cells = [item.document.clone(), (quote.nodes[0] + 1).to_string(), item.kind.to_string(), bracketed(quote)];
    cells.map(|cell| bare(&inert(&cell)).into())
}

/// The ways in which a sheet may have worded a question, the present one first.
fn wordings(question: &AdjudicatedDispute) -> impl Iterator<Item = &QuotedDispute> {
    [&question.item].into_iter().chain(question.unsplit.as_deref())
}

/// Spreadsheets drop or keep the apostrophe that makes a cell inert.
fn bare(cell: &str) -> &str {
    cell.trim().trim_start_matches(['\'', ' '])
}

/// The reading that a row chooses, and the decision; none if that is among the `known` ones, and still holds.
fn decide(
    row: &Row,
    question: &AdjudicatedDispute,
    known: &HashSet<&Decision>,
) -> Result<Option<(usize, Decision)>, &'static str> {
    let mut as_in_row = wordings(question).filter(|item| name(item) == row.name);
    let reading = as_in_row.find_map(|item| find_reading(item, &row.chosen)).ok_or("its readings have changed")?;
    let note = Some(row.note.clone()).filter(|note| !note.is_empty());
    let decision = Decision { cause: row.cause, note, ..question.answers[reading].clone() };
    match known.contains(&decision) {
        true if question.holding.contains(&reading) => Ok(None),
        true => Err("a later decision has overridden it"),
        false => Ok(Some((reading, decision))),
    }
}

impl Sheet {
    /// The answers at `path` to `questions`, beyond the `known` ones; none if there is no such file yet.
    pub fn read<'a>(
        path: &Path,
        questions: impl Iterator<Item = &'a AdjudicatedDispute>,
        known: &[Decision],
    ) -> Result<Self> {
        let mut sheet = Self::default();
        if !path.exists() {
            return Ok(sheet);
        }
        let answerable: Vec<&AdjudicatedDispute> = questions.filter(|question| !question.answers.is_empty()).collect();
        let mut questions = HashMap::default();
        for (number, &question) in answerable.iter().enumerate() {
            questions.insert(name(&question.item), (number, question));
        }
        for (number, &question) in answerable.iter().enumerate() {
            if let Some(unsplit) = &question.unsplit {
                questions.entry(name(unsplit)).or_insert((number, question));
            }
        }
        let known: HashSet<&Decision> = known.iter().collect();
        let mut answers = BTreeMap::<usize, (usize, Vec<Decision>)>::new();
        for row in stored::parse(&Input::path(path), rows::read)? {
            if row.chosen.is_empty() {
                match sheet.remarks.get_mut(&row.name) {
                    // Two people's sheets were joined.
                    Some(first) => first.absorb(row),
                    None => _ = sheet.remarks.insert(row.name.clone(), row),
                }
                continue;
            }
            let question = questions
                .get(&row.name)
                .ok_or("the annotators no longer differ in this way, or a vote or a rule settles it");
            match question.and_then(|&(number, question)| Ok((number, decide(&row, question, &known)?))) {
                Ok((_, None)) => {}
                Ok((number, Some((reading, decision)))) => {
                    let (first, decisions) = answers.entry(number).or_insert((reading, Vec::new()));
                    if *first != reading {
                        let problem =
                            Diagnostic::new(Code::Syntax, "an earlier row chooses another reading for the same item");
                        return Err(problem.at(row.place).remedy("keep one of the two").into());
                    }
                    decisions.extend((!decisions.contains(&decision)).then_some(decision));
                }
                Err(why) => {
                    let [document, word, ..] = &row.name;
                    let message = format!("the choice for word {word} of `{document}` is not applied: {why}");
                    let problem = Diagnostic::new(Code::StaleDecision, message).at(row.place.clone());
                    sheet.warnings.push(problem.remedy("its row moves to the end of the sheet; delete it there"));
                    sheet.unapplied.push((row, why));
                }
            }
        }
        // Later decisions override earlier ones, so they are in the order of the questions and not of the rows.
        sheet.decisions = answers.into_values().flat_map(|(_, decisions)| decisions).collect();
        Ok(sheet)
    }

    /// A sheet of what is `open` now, with this one's remarks. Its other remarks and unapplied choices come last.
    pub fn write(mut self, open: &[AdjudicatedDispute]) -> String {
        let most = open.iter().map(|question| question.item.readings.len()).fold(2, usize::max);
        let titles = [&FILLED[..], &NAMING, &INFORMING].concat().into_iter().map(String::from);
        let header: Vec<String> = titles.chain((1..=most).map(|number| format!("reading {number}"))).collect();
        let width = header.len();
        let line = |row: Row, informing: [String; 2], readings: Vec<String>| {
            let choice = if row.chosen.is_empty() { "" } else { "1" };
            let filled = [choice.into(), row.cause_cell, row.note];
            let cells = filled.into_iter().chain(row.name).chain(informing).chain(readings);
            cells.chain(std::iter::repeat(String::new())).take(width).collect()
        };
        let mut lines = vec![header];
        for question in open {
            let verdict = &question.item.verdict;
            let provisional = question.reading.map(|reading| (reading + 1).to_string()).unwrap_or_default();
            let rule = match verdict.outcome {
                Outcome::Preferred if question.reading != Some(verdict.reading) => "consensus".into(),
                _ => format!("{}: {}", verdict.rule, verdict.evidence),
            };
            let remark = wordings(question).find_map(|item| self.remarks.remove(&name(item)));
            let row = Row { name: name(&question.item), ..remark.unwrap_or_default() };
            lines.push(line(row, [provisional, rule], readings(&question.item).collect()));
        }
        let closed = self.remarks.into_values().map(|row| (row, "not open".into()));
        let unapplied = self.unapplied.into_iter().map(|(row, why)| (row, format!("not applied: {why}")));
        for (row, rule) in closed.chain(unapplied) {
            let readings = vec![row.chosen.clone()];
            lines.push(line(row, [String::new(), rule], readings));
        }
        // The byte-order mark tells spreadsheets that it is UTF-8.
        let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
        for cells in lines {
            // Rows of one length always go into memory.
            _ = writer.write_record(cells.iter().map(|cell| inert(cell)));
        }
        String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
    }
}
