//! The mentions of all annotators of a document, as one list of units.

use super::omissions::Omissions;
use super::panel::AlignedAnnotations;
use crate::align::{Alignment, Side};
use crate::math::place_of_pair;
use crate::model::{Extent, MentionId};

/// What one annotator did with a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub mention: MentionId,
    /// Numbered by first mention.
    pub entity: u32,
    /// Whether the entity is a decision, and not just what a mention has before anyone links it.
    pub is_decided: bool,
}

impl Mark {
    /// The entity, if the annotator has decided on it.
    pub fn decided_entity(self) -> Option<u32> {
        self.is_decided.then_some(self.entity)
    }
}

/// Mentions that match are one unit. Units are in text order.
pub(crate) struct Units<'a> {
    pub sides: &'a [Side<'a>],
    pub parsed: Option<&'a Side<'a>>,
    /// What each side has left out.
    pub omissions: &'a [Omissions],
    /// For each unit, each annotator's mark.
    marks: Vec<Option<Mark>>,
    /// For each unit, the nodes that its first annotator gives it.
    extents: Vec<Extent>,
    /// For each annotator, the size of each entity.
    pub sizes: Vec<Vec<u32>>,
}

impl<'a> Units<'a> {
    /// From the alignments of the panel's pairs, of which there must be one at least.
    ///
    /// Where matching is not transitive, a mention goes with that of the first annotator whom it matches.
    pub fn of(panel: &'a AlignedAnnotations<'a>, alignments: &[Alignment]) -> Self {
        let count = panel.sides.len();
        let partition =
            |side: usize| if side == 0 { &alignments[0].linking.key } else { &alignments[side - 1].linking.response };
        let pair = |a: usize, b: usize| &alignments[place_of_pair(count, [a, b])].linking.pairs;
        let (mut marks, mut extents, mut unit_of) = (Vec::new(), Vec::new(), Vec::<Vec<usize>>::new());
        for side in 0..count {
            let own = partition(side);
            let mark = |at: usize| Some(Mark { mention: own.mentions[at], entity: own.entities[at], is_decided: true });
            let mut units = vec![usize::MAX; own.mentions.len()];
            for (earlier, &(theirs, ours)) in
                (0..side).flat_map(|earlier| pair(earlier, side).iter().map(move |pair| (earlier, pair)))
            {
                let unit = unit_of[earlier][theirs as usize];
                if units[ours as usize] == usize::MAX && marks.get(unit * count + side) == Some(&None) {
                    (units[ours as usize], marks[unit * count + side]) = (unit, mark(ours as usize));
                }
            }
            for (at, unit) in units.iter_mut().enumerate().filter(|(_, unit)| **unit == usize::MAX) {
                *unit = extents.len();
                extents.push((panel.sides[side].extent(own.mentions[at]).clone(), *unit));
                marks.extend((0..count).map(|other| mark(at).filter(|_| other == side)));
            }
            unit_of.push(units);
        }
        let sizes = (0..count).map(|side| partition(side).sizes.clone()).collect();
        extents.sort();
        let marks = extents.iter().flat_map(|&(_, unit)| &marks[unit * count..][..count]).copied().collect();
        let extents = extents.into_iter().map(|(extent, _)| extent).collect();
        Self { sides: &panel.sides, parsed: panel.parsed.as_ref(), omissions: &panel.omissions, marks, extents, sizes }
    }

    pub fn len(&self) -> usize {
        self.extents.len()
    }

    /// For each annotator, `value` for each of their entities.
    pub fn for_entities<T: Clone>(&self, value: T) -> Vec<Vec<T>> {
        self.sizes.iter().map(|sizes| vec![value.clone(); sizes.len()]).collect()
    }

    /// Each annotator's mark.
    pub fn marks(&self, unit: usize) -> &[Option<Mark>] {
        &self.marks[unit * self.sides.len()..][..self.sides.len()]
    }

    /// The annotators who have the unit, with their marks.
    pub fn markers(&self, unit: usize) -> impl Iterator<Item = (usize, Mark)> + Clone + '_ {
        self.marks(unit).iter().enumerate().filter_map(|(side, mark)| Some((side, (*mark)?)))
    }

    /// The first annotator who has the unit, with their mention.
    pub fn first(&self, unit: usize) -> (&'a Side<'a>, MentionId) {
        self.markers(unit).next().map_or((&self.sides[0], 0), |(side, mark)| (&self.sides[side], mark.mention))
    }

    pub fn extent(&self, unit: usize) -> &Extent {
        &self.extents[unit]
    }
}
