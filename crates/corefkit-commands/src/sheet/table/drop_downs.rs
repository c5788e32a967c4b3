//! The drop-down lists of a worksheet.
//!
//! Excel allows 65,534 lists, and is slow with far fewer. So cells that offer the same options share a list.

use std::collections::BTreeMap;

use rust_xlsxwriter::utility::cell_range;
use rust_xlsxwriter::{ColNum, DataValidation, RowNum, Worksheet, XlsxError};

/// This keeps a list's addresses well within what Excel reads as one formula.
const MOST_STRETCHES: usize = 400;

#[derive(Default)]
pub(super) struct DropDowns<'a> {
    /// For each column and list of options, the rows that have it.
    stretches: BTreeMap<(ColNum, &'a [String]), Vec<Stretch>>,
}

/// Rows that follow one another.
struct Stretch {
    first: RowNum,
    last: RowNum,
}

impl<'a> DropDowns<'a> {
    /// Rows must come from the top.
    pub fn add(&mut self, row: RowNum, column: ColNum, options: &'a [String]) {
        let stretches = self.stretches.entry((column, options)).or_default();
        match stretches.last_mut() {
            Some(stretch) if stretch.last + 1 == row => stretch.last = row,
            _ => stretches.push(Stretch { first: row, last: row }),
        }
    }

    pub fn write(self, worksheet: &mut Worksheet) -> Result<(), XlsxError> {
        for ((column, options), stretches) in self.stretches {
            // Options of more than 255 characters in all cannot be listed, but can still be typed.
            let Ok(list) = DataValidation::new().allow_list_strings(options) else { continue };
            for shared in stretches.chunks(MOST_STRETCHES) {
                let ranges: Vec<String> =
                    shared.iter().map(|stretch| cell_range(stretch.first, column, stretch.last, column)).collect();
                let row = shared[0].first;
                worksheet.add_data_validation(
                    row,
                    column,
                    row,
                    column,
                    &list.clone().set_multi_range(ranges.join(" ")),
                )?;
            }
        }
        Ok(())
    }
}
