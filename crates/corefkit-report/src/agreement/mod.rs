//! The page of `agree`: the headline, then what to look at.

mod breakdowns;
mod disputes;
mod rankings;
mod summary;

pub(super) use disputes::dispute_case;

use super::page::{Page, PageOptions, Report};
use corefkit::Diagnostic;
use corefkit::agreement::Agreement;

impl Report for Agreement {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        summary::add_to(&mut page, self, options.lists_metrics);
        rankings::add_to(&mut page, self, options.lists_all);
        breakdowns::add_to(&mut page, self);
        disputes::add_to(&mut page, self);
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
