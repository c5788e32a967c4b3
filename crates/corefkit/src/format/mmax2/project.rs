//! The files of a project.

use foldhash::HashSet;
use roxmltree::Node;

use super::elements;
use crate::diagnostic::quoted;
use crate::format::{ReadContext, xml};
use crate::source::{File, Source};
use crate::{Code, Diagnostic, Result};

const COMMON_PATHS: &str = "common_paths.xml";

/// Removes the files that belong to a project's `.mmax` files, and are read through those.
pub(in crate::format) fn hide_companions(files: &mut Vec<File>) {
    let folder = |file: &File| file.relative[..file.relative.rfind('/').map_or(0, |slash| slash + 1)].to_owned();
    let projects: HashSet<String> = files.iter().filter(|file| file.extension() == "mmax").map(folder).collect();
    files.retain(|file| {
        let path = file.relative.as_str();
        let mut folders = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
        let is_part = |inside: &str| {
            inside.contains('/') || [COMMON_PATHS, "_words.xml", "_level.xml"].iter().any(|end| inside.ends_with(end))
        };
        // A copy such as `story.mmax.old` would be taken for a project, whose levels are missing.
        let is_copy = file.stem().ends_with(".mmax") && projects.contains(&folder(file));
        !(is_copy
            || folders.any(|end| projects.contains(&path[..end]) && is_part(&path[end..]))
                && matches!(file.extension().as_str(), "xml" | "xsl" | "bak"))
    });
}

/// Where a document's words and levels are, seen from its `.mmax` file.
pub(super) struct Paths {
    pub words: String,
    /// Each level's name and file.
    pub levels: Vec<(String, String)>,
}

impl Paths {
    pub fn read(reading: &ReadContext) -> Result<Self> {
        let project = xml::parse(reading.source)?;
        // Older projects list the levels in each `.mmax` file.
        if elements(project.root(), "level").next().is_some() && companion(reading, COMMON_PATHS).is_err() {
            return Self::of(reading, &[project.root()]);
        }
        let file = companion(reading, COMMON_PATHS)?;
        let bytes = file.bytes()?;
        let source = Source::decode(file.name, &bytes, reading.options.encoding.0)?;
        Self::of(reading, &[project.root(), xml::parse(&source)?.root()])
    }

    fn of(reading: &ReadContext, roots: &[Node]) -> Result<Self> {
        let all = |tag| roots.iter().flat_map(move |&root| elements(root, tag));
        let setting = |tag| all(tag).next().and_then(|node| node.text()).unwrap_or_default().trim();
        let folder = setting("markable_path");
        let level = |node: Node| {
            let file = node.text().unwrap_or_default().trim().replace('$', reading.file.stem());
            (node.attribute("name").unwrap_or_default().trim().to_lowercase(), format!("{folder}/{file}"))
        };
        let (mut levels, mut seen): (Vec<_>, HashSet<_>) = (all("level").map(level).collect(), HashSet::default());
        levels.retain(|(name, _)| seen.insert(name.clone()));
        if setting("words").is_empty() || levels.is_empty() {
            let problem = Diagnostic::new(Code::Syntax, "the project names no file of words, or no level");
            let remedy = format!("check its <words>, and the <level> elements of {COMMON_PATHS}");
            return Err(problem.at(reading.source.place(1)).remedy(remedy).into());
        }
        Ok(Self { words: format!("{}/{}", setting("basedata_path"), setting("words")), levels })
    }
}

pub(super) fn companion(reading: &ReadContext, path: &str) -> Result<File> {
    reading.files.companion(reading.file, path).ok_or_else(|| {
        let remedy = match path {
            COMMON_PATHS => "keep it beside the .mmax file; if several projects share one, copy it there",
            _ => "name the project's whole folder, with its subfolders",
        };
        let path = quoted(path.trim_start_matches('/').replace("//", "/").as_str());
        let problem = Diagnostic::new(Code::MissingFile, format!("{path} is missing, or outside the input"));
        problem.at(reading.source.place(0)).remedy(remedy).into()
    })
}
