//! Writes a table as an `.xlsx` file that is pleasant to fill in.

use std::borrow::Cow;
use std::path::Path;

use corefkit::{Code, Diagnostic, Place, Result};
use rust_xlsxwriter::{
    ColNum, DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, RowNum, Workbook, Worksheet, XlsxError,
};

use super::drop_downs::DropDowns;
use super::layout::{Cell, Layout, Purpose, fit_to_cell};
use super::sizes::{column_widths, row_height};

const HEADER_COLOUR: u32 = 0xDD_E5_F0;
const FILLING_COLOUR: u32 = 0xFF_F8_DC;
const BORDER_COLOUR: u32 = 0xC8_C8_C8;

/// The number format that keeps what is typed as it is, even `1/2` or `=`.
const AS_TYPED: &str = "@";

pub(super) fn write(layout: &Layout, path: &Path) -> Result<Vec<u8>> {
    write_workbook(layout).map_err(|error| {
        let problem = Diagnostic::new(Code::Limit, format!("the sheet does not fit an .xlsx file: {error}"));
        problem.at(Place::file(path.display().to_string())).remedy("give --items a name that ends in .csv").into()
    })
}

fn write_workbook(layout: &Layout) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // With the present time, the same input would not give the same bytes.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let worksheet = workbook.add_worksheet().set_name("items")?;
    let styles = Styles::new();

    for (row, cells) in (0..).zip(&layout.heading) {
        for (column, cell) in cells.iter().enumerate() {
            write_cell(worksheet, row, column_number(column)?, cell, &styles.plain, &styles)?;
        }
    }
    let header_row = row_number(layout.heading.len())?;
    write_header(worksheet, header_row, layout, &styles)?;

    let widths = column_widths(layout);
    for (place, &width) in widths.iter().enumerate() {
        worksheet.set_column_width(column_number(place)?, width)?;
    }
    let mut drop_downs = DropDowns::default();
    for (row, cells) in (header_row + 1..).zip(&layout.rows) {
        worksheet.set_row_height(row, row_height(cells, layout, &widths))?;
        for (place, (cell, column)) in cells.iter().zip(&layout.columns).enumerate() {
            let number = column_number(place)?;
            write_cell(worksheet, row, number, cell, styles.of(cell, column.purpose), &styles)?;
            if !cell.options.is_empty() {
                drop_downs.add(row, number, &cell.options);
            }
        }
    }
    drop_downs.write(worksheet)?;
    workbook.save_to_buffer()
}

/// The header stays in view, and so do the first columns if they are for filling in.
fn write_header(worksheet: &mut Worksheet, row: RowNum, layout: &Layout, styles: &Styles) -> Result<(), XlsxError> {
    for (place, column) in layout.columns.iter().enumerate() {
        let number = column_number(place)?;
        if column.purpose == Purpose::Hidden {
            worksheet.set_column_hidden(number)?;
        }
        write_cell(worksheet, row, number, &Cell::new(&column.title), &styles.header, styles)?;
    }
    let filled_columns = layout.columns.iter().take_while(|column| column.purpose == Purpose::Filling).count();
    worksheet.set_freeze_panes(row + 1, column_number(filled_columns)?)?;
    // Sorting moves only the columns under the filter, so it must cover them all.
    let last_row = row_number(layout.heading.len() + layout.rows.len())?;
    worksheet.autofilter(row, 0, last_row, column_number(layout.columns.len() - 1)?)?;
    worksheet.set_landscape().set_print_fit_to_pages(1, 0).set_repeat_rows(row, row)?;
    Ok(())
}

fn write_cell(
    worksheet: &mut Worksheet,
    row: RowNum,
    column: ColNum,
    cell: &Cell,
    format: &Format,
    styles: &Styles,
) -> Result<(), XlsxError> {
    if let Some(number) = cell.number() {
        worksheet.write_number_with_format(row, column, number, format)?;
    } else if let Cow::Owned(shortened) = fit_to_cell(cell.text()) {
        worksheet.write_string_with_format(row, column, shortened, format)?;
    } else if let Some([before, bold, after]) = cell.split_at_bold()
        && !bold.is_empty()
    {
        let mut pieces = vec![(&styles.plain, before), (&styles.bold, bold), (&styles.plain, after)];
        pieces.retain(|(_, text)| !text.is_empty());
        worksheet.write_rich_string_with_format(row, column, &pieces, format)?;
    } else {
        worksheet.write_string_with_format(row, column, cell.text(), format)?;
    }
    Ok(())
}

fn row_number(place: usize) -> Result<RowNum, XlsxError> {
    place.try_into().map_err(|_| XlsxError::RowColumnLimitError)
}

fn column_number(place: usize) -> Result<ColNum, XlsxError> {
    place.try_into().map_err(|_| XlsxError::RowColumnLimitError)
}

struct Styles {
    plain: Format,
    bold: Format,
    header: Format,
    picked: Format,
    typed: Format,
    informing: Format,
    /// It does not wrap, or it would make its row tall.
    hidden: Format,
}

impl Styles {
    fn new() -> Self {
        let boxed =
            Format::new().set_align(FormatAlign::Top).set_border(FormatBorder::Thin).set_border_color(BORDER_COLOUR);
        let wrapped = boxed.clone().set_text_wrap().set_align(FormatAlign::Left);
        let tinted = wrapped.clone().set_background_color(FILLING_COLOUR);
        Self {
            plain: Format::new(),
            bold: Format::new().set_bold(),
            header: wrapped.clone().set_bold().set_background_color(HEADER_COLOUR),
            picked: tinted.clone().set_align(FormatAlign::Center),
            typed: tinted.set_num_format(AS_TYPED),
            informing: wrapped,
            hidden: boxed,
        }
    }

    fn of(&self, cell: &Cell, purpose: Purpose) -> &Format {
        match purpose {
            Purpose::Filling if cell.is_unused => &self.informing,
            Purpose::Filling if cell.options.is_empty() => &self.typed,
            Purpose::Filling => &self.picked,
            Purpose::Informing | Purpose::Added => &self.informing,
            Purpose::Hidden => &self.hidden,
        }
    }
}
