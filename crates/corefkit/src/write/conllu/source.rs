//! What a document gives for the rows and comments of a sentence: the lines that it was read from, if those are
//! CoNLL-U, and otherwise its words and tags. None of it need be valid yet.

use super::{cells, comments};
use crate::Format;
use crate::model::{Column, Corpus, Document, NodeId, Span};
use crate::write::losses::{Feature, Losses};
use crate::write::original;

pub(super) const NO_SPACE: &str = "SpaceAfter=No";

/// The cells of a row but its head. Those without a value are `_`, but for `misc`, which is then empty.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub id: &'a str,
    pub form: &'a str,
    pub lemma: &'a str,
    pub upos: &'a str,
    pub xpos: &'a str,
    pub features: &'a str,
    pub relation: &'a str,
    pub edges: &'a str,
    pub misc: &'a str,
}

impl<'a> Row<'a> {
    fn parse(line: &'a str) -> Self {
        let mut cells = ["_"; 10];
        let mut start = 0;
        let ends = memchr::memchr_iter(b'\t', line.as_bytes()).chain([line.len()]);
        for (cell, end) in cells.iter_mut().zip(ends) {
            if end > start {
                *cell = &line[start..end];
            }
            start = end + 1;
        }
        let [id, form, lemma, upos, xpos, features, _, relation, edges, misc] = cells;
        Self { id, form, lemma, upos, xpos, features, relation, edges, misc: if misc == "_" { "" } else { misc } }
    }
}

/// A multiword token.
pub(super) struct Token<'a> {
    pub first_word: NodeId,
    pub word_count: u32,
    pub row: Row<'a>,
}

/// The columns of a document that was not read from CoNLL-U.
struct Tags<'a> {
    lemma: Option<&'a Column>,
    upos: Option<&'a Column>,
    xpos: Option<&'a Column>,
    features: Option<&'a Column>,
    relation: Option<&'a Column>,
}

pub(super) struct Source<'a> {
    document: &'a Document,
    tags: Tags<'a>,
    /// The lines before each node's entities, and those after the last node. Empty if there are none.
    pieces: &'a [String],
    /// The lines above `# newdoc`, which reading leaves with the document before.
    lines_above: &'a str,
    /// The lines that begin the next document.
    lines_below: &'a str,
    sentence: Span,
    comments: Vec<&'a str>,
    rows: Vec<Row<'a>>,
    tokens: Vec<Token<'a>>,
}

impl<'a> Source<'a> {
    pub fn of(corpus: &'a Corpus, index: usize, losses: &mut Losses) -> Self {
        let document = &corpus.documents[index];
        let previous = index.checked_sub(1).map(|previous| &corpus.documents[previous]);
        let next = corpus.documents.get(index + 1);
        if next.is_none() {
            // A file cannot end with comments.
            losses.add(Feature::Invalid, comments_in(lines_after_nodes(document)).count());
        }
        let syntax = document.syntax();
        Self {
            document,
            tags: Tags {
                lemma: syntax.column(Column::LEMMA),
                upos: syntax.column(Column::UPOS),
                xpos: syntax.column(Column::POS),
                features: syntax.column(Column::FEATURES),
                relation: syntax.column(Column::RELATION),
            },
            pieces: pieces(document),
            lines_above: previous.map_or("", lines_after_nodes),
            lines_below: next.and_then(|next| pieces(next).first()).map_or("", String::as_str),
            sentence: Span::new(0, 0),
            comments: Vec::new(),
            rows: Vec::new(),
            tokens: Vec::new(),
        }
    }

    /// Takes up the next sentence.
    pub fn move_to(&mut self, sentence: Span, losses: &mut Losses) {
        self.sentence = sentence;
        self.comments.clear();
        self.rows.clear();
        self.tokens.clear();
        self.comments.extend(comments_in(std::mem::take(&mut self.lines_above)));
        if let [sole] = self.pieces {
            self.comments.extend(comments_in(sole));
        }
        if self.pieces.is_empty() {
            return;
        }
        for node in sentence.positions() {
            let piece = &self.pieces[node as usize];
            let (above, line) = piece.rsplit_once('\n').unwrap_or(("", piece));
            let row = Row::parse(line);
            self.rows.push(row);
            for line in above.lines() {
                if is_comment(line) {
                    self.comments.push(line);
                } else if !line.is_empty() {
                    self.add_token(Row::parse(line), node, row.id, losses);
                }
            }
        }
    }

    fn add_token(&mut self, row: Row<'a>, node: NodeId, word_id: &str, losses: &mut Losses) {
        // Any other line was dropped in reading, which said so.
        let Some((first, last)) = cells::split_at(row.id, b'-') else { return };
        let is_first_here = self.tokens.last().is_none_or(|token| token.first_word != node);
        if first == word_id
            && is_first_here
            && let (Ok(first), Ok(last)) = (first.parse::<u32>(), last.parse::<u32>())
            && (1..=last).contains(&first)
            && cells::is_word(row.form)
        {
            self.tokens.push(Token { first_word: node, word_count: last - first + 1, row });
        } else {
            losses.add(Feature::Invalid, 1);
        }
    }

    pub fn comments(&self) -> &[&'a str] {
        &self.comments
    }

    pub fn tokens(&self) -> &[Token<'a>] {
        &self.tokens
    }

    /// The rows of the sentence, if it was read from CoNLL-U.
    pub fn original_rows(&self) -> &[Row<'a>] {
        &self.rows
    }

    /// Whether a paragraph or a document begins after the sentence, so that a space must follow it.
    pub fn is_before_break(&self) -> bool {
        let next = self.sentence.end as usize;
        let lines = if next + 1 < self.pieces.len() { &self.pieces[next] } else { self.lines_below };
        comments_in(lines).any(comments::is_break)
    }

    /// The row of a node, counted from the start of the sentence.
    #[inline]
    pub fn row(&self, place: u32) -> Row<'a> {
        match self.rows.get(place as usize) {
            Some(row) => *row,
            None => self.new_row(self.sentence.start + place),
        }
    }

    #[inline]
    fn new_row(&self, node: NodeId) -> Row<'a> {
        let text = self.document.text();
        let form = match text.empty_node(node) {
            Some(empty) => or_blank(&empty.form),
            None if text.has_words() => text.word(node),
            None => "_",
        };
        Row {
            id: "_",
            form,
            lemma: tag(self.tags.lemma, node),
            upos: tag(self.tags.upos, node),
            xpos: tag(self.tags.xpos, node),
            features: tag(self.tags.features, node),
            relation: tag(self.tags.relation, node),
            edges: "_",
            misc: if self.touches_next(node) { NO_SPACE } else { "" },
        }
    }

    /// Whether nothing is between a word and the next in a running text.
    fn touches_next(&self, node: NodeId) -> bool {
        let text = self.document.text();
        text.is_running()
            && text.offsets().get(node as usize + 1).is_some_and(|next| next.start == text.offsets()[node as usize].end)
            && cells::may_follow_directly(text.word(node + 1))
    }
}

fn tag(column: Option<&Column>, node: NodeId) -> &str {
    column.map_or("_", |column| or_blank(column.get(node)))
}

fn or_blank(value: &str) -> &str {
    if value.is_empty() { "_" } else { value }
}

fn pieces(document: &Document) -> &[String] {
    original(document, Format::Conllu).map_or(&[], |original| &original.pieces)
}

fn lines_after_nodes(document: &Document) -> &str {
    match pieces(document) {
        [_, .., last] => last,
        _ => "",
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn comments_in(lines: &str) -> impl Iterator<Item = &str> {
    lines.lines().filter(|line| is_comment(line))
}

/// Whether a document has an empty node, or a row with DEPS.
pub(super) fn has_graph(document: &Document) -> bool {
    let rows = pieces(document).split_last().map_or(&[][..], |(_, rows)| rows);
    !document.text().empty_nodes().is_empty()
        || rows.iter().any(|row| row.rsplit(['\t']).nth(1).is_some_and(|edges| !matches!(edges, "_" | "")))
}
