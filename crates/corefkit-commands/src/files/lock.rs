//! The file that is locked in the place of another.

use std::fs::{self, File};
use std::path::Path;

use corefkit::Result;

use super::save::cannot_write;

/// Opens the hidden file beside `path` whose lock stands for that. `path` itself is replaced whenever it is written.
pub fn lock_file(path: &Path) -> Result<File> {
    // A link to the file must lead to the same lock.
    let real_path = path.canonicalize().unwrap_or(path.into());
    let name = real_path.file_name().unwrap_or(real_path.as_os_str());
    let lock = real_path.with_file_name(format!(".{}.lock", name.display()));
    let failed = |error| cannot_write(path, &error);
    if let Some(folder) = lock.parent() {
        fs::create_dir_all(folder).map_err(failed)?;
    }
    File::options().create(true).append(true).open(&lock).map_err(failed)
}
