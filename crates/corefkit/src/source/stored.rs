//! The small files that users keep beside their annotations: guidelines, decisions and sheets.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{File, Input, Source};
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
pub(crate) fn parse<T>(input: &Input, parse: impl FnOnce(&Source) -> Result<T>) -> Result<T> {
    let files = input.files()?;
    let [file] = files.listed() else {
        return Err(Diagnostic::new(Code::Io, "it is not one file").at(input.place()).remedy("name the file").into());
    };
    parse_file(file, parse)
}

/// Parses a UTF-8 file.
pub(crate) fn parse_file<T>(file: &File, parse: impl FnOnce(&Source) -> Result<T>) -> Result<T> {
    // `--encoding` is for the annotations.
    let as_utf8 = |error| match error {
        Error::Input(problem) if problem.code == Code::Encoding => {
            problem.remedy("save it as UTF-8; a spreadsheet calls that “CSV UTF-8”").into()
        }
        error => error,
    };
    parse(&Source::decode(file.name.clone(), &file.bytes()?, encoding_rs::UTF_8).map_err(as_utf8)?)
}

pub(crate) fn toml<T: DeserializeOwned>(input: &Input) -> Result<T> {
    parse(input, |source| {
        toml::from_str(source.text()).map_err(|error| {
            let part = error.span().and_then(|span| source.text().get(span)).unwrap_or(&source.text()[..0]);
            source.problem(Code::Syntax, part, error.message()).remedy("correct the TOML").into()
        })
    })
}
