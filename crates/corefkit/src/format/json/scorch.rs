//! scorch's two shapes, `clusters` and `graph`, whose mentions are names and not places.

use foldhash::HashMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::record::Record;
use crate::diagnostic::quoted;
use crate::math::Components;
use crate::model::{Draft, Mention, NodeId, Span, Text, TextKind};
use crate::source::Source;
use crate::{Code, Result};

pub(super) fn is_graph(record: &Record) -> bool {
    record.get("type") == Some("\"graph\"")
}

/// Reads the object of entities in `field`, or else the graph.
pub(super) fn read(source: &Source, record: &Record, field: Option<&str>, draft: &mut Draft) -> Result<()> {
    let mut names = Names { text: Text::new(TextKind::Names), nodes: HashMap::default() };
    if let Some(field) = field {
        record.read_field(field, "an object of entities, each a list of mentions", |cursor| {
            cursor.object(|label, cursor| {
                let entity = draft.labelled_entity(&label);
                cursor.list(|cursor| {
                    cursor.value().map(|json| draft.mentions.push(Mention::new(Span::at(names.node(json)), entity)))
                })
            })
        })?;
        draft.shares_labels = true;
    } else {
        let mentions: Vec<&RawValue> = record.parse("mentions", "a list of mentions")?;
        mentions.into_iter().for_each(|json| _ = names.node(json));
        let mut entities = Components::new(names.nodes.len());
        for link in record.parse::<Vec<[&RawValue; 2]>>("links", "a list of pairs of mentions")? {
            let [from, to] = link.map(|json| {
                let message = || format!("{} is linked, but is not among the `mentions`", quoted(json.get()));
                let unknown = || source.problem(Code::Span, json.get(), message()).remedy("add it there");
                names.nodes.get(&name(json)).copied().ok_or_else(unknown)
            });
            entities.join(from?, to?);
        }
        let (entities, count) = entities.numbered();
        draft.mentions.extend((0..).zip(entities).map(|(node, entity)| Mention::new(Span::at(node), entity)));
        draft.entities.as_mut_vec().resize(count, Default::default());
    }
    draft.text = names.text;
    Ok(())
}

/// A mention's name, whatever the spacing of its JSON.
fn name(json: &RawValue) -> String {
    match serde_json::from_str(json.get()) {
        Ok(Value::String(name)) => name,
        Ok(value) => value.to_string(),
        Err(_) => json.get().into(),
    }
}

/// Gives each name a node.
struct Names {
    text: Text,
    nodes: HashMap<String, NodeId>,
}

impl Names {
    fn node(&mut self, json: &RawValue) -> NodeId {
        *self.nodes.entry(name(json)).or_insert_with_key(|name| self.text.push(name))
    }
}
