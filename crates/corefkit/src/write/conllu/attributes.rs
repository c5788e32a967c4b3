//! Puts each attribute of a mention in the field of its name, or else in the field `other`.
//!
//! In CorefUD, all mentions of an entity must agree on `etype` and `identity`. So those fields get the entity's value,
//! and a mention that differs says so in `other`, which reading prefers. A `place` among `person`s becomes
//! `(e1-person-1-etype:place`, and a mention without a type `(e1-person-1-etype`.

use super::fields::Fields;
use crate::IdVec;
use crate::format::notation::{ENTITY_FIELDS, UNKNOWN_HEAD, encode};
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
    /// The value of each entity, if its mentions must agree.
    entity_values: Option<IdVec<EntityId, &'a str>>,
    /// What it holds for the present mention.
    pub value: &'a str,
}

impl<'a> AttributeField<'a> {
    pub fn new(name: &'a str, document: &'a Document, fields: &Fields) -> Self {
        let is_overridable = ENTITY_FIELDS.contains(&name);
        let must_agree = is_overridable && !fields.has_local_ids();
        Self { name, is_overridable, entity_values: must_agree.then(|| entity_values(document, name)), value: "" }
    }

    /// Takes its value for `mention`, and tells `other` what that leaves to be said.
    pub fn fill(&mut self, mention: &'a Mention, other: &mut OtherAttributes) {
        let attributes = mention.detail().attributes.iter().enumerate();
        let mut namesakes = attributes.filter(|(_, (name, _))| name == self.name);
        let entity_value = self.entity_values.as_ref().map(|values| values[mention.entity]);
        let Some((position, (_, given))) = namesakes.next() else {
            self.value = entity_value.unwrap_or("");
            if !self.value.is_empty() {
                other.push_attribute(self.name, "");
            }
            return;
        };
        self.value = entity_value.unwrap_or(given);
        // A second value in `other` would override the first, so both must go there.
        let is_repeated = self.is_overridable && namesakes.next().is_some();
        other.is_in_field[position] = given == self.value && !given.is_empty() && !is_repeated;
    }
}

/// For each entity, the first valid value that one of its mentions has for the attribute `name`. It may be empty.
fn entity_values<'a>(document: &'a Document, name: &str) -> IdVec<EntityId, &'a str> {
    let mut values = IdVec::filled("", document.entities().len());
    for mention in document.mentions() {
        let known = &mut values[mention.entity];
        if known.is_empty()
            && let Some((_, value)) = mention.detail().attributes.iter().find(|(other, _)| other == name)
            && (name != "etype" || TYPES.contains(&value.as_str()))
        {
            *known = value;
        }
    }
    values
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
