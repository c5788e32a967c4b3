//! Scores that are gathered a few documents at a time.

use serde::{Deserialize, Serialize};

use super::paired::UNANSWERED;
use super::unit::Unit;
use super::{DocumentScores, Scoring, Sides, checks, official, pair, supported_measures};
use crate::measure::{Measure, Plan, Tally};
use crate::settings::{Scope, Settings};
use crate::{Choice, Corpus, Diagnostic, Error, Format, Log, Monitor, Place, Result};

/// The sum of the documents that have been scored so far. It serialises, and scorers merge, so that
/// workers can each take a share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scorer {
    settings: Settings,
    measures: Vec<Measure>,
    total: Unit,
    /// Each document's name, key mentions and tally, if the settings ask for them.
    documents: Vec<(String, usize, Tally)>,
    /// Where the key and the response are, and the response's mentions before any was dropped.
    places: [Place; 2],
    given: [usize; 2],
    is_conllu: bool,
    warnings: Vec<Diagnostic>,
}

impl Scorer {
    /// A scorer without documents yet. It cannot have corpus scope or a parse, which need all documents at once.
    pub fn new(settings: &Settings) -> Result<Self> {
        if settings.scope == Scope::Corpus || settings.syntax.is_some() {
            return Err(Error::usage(
                "corpus scope and a separate parse need all documents at once",
                "use `score` for those",
            ));
        }
        Ok(Self::measuring(supported_measures(&[], settings)?, settings))
    }

    pub(super) fn measuring(measures: Vec<Measure>, settings: &Settings) -> Self {
        let (total, (documents, places, warnings)) = (Unit::empty(&Plan::new(&measures)), Default::default());
        Self {
            settings: settings.clone(),
            measures,
            total,
            documents,
            places,
            given: [0; 2],
            is_conllu: false,
            warnings,
        }
    }

    /// The settings that it scores under.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn plan(&self) -> Plan {
        Plan::new(&self.measures)
    }

    /// The name and tally of each of the key's documents, in its order, if the settings are `per_document`.
    pub(crate) fn tallies(&self) -> impl Iterator<Item = (&str, &Tally)> {
        self.documents.iter().map(|(name, _, tally)| (name.as_str(), tally))
    }

    /// Scores more documents, and gives their warnings. After an error, nothing has been added.
    pub fn update(&mut self, key: &Corpus, response: &Corpus, monitor: &dyn Monitor) -> Result<&[Diagnostic]> {
        let (settings, mut log, known) = (self.settings.clone(), Log::new(self.settings.repair), self.warnings.len());
        let sides = pair(key, response, &settings, monitor, &mut log)?;
        self.add([key, response], &sides, log, monitor).map(|()| &self.warnings[known..])
    }

    pub(super) fn add(
        &mut self,
        corpora: [&Corpus; 2],
        sides: &[Sides],
        mut log: Log,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        let (plan, settings) = (Plan::new(&self.measures), &self.settings);
        let tables = sides.chunks(if settings.scope == Scope::Corpus { sides.len().max(1) } else { 1 }).collect();
        let units = log.each(monitor, "scoring", tables, |documents, log| {
            Unit::of(documents, &plan, settings, &mut log.warnings, monitor)
        })?;
        units.iter().for_each(|unit| self.total.add(unit));
        let own = sides.iter().zip(units).filter(|_| settings.per_document);
        self.documents
            .extend(own.map(|(sides, unit)| (sides[0].document().name.plain(), unit.key.mentions, unit.tally)));
        self.total.key.documents += sides.len();
        self.total.response.documents +=
            sides.iter().filter(|sides| !std::ptr::eq(sides[1].document(), &*UNANSWERED)).count();
        [self.total.key.name, self.total.response.name] = corpora.map(|corpus| corpus.name.clone());
        self.places = corpora.map(|corpus| corpus.place.clone());
        self.given = [0, 1].map(|side| self.given[side] + corpora[side].mention_count());
        self.is_conllu |= corpora[0].formats.contains(&Format::Conllu.name());
        self.warnings.append(&mut log.warnings);
        Ok(())
    }

    /// Takes in the documents of another scorer, which must have the same settings.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let identity =
            |scorer: &Self| (scorer.settings.signature(), scorer.settings.per_document, scorer.measures.clone());
        if identity(self) != identity(other) {
            return Err(Error::usage("these scorers have different settings", "make them with the same options"));
        }
        if self.total.key.documents == 0 {
            *self = other.clone();
            return Ok(());
        }
        self.total.add(&other.total);
        self.documents.extend_from_slice(&other.documents);
        self.given = [0, 1].map(|side| self.given[side] + other.given[side]);
        self.is_conllu |= other.is_conllu;
        self.warnings.extend_from_slice(&other.warnings);
        Ok(())
    }

    /// The scores of all documents so far. It is an error if the key has had no mention.
    pub fn result(&self) -> Result<Scoring> {
        let Self { settings, total, .. } = self;
        if self.given[0] == 0 {
            return Err(checks::no_mentions("the key has no mentions", &self.places[0]).into());
        }
        let plan = Plan::new(&self.measures);
        let scores = |tally: &Tally| plan.scores(tally, settings.zero_division);
        let (metrics, mut warnings) = (scores(&total.tally), self.warnings.clone());
        warnings.extend(checks::response(&total.plausibility, &self.places[1], self.given[1], settings)?);
        if settings.mirrors_corefud() {
            official::in_result(&metrics, &mut warnings);
        }
        let without_singletons = total.without_singletons.as_ref().filter(|_| total.response.singletons > 0);
        let own = |(name, mentions, tally): &(String, usize, Tally)| DocumentScores {
            name: name.clone(),
            mentions: *mentions,
            metrics: scores(tally),
        };
        Ok(Scoring {
            signature: settings.signature(),
            metrics,
            key: total.key.clone(),
            response: total.response.clone(),
            conll_without_singletons: without_singletons
                .and_then(|tally| plan.score(Measure::Conll, tally, settings.zero_division).value()),
            suggests_preset: self.is_conllu && settings.preset.is_none(),
            documents: settings.per_document.then(|| self.documents.iter().map(own).collect()),
            dropped: warnings.iter().filter(|warning| warning.dropped).count(),
            warnings,
        })
    }
}
