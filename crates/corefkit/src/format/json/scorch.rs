//! scorch's two shapes, `clusters` and `graph`, whose mentions are names and not places.

use foldhash::HashMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::record::Record;
use crate::diagnostic::quoted;
use crate::math::Components;
use crate::model::{Draft, Entity, EntityId, Mention, NodeId, Span, Text, TextKind};
use crate::source::Source;
use crate::{Code, Id, Result};

pub(super) fn is_graph(record: &Record) -> bool {
    record.get("type") == Some("\"graph\"")
}

/// Reads the entities in `field`, which is like `{"e1": ["a", "b"], "e2": ["c"]}`.
pub(super) fn read_clusters(record: &Record, field: &str, draft: &mut Draft) -> Result<()> {
    let mut names = MentionNames::new();
    record.read_field(field, "an object of entities, each a list of mentions", |cursor| {
        cursor.object(|label, cursor| {
            let entity = draft.labelled_entity(&label);
            cursor.list(|cursor| {
                let node = names.add(cursor.value()?);
                draft.mentions.push(Mention::new(Span::of_node(node), entity));
                Ok(())
            })
        })
    })?;
    draft.shares_labels = true;
    draft.text = names.text;
    Ok(())
}

/// Reads a record like `{"mentions": ["a", "b", "c"], "links": [["a", "b"]]}`, in which what is linked is one entity.
pub(super) fn read_graph(source: &Source, record: &Record, draft: &mut Draft) -> Result<()> {
    let mut names = MentionNames::new();
    let mentions: Vec<&RawValue> = record.parse("mentions", "a list of mentions")?;
    for mention in mentions {
        names.add(mention);
    }

    let mut components = Components::new(names.nodes.len());
    let links: Vec<[&RawValue; 2]> = record.parse("links", "a list of pairs of mentions")?;
    for [from, to] in links {
        let from = names.linked_node(source, from)?;
        let to = names.linked_node(source, to)?;
        components.join(from.number(), to.number());
    }

    let (entity_numbers, entity_count) = components.numbered();
    for (node, entity_number) in names.text.nodes().zip(entity_numbers) {
        draft.mentions.push(Mention::new(Span::of_node(node), EntityId::new(entity_number)));
    }
    draft.entities.as_mut_vec().resize(entity_count, Entity::default());
    draft.text = names.text;
    Ok(())
}

/// A text that has one node for each mention's name.
struct MentionNames {
    text: Text,
    nodes: HashMap<String, NodeId>,
}

impl MentionNames {
    fn new() -> Self {
        Self { text: Text::new(TextKind::Names), nodes: HashMap::default() }
    }

    /// The node of `mention`, which is added if it is new.
    fn add(&mut self, mention: &RawValue) -> NodeId {
        *self.nodes.entry(name_of(mention)).or_insert_with_key(|name| self.text.push(name))
    }

    /// The node of one end of a link, which must have been added.
    fn linked_node(&self, source: &Source, mention: &RawValue) -> Result<NodeId> {
        if let Some(&node) = self.nodes.get(&name_of(mention)) {
            return Ok(node);
        }
        let message = format!("{} is linked, but is not among the `mentions`", quoted(mention.get()));
        Err(source.problem(Code::Span, mention.get(), message).remedy("add it there").into())
    }
}

/// A mention's name, whatever the spacing of its JSON.
fn name_of(mention: &RawValue) -> String {
    match serde_json::from_str(mention.get()) {
        Ok(Value::String(name)) => name,
        Ok(value) => value.to_string(),
        Err(_) => mention.get().into(),
    }
}
