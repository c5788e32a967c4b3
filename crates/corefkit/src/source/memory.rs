//! Annotations that a program hands over as numbers, with no file between.

use crate::model::{Draft, EntityId, Mention, Name, Span, Text, TextKind};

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
        let entities = self.mentions.iter().map(|&(_, entity)| entity as usize + 1).max().unwrap_or(0);
        Draft {
            mentions: self.mentions.iter().map(|&(span, entity)| Mention::new(span, entity)).collect(),
            entities: vec![Default::default(); entities].into(),
            ..Draft::new(self.name.as_ref().map(Name::given).unwrap_or_default(), Text::new(TextKind::Absent))
        }
    }
}
