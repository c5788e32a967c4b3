//! The page of `resolve`.

use super::grid::{Cell, Grid};
use super::page::{Page, Report};
use super::wording::counted;
use crate::resolve::Resolution;
use crate::{Choice, Diagnostic};

impl Report for Resolution {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        let mut rules = Grid::new(["Rule", "Links", "Why"]);
        for &(rule, count) in &self.rules {
            rules.add_row(vec![rule.name().into(), Cell::Count(count), rule.summary().into()]);
        }
        page.add_table_if_it_has_rows(rules);
        let mentions = counted(self.mentions, "mention");
        let entities = counted(self.entities, "entity");
        page.add_note(format!("Wrote {mentions} in {entities} to {}.", self.output));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
