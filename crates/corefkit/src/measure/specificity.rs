//! Descriptive specificity (D): entities are paired one to one by how alike their names, nominals and
//! pronouns are, and each pair earns its n − 1 links.
//!
//! This is our reading of the outline of Trouilleux et al. 2000 in Popescu-Belis 2002, with our own weights.

use foldhash::HashMap;

use super::ratio::{ratio, sum};
use super::{Definition, MeasureInput};
use crate::Result;
use crate::grammar::MentionType;
use crate::math::{Edge, assign};

pub(super) const SPECIFICITY: Definition = ratio("Specificity", tally);

/// Of names, nominals and pronouns.
const WEIGHTS: [f64; 3] = [0.6, 0.3, 0.1];

/// Among equally similar pairings, the one with most links wins.
const TIE_BREAK: f64 = 1e-9;

fn tally(evidence: &MeasureInput) -> Result<Vec<f64>> {
    let (linking, table) = (evidence.linking, evidence.table);
    let level = |traits: crate::align::Traits| match traits.profile.kind {
        MentionType::Name => 0,
        MentionType::Nominal | MentionType::Unknown => 1,
        _ => 2,
    };
    let [key_levels, mut response_levels] =
        evidence.traits().map(|traits| traits.into_iter().map(level).collect::<Vec<usize>>());
    let mut shared: HashMap<(u32, u32), [f64; 3]> = HashMap::default();
    for &(k, r) in &linking.pairs {
        // A matched mention has one type: the key's.
        response_levels[r as usize] = key_levels[k as usize];
        shared.entry((linking.key.entities[k as usize], linking.response.entities[r as usize])).or_default()
            [key_levels[k as usize]] += 1.0;
    }
    let [key, response] =
        [(&linking.key, key_levels), (&linking.response, response_levels)].map(|(partition, levels)| {
            let mut counts = vec![[0.0; 3]; partition.sizes.len()];
            partition.entities.iter().zip(levels).for_each(|(&entity, level)| counts[entity as usize][level] += 1.0);
            counts
        });
    let edge = |cell: &crate::table::Cell| {
        let (both, k, r) =
            (shared[&(cell.key, cell.response)], key[cell.key as usize], response[cell.response as usize]);
        let levels = || (0..WEIGHTS.len()).filter(|&level| k[level] + r[level] > 0.0);
        let dice = sum(levels().map(|level| WEIGHTS[level] * 2.0 * both[level] / (k[level] + r[level])));
        let bonus = TIE_BREAK * f64::from(cell.shared - 1) / table.key().sizes()[cell.key as usize] as f64;
        Edge { row: cell.key, column: cell.response, weight: dice / sum(levels().map(|level| WEIGHTS[level])) + bonus }
    };
    let chosen =
        assign(key.len(), response.len(), &table.cells().iter().map(edge).collect::<Vec<_>>(), evidence.monitor)?;
    let links = sum(chosen.into_iter().map(|index| f64::from(table.cells()[index as usize].shared - 1)));
    evidence.both_ways(|side| [links, side.links()])
}
