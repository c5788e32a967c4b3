//! Split antecedents, as in the Universal Anaphora scorer (Paun et al. 2023).
//!
//! In "Ann met Bob. They left", the entity of "They" is a *plural* whose *members* are Ann's and Bob's. A plural gains
//! one pseudo-mention that stands for its members. To find how far two pseudo-mentions match, the members of a key
//! plural and those of a response plural are scored against each other, by the measure at hand. Plurals are paired for
//! the greatest total F1, and a pair's scores then count as that fraction of a matched mention.

use foldhash::{HashMap, HashSet};

use super::definition::{Definition, MeasureInput, values};
use super::ratio::RATIO_WIDTH;
use super::score::Ratio;
use crate::align::{Alignment, Linking, Partition, ScoredEntityId};
use crate::id::id_type;
use crate::math::{Edge, Groups, assign};
use crate::model::{Document, EntityId};
use crate::settings::ZeroDivision;
use crate::table::{Credit, Sizes, Table};
use crate::{Both, Id, IdVec, Result};

id_type! {
    /// The place of a plural among those of its side.
    struct PluralId;
}

struct Plural {
    /// Its entity after merging.
    entity: ScoredEntityId,
    /// In order, and as they were numbered before merging.
    members: Vec<ScoredEntityId>,
}

/// The entities of one side, after plurals with the same members have been merged.
struct MergedEntities {
    /// The entity that each one becomes.
    new_ids: IdVec<ScoredEntityId, ScoredEntityId>,
    /// The size of each merged entity, with its pseudo-mention.
    sizes: Sizes,
    plurals: IdVec<PluralId, Plural>,
}

/// An entity's part in a plural.
#[derive(Clone, Copy, Default)]
struct Membership {
    plural: PluralId,
    /// Its id in a table of just that plural's members.
    member: ScoredEntityId,
}

impl MergedEntities {
    fn new(document: &Document, partition: &Partition) -> Self {
        let scored_ids: HashMap<EntityId, ScoredEntityId> =
            partition.origins.with_ids().map(|(entity, &origin)| (origin, entity)).collect();
        let mut merged = Self { new_ids: IdVec::new(), sizes: Sizes::new(), plurals: IdVec::new() };
        let mut by_members: HashMap<Vec<ScoredEntityId>, ScoredEntityId> = HashMap::default();
        for (&origin, &size) in partition.origins.iter().zip(&partition.sizes) {
            let mut members: Vec<ScoredEntityId> = singular_members(document, origin)
                .iter()
                .filter_map(|member| scored_ids.get(member).copied())
                .collect();
            members.sort_unstable();
            let entity = if members.is_empty() {
                merged.sizes.add(0)
            } else {
                *by_members.entry(members.clone()).or_insert_with(|| merged.add_plural(members))
            };
            merged.sizes[entity] += size;
            merged.new_ids.push(entity);
        }
        merged
    }

    /// Adds an entity that has only its pseudo-mention so far.
    fn add_plural(&mut self, members: Vec<ScoredEntityId>) -> ScoredEntityId {
        let entity = self.sizes.add(1);
        self.plurals.push(Plural { entity, members });
        entity
    }

    /// For each entity as it was numbered before merging, the plurals that it is a member of.
    fn memberships(&self) -> Groups<ScoredEntityId, Membership> {
        let mut memberships = Vec::new();
        for (plural, Plural { members, .. }) in self.plurals.with_ids() {
            for (place, &entity) in members.iter().enumerate() {
                memberships.push((entity, Membership { plural, member: ScoredEntityId::from_index(place) }));
            }
        }
        Groups::new(self.new_ids.len(), memberships.into_iter())
    }
}

/// An entity's members, with each plural among them replaced by its members.
fn singular_members(document: &Document, entity: EntityId) -> Vec<EntityId> {
    let mut waiting = document.entities()[entity].members.clone();
    let mut seen = HashSet::default();
    let mut singular = Vec::new();
    while let Some(member) = waiting.pop() {
        if !seen.insert(member) {
            continue;
        }
        match &document.entities()[member].members[..] {
            [] => singular.push(member),
            nested => waiting.extend(nested),
        }
    }
    singular
}

/// The mentions that a member of a key plural shares with a member of a response plural.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MemberCell {
    plurals: Both<PluralId>,
    members: Both<ScoredEntityId>,
    shared: usize,
}

/// A key plural and a response plural whose members share a mention, so that they may be paired.
struct PossiblePair {
    entities: Both<ScoredEntityId>,
    members: Table,
}

/// The plural entities of a key and a response.
pub(super) struct Plurals {
    /// The table of the merged entities, with the pseudo-mentions in its sizes.
    table: Table,
    possible_pairs: Vec<PossiblePair>,
}

impl Plurals {
    /// None if neither side has a plural. `plain` is the table of `alignment`.
    pub fn find(alignment: &Alignment, plain: &Table) -> Option<Self> {
        let linking = &alignment.linking;
        let merged =
            Both::from_fn(|party| MergedEntities::new(alignment.sides()[party].document(), linking.partition(party)));
        if merged.key.plurals.is_empty() && merged.response.plurals.is_empty() {
            return None;
        }
        let possible_pairs = member_cells(&merged, plain)
            .chunk_by(|cell, next| cell.plurals == next.plurals)
            .map(|cells| possible_pair(cells, &merged, linking))
            .collect();
        let matched = linking.pairs.iter().map(|&pair| {
            let entities = linking.entities_of(pair);
            Both::from_fn(|party| merged[party].new_ids[entities[party]])
        });
        let sizes = merged.as_ref().map(|entities| entities.sizes.clone());
        Some(Self { table: Table::new(sizes, matched), possible_pairs })
    }

    /// A measure's tally with the pseudo-mentions. Each ratio in it, such as a class of BLANC, pairs the plurals anew.
    pub fn tally(&self, definition: &Definition, input: &MeasureInput) -> Result<Vec<f64>> {
        let mut member_tallies = Vec::new();
        for pair in &self.possible_pairs {
            member_tallies.push((definition.tally)(&MeasureInput {
                table: &pair.members,
                is_of_members: true,
                ..*input
            })?);
        }
        let mut tally = Vec::new();
        for start in (0..definition.width).step_by(RATIO_WIDTH) {
            let ratios: Vec<Ratio> = member_tallies.iter().map(|tally| ratio_at(tally, start)).collect();
            let table = self.credited_table(&ratios, input)?;
            let whole = (definition.tally)(&MeasureInput { table: &table, ..*input })?;
            tally.extend(&whole[start..start + RATIO_WIDTH]);
        }
        Ok(tally)
    }

    /// The table with a credit for each pair of the best pairing. `ratios` has the scores of each possible pair.
    fn credited_table(&self, ratios: &[Ratio], input: &MeasureInput) -> Result<Table> {
        let edges: Vec<Edge> = self
            .possible_pairs
            .iter()
            .zip(ratios)
            .map(|(pair, ratio)| Edge::between(pair.entities, ratio.f1))
            .collect();
        let rows = self.table.key().sizes().len();
        let columns = self.table.response().sizes().len();
        let mut credits = Vec::new();
        for chosen in assign(rows, columns, &edges, input.monitor)? {
            let Ratio { recall, precision, f1, .. } = ratios[chosen as usize];
            credits.push((self.possible_pairs[chosen as usize].entities, Credit { recall, precision, f1 }));
        }
        Ok(self.table.credited(&credits))
    }
}

/// Sorted, so that those of one pair of plurals stand together.
fn member_cells(merged: &Both<MergedEntities>, plain: &Table) -> Vec<MemberCell> {
    let memberships = merged.as_ref().map(MergedEntities::memberships);
    let mut cells = Vec::new();
    for cell in plain.cells() {
        for key in &memberships.key[cell.key] {
            for response in &memberships.response[cell.response] {
                cells.push(MemberCell {
                    plurals: Both { key: key.plural, response: response.plural },
                    members: Both { key: key.member, response: response.member },
                    shared: cell.shared as usize,
                });
            }
        }
    }
    cells.sort_unstable();
    cells
}

/// From all the `cells` of one pair of plurals.
fn possible_pair(cells: &[MemberCell], merged: &Both<MergedEntities>, linking: &Linking) -> PossiblePair {
    let ids = cells.first().expect("a chunk is not empty").plurals;
    let plurals = Both::from_fn(|party| &merged[party].plurals[ids[party]]);
    let sizes = Both::from_fn(|party| {
        plurals[party].members.iter().map(|&member| linking.partition(party).sizes[member]).collect()
    });
    let matched = cells.iter().flat_map(|cell| std::iter::repeat_n(cell.members, cell.shared));
    PossiblePair { entities: plurals.map(|plural| plural.entity), members: Table::new(sizes, matched) }
}

/// The ratio at `start` of the tally of two plurals' members.
///
/// Where neither plural has a pair of one of BLANC's classes, the other class stands in. With nothing to count at all,
/// the two match fully.
fn ratio_at(tally: &[f64], start: usize) -> Ratio {
    for counts in tally[start..].chunks(RATIO_WIDTH).chain(tally.chunks(RATIO_WIDTH)) {
        let ratio = Ratio::of(values(counts), ZeroDivision::Zero);
        if ratio.wanted() + ratio.given() > 0.0 {
            return ratio;
        }
    }
    Ratio::of([1.0; RATIO_WIDTH], ZeroDivision::Zero)
}
