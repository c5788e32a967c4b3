//! The guidelines file, to which a person adds rules while they adjudicate.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use corefkit::disputes::{Guidelines, Precedent};
use corefkit::write::Written;
use corefkit::{Error, Input, Result};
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
    pub fn open(path: PathBuf) -> Result<Self> {
        // A file that cannot be read is not a missing one, over which a new one may be written.
        let text = match fs::read_to_string(&path) {
            Ok(text) => Some(text),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => {
                return Err(Error::usage(format!("cannot read `{}`: {error}", path.display()), "save it as UTF-8"));
            }
        };
        Ok(Self { path, text })
    }

    /// Whether someone else has changed it.
    pub fn is_outdated(&self) -> bool {
        !Self::open(self.path.clone()).is_ok_and(|now| now.text == self.text)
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
