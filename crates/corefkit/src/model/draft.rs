//! A document under construction, and the checks and repairs that finish it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Document, Entity, EntityId, Link, LinkTarget, Mention, MentionId, Name, Syntax, Text, TextKind};
use crate::diagnostic::{counted, quoted};
use crate::{Code, Diagnostic, Error, IdVec, Log, Place, Result, limits};

/// Below this many mentions, one thread sorts faster than several.
const PARALLEL_SORT: usize = 1 << 16;

/// A document as a reader finds it: mentions in any order, perhaps repeated.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// What it is called.
    pub name: Name,
    /// Where it begins.
    pub place: Place,
    /// See [`Document::shares_labels`].
    pub shares_labels: bool,
    /// The words.
    pub text: Text,
    /// Their tags and parse.
    pub syntax: Syntax,
    /// The mentions.
    pub mentions: IdVec<MentionId, Mention>,
    /// The entities that the mentions point to.
    pub entities: IdVec<EntityId, Entity>,
    /// Links between the indices of `mentions` and `entities`.
    pub links: Vec<Link>,
    /// The line of each node, if each has one.
    pub lines: Vec<u32>,
}

impl Draft {
    /// A document without mentions yet.
    pub fn new(name: Name, text: Text) -> Self {
        Self { name, text, ..Self::default() }
    }

    /// Adds an entity without a label.
    pub fn new_entity(&mut self) -> EntityId {
        self.entities.push(Entity::default());
        self.entities.len() as EntityId - 1
    }

    /// Adds an entity that the input calls `label`.
    pub fn labelled_entity(&mut self, label: &str) -> EntityId {
        self.entities.push(Entity { label: Some(label.into()), members: Vec::new() });
        self.entities.len() as EntityId - 1
    }

    /// Puts the mentions in text order and repairs repeats, with a warning for each.
    ///
    /// A span that is twice in one entity counts once. A span in two entities stays with the one
    /// whose list of mentions sorts first, and keeps the other as an alternative reading.
    pub fn finish(mut self, log: &mut Log) -> Result<Document> {
        self.check()?;
        self.sort();
        if self.mentions.windows(2).any(|pair| pair[0].extent == pair[1].extent) {
            self.repair_repeats(log);
        }
        self.check_nesting()?;
        self.text.end_sentence();
        let Self { name, place, shares_labels, text, syntax, mentions, entities, links, lines } = self;
        Ok(Document {
            name,
            place,
            shares_labels,
            text,
            syntax,
            mentions,
            entities,
            links,
            lines,
            ..Document::default()
        })
    }

    fn problem(&self, code: Code, mention: &Mention, message: String) -> Diagnostic {
        Diagnostic::new(code, message).at(self.place.on_line(mention.line))
    }

    /// The refusal of a document past the limit, which a reader gives as soon as it can tell.
    pub(crate) fn too_many_mentions(&self) -> Error {
        let message = format!("a document has more than the limit of {}", counted(limits::MENTIONS, "mention"));
        Diagnostic::new(Code::Limit, message).at(self.place.clone()).remedy("split the document").into()
    }

    /// Later stages index by these ids without checking them again.
    fn check(&self) -> Result<()> {
        if self.mentions.len() > limits::MENTIONS {
            return Err(self.too_many_mentions());
        }
        let length = if self.text.kind() == TextKind::Absent { u32::MAX - 1 } else { self.text.node_count() };
        let is_entity = |&entity: &EntityId| (entity as usize) < self.entities.len();
        let is_mention = |mention: MentionId| (mention as usize) < self.mentions.len();
        let mut ids_hold = self.entities.iter().flat_map(|entity| &entity.members).all(is_entity);
        for mention in &self.mentions {
            let span = mention.extent.span();
            if span.is_empty() || span.end > length || mention.head.is_some_and(|head| head >= length) {
                let message = format!("the span {span:?} is empty or outside the text");
                return Err(self.problem(Code::Span, mention, message).remedy("correct the span").into());
            }
            ids_hold &= is_entity(&mention.entity) && mention.detail().alternatives.iter().all(is_entity);
        }
        ids_hold &= self.links.iter().all(|link| match link.target {
            LinkTarget::Mention(target) => is_mention(link.source) && is_mention(target),
            LinkTarget::Entity(target) => is_mention(link.source) && is_entity(&target),
        });
        if !ids_hold {
            let problem = Diagnostic::new(Code::Syntax, "an id names a mention or an entity that does not exist");
            return Err(problem.at(self.place.clone()).remedy("correct the id").into());
        }
        Ok(())
    }

    /// Sorts small keys and moves each mention once, which is faster than sorting the mentions.
    fn sort(&mut self) {
        if self.mentions.is_sorted_by(|a, b| a.extent <= b.extent) {
            return;
        }
        let key = |(id, mention): (u64, &Mention)| u64::from(mention.extent.span().start) << 32 | id;
        let mut keys: Vec<u64> = (0..).zip(&self.mentions).map(key).collect();
        if keys.len() < PARALLEL_SORT {
            keys.sort_unstable()
        } else {
            keys.par_sort_unstable()
        }
        for same_start in keys.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|keys| keys.len() > 1) {
            same_start.sort_by_key(|&key| &self.mentions[key as MentionId as usize].extent);
        }
        let order = keys.iter().map(|&key| key as MentionId as usize);
        if !self.links.is_empty() {
            let mut new_ids = vec![0; keys.len()];
            order.clone().zip(0..).for_each(|(old, new)| new_ids[old] = new);
            self.renumber_links(&new_ids);
        }
        let blank = || Mention::new(super::Span::at(0), 0);
        self.mentions = order.map(|old| std::mem::replace(&mut self.mentions[old], blank())).collect();
    }

    fn renumber_links(&mut self, new_ids: &[MentionId]) {
        for link in &mut self.links {
            link.source = new_ids[link.source as usize];
            if let LinkTarget::Mention(target) = &mut link.target {
                *target = new_ids[*target as usize];
            }
        }
    }

    fn repair_repeats(&mut self, log: &mut Log) {
        let precedence = self.precedence();
        let (mut kept, mut new_ids) = (Vec::new(), Vec::new());
        for copies in std::mem::take(&mut self.mentions).chunk_by_mut(|a, b| a.extent == b.extent) {
            copies.sort_by_key(|copy| precedence.get(&copy.entity));
            let mut mention = copies[0].clone();
            for pair in copies.windows(2) {
                log.warn(self.absorb(&mut mention, &pair[1], pair[0].entity == pair[1].entity));
            }
            new_ids.resize(new_ids.len() + copies.len(), kept.len() as MentionId);
            kept.push(mention);
        }
        self.mentions = kept.into();
        self.renumber_links(&new_ids);
    }

    /// Ranks the entities that hold a repeated span, by their lists of mentions.
    fn precedence(&self) -> HashMap<EntityId, usize> {
        let spans = || self.mentions.chunk_by(|a, b| a.extent == b.extent);
        let rivals = spans().filter(|copies| copies.len() > 1).flatten();
        let mut lists: HashMap<EntityId, Vec<usize>> = rivals.map(|copy| (copy.entity, Vec::new())).collect();
        for (span, copies) in spans().enumerate() {
            for copy in copies {
                if let Some(list) = lists.get_mut(&copy.entity).filter(|list| list.last() != Some(&span)) {
                    list.push(span);
                }
            }
        }
        let mut ranked: Vec<_> = lists.into_iter().map(|(entity, list)| (list, entity)).collect();
        ranked.sort_unstable();
        ranked.into_iter().enumerate().map(|(rank, (_, entity))| (entity, rank)).collect()
    }

    /// Keeps what only `copy` says of the mention, and describes the repair.
    fn absorb(&self, mention: &mut Mention, copy: &Mention, same_entity: bool) -> Diagnostic {
        mention.head = mention.head.or(copy.head);
        for (name, value) in &copy.detail().attributes {
            if mention.attribute(name).is_none() {
                mention.detail_mut().attributes.push((name.clone(), value.clone()));
            }
        }
        let words = quoted(&self.text.quote_briefly(&copy.extent));
        if same_entity {
            let message = format!("{words} is twice in one entity; it counts once");
            return self.problem(Code::RepeatedMention, copy, message).remedy("remove the repeat");
        }
        mention.detail_mut().alternatives.push(copy.entity);
        let message = format!("{words} is in two entities; it counts in the one that comes first in the text");
        self.problem(Code::AmbiguousMention, copy, message).remedy("keep it in one entity, unless it is ambiguous")
    }

    fn check_nesting(&self) -> Result<()> {
        let mut open = BinaryHeap::new();
        // A mention can only be too deep if it is the limit's number of places after one that covers it.
        let mut reach = 0;
        let may_be_deep = self.mentions.iter().zip(self.mentions.iter().skip(limits::NESTING)).any(|(early, late)| {
            reach = early.extent.span().end.max(reach);
            late.extent.span().start < reach
        });
        for mention in self.mentions.iter().filter(|_| may_be_deep) {
            let span = mention.extent.span();
            while open.peek().is_some_and(|&Reverse(end)| end <= span.start) {
                open.pop();
            }
            open.push(Reverse(span.end));
            if open.len() > limits::NESTING {
                let message = format!("more than {} cover one word", counted(limits::NESTING, "mention"));
                return Err(self.problem(Code::Limit, mention, message).remedy("check where the spans end").into());
            }
        }
        Ok(())
    }
}
