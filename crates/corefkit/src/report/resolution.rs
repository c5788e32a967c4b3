//! The page of `resolve`.

use super::page::{Cell, Grid, Page, Report};
use crate::diagnostic::counted;
use crate::resolve::Resolution;
use crate::{Choice, Diagnostic};

impl Report for Resolution {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        if !self.rules.is_empty() {
            let rows = self
                .rules
                .iter()
                .map(|&(rule, count)| vec![rule.name().into(), Cell::Count(count), rule.summary().into()]);
            page.table(Grid::new(["Rule", "Links", "Why"], rows));
        }
        let (mentions, entities) = (counted(self.mentions, "mention"), counted(self.entities, "entity"));
        page.note(format!("Wrote {mentions} in {entities} to {}.", self.output));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
