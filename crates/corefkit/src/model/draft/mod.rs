//! A document under construction, and the checks and repairs that finish it.

mod nesting;
mod order;
mod repeats;

use super::{Document, Entity, EntityId, Link, LinkTarget, Mention, MentionId, Name, Span, Syntax, Text, TextKind};
use crate::diagnostic::counted;
use crate::{Code, Diagnostic, Error, Id, IdVec, Log, Place, Result, limits};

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
    /// The relations other than identity, with ids of `mentions` and `entities`.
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
        self.entities.add(Entity::default())
    }

    /// Adds an entity that the input calls `label`.
    pub fn labelled_entity(&mut self, label: &str) -> EntityId {
        self.entities.add(Entity { label: Some(label.into()), ..Entity::default() })
    }

    /// Puts the mentions in text order and repairs repeats, with a warning for each.
    ///
    /// A span that is twice in one entity counts once. A span in two entities stays with the one
    /// whose list of mentions sorts first, and keeps the other as an alternative reading.
    pub fn finish(mut self, log: &mut Log) -> Result<Document> {
        self.check()?;
        order::sort(&mut self.mentions, &mut self.links);
        if repeats::has_repeats(&self.mentions) {
            let new_ids = repeats::merge_repeats(&mut self.mentions, &self.text, &self.place, log);
            order::renumber_links(&mut self.links, &new_ids);
        }
        nesting::check_nesting(&self.mentions, &self.place)?;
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
            lines: lines.into(),
            ..Document::default()
        })
    }

    /// The refusal of a document past the limit, which a reader gives as soon as it can tell.
    pub(crate) fn too_many_mentions(&self) -> Error {
        let message = format!("a document has more than the limit of {}", counted(limits::MENTIONS, "mention"));
        Diagnostic::new(Code::Limit, message).at(self.place.clone()).remedy("split the document").into()
    }

    /// Checks the spans and ids in mentions, entities and links, so that later stages can index by them.
    fn check(&self) -> Result<()> {
        if self.mentions.len() > limits::MENTIONS {
            return Err(self.too_many_mentions());
        }
        let node_count = self.node_limit();
        let mut do_ids_exist = self.entities.iter().all(|entity| self.has_entities(&entity.members));
        for mention in &self.mentions {
            self.check_span(mention, node_count)?;
            do_ids_exist &= self.has_entity(mention.entity) && self.has_entities(&mention.detail().alternatives);
        }
        do_ids_exist &= self.links.iter().all(|link| self.has_both_ends_of(link));
        if !do_ids_exist {
            let problem = Diagnostic::new(Code::Syntax, "an id names a mention or an entity that does not exist");
            return Err(problem.at(self.place.clone()).remedy("correct the id").into());
        }
        Ok(())
    }

    /// Where a span must end at the latest.
    pub(crate) fn node_limit(&self) -> u32 {
        // Without a text, a span may be anywhere, as long as the position after its end can be counted.
        if self.text.kind() == TextKind::Absent { u32::MAX - 1 } else { self.text.node_count() }
    }

    fn check_span(&self, mention: &Mention, node_count: u32) -> Result<()> {
        let span = mention.extent.span();
        let is_head_outside = mention.head.is_some_and(|head| head.number() >= node_count);
        if span.is_empty() || span.end > node_count || is_head_outside {
            let problem = Diagnostic::new(Code::Span, format!("the span {span:?} is empty or outside the text"));
            return Err(problem.at(self.place.on_line(mention.line)).remedy("correct the span").into());
        }
        if let Some(minimal) = &mention.detail().minimal
            && minimal.span().end > node_count
        {
            let problem = Diagnostic::new(Code::Span, format!("the minimal span of {span:?} is outside the text"));
            return Err(problem.at(self.place.on_line(mention.line)).remedy("correct the minimal span").into());
        }
        Ok(())
    }

    fn has_mention(&self, mention: MentionId) -> bool {
        self.mentions.get(mention).is_some()
    }

    fn has_entity(&self, entity: EntityId) -> bool {
        self.entities.get(entity).is_some()
    }

    fn has_entities(&self, entities: &[EntityId]) -> bool {
        entities.iter().all(|&entity| self.has_entity(entity))
    }

    fn has_both_ends_of(&self, link: &Link) -> bool {
        let has_target = match link.target {
            LinkTarget::Mention(mention) => self.has_mention(mention),
            LinkTarget::Entity(entity) => self.has_entity(entity),
        };
        self.has_mention(link.source) && has_target
    }
}

impl Document {
    /// A document without text, from entities that are lists of word spans.
    ///
    /// Repeated spans are repaired, with warnings in `log`.
    pub fn from_spans(
        name: &str,
        entities: impl IntoIterator<Item = impl IntoIterator<Item = Span>>,
        log: &mut Log,
    ) -> Result<Self> {
        let mut draft = Draft::new(Name::given(name), Text::new(TextKind::Absent));
        for spans in entities {
            let entity = draft.new_entity();
            draft.mentions.extend(spans.into_iter().map(|span| Mention::new(span, entity)));
        }
        draft.finish(log)
    }

    /// The same text and syntax, for an annotation that is made anew, and so owes nothing to how this one was written.
    pub(crate) fn for_new_annotation(&self) -> Draft {
        let mut draft = self.without_entities();
        if let Some(original) = &mut draft.syntax.original {
            original.forget_entities();
        }
        draft
    }

    /// The same text and syntax, for another annotation.
    pub fn without_entities(&self) -> Draft {
        Draft {
            place: self.place.clone(),
            syntax: self.syntax.clone(),
            lines: self.lines.to_vec(),
            ..Draft::new(self.name.clone(), self.text.clone())
        }
    }
}
