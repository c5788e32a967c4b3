//! What the source's own brackets and links said, so that a line which no edit has touched is written as it was.
//!
//! The notation has several spellings for one thing: `(1)(6` and `(6(1)`, `(e1-person-1-` and `(e1-person-1`, or the
//! items of MISC in another order. Each cell is first written anew. Where the source's cell says the same, that takes
//! its place. Nothing is therefore copied that the annotation no longer says.

use std::borrow::Cow;

use super::cells;
use super::fields::Fields;
use crate::Format;
use crate::format::brackets::{self, Between, Bracket, Ends};
use crate::format::notation::{UNKNOWN_HEAD, decoded};
use crate::model::{Column, Document, NodeId};
use crate::write::layout::original;

/// The cells of MISC that had entities or links, in a document that comes straight from CoNLL-U.
#[derive(Clone, Copy)]
pub(super) struct AsRead<'a> {
    cells: &'a Column,
    /// The fields that the source declared, with the id.
    field_names: &'a [String],
}

impl<'a> AsRead<'a> {
    pub fn of(document: &'a Document) -> Option<Self> {
        let original = original(document, Format::Conllu)?;
        Some(Self { cells: original.entity_cells.as_ref()?, field_names: &original.fields })
    }

    /// Empty if the node had neither entities nor links.
    #[inline]
    pub fn cell(self, node: NodeId) -> &'a str {
        self.cells.get(node)
    }

    /// What the field `name` had in a bracket that opened a mention of the entity `id` on `node`.
    pub fn field(self, node: NodeId, id: &str, name: &str) -> Option<&'a str> {
        self.openers(node, id).next().map(|opener| self.value(opener, name))
    }

    /// Whether a mention of the entity `id` began on `node`, and had no value of its own for the field `name`.
    pub fn lacks(self, node: NodeId, id: &str, name: &str) -> bool {
        let mark = if name == "head" { UNKNOWN_HEAD } else { name };
        self.openers(node, id).any(|opener| {
            self.value(opener, name).is_empty() || self.value(opener, "other").split(',').any(|item| item == mark)
        })
    }

    /// Whether the antecedents of the entity `id` were listed on `node`.
    pub fn has_antecedents(self, node: NodeId, id: &str) -> bool {
        let mut lists = self.cell(node).split('|').filter_map(split_antecedents);
        lists.any(|list| list.split(',').any(|link| link.split_once('<').is_some_and(|(_, plural)| plural == id)))
    }

    fn openers(self, node: NodeId, id: &str) -> impl Iterator<Item = &'a str> {
        let values = self.cell(node).split(['|']).filter_map(|item| item.strip_prefix("Entity="));
        let brackets = values.flat_map(|value| brackets::split(value, Between::Nothing).flatten());
        let openers = brackets.filter(|bracket| !matches!(bracket.ends, Ends::Closes)).map(|bracket| bracket.label);
        // The id ends at the first field, or at the number of a part.
        openers.filter(move |opener| opener.split(['-', '[']).next() == Some(id))
    }

    fn value(self, opener: &'a str, name: &str) -> &'a str {
        let position = self.field_names.iter().position(|field| field == name);
        position.and_then(|position| opener.split(['-']).nth(position)).unwrap_or("")
    }
}

/// The links in an item of MISC, under its present name or GUM's older one.
fn split_antecedents(item: &str) -> Option<&str> {
    item.strip_prefix("SplitAnte=").or_else(|| item.strip_prefix("Split=").filter(|links| links.contains('<')))
}

/// Whether the cell that was `read` says just what the one that is `written` does, and is no less valid.
#[cold]
pub(super) fn may_replace(read: &str, written: &str, fields: &Fields) -> bool {
    if !cells::is_text(read) {
        return false;
    }
    match (Meaning::parse(read, fields), Meaning::parse(written, fields)) {
        (Some(read), Some(written)) => read == written,
        _ => false,
    }
}

/// What a cell says, without the choices of spelling that are free.
#[derive(Default, PartialEq)]
struct Meaning<'a> {
    /// Sorted by id. Those of one entity keep their order, since that pairs them.
    brackets: Vec<BracketMeaning<'a>>,
    /// The ends that the brackets mark, in their order. Empty in GUM's notation, which has no rule for that order.
    turns: Vec<Ends>,
    /// Sorted, as are the split antecedents.
    bridges: Vec<&'a str>,
    split_antecedents: Vec<&'a str>,
    other_items: Vec<&'a str>,
}

impl<'a> Meaning<'a> {
    /// Nothing if the cell is not valid.
    fn parse(cell: &'a str, fields: &Fields) -> Option<Self> {
        let mut meaning = Self::default();
        for item in cell.split('|') {
            if let Some(brackets) = item.strip_prefix("Entity=") {
                meaning.set_brackets(brackets, fields)?;
            } else if let Some(links) = item.strip_prefix("Bridge=") {
                set_links(&mut meaning.bridges, links)?;
            } else if let Some(links) = split_antecedents(item)
                && (fields.has_local_ids() || item.starts_with("SplitAnte="))
            {
                set_links(&mut meaning.split_antecedents, links)?;
            } else {
                meaning.other_items.push(item);
            }
        }
        Some(meaning)
    }

    fn set_brackets(&mut self, value: &'a str, fields: &Fields) -> Option<()> {
        if value.is_empty() || !self.brackets.is_empty() {
            return None;
        }
        for bracket in brackets::split(value, Between::Nothing) {
            let bracket = BracketMeaning::parse(bracket.ok()?, fields)?;
            if !fields.has_local_ids() {
                self.turns.push(bracket.ends);
            }
            self.brackets.push(bracket);
        }
        // A bracket that both opens and closes is paired with no other, wherever it stands.
        self.brackets.sort_by_key(|bracket| (bracket.id, bracket.ends == Ends::Both));
        Some(())
    }
}

/// Nothing if the cell has had such an item already.
fn set_links<'a>(links: &mut Vec<&'a str>, list: &'a str) -> Option<()> {
    if !links.is_empty() {
        return None;
    }
    links.extend(list.split(','));
    links.sort_unstable();
    Some(())
}

#[derive(PartialEq)]
struct BracketMeaning<'a> {
    id: &'a str,
    ends: Ends,
    /// The position of a field, and its value without escapes. `other` has one for each attribute, and an empty field
    /// has none.
    values: Vec<(usize, Cow<'a, str>)>,
}

impl<'a> BracketMeaning<'a> {
    fn parse(bracket: Bracket<'a>, fields: &Fields) -> Option<Self> {
        let mut written = bracket.label.split('-');
        let id = written.next()?;
        let mut values = Vec::new();
        for (position, value) in written.enumerate() {
            let name = fields.after_id().get(position)?.as_str();
            // A closer has only the id, and a head may be left out but not left empty.
            if bracket.ends == Ends::Closes || (name == "head" && value.is_empty()) {
                return None;
            }
            match name {
                _ if value.is_empty() => {}
                "other" => values.extend(value.split(',').map(|attribute| (position, decoded(attribute)))),
                _ => values.push((position, decoded(value))),
            }
        }
        Some(Self { id, ends: bracket.ends, values })
    }
}
