//! A file that was passed over in reading a folder, although it seems to hold a document that is missing there.
//!
//! If the response lacks `story` and has a `story.out` that was not recognised, `story` should not count as unanswered.

use foldhash::{HashMap, HashSet};

use crate::align::documents::group::{DocumentGroup, first_document};
use crate::align::documents::identifiers::flatten;
use crate::diagnostic::quoted;
use crate::model::{Corpus, Document};
use crate::source::stem;
use crate::{Choice, Code, Diagnostic, Format, Log, Place, Result};

/// Refuses a file that was not recognised, if it is called after a document that its input then lacks.
pub(crate) fn check_skipped_files(corpora: &[&Corpus], groups: &[DocumentGroup], log: &mut Log) -> Result<()> {
    for (input, corpus) in corpora.iter().enumerate() {
        if !corpus.skipped.is_empty() {
            let (answered, unanswered): (Vec<_>, Vec<_>) = groups.iter().partition(|group| group[input].is_some());
            check_input(corpus, &answered, &unanswered, log)?;
        }
    }
    Ok(())
}

/// `corpus` has a document in each of the `answered` groups, and none in the others.
fn check_input(
    corpus: &Corpus,
    answered: &[&DocumentGroup],
    unanswered: &[&DocumentGroup],
    log: &mut Log,
) -> Result<()> {
    let mut skipped = skipped_files_by_name(corpus);
    let mut answered_files = HashSet::default();
    for group in answered {
        answered_files.extend(group.iter().flatten().map(|document| &document.place.file));
    }
    for group in unanswered {
        let document = first_document(group);
        let mut file = skipped.remove(&flatten(&document.name.plain()));
        // It may also be called after the document's file. But if others of that file are answered, it is rather a log.
        if file.is_none() && !answered_files.contains(&document.place.file) {
            file = skipped.remove(&flatten(stem(file_name(&document.place))));
        }
        if let Some(file) = file {
            log.broken(not_recognised(file, document))?;
        }
    }
    Ok(())
}

/// By the flattened names of the documents that they could hold.
fn skipped_files_by_name(corpus: &Corpus) -> HashMap<String, &Place> {
    let is_brat = corpus.formats.contains(&Format::Brat.name());
    let mut by_name = HashMap::default();
    for file in &corpus.skipped {
        // brat has the texts that are still to be annotated beside the others.
        if is_brat && file_name(file).ends_with(".txt") {
            continue;
        }
        let name = stem(file_name(file));
        // A packed file has two extensions, as `story.conll.bz2` has.
        by_name.insert(flatten(stem(name)), file);
        by_name.insert(flatten(name), file);
    }
    by_name
}

/// Without its folders. It is empty for what was not read from a file.
fn file_name(place: &Place) -> &str {
    let path = place.file.as_deref().unwrap_or("");
    match path.rsplit_once(['/', '\\']) {
        Some((_, name)) => name,
        None => path,
    }
}

fn not_recognised(file: &Place, document: &Document) -> Diagnostic {
    let name = quoted(&document.name.plain());
    let message = format!("this file seems to be about {name}, but it is empty or its format is not recognised");
    let problem = Diagnostic::new(Code::UnknownFormat, message).at(file.clone());
    problem.remedy("convert it to a format that is read, or move it out of the folder")
}
