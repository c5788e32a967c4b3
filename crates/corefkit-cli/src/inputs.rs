//! From arguments to inputs.

use std::ffi::OsString;
use std::path::Path;

use corefkit::{Error, Input, Result};

/// Each argument is a path, `-` for standard input, or either of those after `NAME=`.
pub fn open<'a>(arguments: impl IntoIterator<Item = &'a OsString>) -> Result<Vec<Input>> {
    let named: Vec<(Option<&str>, &Path)> = arguments.into_iter().map(split_name).collect();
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

/// A path that exists is never split, since runs are often saved under names such as `lr=0.1`.
fn split_name(argument: &OsString) -> (Option<&str>, &Path) {
    let whole = Path::new(argument);
    match argument.to_str().and_then(|argument| argument.split_once('=')) {
        Some((name, path)) if !name.is_empty() && !name.contains('/') && !whole.exists() => {
            (Some(name), Path::new(path))
        }
        _ => (None, whole),
    }
}
