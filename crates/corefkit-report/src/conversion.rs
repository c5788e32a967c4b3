//! The page of `convert`.

use crate::page::{Page, PageOptions, Report};
use crate::wording::{counted, written_mentions};
use corefkit::Diagnostic;
use corefkit::write::Conversion;

impl Report for Conversion {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        let documents = counted(self.documents, "document");
        let mentions = written_mentions(self.mentions, self.mentions_left_out);
        page.add_note(format!("Wrote {documents} with {mentions} to {} as {}.", self.output, self.format));
        page
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
