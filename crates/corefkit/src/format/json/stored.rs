//! What corefkit's jsonlines hold beyond `doc_key`, `sentences` and `clusters`, under the field `corefkit`.
//!
//! Users keep these files, so a change that an earlier corefkit would misread needs a new [`VERSION`] and a way to read the old one.

use serde::{Deserialize, Serialize};

use crate::model::{
    Dependency, Document, Draft, Entity, Extent, Link, Mention, Name, NodeId, Original, OtherField, Phrase, Span, Text,
    TextKind,
};

pub(crate) const VERSION: u32 = 1;

/// A first and a last position.
type Ends = [u32; 2];

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Positions count nodes, empty ones included.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stored {
    pub version: u32,
    /// The name as it was written, if `doc_key` is not that.
    #[serde(skip_serializing_if = "is_default")]
    name: Option<String>,
    /// The running text, if it is not the words with spaces between them.
    #[serde(skip_serializing_if = "is_default")]
    text: Option<String>,
    /// There if the format could write empty nodes inside mentions, or had any.
    #[serde(skip_serializing_if = "Option::is_none")]
    empty_nodes: Option<Vec<StoredEmpty>>,
    #[serde(skip_serializing_if = "is_default")]
    spans_skip_empty_nodes: bool,
    #[serde(skip_serializing_if = "is_default")]
    shares_labels: bool,
    /// With `mentions`, there if `clusters` cannot say everything.
    #[serde(skip_serializing_if = "is_default")]
    entities: Vec<Entity>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mentions: Vec<StoredMention>,
    #[serde(skip_serializing_if = "is_default")]
    links: Vec<Link>,
    #[serde(skip_serializing_if = "is_default")]
    columns: Vec<(String, Vec<String>)>,
    #[serde(skip_serializing_if = "is_default")]
    parents: Vec<Option<NodeId>>,
    #[serde(skip_serializing_if = "is_default")]
    phrases: Vec<(String, Ends)>,
    #[serde(skip_serializing_if = "is_default")]
    original: Option<Original>,
    /// The name and the JSON of each field of the source that is set aside.
    #[serde(skip_serializing_if = "is_default")]
    other_fields: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct StoredEmpty {
    node: NodeId,
    sentence: usize,
    form: String,
    dependencies: Vec<Dependency>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredMention {
    nodes: Vec<Ends>,
    entity: u32,
    #[serde(skip_serializing_if = "is_default")]
    head: Option<NodeId>,
    #[serde(skip_serializing_if = "is_default")]
    minimal: Vec<Ends>,
    #[serde(skip_serializing_if = "is_default")]
    attributes: Vec<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    alternatives: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    non_referring: bool,
}

fn ends(span: Span) -> Ends {
    [span.start, span.end - 1]
}

fn span([first, last]: Ends) -> Span {
    Span::new(first, last.saturating_add(1))
}

/// The entities as other tools expect them: first and last words, without zeros and what does not refer.
pub(crate) fn clusters(text: &Text, mentions: &[Mention], entities: usize) -> Vec<Vec<Ends>> {
    let mut clusters = vec![Vec::new(); entities];
    for mention in mentions.iter().filter(|mention| !mention.detail().non_referring) {
        let cluster = clusters.get_mut(mention.entity as usize).zip(text.in_words(&mention.extent));
        cluster.into_iter().for_each(|(cluster, words)| cluster.push(ends(words)));
    }
    clusters.retain(|cluster| !cluster.is_empty());
    clusters
}

impl Stored {
    pub fn of(document: &Document) -> Self {
        let (text, syntax) = (document.text(), document.syntax());
        let parts = |extent: &Extent| extent.parts().iter().copied().map(ends).collect();
        let mention = |mention: &Mention| {
            let crate::model::Detail { minimal, attributes, alternatives, non_referring } = mention.detail().clone();
            let (nodes, minimal) = (parts(&mention.extent), minimal.as_ref().map(parts).unwrap_or_default());
            StoredMention {
                nodes,
                entity: mention.entity,
                head: mention.head,
                minimal,
                attributes,
                alternatives,
                non_referring,
            }
        };
        let is_plain = |mention: &Mention| {
            mention.head.is_none() && !mention.extent.is_discontinuous() && is_default(mention.detail())
        };
        let are_plain = text.empty_nodes().is_empty()
            && document.links().is_empty()
            && document.entities().iter().all(is_default)
            && document.mentions().iter().all(is_plain);
        let empty = text.empty_nodes().iter().cloned().map(|empty| StoredEmpty {
            node: empty.node,
            sentence: text.sentence_of(empty.node),
            form: empty.form,
            dependencies: empty.dependencies,
        });
        let values =
            |column: &crate::model::Column| (0..text.node_count()).map(|node| column.get(node).into()).collect();
        let set_aside = syntax.other_fields.iter().filter(|field| field.is_set_aside);
        Self {
            version: VERSION,
            name: Some(document.name.text.clone()).filter(|name| *name != document.name.plain()),
            text: text.is_running().then(|| text.content().into()),
            empty_nodes: (text.allows_empty_nodes() || empty.len() > 0).then(|| empty.collect()),
            spans_skip_empty_nodes: !text.allows_empty_nodes() && !text.empty_nodes().is_empty(),
            shares_labels: document.shares_labels,
            entities: if are_plain { Vec::new() } else { document.entities().to_vec() },
            mentions: if are_plain { Vec::new() } else { document.mentions().iter().map(mention).collect() },
            links: document.links().into(),
            columns: syntax.columns().map(|(name, column)| (name.into(), values(column))).collect(),
            parents: syntax.parents.to_vec(),
            phrases: syntax.phrases.iter().map(|phrase| (phrase.label.to_string(), ends(phrase.span))).collect(),
            original: syntax.original.clone(),
            other_fields: set_aside.map(|field| (field.name.clone(), field.json.clone())).collect(),
        }
    }

    /// Adds to `draft`, which was read from the common fields. If another tool has changed its `clusters`,
    /// those stand, and it is false. Nothing if the parts do not fit each other.
    pub fn restore(mut self, draft: &mut Draft) -> Option<bool> {
        let read = clusters(&draft.text, &draft.mentions, draft.entities.len());
        draft.text = self.text_from(&draft.text)?;
        if let Some(name) = self.name.take().map(Name::given).filter(|name| name.plain() == draft.name.text) {
            draft.name = name;
        }
        for (name, json) in self.other_fields.drain(..) {
            draft.syntax.other_fields.push(OtherField { name, json, is_set_aside: true });
        }
        let count = draft.text.node_count();
        self.columns.drain(..).for_each(|(name, values)| draft.syntax.set(name, values.iter().collect()));
        draft.syntax.phrases = self
            .phrases
            .iter()
            .map(|(label, ends)| Phrase { label: label.as_str().into(), span: span(*ends) })
            .collect();
        let fits = [0, count as usize].contains(&self.parents.len())
            && self.parents.iter().flatten().all(|&parent| parent < count)
            && draft.syntax.phrases.iter().all(|phrase| !phrase.span.is_empty() && phrase.span.end <= count)
            && self.original.as_ref().is_none_or(|original| original.pieces.len() == count as usize + 1);
        (draft.syntax.parents, draft.syntax.original) = fits.then_some((self.parents.into(), self.original))?;
        let extent = |parts: Vec<Ends>| Extent::from_parts(parts.into_iter().map(span));
        let mention = |StoredMention { nodes, entity, head, minimal, attributes, alternatives, non_referring }| {
            let mut mention = Mention::new(extent(nodes)?, entity);
            let detail = crate::model::Detail { minimal: extent(minimal), attributes, alternatives, non_referring };
            if !is_default(&detail) {
                *mention.detail_mut() = detail;
            }
            mention.head = head;
            (count == 0 || mention.extent.span().end <= count).then_some(mention)
        };
        let mentions: Vec<Mention> = self.mentions.into_iter().map(mention).collect::<Option<_>>()?;
        let is_unchanged = self.entities.is_empty() || clusters(&draft.text, &mentions, self.entities.len()) == read;
        if is_unchanged && !self.entities.is_empty() {
            (draft.mentions, draft.entities, draft.links, draft.shares_labels) =
                (mentions.into(), self.entities.into(), self.links, self.shares_labels);
        } else if !draft.text.empty_nodes().is_empty() {
            let words: Vec<NodeId> = draft.text.words().collect();
            for mention in &mut draft.mentions {
                let [first, last] = ends(mention.extent.span()).map(|word| words.get(word as usize).copied());
                mention.extent = span([first?, last?]).into();
            }
        }
        Some(is_unchanged)
    }

    fn text_from(&mut self, words: &Text) -> Option<Text> {
        let Some(empty) = self.empty_nodes.take() else {
            return self.text.take().map_or_else(|| Some(words.clone()), |content| words.placed_in(content));
        };
        // Without any word, `sentences` says nothing, and there are at most as many as empty nodes.
        let is_wordless = words.node_count() == 0 && !empty.is_empty();
        let sentences = if is_wordless { empty.len() } else { words.sentences().len() };
        let mut text = Text::new(if is_wordless { TextKind::Unspelled } else { words.kind() });
        let mut empty = empty.into_iter().peekable();
        for number in 0..sentences {
            let mut left = words.sentence(number).positions();
            loop {
                match empty.next_if(|empty| (empty.node, empty.sentence) == (text.node_count(), number)) {
                    Some(empty) => text.push_empty(&empty.form, empty.dependencies),
                    None if left.is_empty() => break,
                    None => text.push(words.word(left.next()?)),
                };
            }
            text.end_sentence();
        }
        if self.spans_skip_empty_nodes {
            text.ignore_empty_nodes_in_spans()
        } else {
            text.allow_empty_nodes()
        }
        let mut parents =
            text.empty_nodes().iter().flat_map(|empty| &empty.dependencies).filter_map(|dependency| dependency.parent);
        (empty.next().is_none() && parents.all(|parent| parent < text.node_count())).then_some(text.clone())
    }
}
