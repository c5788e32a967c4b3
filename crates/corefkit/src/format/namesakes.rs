//! Documents of one input that have the same name.

use foldhash::HashMap;

use crate::diagnostic::quoted;
use crate::id::id_type;
use crate::model::Document;
use crate::source::File;
use crate::{Code, Diagnostic, IdVec, Log, Result};

id_type! {
    /// The place of a document among those of one annotator, in the order of the input.
    struct FiledId;
}

/// A document, with the file that it is from.
struct FiledDocument<'f> {
    file: &'f File,
    document: Document,
    /// Whether it only repeats an earlier one.
    is_repeat: bool,
}

type FiledDocuments<'f> = IdVec<FiledId, FiledDocument<'f>>;

/// The documents, each under a name of its own.
///
/// One that only repeats another counts once. Namesakes in different files get the file's path before their name, and
/// pairing makes sure that the path tells them apart. Namesakes in one file are an error.
pub(super) fn tell_apart(documents: Vec<(&File, Document)>, log: &mut Log) -> Result<Vec<Document>> {
    let mut documents: FiledDocuments =
        documents.into_iter().map(|(file, document)| FiledDocument { file, document, is_repeat: false }).collect();
    for mut namesakes in groups_of_namesakes(&documents) {
        for repeat in find_repeats(&namesakes, &documents, log)? {
            documents[repeat].is_repeat = true;
        }
        namesakes.retain(|&id| !documents[id].is_repeat);
        if namesakes.len() > 1 {
            for id in namesakes {
                documents[id].put_path_in_name();
            }
        }
    }
    Ok(documents.into_iter().filter(|filed| !filed.is_repeat).map(|filed| filed.document).collect())
}

/// The documents with each name that several have, in the order of the input.
fn groups_of_namesakes(documents: &FiledDocuments) -> Vec<Vec<FiledId>> {
    let mut by_name = HashMap::<String, Vec<FiledId>>::default();
    for (id, filed) in documents.with_ids() {
        by_name.entry(filed.document.name.plain()).or_default().push(id);
    }
    let mut groups: Vec<Vec<FiledId>> = by_name.into_values().filter(|ids| ids.len() > 1).collect();
    groups.sort_unstable();
    groups
}

/// Those of `namesakes` that repeat an earlier one, with a warning for each.
///
/// If all say the same, all but the first are repeats. Otherwise they are versions, and only those are compared that
/// their paths would not tell apart.
fn find_repeats(namesakes: &[FiledId], documents: &FiledDocuments, log: &mut Log) -> Result<Vec<FiledId>> {
    let first = &documents[*namesakes.first().expect("a group has several documents")].document;
    let are_all_alike = namesakes.iter().all(|&id| documents[id].document.says_the_same_as(first));
    let mut first_by_path = HashMap::<&str, &Document>::default();
    let mut repeats = Vec::new();
    for &id in namesakes {
        let FiledDocument { file, document, .. } = &documents[id];
        // Paths are compared without their extensions, as they will stand in the names.
        let path = if are_all_alike { "" } else { file.relative_stem() };
        if let Some(earlier) = first_by_path.get(path) {
            check_repeat(document, earlier, log)?;
            repeats.push(id);
        } else {
            first_by_path.insert(path, document);
        }
    }
    Ok(repeats)
}

/// Warns that `document` repeats `earlier`, or fails if it has only the same name.
fn check_repeat(document: &Document, earlier: &Document, log: &mut Log) -> Result<()> {
    let name = quoted(&document.name.plain());
    if !document.says_the_same_as(earlier) {
        let message = format!("another document called {name} is at {}", earlier.place);
        let problem = Diagnostic::new(Code::RepeatedDocument, message).at(document.place.clone());
        return Err(problem.remedy("remove one, or give each its own name or part number").into());
    }
    let message = format!("{name} repeats the document at {}; it counts once", earlier.place);
    let problem = Diagnostic::new(Code::RepeatedDocument, message).at(document.place.clone());
    log.warn(problem.remedy("remove the repeat"));
    Ok(())
}

impl FiledDocument<'_> {
    /// In `a/b.conll`, `story` becomes `a/b:story`. A name that was made from the file's, as `b#2`, becomes `a/b#2`.
    fn put_path_in_name(&mut self) {
        let Self { file, document, .. } = self;
        let name = document.name.plain();
        let path = file.relative_stem();
        document.provenance.shared_name = Some(document.name.clone());
        document.name.text = match name.strip_prefix(file.stem()) {
            Some(number) if !document.name.given => format!("{path}{number}"),
            _ => format!("{path}:{name}"),
        };
    }
}
