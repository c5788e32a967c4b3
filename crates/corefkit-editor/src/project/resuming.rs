//! Fits the stored work to the input as it is now, which may have been corrected, renamed or cut since.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use corefkit::internal::{counted, quoted};
use corefkit::model::{Draft, Name, Text};
use corefkit::{Code, Corpus, Diagnostic, Document, Error, IdVec, Input, Log, ReadOptions, Result, read};

use super::source::{DocumentKey, Source, Sources};
use super::work::Work;
use crate::annotation::{Annotation, Carrier, import_from_version};
use crate::prose::{IndexedText, Prose};
use crate::storage::{Bookmark, Replayed, StoredWork, damaged};

/// The work on each document at the start of a sitting.
pub struct Resumed {
    pub work: IdVec<DocumentKey, Work>,
    /// The documents of which the journal needs a new snapshot, each with its former name if it was renamed.
    pub outdated: BTreeMap<DocumentKey, Option<String>>,
}

/// How the input's documents differ from those that the journal has work on.
#[derive(Default)]
pub struct Differences {
    /// The former names of those that were renamed, by their present ones.
    former_names: BTreeMap<String, String>,
    /// The names of those that the input no longer has.
    missing: BTreeSet<String>,
}

/// Finds the stored work that no document of `input` is named for. If a document has just its text, it was renamed.
/// Otherwise it is added to `input` again, so that no work leaves the `output`.
pub fn find_differences(input: &mut Corpus, stored: &Replayed, output: &Path, log: &mut Log) -> Result<Differences> {
    let mut missing: BTreeMap<&String, &StoredWork> = stored.work.iter().collect();
    let mut unbegun = Vec::new();
    for document in &input.documents {
        if missing.remove(&document.name.plain()).is_none() {
            unbegun.push(document);
        }
    }
    let mut differences = Differences::default();
    for document in unbegun {
        if missing.is_empty() {
            break;
        }
        let prose = Prose::new(document);
        if let Some((name, _)) = missing.extract_if(.., |_, work| work.text == prose.text.as_str()).next() {
            differences.former_names.insert(document.name.plain(), name.clone());
        }
    }
    if let Some((name, _)) = missing.first_key_value()
        && missing.len() == stored.work.len()
    {
        return Err(not_in_input(name));
    }
    // The output has their tags and columns too. Should it not be readable, the journal still has their text.
    let written = if missing.is_empty() { None } else { read(&Input::path(output), &ReadOptions::default(), &()).ok() };
    for (name, work) in missing {
        let message = format!("{} is no longer in the input; it is kept, with the text that it had", quoted(name));
        log.warnings.push(Diagnostic::new(Code::UnpairedDocument, message).at(input.place.clone()));
        let mut documents = written.iter().flat_map(|written| &written.documents);
        input.documents.push(
            match documents.find(|document| document.name.plain() == *name && document.text().has_words()) {
                Some(document) => document.clone(),
                None => document_from_prose(name, &work.text)?,
            },
        );
        differences.missing.insert(name.clone());
    }
    Ok(differences)
}

fn document_from_prose(name: &str, prose: &str) -> Result<Document> {
    Draft::new(Name::given(name), Text::from_prose(prose.replace('\n', "\n\n"))).finish(&mut Log::default())
}

impl Resumed {
    pub fn new(sources: &Sources, stored: &mut Replayed, differences: &Differences, log: &mut Log) -> Result<Self> {
        let mut resumed = Self { work: IdVec::new(), outdated: BTreeMap::new() };
        for (key, source) in sources.with_ids() {
            let formerly = differences.former_names.get(&source.name);
            let name = formerly.unwrap_or(&source.name);
            let bookmark = stored.bookmarks.remove(name).unwrap_or_default();
            let Some(stored) = stored.work.remove(name) else {
                resumed.work.push(Work { annotation: source.given_annotation(), bookmark, ..Work::default() });
                continue;
            };
            let is_input_changed = stored.input != source.fingerprint() && !differences.missing.contains(name);
            let is_text_changed = stored.text != source.prose.text.as_str();
            if is_input_changed {
                log.warnings.push(input_changed(source));
            }
            if is_input_changed || is_text_changed || formerly.is_some() {
                resumed.outdated.insert(key, formerly.cloned());
            }
            resumed.work.push(resume(stored, bookmark, source, log)?);
        }
        Ok(resumed)
    }

    /// Takes in the documents of `decided`, which 0.2.0 stored.
    pub fn add_decided(&mut self, decided: &Corpus, sources: &Sources, log: &mut Log) -> Result<()> {
        for document in &decided.documents {
            let name = document.name.plain();
            let Some((key, source)) = sources.with_ids().find(|(_, source)| source.name == name) else {
                return Err(not_in_input(&name));
            };
            let annotation = import_from_version(document, &source.prose).ok_or_else(|| another_text(source))?;
            let work = Work { annotation, is_begun: true, ..Work::default() };
            if work.annotation.lost_count() > 0 {
                log.warnings.push(text_corrected(source, &work));
            }
            self.work[key] = work;
            self.outdated.insert(key, None);
        }
        Ok(())
    }
}

fn resume(stored: StoredWork, bookmark: Bookmark, source: &Source, log: &mut Log) -> Result<Work> {
    let StoredWork { text, annotation, history, is_finished, .. } = stored;
    let mut work = Work { annotation, history, bookmark, is_begun: true, is_finished, revision: 0 };
    if text != source.prose.text.as_str() {
        let old_text = IndexedText::new(text);
        let carrier = match Carrier::new(&old_text, &source.prose) {
            Some(carrier) => carrier,
            None if work.annotation.tables().mentions().next().is_none() => {
                return Ok(Work { annotation: source.given_annotation(), is_begun: true, ..Work::default() });
            }
            None => return Err(another_text(source).into()),
        };
        let mut tables = work.annotation.tables().clone();
        carrier.carry(&mut tables, &mut work.history);
        work.annotation = Annotation::new(tables);
        work.bookmark = Bookmark { top: carrier.position_near(work.bookmark.top), ..Bookmark::default() };
        log.warnings.push(text_corrected(source, &work));
    }
    if !work.annotation.is_sound(&source.prose) {
        let reason = format!("its work on {} does not fit the text", quoted(&source.name));
        return Err(damaged(&reason).into());
    }
    Ok(work)
}

fn not_in_input(name: &str) -> Error {
    let message = format!("the output holds work on {}, which is not in this input", quoted(name));
    Error::usage(message, "give the same input as before, or choose another output")
}

fn another_text(source: &Source) -> Diagnostic {
    let message = format!("{} is now another text than the one that was annotated", quoted(&source.name));
    let problem = Diagnostic::new(Code::TextDiffers, message).at(source.document.place.clone());
    problem.remedy("give the new text another name, or choose another output")
}

fn text_corrected(source: &Source, work: &Work) -> Diagnostic {
    let carried = format!("the text of {} has changed, and the work was carried over", quoted(&source.name));
    let problem = match work.annotation.lost_count() {
        0 => Diagnostic::new(Code::TextDiffers, format!("{carried} whole")),
        count => Diagnostic::new(
            Code::TextDiffers,
            format!("{carried}; the words of {} are gone", counted(count, "mention")),
        )
        .remedy("the editor lists them under Review"),
    };
    problem.at(source.document.place.clone())
}

fn input_changed(source: &Source) -> Diagnostic {
    let message =
        format!("the input's mentions in {} have changed since you began; yours are kept", quoted(&source.name));
    let problem = Diagnostic::new(Code::Ignored, message).at(source.document.place.clone());
    problem.remedy("to start from the input as it is now, choose another output")
}
