//! What a document gives for the rows and comments of a sentence: the lines that it was read from, if those are
//! CoNLL-U, and otherwise its words and tags. None of it need be valid yet.

use std::borrow::Cow;

use super::given_row::{GivenRow, NO_SPACE, or_blank};
use super::tree::{RowId, node_of_row};
use super::{cells, comments};
use crate::model::{Column, Corpus, Document, NodeId, Span};
use crate::write::documents::DocumentId;
use crate::write::layout::original;
use crate::write::losses::{Feature, Losses};
use crate::write::strings::{split_off_last_line, split_once_at};
use crate::{Format, Id, IdVec};

/// A row such as `3-4 del`, for a token that is several words.
pub(super) struct MultiwordToken<'a> {
    pub first_word: NodeId,
    pub word_count: u32,
    pub row: GivenRow<'a>,
}

/// The columns of a document that was not read from CoNLL-U.
struct TagColumns<'a> {
    lemma: Option<&'a Column>,
    upos: Option<&'a Column>,
    xpos: Option<&'a Column>,
    features: Option<&'a Column>,
    relation: Option<&'a Column>,
}

/// Goes through the sentences of one document.
pub(super) struct GivenLines<'a> {
    document: &'a Document,
    tags: TagColumns<'a>,
    /// For each node, the lines up to its entities, and then those after the last node. Empty if there are none.
    pieces: &'a [String],
    /// The lines above `# newdoc`, which reading leaves with the document before. The first sentence takes them.
    lines_above: &'a str,
    /// The lines that begin the next document.
    lines_below: &'a str,
    /// The present sentence, to which the rest belongs.
    sentence: Span,
    comments: Vec<&'a str>,
    rows: IdVec<RowId, GivenRow<'a>>,
    tokens: Vec<MultiwordToken<'a>>,
}

impl<'a> GivenLines<'a> {
    pub fn new(corpus: &'a Corpus, id: DocumentId, losses: &mut Losses) -> Self {
        let document = &corpus.documents[id.index()];
        let previous = id.previous().map(|previous| &corpus.documents[previous.index()]);
        let next = corpus.documents.get(id.next().index());
        if next.is_none() {
            // A file cannot end with comments.
            losses.add(Feature::Invalid, comments_in(lines_after_nodes(document)).count());
        }
        let syntax = document.syntax();
        Self {
            document,
            tags: TagColumns {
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
            rows: IdVec::new(),
            tokens: Vec::new(),
        }
    }

    /// Takes up the next sentence.
    pub fn move_to(&mut self, sentence: Span, losses: &mut Losses) {
        self.sentence = sentence;
        self.comments.clear();
        self.rows.as_mut_vec().clear();
        self.tokens.clear();
        self.comments.extend(comments_in(std::mem::take(&mut self.lines_above)));
        match self.pieces {
            [] => {}
            [without_nodes] => self.comments.extend(comments_in(without_nodes)),
            pieces => {
                for node in sentence.nodes() {
                    self.add_piece(&pieces[node.index()], node, losses);
                }
            }
        }
    }

    /// A piece ends with the row of its node. Above that may be comments and a multiword token.
    fn add_piece(&mut self, piece: &'a str, node: NodeId, losses: &mut Losses) {
        let (above, last_line) = split_off_last_line(piece);
        let row = self.rows.add(GivenRow::parse(last_line));
        if above.is_empty() {
            return;
        }
        for line in above.lines() {
            if is_comment(line) {
                self.comments.push(line);
            } else if !line.is_empty() {
                self.add_token(line, node, self.rows[row].id, losses);
            }
        }
    }

    /// Adds the token on `line`, if it is valid and begins with `node`, whose id is `word_id`.
    fn add_token(&mut self, line: &'a str, node: NodeId, word_id: &str, losses: &mut Losses) {
        let row = GivenRow::parse(line);
        // Any other line was dropped in reading, which said so.
        let Some((first, last)) = split_once_at(row.id, b'-') else { return };
        let is_first_here = self.tokens.last().is_none_or(|token| token.first_word != node);
        if first == word_id
            && is_first_here
            && let (Ok(first), Ok(last)) = (first.parse::<u32>(), last.parse::<u32>())
            && (1..=last).contains(&first)
            && cells::is_word(row.form)
        {
            self.tokens.push(MultiwordToken { first_word: node, word_count: last - first + 1, row });
        } else {
            losses.add(Feature::Invalid, 1);
        }
    }

    pub fn sentence(&self) -> Span {
        self.sentence
    }

    pub fn comments(&self) -> &[&'a str] {
        &self.comments
    }

    pub fn tokens(&self) -> &[MultiwordToken<'a>] {
        &self.tokens
    }

    /// The rows of the sentence. There are none unless it was read from CoNLL-U.
    pub fn original_rows(&self) -> &IdVec<RowId, GivenRow<'a>> {
        &self.rows
    }

    /// Whether a paragraph or a document begins after the sentence, so that a space must follow it.
    pub fn is_before_break(&self) -> bool {
        let lines = match self.pieces.get(self.sentence.end as usize..) {
            Some([of_next_node, _, ..]) => of_next_node,
            _ => self.lines_below,
        };
        comments_in(lines).any(comments::is_break)
    }

    /// Rows that were not read are made one at a time: a document without a text is one sentence, however long.
    #[inline]
    pub fn row(&self, row: RowId) -> Cow<'_, GivenRow<'a>> {
        match self.rows.get(row) {
            Some(original) => Cow::Borrowed(original),
            None => Cow::Owned(self.new_row(node_of_row(row, self.sentence))),
        }
    }

    #[inline]
    fn new_row(&self, node: NodeId) -> GivenRow<'a> {
        let text = self.document.text();
        let form = match text.empty_node(node) {
            Some(empty) => or_blank(&empty.form),
            None if text.has_words() => text.word(node),
            None => "_",
        };
        GivenRow {
            id: "_",
            form,
            lemma: tag(self.tags.lemma, node),
            upos: tag(self.tags.upos, node),
            xpos: tag(self.tags.xpos, node),
            features: tag(self.tags.features, node),
            relation: tag(self.tags.relation, node),
            edges: "_",
            misc: if self.touches_next(node) { NO_SPACE } else { "" },
            plain_cells: None,
        }
    }

    /// Whether nothing is between a word and the next in a running text.
    fn touches_next(&self, node: NodeId) -> bool {
        let text = self.document.text();
        let next = node.next();
        text.is_running()
            && next.number() < text.node_count()
            && text.bytes_of(node).end == text.bytes_of(next).start
            && cells::may_follow_directly(text.word(next))
    }
}

fn tag(column: Option<&Column>, node: NodeId) -> &str {
    column.map_or("_", |column| or_blank(column.get(node)))
}

fn pieces(document: &Document) -> &[String] {
    original(document, Format::Conllu).map_or(&[], |original| &original.pieces)
}

/// A document without nodes keeps all its lines for itself.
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
    if !document.text().empty_nodes().is_empty() {
        return true;
    }
    let Some((_after_nodes, of_nodes)) = pieces(document).split_last() else { return false };
    of_nodes.iter().any(|piece| has_edges(piece))
}

/// DEPS is the last cell but one.
fn has_edges(piece: &str) -> bool {
    let edges = piece.as_bytes().rsplit(|&byte| byte == b'\t').nth(1);
    edges.is_some_and(|edges| !matches!(edges, b"_" | b""))
}
