//! The report as one HTML file: a summary with charts, then each document's text.
//!
//! Everything is computed here. The page's scripts only lay the text out, a part at a time.

mod charts;
mod view;

use askama::Template;
use charts::Chart;
pub(crate) use charts::Illustrated;
pub(crate) use view::View;

use super::{Style, printable};

#[derive(Template)]
#[template(path = "report.html")]
struct Whole<'a> {
    title: String,
    figures: Vec<(String, String)>,
    charts: Vec<Chart>,
    warnings: Vec<String>,
    /// HTML, already escaped.
    tables: String,
    signature: &'a str,
    /// JSON that is safe inside a script element.
    view: String,
}

pub(crate) fn document(result: &impl Illustrated, view: &View) -> String {
    // The list of cases is the view's, where each leads to its text.
    let page = result.page(0);
    let whole = Whole {
        title: result.title(view),
        figures: result.figures(),
        charts: result.charts().into_iter().filter(|chart| !chart.is_empty()).collect(),
        warnings: result.warnings().iter().map(|warning| printable(&warning.to_string())).collect(),
        tables: page.write(Style::Html),
        signature: &page.signature,
        view: serde_json::to_string(view).unwrap_or_default().replace('<', "\\u003c"),
    };
    // Nothing in the template can fail.
    whole.render().unwrap_or_default()
}
