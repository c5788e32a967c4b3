//! From a key and its responses to their comparison.

use super::concurrence::judges;
use super::contrast::SystemMentions;
use super::resampling::{Bootstrap, Tallies};
use super::{CompareOptions, Comparison, Concurrence, Contrast, Difference, Estimate, Pair, Resampling, System};
use crate::diagnostic::{counted, grouped};
use crate::math::{Swaps, all_pairs, holm};
use crate::score::{Scored, align};
use crate::settings::Scope;
use crate::{Code, Corpus, Diagnostic, Error, Measure, Monitor, Result, Score, Scoring, Settings, limits};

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
    if !(1..=limits::RESAMPLES).contains(&options.resamples) {
        let remedy = format!("choose a number from 1 to {}", grouped(limits::RESAMPLES));
        return Err(Error::usage("--resamples is out of range", remedy));
    }
    let tallying =
        Settings { per_document: settings.per_document || settings.scope == Scope::Document, ..settings.clone() };
    let scored =
        monitor.map("scoring", responses.iter().collect(), |response| Scored::of(key, response, &tallying, monitor))?;
    let first = scored.first().ok_or_else(|| Error::usage("there is no response", "name one or more after the key"))?;
    let (plan, documents) = (first.scorer.plan(), first.sides.len());
    let judges = judges(plan.measures());
    let headline = *judges.first().ok_or_else(|| Error::usage("there is no measure", "name one with --metrics"))?;
    let scorings = scored.iter().map(|scored| scored.scorer.result()).collect::<Result<Vec<_>>>()?;
    let groups = scored.iter().map(|scored| options.groups.scores(scored.scorer.tallies(), &plan, settings));
    let groups = groups.collect::<Result<Vec<_>>>()?;
    let mut warnings = warnings(key, &scorings);
    warnings.extend(groups[0].as_ref().and_then(|groups| groups.warning()));

    let count = responses.len();
    let pairs: Vec<[usize; 2]> = all_pairs(count).collect();
    let observed: Vec<_> = pairs.iter().map(|&[a, b]| differences(&scorings[a], &scorings[b])).collect();
    let (mut signature, mut bootstrap) = (settings.signature(), None);
    let mut p = vec![vec![None; plan.measures().len()]; pairs.len()];
    let resampling = if let Some(reason) = obstacle(documents, settings) {
        Resampling::Impossible { reason: reason.into() }
    } else {
        let CompareOptions { resamples, seed, .. } = *options;
        // A scorer has a tally for each of the key's documents in the key's order, whatever the response has.
        let tallies: Vec<Vec<_>> =
            scored.iter().map(|scored| scored.scorer.tallies().map(|(_, tally)| tally).collect()).collect();
        let (tallies, swaps) =
            (Tallies::new(&tallies, &plan, settings.zero_division), Swaps::new(documents, resamples, seed));
        bootstrap = Some(tallies.bootstrap(resamples, seed, monitor)?);
        p = tallies.test(&pairs, &observed, swaps, monitor)?;
        signature += &format!("|resamples:{resamples}|seed:{seed}");
        warnings.extend((documents < FEW_DOCUMENTS).then(|| few_documents(documents, key)));
        Resampling::Done { resamples, swaps: swaps.count, exact: swaps.is_exact }
    };
    let correct = |measure: usize| holm(&p.iter().map(|p| p[measure].filter(|_| count > 2)).collect::<Vec<_>>());
    let corrected: Vec<_> = (0..plan.measures().len()).map(correct).collect();

    let acts = scored.iter().filter(|_| count > 1).map(|scored| acts(scored, settings, monitor));
    let acts = acts.collect::<Result<Vec<_>>>()?;
    let comparisons = monitor.map("comparing", pairs.into_iter().enumerate().collect(), |(pair, positions)| {
        let difference = |(at, &measure): (usize, &Measure)| {
            let difference = observed[pair][at];
            let interval = difference.and_then(|_| bootstrap.as_ref()?.of_difference(positions, at));
            (measure, Difference { difference, interval, p: p[pair][at], p_holm: corrected[at][pair] })
        };
        let systems = positions.map(|system| responses[system].name.clone());
        let metrics: Vec<_> = plan.measures().iter().enumerate().map(difference).collect();
        let concurrence = Concurrence::of(&systems, &metrics, &judges);
        let acts = Contrast::of(&systems, positions.map(|system| &acts[system][..]));
        Ok(Pair { systems, positions, metrics, concurrence, acts })
    })?;

    let key = scorings[0].key.clone();
    let systems = scorings.into_iter().zip(groups).enumerate().map(|(system, (scoring, groups))| System {
        name: responses[system].name.clone(),
        metrics: estimates(&scoring, system, bootstrap.as_ref()),
        response: scoring.response,
        groups,
        documents: scoring.documents.filter(|_| settings.per_document),
    });
    Ok(Comparison { signature, headline, key, resampling, systems: systems.collect(), comparisons, warnings })
}

/// Why documents cannot be resampled, if they cannot.
fn obstacle(documents: usize, settings: &Settings) -> Option<&'static str> {
    if settings.scope == Scope::Corpus {
        return Some("under --scope corpus, entities reach across documents, so documents cannot be resampled");
    }
    (documents < 2).then_some("both come from resampling whole documents, and the key has only one")
}

fn few_documents(documents: usize, key: &Corpus) -> Diagnostic {
    let message = format!("with only {}, intervals are unreliable and tests weak", counted(documents, "document"));
    let remedy = format!("compare on {FEW_DOCUMENTS} or more");
    Diagnostic::new(Code::FewDocuments, message).at(key.place.clone()).remedy(remedy)
}

/// The key's warnings once, then each system's under its name.
fn warnings(key: &Corpus, scorings: &[Scoring]) -> Vec<Diagnostic> {
    let own = scorings.iter().flat_map(|scoring| {
        let name = if scorings.len() > 1 { format!("{}: ", scoring.response.name) } else { String::new() };
        let named =
            move |warning: &Diagnostic| Diagnostic { message: name.clone() + &warning.message, ..warning.clone() };
        scoring.warnings.iter().skip(key.warnings.len()).map(named)
    });
    key.warnings.iter().cloned().chain(own).collect()
}

fn differences(first: &Scoring, second: &Scoring) -> Vec<Option<f64>> {
    first.metrics.iter().zip(second.metrics.iter()).map(|((_, a), (_, b))| Some(a.value()? - b.value()?)).collect()
}

fn estimates(scoring: &Scoring, system: usize, bootstrap: Option<&Bootstrap>) -> Vec<(Measure, Estimate)> {
    let estimate = |(at, (measure, score)): (usize, (Measure, &Score))| {
        let interval = score.value().and_then(|_| bootstrap?.of_score(system, at));
        (measure, Estimate { score: score.clone(), interval })
    };
    scoring.metrics.iter().enumerate().map(estimate).collect()
}

fn acts<'a>(scored: &'a Scored<'a>, settings: &Settings, monitor: &dyn Monitor) -> Result<Vec<SystemMentions<'a>>> {
    let size = if settings.scope == Scope::Corpus { scored.sides.len().max(1) } else { 1 };
    let acts = monitor.map("comparing", scored.sides.chunks(size).collect(), |documents| {
        Ok(align(documents, settings, monitor)?.0.into_iter().map(SystemMentions::of).collect::<Vec<_>>())
    })?;
    Ok(acts.into_iter().flatten().collect())
}
