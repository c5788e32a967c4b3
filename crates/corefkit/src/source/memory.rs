//! Annotations that a program hands over as numbers, with no file between.

use crate::Id;
use crate::model::{Draft, Entity, EntityId, Mention, Name, Span, Text, TextKind};

/// One document without a text: its mentions' words, each with its entity.
#[derive(Clone, Debug, Default)]
pub struct SpanList {
    /// What it is called, if anything.
    pub name: Option<String>,
    /// Entities are numbered from 0.
    pub mentions: Vec<(Span, EntityId)>,
}

impl SpanList {
    pub(crate) fn draft(&self) -> Draft {
        let last_entity = self.mentions.iter().map(|&(_, entity)| entity).max();
        let entity_count = last_entity.map_or(0, |entity| entity.index() + 1);
        let name = self.name.as_ref().map_or_else(Name::default, Name::given);
        Draft {
            mentions: self.mentions.iter().map(|&(span, entity)| Mention::new(span, entity)).collect(),
            entities: vec![Entity::default(); entity_count].into(),
            ..Draft::new(name, Text::new(TextKind::Absent))
        }
    }
}
