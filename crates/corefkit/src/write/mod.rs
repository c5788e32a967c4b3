//! From documents to the text of files: one module per format.

mod brat;
mod conll;
mod conllu;
mod documents;
mod jsonl;
mod labels;
mod layout;
mod losses;
mod names;
mod nesting;
mod output;
mod size;
mod strings;
mod unread;
mod webanno;
mod words;

mod result;

pub use losses::Loss;
pub use output::{OutputFormat, Written};
pub use result::Conversion;

use crate::model::{Corpus, Document, TextKind};
use crate::{Code, Diagnostic, Monitor, Result};
use documents::each_document;
use losses::{Feature, Losses};
use output::DocumentFile;

/// `corpus` in the format `target`, and what that cannot hold.
pub fn write(corpus: &Corpus, target: OutputFormat, monitor: &dyn Monitor) -> Result<(Written, Option<Loss>)> {
    for document in &corpus.documents {
        check_text(document, target)?;
    }
    size::check_forecast(corpus, target)?;
    let mut losses = Losses::default();
    for document in &corpus.documents {
        if target != OutputFormat::Jsonl {
            losses.add_all(document, &[Feature::Field, Feature::EntityName]);
        } else if document.syntax().has_lost_columns {
            losses.add(Feature::Syntax, 1);
        }
    }
    let written = match target {
        OutputFormat::Jsonl => {
            let lines = each_document(corpus, monitor, &mut losses, |_, document, _| jsonl::write(document))?;
            Written::File(lines.concat())
        }
        OutputFormat::Conll => Written::File(conll::write(corpus, monitor, &mut losses)?),
        OutputFormat::Conllu => Written::File(conllu::write(corpus, monitor, &mut losses)?),
        OutputFormat::Webanno => Written::Folder(write_folder(corpus, webanno::write, monitor, &mut losses)?),
        OutputFormat::Brat => {
            let mut files = write_folder(corpus, brat::write, monitor, &mut losses)?;
            files.push((brat::CONFIGURATION_FILE.into(), brat::configuration(corpus)));
            Written::Folder(files)
        }
    };
    size::check_written(&written, target, &corpus.place)?;
    Ok((written, losses.summary(target, corpus.place.clone())))
}

/// The name and the text of each file, in a format that has some files for each document.
fn write_folder(
    corpus: &Corpus,
    write_document: fn(&Document, &mut Losses) -> Vec<DocumentFile>,
    monitor: &dyn Monitor,
    losses: &mut Losses,
) -> Result<Vec<(String, String)>> {
    losses.add(Feature::SharedEntity, labels::count_cross_document_entities(corpus));
    let stems = names::file_stems(corpus, losses);
    let documents = each_document(corpus, monitor, losses, |_, document, lost| write_document(document, lost))?;
    let mut named_files = Vec::new();
    for (stem, files) in stems.iter().zip(documents) {
        for file in files {
            named_files.push((format!("{stem}.{}", file.extension), file.text));
        }
    }
    Ok(named_files)
}

/// Refuses a document whose mentions have no places in a text, or that lacks words where the format needs them.
fn check_text(document: &Document, target: OutputFormat) -> Result<()> {
    let text = document.text();
    let is_empty = text.node_count() == 0 && document.mentions().is_empty();
    let has_only_empty_nodes = text.word_count() == 0 && text.node_count() > 0;
    let is_enough = match target {
        OutputFormat::Jsonl => true,
        OutputFormat::Conll | OutputFormat::Conllu => text.kind() != TextKind::Names,
        OutputFormat::Webanno | OutputFormat::Brat => text.has_words() || has_only_empty_nodes,
    };
    if is_enough || is_empty {
        return Ok(());
    }
    let message = format!("{target} needs the words, and `{}` has none", document.name);
    let problem = Diagnostic::new(Code::MissingLayer, message).at(document.place.clone());
    Err(problem.remedy("write jsonl, or start from a file with the text").into())
}
