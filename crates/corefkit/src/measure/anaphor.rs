//! The anaphor-level score of the CRAC shared tasks, for zeros and for each type of mention.
//!
//! An anaphor is a mention that is not first in its entity. A key anaphor is missed if it is unmatched
//! or its match is no anaphor, right if an earlier mention of its entity is matched into the same
//! response entity, and otherwise wrongly linked. Any other response anaphor is false.

use super::ratio::{parts, ratio};
use super::{Definition, MeasureInput};
use crate::Choice;
use crate::align::{Partition, Traits};
use crate::grammar::MentionType;
use crate::math::Groups;

pub(super) const ZERO: Definition =
    ratio("Zero", |evidence| Ok(Anaphors::of(evidence).tally(|traits| traits.is_zero).into()));

pub(super) const ANAPHOR: Definition = Definition {
    title: "Anaphor",
    width: 4 * (1 + MentionType::ALL.len()),
    takes_plurals: false,
    tally: |evidence| {
        let anaphors = Anaphors::of(evidence);
        let by_type = MentionType::ALL.iter().map(|&kind| anaphors.tally(|traits| traits.profile.kind == kind));
        Ok([anaphors.tally(|_| true)].into_iter().chain(by_type).flatten().collect())
    },
    formula: |tally, undefined| parts(tally, MentionType::ALL.iter().map(|kind| kind.name()), undefined),
};

struct Anaphors {
    /// Each key anaphor: its traits, the response anaphor that matches it, and whether that is linked rightly.
    key: Vec<(Traits, Option<u32>, bool)>,
    /// Each response mention's traits, if it is an anaphor.
    response: Vec<Option<Traits>>,
}

impl Anaphors {
    fn of(evidence: &MeasureInput) -> Self {
        let linking = evidence.linking;
        let [key_traits, response_traits] = evidence.traits();
        // Of mentions that begin together, the official scorer takes the shorter first.
        let chains = |side: usize, partition: &Partition| {
            let mut order = Vec::with_capacity(partition.mentions.len());
            for offered in evidence.documents.iter().map(|alignment| alignment.offered()[side]) {
                let before = order.len();
                order.extend(offered.all());
                order[before..].sort_by_key(|&at| offered.precedence(at));
                order[before..].iter_mut().for_each(|at| *at += before as u32);
            }
            Groups::new(partition.sizes.len(), order.iter().map(|&at| (partition.entities[at as usize], at)))
        };
        let mut response: Vec<_> = response_traits.into_iter().map(Some).collect();
        chains(1, &linking.response).iter().for_each(|chain| response[chain[0] as usize] = None);
        let mut matches = vec![None; key_traits.len()];
        linking.pairs.iter().for_each(|&(k, r)| matches[k as usize] = Some(r));
        // For each response entity, the latest key entity that has a mention matched into it.
        let mut reached_by = vec![usize::MAX; linking.response.sizes.len()];
        let mut key = Vec::new();
        for (entity, chain) in chains(0, &linking.key).iter().enumerate() {
            for (rank, &at) in chain.iter().enumerate() {
                let matched = matches[at as usize];
                let reached = matched.map(|r| {
                    std::mem::replace(&mut reached_by[linking.response.entities[r as usize] as usize], entity)
                });
                let anaphor = matched.filter(|&r| response[r as usize].is_some());
                key.extend((rank > 0).then_some((key_traits[at as usize], anaphor, reached == Some(entity))));
            }
        }
        Self { key, response }
    }

    fn tally(&self, counts: impl Fn(&Traits) -> bool) -> [f64; 4] {
        let (mut right, mut wanted, mut given) =
            (0, 0, self.response.iter().flatten().filter(|traits| counts(traits)).count());
        for &(_, anaphor, is_right) in self.key.iter().filter(|(traits, ..)| counts(traits)) {
            let answer = anaphor.and_then(|r| self.response[r as usize]);
            wanted += 1;
            right += usize::from(answer.is_some() && is_right);
            given += usize::from(answer.is_some_and(|traits| !counts(&traits)));
        }
        [right, wanted, right, given].map(|count| count as f64)
    }
}
