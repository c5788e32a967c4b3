//! The fields that follow the id in a mention's opening bracket.

use super::as_read::AsRead;
use super::attributes::{AttributeField, OtherAttributes};
use super::entity_ids::EntityIds;
use super::fields::{Fields, MissingField};
use crate::Format;
use crate::format::notation::encode;
use crate::grammar::Parse;
use crate::model::{Document, Extent, Mention, NodeId, Span};
use crate::write::layout::original;
use crate::write::losses::{Feature, Losses, has_chosen_head};
use crate::write::strings::push_number;

/// What a field holds.
enum Field<'a> {
    Head,
    MinimalSpan,
    Other,
    Attribute(AttributeField<'a>),
}

/// The nodes of a mention that its fields name.
#[derive(Clone, Copy)]
struct NamedNodes<'a> {
    head: Option<NodeId>,
    minimal: Option<&'a Extent>,
}

/// Writes the fields of one document's mentions.
pub(super) struct Openers<'a> {
    declared: &'a Fields,
    fields: Vec<Field<'a>>,
    other: OtherAttributes,
    /// Where the heads come from that the annotation lacks.
    parse: Option<Parse<'a>>,
    is_from_conllu: bool,
    as_read: Option<AsRead<'a>>,
    ids: &'a EntityIds,
}

impl<'a> Openers<'a> {
    pub fn new(document: &'a Document, declared: &'a Fields, ids: &'a EntityIds) -> Self {
        let is_from_conllu = original(document, Format::Conllu).is_some();
        let has_heads = document.mentions().iter().any(has_chosen_head);
        // The official scorer takes the first words of a CoNLL-U source without heads, and must do the same with this.
        let takes_parse = declared.has("head") && (has_heads || !is_from_conllu);
        let fields = declared.after_id().iter().map(|name| match name.as_str() {
            "head" => Field::Head,
            "minspan" => Field::MinimalSpan,
            "other" => Field::Other,
            name => Field::Attribute(AttributeField::new(name, document, declared, ids)),
        });
        Self {
            declared,
            fields: fields.collect(),
            other: OtherAttributes::default(),
            parse: if takes_parse { Parse::of(document) } else { None },
            is_from_conllu,
            as_read: AsRead::of(document),
            ids,
        }
    }

    /// Appends the fields of `mention`, each after a hyphen, up to the last that has a value.
    pub fn push(&mut self, mention: &'a Mention, out: &mut String, losses: &mut Losses) -> Result<(), MissingField> {
        let extent = &mention.extent;
        self.place_attributes(mention);
        let mut named = NamedNodes { head: self.head(mention, losses), minimal: minimal_span(mention, losses) };
        // udapi needs a head wherever there are gaps.
        if named.head.is_none() && (extent.is_discontinuous() || self.has_value_after_head(named)) {
            named.head = Some(extent.span().first());
            // GUM's notation has no place for the mark, and giving it one would change every mention of the file.
            if extent.size() > 1 && !self.declared.has_local_ids() {
                self.other.push_unknown_head();
            }
        }
        self.check_fields(extent, named)?;
        let mut end_of_last_value = out.len();
        for field in &self.fields {
            out.push('-');
            let start = out.len();
            self.push_value(field, extent, named, out);
            if out.len() > start {
                end_of_last_value = out.len();
            }
        }
        out.truncate(end_of_last_value);
        Ok(())
    }

    fn place_attributes(&mut self, mention: &'a Mention) {
        self.other.begin(mention);
        for field in &mut self.fields {
            if let Field::Attribute(field) = field {
                field.fill(mention, &mut self.other);
            }
        }
        self.other.push_remaining(mention);
    }

    fn head(&self, mention: &Mention, losses: &mut Losses) -> Option<NodeId> {
        match mention.head {
            Some(head) if mention.extent.contains(head) => return Some(head),
            Some(_) => losses.add(Feature::Head, 1),
            None if self.is_from_conllu && mention.extent.size() == 1 => return None,
            None if self.parse.is_some() && self.was_read_without_head(mention) => return None,
            None => {}
        }
        self.parse.as_ref().map(|parse| parse.head(&mention.extent))
    }

    fn was_read_without_head(&self, mention: &Mention) -> bool {
        let first = mention.extent.span().first();
        self.as_read.is_some_and(|as_read| as_read.lacks(first, self.ids.get(mention.entity), "head"))
    }

    /// A head may be left out at the end, but not left empty before another field.
    fn has_value_after_head(&self, named: NamedNodes) -> bool {
        let mut from_head = self.fields.iter().skip_while(|field| !matches!(field, Field::Head));
        from_head.any(|field| match field {
            Field::Head => false,
            Field::MinimalSpan => named.minimal.is_some(),
            Field::Other => !self.other.text().is_empty(),
            Field::Attribute(field) => !field.value.is_empty(),
        })
    }

    /// The head is asked for last. As the last field, it can be left out where a mention has none.
    fn check_fields(&self, extent: &Extent, named: NamedNodes) -> Result<(), MissingField> {
        if !self.other.text().is_empty() && !self.declared.has("other") {
            return Err(MissingField::Attribute(self.other.first_name().into()));
        }
        if named.minimal.is_some() && !self.declared.has("minspan") {
            return Err(MissingField::MinimalSpan);
        }
        if named.head.is_some() && extent.size() > 1 && !self.declared.has("head") {
            return Err(MissingField::Head);
        }
        Ok(())
    }

    fn push_value(&self, field: &Field, extent: &Extent, named: NamedNodes, out: &mut String) {
        match field {
            Field::Head => {
                if let Some(head) = named.head {
                    push_places(extent, &[Span::of_node(head)], out);
                }
            }
            Field::MinimalSpan => {
                if let Some(minimal) = named.minimal {
                    push_places(extent, minimal.parts(), out);
                }
            }
            Field::Other => out.push_str(self.other.text()),
            Field::Attribute(field) => encode(field.value, ",", out),
        }
    }
}

/// The notation can only name one or more nodes inside the mention.
fn minimal_span<'a>(mention: &'a Mention, losses: &mut Losses) -> Option<&'a Extent> {
    let minimal = mention.detail().minimal.as_ref()?;
    if minimal.span().is_empty() || !mention.extent.covers(minimal) {
        losses.add(Feature::MinimalSpan, 1);
        return None;
    }
    Some(minimal)
}

/// Appends the place in `extent` of each node of `inner`, counted from 1 and without gaps, with commas between them.
fn push_places(extent: &Extent, inner: &[Span], out: &mut String) {
    let mut inner = inner.iter().peekable();
    let mut nodes_before = 0;
    for part in extent.parts() {
        while let Some(span) = inner.next_if(|span| part.covers(**span)) {
            for position in span.positions() {
                let place = nodes_before + (position - part.start) + 1;
                push_number(place as usize, out);
                out.push(',');
            }
        }
        nodes_before += part.len();
    }
    let last = out.pop();
    debug_assert_eq!(last, Some(','), "`inner` has a node of `extent`");
}
