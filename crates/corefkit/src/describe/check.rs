//! Every problem of an annotation, in one run.

use serde::Serialize;

use crate::diagnostic::quoted;
use crate::model::{Document, Mention, Span};
use crate::{Code, Diagnostic, Error, Input, Monitor, ReadOptions, Result, option_use};

/// The problems of some inputs. It serialises to the JSON of `corefkit check`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The version.
    pub signature: String,
    /// What was read.
    pub inputs: Vec<Checked>,
    /// What stops other commands, by file and line.
    pub errors: Vec<Diagnostic>,
    /// What they repair or accept, likewise.
    pub warnings: Vec<Diagnostic>,
}

/// What was read of one system or annotator.
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    /// Its name.
    pub name: String,
    /// The formats of its files.
    pub formats: Vec<&'static str>,
    /// The number of documents.
    pub documents: usize,
    /// The number of mentions.
    pub mentions: usize,
    /// The labels of the links that were taken for identity.
    pub links: Vec<String>,
}

/// Reads `inputs` past every problem.
pub fn check(inputs: &[Input], options: &ReadOptions, monitor: &dyn Monitor) -> Result<Check> {
    let options = ReadOptions { repair: true, skips_broken_files: true, ..options.clone() };
    let mut all = Vec::new();
    let mut problems = Vec::new();
    for input in inputs {
        let corpora = match crate::read_annotators(input, &options, monitor) {
            Err(Error::Input(problem)) => {
                problems.push(Diagnostic { dropped: true, ..*problem });
                continue;
            }
            corpora => corpora?,
        };
        all.extend(corpora);
    }
    let mut checked = Vec::new();
    for corpus in &mut all {
        problems.append(&mut corpus.warnings);
        problems.extend(corpus.documents.iter().flat_map(doubts));
        checked.push(Checked {
            name: corpus.name.clone(),
            formats: corpus.formats.clone(),
            documents: corpus.documents.len(),
            mentions: corpus.mention_count(),
            links: corpus.identity_labels(),
        });
    }
    // An option may have been meant for what could not be read.
    if !problems.iter().any(|problem| problem.dropped) {
        option_use::check(&options, "--", &all)?;
    }
    problems.sort_by(|a, b| (&a.place.file, a.place.line).cmp(&(&b.place.file, b.place.line)));
    let (errors, warnings): (Vec<_>, _) = problems.into_iter().partition(|problem| problem.dropped);
    let errors = errors.into_iter().map(|error| Diagnostic { dropped: false, ..error }).collect();
    Ok(Check { signature: crate::settings::VERSION.into(), inputs: checked, errors, warnings })
}

/// What is scored as it stands, but is often a slip.
fn doubts(document: &Document) -> Vec<Diagnostic> {
    let text = document.text();
    let doubt = |code, mention: &Mention, what: &str, remedy: &str| {
        let problem = Diagnostic::new(code, format!("{} {what}", quoted(&text.quote_briefly(&mention.extent))));
        problem.at(document.place.on_line(mention.line)).remedy(remedy)
    };
    let mut doubts = Vec::new();
    if document.mentions().is_empty() {
        let problem = Diagnostic::new(Code::NoMentions, format!("{} has no mentions", quoted(&document.name.plain())));
        doubts.push(problem.at(document.place.clone()).remedy("if it was annotated, check the export"));
    }
    let mut open: Vec<Vec<Span>> = vec![Vec::new(); document.entities().len()];
    for mention in document.mentions() {
        let (span, open) = (mention.extent.span(), &mut open[mention.entity as usize]);
        open.retain(|other| other.end > span.start);
        if open.iter().any(|other| other.end < span.end) {
            doubts.push(doubt(
                Code::Crossing,
                mention,
                "crosses another mention of its entity",
                "check where each ends",
            ));
        }
        open.extend((!mention.extent.is_discontinuous()).then_some(span));
        // Running text has lines, which need not be sentences.
        if !text.is_running() && text.sentence_of(span.start) != text.sentence_of(span.end - 1) {
            doubts.push(doubt(
                Code::CrossesSentences,
                mention,
                "runs over the end of a sentence",
                "check where it ends",
            ));
        }
    }
    doubts
}
