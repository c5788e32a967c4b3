//! The formats that can be written, and what writing gives.

use std::path::Path;

use crate::choice::choice;
use crate::{Error, Result};

choice! {
    /// A format that can be written.
    #[non_exhaustive]
    pub enum OutputFormat {
        /// corefkit's jsonlines, which loses nothing.
        Jsonl = "jsonl",
        /// CoNLL-2012.
        Conll = "conll",
        /// CoNLL-U with CorefUD's entities.
        Conllu = "conllu",
        /// A folder of WebAnno TSV 3, for INCEpTION.
        Webanno = "webanno",
        /// A folder of brat standoff.
        Brat = "brat",
    }
}

impl OutputFormat {
    /// `chosen`, or else the format that the extension of `path` names.
    pub fn for_path(path: &Path, chosen: Option<Self>) -> Result<Self> {
        if let Some(format) = chosen {
            return Ok(format);
        }
        let name = path.to_string_lossy().to_lowercase();
        match name.trim_end_matches(".gz").rsplit('.').next() {
            Some("jsonl" | "jsonlines" | "json") => Ok(Self::Jsonl),
            Some("conll") => Ok(Self::Conll),
            Some("conllu") => Ok(Self::Conllu),
            _ => {
                let message = format!("the name `{}` does not say which format to write", path.display());
                Err(Error::usage(message, "name it with option `to`"))
            }
        }
    }
}

/// A corpus in some format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// The text of one file.
    File(String),
    /// The files of a folder, each with its name.
    Folder(Vec<(String, String)>),
}

/// One of the files of a document, in a format that is a folder.
pub(super) struct DocumentFile {
    pub extension: &'static str,
    pub text: String,
}
