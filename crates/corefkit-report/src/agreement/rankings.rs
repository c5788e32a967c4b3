//! The agreement of each annotator, each pair and each document.

use crate::grid::{Cell, Grid};
use crate::page::Page;
use crate::wording::counted;
use corefkit::agreement::{Agreement, DocumentAgreement, Figures, Pair};

/// Of more pairs or documents than this, only those with least agreement are listed.
const LISTED: usize = 15;

/// The titles of [`figure_cells`].
const FIGURE_TITLES: [&str; 3] = ["Mentions", "Links", "Both"];

pub(super) fn add_to(page: &mut Page, agreement: &Agreement, lists_all: bool) {
    let has_several_pairs = agreement.annotators.len() > 2;
    let has_several_documents = agreement.documents.len() > 1;
    if has_several_pairs {
        page.add_table(annotators_table(agreement));
        page.add_table(pairs_table(agreement, lists_all));
    }
    if has_several_documents {
        page.add_table(documents_table(agreement, lists_all));
    }
    if has_several_pairs || has_several_documents {
        page.add_note(
            "Mentions is mention F1, Links is MUC F1 on shared mentions, and Both is CoNLL F1 on all mentions.",
        );
    }
}

fn figure_cells(figures: &Figures) -> [Cell; 3] {
    [figures.mentions, figures.muc_shared, figures.conll].map(Cell::percent)
}

fn annotators_table(agreement: &Agreement) -> Grid {
    let mut grid = Grid::new(["Annotator", "Documents", "Marked", "Entities"]);
    grid.add_columns(FIGURE_TITLES);
    grid.add_column("Alpha without");
    for annotator in &agreement.annotators {
        let mut row = vec![
            Cell::from(&annotator.name),
            Cell::Count(annotator.documents),
            Cell::Count(annotator.mentions),
            Cell::Count(annotator.entities),
        ];
        row.extend(figure_cells(&annotator.figures));
        row.push(Cell::percent(annotator.alpha_without));
        grid.add_row(row);
    }
    grid.titled("Each annotator against the others")
}

fn pairs_table(agreement: &Agreement, lists_all: bool) -> Grid {
    let pairs: Vec<&Pair> = agreement.pairs.iter().filter(|pair| pair.documents > 0).collect();
    let listing = Listing::new(pairs, "pair", |pair| pair.figures.conll, lists_all);
    let mut grid = Grid::new(["First", "Second", "Documents", "Shared"]).titled(listing.title);
    grid.add_columns(FIGURE_TITLES);
    for pair in listing.entries {
        let [first, second] = &pair.annotators;
        let mut row = vec![first.into(), second.into(), Cell::Count(pair.documents), Cell::Count(pair.shared_mentions)];
        row.extend(figure_cells(&pair.figures));
        grid.add_row(row);
    }
    grid
}

fn documents_table(agreement: &Agreement, lists_all: bool) -> Grid {
    let documents: Vec<&DocumentAgreement> = agreement.documents.iter().collect();
    let listing = Listing::new(documents, "document", |document| document.figures.conll, lists_all);
    let mut grid = Grid::new(["Document", "Annotators", "Units"]).titled(listing.title);
    grid.add_columns(FIGURE_TITLES);
    grid.add_column("Alpha");
    for document in listing.entries {
        let mut row =
            vec![Cell::from(&document.name), Cell::Count(document.annotators.len()), Cell::Count(document.units)];
        row.extend(figure_cells(&document.figures));
        row.push(Cell::percent(document.alpha));
        grid.add_row(row);
    }
    grid
}

/// The pairs or documents that a table shows.
struct Listing<'a, T> {
    title: String,
    entries: Vec<&'a T>,
}

impl<'a, T> Listing<'a, T> {
    /// All `entries`, or those with the lowest CoNLL F1 if there are many and not all were asked for.
    fn new(mut entries: Vec<&'a T>, noun: &str, conll_of: fn(&T) -> Option<f64>, lists_all: bool) -> Self {
        if entries.len() <= LISTED || lists_all {
            return Self { title: format!("Each {noun}"), entries };
        }
        let total = counted(entries.len(), noun);
        // Those without a value come last.
        entries.sort_by(|a, b| conll_of(a).unwrap_or(f64::INFINITY).total_cmp(&conll_of(b).unwrap_or(f64::INFINITY)));
        entries.truncate(LISTED);
        Self { title: format!("The {LISTED} of {total} with least agreement; --per-document lists all"), entries }
    }
}
