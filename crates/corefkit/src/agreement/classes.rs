//! Disagreement on full noun phrases, by semantic class, number or any attribute: Versley's table 2.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;
use serde::Serialize;

use crate::Choice;
use crate::align::{Alignment, ComparedMention, LinkClass, Side};
use crate::grammar::{Class, Number};
use crate::math::ChiSquare;
use crate::model::{MentionId, Span};
use crate::{Both, Party};

const UNKNOWN: &str = "unknown";

/// Some noun phrases, and those of them that are disputed. They are fractions once pairs of annotators are averaged.
#[derive(Clone, Copy, Default)]
struct NounPhrases {
    total: f64,
    disputed: f64,
}

impl NounPhrases {
    fn add(&mut self, other: Self, weight: f64) {
        self.total += weight * other.total;
        self.disputed += weight * other.disputed;
    }
}

/// The noun phrases with each combination of the attributes' values.
#[derive(Clone, Default)]
pub(super) struct ClassCounts {
    by_values: BTreeMap<Vec<String>, NounPhrases>,
}

impl ClassCounts {
    /// Counts the full noun phrases among `mentions` that either annotator put in an entity of two or more.
    pub fn count(alignment: &Alignment, mentions: &[ComparedMention], attributes: &[String]) -> Self {
        let mut counts: HashMap<Vec<&str>, NounPhrases> = HashMap::default();
        // One buffer serves all mentions, and is copied only for a new combination.
        let mut values = Vec::new();
        for mention in mentions.iter().filter(|mention| mention.profile.kind.is_full()) {
            let Both { key: first_links, response: second_links } = alignment.is_linked(mention);
            if !first_links && !second_links {
                continue;
            }
            let is_linked_alike = matches!(mention.class(), LinkClass::NoLink | LinkClass::Same);
            let is_disputed = !is_linked_alike || first_links != second_links;
            let one = NounPhrases { total: 1.0, disputed: f64::from(is_disputed) };
            values.clear();
            values.extend(attributes.iter().map(|name| attribute_value(alignment, mention, name)));
            if let Some(sum) = counts.get_mut(&values) {
                sum.add(one, 1.0);
            } else {
                counts.insert(values.clone(), one);
            }
        }
        let mut by_values = BTreeMap::new();
        for (values, noun_phrases) in counts {
            by_values.insert(values.into_iter().map(String::from).collect(), noun_phrases);
        }
        Self { by_values }
    }

    pub fn add(&mut self, other: &Self, weight: f64) {
        for (values, &noun_phrases) in &other.by_values {
            self.by_values.entry(values.clone()).or_default().add(noun_phrases, weight);
        }
    }

    /// One breakdown for each of the `attributes` that were counted and, if there are several, one for all together.
    pub fn breakdowns(&self, attributes: &[String]) -> Vec<Breakdown> {
        let mut breakdowns = Vec::new();
        for position in 0..attributes.len() {
            let mut breakdown = self.breakdown(attributes, position..position + 1);
            breakdown.test_known_values();
            breakdowns.push(breakdown);
        }
        if attributes.len() > 1 {
            breakdowns.push(self.breakdown(attributes, 0..attributes.len()));
        }
        breakdowns
    }

    /// By just the attributes at the positions `chosen`.
    fn breakdown(&self, attributes: &[String], chosen: Range<usize>) -> Breakdown {
        let mut merged = BTreeMap::<&[String], NounPhrases>::new();
        for (values, &noun_phrases) in &self.by_values {
            merged.entry(&values[chosen.clone()]).or_default().add(noun_phrases, 1.0);
        }
        let mut groups: Vec<Group> =
            merged.into_iter().map(|(values, noun_phrases)| Group::new(values.into(), noun_phrases)).collect();
        groups.sort_by_key(|group| group.values.iter().map(|value| sort_key(value)).collect::<Vec<_>>());
        Breakdown { attributes: attributes[chosen].into(), groups, chi_square: None }
    }
}

/// Classes and numbers come in the paper's order, then other values, and what is unknown comes last.
fn sort_key(value: &str) -> usize {
    if value == UNKNOWN {
        return usize::MAX;
    }
    let classes = Class::ALL.iter().map(|class| class.name());
    let numbers = Number::ALL.iter().map(|number| number.name());
    classes.chain(numbers).take_while(|&name| name != value).count()
}

fn attribute_value<'a>(alignment: &'a Alignment, mention: &ComparedMention, name: &str) -> &'a str {
    match name {
        "class" => mention.profile.class.name(),
        "number" => mention.profile.number.name(),
        "type" => mention.profile.kind.name(),
        _ => {
            let values = Party::BOTH.into_iter().filter_map(|party| {
                let scored = alignment.scored()[party];
                annotated_value(scored.side, scored.mentions[mention.scored[party]?], name)
            });
            // Where the annotators differ, the value that sorts first is taken, so that their order does not matter.
            values.min().unwrap_or(UNKNOWN)
        }
    }
}

/// A mention's attribute `name`, or else the column of that name at its head or, without one, at its last word.
fn annotated_value<'a>(side: &Side<'a>, id: MentionId, name: &str) -> Option<&'a str> {
    let mention = side.document().mention(id);
    let value = mention.attribute(name).unwrap_or_else(|| {
        let head = side.traits(id).head.and_then(|head| side.document_extent(&Span::of_node(head).into()));
        let node = head.as_ref().unwrap_or(&mention.extent).span().last();
        side.document().syntax().value(name, node)
    });
    (!value.is_empty()).then_some(value)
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

impl Breakdown {
    /// Tests whether the error rate differs between the groups, apart from the unknown one.
    fn test_known_values(&mut self) {
        let known: Vec<&mut Group> = self.groups.iter_mut().filter(|group| !group.is_unknown()).collect();
        let counts: Vec<[f64; 2]> = known.iter().map(|group| [group.total, group.disagreements]).collect();
        self.chi_square = ChiSquare::of(&counts);
        if let Some(test) = &self.chi_square {
            for (group, &residual) in known.into_iter().zip(&test.residuals) {
                group.residual = Some(residual);
            }
        }
    }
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
    fn new(values: Vec<String>, NounPhrases { total, disputed }: NounPhrases) -> Self {
        Self { values, total, disagreements: disputed, error_rate: disputed / total, residual: None }
    }

    /// Whether no attribute's value is known.
    pub fn is_unknown(&self) -> bool {
        self.values.iter().all(|value| value == UNKNOWN)
    }
}
