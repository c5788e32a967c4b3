//! The page of `adjudicate`: how each disagreement stands, then what is open.

use super::agreement::case;
use super::page::{Case, Cell, Grid, Page, Report, bracketed};
use crate::adjudicate::{AdjudicatedDispute, Adjudication, Status};
use crate::diagnostic::{counted, grouped};
use crate::{Choice, Diagnostic};

impl Report for Adjudication {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        let title = format!(
            "A gold standard of {} in {}",
            counted(self.mentions, "mention"),
            counted(self.documents, "document")
        );
        let counts = self.counts.iter().filter(|&&(status, count)| count > 0 || status == Status::Open);
        let rows =
            counts.map(|&(status, count)| vec![status.name().into(), Cell::Count(count), status.summary().into()]);
        page.table(Grid { headline: Some(0), ..Grid::new(["Disagreements", "n", "Meaning"], rows).titled(title) });
        if self.annotators.iter().any(|own| own.hit_rate.is_some()) {
            let rows = self.annotators.iter().map(|own| {
                vec![Cell::from(&own.name), Cell::percent(own.hit_rate), Cell::percent(own.false_link_rate)]
            });
            page.table(
                Grid::new(["Annotator", "Links found", "False links"], rows)
                    .titled("Estimated rates, in % of pairs of mentions"),
            );
        }
        if self.exact_searches + self.local_searches > 0 {
            let (exact, local) = (grouped(self.exact_searches), grouped(self.local_searches));
            page.note(format!(
                "Of the sets of competing entities, {exact} were solved exactly, and {local} by local search."
            ));
        }
        if self.causes.iter().any(|&(_, count)| count > 0) {
            let rows = self.causes.iter().map(|&(cause, count)| vec![cause.name().into(), Cell::Count(count)]);
            page.table(Grid::new(["Cause", "Decisions"], rows));
        }
        if !self.novel_entities.is_empty() {
            let rows = self
                .novel_entities
                .iter()
                .take(top)
                .map(|own| vec![bracketed(&own.mention).into(), Cell::Count(own.mentions)]);
            page.table(
                Grid::new(["First mention", "Mentions"], rows)
                    .titled(format!("{} that no annotator made", counted(self.novel_entities.len(), "entity"))),
            );
        }
        let case = |question: &AdjudicatedDispute| {
            let mut case: Case = case(&question.item, self.documents > 1);
            question.reading.into_iter().for_each(|reading| case.lines[reading].1.push_str(" ← in the gold"));
            case
        };
        page.cases("Settled by the guidelines", self.ruled.iter().map(case));
        page.cases("The costliest open items", self.open.iter().map(case));
        self.decisions.iter().for_each(|file| page.note(format!("The decisions in {file} were applied.")));
        if !self.open.is_empty() {
            let sheet = self.items.as_ref().map_or("add --items open.csv and fill that in".into(), |file| {
                format!("fill in the column `choice` of {file} and run this again")
            });
            page.note(format!("To decide the open items, {sheet}; or run `annotate` on the same inputs and output."));
        }
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
