//! Keeps a second editor away from an output.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use corefkit::{Error, Result};
use corefkit_commands::files::cannot_write;

/// The lock on one output. The system releases it when the process ends, however that happens.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// The lock is on a hidden file beside `output`, which is itself replaced whenever it is written.
    pub fn take(output: &Path) -> Result<Self> {
        // A link to the output must lead to the same lock.
        let real_output = output.canonicalize().unwrap_or(output.into());
        let name = real_output.file_name().unwrap_or(real_output.as_os_str());
        let path = real_output.with_file_name(format!(".{}.lock", name.display()));
        let failed = |error| cannot_write(output, &error);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(failed)?;
        }
        let file = File::options().create(true).append(true).open(&path).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::WouldBlock) => Err(Error::usage(
                format!("another editor has `{}` open", output.display()),
                "work in that one, end it with Ctrl-C, or choose another output",
            )),
            Err(TryLockError::Error(error)) => Err(failed(error)),
        }
    }
}
