//! The page of `adjudicate`: how each disagreement stands, then what is open.

use crate::agreement::dispute_case;
use crate::cases::{ListedCase, bracketed};
use crate::grid::{Cell, Grid};
use crate::page::{Page, PageOptions, Report};
use crate::wording::{counted, grouped};
use corefkit::adjudicate::{AdjudicatedDispute, Adjudication, Status};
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
    let mut grid = Grid::new(["Cause", "Decisions"]);
    for &(cause, count) in &adjudication.causes {
        grid.add_row(vec![cause.name().into(), Cell::Count(count)]);
    }
    grid
}

fn novel_entities_table(adjudication: &Adjudication, top: usize) -> Grid {
    let entities = &adjudication.novel_entities;
    let mut grid = Grid::new(["First mention", "Mentions"]);
    for entity in entities.iter().take(top) {
        grid.add_row(vec![bracketed(&entity.mention).into(), Cell::Count(entity.mentions)]);
    }
    grid.titled(format!("{} that no annotator made", counted(entities.len(), "entity")))
}

fn case(adjudicated: &AdjudicatedDispute, document_count: usize) -> ListedCase {
    let mut case = dispute_case(&adjudicated.dispute, document_count);
    if let Some(reading) = adjudicated.reading {
        case.lines[reading].text.push_str(" ← in the gold");
    }
    case
}

fn how_to_decide(adjudication: &Adjudication) -> String {
    let with_sheet = match &adjudication.items {
        Some(file) => format!("fill in the column `choice` of {file} and run this again"),
        None => "add --items open.csv and fill that in".into(),
    };
    format!("To decide the open items, {with_sheet}; or run `annotate` on the same inputs and output.")
}
