//! What a measure consists of, and what it is given.

use super::score::Score;
use crate::align::{Alignment, Linking, ScoredMentionId, Traits};
use crate::settings::ZeroDivision;
use crate::table::Table;
use crate::{IdVec, Monitor, Party, Result};

/// How a measure is computed.
pub(super) struct Definition {
    /// What tables call it.
    pub title: &'static str,
    /// The number of values in its tally.
    pub width: usize,
    /// Whether it counts the pseudo-mentions of split antecedents. Its tally must then consist of ratios.
    pub takes_plurals: bool,
    /// Whether the two partitions are all that it needs, so that `errors` and `audit` can try it on made-up responses.
    /// False is always safe.
    pub is_of_table: bool,
    /// The values of one document. Those of several documents are added up one by one.
    pub tally: fn(&MeasureInput) -> Result<Vec<f64>>,
    /// The score, from the sum of the tallies.
    pub formula: fn(&[f64], ZeroDivision) -> Score,
}

/// What a measure may look at. Most need only the table.
#[derive(Clone, Copy)]
pub(super) struct MeasureInput<'a> {
    pub table: &'a Table,
    pub linking: &'a Linking,
    /// The document behind the linking; under corpus scope, all that it joins. There are none for a made-up response.
    pub documents: &'a [Alignment<'a>],
    /// Whether the table is of the members of two plural entities.
    pub is_of_members: bool,
    pub monitor: &'a dyn Monitor,
}

impl MeasureInput<'_> {
    /// The traits of each of the linking's mentions on one side.
    pub fn traits(&self, party: Party) -> IdVec<ScoredMentionId, Traits> {
        let mut traits = IdVec::new();
        for alignment in self.documents {
            let scored = alignment.scored()[party];
            traits.extend(scored.ids().map(|mention| scored.traits(mention)));
        }
        traits
    }
}

/// The first values of a tally as an array, so that a formula can name them.
pub(super) fn values<const N: usize>(tally: &[f64]) -> [f64; N] {
    *tally.first_chunk().expect("a tally is as wide as its definition says")
}

/// Unlike `Iterator::sum`, this is 0 for no terms, and never −0.
pub(super) fn sum(terms: impl IntoIterator<Item = f64>) -> f64 {
    terms.into_iter().fold(0.0, |sum, term| sum + term)
}
