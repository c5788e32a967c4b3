//! From arguments to inputs.

use std::ffi::OsString;
use std::path::Path;

use corefkit::{Error, Input, Result};

/// Each argument is a path, `-` for standard input, or either of those after `NAME=`.
pub fn open<'a>(arguments: impl IntoIterator<Item = &'a OsString>) -> Result<Vec<Input>> {
    let named: Vec<(Option<&str>, &Path)> =
        arguments.into_iter().map(|argument| Input::split_name(Path::new(argument))).collect();
    if named.iter().filter(|(_, path)| *path == "-").count() > 1 {
        return Err(Error::usage("standard input can be read only once", "name a file for the other input"));
    }
    let open = |(name, path): (Option<&str>, &Path)| {
        let input = if path == "-" { Input::reader("stdin", std::io::stdin().lock())? } else { Input::path(path) };
        Ok(name.into_iter().fold(input, Input::named))
    };
    let mut inputs = named.into_iter().map(open).collect::<Result<Vec<_>>>()?;
    Input::tell_apart(&mut inputs);
    Ok(inputs)
}
