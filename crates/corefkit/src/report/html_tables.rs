//! Pages as plain HTML, for notebooks and for the tables of a full report.

use askama::Template;

use super::page::{Block, Page};

#[derive(Template)]
#[template(path = "page.html")]
struct Tables<'a> {
    page: &'a Page,
}

pub(super) fn write(page: &Page) -> String {
    // Nothing in the template can fail.
    Tables { page }.render().unwrap_or_default()
}
