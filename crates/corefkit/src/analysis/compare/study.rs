//! From a key and its responses to their comparison.

use super::concurrence::judges;
use super::contrast::SystemMentions;
use super::options::CompareOptions;
use super::resampling::{Bootstrap, SystemId, SystemPair, TallyMatrix};
use super::result::{Comparison, Concurrence, Contrast, Difference, Estimate, Pair, Resampling, System};
use crate::align::GrammarOptions;
use crate::diagnostic::counted;
use crate::math::{Swaps, all_pairs, holm};
use crate::measure::Plan;
use crate::settings::Scope;
use crate::{
    Code, Corpus, Diagnostic, Error, Grouped, Id, IdVec, Measure, Monitor, Result, ScoredCorpus, Scoring, Settings,
};

/// With fewer documents than this, resampling says little.
const FEW_DOCUMENTS: usize = 10;

/// Scores each of `responses` against `key`, and compares every pair of them.
pub fn compare(
    key: &Corpus,
    responses: &[Corpus],
    settings: &Settings,
    options: &CompareOptions,
    monitor: &dyn Monitor,
) -> Result<Comparison> {
    options.check()?;
    let systems = score_each(key, responses, GrammarOptions::default(), settings, monitor)?;
    Comparison::new(&systems, options, monitor)
}

/// Aligns each of `responses` with `key`, and scores it.
pub fn score_each<'a>(
    key: &'a Corpus,
    responses: &'a [Corpus],
    grammar: GrammarOptions<'a>,
    settings: &'a Settings,
    monitor: &dyn Monitor,
) -> Result<Vec<ScoredCorpus<'a>>> {
    monitor.map("scoring", responses.iter().collect(), |response| {
        ScoredCorpus::new(key, response, grammar, settings, monitor)
    })
}

impl Comparison {
    /// Compares every pair of `systems`, as [`score_each`] gives them.
    pub fn new(systems: &[ScoredCorpus], options: &CompareOptions, monitor: &dyn Monitor) -> Result<Self> {
        options.check()?;
        let first = first_of_alike(systems)?;
        let key = first.aligned().corpora().key;
        let plan = first.plan();
        let judges = judges(plan.measures());
        let &headline =
            judges.first().ok_or_else(|| Error::usage("there is no measure", "name one with option `metrics`"))?;
        let scorings = systems.iter().map(ScoredCorpus::scoring).collect::<Result<IdVec<SystemId, _>>>()?;
        let groups = systems.iter().map(|system| options.groups.scores(system)).collect::<Result<Vec<_>>>()?;

        let mut warnings = warnings_by_system(key, &scorings);
        // All systems have the key's documents, so the same ones are in no group.
        if let Some(Some(grouped)) = groups.first() {
            warnings.extend(grouped.warning());
        }
        let pairs = system_pairs(&scorings);
        let uncertainty = Uncertainty::estimate(systems, &pairs, options, monitor)?;
        let corpora = systems.iter().map(|system| system.aligned().corpora().response).chain([key]);
        let mut signature = first.aligned().settings().signature_for(corpora, first.aligned().parse());
        if uncertainty.bootstrap.is_some() {
            signature += &format!("|resamples:{}|seed:{}", options.resamples, options.seed);
            warnings.extend(few_documents(first));
        }

        let comparisons = compare_pairs(systems, &pairs, &uncertainty, &judges, monitor)?;
        let key_counts = scorings[SystemId::new(0)].key.clone();
        let described = SystemId::all(systems.len()).zip(scorings).zip(groups);
        let systems = described.map(|((id, scoring), groups)| uncertainty.describe(id, scoring, groups)).collect();
        let resampling = uncertainty.resampling;
        Ok(Self { signature, headline, key: key_counts, resampling, systems, comparisons, warnings })
    }
}

/// The first of `systems`, if all were scored against the same key, with the same parse and under equal settings.
///
/// A corpus is the same only if it is the very same value in memory.
fn first_of_alike<'b, 'a>(systems: &'b [ScoredCorpus<'a>]) -> Result<&'b ScoredCorpus<'a>> {
    let Some(first) = systems.first() else {
        return Err(Error::usage("there is no response", "name one or more after the key"));
    };
    for system in systems {
        let is_alike = std::ptr::eq(system.aligned().corpora().key, first.aligned().corpora().key)
            && system.aligned().parse().map(std::ptr::from_ref) == first.aligned().parse().map(std::ptr::from_ref)
            && system.aligned().settings() == first.aligned().settings()
            && system.plan().measures() == first.plan().measures();
        if !is_alike {
            let message = "these systems have different keys, parses or settings";
            return Err(Error::usage(message, "score them with `score_each`"));
        }
    }
    Ok(first)
}

/// The key's warnings once, then each system's under its name.
fn warnings_by_system(key: &Corpus, scorings: &[Scoring]) -> Vec<Diagnostic> {
    let mut warnings = key.warnings.clone();
    for scoring in scorings {
        for warning in &scoring.warnings[key.warnings.len()..] {
            let mut warning = warning.clone();
            if scorings.len() > 1 {
                warning.message = format!("{}: {}", scoring.response.name, warning.message);
            }
            warnings.push(warning);
        }
    }
    warnings
}

fn few_documents(system: &ScoredCorpus) -> Option<Diagnostic> {
    let documents = system.document_tallies().len();
    if documents >= FEW_DOCUMENTS {
        return None;
    }
    let message = format!("with only {}, intervals are unreliable and tests weak", counted(documents, "document"));
    let problem = Diagnostic::new(Code::FewDocuments, message).at(system.aligned().corpora().key.place.clone());
    Some(problem.remedy(format!("compare on {FEW_DOCUMENTS} or more")))
}

fn system_pairs(scorings: &IdVec<SystemId, Scoring>) -> Vec<SystemPair> {
    let mut pairs = Vec::new();
    for positions in all_pairs(scorings.len()) {
        let [first, second] = positions.map(SystemId::from_index);
        let scores = scorings[first].metrics.iter().zip(scorings[second].metrics.iter());
        let differences = scores.map(|((_, of_first), (_, of_second))| Some(of_first.value()? - of_second.value()?));
        pairs.push(SystemPair { first, second, differences: differences.collect() });
    }
    pairs
}

/// How far the scores depend on the choice of documents.
struct Uncertainty {
    plan: Plan,
    resampling: Resampling,
    /// None if the documents cannot be resampled.
    bootstrap: Option<Bootstrap>,
    /// For each pair of systems and each measure.
    p_values: Vec<Vec<Option<f64>>>,
    /// For each measure, the pairs' p-values after Holm's correction. With one pair there is nothing to correct.
    corrected: Vec<Vec<Option<f64>>>,
}

impl Uncertainty {
    fn estimate(
        systems: &[ScoredCorpus],
        pairs: &[SystemPair],
        options: &CompareOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let first = systems.first().expect("there is a system");
        let settings = first.aligned().settings();
        let plan = first.plan();
        let measures = plan.measures().len();
        let documents = first.document_tallies().len();
        let mut corrected = vec![vec![None; pairs.len()]; measures];
        if let Some(reason) = obstacle(documents, settings) {
            let resampling = Resampling::Impossible { reason: reason.into() };
            let p_values = vec![vec![None; measures]; pairs.len()];
            return Ok(Self { plan, resampling, bootstrap: None, p_values, corrected });
        }
        let CompareOptions { resamples, seed, .. } = *options;
        let matrix = TallyMatrix::new(systems, documents, &plan, settings.zero_division);
        let swaps = Swaps::new(documents, resamples, seed);
        let bootstrap = matrix.bootstrap(resamples, seed, monitor)?;
        let p_values = matrix.test(pairs, swaps, monitor)?;
        if pairs.len() > 1 {
            for (measure, corrected) in corrected.iter_mut().enumerate() {
                *corrected = holm(&p_values.iter().map(|of_pair| of_pair[measure]).collect::<Vec<_>>());
            }
        }
        let resampling = Resampling::Done { resamples, swaps: swaps.count, exact: swaps.is_exact };
        Ok(Self { plan, resampling, bootstrap: Some(bootstrap), p_values, corrected })
    }

    /// Those of the nth pair.
    fn differences(&self, pair_index: usize, pair: &SystemPair) -> Vec<(Measure, Difference)> {
        let mut differences = Vec::new();
        for (index, (&measure, &difference)) in self.plan.measures().iter().zip(&pair.differences).enumerate() {
            let interval = match &self.bootstrap {
                Some(bootstrap) if difference.is_some() => bootstrap.interval_of_difference(pair, index),
                _ => None,
            };
            let p = self.p_values[pair_index][index];
            let p_holm = self.corrected[index][pair_index];
            differences.push((measure, Difference { difference, interval, p, p_holm }));
        }
        differences
    }

    fn describe(&self, system: SystemId, scoring: Scoring, groups: Option<Grouped>) -> System {
        let mut metrics = Vec::new();
        for (index, (measure, score)) in scoring.metrics.iter().enumerate() {
            let interval = match &self.bootstrap {
                Some(bootstrap) if score.value().is_some() => bootstrap.interval_of_score(system, index),
                _ => None,
            };
            metrics.push((measure, Estimate { score: score.clone(), interval }));
        }
        System { name: scoring.response.name.clone(), metrics, response: scoring.response, groups, documents: None }
    }
}

/// Why documents cannot be resampled, if they cannot.
fn obstacle(documents: usize, settings: &Settings) -> Option<&'static str> {
    if settings.scope == Scope::Corpus {
        return Some(
            "under option `scope = corpus`, entities reach across documents, so documents cannot be resampled",
        );
    }
    (documents < 2).then_some("both come from resampling whole documents, and the key has only one")
}

fn compare_pairs(
    systems: &[ScoredCorpus],
    pairs: &[SystemPair],
    uncertainty: &Uncertainty,
    judges: &[Measure],
    monitor: &dyn Monitor,
) -> Result<Vec<Pair>> {
    if pairs.is_empty() {
        return Ok(Vec::new());
    }
    let mut mentions = IdVec::<SystemId, Vec<SystemMentions>>::new();
    for system in systems {
        let documents = system.aligned().documents().collect();
        mentions.push(monitor.map("comparing", documents, |alignment| Ok(SystemMentions::new(alignment)))?);
    }
    monitor.map("comparing", pairs.iter().enumerate().collect(), |(pair_index, pair)| {
        let positions = [pair.first.index(), pair.second.index()];
        let names = positions.map(|position| systems[position].aligned().corpora().response.name.clone());
        let metrics = uncertainty.differences(pair_index, pair);
        let concurrence = Concurrence::count(&names, &metrics, judges);
        let contrast = Contrast::between(&names, &mentions[pair.first], &mentions[pair.second]);
        Ok(Pair { systems: names, positions, metrics, concurrence, contrast })
    })
}
