//! The rows of a sentence, and the text that they spell.
//!
//! A cell that would not be valid gets a placeholder, and a [`Note`] in MISC keeps what the annotation gave.

use std::borrow::Cow;

use super::as_read::{self, AsRead};
use super::cells;
use super::features::{self, FeatureChecker};
use super::fields::Fields;
use super::given::{GivenLines, MultiwordToken};
use super::given_row::GivenRow;
use super::graph::{Edge, Graph};
use super::items::{EntityItem, EntityItems};
use super::misc::Misc;
use super::tree::{Attachment, RowId, RowNumber, Tree};
use crate::format::notation::{ANY_RELATION, ANY_TAG, NO_WORD, Note, ROOT};
use crate::model::{Column, Document, NodeId};
use crate::write::losses::{Feature, Losses};
use crate::write::strings::push_number;

/// A sentence as it is written.
pub(super) struct WrittenRows<'a> {
    pub lines: &'a str,
    /// What `# text` must say.
    pub text: &'a str,
}

/// Writes the sentences of one document, in order.
pub(super) struct RowWriter<'a> {
    document: &'a Document,
    items: &'a EntityItems,
    fields: &'a Fields,
    as_read: Option<AsRead<'a>>,
    /// The items of the nodes that are still to come.
    waiting_items: &'a [EntityItem],
    /// Whether any word has a universal tag. If none has, reading knows the placeholders without notes.
    has_tags: bool,
    /// Whether any word has a parent. If none has, the made-up tree needs no notes either.
    has_parents: bool,
    /// Whether DEPS is filled.
    has_graph: bool,
    feature_checker: FeatureChecker<'a>,
    // The rest is for the present sentence.
    tree: Tree,
    graph: Graph<'a>,
    misc: Misc<'a>,
    lines: String,
    text: String,
    /// The number of the last word of the latest multiword token, which stands for its words in `text`.
    spelled_until: u32,
}

impl<'a> RowWriter<'a> {
    pub fn new(document: &'a Document, items: &'a EntityItems, fields: &'a Fields, has_graph: bool) -> Self {
        Self {
            document,
            items,
            fields,
            as_read: AsRead::of(document),
            waiting_items: items.items(),
            has_tags: document.syntax().column(Column::UPOS).is_some(),
            has_parents: !document.syntax().parents.is_empty(),
            has_graph,
            feature_checker: FeatureChecker::default(),
            tree: Tree::default(),
            graph: Graph::default(),
            misc: Misc::default(),
            lines: String::new(),
            text: String::new(),
            spelled_until: 0,
        }
    }

    /// Writes the sentence that `given` is at.
    pub fn write(&mut self, given: &GivenLines<'a>, losses: &mut Losses) -> WrittenRows<'_> {
        self.lines.clear();
        self.text.clear();
        self.spelled_until = 0;
        self.tree.build(self.document, given.sentence(), losses);
        if self.has_graph {
            self.graph.build(self.document, &self.tree, given, losses);
        }
        let mut tokens = given.tokens().iter().peekable();
        for (row, node) in self.tree.numbers.ids().zip(given.sentence().nodes()) {
            if let Some(token) = tokens.next_if(|token| token.first_word == node) {
                self.write_token(token, self.tree.numbers[row], given, losses);
            }
            self.write_node(row, node, given, losses);
        }
        if self.tree.word_count() == 0 {
            self.write_stand_in_word();
        }
        WrittenRows { lines: &self.lines, text: self.text.trim_end() }
    }

    /// Leaves out a token that overlaps the one before, or runs past the end of the sentence.
    fn write_token(&mut self, token: &MultiwordToken<'a>, first: RowNumber, given: &GivenLines, losses: &mut Losses) {
        let last_word = first.word.saturating_add(token.word_count - 1);
        if first.word <= self.spelled_until || last_word > self.tree.word_count() {
            losses.add(Feature::Invalid, 1);
            return;
        }
        // A token may have only a form, this one feature, and MISC.
        let cells = &token.row;
        let features = if cells.features == "Typo=Yes" { cells.features } else { "_" };
        let others = [cells.lemma, cells.upos, cells.xpos, cells.relation, cells.edges];
        if features != cells.features || others.iter().any(|&cell| cell != "_") {
            losses.add(Feature::Invalid, 1);
        }
        self.misc.begin(cells, losses);
        self.misc.remove_entities(losses);
        self.spell(cells.form, last_word, given, losses);
        self.spelled_until = last_word;
        first.push(&mut self.lines);
        self.lines.push('-');
        push_number(last_word as usize, &mut self.lines);
        self.lines.extend(["\t", cells.form, "\t_\t_\t_\t", features, "\t_\t_\t_\t"]);
        self.misc.end(&mut self.lines);
    }

    fn write_node(&mut self, row: RowId, node: NodeId, given: &GivenLines<'a>, losses: &mut Losses) {
        let number = self.tree.numbers[row];
        let given_row = &*given.row(row);
        self.misc.begin(given_row, losses);
        let form = self.valid_form(given_row);
        if number.is_word() && number.word > self.spelled_until {
            self.spell(&form, number.word, given, losses);
        } else {
            // Only what is in the text may say whether a space follows.
            self.misc.allow_space_after(losses);
        }
        number.push(&mut self.lines);
        self.write_form_and_tags(&form, given_row, number);
        if number.is_word() {
            self.write_attachment(self.tree.attachments[row], given_row.relation);
        } else {
            self.write_no_attachment(given_row.relation);
        }
        if self.has_graph {
            self.write_edges(row, number);
        } else {
            self.lines.push_str("\t_");
        }
        self.write_misc(node);
    }

    /// Adds a word or a multiword token to the text. Its MISC says whether a space follows.
    #[inline]
    fn spell(&mut self, form: &str, last_word: u32, given: &GivenLines, losses: &mut Losses) {
        if !self.misc.has_space_after() && last_word == self.tree.word_count() && given.is_before_break() {
            self.misc.allow_space_after(losses);
        }
        self.text.push_str(form);
        if self.misc.has_space_after() {
            self.text.push(' ');
        }
    }

    /// The cells from FORM to FEATS.
    fn write_form_and_tags(&mut self, form: &str, given: &GivenRow<'a>, number: RowNumber) {
        // Nearly all rows that were read from CoNLL-U can be copied.
        if let Some(plain_cells) = given.plain_cells
            && cells::is_upos(given.upos)
            && self.feature_checker.accepts(given.features)
        {
            self.lines.push_str(plain_cells);
            return;
        }
        push_cell(form, &mut self.lines);
        self.write_or_note(given.lemma, cells::is_text, Note::Lemma);
        self.write_upos(given.upos, number);
        self.write_or_note(given.xpos, cells::is_word, Note::Xpos);
        self.write_features(given.features);
    }

    fn valid_form(&mut self, given: &GivenRow<'a>) -> Cow<'a, str> {
        if given.is_plain() || cells::is_text(given.form) {
            return given.form.into();
        }
        self.misc.note(Note::Form, &[given.form]);
        cells::as_text(given.form)
    }

    #[inline]
    fn write_or_note(&mut self, given: &str, is_valid: fn(&str) -> bool, note: Note) {
        if given == "_" || is_valid(given) {
            push_cell(given, &mut self.lines);
        } else {
            self.misc.note(note, &[given]);
            push_cell("_", &mut self.lines);
        }
    }

    /// Only an empty node may be without a tag.
    fn write_upos(&mut self, given: &str, number: RowNumber) {
        if (given == "_" && !number.is_word()) || cells::is_upos(given) {
            push_cell(given, &mut self.lines);
            return;
        }
        if given != "_" || self.has_tags {
            self.misc.note(Note::Upos, &[given]);
        }
        push_cell(ANY_TAG, &mut self.lines);
    }

    fn write_features(&mut self, given: &'a str) {
        if self.feature_checker.accepts(given) {
            push_cell(given, &mut self.lines);
        } else if let Some(sorted) = features::sorted(given) {
            push_cell(&sorted, &mut self.lines);
        } else {
            self.misc.note(Note::Features, &[given]);
            push_cell("_", &mut self.lines);
        }
    }

    /// HEAD and DEPREL of a word.
    fn write_attachment(&mut self, attachment: Attachment, given_relation: &str) {
        let relation = attachment.relation(given_relation);
        let needs_notes = self.has_parents || !matches!(given_relation, "_" | ANY_RELATION | ROOT);
        if needs_notes && relation != given_relation {
            self.misc.note(Note::Relation, &[given_relation]);
        }
        if needs_notes && matches!(attachment, Attachment::ToRoot(_)) {
            self.misc.note(Note::Head, &["_"]);
        }
        self.lines.push('\t');
        self.tree.push_parent(attachment.parent(), &mut self.lines);
        push_cell(relation, &mut self.lines);
    }

    /// HEAD and DEPREL of an empty node, which is not in the basic tree.
    fn write_no_attachment(&mut self, given_relation: &str) {
        if given_relation != "_" {
            self.misc.note(Note::Relation, &[given_relation]);
        }
        self.lines.push_str("\t_\t_");
    }

    /// DEPS.
    fn write_edges(&mut self, row: RowId, number: RowNumber) {
        let edges = self.graph.take_edges(row);
        for (index, edge) in edges.iter().enumerate() {
            self.lines.push(if index == 0 { '\t' } else { '|' });
            self.tree.push_parent(edge.parent, &mut self.lines);
            self.lines.push(':');
            self.lines.push_str(edge.relation);
        }
        if !number.is_word() {
            note_given_edges(edges, &mut self.misc);
        }
    }

    /// MISC, and the end of the line.
    fn write_misc(&mut self, node: NodeId) {
        let has_items = self.waiting_items.first().is_some_and(|item| item.node == node);
        while let [item, rest @ ..] = self.waiting_items
            && item.node == node
        {
            self.misc.add(self.items.text_of(item));
            self.waiting_items = rest;
        }
        self.lines.push('\t');
        let start = self.lines.len();
        self.misc.end(&mut self.lines);
        if has_items && let Some(as_read) = self.as_read {
            self.restore_spelling(start, as_read.cell(node));
        }
    }

    /// Puts the cell that was `read` in the place of the last one, which begins at `start`, if they say the same.
    fn restore_spelling(&mut self, start: usize, read: &str) {
        let cell = start..self.lines.len() - 1;
        let written = &self.lines[cell.clone()];
        if written != read && as_read::may_replace(read, written, self.fields) {
            self.lines.replace_range(cell, read);
        }
    }

    /// A sentence must have a word.
    fn write_stand_in_word(&mut self) {
        let edges = if self.has_graph { "0:root" } else { "_" };
        self.lines.extend(["1\t_\t_\t", ANY_TAG, "\t_\t_\t0\t", ROOT, "\t", edges, "\t", NO_WORD, "\n"]);
        self.text.push('_');
    }
}

/// Zeros are matched by their parents and relations, so reading must get back those that an empty node was given.
fn note_given_edges(edges: &[Edge], misc: &mut Misc) {
    if let [Edge { given: None, .. }] = edges {
        misc.note(Note::Head, &["_"]);
    } else if edges.iter().any(|edge| edge.given.is_some_and(|given| given != edge.relation)) {
        let relations: Vec<&str> = edges.iter().map(|edge| edge.given.unwrap_or(edge.relation)).collect();
        misc.note(Note::Relations, &relations);
    }
}

#[inline]
fn push_cell(cell: &str, out: &mut String) {
    // Many cells are blank, and a known length is quicker to copy.
    if cell == "_" {
        out.push_str("\t_");
    } else {
        out.push('\t');
        out.push_str(cell);
    }
}
