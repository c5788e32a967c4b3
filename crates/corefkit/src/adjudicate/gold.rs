//! A gold standard in the making: the mentions that it has or could have, each with its entity.

use foldhash::HashMap;

use super::gold_text::GoldText;
use crate::disputes::{BlockId, Candidate, CandidateId, Claim, Dispute, DisputeKind, Disputes};
use crate::id::id_type;
use crate::model::{Extent, Span};
use crate::{Id, IdVec};

id_type! {
    /// A mention that the gold has or could have: first the candidates, in their order, then those that a person added.
    pub(super) struct GoldMentionId;
}

id_type! {
    /// An entity of the gold in the making. It may have no mention.
    pub(super) struct GoldEntityId;
}

impl From<CandidateId> for GoldMentionId {
    fn from(candidate: CandidateId) -> Self {
        Self::new(candidate.number())
    }
}

/// What can be decided about a mention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    /// Whether it is a mention.
    Existence,
    Span,
    Entity,
}

impl From<DisputeKind> for Topic {
    fn from(kind: DisputeKind) -> Self {
        match kind {
            DisputeKind::MarkedOrNot => Self::Existence,
            DisputeKind::Boundary => Self::Span,
            DisputeKind::SplitOrMerged | DisputeKind::DifferentAntecedent | DisputeKind::NewOrOld => Self::Entity,
        }
    }
}

/// For each [`Topic`], whether a person has decided it.
#[derive(Default)]
pub(super) struct DecidedTopics {
    pub existence: bool,
    pub span: bool,
    pub entity: bool,
}

impl DecidedTopics {
    pub fn contains(&self, topic: Topic) -> bool {
        match topic {
            Topic::Existence => self.existence,
            Topic::Span => self.span,
            Topic::Entity => self.entity,
        }
    }
}

/// Another reading of an ambiguous mention.
#[derive(Clone, Copy)]
pub(super) enum Alternative {
    /// It is in the entity of this mention, wherever that ends up.
    With(GoldMentionId),
    /// It is an entity of its own.
    Apart,
}

impl Alternative {
    pub fn with_or_apart(mention: Option<GoldMentionId>) -> Self {
        mention.map_or(Self::Apart, Self::With)
    }
}

/// A mention that the gold has, or could have.
pub(super) struct GoldMention {
    /// In the nodes of the gold's text; none if that lacks its words.
    pub extent: Option<Extent>,
    /// Whether the gold has it. One that is not kept still has an entity, in case a person restores it.
    pub is_kept: bool,
    pub entity: GoldEntityId,
    pub alternatives: Vec<Alternative>,
    /// The names and values that a person set, in order.
    pub attributes: Vec<(String, String)>,
    pub decided: DecidedTopics,
    /// The mention because of which it is in its entity. See [`GoldDraft::with_dependants`].
    ///
    /// `find_dependences` in `consensus.rs` first sets it, and a person's `same` or `apart` changes it. The mentions of
    /// a block do not depend on each other: an answer names them all.
    depends_on: Option<GoldMentionId>,
}

/// A span that an annotator marked, or that the adjudicating person added.
struct MarkedSpan {
    mention: GoldMentionId,
    /// The nodes that they marked, perhaps with gaps.
    extent: Extent,
}

/// The gold standard of one document, while it is being made.
pub(super) struct GoldDraft<'a> {
    pub disputes: &'a Disputes<'a>,
    pub text: GoldText<'a>,
    pub mentions: IdVec<GoldMentionId, GoldMention>,
    /// Every span that was marked or added, in the gold's nodes. A mention whose boundary is disputed has several.
    marked_spans: HashMap<Span, MarkedSpan>,
    entity_count: usize,
    /// For a mention, all that have ever depended on it. None is removed, so `depends_on` tells which still do.
    dependants: HashMap<GoldMentionId, Vec<GoldMentionId>>,
}

impl<'a> GoldDraft<'a> {
    /// With each candidate in an entity of its own. It is kept unless the gold's text lacks its words.
    pub fn new(disputes: &'a Disputes<'a>, text: GoldText<'a>) -> Self {
        let mut gold = Self {
            disputes,
            text,
            mentions: IdVec::new(),
            marked_spans: HashMap::default(),
            entity_count: 0,
            dependants: HashMap::default(),
        };
        for (id, candidate) in disputes.candidates.with_ids() {
            let mention = gold.add_mention(gold.text.place(disputes.extent(id)));
            for &unit in &candidate.units {
                if let Some(extent) = gold.text.place(disputes.units.extent(unit)) {
                    gold.marked_spans.entry(extent.span()).or_insert(MarkedSpan { mention, extent });
                }
            }
        }
        gold
    }

    fn add_mention(&mut self, extent: Option<Extent>) -> GoldMentionId {
        let entity = self.new_entity();
        self.mentions.add(GoldMention {
            is_kept: extent.is_some(),
            extent,
            entity,
            alternatives: Vec::new(),
            attributes: Vec::new(),
            decided: DecidedTopics::default(),
            depends_on: None,
        })
    }

    /// Adds a mention at `span`, in an entity of its own, unless that span was marked or added before.
    pub fn add_if_unmarked(&mut self, span: Span) {
        if !self.marked_spans.contains_key(&span) {
            let mention = self.add_mention(Some(span.into()));
            self.marked_spans.insert(span, MarkedSpan { mention, extent: span.into() });
        }
    }

    /// The mention that was marked or added at `span` of the gold's text.
    pub fn mention_at(&self, span: Span) -> Option<GoldMentionId> {
        self.marked_spans.get(&span).map(|marked| marked.mention)
    }

    /// Gives the mention at `span`, which must have been marked or added, just those boundaries.
    pub fn choose_span(&mut self, span: Span) {
        let marked = &self.marked_spans[&span];
        self.mentions[marked.mention].extent = Some(marked.extent.clone());
    }

    /// The gold's version of a candidate.
    pub fn mention_of(&self, candidate: CandidateId) -> &GoldMention {
        &self.mentions[GoldMentionId::from(candidate)]
    }

    pub fn mention_of_mut(&mut self, candidate: CandidateId) -> &mut GoldMention {
        &mut self.mentions[GoldMentionId::from(candidate)]
    }

    /// What the annotators have of a mention; none if a person added it.
    pub fn candidate_of(&self, mention: GoldMentionId) -> Option<&'a Candidate> {
        self.disputes.candidates.get(CandidateId::new(mention.number()))
    }

    fn new_entity(&mut self) -> GoldEntityId {
        let entity = GoldEntityId::from_index(self.entity_count);
        self.entity_count += 1;
        entity
    }

    pub fn entity_count(&self) -> usize {
        self.entity_count
    }

    /// Puts `mentions` in the entity of `target`, or else in a new one.
    pub fn move_to(&mut self, mentions: &[GoldMentionId], target: Option<GoldMentionId>) {
        let entity = match target {
            Some(target) => self.mentions[target].entity,
            None => self.new_entity(),
        };
        for &mention in mentions {
            self.mentions[mention].entity = entity;
        }
    }

    /// Notes that `mention` is in its entity because of `antecedent`, or because of no other mention.
    pub fn set_dependence(&mut self, mention: GoldMentionId, antecedent: Option<GoldMentionId>) {
        self.mentions[mention].depends_on = antecedent;
        if let Some(antecedent) = antecedent {
            self.dependants.entry(antecedent).or_default().push(mention);
        }
    }

    /// The mention that `mention` depends on, if they are still in one entity.
    fn antecedent_in_entity(&self, mention: GoldMentionId) -> Option<GoldMentionId> {
        let GoldMention { entity, depends_on, .. } = self.mentions[mention];
        depends_on.filter(|&antecedent| self.mentions[antecedent].entity == entity)
    }

    /// `mentions` and all that depend on them, directly or through others.
    ///
    /// Say the gold has "he" with "the captain", and "the captain" with "Smith". If a person answers that the captain is
    /// Jones, "he" goes to Jones too: nobody ever said that he was Smith, other than by being the captain.
    pub fn with_dependants(&self, mentions: &[GoldMentionId]) -> Vec<GoldMentionId> {
        let mut seen: foldhash::HashSet<GoldMentionId> = mentions.iter().copied().collect();
        let mut found = mentions.to_vec();
        let mut visited_count = 0;
        while let Some(&antecedent) = found.get(visited_count) {
            visited_count += 1;
            for &dependant in self.dependants.get(&antecedent).into_iter().flatten() {
                if self.antecedent_in_entity(dependant) == Some(antecedent) && seen.insert(dependant) {
                    found.push(dependant);
                }
            }
        }
        found
    }

    /// The candidate that stands for a block: the first that the gold has, or else the first.
    pub fn representative(&self, block: BlockId) -> CandidateId {
        let block = &self.disputes.blocks[block];
        let first_kept = block.candidates.iter().copied().find(|&candidate| self.mention_of(candidate).is_kept);
        first_kept.unwrap_or(block.first_candidate())
    }

    /// The indices of the readings of `dispute` that are true of the gold: several, if it has joined rival antecedents.
    pub fn true_readings(&self, dispute: &Dispute) -> impl Iterator<Item = usize> {
        let subject = dispute.block.map_or(dispute.candidate, |block| self.representative(block));
        (0..dispute.readings.len()).filter(move |&index| self.is_true(dispute.readings[index].claim, subject, dispute))
    }

    fn is_true(&self, claim: Claim, subject: CandidateId, dispute: &Dispute) -> bool {
        let mention = self.mention_of(subject);
        match claim {
            Claim::Marked => mention.is_kept,
            Claim::Unmarked => !mention.is_kept,
            Claim::Span(unit) => self.text.place(self.disputes.units.extent(unit)) == mention.extent,
            Claim::With(block) => self.entity_of_block(block) == mention.entity,
            // Neither condition is enough. The gold may have joined it to a block that no reading names, which only the
            // first sees. A merge may have joined it to an antecedent without a dependence, which only the second sees.
            Claim::Apart => {
                self.antecedent_in_entity(subject.into()).is_none()
                    && dispute.antecedents().all(|antecedent| self.entity_of_block(antecedent.block) != mention.entity)
            }
        }
    }

    fn entity_of_block(&self, block: BlockId) -> GoldEntityId {
        self.mention_of(self.representative(block)).entity
    }
}
