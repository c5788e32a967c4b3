//! The page of `agree`: the headline, then what to look at.

mod breakdowns;
mod disputes;
mod rankings;
mod summary;

pub(super) use disputes::dispute_case;

use super::page::{Page, Report};
use crate::Diagnostic;
use crate::agreement::Agreement;

impl Report for Agreement {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        summary::add_to(&mut page, self);
        rankings::add_to(&mut page, self);
        breakdowns::add_to(&mut page, self);
        disputes::add_to(&mut page, self);
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
