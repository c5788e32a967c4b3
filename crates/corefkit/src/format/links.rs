//! Closes the links between markables into entities, for the formats of annotation tools.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{ReadContext, labels};
use crate::diagnostic::{counted, quoted};
use crate::math::Components;
use crate::model::{Document, Draft, EntityId, Label, Link, LinkKind, LinkTarget, Meaning, Mention, MentionId};
use crate::{Code, Diagnostic, Log, Result};

/// Values of an entity's id that say that there is none.
const NO_ENTITY: [&str; 6] = ["", "-1", "-", "none", "null", "nil"];

/// The markables of one document, and what joins them.
pub(super) struct Graph<'a> {
    reading: &'a ReadContext<'a>,
    /// The markables, whose entities are set at the end.
    pub mentions: Vec<Mention>,
    identities: Vec<(MentionId, MentionId)>,
    others: Vec<(Meaning, String, MentionId, MentionId)>,
    /// The first markable of each named set.
    sets: HashMap<String, MentionId>,
    /// Markables with the name of a set that is another reading of theirs.
    other_sets: Vec<(MentionId, String)>,
    taken: BTreeSet<String>,
    /// The other labels, each with what it would usually mean.
    left: BTreeMap<String, Meaning>,
    /// Each unknown label, with its first line and its count.
    unknown: BTreeMap<String, (u32, usize)>,
    /// The first label that may or may not mean identity, with its line.
    doubtful: Option<(String, u32)>,
}

impl<'a> Graph<'a> {
    pub fn new(reading: &'a ReadContext<'a>) -> Self {
        let (mentions, identities, others, other_sets) = Default::default();
        Self {
            reading,
            mentions,
            identities,
            others,
            sets: HashMap::default(),
            other_sets,
            taken: BTreeSet::new(),
            left: BTreeMap::new(),
            unknown: BTreeMap::new(),
            doubtful: None,
        }
    }

    /// Adds a markable, whatever its `entity`. Without a link or a set it is a singleton.
    pub fn add(&mut self, mention: Mention) -> MentionId {
        self.mentions.push(mention);
        self.mentions.len() as MentionId - 1
    }

    /// Puts a markable in the set called `name`, which becomes its entity's label.
    pub fn put_in(&mut self, mention: MentionId, name: &str) {
        let first = self.sets.get(name).copied().unwrap_or_else(|| *self.sets.entry(name.into()).or_insert(mention));
        self.identities.push((mention, first));
    }

    /// The same for an id that a person typed, and may have typed to say that there is no entity.
    pub fn put_in_typed(&mut self, mention: MentionId, id: &str) {
        let id = id.trim();
        if !NO_ENTITY.iter().any(|none| id.eq_ignore_ascii_case(none)) {
            self.put_in(mention, id);
        }
    }

    /// Notes that the set called `name` is another reading of a markable.
    pub fn maybe_in(&mut self, mention: MentionId, name: &str) {
        self.other_sets.push((mention, name.into()));
    }

    /// Links an anaphor to its antecedent. `--links` overrides whether `label` means identity.
    pub fn link(&mut self, anaphor: MentionId, antecedent: MentionId, label: &str, usual: Meaning, line: u32) {
        let shown = if labels::is_blank(label) { "unlabelled" } else { label };
        let chosen = &self.reading.options.links;
        let meaning = match usual {
            _ if chosen.iter().any(|chosen| chosen.eq_ignore_ascii_case(shown)) => Meaning::Identity,
            Meaning::Identity | Meaning::Doubtful | Meaning::Unknown if !chosen.is_empty() => Meaning::Other,
            meaning => meaning,
        };
        if meaning == Meaning::Identity {
            if !self.taken.contains(shown) {
                self.taken.insert(shown.into());
            }
            return self.identities.push((anaphor, antecedent));
        }
        if !self.left.contains_key(shown) {
            self.left.insert(shown.into(), usual);
        }
        if meaning == Meaning::Doubtful {
            self.doubtful.get_or_insert_with(|| (label.into(), line));
        }
        if meaning == Meaning::Unknown {
            self.unknown.entry(label.into()).or_insert((line, 0)).1 += 1;
        }
        self.others.push((meaning, label.into(), anaphor, antecedent));
    }

    /// Puts the markables that have the same value of `attribute` in one entity.
    fn group_by(&mut self, attribute: &str) {
        for mention in 0..self.mentions.len() as MentionId {
            if let Some(id) = self.mentions[mention as usize].attribute(attribute).map(String::from) {
                self.put_in_typed(mention, &id);
            }
        }
    }

    /// Gives `draft` the markables, and finishes it.
    pub fn finish(mut self, mut draft: Draft, log: &mut Log) -> Result<Document> {
        if let Some((label, line)) = self.doubtful.as_ref().filter(|_| !self.reading.options.is_for_syntax) {
            let message = format!("the label {} may or may not mean identity", quoted(label));
            let problem = Diagnostic::new(Code::UnknownLink, message).at(draft.place.on_line(*line));
            log.broken(problem.remedy("name all the labels that mean identity with --links"))?;
        }
        if let Some(attribute) = &self.reading.options.field {
            self.group_by(attribute);
        }
        let mut components = Components::new(self.mentions.len());
        self.identities.iter().for_each(|&(a, b)| components.join(a, b));
        let (entities, count) = components.numbered();
        let entity = |mention: MentionId| -> EntityId { entities[mention as usize] };
        draft.entities.as_mut_vec().resize(count, Default::default());
        for (name, &first) in &self.sets {
            let label = &mut draft.entities[entity(first) as usize].label;
            *label = label.take().into_iter().chain([name.as_str().into()]).min();
        }
        let mut alternatives = Vec::new();
        for (mention, name) in &self.other_sets {
            alternatives.push((
                *mention,
                self.sets.get(name).map_or_else(|| draft.labelled_entity(name), |&first| entity(first)),
            ));
        }
        for (meaning, label, source, target) in self.others {
            let kind = if meaning == Meaning::Bridging { LinkKind::Bridging } else { LinkKind::Other };
            match meaning {
                Meaning::Member => draft.entities[entity(source) as usize].members.push(entity(target)),
                Meaning::Alternative => alternatives.push((source, entity(target))),
                _ => draft.links.push(Link { kind, label, source, target: LinkTarget::Mention(target) }),
            }
        }
        for (mention, other) in alternatives.into_iter().filter(|&(mention, other)| entity(mention) != other) {
            self.mentions[mention as usize].detail_mut().alternatives.push(other);
        }
        self.mentions.iter_mut().zip(&entities).for_each(|(mention, &entity)| mention.entity = entity);
        for (label, (line, count)) in self.unknown {
            let message = format!(
                "{} with the unknown label {} not taken for coreference",
                counted(count, "link"),
                quoted(&label)
            );
            let problem = Diagnostic::new(Code::UnknownLink, message).at(draft.place.on_line(line));
            log.warn(
                problem.remedy("if it means identity, name it with --links, together with the other labels that do"),
            );
        }
        draft.mentions = self.mentions.into();
        let mut document = draft.finish(log)?;
        document.identity_labels = self.taken.into_iter().collect();
        document.provenance.other_labels =
            self.left.into_iter().map(|(text, meaning)| Label { text, meaning }).collect();
        Ok(document)
    }
}
