//! CoNLL-2012. A document that was read from it keeps its other columns.

use std::borrow::Cow;
use std::iter::Peekable;
use std::vec;

use foldhash::HashMap;

use super::ids::{Claim, Labels, is_number, longest_label};
use super::losses::{Feature, Losses};
use super::names::{self, Candidate, Likeness};
use super::nesting::{Bracket, Ends, Nesting, brackets};
use super::unread::has_unread_columns;
use super::words::{InWords, mentions_in_words};
use super::{each_document, node_count, original, push_number, sentences};
use crate::model::{Column, Corpus, Document, NodeId, Original};
use crate::{Format, Monitor, Result};

/// The columns between the tag and the brackets.
const EMPTY_CELLS: &str = "\t-\t-\t-\t-\t-\t*\t";

/// About the bytes of a row besides its document's name and its word.
const ROW_BYTES: u64 = 28;

const END: &str = "#end document\n";

/// The bytes of the rows, each with the document's name, and of the labels in their brackets.
pub(super) fn repeated_bytes(document: &Document) -> u64 {
    let rows = u64::from(node_count(document)) * (ROW_BYTES + document.name.text.len() as u64);
    rows + 2 * document.mentions().len() as u64 * longest_label(document)
}

pub(super) fn write(corpus: &Corpus, monitor: &dyn Monitor, losses: &mut Losses) -> Result<String> {
    let names = names::distinct(corpus, candidate_name, losses);
    let ids = entity_ids(corpus);
    let documents = each_document(corpus, monitor, losses, |index, document, lost| {
        write_document(document, &names[index], &ids[index], lost)
    })?;
    Ok(documents.concat())
}

/// For each document, the id of each entity. The reference scorer takes only numbers, so other labels get one.
fn entity_ids(corpus: &Corpus) -> Vec<Vec<Cow<'_, str>>> {
    let labels = Labels::of(corpus);
    let mut free_numbers = labels.free_numbers(0);
    let mut numbered: HashMap<&str, String> = HashMap::default();
    let mut ids = Vec::new();
    for claims in &labels.claims {
        let in_document = claims.iter().map(|&claim| match claim {
            Claim::First(label) | Claim::Shared(label) if is_number(label) => label.into(),
            Claim::First(label) | Claim::Shared(label) => {
                numbered.entry(label).or_insert_with(|| next(&mut free_numbers)).clone().into()
            }
            Claim::Taken(_) | Claim::Unlabelled => next(&mut free_numbers).into(),
        });
        ids.push(in_document.collect());
    }
    ids
}

fn next(numbers: &mut impl Iterator<Item = String>) -> String {
    numbers.next().expect("there are more numbers than labels")
}

/// A name as a header has it: `story_2` is part 2 of `story`.
struct Title<'a> {
    name: &'a str,
    part: u32,
}

impl<'a> Title<'a> {
    fn of(plain: &'a str) -> Self {
        if let Some((name, written)) = plain.rsplit_once('_')
            && let Ok(part) = written.parse::<u32>()
            && part.to_string() == written
            && !name.is_empty()
        {
            return Self { name, part };
        }
        Self { name: plain, part: 0 }
    }

    fn header(&self) -> String {
        format!("#begin document ({}); part {:03}", self.name, self.part)
    }
}

fn candidate_name(document: &Document) -> Candidate {
    let plain = document.name.plain();
    let keeps_header = original(document, Format::Conll).is_some_and(|original| is_named_by(document, original));
    // The name is also the first cell of each row, which must not begin a comment.
    let name = match plain.trim_start_matches('#') {
        _ if keeps_header => plain.clone(),
        "" => "document".into(),
        name => name.replace(char::is_whitespace, "_"),
    };
    let title = Title::of(&name);
    let full = format!("{}_{}", title.name, title.part);
    let likeness = if full == plain {
        Likeness::Same
    } else if name == plain {
        Likeness::Equivalent
    } else {
        Likeness::Changed
    };
    // A suffix goes before the part 0 that is implied, so the key leaves that out.
    let key = if title.part == 0 { title.name.into() } else { full };
    Candidate { name, key, likeness }
}

/// The line that begins the document, and the name on it.
fn header_in(original: &Original) -> Option<(&str, &str)> {
    original.pieces[0].lines().find_map(|line| {
        let comment = line.trim_start().strip_prefix('#')?;
        Some((line, comment.trim_start().strip_prefix("begin document")?.trim()))
    })
}

/// Whether the header still names the document. Reading renames documents of one name from different files.
fn is_named_by(document: &Document, original: &Original) -> bool {
    header_in(original).is_some_and(|(_, name)| name == document.name.text)
}

fn write_document(document: &Document, name: &str, ids: &[Cow<str>], losses: &mut Losses) -> String {
    use Feature::*;
    losses.add_all(
        document,
        &[Gap, Zero, EmptyNode, Head, MinimalSpan, Attribute, Alternative, NonReferring, Member, Bridging, OtherLink],
    );
    let cells = Cells::of(document, ids, losses);
    match original(document, Format::Conll) {
        Some(original) => original_rows(document, original, name, cells),
        None => new_rows(document, &Title::of(name), cells, losses),
    }
}

/// The last column, cell by cell.
struct Cells<'a> {
    brackets: Peekable<vec::IntoIter<Bracket>>,
    /// The id in the brackets of each span.
    ids: Vec<&'a str>,
    word: NodeId,
}

impl<'a> Cells<'a> {
    fn of(document: &Document, entity_ids: &'a [Cow<str>], losses: &mut Losses) -> Self {
        let mut nesting = Nesting::new(document.entities().len());
        let mut spans = Vec::new();
        let mut ids = Vec::new();
        for InWords { words, mention } in mentions_in_words(document, losses) {
            if nesting.admits(mention.entity, &words.into()) {
                spans.push(words);
                ids.push(&*entity_ids[mention.entity as usize]);
            } else {
                losses.add(Feature::Crossing, 1);
            }
        }
        Self { brackets: brackets(&spans).into_iter().peekable(), ids, word: 0 }
    }

    /// Appends the cell of the next word.
    fn push_next(&mut self, out: &mut String) {
        let start = out.len();
        while let Some(bracket) = self.brackets.next_if(|bracket| bracket.node == self.word) {
            if out.len() > start {
                out.push('|');
            }
            if bracket.ends != Ends::Closes {
                out.push('(');
            }
            out.push_str(self.ids[bracket.span]);
            if bracket.ends != Ends::Opens {
                out.push(')');
            }
        }
        if out.len() == start {
            out.push('-');
        }
        self.word += 1;
    }
}

fn original_rows(document: &Document, original: &Original, name: &str, mut cells: Cells) -> String {
    let (last, rows) = original.pieces.split_last().expect("there is a piece after the last node");
    let mut out = String::new();
    for row in rows {
        out.push_str(row);
        cells.push_next(&mut out);
    }
    out.push_str(last);
    if !last.contains("end document") {
        out.push_str(END);
    }
    let keeps_header = is_named_by(document, original) && name == document.name.plain();
    match header_in(original) {
        Some((header, _)) if !keeps_header => out.replacen(header, &Title::of(name).header(), 1),
        _ => out,
    }
}

fn new_rows(document: &Document, title: &Title, mut cells: Cells, losses: &mut Losses) -> String {
    let text = document.text();
    let syntax = document.syntax();
    let tags = syntax.column(Column::POS).or(syntax.column(Column::UPOS));
    let mut loses_syntax =
        syntax.has_parse() || syntax.columns().count() > usize::from(tags.is_some()) || has_unread_columns(document);
    let first_cells = format!("{}\t{}\t", title.name, title.part);
    let mut out = title.header() + "\n";
    for sentence in sentences(document) {
        let start = out.len();
        for (number, node) in sentence.positions().filter(|&node| text.empty_node(node).is_none()).enumerate() {
            let word = if text.has_words() { without_spaces(text.word(node), losses) } else { "_".into() };
            let tag = tags.map_or("", |tags| tags.get(node));
            let has_spaces = tag.contains(char::is_whitespace);
            loses_syntax |= has_spaces;
            out.push_str(&first_cells);
            push_number(number, &mut out);
            out.extend(["\t", &word, "\t", if tag.is_empty() || has_spaces { "-" } else { tag }, EMPTY_CELLS]);
            cells.push_next(&mut out);
            out.push('\n');
        }
        if out.len() > start {
            out.push('\n');
        }
    }
    losses.add(Feature::Syntax, usize::from(loses_syntax));
    out + END
}

/// A word as a cell. Many readers divide the cells at spaces.
fn without_spaces<'a>(word: &'a str, losses: &mut Losses) -> Cow<'a, str> {
    if !word.is_empty() && !word.contains(char::is_whitespace) {
        return word.into();
    }
    losses.add(Feature::Spelling, 1);
    if word.is_empty() { "_".into() } else { word.replace(char::is_whitespace, "_").into() }
}
