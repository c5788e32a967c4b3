//! Pages as plain HTML, for notebooks and for the tables of a full report.

use askama::Template;

use crate::page::{Page, Section};
use crate::wording::printable;

#[derive(Template)]
#[template(path = "page.html")]
struct Tables<'a> {
    page: &'a Page,
}

pub(crate) fn write(page: &Page) -> String {
    let html = Tables { page }.render().expect("the template only formats text");
    // Escaping for HTML leaves control characters as they are, and the tables are printed to terminals too.
    html.lines().map(printable).collect::<Vec<_>>().join("\n")
}
