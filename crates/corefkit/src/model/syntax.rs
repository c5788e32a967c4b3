//! What an input says about its words besides coreference: tags, and a parse.

use std::borrow::Cow;

use super::{NodeId, Original, Span};
use crate::{Id, IdVec};

/// A value for each node, such as its tag.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Column {
    /// The values, one after another, so that a value needs no allocation.
    text: String,
    /// Where each node's value ends in `text`, which is where the next begins.
    ends: IdVec<NodeId, u32>,
}

impl Column {
    /// The universal part of speech.
    pub const UPOS: &str = "upos";
    /// The part of speech in the corpus's own tag set.
    pub const POS: &str = "pos";
    /// The lemma.
    pub const LEMMA: &str = "lemma";
    /// Features as in Universal Dependencies: `Number=Sing|Person=3`.
    pub const FEATURES: &str = "feats";
    /// The relation to the parent.
    pub const RELATION: &str = "deprel";

    /// Appends the next node's value. The placeholders `_` and `-` are no value.
    pub fn push(&mut self, value: &str) {
        if !matches!(value, "_" | "-") {
            self.text.push_str(value);
        }
        self.ends.push(self.text.len() as u32);
    }

    /// A node's value, or an empty string.
    pub fn get(&self, node: NodeId) -> &str {
        let Some(&end) = self.ends.get(node) else { return "" };
        let start = match node.previous() {
            Some(previous) => self.ends[previous],
            None => 0,
        };
        &self.text[start as usize..end as usize]
    }
}

impl<S: AsRef<str>> FromIterator<S> for Column {
    fn from_iter<I: IntoIterator<Item = S>>(values: I) -> Self {
        let mut column = Self::default();
        for value in values {
            column.push(value.as_ref());
        }
        column
    }
}

/// A constituent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// Its category, such as `NP`.
    pub label: Box<str>,
    /// Its nodes.
    pub span: Span,
}

/// A field of a JSON document that is not read, such as its speakers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherField {
    /// Its name.
    pub name: String,
    /// Its value as it was written, on one line.
    pub json: String,
    /// Whether it must not be written next to the words and entities: a reader would mistake it for them, or it no
    /// longer fits them.
    pub is_set_aside: bool,
}

/// Tags and parses. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Syntax {
    columns: Vec<(Cow<'static, str>, Column)>,
    /// Each node's parent in a dependency parse; none for a root. Empty without such a parse.
    pub parents: IdVec<NodeId, Option<NodeId>>,
    /// The constituents, each after those inside it.
    pub phrases: Vec<Phrase>,
    /// In a format with columns, the lines as they were written, with the columns and comments that are not read.
    pub original: Option<Original>,
    /// Whether there were such lines, but they could not be kept when words were split.
    pub(crate) has_lost_columns: bool,
    /// In JSON, the fields that are not read.
    pub other_fields: Vec<OtherField>,
}

impl Syntax {
    /// Sets the column `name`, unless `column` holds no value.
    pub fn set(&mut self, name: impl Into<Cow<'static, str>>, column: Column) {
        let name = name.into();
        if !column.text.is_empty() {
            self.columns.retain(|(other, _)| *other != name);
            self.columns.push((name, column));
        }
    }

    /// The column `name`, if the input has it.
    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns().find(|&(other, _)| other == name).map(|(_, column)| column)
    }

    /// Every column with its name.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &Column)> {
        self.columns.iter().map(|(name, column)| (name.as_ref(), column))
    }

    /// A node's value in the column `name`, or an empty string.
    pub fn value(&self, name: &str, node: NodeId) -> &str {
        self.column(name).map_or("", |column| column.get(node))
    }

    /// Whether words have parts of speech.
    pub fn has_tags(&self) -> bool {
        self.column(Column::UPOS).is_some() || self.column(Column::POS).is_some()
    }

    /// Whether there is a parse of either kind.
    pub fn has_parse(&self) -> bool {
        !self.parents.is_empty() || !self.phrases.is_empty()
    }
}
