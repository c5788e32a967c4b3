//! Errors and warnings as a terminal shows them, with the offending line.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use corefkit::{Diagnostic, Excerpt};
use corefkit_report::printable;

pub fn error(problem: &Diagnostic) -> String {
    render(Level::ERROR, problem, 0)
}

/// Warnings that have the same code, and agree in whether something was dropped.
struct SimilarWarnings<'a> {
    first: &'a Diagnostic,
    other_count: usize,
}

impl SimilarWarnings<'_> {
    fn includes(&self, warning: &Diagnostic) -> bool {
        self.first.code == warning.code && self.first.dropped == warning.dropped
    }
}

/// The first warning of each kind, with the number of others.
pub fn warnings(warnings: &[Diagnostic]) -> String {
    let mut kinds: Vec<SimilarWarnings> = Vec::new();
    for warning in warnings {
        match kinds.iter_mut().find(|kind| kind.includes(warning)) {
            Some(kind) => kind.other_count += 1,
            None => kinds.push(SimilarWarnings { first: warning, other_count: 0 }),
        }
    }
    kinds.iter().map(|kind| render(Level::WARNING, kind.first, kind.other_count)).collect()
}

fn render(level: Level, problem: &Diagnostic, other_count: usize) -> String {
    let mut message = printable(&problem.message);
    if problem.dropped {
        message.push_str("; dropped");
    }
    let mut group = Group::with_title(level.primary_title(message).id(problem.code.to_string()));
    if let Some(file) = problem.place.file.as_deref().map(printable) {
        let line = problem.place.line.map(|line| line as usize);
        group = match (line, &problem.excerpt) {
            (Some(line), Some(excerpt)) => group.element(snippet(excerpt).line_start(line).path(file)),
            (Some(line), None) => group.element(Origin::path(file).line(line)),
            (None, _) => group.element(Origin::path(file)),
        };
    }
    if other_count > 0 {
        group = group.element(Level::NOTE.message(format!("and {other_count} more of this kind; --json lists them")));
    }
    if let Some(remedy) = &problem.remedy {
        group = group.element(Level::HELP.message(printable(remedy)));
    }
    format!("{}\n\n", Renderer::styled().render(&[group]))
}

/// The offending line, with the fault underlined.
fn snippet(excerpt: &Excerpt) -> Snippet<'_, Annotation<'_>> {
    // Making the line printable can change its length, so the offsets are measured again.
    let start = printable(&excerpt.text[..excerpt.highlight.start]).len();
    let end = printable(&excerpt.text[..excerpt.highlight.end]).len();
    Snippet::source(printable(&excerpt.text)).annotation(AnnotationKind::Primary.span(start..end))
}
