//! r-errors and p-errors by what the link is like. Each side's links are described as that side has them.

use std::collections::BTreeMap;

use super::result::{Breakdown, LinkErrors, Row};
use crate::Party;
use crate::align::{Alignment, ComparedMention, ComparedMentions};
use crate::describe::Bin;
use crate::grammar::{Class, MentionType};

/// Where each bin of entity sizes begins, and each bin of distances in words.
const SIZE_BINS: [u32; 5] = [2, 3, 6, 11, 51];
const DISTANCE_BINS: [u32; 5] = [0, 6, 21, 101, 501];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TypePair {
    anaphor: MentionType,
    antecedent: MentionType,
}

/// The links of some documents, counted by each of their properties.
#[derive(Default)]
pub(super) struct LinkBreakdown {
    by_type: BTreeMap<MentionType, LinkErrors>,
    by_types: BTreeMap<TypePair, LinkErrors>,
    by_class: BTreeMap<Class, LinkErrors>,
    by_size_bin: BTreeMap<usize, LinkErrors>,
    by_distance_bin: BTreeMap<usize, LinkErrors>,
}

impl LinkBreakdown {
    /// Of one document.
    pub fn count(alignment: &Alignment, mentions: &ComparedMentions) -> Self {
        let mut breakdown = Self::default();
        for anaphor in mentions {
            for party in Party::BOTH {
                if let Some(antecedent) = anaphor.antecedents[party] {
                    breakdown.count_link(alignment, party, anaphor, &mentions[antecedent]);
                }
            }
        }
        breakdown
    }

    fn count_link(
        &mut self,
        alignment: &Alignment,
        party: Party,
        anaphor: &ComparedMention,
        antecedent: &ComparedMention,
    ) {
        let entity = anaphor.entities[party].expect("a side that links a mention has it");
        let size = alignment.linking.partition(party).sizes[entity];
        let distance = alignment.extent_of(anaphor).span().start.abs_diff(alignment.extent_of(antecedent).span().start);
        let types = TypePair { anaphor: anaphor.profile.kind, antecedent: antecedent.profile.kind };

        let link = LinkErrors::of_link(party, anaphor.has_unshared_link(party));
        *self.by_type.entry(anaphor.profile.kind).or_default() += link;
        *self.by_types.entry(types).or_default() += link;
        *self.by_class.entry(anaphor.profile.class).or_default() += link;
        *self.by_size_bin.entry(bin_of(size, &SIZE_BINS)).or_default() += link;
        *self.by_distance_bin.entry(bin_of(distance, &DISTANCE_BINS)).or_default() += link;
    }

    pub fn add(&mut self, other: &Self) {
        add_counts(&mut self.by_type, &other.by_type);
        add_counts(&mut self.by_types, &other.by_types);
        add_counts(&mut self.by_class, &other.by_class);
        add_counts(&mut self.by_size_bin, &other.by_size_bin);
        add_counts(&mut self.by_distance_bin, &other.by_distance_bin);
    }

    pub fn total(&self) -> LinkErrors {
        let mut total = LinkErrors::default();
        for &links in self.by_type.values() {
            total += links;
        }
        total
    }

    pub fn tables(&self) -> Vec<Breakdown> {
        let size_bins = Bin::all(&SIZE_BINS, []);
        let distance_bins = Bin::all(&DISTANCE_BINS, []);
        vec![
            table("type", &self.by_type, MentionType::to_string),
            table("types", &self.by_types, |types| format!("{} after {}", types.anaphor, types.antecedent)),
            table("class", &self.by_class, Class::to_string),
            table("entity_size", &self.by_size_bin, |&bin| size_bins[bin].label()),
            table("distance", &self.by_distance_bin, |&bin| distance_bins[bin].label()),
        ]
    }
}

fn bin_of(value: u32, starts: &[u32]) -> usize {
    starts.iter().rposition(|&start| start <= value).expect("no link is below the first bin")
}

fn add_counts<K: Ord + Copy>(sums: &mut BTreeMap<K, LinkErrors>, terms: &BTreeMap<K, LinkErrors>) {
    for (&value, &links) in terms {
        *sums.entry(value).or_default() += links;
    }
}

fn table<K>(by: &'static str, counts: &BTreeMap<K, LinkErrors>, label: impl Fn(&K) -> String) -> Breakdown {
    Breakdown { by, rows: counts.iter().map(|(value, &links)| Row { value: label(value), links }).collect() }
}
