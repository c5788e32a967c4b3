//! The files of a project.

use std::sync::Arc;

use foldhash::HashSet;
use roxmltree::Node;

use crate::diagnostic::quoted;
use crate::format::{ReadContext, xml};
use crate::source::{File, Source};
use crate::{Code, Diagnostic, Result};

/// The file of settings that all the `.mmax` files in its folder share.
const COMMON_PATHS: &str = "common_paths.xml";

/// How the names of those files end that a project may have directly beside its `.mmax` files.
const COMPANION_ENDINGS: [&str; 3] = [COMMON_PATHS, "_words.xml", "_level.xml"];

/// Removes the files that belong to a project's `.mmax` files, and are read through those.
pub(in crate::format) fn hide_companions(files: &mut Vec<File>) {
    let mmax_files = files.iter().filter(|file| file.extension() == "mmax");
    let project_folders: HashSet<String> = mmax_files.map(|file| folder_of(file).into()).collect();
    files.retain(|file| !is_copy_of_mmax_file(file, &project_folders) && !is_companion(file, &project_folders));
}

/// With its last slash; empty at the top of the input.
fn folder_of(file: &File) -> &str {
    match file.relative.rfind('/') {
        Some(slash) => &file.relative[..=slash],
        None => "",
    }
}

/// A copy such as `story.mmax.old` would be taken for a project, whose levels are missing.
fn is_copy_of_mmax_file(file: &File, project_folders: &HashSet<String>) -> bool {
    file.stem().ends_with(".mmax") && project_folders.contains(folder_of(file))
}

fn is_companion(file: &File, project_folders: &HashSet<String>) -> bool {
    let path = file.relative.as_str();
    let after_slashes = path.match_indices('/').map(|(slash, _)| slash + 1);
    for folder_length in std::iter::once(0).chain(after_slashes) {
        let (folder, inside) = path.split_at(folder_length);
        if project_folders.contains(folder) && is_place_of_companion(inside) {
            return matches!(file.extension().as_str(), "xml" | "xsl" | "bak");
        }
    }
    false
}

/// `path` is seen from a project's folder.
fn is_place_of_companion(path: &str) -> bool {
    path.contains('/') || COMPANION_ENDINGS.iter().any(|ending| path.ends_with(ending))
}

/// Where a document's words and levels are, seen from its `.mmax` file.
pub(super) struct Paths {
    words: String,
    pub levels: Vec<LevelPath>,
}

pub(super) struct LevelPath {
    /// In lower case.
    pub name: String,
    path: String,
}

impl Paths {
    pub fn read(context: &ReadContext) -> Result<Self> {
        let mmax_tree = xml::parse(context.source)?;
        // Older projects list the levels in each `.mmax` file.
        let lists_levels = xml::elements(mmax_tree.root(), "level").next().is_some();
        if lists_levels && context.files.companion(context.file, COMMON_PATHS).is_none() {
            return Self::from_settings(context, &[mmax_tree.root()]);
        }
        let common_file = Companion::load(context, COMMON_PATHS)?;
        let common_source = common_file.decode(context)?;
        let common_tree = xml::parse(&common_source)?;
        Self::from_settings(context, &[mmax_tree.root(), common_tree.root()])
    }

    /// `roots` are those of the files of settings. What is set twice is taken from the first.
    fn from_settings(context: &ReadContext, roots: &[Node]) -> Result<Self> {
        let words = setting(roots, "words");
        let levels = level_paths(roots, context.file.stem());
        if words.is_empty() || levels.is_empty() {
            let problem = Diagnostic::new(Code::Syntax, "the project names no file of words, or no level");
            let remedy = format!("check its <words>, and the <level> elements of {COMMON_PATHS}");
            return Err(problem.at(context.source.place(1)).remedy(remedy).into());
        }
        Ok(Self { words: format!("{}/{words}", setting(roots, "basedata_path")), levels })
    }

    /// The file of words, and then that of each level.
    pub fn load(&self, context: &ReadContext) -> Result<Vec<Companion>> {
        let mut files = vec![Companion::load(context, &self.words)?];
        for level in &self.levels {
            files.push(Companion::load(context, &level.path)?);
        }
        Ok(files)
    }
}

/// The text of the first element called `tag`; empty if there is none.
fn setting<'a>(roots: &[Node<'a, '_>], tag: &'static str) -> &'a str {
    roots.iter().find_map(|&root| xml::elements(root, tag).next()).map_or("", xml::trimmed_text)
}

/// In the name of a level's file, `$` stands for that of the `document`.
fn level_paths(roots: &[Node], document: &str) -> Vec<LevelPath> {
    let folder = setting(roots, "markable_path");
    let mut names = HashSet::default();
    let mut levels = Vec::new();
    for level in roots.iter().flat_map(|&root| xml::elements(root, "level")) {
        let name = level.attribute("name").unwrap_or("").trim().to_lowercase();
        if names.insert(name.clone()) {
            let file = xml::trimmed_text(level).replace('$', document);
            levels.push(LevelPath { name, path: format!("{folder}/{file}") });
        }
    }
    levels
}

/// A file that a `.mmax` file needs, in memory.
pub(super) struct Companion {
    name: Arc<str>,
    bytes: Arc<Vec<u8>>,
}

impl Companion {
    fn load(context: &ReadContext, path: &str) -> Result<Self> {
        let Some(file) = context.files.companion(context.file, path) else {
            return Err(missing(path).at(context.source.place(0)).into());
        };
        Ok(Self { bytes: file.bytes()?, name: file.name })
    }

    pub fn decode(&self, context: &ReadContext) -> Result<Source<'_>> {
        Source::decode(self.name.clone(), &self.bytes, context.options.encoding.0)
    }
}

fn missing(path: &str) -> Diagnostic {
    let remedy = match path {
        COMMON_PATHS => "keep it beside the .mmax file; if several projects share one, copy it there",
        _ => "name the project's whole folder, with its subfolders",
    };
    // A slash was put after the folder, which may be empty or end in one.
    let shown = path.trim_start_matches('/').replace("//", "/");
    Diagnostic::new(Code::MissingFile, format!("{} is missing, or outside the input", quoted(&shown))).remedy(remedy)
}
