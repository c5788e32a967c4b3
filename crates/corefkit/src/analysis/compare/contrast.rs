//! The referring acts that one system gets right and another wrong.

use std::collections::BTreeMap;

use super::{Contested, Contrast, Treatment};
use crate::align::{Alignment, ComparedMention, LinkClass, Quote};
use crate::model::Extent;

/// The most mentions that are listed in favour of one system of a pair.
pub const LISTED: usize = 50;

/// One system's acts in one document. Each system has coordinates of its own, so acts are found by the key's.
pub(super) struct SystemMentions<'a> {
    alignment: Alignment<'a>,
    acts: Vec<ComparedMention>,
    /// The act of each of the key's mentions, if it is scored.
    of_key: Vec<Option<usize>>,
    /// The acts that the key lacks, by the key's nodes.
    extra: BTreeMap<Extent, usize>,
}

fn is_wrong(act: &ComparedMention) -> bool {
    !matches!(act.class(), LinkClass::Same | LinkClass::NoLink)
}

impl<'a> SystemMentions<'a> {
    pub fn of(alignment: Alignment<'a>) -> Self {
        let (acts, mut extra) = (alignment.acts(), BTreeMap::new());
        let mut of_key = vec![None; alignment.key.document().mentions().len()];
        for (number, act) in acts.iter().enumerate() {
            match act.positions[0] {
                Some(at) => of_key[alignment.linking.key.mentions[at as usize] as usize] = Some(number),
                None => extra.extend(alignment.key.own_extent(alignment.extent_of(act)).map(|own| (own, number))),
            }
        }
        Self { alignment, acts, of_key, extra }
    }

    /// What `other` has for one of this system's acts.
    fn counterpart<'b>(&self, act: &ComparedMention, other: &'b Self) -> Option<&'b ComparedMention> {
        let number = match act.positions[0] {
            Some(at) => other.of_key[self.alignment.linking.key.mentions[at as usize] as usize]?,
            None => *other.extra.get(&self.alignment.key.own_extent(self.alignment.extent_of(act))?)?,
        };
        Some(&other.acts[number])
    }

    fn quote(&self, act: &ComparedMention) -> Quote {
        self.alignment.text_side().quote(self.alignment.extent_of(act))
    }

    /// What the key (0) or the response (1) makes of `act`. A right link is shown by the antecedent that makes it so.
    fn treatment(&self, act: &ComparedMention, side: usize) -> Treatment {
        match act.shared_antecedent.or(act.antecedents[side]) {
            _ if act.positions[side].is_none() => Treatment::Absent,
            Some(antecedent) => Treatment::Linked(self.quote(&self.acts[antecedent as usize])),
            None => Treatment::First,
        }
    }
}

impl Contrast {
    /// From each system's acts in each of the key's documents.
    pub(super) fn of(names: &[String; 2], systems: [&[SystemMentions]; 2]) -> Self {
        let (mut contrast, mut listed) = (Self::default(), Vec::new());
        for right in [0, 1] {
            for (winner, loser) in systems[right].iter().zip(systems[1 - right]) {
                for error in loser.acts.iter().filter(|act| is_wrong(act)) {
                    match loser.counterpart(error, winner) {
                        Some(act) if is_wrong(act) => contrast.both_wrong += right,
                        // Under `--mentions shared` this key mention is not scored for the other system.
                        None if error.positions[0].is_some() => {}
                        act => {
                            let rank = contrast.only_right[right];
                            contrast.only_right[right] += 1;
                            listed.extend((rank < LISTED).then_some((rank, right, winner, act, loser, error)));
                        }
                    }
                }
            }
        }
        listed.sort_by_key(|&(rank, ..)| rank);
        for (_, right, winner, act, loser, error) in listed {
            let mut systems =
                [act.map_or(Treatment::Absent, |act| winner.treatment(act, 1)), loser.treatment(error, 1)];
            systems.rotate_left(right);
            contrast.mentions.push(Contested {
                document: loser.alignment.key.document().name.plain(),
                mention: loser.quote(error),
                right: names[right].clone(),
                key: loser.treatment(error, 0),
                systems,
            });
        }
        contrast
    }
}
