//! The view of a key and some responses. Its cases are their errors.

use corefkit::analysis::errors::Mistake;
use corefkit::internal::{DocumentMistakes, find_mistakes, words};
use corefkit::{Monitor, Party, Result, Score, ScoredCorpus};

use super::column::Column;
use super::messages::{Case, DocumentView, Line, View};

/// One response. Both lists have an item for each of the key's documents.
struct System<'a> {
    name: &'a str,
    mistakes: &'a [DocumentMistakes<'a>],
    scores: Vec<Score>,
}

impl<'a> System<'a> {
    fn new(scored: &'a ScoredCorpus, mistakes: &'a [DocumentMistakes], monitor: &dyn Monitor) -> Result<Self> {
        let name = &scored.aligned().corpora().response.name;
        Ok(Self { name, mistakes, scores: scored.conll_by_document(monitor)? })
    }
}

impl View {
    /// Of some systems. There must be at least one, and all must have been scored against the same key, or it may panic.
    pub fn of_systems(scored: &[ScoredCorpus], monitor: &dyn Monitor) -> Result<Self> {
        let mut mistakes = Vec::new();
        for corpus in scored {
            mistakes.push(find_mistakes(corpus.aligned(), monitor)?);
        }
        let mut systems = Vec::new();
        for (corpus, mistakes) in scored.iter().zip(&mistakes) {
            systems.push(System::new(corpus, mistakes, monitor)?);
        }
        view(key_name(scored.first().expect("there is a system")), &systems, monitor)
    }

    /// Of one system whose `mistakes` have been found already. They must be those of `scored`.
    pub fn of_mistakes(scored: &ScoredCorpus, mistakes: &[DocumentMistakes], monitor: &dyn Monitor) -> Result<Self> {
        view(key_name(scored), &[System::new(scored, mistakes, monitor)?], monitor)
    }
}

fn key_name<'a>(scored: &'a ScoredCorpus) -> &'a str {
    &scored.aligned().corpora().key.name
}

fn view(key_name: &str, systems: &[System], monitor: &dyn Monitor) -> Result<View> {
    let mut names = vec![key_name.to_owned()];
    let mut figures = Vec::new();
    for system in systems {
        names.push(system.name.to_owned());
        figures.push(if systems.len() > 1 { format!("CoNLL F1: {}", system.name) } else { "CoNLL F1".into() });
    }
    let numbers = (0..systems.first().expect("there is a system").mistakes.len()).collect();
    let documents = monitor.map("drawing", numbers, |number| Ok(document_view(key_name, systems, number)))?;
    Ok(View { names, noun: "error", figures, documents })
}

fn document_view(key_name: &str, systems: &[System], number: usize) -> DocumentView {
    let mut columns = Vec::new();
    let mut figures = Vec::new();
    let mut cases = Vec::new();
    for system in systems {
        let found = &system.mistakes[number];
        if columns.is_empty() {
            columns.push(column(key_name, found, Party::Key));
        }
        columns.push(column(system.name, found, Party::Response));
        figures.push(system.scores[number].value());
        cases.extend(found.mistakes.iter().map(|mistake| mistake_case(mistake, system.name)));
    }
    DocumentView::new(columns, figures, cases)
}

fn column<'a>(name: &'a str, found: &'a DocumentMistakes, party: Party) -> Column<'a> {
    let alignment = found.alignment;
    Column { name, alignment, party, entity_names: found.entity_names[party].clone(), text_side: alignment.text_side() }
}

fn mistake_case(mistake: &Mistake, system_name: &str) -> Case {
    Case {
        kind: words(mistake.kind),
        span: mistake.mention.span().into(),
        cost: mistake.cost as f32,
        ambiguous: false,
        lines: vec![Line { who: system_name.into(), what: mistake.description.clone() }],
    }
}
