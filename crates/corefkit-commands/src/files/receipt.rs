//! Tells an earlier output from someone's work.
//!
//! Nothing in an annotation shows that, since annotators edit what corefkit wrote and corefkit writes what their tools
//! do. So each output gets a *receipt*, a hidden file with a checksum of what was written. A file that still has its
//! checksum can be made again, and may be replaced. Any other may be the only copy.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::inputs_guard::has_extension;
use super::save::save_without_syncing;
use corefkit::Input;
use corefkit::internal::stored;
use corefkit::write::Written;

const ABOUT: &str = "corefkit wrote these files, and replaces them without --force as long as they are unchanged.";

/// The extensions of the annotations in a folder that is written.
const ANNOTATIONS: [&str; 2] = ["ann", "tsv"];

/// A checksum for each file of an output, by the file's name.
pub type Checksums = BTreeMap<String, String>;

#[derive(Default, Serialize, Deserialize)]
struct Receipt {
    about: String,
    is_gold: bool,
    checksums: Checksums,
}

impl Receipt {
    /// A receipt that is missing or damaged vouches for nothing.
    fn read(path: &Path) -> Self {
        let Ok(bytes) = fs::read(path) else { return Self::default() };
        serde_json::from_slice(&bytes).unwrap_or_default()
    }
}

/// Which earlier outputs a command may replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replaces {
    /// Whatever corefkit wrote, if it is unchanged.
    AnyOutput,
    /// Only a gold standard. An annotator's file is often a conversion, and `-o *.jsonl` makes the first
    /// annotator's the output.
    GoldOnly,
}

/// What is there already, where something is about to be written.
#[derive(Default)]
pub struct Existing {
    /// The files that would be replaced with something else, and may be someone's work.
    pub at_risk: Vec<PathBuf>,
    /// In a folder, other annotations that may be someone's work. They would be read together with the new ones.
    pub strangers: Vec<PathBuf>,
    /// In a folder, the files of an earlier output that the new one does not have.
    pub outdated: Vec<PathBuf>,
}

impl Existing {
    /// Looks at what `output` holds, before `written` is saved there.
    pub fn at(output: &Path, written: &Written, replaces: Replaces) -> Self {
        let receipt = Receipt::read(&receipt_path(output, written));
        let may_replace = match replaces {
            Replaces::AnyOutput => true,
            Replaces::GoldOnly => receipt.is_gold,
        };
        Self::compared_with(output, written, if may_replace { receipt.checksums } else { Checksums::new() })
    }

    /// The same, for a caller that knows itself which files are `replaceable`.
    pub fn compared_with(output: &Path, written: &Written, mut replaceable: Checksums) -> Self {
        let mut existing = Self::default();
        let mut new_paths = BTreeSet::new();
        for file in output_files(output, written) {
            let earlier_checksum = replaceable.remove(&file.name);
            if is_at_risk(&file, earlier_checksum) {
                existing.at_risk.push(file.path.clone());
            }
            new_paths.insert(file.path);
        }
        if let Written::Folder(_) = written {
            existing.add_other_files(output, new_paths, replaceable);
        }
        existing
    }

    /// Sorts out the files of `folder` that are not among the `new_paths`. Those of an earlier output are in
    /// `left_over`, with the checksums that they had.
    fn add_other_files(&mut self, folder: &Path, new_paths: BTreeSet<PathBuf>, left_over: Checksums) {
        let mut known_paths = new_paths;
        for (name, earlier_checksum) in left_over {
            let path = folder.join(&name);
            // Anyone can edit a receipt, so a name in it must not lead elsewhere.
            let is_inside = path.parent() == Some(folder) && Path::new(&name).file_name() == Some(name.as_ref());
            let is_writable = fs::metadata(&path).is_ok_and(|metadata| !metadata.permissions().readonly());
            if is_inside && is_writable && checksum_of_file(&path) == Some(earlier_checksum) {
                self.outdated.push(path.clone());
                known_paths.insert(path);
            }
        }
        self.strangers = annotations_in(folder).filter(|path| !known_paths.contains(path)).collect();
        // An annotation that stays needs its text.
        let needed: BTreeSet<PathBuf> = self.strangers.iter().map(|path| path.with_extension("txt")).collect();
        self.outdated.retain(|path| !needed.contains(path));
    }
}

/// Whether `file` would replace something that is neither an unchanged earlier output, nor what it holds itself.
fn is_at_risk(file: &OutputFile, earlier_checksum: Option<String>) -> bool {
    if !has_content(&file.path) {
        return false;
    }
    let Some(found) = checksum_of_file(&file.path) else { return true };
    earlier_checksum.as_ref() != Some(&found) && found != checksum(file.text)
}

/// Notes that `written` is what `output` holds. If that fails, the next run only has to ask for `--force`.
pub fn issue(output: &Path, written: &Written, is_gold: bool) {
    // A pipe or a device keeps nothing.
    if !output.is_file() && !output.is_dir() {
        return;
    }
    let receipt = Receipt { about: ABOUT.into(), is_gold, checksums: checksums(output, written) };
    let json = serde_json::to_string_pretty(&receipt).expect("strings serialise");
    _ = save_without_syncing(&receipt_path(output, written), &(json + "\n"));
}

/// Of `written`, if it were saved at `output`.
pub fn checksums(output: &Path, written: &Written) -> Checksums {
    output_files(output, written).into_iter().map(|file| (file.name, checksum(file.text))).collect()
}

/// It is hidden, so that no reader takes it for an annotation.
fn receipt_path(output: &Path, written: &Written) -> PathBuf {
    match written {
        Written::File(_) => output.with_file_name(format!(".{}.receipt", file_name(output))),
        Written::Folder(_) => output.join(".receipt"),
    }
}

/// One of the files that are to be written.
struct OutputFile<'w> {
    path: PathBuf,
    name: String,
    text: &'w str,
}

fn output_files<'w>(output: &Path, written: &'w Written) -> Vec<OutputFile<'w>> {
    match written {
        Written::File(text) => vec![OutputFile { path: output.into(), name: file_name(output), text }],
        Written::Folder(files) => {
            files.iter().map(|(name, text)| OutputFile { path: output.join(name), name: name.clone(), text }).collect()
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

/// Whether `path` is a file with something in it.
pub(crate) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

/// It guards against accidents, not against forgery.
pub fn checksum(text: &str) -> String {
    // Reading takes a byte-order mark off.
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    format!("{:08x}-{}", crc.sum(), text.len())
}

/// The checksum of the text in a file, which may be packed. None if the file holds no text.
fn checksum_of_file(path: &Path) -> Option<String> {
    stored::parse(&Input::path(path), |source| Ok(checksum(source.text()))).ok()
}

fn annotations_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_visible).flatten();
    entries.map(DirEntry::into_path).filter(|path| has_extension(path, &ANNOTATIONS))
}

/// The folder itself may have any name.
fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}
