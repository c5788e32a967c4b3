//! The ten columns of CoNLL-U as words, empty nodes and syntax. Universal Anaphora has them too.

use memchr::memmem;

use super::notation::{self, ANY_RELATION, ANY_TAG, ID_PREFIX, NO_WORDS, Note, ROOT};
use crate::diagnostic::quoted;
use crate::format::ReadContext;
use crate::format::parts::Part;
use crate::format::row::Row;
use crate::model::{Column, Dependency, Draft, Name, NodeId, Text, TextKind};
use crate::source::Source;
use crate::{Code, Log, Result};

/// A column that is kept as tags.
struct Tag {
    name: &'static str,
    place: u32,
    note: Note,
}

const TAGS: [Tag; 5] = [
    Tag { name: Column::LEMMA, place: 2, note: Note::Lemma },
    Tag { name: Column::UPOS, place: 3, note: Note::Upos },
    Tag { name: Column::POS, place: 4, note: Note::Xpos },
    Tag { name: Column::FEATURES, place: 5, note: Note::Features },
    Tag { name: Column::RELATION, place: DEPREL, note: Note::Relation },
];
const HEAD: u32 = 6;
const DEPREL: u32 = 7;
const DEPS: u32 = 8;
const MISC: u32 = 9;

/// An empty node of the present sentence.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Empty<'a> {
    id: &'a str,
    node: NodeId,
    edges: &'a str,
    notes: &'a str,
}

/// Builds a document's text, row by row.
pub(in crate::format) struct Nodes<'a> {
    pub draft: Draft,
    source: &'a Source<'a>,
    part: &'a str,
    /// Empty if tags are not wanted.
    tags: Vec<Column>,
    /// The present sentence's words: each one's id and node, and the id of its parent or 0.
    words: Vec<(u32, NodeId, u32)>,
    empty: Vec<Empty<'a>>,
    /// What was put before entities' ids to make them unique in the file.
    pub id_prefix: &'a str,
    /// Whether any row may have a [`Note`]. In most files none has, and then no row is searched for one.
    may_have_notes: bool,
    /// Whether the document says that its one word only stands in for a text.
    is_wordless: bool,
    /// Whether the trees so far say nothing: no word has a parent but its sentence's first, by `dep`.
    is_flat: bool,
}

fn number(cell: &str) -> Option<u32> {
    let digit = |number: u32, byte: u8| byte.is_ascii_digit().then(|| number * 10 + u32::from(byte - b'0'));
    (1..=9).contains(&cell.len()).then(|| cell.bytes().try_fold(0, digit))?
}

impl<'a> Nodes<'a> {
    pub fn new(reading: &ReadContext<'a>, part: &Part<'a>) -> Self {
        let mut draft = Draft::new(Name::default(), Text::new(TextKind::Words));
        draft.place = reading.source.place(part.first_line);
        draft.text.reserve(part.line_count as usize);
        draft.lines.reserve(part.line_count as usize);
        draft.syntax.parents.as_mut_vec().reserve(part.line_count as usize);
        let tags = vec![Column::default(); if reading.options.extras.tags { TAGS.len() } else { 0 }];
        Self {
            draft,
            source: reading.source,
            part: part.text,
            tags,
            words: Vec::new(),
            empty: Vec::new(),
            id_prefix: "",
            may_have_notes: memmem::find(part.text.as_bytes(), Note::START.as_bytes()).is_some(),
            is_wordless: false,
            is_flat: true,
        }
    }

    /// Takes in any line, and gives its node if it has one.
    #[inline(always)]
    pub fn take(&mut self, row: &Row<'a>, log: &mut Log) -> Result<Option<NodeId>> {
        if row.is_blank() {
            self.end_sentence();
            return Ok(None);
        }
        if let Some(comment) = row.comment() {
            self.take_comment(comment, row.line);
            return Ok(None);
        }
        let notes = if self.may_have_notes { row.cell(MISC) } else { "" };
        let mut cells = row.cells_from(0);
        let (id, form) = (cells.next().unwrap_or_default(), cells.next().unwrap_or_default());
        let is_pair = |divider| id.split_once(divider).is_some_and(|(a, b)| number(a).and(number(b)).is_some());
        let node = match number(id) {
            Some(_) if self.is_wordless && row.cell(MISC) == notation::NO_WORD => return Ok(None),
            Some(id) => {
                // Sentences may have lost the blank line between them.
                if self.words.last().is_some_and(|&(last, ..)| id <= last) {
                    self.end_sentence();
                }
                let node = match Note::Form.read(notes, form) {
                    Some(given) => self.draft.text.push(&given),
                    None => self.draft.text.push_from(self.part, form),
                };
                let parent = parent_id(row, notes);
                self.is_flat = self.is_flat && says_nothing(parent, row, notes);
                self.words.push((id, node, parent));
                node
            }
            None if is_pair('-') => return Ok(None),
            None if is_pair('.') => {
                let given = Note::Form.read(notes, form);
                let form = given.as_deref().unwrap_or(if form == "_" { "" } else { form });
                let node = self.draft.text.push_empty(form, Vec::new());
                self.empty.push(Empty { id, node, edges: row.cell(DEPS), notes });
                node
            }
            None => {
                let problem = self.source.problem(Code::Syntax, id, format!("{} is not a token's id", quoted(id)));
                return log
                    .broken(problem.remedy("write it like `3`, `3-4` or `3.1`, or begin a comment with `#`"))
                    .map(|()| None);
            }
        };
        self.draft.lines.push(row.line);
        self.draft.syntax.parents.push(None);
        for (column, tag) in self.tags.iter_mut().zip(&TAGS) {
            let cell = row.cell(tag.place);
            column.push(tag.note.read(notes, cell).as_deref().unwrap_or(cell));
        }
        Ok(Some(node))
    }

    fn take_comment(&mut self, comment: &'a str, line: u32) {
        if let Some(rest) = comment.strip_prefix("newdoc") {
            self.draft.place = self.source.place(line);
            let name = rest.split_once('=').map(|(_, name)| name.trim()).filter(|name| !name.is_empty());
            self.draft.name = name.map(Name::given).unwrap_or_default();
        } else if let Some(prefix) = comment.strip_prefix(ID_PREFIX) {
            self.id_prefix = prefix;
        } else if comment == NO_WORDS {
            self.is_wordless = true;
        }
    }

    fn end_sentence(&mut self) {
        self.draft.text.end_sentence();
        let word = |id: u32| {
            let usual = self.words.get(id.wrapping_sub(self.words.first()?.0) as usize).filter(|word| word.0 == id);
            let found = usual.or_else(|| self.words.get(self.words.binary_search_by_key(&id, |word| word.0).ok()?));
            found.map(|word| word.1).filter(|_| id > 0)
        };
        for &(_, node, parent) in &self.words {
            self.draft.syntax.parents[node as usize] = word(parent);
        }
        self.empty.sort_unstable();
        for &Empty { node, edges, notes, .. } in &self.empty {
            let edge = |edge: &str| {
                let (id, relation) = edge.split_once(':')?;
                let empty = || Some(self.empty[self.empty.binary_search_by_key(&id, |empty| empty.id).ok()?].node);
                let parent = if id == "0" { None } else { Some(number(id).map_or_else(empty, word)?) };
                Some(Dependency { parent, relation: relation.into() })
            };
            let mut dependencies: Vec<Dependency> = edges.split('|').filter_map(edge).collect();
            restore_dependencies(&mut dependencies, notes);
            self.draft.syntax.parents[node as usize] = dependencies.first().and_then(|first| first.parent);
            self.draft.text.set_dependencies(node, dependencies);
        }
        self.words.clear();
        self.empty.clear();
    }

    pub fn finish(mut self) -> Draft {
        self.end_sentence();
        let Draft { text, syntax, .. } = &mut self.draft;
        if self.is_flat || text.words().all(|node| syntax.parents[node as usize].is_none()) {
            syntax.parents = Default::default();
        }
        for (column, tag) in self.tags.into_iter().zip(&TAGS) {
            let placeholders: &[&str] = match tag.note {
                Note::Upos => &["", ANY_TAG],
                Note::Relation if self.is_flat => &["", ANY_RELATION, ROOT],
                _ => &[],
            };
            if (0..text.node_count()).any(|node| !placeholders.contains(&column.get(node))) {
                syntax.set(tag.name, column);
            }
        }
        text.forget_placeholders();
        self.draft
    }
}

/// The id of a word's parent, or 0 if it has none.
#[inline(always)]
fn parent_id(row: &Row, notes: &str) -> u32 {
    if !notes.is_empty() && Note::Head.read(notes, row.cell(DEPREL)).is_some() {
        return 0;
    }
    number(row.cell(HEAD)).unwrap_or(0)
}

/// Whether a word is attached as in the tree that stands in for a parse.
fn says_nothing(parent: u32, row: &Row, notes: &str) -> bool {
    parent == 0 || parent == 1 && row.cell(DEPREL) == ANY_RELATION && Note::Relation.read(notes, ANY_RELATION).is_none()
}

/// Takes back the parent and the relations that an empty node was given to make it valid.
fn restore_dependencies(dependencies: &mut Vec<Dependency>, notes: &str) {
    if let [sole] = &dependencies[..]
        && Note::Head.read(notes, &sole.relation).is_some()
    {
        dependencies.clear();
    }
    if let Some(given) = Note::Relations.find(notes) {
        for (dependency, relation) in dependencies.iter_mut().zip(given.split(',')) {
            if dependency.relation == ANY_RELATION {
                dependency.relation = notation::decoded(relation).into();
            }
        }
    }
}
