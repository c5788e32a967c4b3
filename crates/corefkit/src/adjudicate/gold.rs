//! A gold standard in the making: the mentions that it has or could have, each with its entity.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::anchor::Anchor;
use super::details::GoldLink;
use super::gold_text::GoldText;
use crate::align::Quote;
use crate::disputes::{BlockId, Candidate, CandidateId, Disputes, SideId};
use crate::id::id_type;
use crate::model::{Extent, Mention, MentionId, Span};
use crate::{Id, IdVec};

id_type! {
    /// A mention that the gold has or could have: first the candidates, in their order, then the non-referring ones,
    /// then those that a person added.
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
    /// Whether the gold has it as one that refers. If not, it still has an entity, in case a person restores it.
    pub is_kept: bool,
    /// Whether the gold has it as one that does not. It is then not kept.
    pub is_non_referring: bool,
    pub entity: GoldEntityId,
    pub alternatives: Vec<Alternative>,
    /// A person has said that the entities of these are no readings of it.
    pub refused_alternatives: Vec<GoldMentionId>,
    /// The names and values that a person set, in order.
    pub attributes: Vec<(String, String)>,
    /// The mention because of which it is in its entity. See [`GoldDraft::with_dependants`].
    ///
    /// `find_dependences` in `consensus.rs` first sets it, and a person's `same` or `apart` changes it. The mentions of
    /// a block do not depend on each other: an answer names them all.
    depends_on: Option<GoldMentionId>,
    /// The mention to whose entity a free edit joined it. It does not move along with that.
    pub joined_to: Option<GoldMentionId>,
    /// Whether a free edit has moved it without its block.
    pub is_moved_freely: bool,
}

impl GoldMention {
    pub fn is_in_gold(&self) -> bool {
        self.is_kept || self.is_non_referring
    }
}

/// An annotator's mention that a mention of the gold is made from.
#[derive(Clone, Copy)]
pub(super) struct Supporter {
    pub side: SideId,
    pub mention: MentionId,
}

/// What a person has set on a mention, or on its entity. A later one replaces an earlier one.
#[derive(Default)]
pub(super) struct DecidedDetails {
    pub links: HashMap<GoldMentionId, Vec<GoldLink>>,
    pub members: Vec<(GoldMentionId, Vec<GoldMentionId>)>,
    pub names: Vec<(GoldMentionId, Option<String>)>,
}

/// The gold standard of one document, while it is being made.
pub(super) struct GoldDraft<'a> {
    pub disputes: &'a Disputes<'a>,
    pub text: GoldText<'a>,
    pub mentions: IdVec<GoldMentionId, GoldMention>,
    pub decided: DecidedDetails,
    /// The candidate at each extent that an annotator marked. One whose boundary is disputed has several.
    marked: HashMap<Extent, GoldMentionId>,
    /// Each extent with gaps that was marked before any other with the same ends.
    first_with_gaps: HashMap<Span, Extent>,
    /// The mentions that are no candidates, and those that a person gave other words.
    unmarked: HashMap<Extent, GoldMentionId>,
    non_referring_supporters: HashMap<GoldMentionId, Vec<Supporter>>,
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
            decided: DecidedDetails::default(),
            marked: HashMap::with_capacity_and_hasher(disputes.candidates.len(), Default::default()),
            first_with_gaps: HashMap::default(),
            unmarked: HashMap::default(),
            non_referring_supporters: HashMap::default(),
            entity_count: 0,
            dependants: HashMap::default(),
        };
        for (id, candidate) in disputes.candidates.with_ids() {
            let mention = gold.add_mention(gold.text.place(disputes.extent(id)));
            for &unit in &candidate.units {
                let Some(extent) = gold.text.place(disputes.units.extent(unit)) else { continue };
                if extent.is_discontinuous() && !gold.marked.contains_key(&extent.span().into()) {
                    gold.first_with_gaps.entry(extent.span()).or_insert(extent.clone());
                }
                gold.marked.entry(extent).or_insert(mention);
            }
        }
        gold.add_non_referring_mentions();
        gold
    }

    fn add_mention(&mut self, extent: Option<Extent>) -> GoldMentionId {
        let entity = self.new_entity();
        self.mentions.add(GoldMention {
            is_kept: extent.is_some(),
            is_non_referring: false,
            extent,
            entity,
            alternatives: Vec::new(),
            refused_alternatives: Vec::new(),
            attributes: Vec::new(),
            depends_on: None,
            joined_to: None,
            is_moved_freely: false,
        })
    }

    /// The gold has one if at least half of those who have done that stretch mark just its extent.
    fn add_non_referring_mentions(&mut self) {
        let annotations = self.disputes.annotations();
        let mut by_extent = BTreeMap::<Extent, Vec<Supporter>>::new();
        for (side_id, side) in annotations.sides.with_ids() {
            for mention in side.mentions().filter(|&id| side.document().mention(id).detail().non_referring) {
                if let Some(extent) = self.text.place(side.extent(mention)) {
                    by_extent.entry(extent).or_default().push(Supporter { side: side_id, mention });
                }
            }
        }
        for (extent, supporters) in by_extent {
            let shared = self.text.side.shared_span(extent.span());
            let voters = annotations.omissions.iter().filter(|omissions| omissions.has_marked(shared)).count();
            let id = self.add_mention(Some(extent.clone()));
            self.mentions[id].is_kept = false;
            self.mentions[id].is_non_referring = 2 * supporters.len() >= voters;
            self.unmarked.insert(extent, id);
            self.non_referring_supporters.insert(id, supporters);
        }
    }

    /// The candidate that some annotator marked at `extent` of the gold's text.
    pub fn marked_at(&self, extent: &Extent) -> Option<GoldMentionId> {
        self.marked.get(extent).copied()
    }

    /// The first extent that was marked from the start of `span` to its end, if that has gaps.
    pub fn first_marked_between(&self, span: Span) -> Option<&Extent> {
        self.first_with_gaps.get(&span)
    }

    /// The mention that the gold has at `extent`, or else one that was ever there.
    pub fn mention_at(&self, extent: &Extent) -> Option<GoldMentionId> {
        let mut known = self.marked_at(extent).into_iter().chain(self.unmarked.get(extent).copied());
        known.clone().find(|&mention| self.is_at(mention, extent)).or_else(|| known.next())
    }

    fn is_at(&self, mention: GoldMentionId, extent: &Extent) -> bool {
        self.mentions[mention].is_in_gold() && self.mentions[mention].extent.as_ref() == Some(extent)
    }

    /// The same for an anchor that is up to date.
    pub fn mention_named(&self, anchor: &Anchor) -> Option<GoldMentionId> {
        self.mention_at(self.text.extent_of(anchor)?)
    }

    /// Where an anchor is now.
    pub fn locate(&self, anchor: &Anchor) -> Option<Extent> {
        self.text.locate(anchor, |extent| self.marked.contains_key(extent))
    }

    /// The mention at `extent`, or else a new one in an entity of its own. If it `is_new`, a mention that the gold has
    /// with other boundaries is not taken for it.
    pub fn find_or_add(&mut self, extent: &Extent, is_new: bool) -> GoldMentionId {
        if let Some(known) = self.mention_at(extent)
            && (!is_new || self.is_at(known, extent) || !self.mentions[known].is_in_gold())
        {
            return known;
        }
        let mention = self.add_mention(Some(extent.clone()));
        self.unmarked.insert(extent.clone(), mention);
        mention
    }

    pub fn set_extent(&mut self, mention: GoldMentionId, extent: &Extent) {
        self.mentions[mention].extent = Some(extent.clone());
        if self.marked_at(extent) != Some(mention) {
            self.unmarked.insert(extent.clone(), mention);
        }
    }

    /// The words by which an answer names a mention. They do not depend on a resizing, which may be withdrawn.
    ///
    /// There are none if the gold's text lacks them, or cannot tell them from another mention's.
    pub fn name_of(&self, mention: GoldMentionId) -> Option<Extent> {
        let extent = self.mentions[mention].extent.clone()?;
        let Some(candidate) = self.candidate_of(mention) else { return Some(extent) };
        let as_marked = candidate.units.iter().filter_map(|&unit| self.text.place(self.disputes.units.extent(unit)));
        std::iter::once(extent).chain(as_marked).find(|extent| self.marked_at(extent) == Some(mention))
    }

    /// The gold's text must have the mention's words, here and below.
    pub fn extent(&self, mention: GoldMentionId) -> &Extent {
        self.mentions[mention].extent.as_ref().expect("the gold's text has the mention's words")
    }

    pub fn words(&self, mention: GoldMentionId) -> String {
        self.text.text().quote_briefly(self.extent(mention))
    }

    pub fn quote(&self, mention: GoldMentionId) -> Quote {
        Quote::new(self.text.text(), self.extent(mention))
    }

    pub fn supporters(&self, mention: GoldMentionId) -> impl Iterator<Item = Supporter> + Clone {
        let referring = self.candidate_of(mention).into_iter().flat_map(Candidate::mentions);
        let non_referring = self.non_referring_supporters.get(&mention).into_iter().flatten().copied();
        referring.map(|(side, mention)| Supporter { side, mention: mention.id }).chain(non_referring)
    }

    pub fn annotated(&self, supporter: Supporter) -> &'a Mention {
        self.disputes.annotations().sides[supporter.side].document().mention(supporter.mention)
    }

    pub fn are_together(&self, a: GoldMentionId, b: GoldMentionId) -> bool {
        self.mentions[a].entity == self.mentions[b].entity
    }

    /// Whether the entity of `other` is another reading of `mention`.
    pub fn has_alternative(&self, mention: GoldMentionId, other: GoldMentionId) -> bool {
        let GoldMention { alternatives, refused_alternatives, .. } = &self.mentions[mention];
        let is_named =
            |known: &Alternative| matches!(known, &Alternative::With(known) if self.are_together(known, other));
        alternatives.iter().any(is_named)
            && !refused_alternatives.iter().any(|&refused| self.are_together(refused, other))
    }

    /// The gold's version of a candidate.
    pub fn mention_of(&self, candidate: CandidateId) -> &GoldMention {
        &self.mentions[GoldMentionId::from(candidate)]
    }

    pub fn mention_of_mut(&mut self, candidate: CandidateId) -> &mut GoldMention {
        &mut self.mentions[GoldMentionId::from(candidate)]
    }

    /// What the annotators have of a mention; none if it is no candidate.
    pub fn candidate_of(&self, mention: GoldMentionId) -> Option<&'a Candidate> {
        self.disputes.candidates.get(CandidateId::new(mention.number()))
    }

    pub fn candidate_id(&self, mention: GoldMentionId) -> Option<CandidateId> {
        self.candidate_of(mention).map(|_| CandidateId::new(mention.number()))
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
    pub fn antecedent_in_entity(&self, mention: GoldMentionId) -> Option<GoldMentionId> {
        let GoldMention { entity, depends_on, .. } = self.mentions[mention];
        depends_on.filter(|&antecedent| self.mentions[antecedent].entity == entity)
    }

    /// The same, or else the mention in its entity to which a free edit joined it.
    pub fn linked_to(&self, mention: GoldMentionId) -> Option<GoldMentionId> {
        let joined_to = self.mentions[mention].joined_to.filter(|&other| self.are_together(mention, other));
        self.antecedent_in_entity(mention).or(joined_to)
    }

    /// Whether `mention` came into its entity because of one that has left that since.
    pub fn is_left_behind(&self, mention: GoldMentionId) -> bool {
        let GoldMention { depends_on, joined_to, .. } = self.mentions[mention];
        depends_on.or(joined_to).is_some() && self.linked_to(mention).is_none()
    }

    /// `mentions` and all that depend on them, directly or through others, but not through any that are `staying`.
    ///
    /// Say the gold has "he" with "the captain", and "the captain" with "Smith". If a person answers that the captain is
    /// Jones, "he" goes to Jones too: nobody ever said that he was Smith, other than by being the captain.
    pub fn with_dependants(&self, mentions: &[GoldMentionId], staying: &[GoldMentionId]) -> Vec<GoldMentionId> {
        let mut seen: HashSet<GoldMentionId> = mentions.iter().chain(staying).copied().collect();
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
    ///
    /// One that a free edit has moved does so only if there is no other.
    pub fn representative(&self, block: BlockId) -> CandidateId {
        let block = &self.disputes.blocks[block];
        let mut kept = block.candidates.iter().copied().filter(|&candidate| self.mention_of(candidate).is_kept);
        let unmoved = kept.clone().find(|&candidate| !self.mention_of(candidate).is_moved_freely);
        unmoved.or_else(|| kept.next()).unwrap_or(block.first_candidate())
    }
}
