//! The rows of a sentence, and the text that they spell.

use std::borrow::Cow;

use foldhash::HashSet;

use super::cells;
use super::graph::{Edge, Graph};
use super::items::{Item, Items};
use super::misc::Misc;
use super::source::{Row, Source, Token};
use super::tree::{Attachment, Id, Tree};
use crate::format::notation::{ANY_RELATION, ANY_TAG, NO_WORD, Note, ROOT};
use crate::model::{Column, Document, NodeId, Span};
use crate::write::losses::{Feature, Losses};
use crate::write::push_number;

/// A sentence as it is written.
pub(super) struct Rows<'a> {
    pub lines: &'a str,
    /// What `# text` must say.
    pub text: &'a str,
}

/// Writes the sentences of one document, in order.
pub(super) struct RowWriter<'a> {
    document: &'a Document,
    items: &'a Items,
    /// The items of the nodes that are still to come.
    waiting_items: &'a [Item],
    /// Whether any word has a universal tag. If none has, reading knows the placeholders without notes.
    has_tags: bool,
    /// The same for parents.
    has_parents: bool,
    has_graph: bool,
    tree: Tree,
    graph: Graph<'a>,
    misc: Misc<'a>,
    /// Those found to be valid. Looking them up is quicker than checking them again.
    known_features: HashSet<&'a str>,
    lines: String,
    text: String,
}

impl<'a> RowWriter<'a> {
    pub fn new(document: &'a Document, items: &'a Items, has_graph: bool) -> Self {
        Self {
            document,
            items,
            waiting_items: items.all(),
            has_tags: document.syntax().column(Column::UPOS).is_some(),
            has_parents: !document.syntax().parents.is_empty(),
            has_graph,
            tree: Tree::default(),
            graph: Graph::default(),
            misc: Misc::default(),
            known_features: HashSet::default(),
            lines: String::new(),
            text: String::new(),
        }
    }

    pub fn write(&mut self, sentence: Span, source: &Source<'a>, losses: &mut Losses) -> Rows<'_> {
        self.lines.clear();
        self.text.clear();
        self.tree.build(self.document, sentence, losses);
        if self.has_graph {
            self.graph.build(self.document, sentence, &self.tree, source, losses);
        }
        let word_count = self.tree.word_count();
        let mut tokens = source.tokens().iter().peekable();
        // The last word that a multiword token has spelled.
        let mut spelled_until = 0;
        for node in sentence.positions() {
            let place = node - sentence.start;
            let id = self.tree.ids[place as usize];
            if let Some(token) = tokens.next_if(|token| token.first_word == node) {
                let last_word = id.word.saturating_add(token.word_count - 1);
                if id.word > spelled_until && last_word <= word_count {
                    self.write_token(token, id, last_word == word_count, source, losses);
                    spelled_until = last_word;
                } else {
                    losses.add(Feature::Invalid, 1);
                }
            }
            let row = source.row(place);
            self.misc.begin(row.misc, losses);
            let form = self.valid_form(row.form);
            if id.is_word() && id.word > spelled_until {
                self.spell(&form, id.word == word_count, source, losses);
            } else {
                self.misc.allow_space_after(losses);
            }
            self.write_node(node, place, &form, &row);
        }
        if word_count == 0 {
            self.write_stand_in_word();
        }
        Rows { lines: &self.lines, text: self.text.trim_end() }
    }

    /// Adds a token to the text. Its MISC says whether a space follows.
    fn spell(&mut self, form: &str, is_last: bool, source: &Source, losses: &mut Losses) {
        if is_last && !self.misc.has_space_after() && source.is_before_break() {
            self.misc.allow_space_after(losses);
        }
        self.text.push_str(form);
        if self.misc.has_space_after() {
            self.text.push(' ');
        }
    }

    fn write_token(&mut self, token: &Token<'a>, first: Id, is_last: bool, source: &Source, losses: &mut Losses) {
        let row = &token.row;
        let features = if row.features == "Typo=Yes" { row.features } else { "_" };
        let others = [row.lemma, row.upos, row.xpos, row.relation, row.edges];
        losses.add(Feature::Invalid, usize::from(features != row.features || others.iter().any(|&cell| cell != "_")));
        self.misc.begin(row.misc, losses);
        self.misc.remove_entities(losses);
        self.spell(row.form, is_last, source, losses);
        push_id(first, &mut self.lines);
        self.lines.push('-');
        push_number((first.word + token.word_count - 1) as usize, &mut self.lines);
        self.lines.extend(["\t", row.form, "\t_\t_\t_\t", features, "\t_\t_\t_\t"]);
        self.misc.end(&mut self.lines);
    }

    fn write_node(&mut self, node: NodeId, place: u32, form: &str, row: &Row<'a>) {
        let id = self.tree.ids[place as usize];
        let lemma = self.valid_or_blank(row.lemma, cells::is_text, Note::Lemma);
        let upos = self.valid_upos(row.upos, id);
        let xpos = self.valid_or_blank(row.xpos, cells::is_word, Note::Xpos);
        let features = self.valid_features(row.features);
        push_id(id, &mut self.lines);
        for cell in [form, lemma, upos, xpos, &features] {
            push_cell(cell, &mut self.lines);
        }
        if id.is_word() {
            self.write_attachment(self.tree.attachments[place as usize], row.relation);
        } else {
            self.valid_or_blank(row.relation, |_| false, Note::Relation);
            self.lines.push_str("\t_\t_");
        }
        if self.has_graph {
            self.write_edges(place, id);
        } else {
            self.lines.push_str("\t_");
        }
        while let [item, rest @ ..] = self.waiting_items
            && item.node == node
        {
            self.misc.add(self.items.text_of(item));
            self.waiting_items = rest;
        }
        self.lines.push('\t');
        self.misc.end(&mut self.lines);
    }

    fn valid_form(&mut self, given: &'a str) -> Cow<'a, str> {
        if cells::is_text(given) {
            return given.into();
        }
        self.misc.note(Note::Form, &[given]);
        cells::as_text(given)
    }

    #[inline]
    fn valid_or_blank(&mut self, given: &'a str, is_valid: fn(&str) -> bool, note: Note) -> &'a str {
        if given == "_" || is_valid(given) {
            return given;
        }
        self.misc.note(note, &[given]);
        "_"
    }

    fn valid_upos(&mut self, given: &'a str, id: Id) -> &'a str {
        if given == "_" && !id.is_word() || cells::is_upos(given) {
            return given;
        }
        if given != "_" || self.has_tags {
            self.misc.note(Note::Upos, &[given]);
        }
        ANY_TAG
    }

    fn valid_features(&mut self, given: &'a str) -> Cow<'a, str> {
        if given == "_" || self.known_features.contains(given) {
            return given.into();
        }
        if cells::are_features(given) {
            self.known_features.insert(given);
            return given.into();
        }
        cells::sorted_features(given).map(Cow::Owned).unwrap_or_else(|| {
            self.misc.note(Note::Features, &[given]);
            "_".into()
        })
    }

    /// HEAD and DEPREL.
    fn write_attachment(&mut self, attachment: Attachment, given: &str) {
        let relation = attachment.relation(given);
        let needs_notes = self.has_parents || !matches!(given, "_" | ANY_RELATION | ROOT);
        if needs_notes && relation != given {
            self.misc.note(Note::Relation, &[given]);
        }
        if needs_notes && matches!(attachment, Attachment::ToRoot(_)) {
            self.misc.note(Note::Head, &["_"]);
        }
        self.lines.push('\t');
        push_parent(attachment.parent(), &self.tree, &mut self.lines);
        push_cell(relation, &mut self.lines);
    }

    /// DEPS.
    fn write_edges(&mut self, place: u32, id: Id) {
        let edges = self.graph.take_edges(place);
        for (index, edge) in edges.iter().enumerate() {
            self.lines.push(if index == 0 { '\t' } else { '|' });
            push_parent(edge.parent, &self.tree, &mut self.lines);
            self.lines.push(':');
            self.lines.push_str(edge.relation);
        }
        // Zeros are matched by their parents and relations, so reading must get back the given ones.
        if id.is_word() {
            return;
        }
        if let [Edge { given: None, .. }] = edges {
            self.misc.note(Note::Head, &["_"]);
        } else if edges.iter().any(|edge| edge.given.is_some_and(|given| given != edge.relation)) {
            let given: Vec<&str> = edges.iter().map(|edge| edge.given.unwrap_or(edge.relation)).collect();
            self.misc.note(Note::Relations, &given);
        }
    }

    /// A sentence must have a word.
    fn write_stand_in_word(&mut self) {
        let edges = if self.has_graph { "0:root" } else { "_" };
        self.lines.extend(["1\t_\t_\t", ANY_TAG, "\t_\t_\t0\t", ROOT, "\t", edges, "\t", NO_WORD, "\n"]);
        self.text.push('_');
    }
}

#[inline]
fn push_cell(cell: &str, out: &mut String) {
    if cell == "_" {
        out.push_str("\t_");
    } else {
        out.push('\t');
        out.push_str(cell);
    }
}

fn push_id(id: Id, out: &mut String) {
    push_number(id.word as usize, out);
    if !id.is_word() {
        out.push('.');
        push_number(id.empty as usize, out);
    }
}

fn push_parent(parent: Option<u32>, tree: &Tree, out: &mut String) {
    push_id(parent.map_or(Id::default(), |parent| tree.ids[parent as usize]), out);
}
