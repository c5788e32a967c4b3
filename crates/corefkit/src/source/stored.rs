//! The small files that users keep beside their annotations: guidelines, decisions and sheets.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use super::text::Source;
use super::{File, Input};
use crate::{Code, Diagnostic, Error, Result};

/// The version of a stored file's format. Only one is known.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == 1 { Ok(Self) } else { Err(format!("version {version} needs a later corefkit")) }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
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
    parse(input, |source| toml::from_str(source.text()).map_err(|error| bad_toml(source, &error).into()))
}

fn bad_toml(source: &Source, error: &toml::de::Error) -> Diagnostic {
    let text = source.text();
    let start_of_file = &text[..0];
    let part = error.span().and_then(|span| text.get(span)).unwrap_or(start_of_file);
    source.problem(Code::Syntax, part, error.message()).remedy("correct the TOML")
}
