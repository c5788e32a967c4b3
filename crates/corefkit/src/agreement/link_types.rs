//! Agreement by the type of the link: Versley's table 1.

use foldhash::HashSet;
use serde::Serialize;

use super::mean::mean;
use crate::Choice;
use crate::align::{Alignment, ComparedMention, LinkClass, Side};
use crate::choice::choice;
use crate::grammar::MentionType;

/// With a share of linked markables further than this from a half, chance agreement is high.
const SKEW: f64 = 0.25;

/// Kappa this far below percent agreement is then more about the skew than about the annotators.
const GAP: f64 = 0.2;

choice! {
    /// What kind of markable a link starts from.
    pub enum LinkType {
        /// Every markable.
        All = "all",
        /// Personal, possessive and demonstrative pronouns, and zeros.
        Anaphoric = "anaphoric",
        /// Names, and full noun phrases after a name of their entity.
        CorefNe = "coref_ne",
        /// Other full noun phrases.
        CorefNonNe = "coref_non_ne",
        /// Reflexive pronouns.
        Reflexive = "reflexive",
        /// Relative pronouns.
        Relative = "relative",
        /// Markables whose type is not known.
        Unknown = "unknown",
    }
}

impl LinkType {
    fn of_markable(kind: MentionType, follows_name: bool) -> Self {
        match kind {
            MentionType::Pronoun | MentionType::Zero => Self::Anaphoric,
            MentionType::Nominal if !follows_name => Self::CorefNonNe,
            MentionType::Name | MentionType::Nominal => Self::CorefNe,
            MentionType::Reflexive => Self::Reflexive,
            MentionType::Relative => Self::Relative,
            MentionType::Unknown => Self::Unknown,
        }
    }
}

/// The number of markables in each [`LinkClass`].
#[derive(Clone, Copy, Default)]
struct LinkClassCounts {
    no_link: usize,
    same_antecedent: usize,
    only_first: usize,
    only_second: usize,
    different_antecedents: usize,
}

impl LinkClassCounts {
    fn count(&mut self, class: LinkClass) {
        match class {
            LinkClass::NoLink => self.no_link += 1,
            LinkClass::Same => self.same_antecedent += 1,
            LinkClass::OnlyKey => self.only_first += 1,
            LinkClass::OnlyResponse => self.only_second += 1,
            LinkClass::Different => self.different_antecedents += 1,
        }
    }

    fn add(&mut self, other: &Self) {
        self.no_link += other.no_link;
        self.same_antecedent += other.same_antecedent;
        self.only_first += other.only_first;
        self.only_second += other.only_second;
        self.different_antecedents += other.different_antecedents;
    }
}

/// How two annotators link the markables of each type. It adds up over documents.
#[derive(Clone, Copy, Default)]
pub(super) struct LinkCounts {
    /// In the order of [`LinkType`].
    by_type: [LinkClassCounts; LinkType::ALL.len()],
    /// Whether unlinked markables were marked at all.
    has_unlinked: bool,
}

impl LinkCounts {
    /// The markables are the `mentions` that both have or either links, and any others of `extra`.
    pub fn count(alignment: &Alignment, mentions: &[ComparedMention], extra: Option<&Side>) -> Self {
        let singletons = alignment.linking.key.singletons() + alignment.linking.response.singletons();
        let mut counts = Self { has_unlinked: extra.is_some() || singletons > 0, ..Self::default() };
        let markables = mentions.iter().filter(|mention| is_markable(alignment, mention));
        for markable in markables.clone() {
            counts
                .count_markable(LinkType::of_markable(markable.profile.kind, markable.follows_name), markable.class());
        }
        if let Some(extra) = extra {
            counts.count_extra_markables(extra, alignment, markables);
        }
        counts
    }

    /// Counts the mentions of `extra` that are not among the `annotated` markables. Nobody links those.
    fn count_extra_markables<'m>(
        &mut self,
        extra: &Side,
        alignment: &Alignment,
        annotated: impl Iterator<Item = &'m ComparedMention>,
    ) {
        let mut extents = HashSet::default();
        let mut heads = HashSet::default();
        for markable in annotated {
            extents.insert(alignment.extent_of(markable));
            heads.extend(alignment.traits_of(markable.scored).filter_map(|traits| traits.head));
        }
        for mention in extra.mentions() {
            let traits = extra.traits(mention);
            // The parse may give an annotated noun phrase other boundaries, but not another head.
            let is_annotated =
                extents.contains(extra.extent(mention)) || traits.head.is_some_and(|head| heads.contains(&head));
            if !is_annotated {
                self.count_markable(LinkType::of_markable(traits.profile.kind, false), LinkClass::NoLink);
            }
        }
    }

    fn count_markable(&mut self, link_type: LinkType, class: LinkClass) {
        self.by_type[LinkType::All as usize].count(class);
        self.by_type[link_type as usize].count(class);
    }

    pub fn add(&mut self, other: &Self) {
        for (sum, counts) in self.by_type.iter_mut().zip(&other.by_type) {
            sum.add(counts);
        }
        self.has_unlinked |= other.has_unlinked;
    }

    /// One for each type, in the order of [`LinkType`].
    pub fn agreements(&self) -> Vec<(LinkType, LinkAgreement)> {
        let mut agreements = Vec::new();
        for (&link_type, &counts) in LinkType::ALL.iter().zip(&self.by_type) {
            agreements.push((link_type, LinkAgreement::from_counts(counts, self.has_unlinked)));
        }
        agreements
    }
}

fn is_markable(alignment: &Alignment, mention: &ComparedMention) -> bool {
    let is_linked = alignment.is_linked(mention);
    mention.is_matched() || is_linked.key || is_linked.response
}

/// Agreement on the links from some markables, in the maximally consensual spanning tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct LinkAgreement {
    /// The number of markables.
    pub markables: usize,
    /// Those that neither annotator links.
    pub no_link: usize,
    /// Those that both link to a common antecedent.
    pub same_antecedent: usize,
    /// Those that only the first links.
    pub only_first: usize,
    /// Those that only the second links.
    pub only_second: usize,
    /// Those that both link, but to different antecedents.
    pub different_antecedents: usize,
    /// Twice the same antecedents, over the links of both. For all types it is MUC F1.
    pub f1: Option<f64>,
    /// The share of markables with no link or the same antecedent.
    pub agreement: Option<f64>,
    /// That share, corrected for chance. None if nobody marked singletons, since the unlinked class is then missing.
    pub kappa: Option<f64>,
    /// Whether kappa is low mainly because nearly all of the markables are linked, or nearly none.
    pub is_skewed: bool,
}

impl LinkAgreement {
    fn from_counts(counts: LinkClassCounts, has_unlinked: bool) -> Self {
        let LinkClassCounts { no_link, same_antecedent, only_first, only_second, different_antecedents } = counts;
        let linked_by_both = same_antecedent + different_antecedents;
        let markables = no_link + only_first + only_second + linked_by_both;
        let mut links = Self {
            markables,
            no_link,
            same_antecedent,
            only_first,
            only_second,
            different_antecedents,
            ..Self::default()
        };
        if markables == 0 {
            return links;
        }
        // The shares of the markables that each annotator links.
        let first_rate = links.share(only_first + linked_by_both);
        let second_rate = links.share(only_second + linked_by_both);
        if markables > no_link {
            links.f1 = Some(2.0 * links.share(same_antecedent) / (first_rate + second_rate));
        }
        let agreement = links.share(no_link + same_antecedent);
        links.agreement = Some(agreement);
        let chance = first_rate * second_rate + (1.0 - first_rate) * (1.0 - second_rate);
        if has_unlinked && chance < 1.0 {
            let kappa = (agreement - chance) / (1.0 - chance);
            let mean_rate = (first_rate + second_rate) / 2.0;
            links.kappa = Some(kappa);
            links.is_skewed = agreement - kappa > GAP && (mean_rate - 0.5).abs() > SKEW;
        }
        links
    }

    fn share(&self, count: usize) -> f64 {
        count as f64 / self.markables as f64
    }

    /// The mean of each count and figure over the pairs that have it. It is skewed if most kappas are.
    pub(super) fn mean(pairs: &[Self]) -> Self {
        let skewed = pairs.iter().filter(|pair| pair.is_skewed).count();
        let with_kappa = pairs.iter().filter(|pair| pair.kappa.is_some()).count();
        Self {
            markables: rounded_mean(pairs, |pair| pair.markables),
            no_link: rounded_mean(pairs, |pair| pair.no_link),
            same_antecedent: rounded_mean(pairs, |pair| pair.same_antecedent),
            only_first: rounded_mean(pairs, |pair| pair.only_first),
            only_second: rounded_mean(pairs, |pair| pair.only_second),
            different_antecedents: rounded_mean(pairs, |pair| pair.different_antecedents),
            f1: mean(pairs, |pair| pair.f1),
            agreement: mean(pairs, |pair| pair.agreement),
            kappa: mean(pairs, |pair| pair.kappa),
            is_skewed: 2 * skewed > with_kappa,
        }
    }
}

/// 0 if there are no pairs.
fn rounded_mean(pairs: &[LinkAgreement], count: fn(&LinkAgreement) -> usize) -> usize {
    let sum: usize = pairs.iter().map(count).sum();
    (sum + pairs.len() / 2) / pairs.len().max(1)
}
