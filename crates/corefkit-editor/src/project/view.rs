//! What a page is sent of a document.

use std::collections::BTreeSet;

use super::messages::{DocumentView, EntityUpdate, EntityView, MentionUpdate, Status, Summary, Update};
use super::source::Source;
use super::work::Work;
use crate::annotation::{Annotation, Change, EntityKey, MentionKey, Referent, Step, entity_name};
use crate::prose::Prose;
use crate::storage::Bookmark;

pub fn summary(work: &Work, source: &Source) -> Summary {
    let status = match (work.is_finished, work.is_begun) {
        (true, _) => Status::Finished,
        (false, true) => Status::Begun,
        (false, false) => Status::New,
    };
    Summary {
        name: source.name.clone(),
        status,
        words: source.document.text().word_count(),
        mentions: work.annotation.mention_count(),
        entities: work.annotation.entity_count(),
        open: work.annotation.count_of(Referent::Open),
        lost: work.annotation.lost_count(),
        open_items: 0,
    }
}

/// It has no history yet.
pub fn document(annotation: &Annotation, prose: &Prose, summary: Summary, bookmark: &Bookmark) -> DocumentView {
    let tables = annotation.tables();
    let mentions = tables.mentions().map(|(key, _)| key).collect();
    let entities = tables.entities().map(|(key, _)| key).collect();
    // The bookmark may be from before a correction of the text.
    let selection = bookmark.selection.as_ref().and_then(|selection| prose.tidy(selection.runs()));
    DocumentView {
        text: prose.text.as_str().into(),
        word_breaks: prose.word_breaks(),
        contents: update_of(mentions, entities, annotation, prose, summary),
        done: Vec::new(),
        undone: Vec::new(),
        bookmark: Bookmark { top: bookmark.top.min(prose.text.end()), selection, ..*bookmark },
    }
}

pub fn descriptions(steps: &[Step]) -> Vec<String> {
    steps.iter().map(|step| step.description.clone()).collect()
}

/// What a page needs to know after `changes`. An entity's name may change with its mentions.
pub fn update(changes: &[Change], annotation: &Annotation, prose: &Prose, summary: Summary) -> Update {
    let mut mentions = BTreeSet::new();
    let mut entities = BTreeSet::new();
    for change in changes {
        match change {
            Change::Mention { key, before, after } => {
                mentions.insert(*key);
                entities.extend(before.iter().chain(after).filter_map(|mention| mention.entity()));
            }
            Change::Entity { key, .. } => {
                entities.insert(*key);
            }
        }
    }
    update_of(mentions, entities, annotation, prose, summary)
}

fn update_of(
    mentions: BTreeSet<MentionKey>,
    entities: BTreeSet<EntityKey>,
    annotation: &Annotation,
    prose: &Prose,
    summary: Summary,
) -> Update {
    let tables = annotation.tables();
    Update {
        mentions: mentions
            .into_iter()
            .map(|key| MentionUpdate { key, mention: tables.mention(key).cloned() })
            .collect(),
        entities: entities
            .into_iter()
            .map(|key| EntityUpdate { key, entity: entity_view(key, annotation, prose) })
            .collect(),
        summary,
        description: None,
        stop: None,
        items: None,
    }
}

fn entity_view(key: EntityKey, annotation: &Annotation, prose: &Prose) -> Option<EntityView> {
    let entity = annotation.tables().entity(key)?;
    Some(EntityView {
        name: entity_name(key, annotation, prose),
        is_named: entity.name.is_some(),
        attributes: entity.attributes.clone(),
        members: entity.members.clone(),
    })
}
