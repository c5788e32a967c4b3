//! The page of `resolve`.

use crate::grid::{Cell, Grid};
use crate::page::{Page, PageOptions, Report};
use crate::wording::{counted, written_mentions};
use corefkit::resolve::Resolution;
use corefkit::{Choice, Diagnostic};

impl Report for Resolution {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        let mut rules = Grid::new(["Rule", "Links", "Why"]);
        for &(rule, count) in &self.rules {
            rules.add_row(vec![rule.name().into(), Cell::Count(count), rule.summary().into()]);
        }
        page.add_table_if_it_has_rows(rules);
        let mentions = written_mentions(self.mentions, self.mentions_left_out);
        let entities = counted(self.entities, "entity");
        page.add_note(format!("Wrote {mentions} in {entities} to {}.", self.output));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
