//! The page of `check`.

use crate::grid::{Cell, Grid};
use crate::page::{Page, PageOptions, Report};
use crate::wording::counted;
use corefkit::describe::{Check, Checked};
use corefkit::{Choice, Diagnostic};

impl Report for Check {
    fn page_with(&self, options: PageOptions) -> Page {
        let mut page = Page::new(&self.signature, options.top);
        let mut problems = Grid::new(["Place", "Severity", "Code", "Problem"]);
        for error in &self.errors {
            problems.add_row(problem_row("error", error));
        }
        for warning in &self.warnings {
            problems.add_row(problem_row("warning", warning));
        }
        page.add_table_if_it_has_rows(problems);
        for input in &self.inputs {
            page.add_note(input_note(input));
        }
        let errors = counted(self.errors.len(), "error");
        let warnings = counted(self.warnings.len(), "warning");
        page.add_note(format!("{errors} and {warnings}."));
        page
    }

    /// None, since the page itself lists them.
    fn warnings(&self) -> &[Diagnostic] {
        &[]
    }
}

fn problem_row(severity: &str, problem: &Diagnostic) -> Vec<Cell> {
    let remedy = problem.remedy.as_deref().unwrap_or("");
    vec![
        problem.place.to_string().into(),
        severity.into(),
        problem.code.name().into(),
        format!("{}; {remedy}", problem.message).into(),
    ]
}

fn input_note(input: &Checked) -> String {
    let documents = counted(input.documents, "document");
    let mentions = counted(input.mentions, "mention");
    let mut note = format!("{} ({}): {documents}, {mentions}", input.name, input.formats.join(", "));
    if !input.links.is_empty() {
        note += &format!("; links taken for coreference: {}", input.links.join(", "));
    }
    note + "."
}
