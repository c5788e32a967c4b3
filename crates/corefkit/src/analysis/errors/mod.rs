//! The errors of a response: what they are, where, and what each costs.

mod breakdown;
mod listing;
mod pieces;
mod projection;
mod result;

use breakdown::Links;
use listing::Listing;
use pieces::Pieces;
pub(crate) use projection::bits_each;
pub use result::{
    Bits, Breakdown, DocumentErrors, EntityCost, ErrorKind, Explanation, Fix, LinkErrors, MentionCost, Mistake, Row,
    Share,
};

use crate::align::{Alignment, ComparedMention, Linking};
use crate::math::largest_first;
use crate::measure::{Measure, Plan, Tally};
use crate::score::Scored;
use crate::settings::{Mentions, Scope, Settings};
use crate::{Choice, Corpus, Error, GroupOptions, Grouped, Monitor, Result, parallel};

/// Finds what is wrong with `response`.
pub fn explain(
    key: &Corpus,
    response: &Corpus,
    settings: &Settings,
    groups: &GroupOptions,
    monitor: &dyn Monitor,
) -> Result<Explanation> {
    if settings.scope == Scope::Corpus {
        return Err(Error::usage("errors are found within documents", "leave out --scope corpus"));
    }
    let per_document = settings.per_document;
    let settings = &Settings { profiles: true, per_document: true, ..settings.clone() };
    let scored = Scored::of(key, response, settings, monitor)?;
    let mut scoring = scored.scorer.result()?;
    let groups = groups.scores(scored.scorer.tallies(), &scored.scorer.plan(), settings)?;
    scoring.warnings.extend(groups.iter().filter_map(Grouped::warning));
    let measures: Vec<Measure> =
        scoring.metrics.iter().map(|(measure, _)| measure).filter(|m| m.is_of_table()).collect();
    let plan = Plan::new(&measures);
    let mut findings = monitor.map("explaining", scored.sides.iter().collect(), |sides| {
        Findings::of(&Alignment::new(&sides[0], &sides[1], settings, monitor)?, &plan, settings, monitor)
    })?;

    let mut errors: Vec<Mistake> = findings.iter_mut().flat_map(|own| std::mem::take(&mut own.mistakes)).collect();
    for error in &mut errors {
        error.recall_cost /= scoring.key.mentions.max(1) as f64;
        error.precision_cost /= scoring.response.mentions.max(1) as f64;
        error.cost = (error.recall_cost + error.precision_cost) / 2.0;
    }
    errors.sort_by_cached_key(|error| largest_first(error.cost));
    let unfixed = plan.sum(findings.iter().map(|own| &own.unfixed));
    let fix = |&kind: &ErrorKind| {
        let fixed = plan.sum(findings.iter().map(|own| own.fixed[kind as usize].as_ref().unwrap_or(&own.unfixed)));
        let value = |measure, tally| plan.score(measure, tally, settings.zero_division).value();
        let gain =
            |&measure| (measure, value(measure, &fixed).zip(value(measure, &unfixed)).map(|(new, old)| new - old));
        let count = errors.iter().filter(|error| error.kind == kind).count();
        (kind, Fix { count, gains: measures.iter().map(gain).collect() })
    };
    let kinds = ErrorKind::ALL.iter().map(fix).collect();
    let mut links = Links::default();
    findings.iter().for_each(|own| links.add(&own.links));
    Ok(Explanation {
        signature: scoring.signature,
        metrics: scoring.metrics,
        acts: links.total(),
        bits: findings.iter().map(|own| own.document.bits).sum(),
        kinds,
        breakdowns: links.breakdowns(),
        documents: findings.into_iter().map(|own| own.document).collect(),
        errors,
        warnings: scoring.warnings,
        groups,
        per_document,
    })
}

/// The errors of one document in text order, with their costs in mentions.
pub(crate) fn mistakes(alignment: &Alignment, monitor: &dyn Monitor) -> Result<Vec<Mistake>> {
    let (acts, pieces, names) = take_apart(alignment, monitor)?;
    Ok(Listing { alignment, acts: &acts, pieces: &pieces, names: &names }.mistakes())
}

/// The acts, the pieces, and what each side's entities are called.
fn take_apart(
    alignment: &Alignment,
    monitor: &dyn Monitor,
) -> Result<(Vec<ComparedMention>, Pieces, [Vec<String>; 2])> {
    let pieces = || {
        let acts = alignment.acts();
        Pieces::of(alignment, &acts, monitor).map(|pieces| (acts, pieces))
    };
    let (found, names) =
        parallel::join(alignment.linking.pairs.len(), pieces, || [0, 1].map(|side| alignment.names_of(side)));
    found.map(|(acts, pieces)| (acts, pieces, names))
}

/// One document's key and response, with the errors of `kinds` fixed. All kinds together give the key.
pub fn fixed(alignment: &Alignment, kinds: &[ErrorKind], monitor: &dyn Monitor) -> Result<Linking> {
    Ok(Pieces::of(alignment, &alignment.acts(), monitor)?.fixed(kinds, 1))
}

/// What one document gives.
struct Findings {
    document: DocumentErrors,
    mistakes: Vec<Mistake>,
    links: Links,
    unfixed: Tally,
    /// For each kind that occurs, the tally once it is fixed.
    fixed: Vec<Option<Tally>>,
}

impl Findings {
    fn of(alignment: &Alignment, plan: &Plan, settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        let (acts, pieces, names) = take_apart(alignment, monitor)?;
        let mistakes = Listing { alignment, acts: &acts, pieces: &pieces, names: &names }.mistakes();
        // A fix may leave a singleton, which scoring would drop. Among shared mentions, singletons stay.
        let least_size = if settings.mentions == Mentions::All { settings.singletons.least_size() } else { 1 };
        let tally = |linking: &Linking| plan.tally(linking, &[], settings, monitor);
        let fixed = || {
            monitor.map("fixing", ErrorKind::ALL.to_vec(), |kind| {
                let occurs = mistakes.iter().any(|mistake| mistake.kind == kind);
                occurs.then(|| tally(&pieces.fixed(&[kind], least_size))).transpose()
            })
        };
        let projected = || {
            let ([key_names, response_names], links, table) =
                (names, Links::of(alignment, &acts), alignment.linking.table());
            let key_entities = projection::entities(&table, 0, key_names);
            let document = DocumentErrors {
                name: alignment.key.document().name.plain(),
                errors: mistakes.len(),
                acts: links.total(),
                bits: key_entities.iter().map(|entity| entity.bits).sum(),
                key_entities,
                response_entities: projection::entities(&table, 1, response_names),
                mentions: projection::mentions(alignment, &table, &acts),
            };
            (document, links)
        };
        let ((document, links), fixed) = parallel::join(acts.len(), projected, fixed);
        Ok(Self { document, mistakes, links, unfixed: tally(&alignment.linking)?, fixed: fixed? })
    }
}
