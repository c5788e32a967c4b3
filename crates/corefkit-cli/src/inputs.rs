//! From arguments to inputs.

use std::ffi::OsString;
use std::path::Path;

use corefkit::{Error, Input, Result};

/// An argument: a path, `-` for standard input, or either of those after `NAME=`.
struct InputArgument<'a> {
    name: Option<&'a str>,
    path: &'a Path,
}

impl<'a> InputArgument<'a> {
    fn parse(argument: &'a OsString) -> Self {
        let (name, path) = Input::split_name(Path::new(argument));
        Self { name, path }
    }

    fn is_standard_input(&self) -> bool {
        self.path == "-"
    }

    fn open(&self) -> Result<Input> {
        let input = if self.is_standard_input() {
            Input::reader("stdin", std::io::stdin().lock())?
        } else {
            Input::path(self.path)
        };
        match self.name {
            Some(name) => Ok(input.named(name)),
            None => Ok(input),
        }
    }
}

/// An input for each argument, renamed where two would have the same name.
pub fn open<'a>(arguments: impl IntoIterator<Item = &'a OsString>) -> Result<Vec<Input>> {
    let arguments: Vec<InputArgument> = arguments.into_iter().map(InputArgument::parse).collect();
    if arguments.iter().filter(|argument| argument.is_standard_input()).count() > 1 {
        return Err(Error::usage("standard input can be read only once", "name a file for the other input"));
    }
    let mut inputs = arguments.iter().map(InputArgument::open).collect::<Result<Vec<_>>>()?;
    Input::tell_apart(&mut inputs);
    Ok(inputs)
}
