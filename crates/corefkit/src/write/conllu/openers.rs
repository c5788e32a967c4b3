//! The fields that follow the id in a mention's opening bracket.

use super::fields::Fields;
use crate::Format;
use crate::format::notation::{ENTITY_FIELDS, UNKNOWN_HEAD, encode};
use crate::grammar::Parse;
use crate::model::{Document, Extent, Mention, NodeId, Span};
use crate::write::losses::{Feature, Losses};
use crate::write::{original, push_number};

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

/// The fields lack one that a mention needs.
pub(super) struct MissingField;

/// What a field holds.
enum Field<'a> {
    Head,
    MinimalSpan,
    Other,
    /// An attribute of the mention.
    Attribute(&'a str),
    /// An attribute on which all mentions of an entity must agree, with the value of each entity.
    OfEntity(&'a str, Vec<&'a str>),
}

pub(super) struct Openers<'a> {
    fields: Vec<Field<'a>>,
    /// Where the heads come from that the annotation lacks.
    parse: Option<Parse<'a>>,
    is_from_conllu: bool,
    /// For the present mention, the value of each field that holds an attribute.
    values: Vec<&'a str>,
    /// For the present mention, whether a field holds each of its attributes.
    is_in_field: Vec<bool>,
    /// The present mention's `other`.
    other: String,
}

impl<'a> Openers<'a> {
    pub fn new(document: &'a Document, fields: &'a Fields) -> Self {
        let is_from_conllu = original(document, Format::Conllu).is_some();
        let has_heads = document.mentions().iter().any(|mention| mention.head.is_some() && mention.extent.size() > 1);
        // The official scorer takes the first words of a CoNLL-U source without heads, and must do the same with this.
        let takes_parse = fields.has("head") && (has_heads || !is_from_conllu);
        let typed = fields.after_id().iter().map(|name| match name.as_str() {
            "head" => Field::Head,
            "minspan" => Field::MinimalSpan,
            "other" => Field::Other,
            name if ENTITY_FIELDS.contains(&name) && !fields.has_local_ids() => {
                Field::OfEntity(name, entity_values(document, name))
            }
            name => Field::Attribute(name),
        });
        Self {
            fields: typed.collect(),
            parse: if takes_parse { Parse::of(document) } else { None },
            is_from_conllu,
            values: Vec::new(),
            is_in_field: Vec::new(),
            other: String::new(),
        }
    }

    /// Appends the fields of `mention`, each after a hyphen, up to the last that has a value.
    pub fn push(&mut self, mention: &'a Mention, out: &mut String, losses: &mut Losses) -> Result<(), MissingField> {
        let extent = &mention.extent;
        let given_minimal = mention.detail().minimal.as_ref();
        let minimal = given_minimal.filter(|minimal| extent.covers(minimal));
        losses.add(Feature::MinimalSpan, usize::from(minimal != given_minimal));
        self.place_attributes(mention);
        let mut head = self.head(mention, losses);
        if head.is_none() && self.needs_head(extent, minimal.is_some()) {
            head = Some(extent.span().start);
            if extent.size() > 1 {
                begin_item(&mut self.other);
                self.other.push_str(UNKNOWN_HEAD);
            }
        }
        let lacks_field = head.is_some() && extent.size() > 1 && !self.has(|field| matches!(field, Field::Head))
            || minimal.is_some() && !self.has(|field| matches!(field, Field::MinimalSpan))
            || !self.other.is_empty() && !self.has(|field| matches!(field, Field::Other));
        if lacks_field {
            return Err(MissingField);
        }
        let mut end = out.len();
        for (field, value) in self.fields.iter().zip(&self.values) {
            out.push('-');
            let start = out.len();
            match (field, head, minimal) {
                (Field::Head, Some(head), _) => push_places(extent, &[Span::at(head)], out),
                (Field::MinimalSpan, _, Some(minimal)) => push_places(extent, minimal.parts(), out),
                (Field::Other, ..) => out.push_str(&self.other),
                _ => encode(value, ",", out),
            }
            if out.len() > start {
                end = out.len();
            }
        }
        out.truncate(end);
        Ok(())
    }

    fn has(&self, is_wanted: impl Fn(&Field) -> bool) -> bool {
        self.fields.iter().any(is_wanted)
    }

    fn head(&self, mention: &Mention, losses: &mut Losses) -> Option<NodeId> {
        match mention.head {
            Some(head) if mention.extent.contains(head) => return Some(head),
            Some(_) => losses.add(Feature::Head, 1),
            None if self.is_from_conllu && mention.extent.size() == 1 => return None,
            None => {}
        }
        self.parse.as_ref().map(|parse| parse.head(&mention.extent))
    }

    /// A head may be left out, but not left empty before another field. udapi also needs one wherever there are gaps.
    fn needs_head(&self, extent: &Extent, has_minimal_span: bool) -> bool {
        let mut from_head = self.fields.iter().zip(&self.values).skip_while(|(field, _)| !matches!(field, Field::Head));
        extent.is_discontinuous()
            || from_head.any(|(field, value)| match field {
                Field::MinimalSpan => has_minimal_span,
                Field::Other => !self.other.is_empty(),
                _ => !value.is_empty(),
            })
    }

    /// Puts each attribute in the field of its name, or else in `other`.
    fn place_attributes(&mut self, mention: &'a Mention) {
        let attributes = &mention.detail().attributes;
        self.values.clear();
        self.other.clear();
        self.is_in_field.clear();
        self.is_in_field.resize(attributes.len(), false);
        for field in &self.fields {
            let (name, of_entity) = match field {
                Field::Attribute(name) => (*name, None),
                Field::OfEntity(name, values) => (*name, Some(values[mention.entity as usize])),
                _ => {
                    self.values.push("");
                    continue;
                }
            };
            let mut places = (0..attributes.len()).filter(|&place| attributes[place].0 == name);
            let first = places.next();
            let given = first.map_or("", |place| &attributes[place].1);
            // Reading lets `other` override these fields, so that a repeated one cannot be split between the two.
            let is_repeated = ENTITY_FIELDS.contains(&name) && places.next().is_some();
            let value = of_entity.unwrap_or(given);
            self.values.push(value);
            match first {
                Some(place) => self.is_in_field[place] = given == value && !value.is_empty() && !is_repeated,
                None if value.is_empty() => {}
                None => push_item(name, "", &mut self.other),
            }
        }
        for ((name, value), _) in attributes.iter().zip(&self.is_in_field).filter(|(_, is_in_field)| !**is_in_field) {
            push_item(name, value, &mut self.other);
        }
    }
}

/// For each entity, the first valid value that one of its mentions has for the attribute `name`.
fn entity_values<'a>(document: &'a Document, name: &str) -> Vec<&'a str> {
    let mut values = vec![""; document.entities().len()];
    for mention in document.mentions() {
        let known = &mut values[mention.entity as usize];
        if known.is_empty()
            && let Some((_, value)) = mention.detail().attributes.iter().find(|(other, _)| other == name)
            && (name != "etype" || TYPES.contains(&value.as_str()))
        {
            *known = value;
        }
    }
    values
}

fn begin_item(other: &mut String) {
    if !other.is_empty() {
        other.push(',');
    }
}

fn push_item(name: &str, value: &str, other: &mut String) {
    begin_item(other);
    if UNKNOWN_HEAD.split_once(':') == Some((name, value)) {
        // An attribute that happens to be spelled like the mark.
        return other.push_str("%68ead:unknown");
    }
    encode(name, ",:", other);
    if !value.is_empty() || name.is_empty() {
        other.push(':');
    }
    encode(value, ",", other);
}

/// Appends the place in `extent` of each node of `inner`, counted from 1, with commas between them.
fn push_places(extent: &Extent, inner: &[Span], out: &mut String) {
    let mut inner = inner.iter().peekable();
    let mut nodes_before = 0;
    for part in extent.parts() {
        while let Some(span) = inner.next_if(|span| part.covers(**span)) {
            for node in span.positions() {
                push_number((nodes_before + node - part.start + 1) as usize, out);
                out.push(',');
            }
        }
        nodes_before += part.len();
    }
    out.pop();
}
