//! Applies the rules in order. The first that decides, or leaves a dispute open, gives the verdict.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use foldhash::HashMap;
use rayon::prelude::*;

use super::file::Preference;
use super::{Evidence, Guidelines, Outcome, Rule, Verdict};
use crate::agreement::disputes::{Choice, Dispute};
use crate::agreement::items::{QuotedDispute, Wording};
use crate::grammar::Number;

/// Fewer disputes than this are not worth a thread.
const BATCH: usize = 64;

/// Judges the disputes of one document.
pub(crate) struct Judge<'a> {
    pub(super) guidelines: &'a Guidelines,
    pub(super) evidence: Evidence<'a>,
    pub(super) wording: &'a Wording<'a>,
    pub(super) related: HashMap<usize, BTreeSet<usize>>,
    /// For each block, the blocks that someone joins it to.
    joined: Vec<Vec<usize>>,
    types: Vec<OnceLock<BTreeSet<String>>>,
    precisifications: Vec<OnceLock<Vec<Option<BTreeSet<String>>>>>,
}

/// What one rule says.
pub(super) struct Finding {
    outcome: Outcome,
    evidence: String,
    reading: Option<usize>,
}

impl Finding {
    pub fn of(outcome: Outcome, evidence: String) -> Option<Self> {
        Some(Self { outcome, evidence, reading: None })
    }

    pub fn decided(reading: usize, evidence: String) -> Option<Self> {
        Some(Self { outcome: Outcome::Decided, evidence, reading: Some(reading) })
    }
}

pub(super) fn same(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

impl<'a> Judge<'a> {
    pub fn new(guidelines: &'a Guidelines, evidence: Evidence<'a>, wording: &'a Wording<'a>) -> Self {
        let blocks = evidence.disputes.blocks.len();
        let mut joined = vec![Vec::new(); blocks];
        for dispute in &evidence.disputes.disputes {
            for (block, other) in dispute.antecedents().filter_map(|(_, other)| Some((dispute.block?, other))) {
                joined[block].push(other);
                joined[other].push(block);
            }
        }
        let (types, precisifications) = (vec![OnceLock::new(); blocks], vec![OnceLock::new(); blocks]);
        Self { guidelines, related: evidence.related(), evidence, wording, joined, types, precisifications }
    }

    /// Each dispute in words, with its verdict.
    pub fn items(&self) -> Vec<QuotedDispute> {
        let disputes = self.evidence.disputes.disputes.par_iter().with_min_len(BATCH);
        disputes.map(|dispute| self.wording.item(dispute, self.verdict(dispute))).collect()
    }

    fn verdict(&self, dispute: &Dispute) -> Verdict {
        let findings = [
            (Rule::Sloppiness, self.sloppiness(dispute)),
            (Rule::Blend, self.blend(dispute)),
            (Rule::Vague, self.vague(dispute)),
            (Rule::Generic, self.generic(dispute)),
        ];
        let found = findings.into_iter().filter_map(|(rule, finding)| Some((rule, finding?)));
        let (reading, why) = self.preferred(dispute);
        match found.min_by_key(|(_, finding)| finding.outcome == Outcome::Labelled) {
            Some((rule, Finding { outcome, evidence, reading: own })) => {
                Verdict { rule, outcome, evidence, reading: own.unwrap_or(reading) }
            }
            None => Verdict { rule: Rule::Preference, outcome: Outcome::Preferred, evidence: why, reading },
        }
    }

    pub(super) fn types(&self, block: usize) -> &BTreeSet<String> {
        self.types[block].get_or_init(|| self.evidence.block_values(block, &self.guidelines.type_attributes))
    }

    /// The aspects of two blocks, if they form a dot object.
    fn aspects(&self, a: usize, b: usize) -> Option<&[String; 2]> {
        let has = |block: usize, kind: &String| self.types(block).iter().any(|own| same(own, kind));
        self.guidelines.blend.dot_objects.iter().find(|[x, y]| has(a, x) && has(b, y) || has(a, y) && has(b, x))
    }

    fn blend(&self, dispute: &Dispute) -> Option<Finding> {
        let block = dispute.block?;
        let (reading, other, [x, y]) =
            dispute.antecedents().find_map(|(reading, other)| Some((reading, other, self.aspects(block, other)?)))?;
        let has_several = |&own: &usize| {
            self.joined[own].iter().filter(|&&partner| self.aspects(own, partner).is_some()).nth(1).is_some()
        };
        match [block, other].into_iter().find(has_several) {
            Some(own) => {
                Finding::of(Outcome::LeftOpen, format!("{} has several partners as {x}•{y}", self.wording.entity(own)))
            }
            None => Finding::decided(
                reading,
                format!("it and {} are the aspects of one {x}•{y}", self.wording.entity(other)),
            ),
        }
    }

    /// For each of the rule's attributes, the values that fit all mentions of a block that have it.
    fn precisifications(&self, block: usize) -> &[Option<BTreeSet<String>>] {
        let fitting = |name: &String| {
            let lists =
                self.evidence.disputes.blocks[block].candidates.iter().map(|&own| self.evidence.values(own, name));
            let split = |lists: BTreeSet<String>| {
                lists.iter().flat_map(|list| list.split(',')).map(|way| way.trim().into()).collect()
            };
            lists.filter(|lists| !lists.is_empty()).map(split).reduce(|a: BTreeSet<String>, b| &a & &b)
        };
        self.precisifications[block].get_or_init(|| self.guidelines.vague.attributes.iter().map(fitting).collect())
    }

    fn vague(&self, dispute: &Dispute) -> Option<Finding> {
        let [(reading, other)] = dispute.antecedents().collect::<Vec<_>>()[..] else { return None };
        let (rule, block, profile) = (&self.guidelines.vague, dispute.block?, self.evidence.profile(dispute.candidate));
        let is_listed =
            |kind: &String| same(kind, &profile.class.to_string()) || self.types(block).contains(&kind.to_lowercase());
        let is_group = rule.plural_groups && profile.number == Number::Plural && profile.kind.is_full();
        let class =
            rule.types.iter().find(|kind| is_listed(kind)).map(String::as_str).or(is_group.then_some("plural group"))?;
        let both = self.precisifications(block).iter().zip(self.precisifications(other));
        let shared: Vec<BTreeSet<String>> = both.filter_map(|(a, b)| Some(a.as_ref()? & b.as_ref()?)).collect();
        match shared.iter().map(|ways| ways.first().cloned()).collect::<Option<Vec<_>>>() {
            None => Finding::of(Outcome::Labelled, format!("a {class}, but no precisification fits all its mentions")),
            Some(ways) if ways.is_empty() => {
                Finding::of(Outcome::Labelled, format!("a {class}, whose extent is not annotated"))
            }
            Some(ways) => {
                Finding::decided(reading, format!("a {class}, and “{}” fits all its mentions", ways.join(", ")))
            }
        }
    }

    fn generic(&self, dispute: &Dispute) -> Option<Finding> {
        let (name, candidate) = (&self.guidelines.generic.attribute, dispute.candidate);
        let mentions = self.evidence.mentions(candidate);
        let values: BTreeSet<_> =
            mentions.map(|(side, id)| side.document().mention(id).attribute(name).unwrap_or("none")).collect();
        if values.len() < 2 || self.evidence.profile(candidate).number != Number::Plural {
            return None;
        }
        Finding::of(Outcome::LeftOpen, format!("a plural whose `{name}` is {}", Vec::from_iter(values).join(" or ")))
    }

    /// Each preference keeps the readings that are best by it, until one is left.
    fn preferred(&self, dispute: &Dispute) -> (usize, String) {
        let disputes = self.evidence.disputes;
        let start = |candidate: usize| disputes.extent(candidate).span().start;
        let mut left: Vec<usize> = (0..dispute.choices.len()).collect();
        for preference in &self.guidelines.preference.order {
            let merit = |&reading: &usize| {
                let (choice, sides) = &dispute.choices[reading];
                match (preference, *choice) {
                    (Preference::MoreVotes, _) => sides.len() as u32,
                    (Preference::Anaphoric, choice) => matches!(choice, Choice::With(_) | Choice::Marked).into(),
                    (Preference::Nearer, Choice::With(block)) => {
                        u32::MAX
                            - start(dispute.candidate).abs_diff(start(self.wording.nearest(block, dispute.candidate)))
                    }
                    (Preference::Longer, Choice::Span(unit)) => disputes.units.extent(unit).size(),
                    (Preference::Annotator(name), _) => {
                        sides.iter().any(|&side| same(name, self.wording.annotator(side))).into()
                    }
                    _ => 0,
                }
            };
            let best = left.iter().map(merit).max();
            left.retain(|reading| Some(merit(reading)) == best);
            if let [reading] = left[..] {
                let why = match preference {
                    Preference::MoreVotes => "more votes",
                    Preference::Anaphoric => "referring or anaphoric, where the other is not",
                    Preference::Nearer => "the nearer antecedent",
                    Preference::Longer => "the longer span",
                    Preference::Annotator(name) => return (reading, format!("{name}'s reading")),
                };
                return (reading, why.into());
            }
        }
        (left[0], "no preference tells the readings apart".into())
    }
}
