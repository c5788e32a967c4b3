//! Scores a response against a key, from pairing their documents to the result.

mod checks;
mod labels;
mod official;
mod paired;
mod result;
mod support;

pub(crate) use paired::{Sides, check_traits, companions, pair};
pub use result::{Counts, DocumentScores, Scoring};
pub(crate) use support::supported_measures;

use crate::align::{Alignment, Linking};
use crate::measure::{Measure, Plan, Tally};
use crate::model::Corpus;
use crate::settings::{Scope, Settings, Singletons};
use crate::{Choice, Diagnostic, Format, Log, Monitor, Result};
use checks::NearMisses;
use labels::Labels;

/// Scores `response` against `key`.
///
/// The result holds the warnings of both corpora, then those of scoring.
pub fn score(key: &Corpus, response: &Corpus, settings: &Settings, monitor: &dyn Monitor) -> Result<Scoring> {
    let mut log = Log::new(settings.repair);
    let sides = pair(key, response, settings, monitor, &mut log)?;
    score_sides([key, response], &sides, settings, monitor, log)
}

pub(crate) fn score_sides(
    [key, response]: [&Corpus; 2],
    sides: &[Sides],
    settings: &Settings,
    monitor: &dyn Monitor,
    mut log: Log,
) -> Result<Scoring> {
    let plan = Plan::new(&supported_measures(&[key], settings)?);
    let mut units = measure(sides, &plan, settings, monitor)?;
    units.iter_mut().for_each(|unit| log.warnings.append(&mut unit.warnings));
    let (key_counts, response_counts) =
        (units.iter().map(|unit| &unit.key).sum(), units.iter().map(|unit| &unit.response).sum());
    checks::matches(&units, response, settings, &mut log)?;
    let scores = |tally: &Tally| plan.scores(tally, settings.zero_division);
    let own_scores = |(sides, unit): (&Sides, &Unit)| DocumentScores {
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
            documents: sides.iter().filter(|sides| !std::ptr::eq(sides[1].document(), &*paired::UNANSWERED)).count(),
            ..response_counts
        },
        conll_without_singletons: None,
        suggests_preset: settings.preset.is_none() && key.formats.contains(&Format::Conllu.name()),
        documents: settings.per_document.then(|| sides.iter().zip(&units).map(own_scores).collect()),
        dropped: log.warnings.iter().filter(|warning| warning.dropped).count(),
        warnings: log.warnings,
    };
    if settings.mirrors_corefud() {
        official::in_result(&scoring.metrics, &mut scoring.warnings);
    }
    if settings.singletons == Singletons::Keep
        && !settings.split_antecedents
        && scoring.key.singletons == 0
        && scoring.response.singletons > 0
    {
        let (plan, settings) =
            (Plan::new(&[Measure::Conll]), Settings { singletons: Singletons::Drop, ..settings.clone() });
        let total = plan.sum(measure(sides, &plan, &settings, monitor)?.iter().map(|unit| &unit.tally));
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
    warnings: Vec<Diagnostic>,
}

impl Unit {
    fn of(
        linking: &Linking,
        documents: &[Alignment],
        plan: &Plan,
        settings: &Settings,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let differences = documents.iter().filter(|_| settings.mirrors_corefud()).flat_map(official::in_matching);
        Ok(Self {
            tally: plan.tally(linking, documents, settings, monitor)?,
            warnings: differences.collect(),
            key: Counts::of(&linking.key),
            response: Counts::of(&linking.response),
            near_misses: documents.iter().map(NearMisses::of).sum(),
        })
    }
}

fn measure(sides: &[Sides], plan: &Plan, settings: &Settings, monitor: &dyn Monitor) -> Result<Vec<Unit>> {
    if settings.scope == Scope::Document {
        return monitor.map("scoring", sides.iter().collect(), |sides| {
            let alignment = Alignment::new(&sides[0], &sides[1], settings, monitor)?;
            Unit::of(&alignment.linking, std::slice::from_ref(&alignment), plan, settings, monitor)
        });
    }
    let labels = [Labels::of(sides.iter().map(|sides| &sides[0]))?, Labels::of(sides.iter().map(|sides| &sides[1]))?];
    let alignments = monitor.map("scoring", sides.iter().enumerate().collect(), |(document, sides)| {
        let counts = |side: usize, entity| labels[side].size(document, entity) >= settings.singletons.least_size();
        Alignment::of_entities(&sides[0], &sides[1], settings, monitor, counts)
    })?;
    let linkings = alignments.iter().map(|alignment| &alignment.linking);
    let counts = labels.each_ref().map(Labels::count);
    let linking = Linking::joined(linkings, counts, |side, document, entity| labels[side].id(document, entity));
    Ok(vec![Unit::of(&linking, &alignments, plan, settings, monitor)?])
}
