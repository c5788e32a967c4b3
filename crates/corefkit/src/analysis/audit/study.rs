//! Makes up responses to a key, scores them, and sums up what each measure does.

use super::damage::{Damage, MadeUpEntities, STEPS, damaged, undamaged};
use super::result::{Audit, Behaviour};
use crate::align::{AlignedScope, GrammarOptions, Linking, Partition, ScoredMentionId};
use crate::math::generator;
use crate::measure::{Measure, Plan, Scores};
use crate::model::EntityId;
use crate::resolve::{Method, baseline};
use crate::{Both, Choice, Corpus, Error, Id, IdVec, Monitor, Result, ScoredCorpus, Settings};

/// The random responses whose tallies are pooled.
const SHUFFLES: u64 = 3;

/// Scores that differ by less are equal.
const ROUNDING: f64 = 1e-9;

/// A response to try.
#[derive(Clone, Copy)]
enum Trial {
    Crude { name: &'static str, method: Method },
    Damaged { damage: Damage, step: usize },
}

struct TrialResult {
    trial: Trial,
    scores: Scores,
    /// Whether the response came out as the key.
    is_perfect: bool,
}

/// The key of one document, or under corpus scope that of all.
struct KeyPart<'a> {
    partition: &'a Partition,
    is_pronoun: Vec<bool>,
}

/// Scores crude and damaged responses to `key`, by the measures that need only the two partitions.
///
/// A `parse` of the same texts tells which mentions are pronouns, where the key has no tags.
pub fn audit(
    key: &Corpus,
    parse: Option<&Corpus>,
    settings: &Settings,
    seed: u64,
    monitor: &dyn Monitor,
) -> Result<Audit> {
    let scored = ScoredCorpus::new(key, key, GrammarOptions { parse, needs_profiles: true }, settings, monitor)?;
    let mut scoring = scored.scoring()?;
    // The key played both sides, so each of its warnings came twice.
    scoring.warnings.drain(..key.warnings.len());
    let mut measures = scored.plan().measures().to_vec();
    measures.retain(|&measure| measure.is_of_table() && measure != Measure::Mentions);
    if measures.is_empty() {
        return Err(Error::usage("none of these measures can be audited", "leave out option `metrics`"));
    }

    let parts = scored.aligned().scopes().iter().map(KeyPart::new).collect();
    let auditor = Auditor { parts, plan: Plan::new(&measures), settings, seed, monitor };
    let results = monitor.map("auditing", auditor.trials(), |trial| auditor.run(trial))?;

    let perfect = &results.first().expect("the first trial is without damage").scores;
    let mut responses = vec![("perfect", perfect.clone())];
    for result in &results {
        if let Trial::Crude { name, .. } = result.trial {
            responses.push((name, result.scores.clone()));
        }
    }
    Ok(Audit {
        signature: format!("{}|seed:{seed}", scoring.signature),
        key: scoring.key,
        responses,
        measures: measures.iter().map(|&measure| (measure, behaviour(measure, perfect, &results))).collect(),
        warnings: scoring.warnings,
    })
}

impl<'a> KeyPart<'a> {
    fn new(scope: &'a AlignedScope) -> Self {
        let mut is_pronoun = Vec::new();
        for alignment in scope.documents() {
            let scored = alignment.scored().key;
            is_pronoun.extend(scored.ids().map(|mention| scored.traits(mention).profile.kind.is_pronoun()));
        }
        Self { partition: &scope.linking().key, is_pronoun }
    }
}

struct Auditor<'a> {
    parts: Vec<KeyPart<'a>>,
    plan: Plan,
    settings: &'a Settings,
    seed: u64,
    monitor: &'a dyn Monitor,
}

impl Auditor<'_> {
    fn trials(&self) -> Vec<Trial> {
        let mut trials = Vec::new();
        for &damage in Damage::ALL {
            trials.extend((0..=STEPS).map(|step| Trial::Damaged { damage, step }));
        }
        trials.push(Trial::Crude { name: "no_resolution", method: Method::Singletons });
        trials.push(Trial::Crude { name: "one_entity", method: Method::OneEntity });
        if self.parts.iter().any(|part| part.is_pronoun.contains(&true)) {
            trials.push(Trial::Crude { name: "pronouns_apart", method: Method::PronounsApart });
        }
        trials.push(Trial::Crude { name: "random", method: Method::Random });
        trials
    }

    fn run(&self, trial: Trial) -> Result<TrialResult> {
        let repeats = if matches!(trial, Trial::Crude { method: Method::Random, .. }) { SHUFFLES } else { 1 };
        let mut total = self.plan.zero();
        let mut is_perfect = true;
        let mut stream = 0;
        for _ in 0..repeats {
            for part in &self.parts {
                let entities = self.made_up_response(trial, part, stream);
                let linking = link(part.partition, &entities, self.settings.singletons.least_size());
                is_perfect &= linking.response.entities == part.partition.entities;
                total += &self.plan.tally(&linking, &[], self.settings, self.monitor)?;
                stream += 1;
            }
        }
        Ok(TrialResult { trial, scores: self.plan.scores(&total, self.settings.zero_division), is_perfect })
    }

    /// Each part has a random `stream` of its own.
    fn made_up_response(&self, trial: Trial, part: &KeyPart, stream: u64) -> MadeUpEntities {
        match trial {
            Trial::Crude { method, .. } => {
                baseline(method, &undamaged(part.partition), |place| part.is_pronoun[place], (self.seed, stream)).into()
            }
            Trial::Damaged { damage, step } => damaged(part.partition, damage, step, &mut generator(self.seed, stream)),
        }
    }
}

/// The key against a response that puts the same mentions in `entities`, and drops the entities under `least_size`.
fn link(key: &Partition, entities: &MadeUpEntities, least_size: u32) -> Linking {
    // A made-up response has at most the key's entities and a new one for each mention.
    let mut sizes = IdVec::<EntityId, u32>::filled(0, 2 * entities.len() + 1);
    for &entity in entities {
        sizes[entity] += 1;
    }
    let mut kept = Vec::with_capacity(entities.len());
    let mut pairs = Vec::with_capacity(entities.len());
    for (mention, &entity) in entities.with_ids() {
        if sizes[entity] >= least_size {
            pairs.push(Both { key: mention, response: ScoredMentionId::from_index(kept.len()) });
            kept.push(entity);
        }
    }
    Linking { key: key.clone(), response: Partition::of_entities(&kept, sizes.len()), pairs }
}

fn behaviour(measure: Measure, perfect: &Scores, results: &[TrialResult]) -> Behaviour {
    let top = perfect[measure].value();
    let only_perfect_at_top = results.iter().all(|result| {
        let value = result.scores[measure].value();
        result.is_perfect || value.is_none() || is_above(top, value)
    });
    let mut curves = Vec::new();
    let mut rises_under = Vec::new();
    for &damage in Damage::ALL {
        let curve = curve(measure, damage, results);
        if curve.iter().zip(curve.iter().skip(1)).any(|(&before, &after)| is_above(after, before)) {
            rises_under.push(damage);
        }
        curves.push((damage, curve));
    }
    let mut more_indulgent_than = Vec::new();
    for (other, _) in perfect.iter() {
        if is_ever_above(measure, other, results) && !is_ever_above(other, measure, results) {
            more_indulgent_than.push(other);
        }
    }
    let floor = results.iter().filter_map(|result| result.scores[measure].value()).reduce(f64::min);
    Behaviour { top, only_perfect_at_top, floor, rises_under, more_indulgent_than, curves }
}

/// The value of `measure` at each step of one kind of damage.
fn curve(measure: Measure, wanted: Damage, results: &[TrialResult]) -> Vec<Option<f64>> {
    let steps =
        results.iter().filter(|result| matches!(result.trial, Trial::Damaged { damage, .. } if damage == wanted));
    steps.map(|result| result.scores[measure].value()).collect()
}

fn is_above(value: Option<f64>, other: Option<f64>) -> bool {
    value.zip(other).is_some_and(|(value, other)| value > other + ROUNDING)
}

fn is_ever_above(measure: Measure, other: Measure, results: &[TrialResult]) -> bool {
    results.iter().any(|result| is_above(result.scores[measure].value(), result.scores[other].value()))
}
