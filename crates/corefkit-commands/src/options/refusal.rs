//! Refuses an option that a command has no use for. Whoever gave it expects another result than they would get.

use corefkit::{Error, Result};

/// Refuses the first of `options` that was given, for a `command` on which none has any effect.
pub fn refuse_given(command: &str, options: &[(&str, bool)]) -> Result<()> {
    for &(option, is_given) in options {
        if is_given {
            return Err(Error::usage(format!("{option} has no effect on `{command}`"), "leave it out"));
        }
    }
    Ok(())
}
