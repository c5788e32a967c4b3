//! The report as one HTML file: a summary with charts, then each document's text.
//!
//! Everything is computed here. The page's scripts only lay the text out, a part at a time.

mod chart;
mod illustrated;

use askama::Template;
use chart::Chart;
use illustrated::HeadlineFigure;
pub use illustrated::Illustrated;

use super::page::Section;
use super::style::Style;
use super::wording::printable;
use crate::page::PageOptions;
use crate::view::View;
use crate::web::Assets;

#[derive(Template)]
#[template(path = "report.html")]
struct FullReport<'a> {
    assets: Assets,
    title: String,
    /// The finding that the page begins with, or nothing.
    lead: &'a str,
    figures: Vec<HeadlineFigure>,
    charts: Vec<Chart>,
    warnings: Vec<String>,
    /// HTML, already escaped.
    tables: String,
    /// JSON that is safe inside a script element.
    view: String,
}

/// The full report of `result`, with the texts of `view`.
///
/// `view` must be of the inputs that gave `result`, since the title takes their names from it. Only an audit, which
/// shows no text, can have `View::default()`: another result may panic.
pub fn document(result: &impl Illustrated, options: PageOptions, view: &View) -> String {
    // The page needs no cases: the view lists them, and there each leads to its text.
    let page = result.page_with(PageOptions { top: 0, ..options });
    let lead = match page.sections.first() {
        Some(Section::Note(text)) => text,
        _ => "",
    };
    let json = serde_json::to_string(view).expect("a view has no map and no serialiser that fails");
    let report = FullReport {
        assets: Assets::of_page("report"),
        title: result.title(&view.names),
        lead,
        figures: result.figures(),
        charts: result.charts().into_iter().filter(Chart::is_worth_drawing).collect(),
        warnings: result.warnings().iter().map(|warning| printable(&warning.to_string())).collect(),
        tables: page.write(Style::Html),
        // A `</script>` in a text would end the element.
        view: json.replace('<', "\\u003c"),
    };
    report.render().expect("the template only formats text")
}
