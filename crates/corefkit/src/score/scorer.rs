//! Scores that are gathered a few documents at a time.

use serde::{Deserialize, Serialize};

use super::result::{DocumentScores, Scoring};
use super::support::supported_measures;
use super::totals::Totals;
use super::{checks, official};
use crate::align::{AlignedCorpus, GrammarOptions};
use crate::measure::{Measure, Plan, Tally};
use crate::settings::{Scope, Settings};
use crate::{Both, Choice, Corpus, Diagnostic, Error, Format, Monitor, Place, Result};

/// What one document contributes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DocumentTally {
    pub name: String,
    pub key_mentions: usize,
    pub tally: Tally,
}

/// The sum of the documents that have been scored so far. It serialises, and scorers merge, so that
/// workers can each take a share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scorer {
    settings: Settings,
    measures: Vec<Measure>,
    totals: Totals,
    /// None unless each document is to have its own scores.
    documents: Option<Vec<DocumentTally>>,
    /// Where the latest key and response were read.
    places: Both<Place>,
    /// The mentions that were given, before any was dropped.
    given_mentions: Both<usize>,
    is_key_conllu: bool,
    warnings: Vec<Diagnostic>,
}

impl Scorer {
    /// A scorer without documents yet. It cannot have corpus scope, which needs all documents at once.
    pub fn new(settings: &Settings) -> Result<Self> {
        if settings.scope == Scope::Corpus {
            return Err(Error::usage("corpus scope needs all documents at once", "use `score` for that"));
        }
        Ok(Self::measuring(supported_measures(&[], None, settings)?, settings))
    }

    pub(super) fn measuring(measures: Vec<Measure>, settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            totals: Totals::empty(&Plan::new(&measures)),
            measures,
            documents: None,
            places: Both::default(),
            given_mentions: Both::default(),
            is_key_conllu: false,
            warnings: Vec::new(),
        }
    }

    /// Makes the result list the scores of each document that is added from now on.
    pub fn with_document_scores(mut self) -> Self {
        self.documents.get_or_insert_default();
        self
    }

    /// The settings that it scores under.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(super) fn plan(&self) -> Plan {
        Plan::new(&self.measures)
    }

    pub(super) fn document_tallies(&self) -> &[DocumentTally] {
        self.documents.as_deref().unwrap_or(&[])
    }

    /// Scores more documents, and gives their warnings. After an error, nothing has been added.
    pub fn update(&mut self, key: &Corpus, response: &Corpus, monitor: &dyn Monitor) -> Result<&[Diagnostic]> {
        let settings = self.settings.clone();
        let known_warnings = self.warnings.len();
        let aligned = AlignedCorpus::new(key, response, GrammarOptions::default(), &settings, monitor)?;
        self.add(&aligned, monitor)?;
        Ok(&self.warnings[known_warnings..])
    }

    pub(super) fn add(&mut self, aligned: &AlignedCorpus, monitor: &dyn Monitor) -> Result<()> {
        let plan = self.plan();
        let scopes = aligned.scopes();
        let counted = monitor
            .map("scoring", scopes.iter().collect(), |scope| Totals::count(scope, &plan, &self.settings, monitor))?;

        // Nothing fails from here on.
        for (scope, totals) in scopes.iter().zip(counted) {
            self.totals.add(&totals);
            if let Some(documents) = &mut self.documents {
                let [alignment] = scope.documents() else { unreachable!("no tallies are kept under corpus scope") };
                let name = alignment.key.document().name.plain();
                documents.push(DocumentTally { name, key_mentions: totals.key.mentions, tally: totals.tally });
            }
        }
        self.note_inputs(aligned);
        self.warnings.extend_from_slice(aligned.warnings());
        if self.settings.mirrors_corefud() {
            for alignment in aligned.documents() {
                official::warn_of_matches(alignment, &mut self.warnings);
            }
        }
        Ok(())
    }

    fn note_inputs(&mut self, aligned: &AlignedCorpus) {
        let Both { key, response } = aligned.corpora();
        self.totals.key.documents += aligned.documents().count();
        self.totals.response.documents += aligned.answered_documents();
        self.totals.key.name = key.name.clone();
        self.totals.response.name = response.name.clone();
        self.places = Both { key: key.place.clone(), response: response.place.clone() };
        self.given_mentions.key += key.mention_count();
        self.given_mentions.response += response.mention_count();
        self.is_key_conllu |= key.formats.contains(&Format::Conllu.name());
    }

    /// Takes in the documents of another scorer, which must have the same settings.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let is_alike = self.settings.signature() == other.settings.signature()
            && self.measures == other.measures
            && self.documents.is_some() == other.documents.is_some();
        if !is_alike {
            return Err(Error::usage("these scorers have different settings", "make them with the same options"));
        }
        if self.totals.key.documents == 0 {
            *self = other.clone();
            return Ok(());
        }
        self.totals.add(&other.totals);
        if let Some(documents) = &mut self.documents {
            documents.extend_from_slice(other.document_tallies());
        }
        self.given_mentions.key += other.given_mentions.key;
        self.given_mentions.response += other.given_mentions.response;
        self.is_key_conllu |= other.is_key_conllu;
        self.warnings.extend_from_slice(&other.warnings);
        Ok(())
    }

    /// The scores of all documents so far. It is an error if the key has had no mention.
    pub fn result(&self) -> Result<Scoring> {
        let summary = self.summary(self.settings.signature())?;
        Ok(Scoring { documents: self.document_scores(), ..summary })
    }

    /// The result without the scores of each document.
    pub(super) fn summary(&self, signature: String) -> Result<Scoring> {
        let Self { settings, totals, places, given_mentions, .. } = self;
        if given_mentions.key == 0 {
            return Err(checks::empty_key(&places.key));
        }
        let plan = self.plan();
        let metrics = plan.scores(&totals.tally, settings.zero_division);
        let mut warnings = self.warnings.clone();
        let doubt = checks::judge_response(&totals.plausibility, &places.response, given_mentions.response, settings)?;
        warnings.extend(doubt);
        if settings.mirrors_corefud() {
            official::warn_of_result(&metrics, &mut warnings);
        }
        let conll_without_singletons = match &totals.without_singletons {
            Some(tally) if totals.response.singletons > 0 => {
                plan.score(Measure::Conll, tally, settings.zero_division).value()
            }
            _ => None,
        };
        Ok(Scoring {
            signature,
            metrics,
            key: totals.key.clone(),
            response: totals.response.clone(),
            conll_without_singletons,
            suggests_preset: self.is_key_conllu && settings.preset.is_none(),
            documents: None,
            dropped: warnings.iter().filter(|warning| warning.dropped).count(),
            warnings,
        })
    }

    pub(super) fn document_scores(&self) -> Option<Vec<DocumentScores>> {
        let documents = self.documents.as_ref()?;
        let plan = self.plan();
        let scores = documents.iter().map(|document| DocumentScores {
            name: document.name.clone(),
            mentions: document.key_mentions,
            metrics: plan.scores(&document.tally, self.settings.zero_division),
        });
        Some(scores.collect())
    }
}
