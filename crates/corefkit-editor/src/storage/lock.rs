//! Keeps a second editor away from an output.

use std::fs::{File, TryLockError};
use std::path::Path;

use corefkit::{Error, Result};
use corefkit_commands::files::{cannot_write, lock_file};

/// The lock on one output. The system releases it when the process ends, however that happens.
pub struct Lock {
    _file: File,
}

impl Lock {
    pub fn take(output: &Path) -> Result<Self> {
        let file = lock_file(output)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::WouldBlock) => Err(Error::usage(
                format!("another editor has `{}` open", output.display()),
                "work in that one, end it with Ctrl-C, or choose another output",
            )),
            Err(TryLockError::Error(error)) => Err(cannot_write(output, &error)),
        }
    }
}
