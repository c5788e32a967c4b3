//! The lines that join mentions: `R1⇥Coreference Arg1:T3 Arg2:T1`.

use super::spans::span_number;
use super::vocabulary::{ALTERNATIVE, IDENTITY, MEMBER, is_name_character, link_label};
use crate::IdVec;
use crate::model::{Document, EntityId, Link, LinkKind, LinkTarget, MentionId};
use crate::write::layout::anchor_in;
use crate::write::losses::{Feature, Losses};
use crate::write::strings::push_number;

pub(super) fn write(document: &Document, is_written: &IdVec<MentionId, bool>, out: &mut String, losses: &mut Losses) {
    let ends = WrittenMentions::new(document, is_written);
    let mut writer = RelationWriter { out, losses, count: 0 };
    for chain in &ends.chains {
        for (&antecedent, &anaphor) in chain.iter().zip(chain.iter().skip(1)) {
            writer.push(IDENTITY, anaphor, antecedent);
        }
    }
    for (plural, entity) in document.entities().with_ids() {
        for &member in &entity.members {
            writer.push_or_lose(MEMBER, ends.first_of(plural), ends.first_of(member), Feature::Member);
        }
    }
    for (id, mention) in document.mentions().with_ids() {
        for &entity in &mention.detail().alternatives {
            writer.push_or_lose(ALTERNATIVE, ends.if_written(id), ends.first_of(entity), Feature::Alternative);
        }
    }
    for link in document.links() {
        let feature = match link.kind {
            LinkKind::Bridging => Feature::Bridging,
            LinkKind::Other => Feature::OtherLink,
        };
        writer.push_or_lose(&link_label(link), ends.if_written(link.source), ends.target_of(link), feature);
        if !link.label.chars().all(is_name_character) {
            writer.losses.add(Feature::LinkLabel, 1);
        }
    }
}

/// The mentions that can be at the ends of relations.
struct WrittenMentions<'a> {
    is_written: &'a IdVec<MentionId, bool>,
    chains: IdVec<EntityId, Vec<MentionId>>,
}

impl<'a> WrittenMentions<'a> {
    fn new(document: &Document, is_written: &'a IdVec<MentionId, bool>) -> Self {
        let mut chains = document.chains();
        for chain in &mut chains {
            chain.retain(|&mention| is_written[mention]);
        }
        Self { is_written, chains }
    }

    fn if_written(&self, mention: MentionId) -> Option<MentionId> {
        self.is_written[mention].then_some(mention)
    }

    fn first_of(&self, entity: EntityId) -> Option<MentionId> {
        self.chains[entity].first().copied()
    }

    fn target_of(&self, link: &Link) -> Option<MentionId> {
        match link.target {
            LinkTarget::Mention(mention) => self.if_written(mention),
            LinkTarget::Entity(entity) => anchor_in(&self.chains[entity], link.source),
        }
    }
}

struct RelationWriter<'a> {
    out: &'a mut String,
    losses: &'a mut Losses,
    /// The number of relations so far.
    count: usize,
}

impl RelationWriter<'_> {
    fn push(&mut self, label: &str, source: MentionId, target: MentionId) {
        self.count += 1;
        self.out.push('R');
        push_number(self.count, self.out);
        self.out.push('\t');
        self.out.push_str(label);
        self.out.push_str(" Arg1:T");
        push_number(span_number(source), self.out);
        self.out.push_str(" Arg2:T");
        push_number(span_number(target), self.out);
        self.out.push('\n');
    }

    /// A relation that lacks one of its ends counts as a lost `feature`.
    fn push_or_lose(&mut self, label: &str, source: Option<MentionId>, target: Option<MentionId>, feature: Feature) {
        match (source, target) {
            (Some(source), Some(target)) => self.push(label, source, target),
            _ => self.losses.add(feature, 1),
        }
    }
}
