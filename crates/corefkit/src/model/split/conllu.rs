//! Splits words in the lines of CoNLL-U.
//!
//! ```text
//! 1  Ann's  PROPN  2  nmod  _        1  Ann  PROPN  3  nmod  SpaceAfter=No
//! 2  dog    NOUN   0  root  _   →    2  's   X      1  dep   _
//!                                    3  dog  NOUN   0  root  _
//! ```

use super::{Splitting, split_off_row};
use crate::format::notation::{ANY_RELATION, ANY_TAG, Note, encode};
use crate::model::{NodeId, Span};

const ID: usize = 0;
const FORM: usize = 1;
const HEAD: usize = 6;
const DEPS: usize = 8;
const MISC: usize = 9;

/// How the items of MISC begin that are about what follows a word.
const SPACING_ITEMS: [&str; 2] = ["SpaceAfter=", "SpacesAfter="];

/// The lines of each new node of `sentence`. Nothing if a row lacks cells, or a split word lacks a number.
pub(super) fn split_sentence(splitting: &Splitting, sentence: Span) -> Option<Vec<String>> {
    let numbering = Numbering::new(splitting, sentence)?;
    let mut new_lines = Vec::new();
    // The number of the last word of the latest multiword token.
    let mut token_end = 0;
    for node in sentence.nodes() {
        let (above, row) = split_off_row(splitting.lines_of(node));
        let mut lines = String::new();
        for line in above.split_inclusive('\n') {
            match multiword_token(line) {
                Some((first, last, rest)) => {
                    token_end = last;
                    lines += &format!("{}-{}\t{rest}", numbering.first(first), numbering.last(last));
                }
                None => lines.push_str(line),
            }
        }
        let cells = numbering.renumbered(row)?;
        if splitting.pieces[node].len() == 1 {
            new_lines.push(lines + &cells.join("\t"));
            continue;
        }
        let number = word_number(row)?;
        let word = SplitWord { splitting, cells, number: numbering.first(number), is_in_token: number <= token_end };
        for piece in splitting.pieces[node].nodes() {
            new_lines.push(lines + &word.row(piece, splitting.pieces[node]));
            lines = "\n".into();
        }
    }
    Some(new_lines)
}

/// The numbers of the first and the last word, and the other cells, if `line` is like `3-4⇥del⇥…`.
fn multiword_token(line: &str) -> Option<(u64, u64, &str)> {
    let (id, rest) = line.split_once('\t')?;
    let (first, last) = id.split_once('-')?;
    Some((parse_number(first)?, parse_number(last)?, rest))
}

fn word_number(row: &str) -> Option<u64> {
    let (id, _) = row.split_once('\t')?;
    parse_number(id)
}

/// It is widened, so that adding to it cannot overflow.
fn parse_number(id: &str) -> Option<u64> {
    id.parse::<u32>().ok().map(u64::from)
}

/// The new numbers of a sentence's words.
struct Numbering {
    /// For each split word, its old number and how many words are added up to its end.
    splits: Vec<(u64, u64)>,
}

impl Numbering {
    fn new(splitting: &Splitting, sentence: Span) -> Option<Self> {
        let mut splits = Vec::new();
        let mut added = 0;
        for node in sentence.nodes().filter(|&node| splitting.pieces[node].len() > 1) {
            let (_, row) = split_off_row(splitting.lines_of(node));
            added += u64::from(splitting.pieces[node].len() - 1);
            splits.push((word_number(row)?, added));
        }
        Some(Self { splits })
    }

    /// The number of the first piece of the word that had `number`.
    fn first(&self, number: u64) -> u64 {
        number + self.added_before(number)
    }

    fn last(&self, number: u64) -> u64 {
        number + self.added_before(number + 1)
    }

    fn added_before(&self, number: u64) -> u64 {
        let earlier = &self.splits[..self.splits.partition_point(|&(split, _)| split < number)];
        earlier.last().map_or(0, |&(_, added)| added)
    }

    /// An empty node such as `3.1` follows the last piece of its word. What is no id stays as it is.
    fn new_id(&self, id: &str) -> String {
        if let Some(number) = parse_number(id) {
            return self.first(number).to_string();
        }
        if let Some((word, empty)) = id.split_once('.')
            && let Some(number) = parse_number(word)
        {
            return format!("{}.{empty}", self.last(number));
        }
        id.into()
    }

    /// The cells of `row`, with the new ids.
    fn renumbered(&self, row: &str) -> Option<Vec<String>> {
        let mut cells: Vec<String> = row.split('\t').map(String::from).collect();
        if cells.len() != MISC + 1 {
            return None;
        }
        cells[ID] = self.new_id(&cells[ID]);
        cells[HEAD] = self.new_id(&cells[HEAD]);
        let mut edges = Vec::new();
        for edge in cells[DEPS].split('|') {
            edges.push(match edge.split_once(':') {
                Some((parent, relation)) => format!("{}:{relation}", self.new_id(parent)),
                None => edge.into(),
            });
        }
        cells[DEPS] = edges.join("|");
        Some(cells)
    }
}

struct SplitWord<'a> {
    splitting: &'a Splitting<'a>,
    /// Those of the whole word, with the new ids.
    cells: Vec<String>,
    /// The number of its first piece.
    number: u64,
    /// Whether it is part of a multiword token, whose words may not say what follows them.
    is_in_token: bool,
}

impl SplitWord<'_> {
    /// The row of one of its `pieces`.
    fn row(&self, piece: NodeId, pieces: Span) -> String {
        let mut cells = if piece == pieces.first() { self.cells.clone() } else { self.added_cells(piece, pieces) };
        let mut items = self.items(piece, pieces);
        let form = self.splitting.text.word(piece);
        if form.contains(char::is_control) {
            // A tab or a line end would break the row.
            let mut note = String::from(Note::Form.key());
            encode(form, ",", &mut note);
            items.push(note);
            cells[FORM] = form.replace(char::is_control, " ");
        } else {
            cells[FORM] = form.into();
        }
        cells[MISC] = items.join("|");
        cells.join("\t")
    }

    /// The cells of a later piece, which hangs on the first.
    fn added_cells(&self, piece: NodeId, pieces: Span) -> Vec<String> {
        let id = (self.number + u64::from(Span::from_to(pieces.first(), piece).len()) - 1).to_string();
        let head = self.number.to_string();
        let edges = if self.cells[DEPS] == "_" { "_".into() } else { format!("{head}:{ANY_RELATION}") };
        [&id, "_", "_", ANY_TAG, "_", "_", &head, ANY_RELATION, &edges, ""].map(String::from).into()
    }

    /// The last piece takes the items of MISC that say what follows the word, and the first piece the others.
    fn items(&self, piece: NodeId, pieces: Span) -> Vec<String> {
        let mut items = Vec::new();
        for item in self.cells[MISC].split('|') {
            let is_spacing = SPACING_ITEMS.iter().any(|start| item.starts_with(start));
            let owner = if is_spacing { pieces.last() } else { pieces.first() };
            if piece == owner && !item.is_empty() && !item.starts_with(Note::Form.key()) {
                items.push(item.to_owned());
            }
        }
        if piece != pieces.last() && !self.is_in_token && self.splitting.touches_next(piece) {
            let no_space = String::from("SpaceAfter=No");
            items.insert(items.iter().take_while(|&item| *item < no_space).count(), no_space);
        }
        items
    }
}
