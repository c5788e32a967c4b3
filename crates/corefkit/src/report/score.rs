//! The page of `score`.

use super::page::{Cell, Grid, Page, Report, percent};
use crate::Diagnostic;
use crate::diagnostic::counted;
use crate::measure::{Measure, Score, Scores};
use crate::score::{Counts, DocumentScores, Scoring};

impl Report for Scoring {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        if let Some(documents) = &self.documents {
            page.table(
                documents_table(documents, &self.metrics)
                    .titled("F1 or value of each document, with its n key mentions"),
            );
        }
        page.table(scores_table(&self.metrics));
        if let Some(note) = zero_division_note(&self.metrics) {
            page.note(note);
        }
        if let Some(conll) = self.conll_without_singletons {
            page.note(format!(
                "Without singletons, CoNLL F1 is {}. The response has {} and the key has none, so each counts as an \
                 error; --singletons drop leaves them out.",
                percent(conll),
                counted(self.response.singletons, "singleton"),
            ));
        }
        if self.suggests_preset {
            page.note(
                "The CorefUD shared tasks match heads and drop singletons: for their setting, add --preset corefud.",
            );
        }
        if let Some(Score::Information { entropies: Some(bits), .. }) = self.metrics.get(Measure::H) {
            page.note(format!(
                "Bits per matched mention: H(K) {:.2}, H(R) {:.2}, I {:.2}; lost H(K|R) {:.2}, added H(R|K) {:.2}.",
                bits.key, bits.response, bits.mutual, bits.key_given_response, bits.response_given_key
            ));
        }
        page.note(format!("Key: {}. Response: {}.", describe(&self.key), describe(&self.response)));
        if self.dropped > 0 {
            page.note(format!("--repair dropped {}.", counted(self.dropped, "broken item")));
        }
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

fn describe(counts: &Counts) -> String {
    let Counts { documents, mentions, entities, .. } = *counts;
    format!("{}, {}, {}", counted(documents, "document"), counted(mentions, "mention"), counted(entities, "entity"))
}

fn scores_table(scores: &Scores) -> Grid {
    let row = |title: String, score: &Score| {
        let part = |index: usize| match score.recall_and_precision() {
            Some(values) if score.divides_by_zero()[index] => Cell::Marked(values[index]),
            Some(values) => Cell::Percent(values[index]),
            None => Cell::Blank,
        };
        vec![title.into(), part(0), part(1), Cell::percent(score.value())]
    };
    let mut grid = Grid::new(["Measure", "Recall", "Precision", "F1/value"], []);
    for (measure, score) in scores.iter() {
        grid.headline = grid.headline.or((measure == Measure::Conll).then_some(grid.rows.len()));
        grid.rows.push(row(measure.title().into(), score));
        if let Score::Parts { parts, .. } = score {
            grid.rows.extend(
                parts.iter().map(|&(name, ratio)| row(format!("{}: {name}", measure.title()), &Score::Ratio(ratio))),
            );
        }
    }
    grid
}

fn zero_division_note(scores: &Scores) -> Option<String> {
    let marked = |(measure, score): (Measure, &Score)| {
        let parts = ["recall", "precision"].into_iter().zip(score.divides_by_zero());
        parts.filter(|&(_, marked)| marked).map(move |(part, _)| format!("{} {part}", measure.title()))
    };
    let marked: Vec<String> = scores.iter().flat_map(marked).collect();
    (!marked.is_empty()).then(|| format!("* 0/0, set by --zero-division: {}.", marked.join(", ")))
}

fn documents_table(documents: &[DocumentScores], total: &Scores) -> Grid {
    let header = ["Document", "n"].into_iter().chain(total.iter().map(|(measure, _)| measure.title()));
    let row = |document: &DocumentScores| {
        let values = document.metrics.iter().map(|(_, score)| Cell::percent(score.value()));
        [Cell::from(&document.name), Cell::Count(document.mentions)].into_iter().chain(values).collect()
    };
    Grid::new(header, documents.iter().map(row))
}
