//! The mentions that one system links rightly and another wrongly.

use std::collections::BTreeMap;

use super::result::{Contested, Contrast, Treatment};
use crate::align::{Alignment, ComparedMention, ComparedMentionId, ComparedMentions, Quote};
use crate::model::{Extent, MentionId};
use crate::{IdVec, Party};

/// The most mentions that are listed in favour of one system of a pair.
pub const LISTED: usize = 50;

/// One system's mentions in one document, beside the key's.
///
/// Each system shares other coordinates with the key, so a mention is found again by what it is in the key.
pub(super) struct SystemMentions<'a> {
    alignment: &'a Alignment<'a>,
    mentions: ComparedMentions,
    /// For each of the key's mentions, if it is scored.
    by_key_mention: IdVec<MentionId, Option<ComparedMentionId>>,
    /// For the mentions that the key lacks.
    by_key_nodes: BTreeMap<Extent, ComparedMentionId>,
}

impl<'a> SystemMentions<'a> {
    pub fn new(alignment: &'a Alignment<'a>) -> Self {
        let mentions = alignment.compared_mentions();
        let mut by_key_mention = alignment.key.document().mentions().map(|_| None);
        let mut by_key_nodes = BTreeMap::new();
        for (id, mention) in mentions.with_ids() {
            if let Some(in_key) = mention.scored.key {
                by_key_mention[alignment.linking.key.mentions[in_key]] = Some(id);
            } else if let Some(nodes) = alignment.key.document_extent(alignment.extent_of(mention)) {
                by_key_nodes.insert(nodes, id);
            }
        }
        Self { alignment, mentions, by_key_mention, by_key_nodes }
    }

    /// What `other` has for one of this system's mentions.
    fn counterpart<'b>(&self, mention: &ComparedMention, other: &'b Self) -> Option<&'b ComparedMention> {
        let id = match mention.scored.key {
            Some(in_key) => other.by_key_mention[self.alignment.linking.key.mentions[in_key]]?,
            None => *other.by_key_nodes.get(&self.alignment.key.document_extent(self.alignment.extent_of(mention))?)?,
        };
        Some(&other.mentions[id])
    }

    fn quote(&self, mention: &ComparedMention) -> Quote {
        self.alignment.text_side().quote(self.alignment.extent_of(mention))
    }

    /// What `party` makes of `mention`. A right link is shown by the antecedent that makes it so.
    fn treatment(&self, mention: &ComparedMention, party: Party) -> Treatment {
        if mention.scored[party].is_none() {
            return Treatment::Absent;
        }
        match mention.shared_antecedent.or(mention.antecedents[party]) {
            Some(antecedent) => Treatment::Linked(self.quote(&self.mentions[antecedent])),
            None => Treatment::First,
        }
    }
}

/// A mention that one system, the winner, gets right and the other wrong.
struct Win {
    document: String,
    mention: Quote,
    key: Treatment,
    winner: Treatment,
    loser: Treatment,
}

/// What one system makes of the other's errors.
#[derive(Default)]
struct Wins {
    count: usize,
    /// The first [`LISTED`].
    listed: Vec<Win>,
    /// The errors that it makes too.
    shared_errors: usize,
}

impl Wins {
    /// From each system's mentions in each of the key's documents.
    fn find(winner_documents: &[SystemMentions], loser_documents: &[SystemMentions]) -> Self {
        let mut wins = Self::default();
        for (winner, loser) in winner_documents.iter().zip(loser_documents) {
            for error in loser.mentions.iter().filter(|mention| mention.is_linked_differently()) {
                match loser.counterpart(error, winner) {
                    Some(mention) if mention.is_linked_differently() => wins.shared_errors += 1,
                    // Where only shared mentions are scored, this key mention is not scored for the other system.
                    None if error.scored.key.is_some() => {}
                    counterpart => wins.add(winner, counterpart, loser, error),
                }
            }
        }
        wins
    }

    /// Without a `counterpart`, the winner is right in not having the mention.
    fn add(
        &mut self,
        winner: &SystemMentions,
        counterpart: Option<&ComparedMention>,
        loser: &SystemMentions,
        error: &ComparedMention,
    ) {
        self.count += 1;
        if self.listed.len() < LISTED {
            self.listed.push(Win {
                document: loser.alignment.key.document().name.plain(),
                mention: loser.quote(error),
                key: loser.treatment(error, Party::Key),
                winner: counterpart.map_or(Treatment::Absent, |mention| winner.treatment(mention, Party::Response)),
                loser: loser.treatment(error, Party::Response),
            });
        }
    }
}

impl Contrast {
    /// Of the two systems called `names`, from their mentions in each of the key's documents.
    pub(super) fn between(names: &[String; 2], first: &[SystemMentions], second: &[SystemMentions]) -> Self {
        let [first_name, second_name] = names;
        let of_first = Wins::find(first, second);
        let of_second = Wins::find(second, first);
        // The list takes turns, so that its beginning favours neither.
        let mut first_wins = of_first.listed.into_iter();
        let mut second_wins = of_second.listed.into_iter();
        let mut mentions = Vec::new();
        for _ in 0..LISTED {
            if let Some(Win { document, mention, key, winner, loser }) = first_wins.next() {
                mentions.push(Contested {
                    document,
                    mention,
                    right: first_name.clone(),
                    key,
                    systems: [winner, loser],
                });
            }
            if let Some(Win { document, mention, key, winner, loser }) = second_wins.next() {
                mentions.push(Contested {
                    document,
                    mention,
                    right: second_name.clone(),
                    key,
                    systems: [loser, winner],
                });
            }
        }
        Self { only_right: [of_first.count, of_second.count], both_wrong: of_second.shared_errors, mentions }
    }
}
