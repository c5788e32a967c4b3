//! What the paths in a project export say.

use crate::source::stem;

/// The name that stands for the curator's result where an annotator's would.
pub(super) const CURATOR: &str = "CURATION_USER";

/// The name that stands there for the text as it was imported.
const IMPORTED_TEXT: &str = "INITIAL_CAS";

/// The name that stands there for automatic suggestions.
const SUGGESTIONS: &str = "CORRECTION_USER";

/// A document's folder is called after the file that it was imported from.
const IMPORTED_EXTENSIONS: [&str; 5] = [".txt", ".tsv", ".xmi", ".conll", ".conllu"];

pub(super) fn is_annotator(user: &str) -> bool {
    !matches!(user, CURATOR | IMPORTED_TEXT | SUGGESTIONS)
}

/// Whether `path`, seen from a project's folder, is its `exportedproject.json`.
pub(super) fn is_description(path: &str) -> bool {
    path.starts_with("exportedproject") && path.ends_with(".json") && !path.contains('/')
}

/// The folder of the project that `path` shows to be one: `a/` for `a/annotation_ser/story.txt/ann.ser`.
pub(super) fn project_root(path: &str) -> Option<&str> {
    let mut root_length = 0;
    loop {
        let (root, inside) = path.split_at(root_length);
        if shows_project(inside) {
            return Some(root);
        }
        root_length += inside.find('/')? + 1;
    }
}

/// Whether only a project would have this path in its folder. Any corpus may have a folder called `annotation`.
fn shows_project(path: &str) -> bool {
    let Some((folder, rest)) = path.split_once('/') else { return is_description(path) };
    let Some((document, rest)) = rest.split_once('/') else { return false };
    let user = rest.split_once('/').map_or(rest, |(archive, _)| archive);
    match folder {
        "annotation_ser" | "curation_ser" => true,
        "curation" => user.starts_with(CURATOR),
        "annotation" => {
            stem(user) == IMPORTED_TEXT || IMPORTED_EXTENSIONS.iter().any(|extension| document.ends_with(extension))
        }
        _ => false,
    }
}

/// The document that `path` is a version of, if that is in `folder`, and the rest of the path.
pub(super) fn document_in<'a>(folder: &str, path: &'a str) -> Option<(&'a str, &'a str)> {
    path.strip_prefix(folder)?.split_once('/')
}

/// The user in the path of a file inside its document's folder: `ann.tsv`, or `ann.zip/story.xmi`.
pub(super) fn user_in<'a>(path: &'a str, file_stem: &'a str) -> &'a str {
    let Some((archive, _)) = path.split_once('/') else { return file_stem };
    let archive_stem = archive.strip_suffix(".zip").unwrap_or(archive);
    // Older versions give the archive a temporary name, and the user's to the file inside.
    if archive_stem.ends_with("export") { file_stem } else { archive_stem }
}

/// Which of `users` a file called `name` belongs to.
///
/// Where INCEpTION finds a user's name too short or odd, the file keeps a temporary name made from it.
pub(super) fn owner<'a>(name: &str, users: &'a [String]) -> Option<&'a str> {
    let users = users.iter().map(String::as_str);
    if let Some(user) = users.clone().find(|&user| user == name) {
        return Some(user);
    }
    users.filter(|user| is_temporary_name(name, user)).min_by_key(|user| user.len())
}

/// Java makes such a name from a prefix, here padded to three characters, and a random number of up to 20 digits:
/// `al_4343257511917352145` for the user `al`.
fn is_temporary_name(name: &str, user: &str) -> bool {
    const FEWEST_DIGITS: usize = 10;
    let Some(number) = name.strip_prefix(&format!("{user:_<3}")) else { return false };
    number.len() >= FEWEST_DIGITS && number.bytes().all(|byte| byte.is_ascii_digit())
}
