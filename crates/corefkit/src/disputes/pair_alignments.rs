//! The mentions of every pair of sides of one document, matched.

use super::annotations::AlignedAnnotations;
use super::ids::{IdPair, SideId};
use crate::align::{Alignment, Partition, Side};
use crate::math::place_of_pair;
use crate::{Id, Monitor, Result, Settings};

/// The alignment of each pair of sides. These grow with the square of the annotators, so they are kept for one
/// document at a time.
pub(crate) struct PairAlignments<'a> {
    pub annotations: &'a AlignedAnnotations<'a>,
    /// In the order of [`IdPair::all`]. A lone side is aligned with itself, which gives its partition.
    alignments: Vec<Alignment<'a>>,
}

/// Two sides, on the part of the document that both have done.
pub(crate) struct CommonPart<'a> {
    pub sides: IdPair<SideId>,
    /// Those in the part.
    pub markables: Option<Side<'a>>,
    on_whole: &'a Alignment<'a>,
    /// None if both have done everything.
    on_part: Option<Alignment<'a>>,
}

impl<'a> CommonPart<'a> {
    pub fn alignment(&self) -> &Alignment<'a> {
        self.on_part.as_ref().unwrap_or(self.on_whole)
    }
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

    /// Each pair of different sides, matched again if one of them has not finished.
    pub fn common_parts(&self, settings: &Settings, monitor: &dyn Monitor) -> Result<Vec<CommonPart<'_>>> {
        let mut parts = Vec::new();
        for (sides, on_whole) in self.iter() {
            parts.push(match self.annotations.common_part(sides) {
                Some(part) => {
                    let only_pair = IdPair { first: SideId::new(0), second: SideId::new(1) };
                    let on_part = Some(part.match_pair(only_pair, settings, monitor)?);
                    CommonPart { sides, markables: part.markables, on_whole, on_part }
                }
                None => CommonPart { sides, markables: self.annotations.markables.clone(), on_whole, on_part: None },
            });
        }
        Ok(parts)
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
