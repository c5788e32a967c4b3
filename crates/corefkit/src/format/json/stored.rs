//! What corefkit's jsonlines hold beyond `doc_key`, `sentences` and `clusters`, under the field `corefkit`.
//!
//! Users keep these files, so a change that an earlier corefkit would misread needs a new [`VERSION`] and a way to read
//! the old one. [`restore`](super::restore) reads the field.

use serde::{Deserialize, Serialize};

use crate::Id;
use crate::model::{
    Column, Dependency, Detail, Document, Entity, EntityId, Extent, Link, Mention, NodeId, Original, Span, Text,
};

pub(super) const VERSION: u32 = 1;

/// A span as it is written: `[first, last]`.
pub(super) type FirstAndLast = [u32; 2];

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The field `corefkit`. Its positions count nodes, empty ones included. Names and order of fields are the file format.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stored {
    pub(super) version: u32,
    /// The name as it was written, if `doc_key` is not that.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) name: Option<String>,
    /// The running text, if it is not the words with spaces between them.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) text: Option<String>,
    /// There if the format could write empty nodes inside mentions, or had any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) empty_nodes: Option<Vec<StoredEmpty>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) spans_skip_empty_nodes: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) shares_labels: bool,
    /// With `mentions`, there if `clusters` cannot say everything.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) entities: Vec<Entity>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) mentions: Vec<StoredMention>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) links: Vec<Link>,
    /// The name of each column, and its value for each node.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) columns: Vec<(String, Vec<String>)>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) parents: Vec<Option<NodeId>>,
    /// The label and the nodes of each phrase.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) phrases: Vec<(String, FirstAndLast)>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) original: Option<Original>,
    /// The name and the JSON of each field of the source that is set aside.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) other_fields: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredEmpty {
    pub(super) node: NodeId,
    pub(super) sentence: usize,
    pub(super) form: String,
    pub(super) dependencies: Vec<Dependency>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct StoredMention {
    /// The continuous parts of its extent.
    pub(super) nodes: Vec<FirstAndLast>,
    pub(super) entity: EntityId,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) head: Option<NodeId>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) minimal: Vec<FirstAndLast>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) attributes: Vec<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) alternatives: Vec<EntityId>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) non_referring: bool,
}

fn first_and_last(span: Span) -> FirstAndLast {
    [span.start, span.end - 1]
}

/// A program may give an empty minimal span, which has no last node.
fn stored_parts(extent: &Extent) -> Vec<FirstAndLast> {
    extent.parts().iter().copied().filter(|part| !part.is_empty()).map(first_and_last).collect()
}

/// The entities as other tools expect them: first and last words, without zeros and what does not refer.
pub(crate) fn clusters(text: &Text, mentions: &[Mention], entity_count: usize) -> Vec<Vec<FirstAndLast>> {
    let mut clusters = vec![Vec::new(); entity_count];
    for mention in mentions {
        // A mention from a damaged file may name an entity that does not exist.
        if !mention.detail().non_referring
            && let Some(cluster) = clusters.get_mut(mention.entity.index())
            && let Some(words) = text.in_words(&mention.extent)
        {
            cluster.push(first_and_last(words));
        }
    }
    clusters.retain(|cluster| !cluster.is_empty());
    clusters
}

impl Stored {
    pub fn of(document: &Document) -> Self {
        let text = document.text();
        let syntax = document.syntax();
        let name = &document.name;
        let set_aside = syntax.other_fields.iter().filter(|field| field.is_set_aside);
        let mut stored = Self {
            version: VERSION,
            name: (name.text != name.plain()).then(|| name.text.clone()),
            text: text.is_running().then(|| text.content().into()),
            empty_nodes: stored_empty_nodes(text),
            spans_skip_empty_nodes: !text.allows_empty_nodes() && !text.empty_nodes().is_empty(),
            shares_labels: document.shares_labels,
            entities: Vec::new(),
            mentions: Vec::new(),
            links: document.links().into(),
            columns: syntax.columns().map(|(name, column)| (name.into(), column_values(column, text))).collect(),
            parents: syntax.parents.to_vec(),
            phrases: syntax
                .phrases
                .iter()
                .map(|phrase| (phrase.label.to_string(), first_and_last(phrase.span)))
                .collect(),
            original: syntax.original.as_ref().map(stored_original),
            other_fields: set_aside.map(|field| (field.name.clone(), field.json.clone())).collect(),
        };
        if !clusters_say_everything(document) {
            stored.entities = document.entities().to_vec();
            stored.mentions = document.mentions().iter().map(StoredMention::new).collect();
        }
        stored
    }
}

impl StoredMention {
    fn new(mention: &Mention) -> Self {
        let Detail { minimal, attributes, alternatives, non_referring } = mention.detail().clone();
        Self {
            nodes: stored_parts(&mention.extent),
            entity: mention.entity,
            head: mention.head,
            minimal: minimal.as_ref().map_or_else(Vec::new, stored_parts),
            attributes,
            alternatives,
            non_referring,
        }
    }
}

fn stored_original(original: &Original) -> Original {
    let mut stored = original.clone();
    stored.forget_entities();
    stored
}

fn clusters_say_everything(document: &Document) -> bool {
    document.text().empty_nodes().is_empty()
        && document.links().is_empty()
        && document.entities().iter().all(is_default)
        && document.mentions().iter().all(is_just_a_span)
}

fn is_just_a_span(mention: &Mention) -> bool {
    mention.head.is_none() && !mention.extent.is_discontinuous() && is_default(mention.detail())
}

fn stored_empty_nodes(text: &Text) -> Option<Vec<StoredEmpty>> {
    if !text.allows_empty_nodes() && text.empty_nodes().is_empty() {
        return None;
    }
    let stored = text.empty_nodes().iter().map(|empty| StoredEmpty {
        node: empty.node,
        sentence: text.sentence_of(empty.node),
        form: empty.form.clone(),
        dependencies: empty.dependencies.clone(),
    });
    Some(stored.collect())
}

fn column_values(column: &Column, text: &Text) -> Vec<String> {
    text.nodes().map(|node| column.get(node).into()).collect()
}
