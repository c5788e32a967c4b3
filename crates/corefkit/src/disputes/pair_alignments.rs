//! The mentions of every pair of sides of one document, matched.

use super::annotations::AlignedAnnotations;
use super::ids::{IdPair, SideId};
use crate::align::{Alignment, Partition};
use crate::math::place_of_pair;
use crate::{Id, Monitor, Result, Settings};

/// The alignment of each pair of sides. These grow with the square of the annotators, so they are kept for one
/// document at a time.
pub(crate) struct PairAlignments<'a> {
    pub annotations: &'a AlignedAnnotations<'a>,
    /// In the order of [`IdPair::all`]. A lone side is aligned with itself, which gives its partition.
    alignments: Vec<Alignment<'a>>,
}

impl<'a> PairAlignments<'a> {
    pub fn new(annotations: &'a AlignedAnnotations<'a>, settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        let mut pairs: Vec<IdPair<SideId>> = IdPair::all(annotations.sides.len()).collect();
        if pairs.is_empty() {
            pairs.push(IdPair { first: SideId::new(0), second: SideId::new(0) });
        }
        let alignments = monitor.map("matching", pairs, |pair| annotations.match_pair(pair, settings, monitor))?;
        Ok(Self { annotations, alignments })
    }

    /// Each pair of different sides, with its alignment.
    pub fn iter(&self) -> impl Iterator<Item = (IdPair<SideId>, &Alignment<'a>)> {
        IdPair::all(self.annotations.sides.len()).zip(&self.alignments)
    }

    /// The first of `pair` must be the earlier side.
    pub fn of_pair(&self, pair: IdPair<SideId>) -> &Alignment<'a> {
        &self.alignments[place_of_pair(self.annotations.sides.len(), [pair.first.index(), pair.second.index()])]
    }

    /// A side's scored mentions and entities, which are the same in all its pairs.
    pub fn partition(&self, side: SideId) -> &Partition {
        // The first alignments are those of the first side with each other one.
        match side.previous() {
            None => &self.alignments[0].linking.key,
            Some(previous) => &self.alignments[previous.index()].linking.response,
        }
    }
}
