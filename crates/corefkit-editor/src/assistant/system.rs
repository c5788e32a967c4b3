//! Translates a system's entities into the person's own.

use crate::annotation::{Annotation, EntityKey};
use crate::prose::Passage;

/// The entity that a system's `output` suggests for `passage`: that of the nearest mention which it links to the
/// passage, and which the person has put in an entity. Without such a mention it is a new entity, the inner none.
///
/// Nothing if the system has no mention there.
pub fn entity_for(passage: &Passage, output: &Annotation, annotation: &Annotation) -> Option<Option<EntityKey>> {
    let mention = output.tables().mention(output.mention_at(passage)?)?;
    mention.entity()?;
    let position = passage.hull().start;
    let mut linked = Vec::new();
    for (_, other) in output.mentions_of(mention.referent).filter(|(_, other)| other.passage != *passage) {
        let marked = annotation.mention_at(&other.passage).and_then(|key| annotation.tables().mention(key));
        if let Some(entity) = marked.and_then(|marked| marked.entity()) {
            linked.push((other.passage.hull().start.abs_diff(position), entity));
        }
    }
    Some(linked.into_iter().min().map(|(_, entity)| entity))
}
