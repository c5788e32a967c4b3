//! Who has done what in one project.

use foldhash::HashMap;
use serde::Deserialize;

use super::paths;
use crate::source::{File, stored};
use crate::{Code, Diagnostic, Result};

/// What an input is named to choose a project's curation, and what the curator is then called.
pub(super) const CURATION: &str = "curation";

/// Stands for the user in the state that a document has in the project as a whole.
const WHOLE_PROJECT: &str = "";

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

impl Description {
    fn read(file: &File) -> Result<Self> {
        stored::parse_file(file, |source| match serde_json::from_str(source.text()) {
            Ok(description) => Ok(description),
            Err(error) => {
                let problem = Diagnostic::new(Code::Syntax, format!("bad project description: {error}"));
                Err(problem.at(source.place(error.line() as u32)).remedy("export the project again").into())
            }
        })
    }
}

#[derive(PartialEq, Eq, Hash)]
struct DocumentAndUser {
    document: String,
    user: String,
}

pub(super) struct Project<'f> {
    /// The folder that all of `files` are in.
    root: &'f str,
    files: &'f [File],
    /// Such as `IN_PROGRESS`, if the description gives any.
    states: HashMap<DocumentAndUser, Option<String>>,
    /// For each document, those who are known to have opened it.
    users: HashMap<String, Vec<String>>,
}

impl<'f> Project<'f> {
    pub fn read(root: &'f str, files: &'f [File]) -> Result<Self> {
        let mut project = Self { root, files, states: HashMap::default(), users: HashMap::default() };
        for file in files {
            let path = project.path_of(file);
            if paths::is_description(path) {
                project.add_states(Description::read(file)?);
            } else if let Some((document, _)) = paths::document_in("annotation_ser/", path) {
                // The binary copies always have the user's own name.
                project.add_user(document, file.stem());
            }
        }
        Ok(project)
    }

    fn path_of(&self, file: &'f File) -> &'f str {
        &file.relative[self.root.len()..]
    }

    fn add_user(&mut self, document: &str, user: &str) {
        self.users.entry(document.into()).or_default().push(user.into());
    }

    fn add_states(&mut self, description: Description) {
        let assignments = description.annotation_documents.into_iter().chain(description.source_documents);
        for Assignment { name: document, user, state } in assignments {
            if let Some(user) = &user {
                self.add_user(&document, user);
            }
            let user = user.unwrap_or(WHOLE_PROJECT.into());
            self.states.insert(DocumentAndUser { document, user }, state);
        }
    }

    fn state(&self, document: &str, user: &str) -> Option<&str> {
        self.states.get(&DocumentAndUser { document: document.into(), user: user.into() })?.as_deref()
    }

    /// Everyone who is known to have opened a document, once for each time that they are named.
    pub fn into_users(self) -> impl Iterator<Item = String> {
        self.users.into_values().flatten()
    }

    /// The files of the annotators.
    ///
    /// As in INCEpTION's own agreement and curation, a document that is locked or was reset for a user does not count.
    pub fn annotations(&self) -> Vec<File> {
        let mut annotations = Vec::new();
        for file in self.files {
            let Some((document, rest)) = paths::document_in("annotation/", self.path_of(file)) else { continue };
            let user = self.user_behind(document, paths::user_in(rest, file.stem()));
            let state = self.state(document, user);
            if paths::is_annotator(user) && !matches!(state, Some("IGNORE" | "NEW")) {
                let mut annotation = attributed(file, document, user);
                annotation.is_in_progress = matches!(state, Some("IN_PROGRESS" | "INPROGRESS"));
                annotations.push(annotation);
            }
        }
        annotations
    }

    /// The user whose version of `document` is in a file called `name`. If none is known, that is their name.
    fn user_behind<'a>(&'a self, document: &str, name: &'a str) -> &'a str {
        let Some(users) = self.users.get(document) else { return name };
        paths::owner(name, users).unwrap_or(name)
    }

    /// The files of the curator.
    pub fn curation(&self) -> Vec<File> {
        let mut curation = Vec::new();
        for file in self.files.iter().filter(|file| file.extension() != "ser") {
            let Some((document, _)) = paths::document_in("curation/", self.path_of(file)) else { continue };
            let state = self.state(document, WHOLE_PROJECT);
            let mut curated = attributed(file, document, CURATION);
            curated.is_in_progress = matches!(state, Some("CURATION_IN_PROGRESS" | "CURATION_INPROGRESS"));
            curation.push(curated);
        }
        curation
    }
}

/// `file`, marked as `annotator`'s version of `document`.
fn attributed(file: &File, document: &str, annotator: &str) -> File {
    let mut file = file.clone();
    file.document = Some(document.into());
    file.annotator = Some(annotator.into());
    file
}
