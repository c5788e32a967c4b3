//! The page of `score`.

use crate::grid::{Cell, Grid};
use crate::page::{Page, PageOptions, Report};
use crate::wording::{counted, percent};
use corefkit::{Counts, Diagnostic, DocumentScores, Measure, Score, Scores, Scoring};

impl Report for Scoring {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        if let Some(documents) = &self.documents {
            page.add_table(documents_table(documents, &self.metrics));
        }
        page.add_table(scores_table(&self.metrics));
        if let Some(note) = zero_division_note(&self.metrics) {
            page.add_note(note);
        }
        if let Some(conll) = self.conll_without_singletons {
            page.add_note(format!(
                "Without singletons, CoNLL F1 is {}. The response has {} and the key has none, so each counts as an \
                 error; --singletons drop leaves them out.",
                percent(conll),
                counted(self.response.singletons, "singleton"),
            ));
        }
        if self.suggests_preset {
            page.add_note(
                "The CorefUD shared tasks match heads and drop singletons: for their setting, add --preset corefud.",
            );
        }
        if let Some(Score::Information { entropies: Some(bits), .. }) = self.metrics.get(Measure::H) {
            page.add_note(format!(
                "Bits per matched mention: H(K) {:.2}, H(R) {:.2}, I {:.2}; lost H(K|R) {:.2}, added H(R|K) {:.2}.",
                bits.key, bits.response, bits.mutual, bits.key_given_response, bits.response_given_key
            ));
        }
        page.add_note(format!("Key: {}. Response: {}.", in_words(&self.key), in_words(&self.response)));
        if self.dropped > 0 {
            page.add_note(format!("--repair dropped {}.", counted(self.dropped, "broken item")));
        }
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

fn in_words(counts: &Counts) -> String {
    let Counts { documents, mentions, entities, .. } = *counts;
    format!("{}, {}, {}", counted(documents, "document"), counted(mentions, "mention"), counted(entities, "entity"))
}

fn scores_table(scores: &Scores) -> Grid {
    let mut grid = Grid::new(["Measure", "Recall", "Precision", "F1/value"]);
    for (measure, score) in scores.iter() {
        if measure == Measure::Conll && grid.headline.is_none() {
            grid.headline_follows();
        }
        grid.add_row(score_row(measure.title(), score));
        if let Score::Parts { parts, .. } = score {
            for &(name, ratio) in parts {
                grid.add_row(score_row(&format!("{}: {name}", measure.title()), &Score::Ratio(ratio)));
            }
        }
    }
    grid
}

fn score_row(title: &str, score: &Score) -> Vec<Cell> {
    let value = Cell::percent(score.value());
    let Some([recall, precision]) = score.recall_and_precision() else {
        return vec![title.into(), Cell::Blank, Cell::Blank, value];
    };
    let [recall_is_by_convention, precision_is_by_convention] = score.divides_by_zero();
    let recall = if recall_is_by_convention { Cell::Marked(recall) } else { Cell::Percent(recall) };
    let precision = if precision_is_by_convention { Cell::Marked(precision) } else { Cell::Percent(precision) };
    vec![title.into(), recall, precision, value]
}

/// Explains the marks in the table of scores, if it has any.
fn zero_division_note(scores: &Scores) -> Option<String> {
    let mut marked = Vec::new();
    for (measure, score) in scores.iter() {
        let [in_recall, in_precision] = score.divides_by_zero();
        if in_recall {
            marked.push(format!("{} recall", measure.title()));
        }
        if in_precision {
            marked.push(format!("{} precision", measure.title()));
        }
    }
    (!marked.is_empty()).then(|| format!("* 0/0, set by --zero-division: {}.", marked.join(", ")))
}

fn documents_table(documents: &[DocumentScores], total: &Scores) -> Grid {
    let mut grid = Grid::new(["Document", "n"]).titled("F1 or value of each document, with its n key mentions");
    grid.add_columns(total.iter().map(|(measure, _)| measure.title()));
    for document in documents {
        let mut row = vec![Cell::from(&document.name), Cell::Count(document.mentions)];
        row.extend(document.metrics.iter().map(|(_, score)| Cell::percent(score.value())));
        grid.add_row(row);
    }
    grid
}
