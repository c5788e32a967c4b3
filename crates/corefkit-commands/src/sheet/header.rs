//! The row of titles. Columns are found by those, in any order and case.

use corefkit::internal::quoted;
use corefkit::{Code, Diagnostic, Result};
use foldhash::HashMap;

use super::columns::Field;
use super::table::SavedRow;

/// With these, a row can be matched although it has neither id nor key.
const NAMING: [Field; 4] = [Field::Document, Field::Word, Field::Kind, Field::Context];

/// What the cells of a column are.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Known(Field),
    /// Its place among the [`AddedColumns`].
    Added(usize),
}

/// The titles of the columns that a person added.
#[derive(Default)]
pub(super) struct AddedColumns {
    pub titles: Vec<String>,
    places: HashMap<String, usize>,
}

impl AddedColumns {
    fn place_of(&mut self, title: String) -> usize {
        *self.places.entry(title).or_insert_with_key(|title| {
            self.titles.push(title.clone());
            self.titles.len() - 1
        })
    }
}

/// The meaning of each column, by its number.
pub(super) struct Header(HashMap<usize, Meaning>);

/// A title above the header may have some of its words, but hardly three in cells of their own.
pub(super) fn is_header(row: &SavedRow) -> bool {
    const LONGEST_TITLE: usize = 20;

    let titles = row.cells.iter().filter(|cell| cell.text.len() <= LONGEST_TITLE);
    let mut fields: Vec<Field> = titles.filter_map(|cell| Field::with_title(&cell.text)).collect();
    fields.sort_unstable();
    fields.dedup();
    fields.len() >= 3 && fields.iter().any(|field| matches!(field, Field::Choice | Field::Reading(_)))
}

impl Header {
    pub fn new(row: &SavedRow, added: &mut AddedColumns) -> Result<Self> {
        let mut meanings = HashMap::default();
        let mut fields = Vec::new();
        let mut title_counts = HashMap::<String, usize>::default();
        for cell in &row.cells {
            let count = title_counts.entry(cell.text.to_lowercase()).or_default();
            *count += 1;
            let meaning = match Field::with_title(&cell.text) {
                Some(field) if !fields.contains(&field) => {
                    fields.push(field);
                    Meaning::Known(field)
                }
                // Either note is a person's, so it does no harm to take the wrong one.
                Some(field) if field != Field::Note => {
                    let problem =
                        Diagnostic::new(Code::Syntax, format!("two columns are called {}", quoted(&cell.text)));
                    return Err(problem
                        .at(row.place.clone())
                        .remedy("give the one that you added another title")
                        .into());
                }
                _ if *count > 1 => Meaning::Added(added.place_of(format!("{} ({count})", cell.text))),
                _ => Meaning::Added(added.place_of(cell.text.clone())),
            };
            meanings.insert(cell.column, meaning);
        }
        if let Some(missing) = missing_field(&fields) {
            let problem = Diagnostic::new(Code::Syntax, format!("the sheet has no column `{}`", missing.title()));
            return Err(problem.at(row.place.clone()).remedy("restore the column, or name a new file").into());
        }
        Ok(Self(meanings))
    }

    /// A column without a title gets one when its first cell is met.
    pub fn meaning(&mut self, column: usize, added: &mut AddedColumns) -> Meaning {
        *self.0.entry(column).or_insert_with(|| Meaning::Added(added.place_of(format!("column {}", column + 1))))
    }
}

/// Without `cause` or `note`, it would seem that a person had deleted all remarks.
fn missing_field(fields: &[Field]) -> Option<Field> {
    let mut needed = vec![Field::Choice, Field::Cause, Field::Note, Field::Context];
    if fields.contains(&Field::Key) {
        needed.push(Field::TestAnswer);
    } else if !fields.contains(&Field::Id) {
        needed.extend(NAMING);
    }
    needed.into_iter().find(|field| !fields.contains(field))
}
