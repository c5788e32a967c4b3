//! Documents of one input that have the same name.

use foldhash::HashMap;

use crate::diagnostic::quoted;
use crate::model::Document;
use crate::source::File;
use crate::{Code, Diagnostic, Log, Result};

/// The documents, each under a name of its own.
///
/// One that only repeats another counts once. Namesakes in different files get the file's path before their name, and
/// pairing makes sure that the path tells them apart. Namesakes in one file are an error.
pub(super) fn tell_apart(mut documents: Vec<(&File, Document)>, log: &mut Log) -> Result<Vec<Document>> {
    let mut is_repeat = vec![false; documents.len()];
    for mut namesakes in groups_of_namesakes(&documents) {
        mark_repeats(&namesakes, &documents, &mut is_repeat, log)?;
        namesakes.retain(|&position| !is_repeat[position]);
        if namesakes.len() > 1 {
            for position in namesakes {
                let (file, document) = &mut documents[position];
                add_path(file, document);
            }
        }
    }
    let kept = documents.into_iter().zip(is_repeat).filter(|(_, is_repeat)| !is_repeat);
    Ok(kept.map(|((_, document), _)| document).collect())
}

/// The positions of the documents with each name that several have, in the order of the input.
fn groups_of_namesakes(documents: &[(&File, Document)]) -> Vec<Vec<usize>> {
    let mut by_name = HashMap::<String, Vec<usize>>::default();
    for (position, (_, document)) in documents.iter().enumerate() {
        by_name.entry(document.name.plain()).or_default().push(position);
    }
    let mut groups: Vec<Vec<usize>> = by_name.into_values().filter(|positions| positions.len() > 1).collect();
    groups.sort_unstable();
    groups
}

fn mark_repeats(
    namesakes: &[usize],
    documents: &[(&File, Document)],
    is_repeat: &mut [bool],
    log: &mut Log,
) -> Result<()> {
    let (_, first) = &documents[namesakes[0]];
    let are_all_alike = namesakes.iter().all(|&position| documents[position].1.says_the_same_as(first));
    // Paths are compared without their extensions, as they will stand in the names.
    let mut first_by_path = HashMap::<&str, &Document>::default();
    for &position in namesakes {
        let (file, document) = &documents[position];
        let path = if are_all_alike { "" } else { file.relative_stem() };
        let Some(&earlier) = first_by_path.get(path) else {
            first_by_path.insert(path, document);
            continue;
        };
        let name = quoted(&document.name.plain());
        if !document.says_the_same_as(earlier) {
            let message = format!("another document called {name} is at {}", earlier.place);
            let problem = Diagnostic::new(Code::RepeatedDocument, message).at(document.place.clone());
            return Err(problem.remedy("remove one, or give each its own name or part number").into());
        }
        let message = format!("{name} repeats the document at {}; it counts once", earlier.place);
        log.warn(
            Diagnostic::new(Code::RepeatedDocument, message).at(document.place.clone()).remedy("remove the repeat"),
        );
        is_repeat[position] = true;
    }
    Ok(())
}

fn add_path(file: &File, document: &mut Document) {
    let name = document.name.plain();
    let path = file.relative_stem();
    document.provenance.shared_name = Some(document.name.clone());
    document.name.text = match name.strip_prefix(file.stem()) {
        Some(number) if !document.name.given => format!("{path}{number}"),
        _ => format!("{path}:{name}"),
    };
}
