//! Every problem of an annotation, in one run.

use serde::Serialize;

use crate::diagnostic::quoted;
use crate::input_checks::check_read_options;
use crate::model::{Corpus, Document, EntityId, Mention, Span};
use crate::settings::VERSION;
use crate::{Code, Diagnostic, Error, IdVec, Input, Monitor, ReadOptions, Result};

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
    /// What they repair or accept, by file and line.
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

impl Checked {
    fn new(corpus: &Corpus) -> Self {
        Self {
            name: corpus.name.clone(),
            formats: corpus.formats.clone(),
            documents: corpus.documents.len(),
            mentions: corpus.mention_count(),
            links: corpus.identity_labels(),
        }
    }
}

/// Reads `inputs` past every problem.
pub fn check(inputs: &[Input], options: &ReadOptions, monitor: &dyn Monitor) -> Result<Check> {
    // With these options, what would have been an error is a warning that is marked as `dropped`.
    let options = ReadOptions { repair: true, skips_broken_files: true, ..options.clone() };
    let mut corpora = Vec::new();
    let mut problems = Vec::new();
    for input in inputs {
        match crate::read_annotators(input, &options, monitor) {
            Ok(annotators) => corpora.extend(annotators),
            Err(Error::Input(problem)) => problems.push(Diagnostic { dropped: true, ..*problem }),
            Err(error) => return Err(error),
        }
    }
    for corpus in &mut corpora {
        problems.append(&mut corpus.warnings);
        problems.extend(corpus.documents.iter().flat_map(doubts));
    }
    // An option may have been meant for what could not be read.
    if !problems.iter().any(|problem| problem.dropped) {
        check_read_options(&options, "", &corpora)?;
    }

    problems.sort_by(|a, b| (&a.place.file, a.place.line).cmp(&(&b.place.file, b.place.line)));
    let mut errors = Vec::new();
    let mut warnings = Vec::new();
    for problem in problems {
        if problem.dropped {
            errors.push(Diagnostic { dropped: false, ..problem });
        } else {
            warnings.push(problem);
        }
    }
    Ok(Check { signature: VERSION.into(), inputs: corpora.iter().map(Checked::new).collect(), errors, warnings })
}

/// What is scored as it stands, but is often a slip.
fn doubts(document: &Document) -> Vec<Diagnostic> {
    let text = document.text();
    let mut doubts = Vec::new();
    if document.mentions().is_empty() {
        let problem = Diagnostic::new(Code::NoMentions, format!("{} has no mentions", quoted(&document.name.plain())));
        doubts.push(problem.at(document.place.clone()).remedy("if it was annotated, check the export"));
    }
    // For each entity, its continuous mentions that have begun and may not have ended.
    let mut open_spans: IdVec<EntityId, Vec<Span>> = IdVec::filled(Vec::new(), document.entities().len());
    for mention in document.mentions() {
        let span = mention.extent.span();
        let open = &mut open_spans[mention.entity];
        open.retain(|earlier| earlier.end > span.start);
        if open.iter().any(|earlier| earlier.end < span.end) {
            let doubt = doubt_about(mention, document, Code::Crossing, "crosses another mention of its entity");
            doubts.push(doubt.remedy("check where each ends"));
        }
        if !mention.extent.is_discontinuous() {
            open.push(span);
        }
        // Running text has lines, which need not be sentences.
        if !text.is_running() && text.sentence_of(span.first()) != text.sentence_of(span.last()) {
            let doubt = doubt_about(mention, document, Code::CrossesSentences, "runs over the end of a sentence");
            doubts.push(doubt.remedy("check where it ends"));
        }
    }
    doubts
}

fn doubt_about(mention: &Mention, document: &Document, code: Code, complaint: &str) -> Diagnostic {
    let words = quoted(&document.text().quote_briefly(&mention.extent));
    Diagnostic::new(code, format!("{words} {complaint}")).at(document.place.on_line(mention.line))
}
