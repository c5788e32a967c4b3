//! Makes a document of the gold's mentions, with what most annotators say about each.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::gold::{Entry, Gold, placed};
use crate::agreement::Disputes;
use crate::align::Side;
use crate::model::{Draft, EntityId, Extent, Link, Mention, MentionId, Span, Target};

/// The attribute that names the annotators who marked a mention.
const SUPPORT: &str = "support";

/// The commonest of some values; of equals, the first.
fn commonest<T: PartialEq + Copy>(values: &[T]) -> Option<T> {
    values.iter().rev().copied().max_by_key(|&value| values.iter().filter(|&&other| other == value).count())
}

pub(super) struct Assembly<'a> {
    pub disputes: &'a Disputes<'a>,
    pub worded: &'a Side<'a>,
    /// Each side's annotator.
    pub names: &'a [&'a str],
}

impl Assembly<'_> {
    pub fn draft(&self, gold: &Gold) -> Draft {
        let mut draft = self.worded.document().without_entities();
        draft.shares_labels = self.worded.document().shares_labels;
        let (mut entities, mut extents) =
            (HashMap::<usize, EntityId>::default(), HashMap::<&Extent, MentionId>::default());
        // For each side, where its mentions went.
        let mut homes = vec![BTreeMap::<MentionId, MentionId>::new(); self.names.len()];
        let mut made = Vec::new();
        for (number, entry) in gold.entries.iter().enumerate() {
            let Some(extent) = entry.extent.as_ref().filter(|_| entry.is_kept) else { continue };
            // Spans that differ only inside a word of the gold's text are one.
            let id = *extents.entry(extent).or_insert_with(|| {
                let entity = *entities.entry(entry.entity).or_insert_with(|| draft.new_entity());
                draft.mentions.push(self.mention(number, entry, Mention::new(extent.clone(), entity)));
                made.push(entry);
                made.len() as MentionId - 1
            });
            let marks = self.disputes.candidates.get(number).into_iter().flat_map(|candidate| &candidate.marks);
            homes.iter_mut().zip(marks).for_each(|(homes, mark)| homes.extend(mark.map(|mark| (mark.mention, id))));
        }
        let mut unmentioned = HashMap::<EntityId, EntityId>::default();
        for (id, entry) in made.into_iter().enumerate() {
            let own = draft.mentions[id].entity;
            for reading in &entry.alternatives {
                let other = match reading {
                    Some(other) => entities.get(&gold.entries[*other].entity).copied(),
                    None => Some(*unmentioned.entry(own).or_insert_with(|| draft.new_entity())),
                };
                let is_new =
                    |other: &EntityId| *other != own && !draft.mentions[id].detail().alternatives.contains(other);
                if let Some(other) = other.filter(is_new) {
                    draft.mentions[id].detail_mut().alternatives.push(other);
                }
            }
        }
        self.add_non_referring(&mut draft, &mut homes, |extent| extents.contains_key(extent));
        self.add_relations(&mut draft, &homes);
        draft
    }

    fn mention(&self, number: usize, entry: &Entry, mut mention: Mention) -> Mention {
        let marks =
            self.disputes.candidates.get(number).into_iter().flat_map(|candidate| candidate.marks.iter().enumerate());
        let own: Vec<(usize, MentionId)> =
            marks.filter_map(|(side, mark)| Some((side, mark.as_ref()?.mention))).collect();
        self.describe(&mut mention, &own);
        for (name, value) in &entry.attributes {
            let attributes = &mut mention.detail_mut().attributes;
            attributes.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
            attributes.extend((!value.is_empty()).then(|| (name.clone(), value.clone())));
        }
        mention
    }

    /// Gives `mention` the head, minimal span and attributes of the annotators' `own`, and says whose those are.
    fn describe(&self, mention: &mut Mention, own: &[(usize, MentionId)]) {
        let sides = self.disputes.units.sides;
        let all = || own.iter().map(|&(side, id)| (&sides[side], id, sides[side].document().mention(id)));
        let head = |(side, _, theirs): (&Side, _, &Mention)| {
            placed(self.worded, &Span::at(side.shared_node(theirs.head?)?).into())
        };
        let heads: Vec<u32> = all()
            .filter_map(head)
            .map(|head| head.span().start)
            .filter(|&head| mention.extent.contains(head))
            .collect();
        mention.head = commonest(&heads);
        let minimal = all().filter_map(|(side, id, _)| placed(self.worded, &side.minimal(id)?));
        if let Some(minimal) = minimal.into_iter().find(|minimal| mention.extent.covers(minimal)) {
            mention.detail_mut().minimal = Some(minimal);
        }
        let mut attributes: Vec<(String, String)> = Vec::new();
        for (_, _, theirs) in all() {
            let known = attributes.len();
            for (name, value) in &theirs.detail().attributes {
                if attributes[..known].iter().all(|(other, _)| other != name) {
                    // A name may come several times, and then only its first value is voted on.
                    let votes: Vec<&str> = all().filter_map(|(.., other)| other.attribute(name)).collect();
                    let is_first = attributes.iter().all(|(other, _)| other != name);
                    attributes.push((name.clone(), commonest(&votes).filter(|_| is_first).unwrap_or(value).into()));
                }
            }
        }
        if sides.len() > 1 {
            let names: Vec<&str> = own.iter().map(|&(side, _)| self.names[side]).collect();
            attributes.retain(|(name, _)| name != SUPPORT);
            attributes.extend((!names.is_empty()).then(|| (SUPPORT.into(), names.join("+"))));
        }
        if !attributes.is_empty() {
            mention.detail_mut().attributes = attributes;
        }
    }

    fn is_enough(&self, votes: usize) -> bool {
        2 * votes >= self.names.len()
    }

    fn add_non_referring(
        &self,
        draft: &mut Draft,
        homes: &mut [BTreeMap<MentionId, MentionId>],
        is_taken: impl Fn(&Extent) -> bool,
    ) {
        let mut found = BTreeMap::<Extent, Vec<(usize, MentionId)>>::new();
        for (number, side) in self.disputes.units.sides.iter().enumerate() {
            for id in side.mentions().filter(|&id| side.document().mention(id).detail().non_referring) {
                placed(self.worded, side.extent(id))
                    .into_iter()
                    .for_each(|extent| found.entry(extent).or_default().push((number, id)));
            }
        }
        for (extent, own) in found.into_iter().filter(|(extent, own)| self.is_enough(own.len()) && !is_taken(extent)) {
            let mut mention = Mention::new(extent, draft.new_entity());
            self.describe(&mut mention, &own);
            mention.detail_mut().non_referring = true;
            own.iter().for_each(|&(side, id)| _ = homes[side].insert(id, draft.mentions.len() as MentionId));
            draft.mentions.push(mention);
        }
    }

    /// The links and split antecedents that half the annotators have, and the labels that all agree on.
    fn add_relations(&self, draft: &mut Draft, homes: &[BTreeMap<MentionId, MentionId>]) {
        let (mut links, mut members) = (BTreeMap::<_, (Link, usize)>::new(), BTreeMap::<_, usize>::new());
        let mut labels = BTreeMap::<EntityId, Vec<Option<&str>>>::new();
        for (side, homes) in self.disputes.units.sides.iter().zip(homes) {
            let (document, mut entities) = (side.document(), BTreeMap::new());
            for (&theirs, &ours) in homes {
                entities.entry(document.mention(theirs).entity).or_insert(draft.mentions[ours as usize].entity);
            }
            for link in document.links() {
                let target = match link.target {
                    Target::Mention(target) => homes.get(&target).map(|&id| (Target::Mention(id), (0, id))),
                    Target::Entity(target) => entities.get(&target).map(|&id| (Target::Entity(id), (1, id))),
                };
                if let Some((&source, (target, place))) = homes.get(&link.source).zip(target) {
                    links
                        .entry((source, place, &link.label))
                        .or_insert((Link { source, target, ..link.clone() }, 0))
                        .1 += 1;
                }
            }
            for (&theirs, &ours) in &entities {
                let entity = &document.entities()[theirs as usize];
                labels.entry(ours).or_default().push(entity.label.as_deref());
                let own =
                    entity.members.iter().filter_map(|member| entities.get(member)).filter(|&&member| member != ours);
                own.for_each(|&member| *members.entry((ours, member)).or_default() += 1);
            }
        }
        draft.links = links.into_values().filter(|(_, votes)| self.is_enough(*votes)).map(|(link, _)| link).collect();
        for ((entity, member), _) in members.into_iter().filter(|(_, votes)| self.is_enough(*votes)) {
            draft.entities[entity as usize].members.push(member);
        }
        let mut taken = foldhash::HashSet::default();
        for (entity, own) in labels {
            let is_agreed =
                own.len() >= self.names.len() && (self.names.len() == 1 || own.iter().all(|label| *label == own[0]));
            draft.entities[entity as usize].label =
                own[0].filter(|label| is_agreed && taken.insert(*label)).map(Into::into);
        }
    }
}
