//! The page of `convert`.

use crate::page::{Page, PageOptions, Report};
use crate::wording::counted;
use corefkit::Diagnostic;
use corefkit::write::Conversion;

impl Report for Conversion {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        let documents = counted(self.documents, "document");
        let mentions = counted(self.mentions, "mention");
        page.add_note(format!("Wrote {documents} with {mentions} to {} as {}.", self.output, self.format));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
