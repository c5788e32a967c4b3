//! Tables in CSV and `.xlsx` files. Nothing here knows what an item is.

mod csv_reader;
mod csv_writer;
mod drop_downs;
mod layout;
mod saved;
mod sizes;
mod xlsx_reader;
mod xlsx_writer;

use std::path::Path;

use corefkit::{Error, Result};

pub(super) use self::layout::{Cell, Column, Layout, Purpose, fit_to_cell};
pub(super) use self::saved::{IsHeader, SavedRow, SavedTable};

/// Spreadsheet formats that are not written. A CSV file under such a name would only mislead.
const OTHER_EXTENSIONS: [&str; 6] = ["xls", "xlsm", "xlsb", "ods", "fods", "numbers"];

/// How a table is stored.
#[derive(Clone, Copy)]
pub(super) enum TableFormat {
    Csv,
    Xlsx,
}

impl TableFormat {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Self> {
        let Some(extension) = path.extension() else { return Ok(Self::Csv) };
        let extension = extension.to_string_lossy().to_lowercase();
        if OTHER_EXTENSIONS.contains(&extension.as_str()) {
            let message = format!("--items cannot be a .{extension} file");
            let remedy = format!(
                "name `{}`, which every spreadsheet opens; if the sheet is filled in already, save it as that first",
                path.with_extension("xlsx").display()
            );
            return Err(Error::usage(message, remedy));
        }
        Ok(if extension == "xlsx" { Self::Xlsx } else { Self::Csv })
    }

    /// The table that has a header. If none has, one that holds anything.
    pub fn read(self, path: &Path, is_header: IsHeader) -> Result<SavedTable> {
        match self {
            Self::Csv => csv_reader::read(path, is_header),
            Self::Xlsx => xlsx_reader::read(path, is_header),
        }
    }

    /// The bytes of the file. `path` is for messages.
    pub fn write(self, layout: &Layout, path: &Path) -> Result<Vec<u8>> {
        match self {
            Self::Csv => Ok(csv_writer::write(layout)),
            Self::Xlsx => xlsx_writer::write(layout, path),
        }
    }
}
