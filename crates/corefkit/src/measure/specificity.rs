//! Descriptive specificity (D): entities are paired one to one by how alike their names, nominals and
//! pronouns are, and each pair earns its n − 1 links.
//!
//! This is our reading of the outline of Trouilleux et al. 2000 in Popescu-Belis 2002, with our own weights.

use foldhash::HashMap;

use super::definition::{Definition, MeasureInput, sum};
use super::ratio::{Fraction, both_ways};
use crate::align::{Partition, ScoredEntityId, ScoredMentionId, Traits};
use crate::grammar::MentionType;
use crate::math::{Edge, assign};
use crate::{Both, IdVec, Party, Result};

pub(super) const SPECIFICITY: Definition = Definition::ratio("Specificity", tally);

/// Among equally similar pairings, the one with most links wins.
const TIE_BREAK: f64 = 1e-9;

/// How much a mention says of its entity.
#[derive(Clone, Copy)]
enum Level {
    Name,
    Nominal,
    Pronoun,
}

impl Level {
    const ALL: [Self; 3] = [Self::Name, Self::Nominal, Self::Pronoun];

    fn of_mention(traits: &Traits) -> Self {
        match traits.profile.kind {
            MentionType::Name => Self::Name,
            MentionType::Nominal | MentionType::Unknown => Self::Nominal,
            _ => Self::Pronoun,
        }
    }

    fn weight(self) -> f64 {
        match self {
            Self::Name => 0.6,
            Self::Nominal => 0.3,
            Self::Pronoun => 0.1,
        }
    }
}

/// The number of mentions at each level.
#[derive(Clone, Copy, Default)]
struct LevelCounts([f64; Level::ALL.len()]);

impl LevelCounts {
    fn add(&mut self, level: Level) {
        self.0[level as usize] += 1.0;
    }

    fn at(&self, level: Level) -> f64 {
        self.0[level as usize]
    }
}

fn tally(input: &MeasureInput) -> Result<Vec<f64>> {
    let MeasureInput { linking, table, monitor, .. } = *input;
    let mut levels = Both::from_fn(|party: Party| input.traits(party).map(Level::of_mention));
    let mut by_cell: HashMap<Both<ScoredEntityId>, LevelCounts> = HashMap::default();
    for &pair in &linking.pairs {
        // A matched mention has one type: the key's.
        let level = levels.key[pair.key];
        levels.response[pair.response] = level;
        by_cell.entry(linking.entities_of(pair)).or_default().add(level);
    }
    let key = count_by_entity(&linking.key, &levels.key);
    let response = count_by_entity(&linking.response, &levels.response);

    let mut edges = Vec::with_capacity(table.cells().len());
    for cell in table.cells() {
        let similarity = similarity(&key[cell.key], &response[cell.response], &by_cell[&cell.entities()]);
        let bonus = TIE_BREAK * f64::from(cell.shared - 1) / f64::from(table.key().sizes()[cell.key]);
        edges.push(Edge::between(cell.entities(), similarity + bonus));
    }
    let chosen = assign(key.len(), response.len(), &edges, monitor)?;
    let earned = sum(chosen.into_iter().map(|index| f64::from(table.cells()[index as usize].shared - 1)));
    Ok(both_ways(table, |margin| Fraction { earned, possible: margin.links() }))
}

fn count_by_entity(
    partition: &Partition,
    levels: &IdVec<ScoredMentionId, Level>,
) -> IdVec<ScoredEntityId, LevelCounts> {
    let mut counts = partition.sizes.map(|_| LevelCounts::default());
    for (mention, &entity) in partition.entities.with_ids() {
        counts[entity].add(levels[mention]);
    }
    counts
}

/// The weighted mean of the Dice coefficients of two entities, over the levels at which either has a mention.
fn similarity(key: &LevelCounts, response: &LevelCounts, shared: &LevelCounts) -> f64 {
    let mut weighted = 0.0;
    let mut weights = 0.0;
    for level in Level::ALL {
        let mentions = key.at(level) + response.at(level);
        if mentions > 0.0 {
            weighted += level.weight() * 2.0 * shared.at(level) / mentions;
            weights += level.weight();
        }
    }
    weighted / weights
}
