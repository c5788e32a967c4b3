//! Makes a document of the gold's mentions, with what most annotators say about each.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::gold::{Entry, Gold, placed};
use crate::agreement::{Disputes, Omissions};
use crate::align::Side;
use crate::model::{Draft, EntityId, Extent, Link, LinkTarget, Mention, MentionId, Span};

/// The attribute that names the annotators who marked a mention.
pub(crate) const SUPPORT: &str = "support";

/// Where each of one side's mentions went.
type Homes = Vec<Option<MentionId>>;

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
        self.keep_common_fields(&mut draft);
        let (mut entities, mut extents) =
            (HashMap::<usize, EntityId>::default(), HashMap::<&Extent, MentionId>::default());
        let mut homes: Vec<Homes> =
            self.disputes.units.sides.iter().map(|side| vec![None; side.document().mentions().len()]).collect();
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
            homes
                .iter_mut()
                .zip(marks)
                .for_each(|(homes, mark)| mark.iter().for_each(|mark| homes[mark.mention as usize] = Some(id)));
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

    /// Whether `votes` are half of those who have a say at `span` of the gold.
    fn is_enough(&self, votes: usize, span: Span, has_say: fn(&Omissions, Span) -> bool) -> bool {
        let shared = self.worded.shared_span(span);
        2 * votes >= self.disputes.units.omissions.iter().filter(|omissions| has_say(omissions, shared)).count()
    }

    /// Keeps the source's other fields only where no annotator's file says otherwise, as it would for their own name.
    fn keep_common_fields(&self, draft: &mut Draft) {
        for side in self.disputes.units.sides {
            for theirs in &side.document().syntax().other_fields {
                draft.syntax.other_fields.retain(|field| field.name != theirs.name || field.json == theirs.json);
            }
        }
    }

    fn add_non_referring(&self, draft: &mut Draft, homes: &mut [Homes], is_taken: impl Fn(&Extent) -> bool) {
        let mut found = BTreeMap::<Extent, Vec<(usize, MentionId)>>::new();
        for (number, side) in self.disputes.units.sides.iter().enumerate() {
            for id in side.mentions().filter(|&id| side.document().mention(id).detail().non_referring) {
                placed(self.worded, side.extent(id))
                    .into_iter()
                    .for_each(|extent| found.entry(extent).or_default().push((number, id)));
            }
        }
        for (extent, own) in found {
            if is_taken(&extent) || !self.is_enough(own.len(), extent.span(), Omissions::has_marked) {
                continue;
            }
            let mut mention = Mention::new(extent, draft.new_entity());
            self.describe(&mut mention, &own);
            mention.detail_mut().non_referring = true;
            own.iter().for_each(|&(side, id)| homes[side][id as usize] = Some(draft.mentions.len() as MentionId));
            draft.mentions.push(mention);
        }
    }

    /// The links and split antecedents that half the annotators have, and the labels that all agree on.
    fn add_relations(&self, draft: &mut Draft, homes: &[Homes]) {
        let (mut links, mut members) = (BTreeMap::<_, (Link, usize)>::new(), BTreeMap::<_, usize>::new());
        // For each entity, the label that it was first given, and how often it was given that one and any.
        let mut labels: Vec<(Option<&str>, [usize; 2])> = vec![(None, [0; 2]); draft.entities.len()];
        for (side, homes) in self.disputes.units.sides.iter().zip(homes) {
            let document = side.document();
            let mut entities = vec![None; document.entities().len()];
            for (theirs, ours) in document.mentions().iter().zip(homes) {
                let entity = &mut entities[theirs.entity as usize];
                *entity = entity.or(ours.map(|ours| draft.mentions[ours as usize].entity));
            }
            for link in document.links() {
                let target = match link.target {
                    LinkTarget::Mention(target) => homes[target as usize].map(|id| (LinkTarget::Mention(id), (0, id))),
                    LinkTarget::Entity(target) => entities[target as usize].map(|id| (LinkTarget::Entity(id), (1, id))),
                };
                if let Some((source, (target, place))) = homes[link.source as usize].zip(target) {
                    let placed = Link { source, target, ..link.clone() };
                    links.entry((source, place, &link.label)).or_insert((placed, 0)).1 += 1;
                }
            }
            for (entity, ours) in
                document.entities().iter().zip(&entities).filter_map(|(own, &ours)| Some((own, ours?)))
            {
                let (label, [same, all]) = &mut labels[ours as usize];
                *label = if *all == 0 { entity.label.as_deref() } else { *label };
                (*same, *all) = (*same + usize::from(*label == entity.label.as_deref()), *all + 1);
                let own = entity.members.iter().filter_map(|&member| entities[member as usize]);
                own.filter(|&member| member != ours)
                    .for_each(|member| *members.entry((ours, member)).or_default() += 1);
            }
        }
        for (link, votes) in links.into_values() {
            if self.is_enough(votes, draft.mentions[link.source as usize].extent.span(), Omissions::has_linked) {
                draft.links.push(link);
            }
        }
        let mut first_spans = vec![None; draft.entities.len()];
        for mention in &draft.mentions {
            first_spans[mention.entity as usize].get_or_insert(mention.extent.span());
        }
        for ((entity, member), votes) in members {
            if first_spans[entity as usize].is_some_and(|span| self.is_enough(votes, span, Omissions::has_linked)) {
                draft.entities[entity as usize].members.push(member);
            }
        }
        let mut taken = foldhash::HashSet::default();
        for (entity, (label, [same, all])) in draft.entities.iter_mut().zip(labels) {
            let is_agreed = all >= self.names.len() && (self.names.len() == 1 || same == all);
            entity.label = label.filter(|label| is_agreed && taken.insert(*label)).map(Into::into);
        }
    }
}
