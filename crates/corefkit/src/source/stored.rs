//! The small files that users keep beside their annotations: guidelines, decisions and sheets.

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use super::text::Source;
use super::{File, Input};
use crate::{Code, Diagnostic, Error, Result};

/// The version of a stored file's format: one from 1 to `LATEST`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "u32")]
pub(crate) struct Version<const LATEST: u32>(u32);

impl<const LATEST: u32> Version<LATEST> {
    pub fn number(self) -> u32 {
        self.0
    }
}

impl<const LATEST: u32> TryFrom<u32> for Version<LATEST> {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if (1..=LATEST).contains(&version) {
            Ok(Self(version))
        } else {
            Err(format!("version {version} needs a later corefkit"))
        }
    }
}

/// Parses the one UTF-8 file of `input`.
pub fn parse<T>(input: &Input, parse: impl FnOnce(&Source) -> Result<T>) -> Result<T> {
    let files = input.files()?;
    let [file] = files.listed() else {
        return Err(Diagnostic::new(Code::Io, "it is not one file").at(input.place()).remedy("name the file").into());
    };
    parse_file(file, parse)
}

/// Parses a UTF-8 file.
pub(crate) fn parse_file<T>(file: &File, parse: impl FnOnce(&Source) -> Result<T>) -> Result<T> {
    let bytes = file.bytes()?;
    match Source::decode(file.name.clone(), &bytes, encoding_rs::UTF_8) {
        Ok(source) => parse(&source),
        // The usual remedy is the option `encoding`, but that is only for the annotations.
        Err(Error::Input(problem)) if problem.code == Code::Encoding => {
            Err(problem.remedy("save it as UTF-8; a spreadsheet calls that “CSV UTF-8”").into())
        }
        Err(error) => Err(error),
    }
}

/// Parses the one TOML file of `input`.
pub(crate) fn toml<T: DeserializeOwned>(input: &Input) -> Result<T> {
    parse(input, toml_of)
}

pub(crate) fn toml_of<T: DeserializeOwned>(source: &Source) -> Result<T> {
    toml_edit::de::from_str(source.text()).map_err(|error| bad_toml(source, &error).into())
}

fn bad_toml(source: &Source, error: &toml_edit::de::Error) -> Diagnostic {
    let text = source.text();
    let start_of_file = &text[..0];
    let part = error.span().and_then(|span| text.get(span)).unwrap_or(start_of_file);
    source.problem(Code::Syntax, part, error.message()).remedy("correct the TOML")
}
