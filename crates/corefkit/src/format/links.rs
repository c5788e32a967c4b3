//! Closes the links between markables into entities, for the formats of annotation tools.
//!
//! Such a tool does not list entities. It stores *markables* (marked spans), links between them, and named sets of
//! them. Markables that identity links or sets join, directly or through others, are one entity: from the links
//! `she → Ann` and `her → she` comes the entity {Ann, she, her}. Any other link, such as bridging, is kept beside.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{ReadContext, labels};
use crate::diagnostic::{counted, quoted};
use crate::math::Components;
use crate::model::{
    Document, Draft, Entity, EntityId, Extent, Label, Link, LinkKind, LinkTarget, Meaning, Mention, MentionId,
};
use crate::{Code, Diagnostic, Id, IdVec, Log, Place, Result};

/// Values of an entity's id that say that there is none.
const NO_ENTITY: [&str; 6] = ["", "-1", "-", "none", "null", "nil"];

/// A mention whose entity is not known yet.
pub(super) fn markable(extent: impl Into<Extent>) -> Mention {
    Mention::new(extent, EntityId::default())
}

/// The markables of one document, and what joins them.
pub(super) struct Graph<'a> {
    context: &'a ReadContext<'a>,
    /// The markables, whose entities are set at the end.
    pub mentions: IdVec<MentionId, Mention>,
    /// Pairs of markables that corefer.
    identities: Vec<(MentionId, MentionId)>,
    other_links: Vec<OtherLink>,
    /// The first markable of each named set.
    sets: HashMap<String, MentionId>,
    alternative_sets: Vec<AlternativeSet>,
    labels: SeenLabels,
}

/// A link that does not mean identity.
struct OtherLink {
    anaphor: MentionId,
    antecedent: MentionId,
    label: String,
    meaning: Meaning,
}

/// A set that is another reading of a markable.
struct AlternativeSet {
    mention: MentionId,
    name: String,
}

impl<'a> Graph<'a> {
    pub fn new(context: &'a ReadContext<'a>) -> Self {
        Self {
            context,
            mentions: IdVec::new(),
            identities: Vec::new(),
            other_links: Vec::new(),
            sets: HashMap::default(),
            alternative_sets: Vec::new(),
            labels: SeenLabels::default(),
        }
    }

    /// Adds a markable, whatever its `entity`. Without a link or a set it is a singleton.
    pub fn add(&mut self, mention: Mention) -> MentionId {
        self.mentions.add(mention)
    }

    /// Puts a markable in the set called `name`, which becomes its entity's label.
    pub fn put_in(&mut self, mention: MentionId, name: &str) {
        // `entry` would copy the name for every markable.
        if let Some(&first) = self.sets.get(name) {
            self.identities.push((mention, first));
        } else {
            self.sets.insert(name.into(), mention);
        }
    }

    /// Notes what the format calls its sets. Sets are read without the option `links`, but whoever lists the labels
    /// that mean identity will name them too.
    pub fn note_set_label(&mut self, label: &str) {
        if self.labels.of_sets.contains(label) {
            return;
        }
        self.labels.of_sets.insert(label.into());
        if self.context.options.names_link(label) {
            self.labels.note_identity(label);
        }
    }

    /// Puts a markable in the set whose `id` a person typed, unless they typed it to say that there is no entity.
    pub fn put_in_typed(&mut self, mention: MentionId, id: &str) {
        let id = id.trim();
        if !NO_ENTITY.iter().any(|none| id.eq_ignore_ascii_case(none)) {
            self.put_in(mention, id);
        }
    }

    /// Notes that the set called `name` is another reading of a markable.
    pub fn maybe_in(&mut self, mention: MentionId, name: &str) {
        self.alternative_sets.push(AlternativeSet { mention, name: name.into() });
    }

    /// Links an anaphor to its antecedent. `usual` is what `label` means unless the option `links` says otherwise.
    pub fn link(&mut self, anaphor: MentionId, antecedent: MentionId, label: &str, usual: Meaning, line: u32) {
        let shown = if labels::is_blank(label) { "unlabelled" } else { label };
        let meaning = self.chosen_meaning(shown, usual);
        if meaning == Meaning::Identity {
            self.labels.note_identity(shown);
            self.identities.push((anaphor, antecedent));
            return;
        }
        self.labels.note_other(shown, usual);
        match meaning {
            Meaning::Doubtful => self.labels.note_doubtful(label, line),
            Meaning::Unknown => self.labels.note_unknown(label, line),
            _ => {}
        }
        self.other_links.push(OtherLink { anaphor, antecedent, label: label.into(), meaning });
    }

    /// Like [`link`](Self::link), for the antecedent at `position` in a list of them.
    ///
    /// Several antecedents by identity are an ambiguity: the first is preferred, and the rest are alternatives.
    pub fn link_listed(
        &mut self,
        anaphor: MentionId,
        antecedent: MentionId,
        position: usize,
        label: &str,
        usual: Meaning,
        line: u32,
    ) {
        if usual == Meaning::Identity && position > 0 {
            self.link(anaphor, antecedent, "alternative", Meaning::Alternative, line);
        } else {
            self.link(anaphor, antecedent, label, usual, line);
        }
    }

    /// If the option `links` is given, just the labels that it names mean identity.
    fn chosen_meaning(&self, label: &str, usual: Meaning) -> Meaning {
        let options = self.context.options;
        if options.links.is_empty() {
            return usual;
        }
        if options.names_link(label) {
            return Meaning::Identity;
        }
        match usual {
            Meaning::Identity | Meaning::Doubtful | Meaning::Unknown => Meaning::Other,
            _ => usual,
        }
    }

    /// Gives `draft` the mentions, entities and links, and finishes it.
    pub fn finish(mut self, mut draft: Draft, log: &mut Log) -> Result<Document> {
        let options = self.context.options;
        if !options.is_for_syntax {
            self.labels.refuse_doubtful(&draft.place, log)?;
        }
        if let Some(attribute) = &options.field {
            self.group_by(attribute);
        }
        self.make_entities(&mut draft);
        self.label_entities(&mut draft);
        self.add_alternative_sets(&mut draft);
        self.add_other_links(&mut draft);
        self.labels.warn_of_unknown(&draft.place, log);
        draft.mentions = self.mentions;
        let mut document = draft.finish(log)?;
        self.labels.record_in(&mut document);
        Ok(document)
    }

    /// Puts the markables that have the same value of `attribute` in one entity.
    fn group_by(&mut self, attribute: &str) {
        for mention in self.mentions.ids() {
            if let Some(id) = self.mentions[mention].attribute(attribute).map(String::from) {
                self.put_in_typed(mention, &id);
            }
        }
    }

    fn make_entities(&mut self, draft: &mut Draft) {
        let mut components = Components::new(self.mentions.len());
        for &(one, other) in &self.identities {
            components.join(one.number(), other.number());
        }
        let (component_of_each, count) = components.numbered();
        draft.entities.as_mut_vec().resize(count, Entity::default());
        for (mention, component) in self.mentions.iter_mut().zip(component_of_each) {
            mention.entity = EntityId::new(component);
        }
    }

    /// An entity that holds several sets is called after the one that sorts first.
    fn label_entities(&self, draft: &mut Draft) {
        for (name, &first) in &self.sets {
            let entity = &mut draft.entities[self.mentions[first].entity];
            if entity.label.as_deref().is_none_or(|label| name.as_str() < label) {
                entity.label = Some(name.as_str().into());
            }
        }
    }

    fn add_alternative_sets(&mut self, draft: &mut Draft) {
        for AlternativeSet { mention, name } in &self.alternative_sets {
            let entity = match self.sets.get(name) {
                Some(&first) => self.mentions[first].entity,
                None => draft.labelled_entity(name),
            };
            add_alternative(&mut self.mentions[*mention], entity);
        }
    }

    fn add_other_links(&mut self, draft: &mut Draft) {
        for OtherLink { anaphor, antecedent, label, meaning } in self.other_links.drain(..) {
            let antecedent_entity = self.mentions[antecedent].entity;
            match meaning {
                Meaning::Member => draft.entities[self.mentions[anaphor].entity].members.push(antecedent_entity),
                Meaning::Alternative => add_alternative(&mut self.mentions[anaphor], antecedent_entity),
                _ => {
                    let kind = if meaning == Meaning::Bridging { LinkKind::Bridging } else { LinkKind::Other };
                    draft.links.push(Link { kind, label, source: anaphor, target: LinkTarget::Mention(antecedent) });
                }
            }
        }
    }
}

fn add_alternative(mention: &mut Mention, entity: EntityId) {
    if mention.entity != entity {
        mention.detail_mut().alternatives.push(entity);
    }
}

/// The labels of a document's links, by how they were taken. Few differ, so each is copied only when it is new.
#[derive(Default)]
struct SeenLabels {
    identity: BTreeSet<String>,
    /// Each with what it would usually mean.
    other: BTreeMap<String, Meaning>,
    of_sets: BTreeSet<String>,
    unknown: BTreeMap<String, Occurrences>,
    first_doubtful: Option<DoubtfulLabel>,
}

struct Occurrences {
    first_line: u32,
    count: usize,
}

/// A label that may or may not mean identity.
struct DoubtfulLabel {
    text: String,
    line: u32,
}

impl SeenLabels {
    fn note_identity(&mut self, label: &str) {
        if !self.identity.contains(label) {
            self.identity.insert(label.into());
        }
    }

    fn note_other(&mut self, label: &str, usual: Meaning) {
        if !self.other.contains_key(label) {
            self.other.insert(label.into(), usual);
        }
    }

    fn note_doubtful(&mut self, label: &str, line: u32) {
        if self.first_doubtful.is_none() {
            self.first_doubtful = Some(DoubtfulLabel { text: label.into(), line });
        }
    }

    fn note_unknown(&mut self, label: &str, line: u32) {
        let occurrences = self.unknown.entry(label.into()).or_insert(Occurrences { first_line: line, count: 0 });
        occurrences.count += 1;
    }

    fn refuse_doubtful(&self, place: &Place, log: &mut Log) -> Result<()> {
        let Some(label) = &self.first_doubtful else { return Ok(()) };
        let message = format!("the label {} may or may not mean identity", quoted(&label.text));
        let problem = Diagnostic::new(Code::UnknownLink, message).at(place.on_line(label.line));
        log.broken(problem.remedy("name all the labels that mean identity with option `links`"))
    }

    fn warn_of_unknown(&self, place: &Place, log: &mut Log) {
        for (label, occurrences) in &self.unknown {
            let links = counted(occurrences.count, "link");
            let message = format!("{links} with the unknown label {} not counted as coreference", quoted(label));
            let remedy = "if it means identity, name it with option `links`, together with the other labels that do";
            let problem = Diagnostic::new(Code::UnknownLink, message).at(place.on_line(occurrences.first_line));
            log.warn(problem.remedy(remedy));
        }
    }

    fn record_in(self, document: &mut Document) {
        document.identity_labels = self.identity.into_iter().collect();
        document.provenance.set_labels = self.of_sets.into_iter().collect();
        document.provenance.other_labels =
            self.other.into_iter().map(|(text, meaning)| Label { text, meaning }).collect();
    }
}
