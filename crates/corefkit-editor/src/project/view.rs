//! What a page is sent of a document.

use std::collections::BTreeSet;

use super::messages::{DocumentView, EntityUpdate, EntityView, MentionUpdate, Status, Summary, Update};
use super::source::Source;
use super::work::Work;
use crate::annotation::{Change, EntityKey, MentionKey, Referent, Step, entity_name};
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
    }
}

pub fn document(work: &Work, source: &Source) -> DocumentView {
    let tables = work.annotation.tables();
    let mentions = tables.mentions().map(|(key, _)| key).collect();
    let entities = tables.entities().map(|(key, _)| key).collect();
    // The bookmark may be from before a correction of the text.
    let selection = work.bookmark.selection.as_ref().and_then(|selection| source.prose.tidy(selection.runs()));
    DocumentView {
        text: source.prose.text.as_str().into(),
        word_breaks: source.prose.word_breaks(),
        contents: update_of(mentions, entities, work, source),
        done: descriptions(&work.history.done),
        undone: descriptions(&work.history.undone),
        bookmark: Bookmark { top: work.bookmark.top.min(source.prose.text.end()), selection, ..work.bookmark },
    }
}

fn descriptions(steps: &[Step]) -> Vec<String> {
    steps.iter().map(|step| step.description.clone()).collect()
}

/// What a page needs to know after `changes`. An entity's name may change with its mentions.
pub fn update(changes: &[Change], work: &Work, source: &Source) -> Update {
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
    update_of(mentions, entities, work, source)
}

fn update_of(mentions: BTreeSet<MentionKey>, entities: BTreeSet<EntityKey>, work: &Work, source: &Source) -> Update {
    let tables = work.annotation.tables();
    Update {
        mentions: mentions
            .into_iter()
            .map(|key| MentionUpdate { key, mention: tables.mention(key).cloned() })
            .collect(),
        entities: entities
            .into_iter()
            .map(|key| EntityUpdate { key, entity: entity_view(key, work, source) })
            .collect(),
        summary: summary(work, source),
        description: None,
        stop: None,
    }
}

fn entity_view(key: EntityKey, work: &Work, source: &Source) -> Option<EntityView> {
    let entity = work.annotation.tables().entity(key)?;
    Some(EntityView {
        name: entity_name(key, &work.annotation, &source.prose),
        is_named: entity.name.is_some(),
        attributes: entity.attributes.clone(),
        members: entity.members.clone(),
    })
}
