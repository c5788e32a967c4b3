//! Split antecedents, as in the Universal Anaphora scorer (Paun et al. 2023).
//!
//! A plural entity gains one pseudo-mention that stands for its set of members. Key and response sets
//! are scored against each other by the measure at hand, and paired for the greatest total F1. A pair's
//! scores then count as that fraction of a matched mention.

use foldhash::{HashMap, HashSet};

use super::ratio::values;
use super::{Definition, MeasureInput, Ratio};
use crate::Result;
use crate::align::{Alignment, Partition};
use crate::math::{Edge, Groups, assign};
use crate::model::Document;
use crate::settings::ZeroDivision;
use crate::table::{Credit, Table};

/// The plural entities of one side, with those that have equal sets of members merged.
struct Sets {
    /// The entity that each one becomes.
    merged: Vec<u32>,
    /// The size of each merged entity, with its pseudo-mention.
    sizes: Vec<u32>,
    /// Each plural entity, as merged, with its members, in order and as they were numbered before.
    sets: Vec<(u32, Vec<u32>)>,
}

impl Sets {
    fn of(document: &Document, partition: &Partition) -> Self {
        let numbers: HashMap<u32, u32> = partition.origins.iter().copied().zip(0..).collect();
        let (mut merged, mut sizes, mut sets) = (Vec::new(), Vec::new(), Vec::new());
        let mut known: HashMap<Vec<u32>, u32> = HashMap::default();
        for (&origin, &size) in partition.origins.iter().zip(&partition.sizes) {
            let mut members: Vec<u32> =
                singular_members(document, origin).iter().filter_map(|member| numbers.get(member).copied()).collect();
            members.sort_unstable();
            let next = sizes.len() as u32;
            let entity = if members.is_empty() { next } else { *known.entry(members.clone()).or_insert(next) };
            if entity == next {
                sizes.push(u32::from(!members.is_empty()));
                sets.extend((!members.is_empty()).then_some((entity, members)));
            }
            sizes[entity as usize] += size;
            merged.push(entity);
        }
        Self { merged, sizes, sets }
    }
}

/// An entity's members, with plural ones replaced by their own.
fn singular_members(document: &Document, entity: u32) -> Vec<u32> {
    let members = |entity: u32| &document.entities()[entity as usize].members;
    let (mut waiting, mut seen, mut singular) = (members(entity).clone(), HashSet::default(), Vec::new());
    while let Some(member) = waiting.pop() {
        if seen.insert(member) {
            waiting.extend(members(member));
            singular.extend(members(member).is_empty().then_some(member));
        }
    }
    singular
}

/// The plural entities of a key and a response.
pub(crate) struct Plurals {
    /// The table with pseudo-mentions in its sizes.
    table: Table,
    /// For each key and response set that share a mention, their entities and the table of their members.
    rivals: Vec<(u32, u32, Table)>,
}

impl Plurals {
    /// Nothing if neither side has a plural entity.
    pub fn of(alignment: &Alignment, plain: &Table) -> Option<Self> {
        let linking = &alignment.linking;
        let key = Sets::of(alignment.key.document(), &linking.key);
        let response = Sets::of(alignment.response.document(), &linking.response);
        if key.sets.is_empty() && response.sets.is_empty() {
            return None;
        }
        let sets_with = |side: &Sets| {
            let memberships = (0..)
                .zip(&side.sets)
                .flat_map(|(set, (_, members))| (0..).zip(members).map(move |(at, &member)| (member, (set, at))));
            Groups::<u32, (usize, u32)>::new(side.merged.len(), memberships)
        };
        let (key_sets, response_sets) = (sets_with(&key), sets_with(&response));
        let mut shared = Vec::new();
        for cell in plain.cells() {
            for (&(k, row), &(r, column)) in
                key_sets[cell.key].iter().flat_map(|k| response_sets[cell.response].iter().map(move |r| (k, r)))
            {
                shared.push((k, r, row, column, cell.shared as usize));
            }
        }
        shared.sort_unstable();
        let rival = |cells: &[(usize, usize, u32, u32, usize)]| {
            let ((k, key_members), (r, response_members)) = (&key.sets[cells[0].0], &response.sets[cells[0].1]);
            let sizes = |members: &[u32], partition: &Partition| {
                members.iter().map(|&member| partition.sizes[member as usize]).collect()
            };
            let matched = cells.iter().flat_map(|&(.., row, column, count)| std::iter::repeat_n((row, column), count));
            (*k, *r, Table::new(sizes(key_members, &linking.key), sizes(response_members, &linking.response), matched))
        };
        let rivals = shared.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(rival).collect();
        let entities = |&(k, r): &(u32, u32)| {
            (
                key.merged[linking.key.entities[k as usize] as usize],
                response.merged[linking.response.entities[r as usize] as usize],
            )
        };
        Some(Self {
            table: Table::new(key.sizes.clone(), response.sizes.clone(), linking.pairs.iter().map(entities)),
            rivals,
        })
    }

    /// A measure's tally with the pseudo-mentions. Each ratio in it, such as a class of BLANC, pairs the sets anew.
    pub(super) fn tally(&self, definition: &Definition, evidence: &MeasureInput) -> Result<Vec<f64>> {
        let of_members = |(.., table): &(u32, u32, Table)| {
            (definition.tally)(&MeasureInput { table, is_of_members: true, ..*evidence })
        };
        let inner = self.rivals.iter().map(of_members).collect::<Result<Vec<_>>>()?;
        let mut tally = Vec::new();
        for start in (0..definition.width).step_by(4) {
            let ratios: Vec<Ratio> = inner.iter().map(|tally| ratio_at(tally, start)).collect();
            let edges: Vec<Edge> = self
                .rivals
                .iter()
                .zip(&ratios)
                .map(|(&(row, column, _), ratio)| Edge { row, column, weight: ratio.f1 })
                .collect();
            let chosen =
                assign(self.table.key().sizes().len(), self.table.response().sizes().len(), &edges, evidence.monitor)?;
            let credit = |index: u32| {
                let (Edge { row, column, .. }, Ratio { recall, precision, f1, .. }) =
                    (edges[index as usize], ratios[index as usize]);
                (row, column, Credit { recall, precision, f1 })
            };
            let table = self.table.credited(chosen.into_iter().map(credit));
            tally.extend(&(definition.tally)(&MeasureInput { table: &table, ..*evidence })?[start..start + 4]);
        }
        Ok(tally)
    }
}

/// The ratio at `start` of a tally. Where neither set has a pair of BLANC's class, the other class stands in.
fn ratio_at(tally: &[f64], start: usize) -> Ratio {
    let counted = tally[start..].chunks(4).chain(tally.chunks(4)).find(|counts| counts[1] + counts[3] > 0.0);
    Ratio::of(counted.map_or([1.0; 4], values), ZeroDivision::Zero)
}
