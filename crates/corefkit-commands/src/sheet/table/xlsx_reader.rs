//! Reads the cells of an `.xlsx` file, and notes what else a person put there.

use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, Xlsx, XlsxError};
use corefkit::internal::quoted;
use corefkit::{Code, Diagnostic, Error, Place, Result, limits};
use zip::ZipArchive;
use zip::result::ZipResult;

use super::layout::fit_to_cell;
use super::saved::{IsHeader, SavedRow, SavedTable};

/// How the names of some parts of a workbook begin, and what a person calls their contents.
const OTHER_PARTS: [(&str, &str); 4] = [
    ("xl/comments", "comments"),
    ("xl/threadedComments/", "comments"),
    ("xl/media/", "pictures"),
    ("xl/charts/", "charts"),
];

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

struct Worksheet {
    name: String,
    rows: Vec<SavedRow>,
    has_formulas: bool,
}

pub(super) fn read(path: &Path, is_header: IsHeader) -> Result<SavedTable> {
    let file = Place::file(path.display().to_string());
    let bytes = std::fs::read(path).map_err(|error| {
        Diagnostic::new(Code::Io, format!("cannot read it: {error}")).at(file.clone()).remedy("check the path")
    })?;
    if bytes.is_empty() {
        return Ok(SavedTable::default());
    }
    let mut other_contents = list_other_parts(&bytes, &file)?;
    let mut worksheets = read_worksheets(&bytes, &file).map_err(|error| unreadable(&file, error))?;
    if worksheets.is_empty() {
        return Ok(SavedTable { rows: Vec::new(), other_contents });
    }
    let chosen = worksheets.remove(choose_worksheet(&worksheets, is_header, &file)?);
    if chosen.has_formulas {
        other_contents.push("formulas".into());
    }
    if chosen.rows.iter().flat_map(|row| &row.cells).any(|cell| fit_to_cell(&cell.text) != cell.text) {
        other_contents.push("the end of a cell that is too long for Excel".into());
    }
    for other in worksheets {
        other_contents.push(format!("the worksheet {}", quoted(&other.name)));
    }
    Ok(SavedTable { rows: chosen.rows, other_contents })
}

/// It also refuses a file that would fill the memory when unpacked.
fn list_other_parts(bytes: &[u8], file: &Place) -> Result<Vec<String>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(file, error))?;
    if archive.decompressed_size().is_some_and(|size| size > limits::TEXT_BYTES.into()) {
        let problem = Diagnostic::new(Code::Limit, "it holds more than the limit of 4 GiB of text");
        return Err(problem.at(file.clone()).remedy("save the worksheet of items as CSV").into());
    }
    let mut contents = Vec::new();
    for (start, words) in OTHER_PARTS {
        if archive.file_names().flatten().any(|name| name.starts_with(start)) {
            contents.push(words.to_string());
        }
    }
    contents.dedup();
    if has_text_boxes(&mut archive).map_err(|error| unreadable(file, error))? {
        contents.push("text boxes".into());
    }
    Ok(contents)
}

/// That there is a drawing says nothing: LibreOffice saves an empty one with every worksheet.
fn has_text_boxes(archive: &mut ZipArchive<Cursor<&[u8]>>) -> ZipResult<bool> {
    let mut drawings: Vec<String> = archive.file_names().flatten().map(String::from).collect();
    drawings.retain(|name| name.starts_with("xl/drawings/drawing"));
    for name in drawings {
        if std::io::read_to_string(archive.by_name(&name)?)?.contains("txBody") {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Those that hold anything.
fn read_worksheets(bytes: &[u8], file: &Place) -> Result<Vec<Worksheet>, XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut worksheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let worksheet = read_worksheet(&mut workbook, sheet.name, file)?;
        if !worksheet.rows.is_empty() || worksheet.has_formulas {
            worksheets.push(worksheet);
        }
    }
    Ok(worksheets)
}

/// Cell by cell: a range would take memory for all the empty cells between two that are far apart.
fn read_worksheet(workbook: &mut Workbook, name: String, file: &Place) -> Result<Worksheet, XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(&name)?;
    let mut rows: Vec<SavedRow> = Vec::new();
    let mut has_formulas = false;
    while let Some(cell) = reader.next_cell_with_formula()? {
        has_formulas |= cell.formula.is_some();
        let (row, column) = cell.pos;
        let line = row.saturating_add(1);
        if rows.last().is_none_or(|last| last.place.line != Some(line)) {
            rows.pop_if(|last| last.cells.is_empty());
            rows.push(SavedRow::new(file.on_line(line)));
        }
        rows.last_mut().expect("the cell's row has been added").push(column as usize, &shown(cell.value));
    }
    rows.pop_if(|last| last.cells.is_empty());
    Ok(Worksheet { name, rows, has_formulas })
}

/// The one with a header, or else the first.
fn choose_worksheet(worksheets: &[Worksheet], is_header: IsHeader, file: &Place) -> Result<usize> {
    let mut chosen: Option<usize> = None;
    for (place, worksheet) in worksheets.iter().enumerate() {
        if !worksheet.rows.iter().any(is_header) {
            continue;
        }
        if let Some(earlier) = chosen {
            let message = format!(
                "the worksheets {} and {} both hold items",
                quoted(&worksheets[earlier].name),
                quoted(&worksheet.name)
            );
            let remedy = "move one to a file of its own, or its rows to the end of the other";
            return Err(Diagnostic::new(Code::Syntax, message).at(file.clone()).remedy(remedy).into());
        }
        chosen = Some(place);
    }
    Ok(chosen.unwrap_or(0))
}

fn shown(value: DataRef) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text.into(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::DateTime(moment) => shown_moment(&moment),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

fn shown_moment(moment: &ExcelDateTime) -> String {
    // Days count from 1900, and a spreadsheet shows no year after 9999.
    const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;

    let days = moment.as_f64();
    if !DAYS.contains(&days) {
        return days.to_string();
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let time = format!("{hour:02}:{minute:02}:{second:02}");
    if days < 1.0 {
        time
    } else if moment.is_duration() {
        days.to_string()
    } else if days.fract() == 0.0 {
        date
    } else {
        format!("{date} {time}")
    }
}

fn unreadable(file: &Place, error: impl Display) -> Error {
    let problem = Diagnostic::new(Code::Syntax, format!("this cannot be read as an .xlsx file: {error}"));
    problem.at(file.clone()).remedy("open it in a spreadsheet, and save it as .xlsx without a password").into()
}
