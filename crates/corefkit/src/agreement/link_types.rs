//! Agreement by the type of the link: Versley's table 1.

use foldhash::HashSet;
use serde::Serialize;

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
    fn of(kind: MentionType, follows_name: bool) -> Self {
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

/// How the markables of each type are linked, in the order of [`LinkClass`].
#[derive(Clone, Copy, Default)]
pub(super) struct LinkCounts {
    counts: [[usize; 5]; LinkType::ALL.len()],
    /// Whether unlinked markables were marked at all.
    has_unlinked: bool,
}

impl LinkCounts {
    /// The markables are what both have, what either links, and the mentions of `extra`.
    pub fn of(alignment: &Alignment, acts: &[ComparedMention], extra: Option<&Side>) -> Self {
        let linking = &alignment.linking;
        let has_unlinked = extra.is_some() || linking.key.singletons() + linking.response.singletons() > 0;
        let mut links = Self { has_unlinked, ..Self::default() };
        let markables =
            acts.iter().filter(|act| !act.positions.contains(&None) || alignment.is_linked(act).contains(&true));
        markables.clone().for_each(|act| links.count(LinkType::of(act.profile.kind, act.follows_name), act.class()));
        if let Some(extra) = extra {
            // The parse may give a marked noun phrase other boundaries, but not another head.
            let extents: HashSet<_> = markables.clone().map(|act| alignment.extent_of(act)).collect();
            let heads: HashSet<_> = markables
                .flat_map(|act| alignment.traits_of(act.positions))
                .filter_map(|traits| traits?.head)
                .collect();
            let is_new = |&id: &u32| {
                !extents.contains(extra.extent(id)) && extra.traits(id).head.is_none_or(|head| !heads.contains(&head))
            };
            extra
                .mentions()
                .filter(is_new)
                .for_each(|id| links.count(LinkType::of(extra.traits(id).profile.kind, false), LinkClass::NoLink));
        }
        links
    }

    fn count(&mut self, kind: LinkType, class: LinkClass) {
        [LinkType::All, kind].into_iter().for_each(|kind| self.counts[kind as usize][class as usize] += 1);
    }

    pub fn add(&mut self, other: &Self) {
        self.counts.as_flattened_mut().iter_mut().zip(other.counts.as_flattened()).for_each(|(sum, term)| *sum += term);
        self.has_unlinked |= other.has_unlinked;
    }

    pub fn agreements(&self) -> Vec<(LinkType, LinkAgreement)> {
        LinkType::ALL
            .iter()
            .zip(self.counts)
            .map(|(&kind, counts)| (kind, LinkAgreement::of(counts, self.has_unlinked)))
            .collect()
    }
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
    fn of(counts: [usize; 5], has_unlinked: bool) -> Self {
        let [no_link, same_antecedent, only_first, only_second, different_antecedents] = counts;
        let markables = counts.iter().sum::<usize>();
        let share = |count: usize| count as f64 / markables as f64;
        let [first, second] =
            [only_first, only_second].map(|only| share(only + same_antecedent + different_antecedents));
        let agreement = (markables > 0).then(|| share(no_link + same_antecedent));
        let chance = first * second + (1.0 - first) * (1.0 - second);
        let kappa =
            agreement.filter(|_| has_unlinked && chance < 1.0).map(|agreement| (agreement - chance) / (1.0 - chance));
        let f1 = (markables > no_link).then(|| 2.0 * share(same_antecedent) / (first + second));
        let is_skewed = agreement
            .zip(kappa)
            .is_some_and(|(agreement, kappa)| agreement - kappa > GAP && ((first + second) / 2.0 - 0.5).abs() > SKEW);
        Self {
            markables,
            no_link,
            same_antecedent,
            only_first,
            only_second,
            different_antecedents,
            f1,
            agreement,
            kappa,
            is_skewed,
        }
    }

    /// The mean of each count and figure over the pairs that have it.
    pub(super) fn mean(pairs: &[Self]) -> Self {
        let count =
            |of: fn(&Self) -> usize| (pairs.iter().map(of).sum::<usize>() + pairs.len() / 2) / pairs.len().max(1);
        let figure = |of: fn(&Self) -> Option<f64>| super::result::mean(pairs.iter().filter_map(of));
        Self {
            markables: count(|pair| pair.markables),
            no_link: count(|pair| pair.no_link),
            same_antecedent: count(|pair| pair.same_antecedent),
            only_first: count(|pair| pair.only_first),
            only_second: count(|pair| pair.only_second),
            different_antecedents: count(|pair| pair.different_antecedents),
            f1: figure(|pair| pair.f1),
            agreement: figure(|pair| pair.agreement),
            kappa: figure(|pair| pair.kappa),
            is_skewed: 2 * pairs.iter().filter(|pair| pair.is_skewed).count()
                > pairs.iter().filter(|pair| pair.kappa.is_some()).count(),
        }
    }
}
