//! Puts each attribute of a mention in the field of its name, or else in the field `other`.
//!
//! In CorefUD, all mentions of an entity must agree on `etype` and `identity`. So those fields get the entity's value,
//! and a mention that differs says so in `other`, which reading prefers. A `place` among `person`s becomes
//! `(e1-person-1-etype:place`, and a mention without a type `(e1-person-1-etype`. A mention that was added to a
//! CoNLL-U source simply takes its entity's values.

use super::as_read::AsRead;
use super::entity_ids::EntityIds;
use super::fields::Fields;
use crate::IdVec;
use crate::format::notation::{ENTITY_FIELDS, UNKNOWN_HEAD, decoded, encode};
use crate::model::{Document, EntityId, Mention};

/// The values that CorefUD allows for `etype`.
const TYPES: [&str; 12] = [
    "person",
    "place",
    "organization",
    "animal",
    "plant",
    "object",
    "substance",
    "time",
    "number",
    "abstract",
    "event",
    "other",
];

/// [`UNKNOWN_HEAD`] for an attribute that only happens to be spelled so, with its first letter escaped.
const NOT_UNKNOWN_HEAD: &str = "%68ead:unknown";

/// A field that holds the attribute of its name.
pub(super) struct AttributeField<'a> {
    name: &'a str,
    /// Whether reading lets `other` override the field.
    is_overridable: bool,
    /// Whether the mentions of an entity must agree on it.
    must_agree: bool,
    /// The value of each entity, if it is one of the [`ENTITY_FIELDS`].
    entity_values: Option<IdVec<EntityId, &'a str>>,
    as_read: Option<AsRead<'a>>,
    ids: &'a EntityIds,
    /// What it holds for the present mention.
    pub value: &'a str,
}

impl<'a> AttributeField<'a> {
    pub fn new(name: &'a str, document: &'a Document, fields: &Fields, ids: &'a EntityIds) -> Self {
        let is_overridable = ENTITY_FIELDS.contains(&name);
        Self {
            name,
            is_overridable,
            must_agree: is_overridable && !fields.has_local_ids(),
            entity_values: is_overridable.then(|| entity_values(document, name, ids)),
            as_read: AsRead::of(document),
            ids,
            value: "",
        }
    }

    /// Takes its value for `mention`, and tells `other` what that leaves to be said.
    pub fn fill(&mut self, mention: &'a Mention, other: &mut OtherAttributes) {
        let attributes = mention.detail().attributes.iter().enumerate();
        let mut namesakes = attributes.filter(|(_, (name, _))| name == self.name);
        let entity_value = self.entity_values.as_ref().map_or("", |values| values[mention.entity]);
        let Some((position, (_, given))) = namesakes.next() else {
            self.value = entity_value;
            if entity_value.is_empty() || self.takes_entity_value(mention) {
                return;
            }
            if self.must_agree {
                other.push_attribute(self.name, "");
            } else {
                self.value = "";
            }
            return;
        };
        self.value = if self.must_agree { entity_value } else { given };
        // A second value in `other` would override the first, so both must go there.
        let is_repeated = self.is_overridable && namesakes.next().is_some();
        other.is_in_field[position] = given == self.value && !given.is_empty() && !is_repeated;
    }

    /// Whether a mention lacks the attribute only because it is new in its entity, and not because the source said so.
    fn takes_entity_value(&self, mention: &Mention) -> bool {
        let first = mention.extent.span().first();
        self.as_read.is_some_and(|as_read| !as_read.lacks(first, self.ids.get(mention.entity), self.name))
    }
}

/// For each entity, its value for the attribute `name`. It may be empty.
///
/// That is the value that it was read with, as long as one of those mentions still has it. A mention that joins the
/// entity then changes no other. Failing that, it is the first valid value among its mentions.
fn entity_values<'a>(document: &'a Document, name: &str, ids: &EntityIds) -> IdVec<EntityId, &'a str> {
    let mut values = IdVec::filled("", document.entities().len());
    for mention in document.mentions() {
        if values[mention.entity].is_empty() {
            values[mention.entity] = valid_value(mention, name).unwrap_or("");
        }
    }
    let Some(as_read) = AsRead::of(document) else { return values };
    // Nearly all entities' mentions agree, and need no look at the source.
    let mut is_in_doubt = IdVec::filled(false, document.entities().len());
    for mention in document.mentions() {
        is_in_doubt[mention.entity] |= valid_value(mention, name) != Some(values[mention.entity]);
    }
    for mention in document.mentions() {
        if is_in_doubt[mention.entity]
            && let Some(value) = valid_value(mention, name)
            && let Some(read) = as_read.field(mention.extent.span().first(), ids.get(mention.entity), name)
            && decoded(read) == value
        {
            values[mention.entity] = value;
            is_in_doubt[mention.entity] = false;
        }
    }
    values
}

/// A mention's value for the attribute `name`, which is empty if it has none. Nothing if an entity may not have it.
fn valid_value<'a>(mention: &'a Mention, name: &str) -> Option<&'a str> {
    match mention.detail().attributes.iter().find(|(other, _)| other == name) {
        Some((_, value)) if name == "etype" && !TYPES.contains(&value.as_str()) => None,
        Some((_, value)) => Some(value),
        None => Some(""),
    }
}

/// The field `other` of one mention at a time: `name:value,name:value`.
#[derive(Default)]
pub(super) struct OtherAttributes {
    text: String,
    /// For each attribute of the mention, whether a field of its own holds it.
    is_in_field: Vec<bool>,
}

impl OtherAttributes {
    pub fn begin(&mut self, mention: &Mention) {
        self.text.clear();
        self.is_in_field.clear();
        self.is_in_field.resize(mention.detail().attributes.len(), false);
    }

    /// Takes the attributes that are left once each [`AttributeField`] is filled.
    pub fn push_remaining(&mut self, mention: &Mention) {
        for (position, (name, value)) in mention.detail().attributes.iter().enumerate() {
            if !self.is_in_field[position] {
                self.push_attribute(name, value);
            }
        }
    }

    pub fn push_unknown_head(&mut self) {
        self.separate();
        self.text.push_str(UNKNOWN_HEAD);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name of the first attribute, as it is written.
    pub fn first_name(&self) -> &str {
        self.text.split_once([':', ',']).map_or(&self.text, |(name, _)| name)
    }

    fn push_attribute(&mut self, name: &str, value: &str) {
        self.separate();
        if UNKNOWN_HEAD.split_once(':') == Some((name, value)) {
            self.text.push_str(NOT_UNKNOWN_HEAD);
            return;
        }
        encode(name, ",:", &mut self.text);
        if !value.is_empty() || name.is_empty() {
            self.text.push(':');
        }
        encode(value, ",", &mut self.text);
    }

    fn separate(&mut self) {
        if !self.text.is_empty() {
            self.text.push(',');
        }
    }
}
