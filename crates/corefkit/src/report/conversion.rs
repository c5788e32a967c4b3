//! The page of `convert`.

use super::page::{Page, Report};
use super::wording::counted;
use crate::Diagnostic;
use crate::write::Conversion;

impl Report for Conversion {
    fn page(&self, top: usize) -> Page {
        let mut page = Page::new(&self.signature, top);
        let documents = counted(self.documents, "document");
        let mentions = counted(self.mentions, "mention");
        page.add_note(format!("Wrote {documents} with {mentions} to {} as {}.", self.output, self.format));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
