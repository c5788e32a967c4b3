//! Krippendorff's alpha, where an annotator's value for a mention is the set of mentions in its entity.
//!
//! No pairs of values are visited. Sets from entities that share no unit are disjoint, and for two
//! entities that do, the distances take a few values that follow from their sizes and their overlap.

use rand::seq::SliceRandom;
use serde::Serialize;

use super::AgreeOptions;
use super::units::Units;
use crate::choice::choice;
use crate::math::{Groups, draws, generator, interval, replicates};
use crate::settings::Mentions;
use crate::{Monitor, Result};

const RESAMPLES: usize = 10_000;

choice! {
    /// How far apart two sets of mentions are. J is their Jaccard similarity, and M is 2/3 if one
    /// holds the other, 1/3 if they overlap, and else 0.
    #[derive(Default)]
    pub enum Distance {
        /// 1 − J·M, as in NLTK.
        #[default]
        Masi = "masi",
        /// 1 − J.
        Jaccard = "jaccard",
        /// 1 − the Dice coefficient.
        Dice = "dice",
        /// 1 − M.
        Passonneau = "passonneau",
        /// 1 unless they are equal.
        Nominal = "nominal",
    }
}

impl Distance {
    /// Between sets of `x` and `y` mentions that have `shared` in common.
    pub fn between(self, x: f64, y: f64, shared: f64) -> f64 {
        if x == shared && y == shared {
            return 0.0;
        }
        let jaccard = shared / (x + y - shared);
        let monotonicity = if shared == x.min(y) { 2.0 / 3.0 } else { f64::from(shared > 0.0) / 3.0 };
        1.0 - match self {
            Self::Masi => jaccard * monotonicity,
            Self::Jaccard => jaccard,
            Self::Dice => 2.0 * shared / (x + y),
            Self::Passonneau => monotonicity,
            Self::Nominal => 0.0,
        }
    }
}

choice! {
    /// Whether a mention is in its own set.
    #[derive(Default)]
    pub enum Chains {
        /// It is not, so sets overlap only where annotators agree on a link.
        #[default]
        Exclusive = "exclusive",
        /// It is, so sets always overlap, and even shuffled annotations score.
        Inclusive = "inclusive",
    }
}

/// Krippendorff's alpha, with what it rests on.
#[derive(Clone, Debug, Serialize)]
pub struct Alpha {
    /// 1 − observed / expected; none if no disagreement is expected.
    pub value: Option<f64>,
    /// The 95% bootstrap interval over documents; none for one document.
    pub interval: Option<[f64; 2]>,
    /// For inclusive chains, the alpha of the same annotations with their mentions shuffled.
    pub shuffled: Option<f64>,
    /// The number of units.
    pub units: usize,
    /// The disagreement that is observed, summed over documents.
    pub observed: f64,
    /// The disagreement that chance would give, likewise.
    pub expected: f64,
    /// The distance between sets.
    pub distance: Distance,
    /// Whether a mention is in its own set.
    pub chains: Chains,
}

/// Observed and expected disagreement. They add up over documents, whose entities can never coincide.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Disagreement {
    observed: f64,
    expected: f64,
}

impl Disagreement {
    pub fn alpha(self) -> Option<f64> {
        (self.expected > 1e-9).then(|| 1.0 - self.observed / self.expected)
    }
}

impl std::ops::AddAssign for Disagreement {
    fn add_assign(&mut self, term: Self) {
        self.observed += term.observed;
        self.expected += term.expected;
    }
}

impl std::iter::Sum for Disagreement {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let mut sum = Self::default();
        for term in terms {
            sum += term;
        }
        sum
    }
}

/// What one document gives.
pub(super) struct DocumentAlpha {
    pub all: Disagreement,
    /// Without each of its annotators.
    pub without: Vec<Disagreement>,
    shuffled: Disagreement,
    pub units: usize,
}

impl DocumentAlpha {
    pub fn empty(annotators: usize) -> Self {
        let nothing = Disagreement::default();
        Self { all: nothing, without: vec![nothing; annotators], shuffled: nothing, units: 0 }
    }

    /// Adds a `part` that the annotators at the positions `team` have done.
    pub fn add_part(&mut self, part: &Self, team: &[usize]) {
        self.all += part.all;
        self.shuffled += part.shuffled;
        self.units += part.units;
        for (side, without) in self.without.iter_mut().enumerate() {
            let position = team.iter().position(|&member| member == side);
            *without += position.map_or(part.all, |position| part.without[position]);
        }
    }

    pub fn of(units: &Units, mentions: Mentions, options: &AgreeOptions, document: usize) -> Self {
        let everyone: Vec<usize> = (0..units.sides.len()).collect();
        let mut values = Values::of(units, &everyone, mentions);
        let sums = values.sums(options);
        let without = |left_out: usize| match mentions {
            // The units that go with an annotator are singletons for all the others, so no set changes.
            Mentions::All => {
                let is_lost = |&&unit: &&usize| !is_unit(units, unit, |side| side != left_out, mentions);
                sums.disagreement(Some(left_out), values.units.iter().filter(is_lost).count() as f64)
            }
            Mentions::Shared => {
                let others: Vec<usize> = everyone.iter().copied().filter(|&side| side != left_out).collect();
                Values::of(units, &others, mentions).sums(options).disagreement(None, 0.0)
            }
        };
        let without = everyone
            .iter()
            .map(|&side| if everyone.len() > 2 { without(side) } else { Disagreement::default() })
            .collect();
        let shuffled = (options.chains == Chains::Inclusive).then(|| {
            values.shuffle(options.seed, document);
            values.sums(options).disagreement(None, 0.0)
        });
        Self {
            all: sums.disagreement(None, 0.0),
            without,
            shuffled: shuffled.unwrap_or_default(),
            units: values.units.len(),
        }
    }
}

impl Alpha {
    pub(super) fn of(documents: &[&DocumentAlpha], options: &AgreeOptions, monitor: &dyn Monitor) -> Result<Self> {
        // Side by side they stay in the cache.
        let parts: Vec<Disagreement> = documents.iter().map(|document| document.all).collect();
        let total: Disagreement = parts.iter().copied().sum();
        let resample = |alphas: &mut Vec<f64>, replicate| {
            alphas.extend(
                draws(parts.len(), options.seed, replicate).map(|drawn| parts[drawn]).sum::<Disagreement>().alpha(),
            );
        };
        let mut alphas =
            replicates(if documents.len() > 1 { RESAMPLES } else { 0 }, monitor, Vec::new, resample)?.concat();
        Ok(Self {
            value: total.alpha(),
            interval: interval(&mut alphas),
            shuffled: documents.iter().map(|document| document.shuffled).sum::<Disagreement>().alpha(),
            units: documents.iter().map(|document| document.units).sum(),
            observed: total.observed,
            expected: total.expected,
            distance: options.distance,
            chains: options.chains,
        })
    }
}

/// Whether two of the annotators who count marked it or, on all mentions, one put it in an entity of two or more.
fn is_unit(units: &Units, unit: usize, counts: impl Fn(usize) -> bool, mentions: Mentions) -> bool {
    let mut markers = units.markers(unit).filter(|&(side, _)| counts(side));
    markers.next().is_some_and(|(side, mark)| {
        markers.next().is_some() || mentions == Mentions::All && units.sizes[side][mark.entity as usize] > 1
    })
}

/// Each annotator's entity for each of alpha's units.
struct Values {
    units: Vec<usize>,
    /// None is missing data. On all mentions, a unit that an annotator lacks is a singleton instead.
    entities: Vec<Vec<Option<u32>>>,
}

/// The distances within and between the values of each pair of annotators, an annotator and themself included.
struct Sums {
    /// For each ordered pair: the distances within units, each over m − 1; and how far all distances
    /// fall short of what they would be if no two entities shared a unit.
    pairs: Vec<Vec<(f64, f64)>>,
    /// For each annotator: the empty sets, and all values.
    counts: Vec<(f64, f64)>,
    distance: Distance,
    is_inclusive: bool,
}

impl Values {
    fn of(units: &Units, sides: &[usize], mentions: Mentions) -> Self {
        let kept: Vec<usize> =
            (0..units.len()).filter(|&unit| is_unit(units, unit, |side| sides.contains(&side), mentions)).collect();
        let entities = |&side: &usize| {
            let mut fresh = (units.sizes[side].len() as u32..).filter(|_| mentions == Mentions::All).take(kept.len());
            let mut lacking = || if mentions == Mentions::All { fresh.next() } else { None };
            kept.iter().map(|&unit| units.marks(unit)[side].map(|mark| mark.entity).or_else(&mut lacking)).collect()
        };
        Self { entities: sides.iter().map(entities).collect(), units: kept }
    }

    fn shuffle(&mut self, seed: u64, document: usize) {
        let mut generator = generator(seed, u64::MAX - document as u64);
        for entities in &mut self.entities {
            let mut present: Vec<u32> = entities.iter().flatten().copied().collect();
            present.shuffle(&mut generator);
            entities.iter_mut().flatten().zip(present).for_each(|(entity, shuffled)| *entity = shuffled);
        }
    }

    fn sums(&self, options: &AgreeOptions) -> Sums {
        let (distance, is_inclusive) = (options.distance, options.chains == Chains::Inclusive);
        let weight = |unit: usize| {
            1.0 / (self.entities.iter().filter(|entities| entities[unit].is_some()).count().max(2) - 1) as f64
        };
        let weights: Vec<f64> = (0..self.units.len()).map(weight).collect();
        let members = |entities: &Vec<Option<u32>>| {
            let count = entities.iter().flatten().max().map_or(0, |&last| last as usize + 1);
            Groups::new(count, (0u32..).zip(entities).filter_map(|(unit, entity)| Some(((*entity)?, unit))))
        };
        let members: Vec<Groups<u32, u32>> = self.entities.iter().map(members).collect();
        let mut pairs = vec![vec![(0.0, 0.0); members.len()]; members.len()];
        for (b, theirs) in members.iter().enumerate() {
            let mut cells = vec![(0.0, 0.0); theirs.iter().len()];
            for (a, ours) in members.iter().enumerate().take(b + 1) {
                let (mut within, mut shortfall) = (0.0, 0.0);
                for entity in ours.iter() {
                    let others = entity
                        .iter()
                        .filter_map(|&unit| Some((self.entities[b][unit as usize]?, weights[unit as usize])));
                    others.clone().for_each(|(other, weight)| {
                        cells[other as usize] = (cells[other as usize].0 + 1.0, cells[other as usize].1 + weight)
                    });
                    for (other, _) in others {
                        let (shared, weight) = std::mem::take(&mut cells[other as usize]);
                        if shared > 0.0 {
                            let [inside, saved] = overlapping(
                                entity.len() as f64,
                                theirs[other].len() as f64,
                                shared,
                                distance,
                                is_inclusive,
                            );
                            (within, shortfall) = (within + weight * inside, shortfall + saved);
                        }
                    }
                }
                (pairs[a][b], pairs[b][a]) = ((within, shortfall), (within, shortfall));
            }
        }
        let count = |members: &Groups<u32, u32>| {
            let empty = members.iter().filter(|entity| !is_inclusive && entity.len() == 1).count();
            (empty as f64, members.iter().map(<[u32]>::len).sum::<usize>() as f64)
        };
        Sums { pairs, counts: members.iter().map(count).collect(), distance, is_inclusive }
    }
}

/// For entities of `e` and `f` units that share `o`: the distance between their values for one shared unit,
/// and how far the distances between all their values fall short of those of disjoint entities.
fn overlapping(e: f64, f: f64, o: f64, distance: Distance, is_inclusive: bool) -> [f64; 2] {
    if is_inclusive {
        let apart = distance.between(e, f, o);
        return [apart, e * f * (1.0 - apart)];
    }
    let apart = |shared: f64| distance.between(e - 1.0, f - 1.0, shared);
    // Each value lacks its own unit: two different shared ones, one shared one, or none.
    let kinds = [(o * (o - 1.0), o - 2.0), (o + o * (f - o) + (e - o) * o, o - 1.0), ((e - o) * (f - o), o)];
    let all: f64 =
        kinds.into_iter().filter(|&(pairs, _)| pairs > 0.0).map(|(pairs, shared)| pairs * apart(shared)).sum();
    [apart(o - 1.0), e * f * apart(0.0) - all]
}

impl Sums {
    /// Without one annotator, if any, and the `lost` units that are then no units, being singletons for all.
    fn disagreement(&self, left_out: Option<usize>, lost: f64) -> Disagreement {
        let sides = || (0..self.counts.len()).filter(|&side| Some(side) != left_out);
        let annotators = sides().count() as f64;
        let pairs = sides().flat_map(|a| sides().map(move |b| self.pairs[a][b]));
        let (within, shortfall) = pairs.fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
        let (empty, values) = sides()
            .fold((0.0, -lost * annotators), |sum, side| (sum.0 + self.counts[side].0, sum.1 + self.counts[side].1));
        let (empty, shortfall) = match self.is_inclusive {
            true => (empty, shortfall - lost * annotators * annotators),
            false => (empty - lost * annotators, shortfall),
        };
        let filled = values - empty;
        let as_if_disjoint = filled * filled + 2.0 * empty * filled * self.distance.between(0.0, 1.0, 0.0);
        let reweighted = if left_out.is_some() { annotators / (annotators - 1.0) } else { 1.0 };
        Disagreement {
            observed: within * reweighted,
            expected: (as_if_disjoint - shortfall).max(0.0) / (values - 1.0).max(1.0),
        }
    }
}
