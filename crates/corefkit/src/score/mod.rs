//! Scores a response against a key, from pairing their documents to the result.

mod checks;
mod labels;
mod result;

pub use result::{Counts, DocumentScores, Scoring};

use crate::align::{Alignment, Linking, Side, align_tokens, pair_documents};
use crate::measure::{Evidence, Measure, Plan, Tally};
use crate::model::{Corpus, Document};
use crate::settings::{Metrics, Scope, Settings, Singletons};
use crate::{Choice, Error, Log, Monitor, Result};
use checks::NearMisses;
use labels::Labels;

/// Scores `response` against `key`.
///
/// The result holds the warnings of both corpora, then those of scoring.
pub fn score(key: &Corpus, response: &Corpus, settings: &Settings, monitor: &dyn Monitor) -> Result<Scoring> {
    if settings.per_document && settings.scope == Scope::Corpus {
        return Err(Error::usage(
            "under --scope corpus no document has a score of its own",
            "leave out --per-document",
        ));
    }
    let mut log = Log::new(settings.repair);
    log.warnings.extend([key, response].iter().flat_map(|corpus| corpus.warnings.iter().cloned()));
    checks::have_mentions(key, response, &mut log)?;
    let unanswered = Document::default();
    let pairs = checks::answered(pair_documents(&[key, response], &mut log)?, &unanswered, &mut log);
    let sides = log.each(monitor, "aligning", pairs, |pair, log| align_tokens(&pair, log))?;
    let plan = Plan::new(match &settings.metrics {
        Metrics::Only(measures) => measures,
        Metrics::All => Measure::ALL,
    });
    let units = measure(&sides, &plan, settings, monitor)?;
    let (key_counts, response_counts) =
        (units.iter().map(|unit| &unit.key).sum(), units.iter().map(|unit| &unit.response).sum());
    checks::matches(&units, response, settings, &mut log)?;
    let scores = |tally: &Tally| plan.scores(tally, settings.zero_division);
    let own_scores = |(sides, unit): (&Vec<Side>, &Unit)| DocumentScores {
        name: sides[0].document().name.plain(),
        mentions: unit.key.mentions,
        metrics: scores(&unit.tally),
    };
    let mut scoring = Scoring {
        signature: settings.signature(),
        metrics: scores(&plan.sum(units.iter().map(|unit| &unit.tally))),
        key: Counts { name: key.name.clone(), documents: sides.len(), ..key_counts },
        response: Counts {
            name: response.name.clone(),
            documents: sides.iter().filter(|sides| !std::ptr::eq(sides[1].document(), &unanswered)).count(),
            ..response_counts
        },
        conll_without_singletons: None,
        documents: settings.per_document.then(|| sides.iter().zip(&units).map(own_scores).collect()),
        dropped: log.warnings.iter().filter(|warning| warning.dropped).count(),
        warnings: log.warnings,
    };
    if settings.singletons == Singletons::Keep && scoring.key.singletons == 0 && scoring.response.singletons > 0 {
        let (plan, settings) =
            (Plan::new(&[Measure::Conll]), Settings { singletons: Singletons::Drop, ..settings.clone() });
        let total = plan.sum(measure(&sides, &plan, &settings, monitor)?.iter().map(|unit| &unit.tally));
        scoring.conll_without_singletons = plan.score(Measure::Conll, &total, settings.zero_division).value();
    }
    Ok(scoring)
}

/// What one table gives: a document's, or the whole corpus's.
struct Unit {
    tally: Tally,
    key: Counts,
    response: Counts,
    near_misses: NearMisses,
}

impl Unit {
    fn of(linking: &Linking, documents: &[Alignment], plan: &Plan, monitor: &dyn Monitor) -> Result<Self> {
        Ok(Self {
            tally: plan.tally(&Evidence { table: &linking.table(), monitor })?,
            key: Counts::of(&linking.key),
            response: Counts::of(&linking.response),
            near_misses: documents.iter().map(NearMisses::of).sum(),
        })
    }
}

fn measure(sides: &[Vec<Side>], plan: &Plan, settings: &Settings, monitor: &dyn Monitor) -> Result<Vec<Unit>> {
    if settings.scope == Scope::Document {
        return monitor.map("scoring", sides.iter().collect(), |sides| {
            let alignment = Alignment::new(&sides[0], &sides[1], settings);
            Unit::of(&alignment.linking, std::slice::from_ref(&alignment), plan, monitor)
        });
    }
    let labels = [Labels::of(sides.iter().map(|sides| &sides[0]))?, Labels::of(sides.iter().map(|sides| &sides[1]))?];
    let alignments = monitor.map("scoring", sides.iter().enumerate().collect(), |(document, sides)| {
        let counts = |side: usize, entity| labels[side].size(document, entity) >= settings.singletons.least_size();
        Ok(Alignment::of_entities(&sides[0], &sides[1], settings, counts))
    })?;
    let linkings = alignments.iter().map(|alignment| &alignment.linking);
    let counts = labels.each_ref().map(Labels::count);
    let linking = Linking::joined(linkings, counts, |side, document, entity| labels[side].id(document, entity));
    Ok(vec![Unit::of(&linking, &alignments, plan, monitor)?])
}
