//! One document as the learner reads it, kept in step with its annotation.
//!
//! The learner's words are fixed when the document is opened, since opening a book again would be felt. So a mention
//! of part of a word stands for the whole word, unless another mention does already.

use std::collections::{BTreeSet, HashMap};

use corefkit::grammar::Language;
use corefkit::learn::{Edit, Learner, OpenText};
use corefkit::model::{self, EntityId, Extent, Span};
use corefkit::{Document, Id, Log, Result};

use crate::annotation::{Annotation, EntityKey, Mention, MentionKey};
use crate::project::Source;
use crate::prose::{NodePlaces, Passage, Run};

/// Proposals are asked for so many nodes at a time, and no further ahead than the limit.
const NODES_AT_A_TIME: u32 = 16;
const FURTHEST_AHEAD: u32 = 3000;

pub struct Reading<'a> {
    text: OpenText<'a>,
    nodes: NodePlaces,
    /// The mention that each marked extent stands for.
    holders: HashMap<Extent, MentionKey>,
    /// What a person has skipped.
    pub dismissed: BTreeSet<Passage>,
}

/// An annotation in the words of the learner. Each entity's id is the number of its key.
pub struct DocumentForLearner {
    pub document: Document,
    pub nodes: NodePlaces,
    holders: HashMap<Extent, MentionKey>,
}

/// It has the first mentions, up to `most`.
pub fn document_for_learner(annotation: &Annotation, source: &Source, most: usize) -> Result<DocumentForLearner> {
    let mentions: Vec<(MentionKey, &Mention)> = annotation.in_reading_order().take(most).collect();
    let edges = mentions.iter().flat_map(|(_, mention)| mention.passage.runs()).flat_map(|run| [run.start, run.end]);
    let (mut draft, nodes) = source.prose.split(source.document, edges.chain(source.prose.seams()));
    while draft.entities.next_id().number() <= annotation.tables().next_entity().number() {
        draft.new_entity();
    }
    for (key, entity) in annotation.tables().entities() {
        draft.entities[entity_id(key)].members = entity.members.iter().copied().map(entity_id).collect();
    }
    let mut holders = HashMap::new();
    for (key, mention) in mentions {
        let extent = nodes.extent_of(&mention.passage).expect("a mention that is not lost has words");
        let mut copy = model::Mention::new(extent.clone(), mention.entity().map_or_else(EntityId::default, entity_id));
        if mention.entity().is_some() {
            holders.insert(extent, key);
        } else {
            // The learner then leaves it unmarked, but still uses its class when it is asked about it.
            copy.detail_mut().non_referring = true;
        }
        for &alternative in &mention.alternatives {
            copy.detail_mut().alternatives.push(entity_id(alternative));
        }
        for attribute in &mention.attributes {
            copy.detail_mut().attributes.push((attribute.name.clone(), attribute.value.clone()));
        }
        draft.mentions.push(copy);
    }
    Ok(DocumentForLearner { document: draft.finish(&mut Log::default())?, nodes, holders })
}

fn entity_id(key: EntityKey) -> EntityId {
    EntityId::new(key.number())
}

impl<'a> Reading<'a> {
    pub fn new(annotation: &Annotation, source: &'a Source, language: Option<Language>) -> Result<Self> {
        let DocumentForLearner { document, nodes, holders } = document_for_learner(annotation, source, usize::MAX)?;
        let text = OpenText::new(source.for_learner.get_or_init(|| document), source.parse, language)?;
        Ok(Self { text, nodes, holders, dismissed: BTreeSet::new() })
    }

    /// Follows the change of one mention, and teaches it to the `learner` if there is one.
    pub fn follow(
        &mut self,
        key: MentionKey,
        before: Option<&Mention>,
        after: Option<&Mention>,
        mut learner: Option<&mut Learner>,
    ) {
        let (old, new) = (self.mark_of(before), self.mark_of(after));
        if old == new {
            return;
        }
        if let Some((extent, _)) = old
            && new.as_ref().is_none_or(|(new_extent, _)| *new_extent != extent)
            && self.holders.get(&extent) == Some(&key)
        {
            self.holders.remove(&extent);
            // A mention that only lost its entity is still a mention.
            let is_gone = after.is_none() || new.is_some();
            self.apply(&Edit::Unmark { extent }, if is_gone { learner.as_deref_mut() } else { None });
        }
        if let Some((extent, entity)) = new
            && *self.holders.entry(extent.clone()).or_insert(key) == key
        {
            self.apply(&Edit::Mark { extent, entity }, learner);
        }
    }

    fn mark_of(&self, mention: Option<&Mention>) -> Option<(Extent, EntityId)> {
        let mention = mention.filter(|mention| !mention.is_lost())?;
        Some((self.nodes.extent_of(&mention.passage)?, entity_id(mention.entity()?)))
    }

    fn apply(&mut self, edit: &Edit, learner: Option<&mut Learner>) {
        // It fails only for words that a parse lacks, and the learner has to do without those.
        _ = match learner {
            Some(learner) => learner.learn(&mut self.text, edit),
            None => self.text.apply(edit),
        };
    }

    /// See [`Learner::rank`]. There are none for words that a parse lacks.
    pub fn rank(&self, passage: &Passage, learner: &Learner) -> Vec<Option<EntityKey>> {
        let Some(extent) = self.nodes.extent_of(passage) else { return Vec::new() };
        let Ok(suggestions) = learner.rank(&self.text, &extent) else { return Vec::new() };
        suggestions.iter().map(|suggestion| suggestion.entity.map(|entity| EntityKey::new(entity.number()))).collect()
    }

    /// The likely mentions from the word at `position` on, in reading order.
    pub fn proposals(&self, position: u32, learner: &Learner) -> impl Iterator<Item = Passage> {
        let first = self.nodes.span_of(Run { start: position, end: position }).start;
        let end = (first + FURTHEST_AHEAD).min(self.nodes.runs.len() as u32);
        let starts = (first..end).step_by(NODES_AT_A_TIME as usize);
        let proposals = starts.flat_map(|start| learner.propose(&self.text, Span::new(start, start + NODES_AT_A_TIME)));
        proposals.map(|proposal| self.nodes.passage_of(&proposal.extent))
    }
}
