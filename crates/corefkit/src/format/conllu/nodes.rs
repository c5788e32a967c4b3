//! The ten columns of CoNLL-U as words, empty nodes and syntax. Universal Anaphora has them too.
//!
//! What corefkit's writer made up for the sake of a valid file is taken back here: see [`notation`].

use memchr::memmem;

use super::columns::{DEPREL, DEPS, FEATS, HEAD, ID, LEMMA, MISC, NO_PARENT, UPOS, XPOS, parse_number};
use super::notation::{self, ANY_RELATION, ANY_TAG, ID_PREFIX, NO_WORDS, Note, ROOT};
use super::sentence::{EmptyRow, Sentence, WordRow};
use crate::diagnostic::quoted;
use crate::format::ReadContext;
use crate::format::parts::Part;
use crate::format::row::Row;
use crate::model::{Column, Draft, Name, NodeId, Text, TextKind};
use crate::source::Source;
use crate::{Code, Diagnostic, IdVec, Log, Result};

/// A column that is kept as tags.
struct TagColumn {
    name: &'static str,
    column: u32,
    /// The note that has the tag, where the cell only has a placeholder.
    note: Note,
}

const TAG_COLUMNS: [TagColumn; 5] = [
    TagColumn { name: Column::LEMMA, column: LEMMA, note: Note::Lemma },
    TagColumn { name: Column::UPOS, column: UPOS, note: Note::Upos },
    TagColumn { name: Column::POS, column: XPOS, note: Note::Xpos },
    TagColumn { name: Column::FEATURES, column: FEATS, note: Note::Features },
    TagColumn { name: Column::RELATION, column: DEPREL, note: Note::Relation },
];

/// Builds a document's text, row by row. What runs for each word is inlined into the caller's loop.
pub(in crate::format) struct NodeReader<'a> {
    pub draft: Draft,
    /// What was put before entities' ids to make them unique in the file.
    pub id_prefix: &'a str,
    source: &'a Source<'a>,
    part_text: &'a str,
    /// The values of each of the [`TAG_COLUMNS`]. Empty if tags are not wanted.
    tags: Vec<Column>,
    sentence: Sentence<'a>,
    /// Whether any row may have a [`Note`]. In most files none has, and then no row is searched for one.
    may_have_notes: bool,
    /// Whether the document says that its one word only stands in for a text.
    is_wordless: bool,
    /// Whether the trees so far only stand in for a parse: no word has a parent but its sentence's first, by `dep`.
    is_flat: bool,
}

impl<'a> NodeReader<'a> {
    pub fn new(context: &ReadContext<'a>, part: &Part<'a>) -> Self {
        let mut draft = Draft::new(Name::default(), Text::new(TextKind::Words));
        draft.place = context.source.place(part.first_line);
        let most_nodes = part.line_count as usize;
        draft.text.reserve(most_nodes);
        draft.lines.reserve(most_nodes);
        draft.syntax.parents.as_mut_vec().reserve(most_nodes);
        Self {
            draft,
            id_prefix: "",
            source: context.source,
            part_text: part.text,
            tags: if context.options.layers.tags { vec![Column::default(); TAG_COLUMNS.len()] } else { Vec::new() },
            sentence: Sentence::default(),
            may_have_notes: memmem::find(part.text.as_bytes(), Note::START.as_bytes()).is_some(),
            is_wordless: false,
            is_flat: true,
        }
    }

    /// Takes in any line, and gives its node if it has one.
    #[inline(always)]
    pub fn take(&mut self, row: &Row<'a>, log: &mut Log) -> Result<Option<NodeId>> {
        if row.is_blank() {
            self.sentence.end(&mut self.draft);
            return Ok(None);
        }
        if let Some(comment) = row.comment() {
            self.take_comment(comment, row.line);
            return Ok(None);
        }
        let notes = if self.may_have_notes { row.cell(MISC) } else { "" };
        let mut cells = row.cells_from(ID);
        let id = cells.next().expect("a line that is not blank has a cell");
        let form = cells.next().unwrap_or("");
        let node = if let Some(number) = parse_number(id) {
            if self.is_wordless && row.cell(MISC) == notation::NO_WORD {
                return Ok(None);
            }
            self.add_word(row, number, form, notes)
        } else if is_two_numbers(id, '-') {
            // A multiword token is no node. Its words follow.
            return Ok(None);
        } else if is_two_numbers(id, '.') {
            self.add_empty_node(id, form, row.cell(DEPS), notes)
        } else {
            log.broken(self.invalid_id(id))?;
            return Ok(None);
        };
        self.draft.lines.push(row.line);
        // The parent is set at the end of the sentence.
        self.draft.syntax.parents.push(None);
        self.add_tags(row, notes);
        Ok(Some(node))
    }

    fn take_comment(&mut self, comment: &'a str, line: u32) {
        if let Some(rest) = comment.strip_prefix("newdoc") {
            self.draft.place = self.source.place(line);
            self.draft.name = match rest.split_once('=') {
                Some((_, name)) if !name.trim().is_empty() => Name::given(name.trim()),
                _ => Name::default(),
            };
        } else if let Some(prefix) = comment.strip_prefix(ID_PREFIX) {
            self.id_prefix = prefix;
        } else if comment == NO_WORDS {
            self.is_wordless = true;
        }
    }

    #[inline(always)]
    fn add_word(&mut self, row: &Row, id: u32, form: &str, notes: &str) -> NodeId {
        // Sentences may have lost the blank line between them.
        if self.sentence.words.last().is_some_and(|previous| id <= previous.id) {
            self.sentence.end(&mut self.draft);
        }
        let node = match Note::Form.read(notes, form) {
            Some(given) => self.draft.text.push(&given),
            None => self.draft.text.push_from(self.part_text, form),
        };
        let parent_id = parent_id(row, notes);
        self.is_flat = self.is_flat && is_attached_flatly(parent_id, row, notes);
        self.sentence.words.push(WordRow { id, node, parent_id });
        node
    }

    fn add_empty_node(&mut self, id: &'a str, form: &str, edges: &'a str, notes: &'a str) -> NodeId {
        let given = Note::Form.read(notes, form);
        let written = if form == "_" { "" } else { form };
        let node = self.draft.text.push_empty(given.as_deref().unwrap_or(written), Vec::new());
        self.sentence.empty_nodes.push(EmptyRow { id, node, edges, notes });
        node
    }

    #[inline(always)]
    fn add_tags(&mut self, row: &Row, notes: &str) {
        for (values, tag) in self.tags.iter_mut().zip(&TAG_COLUMNS) {
            let cell = row.cell(tag.column);
            let given = tag.note.read(notes, cell);
            values.push(given.as_deref().unwrap_or(cell));
        }
    }

    #[cold]
    fn invalid_id(&self, id: &str) -> Diagnostic {
        let problem = self.source.problem(Code::Syntax, id, format!("{} is not a token's id", quoted(id)));
        problem.remedy("write it like `3`, `3-4` or `3.1`, or begin a comment with `#`")
    }

    /// The draft, without a parse or a column of tags that says nothing.
    pub fn finish(mut self) -> Draft {
        self.sentence.end(&mut self.draft);
        let Draft { text, syntax, .. } = &mut self.draft;
        if self.is_flat || text.words().all(|node| syntax.parents[node].is_none()) {
            syntax.parents = IdVec::new();
        }
        for (values, tag) in self.tags.into_iter().zip(&TAG_COLUMNS) {
            let placeholders: &[&str] = match tag.note {
                Note::Upos => &["", ANY_TAG],
                Note::Relation if self.is_flat => &["", ANY_RELATION, ROOT],
                _ => &[],
            };
            if text.nodes().any(|node| !placeholders.contains(&values.get(node))) {
                syntax.set(tag.name, values);
            }
        }
        text.forget_placeholders();
        self.draft
    }
}

/// Whether `id` is like `3-4` or `3.1`, with this `divider`.
fn is_two_numbers(id: &str, divider: char) -> bool {
    let Some((first, second)) = id.split_once(divider) else { return false };
    parse_number(first).is_some() && parse_number(second).is_some()
}

/// The id of a word's parent, or [`NO_PARENT`].
#[inline(always)]
fn parent_id(row: &Row, notes: &str) -> u32 {
    // Testing the notes first spares cutting out the cell.
    let is_made_up = !notes.is_empty() && Note::Head.read(notes, row.cell(DEPREL)).is_some();
    if is_made_up {
        return NO_PARENT;
    }
    // A file without a parse has `_`.
    parse_number(row.cell(HEAD)).unwrap_or(NO_PARENT)
}

/// Whether a word is attached as in the tree that stands in for a parse.
fn is_attached_flatly(parent_id: u32, row: &Row, notes: &str) -> bool {
    match parent_id {
        NO_PARENT => true,
        1 => row.cell(DEPREL) == ANY_RELATION && Note::Relation.read(notes, ANY_RELATION).is_none(),
        _ => false,
    }
}
