//! The guidelines file, to which a person adds rules while they adjudicate.

use std::fs;
use std::path::PathBuf;

use corefkit::disputes::{Guidelines, Precedent};
use corefkit::write::Written;
use corefkit::{Input, Result};
use corefkit_commands::files::{cannot_write, save};

use crate::edit::Refusal;

const NEW_FILE: &str = "# Rules made in adjudicating. `corefkit guidelines` shows all else that this file may have.\n\
    version = 1\n";

pub struct GuidelinesFile {
    pub path: PathBuf,
    /// As it was last read or written; none if there was no file.
    pub text: Option<String>,
}

impl GuidelinesFile {
    pub fn open(path: PathBuf) -> Self {
        Self { text: fs::read_to_string(&path).ok(), path }
    }

    /// Whether someone else has changed it.
    pub fn is_outdated(&self) -> bool {
        fs::read_to_string(&self.path).ok() != self.text
    }

    /// The guidelines that it would hold with this `text`.
    pub fn parse(&self, text: Option<&str>) -> Result<Guidelines> {
        match text {
            Some(text) => Guidelines::read(&Input::bytes(&self.path.display().to_string(), text.to_owned())),
            None => Ok(Guidelines::default()),
        }
    }

    pub fn text_with(&self, rule: &Precedent) -> Result<String, Refusal> {
        let text = rule.added_to(self.text.as_deref().unwrap_or(NEW_FILE));
        text.ok_or_else(|| Refusal(format!("The rule cannot be added to {}. Check its `rules`.", self.path.display())))
    }

    /// Without a text, the file is removed.
    pub fn write(&mut self, text: Option<String>) -> Result<()> {
        match &text {
            Some(text) => save(&self.path, &Written::File(text.clone()), &())?,
            None => fs::remove_file(&self.path).map_err(|error| cannot_write(&self.path, &error))?,
        }
        self.text = text;
        Ok(())
    }
}
