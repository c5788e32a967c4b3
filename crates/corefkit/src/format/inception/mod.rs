//! An INCEpTION or WebAnno project export, which holds each annotator's version of each document.
//!
//! ```text
//! exportedproject.json                       who has begun, finished or been locked out of what
//! annotation/story.txt/ann.tsv               Ann's annotation; with XMI, ann.zip
//! annotation/story.txt/INITIAL_CAS.tsv       the text as it was imported
//! annotation_ser/story.txt/ann.ser           a binary copy, of which only the name is read
//! curation/story.txt/CURATION_USER.tsv       the curator's result
//! ```
//!
//! This module only chooses the files, and says whose they are. The readers of TSV and XMI read them.

mod paths;
mod project;

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use crate::diagnostic::{counted, quoted};
use crate::model::Document;
use crate::source::{File, Input, stem};
use crate::{Code, Diagnostic, Log, Place, Result};
use paths::CURATOR;
use project::{CURATION, Project};

/// If `files` are a project export, keeps only its annotations, and says whose each is and of which document.
///
/// A curator is no independent annotator, so the curation is read instead of the annotations, and only if `input` is
/// named after it or has nothing else.
pub(super) fn select(files: &mut Vec<File>, input: &Input) -> Result<()> {
    files.retain(|file| file.chosen || !is_type_system(file));
    let roots: BTreeSet<String> =
        files.iter().filter_map(|file| paths::project_root(&file.relative)).map(String::from).collect();
    let mut users = BTreeSet::new();
    for root in &roots {
        let project_files: Vec<File> = files.extract_if(.., |file| is_in_project(file, root, &roots)).collect();
        let project = Project::read(root, &project_files)?;
        files.extend(files_to_read(&project, input)?);
        users.extend(project.into_users());
    }
    if let Some(name) = input.given_name()
        && users.contains(name)
        && !names_curation(name)
        && !files.iter().any(|file| file.annotator.as_deref() == Some(name))
    {
        let message = format!("no document of {} counts: all are locked or were not begun", quoted(name));
        let problem = Diagnostic::new(Code::MissingFile, message).at(input.place());
        return Err(problem.remedy("unlock them and export again, or leave this annotator out").into());
    }
    shorten_document_names(files);
    Ok(())
}

fn is_type_system(file: &File) -> bool {
    file.extension() == "xml" && file.stem().eq_ignore_ascii_case("typesystem")
}

/// Whether `root` is the innermost of the projects' folders that hold `file`.
fn is_in_project(file: &File, root: &str, roots: &BTreeSet<String>) -> bool {
    file.relative.starts_with(root)
        && !roots.iter().any(|other| other.len() > root.len() && file.relative.starts_with(other))
}

fn names_curation(input_name: &str) -> bool {
    input_name.eq_ignore_ascii_case(CURATION) || input_name == CURATOR
}

fn files_to_read(project: &Project, input: &Input) -> Result<Vec<File>> {
    if !input.given_name().is_some_and(names_curation) {
        let annotations = project.annotations();
        return Ok(if annotations.is_empty() { project.curation() } else { annotations });
    }
    let curation = project.curation();
    if curation.is_empty() {
        let problem = Diagnostic::new(Code::MissingFile, "the project has no curated document").at(input.place());
        return Err(problem.remedy("finish the curation, and export it with TSV 3 or XMI as secondary format").into());
    }
    Ok(curation)
}

/// Without its extension a document pairs with files named after it, unless two would then be called the same.
fn shorten_document_names(files: &mut [File]) {
    let documents: HashSet<&String> = files.iter().filter_map(|file| file.document.as_ref()).collect();
    let mut count_by_stem: HashMap<String, usize> = HashMap::default();
    for document in documents {
        *count_by_stem.entry(stem(document).into()).or_default() += 1;
    }
    for document in files.iter_mut().filter_map(|file| file.document.as_mut()) {
        if count_by_stem[stem(document)] == 1 {
            document.truncate(stem(document).len());
        }
    }
}

/// Says which of one annotator's documents they have not marked as finished.
pub(super) fn warn_of_unfinished(documents: &[(&File, Document)], log: &mut Log) {
    let unfinished: Vec<_> = documents.iter().filter(|(file, _)| file.is_in_progress).collect();
    let Some((file, document)) = unfinished.first() else { return };
    let message = format!(
        "{} has {} of {} still in progress, such as {}; what is marked there counts",
        file.annotator.as_deref().expect("a file in progress is someone's"),
        unfinished.len(),
        counted(documents.len(), "document"),
        quoted(&document.name.plain()),
    );
    let problem = Diagnostic::new(Code::Unfinished, message).at(Place::file(file.name.clone()));
    log.warn(problem.remedy("have them finished, or lock them to leave them out, and export again"));
}
