//! How each measure treats crude and damaged responses to one key (Popescu-Belis 2002, section 5).

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::Serialize;

use crate::align::{Linking, Partition};
use crate::choice::choice;
use crate::math::generator;
use crate::measure::{Measure, Plan, Scores, as_map};
use crate::resolve::{Method, baseline};
use crate::score::{Scored, align};
use crate::settings::{Scope, Settings};
use crate::{Choice, Corpus, Counts, Diagnostic, Error, Monitor, Result};

/// The steps from the key to complete damage.
pub const STEPS: usize = 10;

/// The random responses whose tallies are pooled.
const SHUFFLES: u64 = 3;

/// Scores that differ by less are equal.
const ROUNDING: f64 = 1e-9;

choice! {
    /// A way to damage the key, each step on top of the one before.
    pub enum Damage {
        /// Mentions are cut loose, until all are singletons.
        RErrors = "r_errors",
        /// Entities are merged, until there is one.
        PErrors = "p_errors",
        /// Mentions are cut loose, and paired with one of another entity.
        Both = "both",
    }
}

/// What the measures make of one key. It serialises to the JSON of `corefkit audit`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The version and settings, to quote in a paper.
    pub signature: String,
    /// What was scored of the key.
    pub key: Counts,
    /// The scores of the perfect response and of the crude ones.
    #[serde(serialize_with = "as_map")]
    pub responses: Vec<(&'static str, Scores)>,
    /// What each measure does.
    #[serde(serialize_with = "as_map")]
    pub measures: Vec<(Measure, Behaviour)>,
    /// What was repaired or is doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// A measure's F1 or value over the responses that were tried.
#[derive(Clone, Debug, Serialize)]
pub struct Behaviour {
    /// That of the perfect response.
    pub top: Option<f64>,
    /// Whether no other response reaches it.
    pub only_perfect_at_top: bool,
    /// The lowest.
    pub floor: Option<f64>,
    /// The kinds of damage under which it rises at some step. It is monotonic if there are none.
    pub rises_under: Vec<Damage>,
    /// The measures that it is never below, and sometimes above.
    pub more_indulgent_than: Vec<Measure>,
    /// Its course under each kind of damage, starting with none.
    #[serde(serialize_with = "as_map")]
    pub curves: Vec<(Damage, Vec<Option<f64>>)>,
}

#[derive(Clone, Copy)]
enum Trial {
    Crude(Method),
    Damaged(Damage, usize),
}

/// Scores crude and damaged responses to `key`, by the measures that need only the two partitions.
pub fn audit(key: &Corpus, settings: &Settings, seed: u64, monitor: &dyn Monitor) -> Result<Audit> {
    let settings = &Settings { profiles: true, ..settings.clone() };
    let scored = Scored::of(key, key, settings, monitor)?;
    let mut scoring = scored.scorer.result()?;
    // The key played both sides, so each of its warnings came twice.
    scoring.warnings.drain(..key.warnings.len());
    let measures: Vec<Measure> = scoring
        .metrics
        .iter()
        .map(|(measure, _)| measure)
        .filter(|&own| own.is_of_table() && own != Measure::Mentions)
        .collect();
    if measures.is_empty() {
        return Err(Error::usage("none of these measures can be audited", "leave out --metrics"));
    }
    let units = scored.sides.chunks(if settings.scope == Scope::Corpus { scored.sides.len() } else { 1 }).collect();
    let keys: Vec<(Partition, Vec<bool>)> = monitor.map("reading", units, |documents| {
        let (alignments, joined) = align(documents, settings, monitor)?;
        let ids = alignments.iter().flat_map(|own| own.linking.key.mentions.iter().map(|&id| own.key.traits(id)));
        let pronouns = ids.map(|traits| traits.profile.kind.is_pronoun()).collect();
        Ok((joined.map_or_else(|| alignments[0].linking.key.clone(), |joined| joined.key), pronouns))
    })?;

    let has_pronouns = keys.iter().any(|(_, pronouns)| pronouns.contains(&true));
    let mut crude = vec![("no_resolution", Method::Singletons), ("one_entity", Method::OneEntity)];
    crude.extend(
        has_pronouns
            .then_some(("pronouns_apart", Method::PronounsApart))
            .into_iter()
            .chain([("random", Method::Random)]),
    );
    let damaged = Damage::ALL.iter().flat_map(|&damage| (0..=STEPS).map(move |step| Trial::Damaged(damage, step)));
    let plan = Plan::new(&measures);
    let outcomes =
        monitor.map("auditing", damaged.chain(crude.iter().map(|own| Trial::Crude(own.1))).collect(), |trial| {
            let (mut total, mut is_perfect) = (plan.sum([]), true);
            let repeats = if matches!(trial, Trial::Crude(Method::Random)) { SHUFFLES } else { 1 };
            for (stream, (key, pronouns)) in (0..).zip((0..repeats).flat_map(|_| &keys)) {
                let entities = match trial {
                    Trial::Crude(method) => baseline(method, &key.entities, |at| pronouns[at], (seed, stream)),
                    Trial::Damaged(damage, step) => damaged_entities(key, damage, step, (seed, stream)),
                };
                let linking = linking(key, &entities, settings.singletons.least_size());
                is_perfect &= linking.response.entities == key.entities;
                total += &plan.tally(&linking, &[], settings, monitor)?;
            }
            Ok((plan.scores(&total, settings.zero_division), is_perfect))
        })?;
    let named = crude.iter().map(|own| own.0).zip(&outcomes[Damage::ALL.len() * (STEPS + 1)..]);
    Ok(Audit {
        signature: format!("{}|seed:{seed}", scoring.signature),
        key: scoring.key,
        responses: [("perfect", &outcomes[0])]
            .into_iter()
            .chain(named)
            .map(|(name, outcome)| (name, outcome.0.clone()))
            .collect(),
        measures: measures.iter().map(|&measure| (measure, Behaviour::of(measure, &measures, &outcomes))).collect(),
        warnings: scoring.warnings,
    })
}

/// The key against a response that has the same mentions in `entities`, apart from entities under `least_size`.
fn linking(key: &Partition, entities: &[u32], least_size: u32) -> Linking {
    let mut sizes = vec![0; 2 * entities.len() + 1];
    entities.iter().for_each(|&entity| sizes[entity as usize] += 1);
    let kept = (0..).zip(entities.iter().copied()).filter(|&(_, entity)| sizes[entity as usize] >= least_size);
    let response = Partition::new(kept, sizes.len());
    Linking { key: key.clone(), pairs: response.mentions.iter().copied().zip(0..).collect(), response }
}

/// The same stream gives each step the damage of the one before.
fn damaged_entities(key: &Partition, damage: Damage, step: usize, (seed, stream): (u64, u64)) -> Vec<u32> {
    let (mut random, mut entities, count) = (generator(seed, stream), key.entities.clone(), key.sizes.len() as u32);
    let mut order: Vec<u32> = (0..if damage == Damage::PErrors { count } else { entities.len() as u32 }).collect();
    order.shuffle(&mut random);
    let hit = &order[..(order.len() * step).div_ceil(STEPS)];
    match damage {
        Damage::RErrors => hit.iter().for_each(|&mention| entities[mention as usize] = count + mention),
        Damage::Both => {
            // Those that wait for a partner are all of one key entity.
            let mut waiting: Vec<u32> = Vec::new();
            for &mention in hit {
                let partner = waiting.pop_if(|other| key.entities[*other as usize] != key.entities[mention as usize]);
                waiting.extend(partner.is_none().then_some(mention));
                entities[mention as usize] = count + partner.unwrap_or(mention);
            }
        }
        Damage::PErrors => {
            // Each entity that is hit joins one that comes later in the order, and so ends with the last.
            let mut homes: Vec<u32> = (0..count).collect();
            let later = |at: usize| order[random.random_range((at + 1).min(order.len() - 1) as u32..count) as usize];
            let targets: Vec<u32> = (0..hit.len()).map(later).collect();
            hit.iter().zip(targets).rev().for_each(|(&entity, target)| homes[entity as usize] = homes[target as usize]);
            entities.iter_mut().for_each(|entity| *entity = homes[*entity as usize]);
        }
    }
    entities
}

impl Behaviour {
    /// `outcomes` begin with the steps of each damage. Each says whether its response is perfect.
    fn of(measure: Measure, measures: &[Measure], outcomes: &[(Scores, bool)]) -> Self {
        let values = |measure: Measure| outcomes.iter().map(move |(scores, _)| scores[measure].value());
        let own: Vec<Option<f64>> = values(measure).collect();
        let is_above = |a: Option<f64>, b: Option<f64>| a.zip(b).is_some_and(|(a, b)| a > b + ROUNDING);
        let is_ever_above = |a, b| values(a).zip(values(b)).any(|(a, b)| is_above(a, b));
        let curves: Vec<_> = Damage::ALL.iter().copied().zip(own.chunks(STEPS + 1).map(<[_]>::to_vec)).collect();
        let rises = curves.iter().filter(|(_, curve)| curve.windows(2).any(|pair| is_above(pair[1], pair[0])));
        Self {
            top: own[0],
            only_perfect_at_top: own
                .iter()
                .zip(outcomes)
                .all(|(&value, outcome)| outcome.1 || value.is_none() || is_above(own[0], value)),
            floor: own.iter().flatten().copied().reduce(f64::min),
            rises_under: rises.map(|&(damage, _)| damage).collect(),
            more_indulgent_than: measures
                .iter()
                .copied()
                .filter(|&other| is_ever_above(measure, other) && !is_ever_above(other, measure))
                .collect(),
            curves,
        }
    }
}
