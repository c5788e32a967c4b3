//! Documents, their mentions and their entities.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Draft, EntityId, Extent, MentionId, NodeId, Provenance, Span, Syntax, Text, TextKind};
use crate::{Diagnostic, Id, IdVec, Log, Place, Result};

/// One annotation of any number of documents.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    /// The system or annotator.
    pub name: String,
    /// The file or folder that was read.
    pub place: Place,
    /// The names of the formats that its files are in.
    pub formats: Vec<&'static str>,
    /// The documents, in the order of the input.
    pub documents: Vec<Document>,
    /// The files of a folder or archive that were not recognised, and may be annotations in another format.
    pub skipped: Vec<Place>,
    /// What reading had to repair or found doubtful.
    pub warnings: Vec<Diagnostic>,
}

impl Corpus {
    /// The labels of the links that were taken for identity, in order.
    pub fn identity_labels(&self) -> Vec<String> {
        let labels: std::collections::BTreeSet<_> =
            self.documents.iter().flat_map(|document| &document.identity_labels).collect();
        labels.into_iter().cloned().collect()
    }

    /// The number of mentions in all documents.
    pub fn mention_count(&self) -> usize {
        self.documents.iter().map(|document| document.mentions().len()).sum()
    }
}

/// What a document is called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    /// The name, as written.
    pub text: String,
    /// Whether the input gave it. If not, it was made from the file's name.
    pub given: bool,
}

impl Name {
    /// A name that the input gave.
    pub fn given(text: impl Into<String>) -> Self {
        Self { text: text.into(), given: true }
    }

    /// The document and the part in a CoNLL-2012 name such as `(story); part 002`.
    pub fn parts(&self) -> (&str, Option<u32>) {
        let (name, part) = match self.text.rsplit_once(';').map(|(name, rest)| (name.trim(), rest.trim())) {
            Some((name, "")) => (name, None),
            Some((name, rest)) => match rest.strip_prefix("part").and_then(|part| part.trim().parse().ok()) {
                Some(part) => (name, Some(part)),
                None => (self.text.trim(), None),
            },
            None => (self.text.trim(), None),
        };
        (name.strip_prefix('(').and_then(|name| name.strip_suffix(')')).unwrap_or(name), part)
    }

    /// The name as jsonlines would have it: `(story); part 002` is `story_2`.
    pub fn plain(&self) -> String {
        match self.parts() {
            (name, Some(part)) => format!("{name}_{part}"),
            (name, None) => name.into(),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.plain())
    }
}

/// An expression that refers, or was marked as if it might.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// Its nodes.
    pub extent: Extent,
    /// Its entity, under the preferred reading.
    pub entity: EntityId,
    /// Its head, if the annotation names one.
    pub head: Option<NodeId>,
    /// The line on which it was read, or 0.
    pub line: u32,
    detail: Option<Box<Detail>>,
}

/// What only some mentions have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    /// The least that a response must cover.
    pub minimal: Option<Extent>,
    /// Names and values, as the annotation has them.
    pub attributes: Vec<(String, String)>,
    /// Other entities that it may refer to.
    pub alternatives: Vec<EntityId>,
    /// Whether it refers to nothing, like the subject of "it rains".
    pub non_referring: bool,
}

impl Mention {
    /// A mention of `entity`.
    pub fn new(extent: impl Into<Extent>, entity: EntityId) -> Self {
        Self { extent: extent.into(), entity, head: None, line: 0, detail: None }
    }

    /// Notes the line on which it was read.
    pub fn on_line(self, line: u32) -> Self {
        Self { line, ..self }
    }

    /// Its minimal span, attributes and other readings.
    pub fn detail(&self) -> &Detail {
        static NONE: Detail =
            Detail { minimal: None, attributes: Vec::new(), alternatives: Vec::new(), non_referring: false };
        self.detail.as_deref().unwrap_or(&NONE)
    }

    /// The same, to change.
    pub fn detail_mut(&mut self) -> &mut Detail {
        self.detail.get_or_insert_default()
    }

    /// Whether it has another reading, or a mark of ambiguity.
    pub fn is_ambiguous(&self) -> bool {
        !self.detail().alternatives.is_empty() || self.attribute("ambiguity").is_some()
    }

    /// The value of the attribute `name`, in any case.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let attributes = &self.detail().attributes;
        attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

/// What some mentions refer to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entity {
    /// Its id in the input, if the format has ids.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<Box<str>>,
    /// For a plural entity with split antecedents, the entities that make it up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<EntityId>,
}

/// The kind of a link that is not identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    /// The mention is understood through its anchor, as "the door" through "a house".
    Bridging,
    /// Any other relation. It is kept, but not scored.
    Other,
}

/// What a link points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkTarget {
    /// One mention.
    Mention(MentionId),
    /// An entity as a whole.
    Entity(EntityId),
}

/// A relation other than identity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// What kind of relation it is.
    pub kind: LinkKind,
    /// The annotation's own name for it.
    pub label: String,
    /// The anaphor.
    pub source: MentionId,
    /// The anchor or antecedent.
    pub target: LinkTarget,
}

/// One annotation of one text. Make one with a [`Draft`], or [`Document::from_spans`].
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// What it is called.
    pub name: Name,
    /// Where it begins.
    pub place: Place,
    /// Whether an entity's label means the same in the other documents of its corpus.
    pub shares_labels: bool,
    /// Whose annotation it is, in an export that holds several.
    pub annotator: Option<String>,
    /// In a format with links, the labels of those that were taken for identity.
    pub identity_labels: Vec<String>,
    pub(crate) provenance: Provenance,
    pub(super) text: Text,
    pub(super) syntax: Syntax,
    pub(super) mentions: IdVec<MentionId, Mention>,
    pub(super) entities: IdVec<EntityId, Entity>,
    pub(super) links: Vec<Link>,
    /// The line of each node, in formats with a line for each.
    pub(super) lines: Vec<u32>,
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

    /// The words.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The tags and the parse, as far as they were read.
    pub fn syntax(&self) -> &Syntax {
        &self.syntax
    }

    /// The mentions, in text order. No two have the same extent.
    pub fn mentions(&self) -> &IdVec<MentionId, Mention> {
        &self.mentions
    }

    /// One mention.
    pub fn mention(&self, mention: MentionId) -> &Mention {
        &self.mentions[mention as usize]
    }

    /// The entities, in the order of the input. An entity may have no mention.
    pub fn entities(&self) -> &IdVec<EntityId, Entity> {
        &self.entities
    }

    /// The relations other than identity.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The mentions of each entity, in text order.
    pub fn chains(&self) -> IdVec<EntityId, Vec<MentionId>> {
        let mut chains = self.entities.map(|_| Vec::new());
        for (id, mention) in self.mentions.with_ids() {
            chains[mention.entity].push(id);
        }
        chains
    }

    /// Whether `other` has the same words, and the same mentions in the same entities.
    pub(crate) fn says_the_same_as(&self, other: &Self) -> bool {
        let has_same_mentions = self.mentions.len() == other.mentions.len()
            && self.mentions.iter().zip(&other.mentions).all(|(ours, theirs)| ours.extent == theirs.extent);
        let sorted_chains = |document: &Self| {
            let mut chains = document.chains().into_vec();
            chains.retain(|chain| !chain.is_empty());
            chains.sort_unstable();
            chains
        };
        has_same_mentions
            && self.text.content() == other.text.content()
            && self.text.offsets() == other.text.offsets()
            && sorted_chains(self) == sorted_chains(other)
    }

    /// The same text and syntax, for another annotation.
    pub fn without_entities(&self) -> Draft {
        let (place, syntax, lines) = (self.place.clone(), self.syntax.clone(), self.lines.clone());
        Draft { place, syntax, lines, ..Draft::new(self.name.clone(), self.text.clone()) }
    }

    /// Where a node was read, as closely as that is known.
    pub fn place_of(&self, node: NodeId) -> Place {
        self.place.on_line(self.lines.get(node.index()).copied().unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conll_names_have_a_plain_form() {
        let plain = |name: &str| Name::given(name).plain();
        assert_eq!(plain("(a/b); part 002"), "a/b_2");
        assert_eq!(plain("(a);"), "a");
        assert_eq!(plain("(a)"), "a");
        assert_eq!(plain("a;part 0 "), "a_0");
        assert_eq!(plain("salt; pepper"), "salt; pepper");
    }
}
