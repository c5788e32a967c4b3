//! The page of `compare`: which system leads, the scores and their differences, then where the best two differ.

mod mentions;
mod notes;
mod ranking;
mod tables;

use ranking::Ranking;
pub(super) use ranking::compared_measures;

use super::page::{Page, PageOptions, Report};
use corefkit::Diagnostic;
use corefkit::analysis::compare::Comparison;

impl Report for Comparison {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        let ranking = Ranking::new(self);
        let best_two = ranking.pairs.first().copied();
        if let Some(pair) = best_two {
            page.add_note(notes::finding(&ranking, pair));
        }
        if self.systems.len() <= 2 {
            page.add_table(tables::scores_by_measure(&ranking));
        } else {
            page.add_table(tables::scores_by_system(&ranking));
        }
        match best_two {
            Some(pair) if self.systems.len() == 2 => page.add_table(tables::differences_by_measure(&ranking, pair)),
            Some(_) => page.add_table(tables::differences_by_pair(&ranking)),
            None => {}
        }
        page.add_note(notes::method(self));
        if let Some(groups) = tables::groups(&ranking) {
            page.add_table(groups);
        }
        if let Some(documents) = tables::documents(&ranking) {
            page.add_table(documents);
        }
        if let Some(pair) = best_two {
            mentions::add_to(&mut page, pair, self.key.documents);
        }
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
