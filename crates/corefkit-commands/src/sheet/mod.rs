//! The open items as a spreadsheet, which a person fills in.
//!
//! `adjudicate` writes a row for each open item, and the person writes the number of a reading under `choice`:
//!
//! ```text
//! choice,cause,note,document,word,kind,context,provisional,rule,reading 1,reading 2
//! 2,,,story,5,link,Ann met Bea and [she] waved,1,…,A: same as “Ann” (1 mention),B: same as “Bea” (1 mention)
//! ```
//!
//! The next run reads the choices as decisions, and writes the sheet again with what is still open. The annotations
//! may have changed in between, so an item and its chosen reading are found again by their words, not by their
//! numbers. Nothing that a person wrote is lost: a row that no longer fits an open item moves to the end.

mod answerable;
mod columns;
mod readings;
mod rows;
mod table;
mod writer;

use std::collections::BTreeMap;
use std::path::Path;

use corefkit::adjudicate::{AdjudicatedDispute, Decision};
use corefkit::internal::stored;
use corefkit::{Code, Diagnostic, Input, Place, Result};

use self::answerable::{Answer, AnswerableDisputes, DisputeId, wordings};
use self::columns::ItemName;
use self::rows::Row;
use self::writer::SheetWriter;

/// What a sheet says.
#[derive(Default)]
pub(crate) struct Sheet {
    pub decisions: Vec<Decision>,
    /// One for each choice that cannot be applied.
    pub warnings: Vec<Diagnostic>,
    /// The rows of those choices.
    unapplied: Vec<UnappliedRow>,
    /// The rows that have a cause or a note, but no choice.
    remarks: BTreeMap<ItemName, Row>,
}

struct UnappliedRow {
    row: Row,
    reason: &'static str,
}

impl Sheet {
    /// The answers at `path` to `disputes`, beyond the `known` ones; none if there is no such file yet.
    pub fn read<'a>(
        path: &Path,
        disputes: impl Iterator<Item = &'a AdjudicatedDispute>,
        known: &[Decision],
    ) -> Result<Self> {
        let mut sheet = Self::default();
        if !path.exists() {
            return Ok(sheet);
        }
        let disputes = AnswerableDisputes::new(disputes, known);
        let mut answers = NewAnswers::default();
        for row in stored::parse(&Input::path(path), rows::read)? {
            if row.chosen.is_empty() {
                sheet.add_remark(row);
                continue;
            }
            match disputes.answer(&row) {
                Answer::New { dispute, reading, decision } => answers.add(dispute, reading, *decision, row.place)?,
                Answer::AlreadyApplied => {}
                Answer::Stale { reason } => sheet.add_unapplied(row, reason),
            }
        }
        sheet.decisions = answers.into_decisions();
        Ok(sheet)
    }

    fn add_remark(&mut self, row: Row) {
        // An item has several rows if two people's sheets were joined.
        if let Some(first) = self.remarks.get_mut(&row.item) {
            first.add_remarks(&row);
        } else {
            self.remarks.insert(row.item.clone(), row);
        }
    }

    fn add_unapplied(&mut self, row: Row, reason: &'static str) {
        let ItemName { document, word, .. } = &row.item;
        let message = format!("the choice for word {word} of `{document}` is not applied: {reason}");
        let problem = Diagnostic::new(Code::StaleDecision, message).at(row.place.clone());
        self.warnings.push(problem.remedy("its row moves to the end of the sheet; delete it there"));
        self.unapplied.push(UnappliedRow { row, reason });
    }

    /// A sheet of what is `open` now, with this one's remarks. Its other remarks and unapplied choices come last.
    pub fn write(mut self, open: &[AdjudicatedDispute]) -> String {
        let mut writer = SheetWriter::new(open);
        for dispute in open {
            let remark = wordings(dispute).find_map(|item| self.remarks.remove(&ItemName::new(item)));
            writer.write_open(dispute, remark);
        }
        for row in self.remarks.into_values() {
            writer.write_leftover(row, "not open".into());
        }
        for UnappliedRow { row, reason } in self.unapplied {
            writer.write_leftover(row, format!("not applied: {reason}"));
        }
        writer.finish()
    }
}

/// The new decisions of a sheet, by the dispute that they answer.
#[derive(Default)]
struct NewAnswers {
    by_dispute: BTreeMap<DisputeId, ChosenReading>,
}

struct ChosenReading {
    /// Its place among the item's readings.
    reading: usize,
    /// Several if rows choose it with different causes or notes.
    decisions: Vec<Decision>,
}

impl NewAnswers {
    /// Adds the decision of the row at `place`, unless an earlier row contradicts it.
    fn add(&mut self, dispute: DisputeId, reading: usize, decision: Decision, place: Place) -> Result<()> {
        let chosen = self.by_dispute.entry(dispute).or_insert(ChosenReading { reading, decisions: Vec::new() });
        if chosen.reading != reading {
            let problem = Diagnostic::new(Code::Syntax, "an earlier row chooses another reading for the same item");
            return Err(problem.at(place).remedy("keep one of the two").into());
        }
        if !chosen.decisions.contains(&decision) {
            chosen.decisions.push(decision);
        }
        Ok(())
    }

    /// In the order of the disputes. Later decisions override earlier ones, and sorting the rows must change nothing.
    fn into_decisions(self) -> Vec<Decision> {
        self.by_dispute.into_values().flat_map(|chosen| chosen.decisions).collect()
    }
}
