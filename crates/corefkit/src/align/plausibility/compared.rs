//! What the checks need to know of how the mentions of two sides match.

use crate::align::alignment::Alignment;
use crate::align::linking::Linking;
use crate::align::scored::identical;
use crate::align::side::Side;
use crate::model::Extent;

/// Two sides of one document. The first is the key, or plays it.
pub(super) struct ComparedSides<'a> {
    pub first: &'a Side<'a>,
    pub second: &'a Side<'a>,
    /// The pairs of mentions that match under the settings.
    pub matched: usize,
    /// The mentions of both sides that were offered for matching.
    pub offered: usize,
    linking: &'a Linking,
}

/// How like the first side's entities the second's are. Singletons do not count: a copy often leaves those out.
pub(super) enum Likeness {
    Same,
    /// It has most of the first's mentions in the same entities, and nothing else.
    Most,
    Different,
}

impl<'a> ComparedSides<'a> {
    pub fn new(alignment: &'a Alignment<'a>) -> Self {
        Self {
            first: &alignment.key,
            second: &alignment.response,
            matched: alignment.linking.pairs.len(),
            offered: alignment.considered,
            linking: &alignment.linking,
        }
    }

    /// How many of `extents`, which are in text order, are those of mentions of the first side.
    pub fn count_in_first<'e>(&'e self, extents: impl Iterator<Item = &'e Extent>) -> usize {
        identical(self.first.mentions().map(|id| self.first.extent(id)), extents).len()
    }

    pub fn likeness(&self) -> Likeness {
        let Some(linked_by_both) = matches_if_entities_correspond(self.linking) else { return Likeness::Different };
        let Linking { key: first, response: second, .. } = self.linking;
        let linked_by_first = first.mentions.len() - first.singletons();
        let linked_by_second = second.mentions.len() - second.singletons();
        if linked_by_both < linked_by_second || 2 * linked_by_both < linked_by_first {
            Likeness::Different
        } else if linked_by_both < linked_by_first {
            Likeness::Most
        } else {
            Likeness::Same
        }
    }
}

/// The number of matched mentions that are no singletons on the second side. None if that side splits an entity of
/// the first, or merges two.
fn matches_if_entities_correspond(linking: &Linking) -> Option<usize> {
    let Linking { key: first, response: second, pairs } = linking;
    // For each entity, the one on the other side that has its first matched mention.
    let mut partners_of_first = first.sizes.map(|_| None);
    let mut partners_of_second = second.sizes.map(|_| None);
    let mut matches = 0;
    for pair in pairs {
        let first_entity = first.entities[pair.key];
        let second_entity = second.entities[pair.response];
        let is_split = *partners_of_first[first_entity].get_or_insert(second_entity) != second_entity;
        let is_merged = *partners_of_second[second_entity].get_or_insert(first_entity) != first_entity;
        if is_split || is_merged {
            return None;
        }
        if second.sizes[second_entity] > 1 {
            matches += 1;
        }
    }
    Some(matches)
}
