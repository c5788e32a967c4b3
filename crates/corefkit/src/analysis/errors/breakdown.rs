//! r-errors and p-errors by what the link is like. Each side's links are described as that side has them.

use std::collections::BTreeMap;

use super::{Breakdown, LinkErrors, Row};
use crate::Choice;
use crate::align::{Alignment, ComparedMention};
use crate::describe::Bin;
use crate::grammar::{Class, MentionType};

const SIZES: [u32; 5] = [2, 3, 6, 11, 51];
const DISTANCES: [u32; 5] = [0, 6, 21, 101, 501];
const FACETS: [&str; 5] = ["type", "types", "class", "entity_size", "distance"];

/// For each facet, the links by the number of their value.
#[derive(Default)]
pub(super) struct Links([BTreeMap<usize, LinkErrors>; FACETS.len()]);

impl Links {
    pub fn of(alignment: &Alignment, acts: &[ComparedMention]) -> Self {
        let mut links = Self::default();
        let bin = |starts: &[u32], value: u32| starts.partition_point(|&start| start <= value).saturating_sub(1);
        let start = |act: &ComparedMention| alignment.extent_of(act).span().start;
        for (act, side) in acts.iter().flat_map(|act| [(act, 0), (act, 1)]) {
            let (Some(antecedent), Some(entity)) = (act.antecedents[side], act.entities[side]) else { continue };
            let (antecedent, kind) = (&acts[antecedent as usize], act.profile.kind as usize);
            let values = [
                kind,
                kind * MentionType::ALL.len() + antecedent.profile.kind as usize,
                act.profile.class as usize,
                bin(&SIZES, alignment.linking.sides()[side].sizes[entity as usize]),
                bin(&DISTANCES, start(act).abs_diff(start(antecedent))),
            ];
            let link = LinkErrors::of_link(side, act.errors()[side]);
            links.0.iter_mut().zip(values).for_each(|(facet, value)| *facet.entry(value).or_default() += link);
        }
        links
    }

    pub fn add(&mut self, other: &Self) {
        for (facet, theirs) in self.0.iter_mut().zip(&other.0) {
            theirs.iter().for_each(|(&value, &acts)| *facet.entry(value).or_default() += acts);
        }
    }

    pub fn total(&self) -> LinkErrors {
        let mut total = LinkErrors::default();
        self.0[0].values().for_each(|&acts| total += acts);
        total
    }

    pub fn breakdowns(&self) -> Vec<Breakdown> {
        let types = MentionType::ALL;
        let labels: [&dyn Fn(usize) -> String; FACETS.len()] = [
            &|value| types[value].to_string(),
            &|value| format!("{} after {}", types[value / types.len()], types[value % types.len()]),
            &|value| Class::ALL[value].to_string(),
            &|value| Bin::all(&SIZES, [])[value].label(),
            &|value| Bin::all(&DISTANCES, [])[value].label(),
        ];
        let breakdown = |facet: usize| Breakdown {
            by: FACETS[facet],
            rows: self.0[facet].iter().map(|(&value, &acts)| Row { value: labels[facet](value), acts }).collect(),
        };
        (0..FACETS.len()).map(breakdown).collect()
    }
}
