//! The cells of one row, as the annotation gives them.

use wide::u8x16;

use super::cells::FIRST_COMBINING_BYTE;

pub(super) const NO_SPACE: &str = "SpaceAfter=No";

const COLUMN_COUNT: usize = 10;

/// The bytes that are looked at together.
const CHUNK: usize = 16;

/// The first byte of U+0080 to U+00BF, among which are two kinds of white space.
const LATIN_1_SIGNS_BYTE: u8 = 0xC2;

/// The cells of a row but its head. Those without a value are `_`, but for `misc`, which is then empty.
#[derive(Clone, Copy)]
pub(super) struct GivenRow<'a> {
    pub id: &'a str,
    pub form: &'a str,
    pub lemma: &'a str,
    pub upos: &'a str,
    pub xpos: &'a str,
    pub features: &'a str,
    pub relation: &'a str,
    pub edges: &'a str,
    pub misc: &'a str,
    /// The cells from FORM to FEATS in one piece, with the tab before each, if the row is *plain*.
    ///
    /// A plain row has all of these cells, and nowhere a character that the validator may object to. Nearly all rows
    /// are plain, and need no check of their characters cell by cell.
    pub plain_cells: Option<&'a str>,
}

impl<'a> GivenRow<'a> {
    /// Cells past the tenth are ignored.
    #[inline]
    pub fn parse(line: &'a str) -> Self {
        let scan = LineScan::new(line.as_bytes());
        let [id, form, lemma, upos, xpos, features, head, relation, edges, misc] = scan.cell_ends;
        let ends_until_features = [id, form, lemma, upos, xpos, features];
        let is_plain = !scan.has_doubtful_byte && ends_until_features.is_sorted_by(|before, end| before + 1 < *end);
        Self {
            id: or_blank(&line[..id]),
            form: cell_between(line, id, form),
            lemma: cell_between(line, form, lemma),
            upos: cell_between(line, lemma, upos),
            xpos: cell_between(line, upos, xpos),
            features: cell_between(line, xpos, features),
            relation: cell_between(line, head, relation),
            edges: cell_between(line, relation, edges),
            misc: match cell_between(line, edges, misc) {
                "_" => "",
                items => items,
            },
            plain_cells: is_plain.then(|| &line[id..features]),
        }
    }

    pub fn is_plain(&self) -> bool {
        self.plain_cells.is_some()
    }
}

pub(super) fn or_blank(value: &str) -> &str {
    if value.is_empty() { "_" } else { value }
}

#[inline(always)]
fn cell_between(line: &str, previous_end: usize, end: usize) -> &str {
    let start = previous_end + 1;
    if start < end { &line[start..end] } else { "_" }
}

/// What one pass over a line finds. It takes [`CHUNK`] bytes at a time, since this is much of the cost of a row.
struct LineScan {
    /// The offset of the tab after each cell. For the last cell and any that are missing, it is the end of the line.
    cell_ends: [usize; COLUMN_COUNT],
    /// Whether there is a byte that may belong to white space, to a control character, or to text that is not in NFC.
    has_doubtful_byte: bool,
}

impl LineScan {
    #[inline(always)]
    fn new(line: &[u8]) -> Self {
        let mut cell_ends = [line.len(); COLUMN_COUNT];
        let mut tab_count = 0;
        let mut doubtful = u8x16::splat(0);
        for chunk_start in (0..line.len()).step_by(CHUNK) {
            let chunk = chunk_at(line, chunk_start);
            let is_tab = chunk.simd_eq(u8x16::splat(b'\t'));
            doubtful |= doubtful_bytes(chunk) & !is_tab;
            // Bit i stands for byte i of the chunk. Each turn takes the lowest bit away.
            let mut tabs = is_tab.to_bitmask();
            while tabs != 0 && tab_count < COLUMN_COUNT {
                cell_ends[tab_count] = chunk_start + tabs.trailing_zeros() as usize;
                tab_count += 1;
                tabs &= tabs - 1;
            }
        }
        Self { cell_ends, has_doubtful_byte: doubtful.to_bitmask() != 0 }
    }
}

/// The bytes from `start` on. Past the end of the line, they are a harmless `_`.
#[inline(always)]
fn chunk_at(line: &[u8], start: usize) -> u8x16 {
    let rest = &line[start..];
    if let Some(chunk) = rest.first_chunk() {
        return u8x16::from_array(*chunk);
    }
    let mut padded = [b'_'; CHUNK];
    padded[..rest.len()].copy_from_slice(rest);
    u8x16::from_array(padded)
}

/// All bits are set in each byte that is doubtful, or a tab.
#[inline(always)]
fn doubtful_bytes(chunk: u8x16) -> u8x16 {
    let is_space_or_control = chunk.min(u8x16::splat(b' ')).simd_eq(chunk);
    let is_past_latin = chunk.max(u8x16::splat(FIRST_COMBINING_BYTE)).simd_eq(chunk);
    is_space_or_control | is_past_latin | chunk.simd_eq(u8x16::splat(LATIN_1_SIGNS_BYTE))
}

#[cfg(test)]
mod tests {
    use super::super::cells;
    use super::*;

    #[test]
    fn empty_and_missing_cells_are_blank() {
        let row = GivenRow::parse("1\tkočka\t\tNOUN");
        assert_eq!([row.id, row.form, row.lemma, row.upos, row.xpos, row.misc], ["1", "kočka", "_", "NOUN", "_", ""]);
        assert!(!row.is_plain());
    }

    #[test]
    fn a_plain_row_has_only_valid_characters() {
        for character in ('\0'..'\u{3100}').chain([char::REPLACEMENT_CHARACTER]).filter(|&other| other != '\t') {
            let line = format!("1\ta{character}\t_\tX\t_\t_\t0\troot\t_\t_");
            let row = GivenRow::parse(&line);
            assert!(!row.is_plain() || cells::is_word(row.form), "{character:?}");
            assert!(row.is_plain() || !character.is_ascii_graphic(), "{character:?}");
        }
    }
}
