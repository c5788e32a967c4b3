//! Errors and warnings as a terminal shows them, with the offending line.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use corefkit::Diagnostic;
use corefkit::report::printable;

pub fn error(problem: &Diagnostic) -> String {
    render(Level::ERROR, problem, 0)
}

/// The first warning of each kind, with the number of others.
pub fn warnings(warnings: &[Diagnostic]) -> String {
    let mut kinds: Vec<(&Diagnostic, usize)> = Vec::new();
    for warning in warnings {
        match kinds.iter_mut().find(|(first, _)| (first.code, first.dropped) == (warning.code, warning.dropped)) {
            Some((_, others)) => *others += 1,
            None => kinds.push((warning, 0)),
        }
    }
    kinds.into_iter().map(|(first, others)| render(Level::WARNING, first, others)).collect()
}

fn render(level: Level, problem: &Diagnostic, others: usize) -> String {
    let message = printable(&problem.message) + if problem.dropped { "; dropped" } else { "" };
    let mut group = Group::with_title(level.primary_title(message).id(problem.code.to_string()));
    let file = problem.place.file.as_deref().map(printable);
    match (file, problem.place.line, &problem.excerpt) {
        (Some(file), Some(line), Some(excerpt)) => {
            let shown = |end: usize| printable(&excerpt.text[..end]).len();
            let fault = AnnotationKind::Primary.span(shown(excerpt.highlight.start)..shown(excerpt.highlight.end));
            let snippet = Snippet::source(printable(&excerpt.text)).line_start(line as usize);
            group = group.element(snippet.path(file).annotation(fault));
        }
        (Some(file), Some(line), None) => group = group.element(Origin::path(file).line(line as usize)),
        (Some(file), None, _) => group = group.element(Origin::path(file)),
        (None, ..) => {}
    }
    let more = (others > 0).then(|| Level::NOTE.message(format!("and {others} more of this kind; --json lists them")));
    let remedy = problem.remedy.as_deref().map(|remedy| Level::HELP.message(printable(remedy)));
    format!("{}\n\n", Renderer::styled().render(&[group.elements(more).elements(remedy)]))
}
