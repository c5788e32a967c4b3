//! The fields of an opening bracket.
//!
//! Under `# global.Entity = eid-etype-head-other`, the opener `(e7-person-2-gender:fem` begins a mention of entity `e7`
//! whose head is its second node. The field `other` lists further attributes, divided by commas.

use super::notation::{ENTITY_FIELDS, UNKNOWN_HEAD, decoded};
use crate::format::ReadOptions;
use crate::model::{Extent, Mention, NodeId, Span};
use crate::source::Source;
use crate::{Code, Result};

/// The names that `# global.Entity` declares.
pub(super) struct Fields<'a> {
    pub names: Vec<&'a str>,
    /// Where the entity's id is among them.
    id_position: usize,
}

/// The value of a field `head` that is not the number of one of the mention's nodes.
pub(super) struct InvalidHead<'t> {
    pub written: &'t str,
}

impl<'a> Fields<'a> {
    /// From what follows `global.Entity`.
    pub fn parse(source: &Source, declaration: &'a str) -> Result<Self> {
        let names: Vec<&str> = declaration.trim_start_matches('=').trim().split('-').collect();
        let Some(id_position) = names.iter().position(|&name| matches!(name, "eid" | "GRP")) else {
            let problem = source.problem(Code::Syntax, declaration, "no field is `eid` or `GRP`");
            return Err(problem.remedy("in `# global.Entity`, call the field that holds the entity's id `eid`").into());
        };
        Ok(Self { names, id_position })
    }

    /// Whether an id means one entity in all documents. GUM's `GRP` holds only within a document.
    pub fn has_global_ids(&self) -> bool {
        self.names[self.id_position] == "eid"
    }

    /// The id in the text of a bracket. A closer may have only that.
    pub fn id_in<'t>(&self, text: &'t str) -> &'t str {
        values(text).nth(self.id_position).unwrap_or(text)
    }

    /// Gives `mention` the head, the minimal span and the attributes that the text of its `opener` has.
    #[inline]
    pub fn apply<'t>(
        &self,
        opener: &'t str,
        mention: &mut Mention,
        options: &ReadOptions,
    ) -> Result<(), InvalidHead<'t>> {
        for (&name, value) in self.names.iter().zip(values(opener)) {
            if value.is_empty() {
                continue;
            }
            match name {
                "eid" | "GRP" => {}
                "head" => self.set_head(opener, value, mention)?,
                "minspan" => set_minimal_span(value, mention),
                _ => {
                    if options.layers.tags {
                        self.add_attributes(opener, name, value, mention);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn set_head<'t>(&self, opener: &str, value: &'t str, mention: &mut Mention) -> Result<(), InvalidHead<'t>> {
        if mention.extent.size() == 1 {
            // The official scorer does not check the head of a single word.
            mention.head = Some(mention.extent.span().first());
        } else if !self.has_unknown_head(opener, value) {
            let head = nth_node(&mention.extent, value).ok_or(InvalidHead { written: value })?;
            mention.head = Some(head);
        }
        Ok(())
    }

    /// Whether the writer put the head 1 for want of a real one. A tool that then moves the head may leave the mark.
    fn has_unknown_head(&self, opener: &str, head: &str) -> bool {
        // `contains` spares nearly all openers from being split.
        head == "1" && opener.contains(UNKNOWN_HEAD) && self.other_items(opener).any(|item| item == UNKNOWN_HEAD)
    }

    /// Adds what the field `name` holds: one attribute, or several if it is `other`.
    fn add_attributes(&self, opener: &str, name: &str, value: &str, mention: &mut Mention) {
        if name == "other" {
            self.add_other_attributes(value, mention);
        } else if !self.is_overridden(opener, name) {
            mention.detail_mut().attributes.push((name.into(), decoded(value).into()));
        }
    }

    fn add_other_attributes(&self, items: &str, mention: &mut Mention) {
        for item in items.split(',').filter(|&item| item != UNKNOWN_HEAD) {
            let (name, value) = name_and_value(item);
            // `etype:` only says that this mention does not have the type of its entity.
            let is_only_override = value.is_empty() && self.is_of_entity(name);
            if !is_only_override {
                mention.detail_mut().attributes.push((decoded(name).into(), decoded(value).into()));
            }
        }
    }

    /// Whether all mentions of an entity must agree on the field `name`.
    fn is_of_entity(&self, name: &str) -> bool {
        ENTITY_FIELDS.contains(&name) && self.names.contains(&name)
    }

    /// Whether the field `name` has the entity's value, while `other` has the one of this mention.
    fn is_overridden(&self, opener: &str, name: &str) -> bool {
        self.is_of_entity(name) && self.other_items(opener).map(name_and_value).any(|(other, _)| other == name)
    }

    /// The items of an opener's field `other`, if it has that.
    fn other_items<'t>(&self, opener: &'t str) -> impl Iterator<Item = &'t str> {
        let position = self.names.iter().position(|&name| name == "other");
        let value = position.and_then(|position| values(opener).nth(position));
        value.into_iter().flat_map(|value| value.split(','))
    }
}

/// Splits at hyphens. As a list, the pattern avoids `memchr`, which fields are too short for.
fn values(text: &str) -> impl Iterator<Item = &str> {
    text.split(['-'])
}

fn name_and_value(item: &str) -> (&str, &str) {
    item.split_once(':').unwrap_or((item, ""))
}

/// From numbers such as `2,3`. Those that the mention has no node for are passed over.
fn set_minimal_span(numbers: &str, mention: &mut Mention) {
    let nodes = numbers.split(',').filter_map(|number| nth_node(&mention.extent, number));
    let minimal = Extent::from_parts(nodes.map(Span::of_node));
    mention.detail_mut().minimal = minimal;
}

/// The node of `extent` that `number` names, counting from 1.
fn nth_node(extent: &Extent, number: &str) -> Option<NodeId> {
    let number: usize = number.parse().ok()?;
    extent.nodes().nth(number.checked_sub(1)?)
}
