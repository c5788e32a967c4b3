//! Explains a response: each document on its own, then the sums.

use super::breakdown::LinkBreakdown;
use super::fixes::linking_with_fixes;
use super::mistakes::{DocumentMistakes, find_mistakes};
use super::projection;
use super::result::{DocumentErrors, ErrorKind, Explanation, Fix, Mistake};
use crate::align::{Alignment, GrammarOptions};
use crate::math::largest_first;
use crate::measure::{Plan, Tally};
use crate::settings::{Mentions, Scope, Settings};
use crate::{Choice, Corpus, Error, GroupOptions, Monitor, Party, Result, ScoredCorpus, Scoring, parallel};

/// Finds what is wrong with `response`.
pub fn explain(
    key: &Corpus,
    response: &Corpus,
    settings: &Settings,
    groups: &GroupOptions,
    monitor: &dyn Monitor,
) -> Result<Explanation> {
    check_settings(settings)?;
    let grammar = GrammarOptions { parse: None, needs_profiles: true };
    let scored = ScoredCorpus::new(key, response, grammar, settings, monitor)?;
    let mistakes = find_mistakes(scored.aligned(), monitor)?;
    Explanation::new(&scored, mistakes, groups, monitor)
}

/// Refuses settings under which errors cannot be explained.
pub fn check_settings(settings: &Settings) -> Result<()> {
    if settings.scope == Scope::Corpus {
        return Err(Error::usage("errors cannot be analysed across documents", "leave out option `scope = corpus`"));
    }
    Ok(())
}

impl Explanation {
    /// Sums up the `mistakes` that [`find_mistakes`] found in `scored`, and tries what fixing them would gain.
    ///
    /// Links are broken down by mention type and class as far as `scored` was aligned with profiles.
    #[doc(hidden)]
    pub fn new(
        scored: &ScoredCorpus,
        mistakes: Vec<DocumentMistakes>,
        groups: &GroupOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let settings = scored.aligned().settings();
        check_settings(settings)?;
        let mut scoring = scored.scoring()?;
        let groups = groups.scores(scored)?;
        if let Some(grouped) = &groups {
            scoring.warnings.extend(grouped.warning());
        }
        let mut measures = scored.plan().measures().to_vec();
        measures.retain(|measure| measure.is_of_table());
        let study = Study { plan: Plan::new(&measures), settings, monitor };
        let mut studied = monitor.map("explaining", mistakes, |found| study.document(found))?;

        let mut errors = Vec::new();
        let mut links = LinkBreakdown::default();
        for document in &mut studied {
            errors.append(&mut document.mistakes);
            links.add(&document.links);
        }
        rank_by_cost(&mut errors, &scoring);
        Ok(Self {
            signature: scoring.signature,
            metrics: scoring.metrics,
            links: links.total(),
            bits: studied.iter().map(|document| document.summary.bits).sum(),
            kinds: study.fixes(&studied, &errors),
            breakdowns: links.tables(),
            documents: studied.into_iter().map(|document| document.summary).collect(),
            errors,
            warnings: scoring.warnings,
            groups,
        })
    }
}

/// Turns costs in mentions into shares of B³, and puts the costliest first.
fn rank_by_cost(errors: &mut [Mistake], scoring: &Scoring) {
    for error in errors.iter_mut() {
        error.recall_cost /= scoring.key.mentions.max(1) as f64;
        error.precision_cost /= scoring.response.mentions.max(1) as f64;
        error.cost = (error.recall_cost + error.precision_cost) / 2.0;
    }
    errors.sort_by_cached_key(|error| largest_first(error.cost));
}

struct Study<'a> {
    /// The measures that can be tried on a response with fixes.
    plan: Plan,
    settings: &'a Settings,
    monitor: &'a dyn Monitor,
}

/// What one document gives.
struct StudiedDocument {
    summary: DocumentErrors,
    mistakes: Vec<Mistake>,
    links: LinkBreakdown,
    unfixed: Tally,
    /// For each kind of error that occurs, the tally once it is fixed.
    fixed: Vec<(ErrorKind, Tally)>,
}

impl StudiedDocument {
    fn tally_without(&self, kind: ErrorKind) -> &Tally {
        match self.fixed.iter().find(|(fixed_kind, _)| *fixed_kind == kind) {
            Some((_, tally)) => tally,
            None => &self.unfixed,
        }
    }
}

impl Study<'_> {
    fn document(&self, mut found: DocumentMistakes) -> Result<StudiedDocument> {
        let alignment: &Alignment = found.alignment;
        let names = std::mem::take(&mut found.entity_names);
        let ((summary, links), fixed) = parallel::join(
            found.mentions.len(),
            || {
                let links = LinkBreakdown::count(alignment, &found.mentions);
                let table = alignment.linking.table();
                let key_entities = projection::entity_costs(&table, Party::Key, names.key);
                let summary = DocumentErrors {
                    name: alignment.key.document().name.plain(),
                    errors: found.mistakes.len(),
                    links: links.total(),
                    bits: key_entities.iter().map(|entity| entity.bits).sum(),
                    key_entities,
                    response_entities: projection::entity_costs(&table, Party::Response, names.response),
                    mentions: projection::mention_costs(alignment, &table, &found.mentions),
                };
                (summary, links)
            },
            || self.tallies_with_fixes(&found),
        );
        let unfixed = self.plan.tally(&alignment.linking, &[], self.settings, self.monitor)?;
        Ok(StudiedDocument { summary, mistakes: found.mistakes, links, unfixed, fixed: fixed? })
    }

    fn tallies_with_fixes(&self, found: &DocumentMistakes) -> Result<Vec<(ErrorKind, Tally)>> {
        // A fix may leave a singleton, which scoring would drop. Among shared mentions, singletons stay.
        let least_size = match self.settings.mentions {
            Mentions::All => self.settings.singletons.least_size(),
            Mentions::Shared => 1,
        };
        let mut kinds = ErrorKind::ALL.to_vec();
        kinds.retain(|&kind| found.mistakes.iter().any(|mistake| mistake.kind == kind));
        self.monitor.map("fixing", kinds, |kind| {
            let linking = linking_with_fixes(&found.pieces, &[kind], least_size);
            Ok((kind, self.plan.tally(&linking, &[], self.settings, self.monitor)?))
        })
    }

    /// What fixing each kind of error alone would gain over all documents.
    fn fixes(&self, documents: &[StudiedDocument], errors: &[Mistake]) -> Vec<(ErrorKind, Fix)> {
        let undefined = self.settings.zero_division;
        let before = self.plan.scores(&self.plan.sum(documents.iter().map(|document| &document.unfixed)), undefined);
        let mut fixes = Vec::new();
        for &kind in ErrorKind::ALL {
            let fixed = self.plan.sum(documents.iter().map(|document| document.tally_without(kind)));
            let mut gains = Vec::new();
            for (measure, old) in before.iter() {
                let new = self.plan.score(measure, &fixed, undefined);
                gains.push((measure, new.value().zip(old.value()).map(|(new, old)| new - old)));
            }
            let count = errors.iter().filter(|error| error.kind == kind).count();
            fixes.push((kind, Fix { count, gains }));
        }
        fixes
    }
}
