//! The page of `adjudicate`: how each disagreement stands, then what is open.

use crate::agreement::dispute_case;
use crate::cases::{ListedCase, bracketed};
use crate::grid::{Cell, Grid};
use crate::page::{Page, PageOptions, Report};
use crate::wording::{counted, grouped};
use corefkit::adjudicate::{Adjudication, Cause, CauseCounts, Item, Status};
use corefkit::internal::words;
use corefkit::{Choice, Diagnostic};

impl Report for Adjudication {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        page.add_table(status_table(self));
        if self.annotators.iter().any(|annotator| annotator.hit_rate.is_some()) {
            page.add_table(annotators_table(self));
        }
        if self.exact_searches + self.local_searches > 0 {
            page.add_note(format!(
                "Of the sets of competing entities, {} were solved exactly, and {} by local search.",
                grouped(self.exact_searches),
                grouped(self.local_searches)
            ));
        }
        if self.causes.iter().any(|&(_, count)| count > 0) {
            page.add_table(causes_table(self));
        }
        if !self.novel_entities.is_empty() {
            page.add_table(novel_entities_table(self, options.top));
        }
        page.add_cases("Settled by the guidelines", self.ruled.iter().map(|dispute| case(dispute, self.documents)));
        page.add_cases("The costliest open items", self.open.iter().map(|dispute| case(dispute, self.documents)));
        if let Some(file) = &self.decisions {
            page.add_note(format!("The decisions in {file} were applied."));
        }
        if !self.open.is_empty() {
            page.add_note(how_to_decide(self));
        }
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

fn status_table(adjudication: &Adjudication) -> Grid {
    let mentions = counted(adjudication.mentions, "mention");
    let documents = counted(adjudication.documents, "document");
    let mut grid = Grid::new(["Disagreements", "n", "Meaning"]);
    // The open ones come first.
    grid.headline_follows();
    for &(status, count) in &adjudication.counts {
        if count > 0 || status == Status::Open {
            grid.add_row(vec![status.name().into(), Cell::Count(count), status.summary().into()]);
        }
    }
    grid.titled(format!("A gold standard of {mentions} in {documents}"))
}

fn annotators_table(adjudication: &Adjudication) -> Grid {
    let mut grid = Grid::new(["Annotator", "Links found", "False links"]);
    for annotator in &adjudication.annotators {
        grid.add_row(vec![
            Cell::from(&annotator.name),
            Cell::percent(annotator.hit_rate),
            Cell::percent(annotator.false_link_rate),
        ]);
    }
    grid.titled("Estimated rates, in % of pairs of mentions")
}

fn causes_table(adjudication: &Adjudication) -> Grid {
    let by = &adjudication.causes_by;
    let mut grid = Grid::new(["Items"].into_iter().chain(Cause::ALL.iter().map(|cause| cause.name())));
    grid.headline_follows();
    grid.add_row(causes_row("all".into(), &CauseCounts(adjudication.causes.clone())));
    for (test, counts) in &by.test {
        grid.add_row(causes_row(format!("test: {}", words(*test)), counts));
    }
    for (class, counts) in &by.class {
        grid.add_row(causes_row(format!("class: {class}"), counts));
    }
    for (number, counts) in &by.number {
        grid.add_row(causes_row(format!("number: {number}"), counts));
    }
    grid.titled("Why the annotators differed")
}

fn causes_row(label: String, CauseCounts(counts): &CauseCounts) -> Vec<Cell> {
    let mut row = vec![label.into()];
    row.extend(counts.iter().map(|&(_, count)| Cell::Count(count)));
    row
}

fn novel_entities_table(adjudication: &Adjudication, top: usize) -> Grid {
    let joins = &adjudication.novel_entities;
    let mut grid = Grid::new(["First mention", "Mentions", "Joined to"]);
    for join in joins.iter().take(top) {
        grid.add_row(vec![
            bracketed(&join.mention).into(),
            Cell::Count(join.mentions),
            Cell::from(&join.joined_to.text),
        ]);
    }
    grid.titled(format!("{} that no annotator made", counted(joins.len(), "join")))
}

fn case(adjudicated: &Item, document_count: usize) -> ListedCase {
    let mut case = dispute_case(&adjudicated.dispute, document_count);
    if let Some(reading) = adjudicated.reading {
        case.lines[reading].text.push_str(" ← in the gold");
    }
    case
}

fn how_to_decide(adjudication: &Adjudication) -> String {
    let with_sheet = match &adjudication.items {
        Some(file) => format!("fill in the column `choice` of {file} and run this again"),
        None => "add --items open.xlsx and fill that in".into(),
    };
    format!("To decide the open items, {with_sheet}; or run `annotate` on the same inputs and output.")
}
