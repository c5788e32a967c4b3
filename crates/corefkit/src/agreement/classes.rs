//! Disagreement on full noun phrases, by semantic class, number or any attribute: Versley's table 2.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Choice;
use crate::align::{Alignment, ComparedMention, LinkClass};
use crate::grammar::{Class, Number};
use crate::math::ChiSquare;

const UNKNOWN: &str = "unknown";

/// For each combination of the attributes' values, the noun phrases and those among them that are disputed.
#[derive(Clone, Default)]
pub(super) struct ClassCounts(BTreeMap<Vec<String>, [f64; 2]>);

impl ClassCounts {
    /// Counts the full noun phrases that either annotator put in an entity of two or more.
    pub fn of(alignment: &Alignment, acts: &[ComparedMention], attributes: &[String]) -> Self {
        let mut counts: foldhash::HashMap<Vec<&str>, [f64; 2]> = Default::default();
        let mut values = Vec::new();
        for act in acts.iter().filter(|act| act.profile.kind.is_full() && alignment.is_linked(act).contains(&true)) {
            let disagrees = !matches!(act.class(), LinkClass::NoLink | LinkClass::Same)
                || alignment.is_linked(act).contains(&false);
            values.splice(.., attributes.iter().map(|name| value(alignment, act, name)));
            let [total, disputed] = counts.get(&values).copied().unwrap_or_default();
            let counted = [total + 1.0, disputed + f64::from(disagrees)];
            counts
                .get_mut(&values)
                .map(|counts| *counts = counted)
                .unwrap_or_else(|| _ = counts.insert(values.clone(), counted));
        }
        Self(
            counts.into_iter().map(|(values, counts)| (values.into_iter().map(Into::into).collect(), counts)).collect(),
        )
    }

    pub fn add(&mut self, other: &Self, weight: f64) {
        for (values, counts) in &other.0 {
            self.0
                .entry(values.clone())
                .or_default()
                .iter_mut()
                .zip(counts)
                .for_each(|(sum, term)| *sum += weight * term);
        }
    }

    /// One breakdown for each attribute and, if there are several, one for all together.
    pub fn breakdowns(&self, attributes: &[String]) -> Vec<Breakdown> {
        let singly = (0..attributes.len()).map(|at| at..at + 1);
        let breakdown = |chosen: std::ops::Range<usize>| {
            let mut merged = Self::default();
            self.0
                .iter()
                .for_each(|(values, &counts)| merged.add(&Self([(values[chosen.clone()].into(), counts)].into()), 1.0));
            let mut groups: Vec<Group> = merged.0.into_iter().map(Group::of).collect();
            groups.sort_by_key(|group| group.values.iter().map(|value| rank(value)).collect::<Vec<_>>());
            let known =
                groups.iter_mut().filter(|group| chosen.len() == 1 && group.values[0] != UNKNOWN).collect::<Vec<_>>();
            let chi_square =
                ChiSquare::of(&known.iter().map(|group| [group.total, group.disagreements]).collect::<Vec<_>>());
            known
                .into_iter()
                .zip(chi_square.iter().flat_map(|test| &test.residuals))
                .for_each(|(group, &residual)| group.residual = Some(residual));
            Breakdown { attributes: attributes[chosen].into(), groups, chi_square }
        };
        singly.chain((attributes.len() > 1).then_some(0..attributes.len())).map(breakdown).collect()
    }
}

/// Classes come in the paper's order, and what is unknown comes last.
fn rank(value: &str) -> usize {
    let known = Class::ALL.iter().map(|class| class.name()).chain(Number::ALL.iter().map(|number| number.name()));
    if value == UNKNOWN { usize::MAX } else { known.take_while(|&name| name != value).count() }
}

/// Where the annotators give different values, the one that sorts first is taken, whoever is first.
fn value<'a>(alignment: &'a Alignment, act: &ComparedMention, name: &str) -> &'a str {
    let own = |(offered, position): (crate::align::ScoredMentions<'a>, Option<u32>)| {
        let (side, id) = (offered.side, offered.mentions[position? as usize]);
        let mention = side.document().mention(id);
        let head = side.traits(id).head.and_then(|head| side.own_extent(&crate::model::Span::at(head).into()));
        let column = side.document().syntax().value(name, head.as_ref().unwrap_or(&mention.extent).span().end - 1);
        mention.attribute(name).or(Some(column)).filter(|value| !value.is_empty())
    };
    match name {
        "class" => act.profile.class.name(),
        "number" => act.profile.number.name(),
        "type" => act.profile.kind.name(),
        _ => alignment.offered().into_iter().zip(act.positions).filter_map(own).min().unwrap_or(UNKNOWN),
    }
}

/// Disagreement by one attribute, or by several at once.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Breakdown {
    /// The attributes.
    pub attributes: Vec<String>,
    /// One group for each combination of their values that occurs.
    pub groups: Vec<Group>,
    /// For one attribute, whether its known values differ in their error rates.
    pub chi_square: Option<ChiSquare>,
}

/// The full noun phrases with some values.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    /// The value of each attribute, or `unknown`.
    pub values: Vec<String>,
    /// Their number. Over several pairs, it is the mean over each document's pairs.
    pub total: f64,
    /// The number on which the annotators disagree.
    pub disagreements: f64,
    /// Disagreements over total.
    pub error_rate: f64,
    /// How far the disagreements exceed those expected, as a Pearson residual.
    pub residual: Option<f64>,
}

impl Group {
    fn of((values, [total, disagreements]): (Vec<String>, [f64; 2])) -> Self {
        Self { values, total, disagreements, error_rate: disagreements / total, residual: None }
    }

    /// Whether no attribute's value is known.
    pub fn is_unknown(&self) -> bool {
        self.values.iter().all(|value| value == UNKNOWN)
    }
}
