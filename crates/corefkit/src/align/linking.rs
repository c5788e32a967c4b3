//! Two partitions of mentions, and which mentions they share.

use super::partition::{Partition, ScoredEntityId, ScoredMentionId};
use super::table::Table;
use crate::{Both, IdVec, Party};

/// A key mention and a response mention.
pub type MentionPair = Both<ScoredMentionId>;

/// A key and a response, reduced to what the partition measures need.
#[derive(Clone, Debug, Default)]
pub struct Linking {
    /// The key's mentions and entities.
    pub key: Partition,
    /// The response's mentions and entities.
    pub response: Partition,
    /// The mentions that match, in the key's order. No mention is in two pairs.
    pub pairs: Vec<MentionPair>,
}

impl Linking {
    /// The key's or the response's mentions and entities.
    #[inline]
    pub fn partition(&self, party: Party) -> &Partition {
        match party {
            Party::Key => &self.key,
            Party::Response => &self.response,
        }
    }

    /// The entities of a pair's two mentions.
    #[inline]
    pub fn entities_of(&self, pair: MentionPair) -> Both<ScoredEntityId> {
        Both { key: self.key.entities[pair.key], response: self.response.entities[pair.response] }
    }

    /// For each key mention, the response mention that it matches.
    pub(crate) fn partners_of_key(&self) -> IdVec<ScoredMentionId, Option<ScoredMentionId>> {
        let mut partners = self.key.mentions.map(|_| None);
        for pair in &self.pairs {
            partners[pair.key] = Some(pair.response);
        }
        partners
    }

    /// Without the mentions that only one side has.
    pub(crate) fn shared(&self) -> Self {
        let subsets = Both::from_fn(|party| self.partition(party).subset(self.pairs.iter().map(|pair| pair[party])));
        let mut pairs = Vec::with_capacity(self.pairs.len());
        for pair in &self.pairs {
            pairs.push(Both::from_fn(|party| subsets[party].new_ids[pair[party]].expect("a matched mention is kept")));
        }
        Self { key: subsets.key.partition, response: subsets.response.partition, pairs }
    }

    /// Counts the matched mentions by key and response entity.
    pub fn table(&self) -> Table {
        let sizes = Both { key: self.key.sizes.clone(), response: self.response.sizes.clone() };
        Table::new(sizes, self.pairs.iter().map(|&pair| self.entities_of(pair)))
    }
}
