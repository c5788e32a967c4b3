//! An INCEpTION or WebAnno project export, which has `annotation/<document>/<user>.<extension>`, and the same under
//! `curation`.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use serde::Deserialize;

use crate::diagnostic::{counted, quoted};
use crate::model::Document;
use crate::source::{File, Input, stem, stored};
use crate::{Code, Diagnostic, Log, Place, Result};

/// What an input is named to choose a project's curation.
const CURATION: &str = "curation";

/// The name that stands for the curator's result where an annotator's would.
const CURATOR: &str = "CURATION_USER";

/// Such names for the text as it was imported, and for automatic suggestions.
const NOT_ANNOTATORS: [&str; 3] = ["INITIAL_CAS", CURATOR, "CORRECTION_USER"];

/// If `files` are a project export, keeps only its annotations, and says whose each is and of which document.
///
/// A curator is no independent annotator, so the curation is read instead of the annotations, and only if `input` is
/// named after it or has nothing else.
pub(super) fn select(files: &mut Vec<File>, input: &Input) -> Result<()> {
    files.retain(|file| file.chosen || !is_type_system(file));
    let roots: BTreeSet<String> = files.iter().filter_map(|file| root(&file.relative)).map(Into::into).collect();
    let is_curation_named =
        input.given_name().is_some_and(|name| name.eq_ignore_ascii_case(CURATION) || name == CURATOR);
    let mut users = BTreeSet::new();
    for root in &roots {
        let inside: Vec<File> = files.extract_if(.., |file| is_in_project(file, root, &roots)).collect();
        let project = Project::new(root, &inside)?;
        let annotations = project.annotations();
        let curation = project.curation();
        users.extend(project.users.into_values().flatten());
        if is_curation_named && curation.is_empty() {
            let problem = Diagnostic::new(Code::MissingFile, "the project has no curated document").at(input.place());
            return Err(problem
                .remedy("finish the curation, and export it with TSV 3 or XMI as secondary format")
                .into());
        }
        files.extend(if is_curation_named || annotations.is_empty() { curation } else { annotations });
    }
    if let Some(name) = input.given_name().filter(|name| users.contains(*name) && !is_curation_named)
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

/// What `exportedproject.json` says of who has done what.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Description {
    annotation_documents: Vec<Assignment>,
    source_documents: Vec<Assignment>,
}

/// A document's state: for one user, or without a user in the project as a whole.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Assignment {
    name: String,
    user: Option<String>,
    state: Option<String>,
}

struct Project<'f> {
    root: &'f str,
    files: &'f [File],
    /// By document and user. The empty user stands for the project.
    states: HashMap<(String, String), String>,
    /// For each document, those who are known to have opened it.
    users: HashMap<String, Vec<String>>,
}

impl<'f> Project<'f> {
    fn new(root: &'f str, files: &'f [File]) -> Result<Self> {
        let mut project = Self { root, files, states: HashMap::default(), users: HashMap::default() };
        for file in files {
            let path = &file.relative[root.len()..];
            if is_description(path) {
                project.add_states(read_description(file)?);
            } else if let Some((document, _)) = document_in("annotation_ser/", path) {
                // The binary copies always have the user's own name.
                project.users.entry(document.into()).or_default().push(file.stem().into());
            }
        }
        Ok(project)
    }

    fn add_states(&mut self, description: Description) {
        for Assignment { name, user, state } in
            description.annotation_documents.into_iter().chain(description.source_documents)
        {
            self.users.entry(name.clone()).or_default().extend(user.clone());
            self.states.insert((name, user.unwrap_or_default()), state.unwrap_or_default());
        }
    }

    fn state(&self, document: &str, user: &str) -> &str {
        self.states.get(&(document.into(), user.into())).map_or("", String::as_str)
    }

    /// As in INCEpTION's own agreement and curation, a document that is locked or was reset for a user does not count.
    fn annotations(&self) -> Vec<File> {
        let mut annotations = Vec::new();
        for file in self.files {
            let Some((document, rest)) = document_in("annotation/", &file.relative[self.root.len()..]) else {
                continue;
            };
            let written = user_in(rest, file.stem());
            let user = self.users.get(document).and_then(|users| owner(written, users)).unwrap_or(written);
            let state = self.state(document, user);
            if !NOT_ANNOTATORS.contains(&user) && !matches!(state, "IGNORE" | "NEW") {
                annotations.push(labelled(file, document, user, matches!(state, "IN_PROGRESS" | "INPROGRESS")));
            }
        }
        annotations
    }

    fn curation(&self) -> Vec<File> {
        let mut curation = Vec::new();
        for file in self.files.iter().filter(|file| file.extension() != "ser") {
            if let Some((document, _)) = document_in("curation/", &file.relative[self.root.len()..]) {
                let is_in_progress = matches!(self.state(document, ""), "CURATION_IN_PROGRESS" | "CURATION_INPROGRESS");
                curation.push(labelled(file, document, CURATION, is_in_progress));
            }
        }
        curation
    }
}

fn labelled(file: &File, document: &str, annotator: &str, is_in_progress: bool) -> File {
    let mut file = file.clone();
    file.document = Some(document.into());
    file.annotator = Some(annotator.into());
    file.is_in_progress = is_in_progress;
    file
}

fn is_description(path: &str) -> bool {
    path.starts_with("exportedproject") && path.ends_with(".json") && !path.contains('/')
}

fn read_description(file: &File) -> Result<Description> {
    stored::parse_file(file, |source| {
        serde_json::from_str(source.text()).map_err(|error| {
            let problem = Diagnostic::new(Code::Syntax, format!("bad project description: {error}"));
            problem.at(source.place(error.line() as u32)).remedy("export the project again").into()
        })
    })
}

/// Says which of one annotator's documents they have not marked as finished.
pub(super) fn warn_of_unfinished(documents: &[(&File, Document)], log: &mut Log) {
    let unfinished: Vec<_> = documents.iter().filter(|(file, _)| file.is_in_progress).collect();
    let Some((file, first)) = unfinished.first() else { return };
    let message = format!(
        "{} has {} of {} still in progress, such as {}; what is marked there counts",
        file.annotator.as_deref().expect("a file in progress is someone's"),
        unfinished.len(),
        counted(documents.len(), "document"),
        quoted(&first.name.plain()),
    );
    let problem = Diagnostic::new(Code::Unfinished, message).at(Place::file(file.name.clone()));
    log.warn(problem.remedy("have them finished, or lock them to leave them out, and export again"));
}

/// Without its extension a document pairs with files named after it, unless two would then be called the same.
fn shorten_document_names(files: &mut [File]) {
    let mut namesakes: HashMap<String, usize> = HashMap::default();
    let documents: HashSet<&String> = files.iter().filter_map(|file| file.document.as_ref()).collect();
    for document in documents {
        *namesakes.entry(stem(document).into()).or_default() += 1;
    }
    for document in files.iter_mut().filter_map(|file| file.document.as_mut()) {
        if namesakes[stem(document)] == 1 {
            document.truncate(stem(document).len());
        }
    }
}

/// Whose temporary file `name` is. INCEpTION keeps such a name where it finds the user's own too short or odd.
///
/// Java makes it from a prefix, here padded to three characters, and a random number of up to 20 digits.
fn owner<'a>(name: &str, users: &'a [String]) -> Option<&'a str> {
    let is_owner = |user: &&String| {
        let number = name.strip_prefix(&format!("{user:_<3}"));
        number.is_some_and(|number| number.len() >= 10 && number.bytes().all(|byte| byte.is_ascii_digit()))
    };
    users
        .iter()
        .find(|user| *user == name)
        .or_else(|| users.iter().filter(is_owner).min_by_key(|user| user.len()))
        .map(String::as_str)
}

/// The folder of the project that `path` shows to be one. Any corpus may have a folder called `annotation`.
fn root(path: &str) -> Option<&str> {
    let mut start = 0;
    loop {
        let rest = &path[start..];
        let mut parts = rest.split('/');
        let is_sign = match (parts.next()?, parts.next(), parts.next()) {
            (name, None, _) => is_description(name),
            ("annotation_ser" | "curation_ser", _, Some(_)) => true,
            ("curation", _, Some(user)) => user.starts_with(CURATOR),
            ("annotation", Some(document), Some(user)) => {
                stem(user) == "INITIAL_CAS"
                    || [".txt", ".tsv", ".xmi", ".conll", ".conllu"].iter().any(|end| document.ends_with(end))
            }
            _ => false,
        };
        if is_sign {
            return Some(&path[..start]);
        }
        start += rest.find('/')? + 1;
    }
}

/// The document that `path` is a version of, if that is in `folder`, and the rest of the path.
fn document_in<'a>(folder: &str, path: &'a str) -> Option<(&'a str, &'a str)> {
    path.strip_prefix(folder)?.split_once('/')
}

/// The user in the path of a file inside its document's folder.
fn user_in<'a>(path: &'a str, file_stem: &'a str) -> &'a str {
    match path.split_once('/').map(|(packed, _)| packed.strip_suffix(".zip").unwrap_or(packed)) {
        // Older versions give the archive a temporary name, and the user's to the file inside.
        Some(packed) if !packed.ends_with("export") => packed,
        _ => file_stem,
    }
}
