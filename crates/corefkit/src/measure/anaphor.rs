//! The anaphor-level score of the CRAC shared tasks, for zeros and for each type of mention.
//!
//! An anaphor is a mention that is not first in its entity. A key anaphor is missed if it is unmatched
//! or its match is no anaphor, right if an earlier mention of its entity is matched into the same
//! response entity, and otherwise wrongly linked. Any other response anaphor is false.

use super::definition::{Definition, MeasureInput};
use super::ratio::{Hits, RATIO_WIDTH, with_parts};
use super::score::Score;
use crate::align::{ScoredEntityId, ScoredMentionId, Traits};
use crate::grammar::MentionType;
use crate::math::Groups;
use crate::settings::ZeroDivision;
use crate::{Choice, Id, Party, Result};

pub(super) const ZERO: Definition = Definition::ratio("Zero", tally_zeros);

/// The tally is a ratio for all anaphors, and one for each type of mention.
pub(super) const ANAPHOR: Definition = Definition {
    title: "Anaphor",
    width: RATIO_WIDTH * (1 + MentionType::ALL.len()),
    takes_plurals: false,
    is_of_table: false,
    tally: tally_by_type,
    formula,
};

fn tally_zeros(input: &MeasureInput) -> Result<Vec<f64>> {
    Ok(Anaphors::find(input).hits(|traits| traits.is_zero).tally().into())
}

fn tally_by_type(input: &MeasureInput) -> Result<Vec<f64>> {
    let anaphors = Anaphors::find(input);
    let mut tally = Vec::from(anaphors.hits(|_| true).tally());
    for &kind in MentionType::ALL {
        tally.extend(anaphors.hits(|traits| traits.profile.kind == kind).tally());
    }
    Ok(tally)
}

fn formula(tally: &[f64], undefined: ZeroDivision) -> Score {
    with_parts(tally, MentionType::ALL.iter().map(|kind| kind.name()), undefined)
}

struct KeyAnaphor {
    traits: Traits,
    /// None if the anaphor is missed.
    answer: Option<Answer>,
}

/// The response anaphor that matches a key anaphor.
struct Answer {
    traits: Traits,
    is_linked_rightly: bool,
}

struct Anaphors {
    key: Vec<KeyAnaphor>,
    response: Vec<Traits>,
}

impl Anaphors {
    fn find(input: &MeasureInput) -> Self {
        let linking = input.linking;
        // Each response mention's traits, if it is an anaphor.
        let mut response_anaphors = input.traits(Party::Response).map(|&traits| Some(traits));
        for chain in chains(input, Party::Response).iter() {
            response_anaphors[*chain.first().expect("each entity has a mention")] = None;
        }

        let key_traits = input.traits(Party::Key);
        let partners = linking.partners_of_key();
        // For each response entity, the latest key entity that has had a mention matched into it. The key's entities
        // are visited one after the other, so this tells whether the current one has been there before.
        let mut last_visitors = linking.response.sizes.map(|_| None);
        let mut key = Vec::new();
        for (entity, chain) in chains(input, Party::Key).with_ids() {
            for (place_in_chain, &mention) in chain.iter().enumerate() {
                let mut answer = None;
                if let Some(partner) = partners[mention] {
                    let last_visitor = last_visitors[linking.response.entities[partner]].replace(entity);
                    let is_linked_rightly = last_visitor == Some(entity);
                    answer = response_anaphors[partner].map(|traits| Answer { traits, is_linked_rightly });
                }
                if place_in_chain > 0 {
                    key.push(KeyAnaphor { traits: key_traits[mention], answer });
                }
            }
        }
        Self { key, response: response_anaphors.into_iter().flatten().collect() }
    }

    /// For the anaphors for which `is_counted` holds.
    fn hits(&self, is_counted: impl Fn(&Traits) -> bool) -> Hits {
        let given = self.response.iter().filter(|traits| is_counted(traits)).count();
        let mut hits = Hits { given, ..Hits::default() };
        for anaphor in self.key.iter().filter(|anaphor| is_counted(&anaphor.traits)) {
            hits.wanted += 1;
            let Some(answer) = &anaphor.answer else { continue };
            if answer.is_linked_rightly {
                hits.right += 1;
            }
            // An answer to an anaphor that counts is given, even if the response takes it for another type.
            if !is_counted(&answer.traits) {
                hits.given += 1;
            }
        }
        hits
    }
}

/// The mentions of each entity in the official scorer's order, which takes the shorter of two that begin together first.
fn chains(input: &MeasureInput, party: Party) -> Groups<ScoredEntityId, ScoredMentionId> {
    let partition = input.linking.partition(party);
    let mut ordered = Vec::with_capacity(partition.mentions.len());
    for alignment in input.documents {
        let scored = alignment.scored()[party];
        let mut in_document: Vec<ScoredMentionId> = scored.ids().collect();
        in_document.sort_by_key(|&mention| scored.precedence(mention));
        // Under corpus scope, the linking numbers the mentions of all documents through.
        let before = ordered.len();
        ordered.extend(in_document.iter().map(|mention| ScoredMentionId::from_index(before + mention.index())));
    }
    Groups::new(partition.sizes.len(), ordered.iter().map(|&mention| (partition.entities[mention], mention)))
}
