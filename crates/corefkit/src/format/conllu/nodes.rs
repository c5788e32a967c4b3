//! The ten columns of CoNLL-U as words, empty nodes and syntax. Universal Anaphora has them too.

use crate::diagnostic::quoted;
use crate::format::Reading;
use crate::format::parts::Part;
use crate::format::row::Row;
use crate::model::{Column, Dependency, Draft, Name, NodeId, Text, TextKind};
use crate::source::Source;
use crate::{Code, Log, Result};

/// The columns that are kept as tags, with their places.
const TAGS: [(&str, u32); 5] =
    [(Column::LEMMA, 2), (Column::UPOS, 3), (Column::POS, 4), (Column::FEATURES, 5), (Column::RELATION, 7)];
const HEAD: u32 = 6;
const DEPS: u32 = 8;

/// Builds a document's text, row by row.
pub(in crate::format) struct Nodes<'a> {
    pub draft: Draft,
    source: &'a Source<'a>,
    part: &'a str,
    /// Empty if tags are not wanted.
    tags: Vec<Column>,
    /// The present sentence's words: each one's id and node, and the id of its parent or 0.
    words: Vec<(u32, NodeId, u32)>,
    /// Its empty nodes: each one's id, node and parents.
    empty: Vec<(&'a str, NodeId, &'a str)>,
}

fn number(cell: &str) -> Option<u32> {
    let digit = |number: u32, byte: u8| byte.is_ascii_digit().then(|| number * 10 + u32::from(byte - b'0'));
    (1..=9).contains(&cell.len()).then(|| cell.bytes().try_fold(0, digit))?
}

impl<'a> Nodes<'a> {
    pub fn new(reading: &Reading<'a>, part: &Part<'a>) -> Self {
        let mut draft = Draft::new(Name::default(), Text::new(TextKind::Words));
        draft.place = reading.source.place(part.first_line);
        draft.text.reserve(part.line_count as usize);
        draft.lines.reserve(part.line_count as usize);
        draft.syntax.parents.reserve(part.line_count as usize);
        let tags = vec![Column::default(); if reading.options.layers.tags { TAGS.len() } else { 0 }];
        Self { draft, source: reading.source, part: part.text, tags, words: Vec::new(), empty: Vec::new() }
    }

    /// Takes in any line, and gives its node if it has one.
    #[inline(always)]
    pub fn take(&mut self, row: &Row<'a>, log: &mut Log) -> Result<Option<NodeId>> {
        if row.is_blank() {
            self.end_sentence();
            return Ok(None);
        }
        if row.comment().is_some() {
            if let Some(rest) = row.directive("newdoc") {
                self.draft.place = self.source.place(row.line);
                let name = rest.split_once('=').map(|(_, name)| name.trim()).filter(|name| !name.is_empty());
                self.draft.name = name.map(Name::given).unwrap_or_default();
            }
            return Ok(None);
        }
        let mut cells = row.cells_from(0);
        let (id, form) = (cells.next().unwrap_or_default(), cells.next().unwrap_or_default());
        let is_pair = |divider| id.split_once(divider).is_some_and(|(a, b)| number(a).and(number(b)).is_some());
        let node = match number(id) {
            Some(id) => {
                // Sentences may have lost the blank line between them.
                if self.words.last().is_some_and(|&(last, ..)| id <= last) {
                    self.end_sentence();
                }
                let node = self.draft.text.push_from(self.part, form);
                self.words.push((id, node, number(row.cell(HEAD)).unwrap_or(0)));
                node
            }
            None if is_pair('-') => return Ok(None),
            None if is_pair('.') => {
                let node = self.draft.text.push_empty(if form == "_" { "" } else { form }, Vec::new());
                self.empty.push((id, node, row.cell(DEPS)));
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
        self.tags.iter_mut().zip(TAGS).for_each(|(column, (_, place))| column.push(row.cell(place)));
        Ok(Some(node))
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
        for &(_, node, edges) in &self.empty {
            let edge = |edge: &str| {
                let (id, relation) = edge.split_once(':')?;
                let empty = || Some(self.empty[self.empty.binary_search_by_key(&id, |empty| empty.0).ok()?].1);
                let parent = if id == "0" { None } else { Some(number(id).map_or_else(empty, word)?) };
                Some(Dependency { parent, relation: relation.into() })
            };
            let dependencies: Vec<Dependency> = edges.split('|').filter_map(edge).collect();
            self.draft.syntax.parents[node as usize] = dependencies.first().and_then(|first| first.parent);
            self.draft.text.set_dependencies(node, dependencies);
        }
        self.words.clear();
        self.empty.clear();
    }

    pub fn finish(mut self) -> Draft {
        self.end_sentence();
        let Draft { text, syntax, .. } = &mut self.draft;
        if text.words().all(|node| syntax.parents[node as usize].is_none()) {
            syntax.parents = Vec::new();
        }
        self.tags.into_iter().zip(TAGS).for_each(|(column, (name, _))| syntax.set(name, column));
        text.forget_placeholders();
        self.draft
    }
}
