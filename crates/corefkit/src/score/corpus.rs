//! A whole response, scored at once.

use super::checks;
use super::result::{DocumentScores, Scoring};
use super::scorer::{DocumentTally, Scorer};
use super::support::supported_measures;
use crate::align::{AlignedCorpus, GrammarOptions};
use crate::measure::{Measure, Plan, Score};
use crate::settings::Scope;
use crate::{Corpus, Monitor, Result, Settings};

/// Scores `response` against `key`.
///
/// The result holds the warnings of both corpora, then those of scoring. For a parse from another file or for each
/// document's scores, use a [`ScoredCorpus`].
pub fn score(key: &Corpus, response: &Corpus, settings: &Settings, monitor: &dyn Monitor) -> Result<Scoring> {
    ScoredCorpus::new(key, response, GrammarOptions::default(), settings, monitor)?.scoring()
}

/// A response that has been aligned with a key and scored, for the analyses that go on from there.
pub struct ScoredCorpus<'a> {
    aligned: AlignedCorpus<'a>,
    scorer: Scorer,
}

impl<'a> ScoredCorpus<'a> {
    /// Aligns and scores. It is an error if the key has no mentions, or lacks what `settings` need.
    pub fn new(
        key: &'a Corpus,
        response: &'a Corpus,
        grammar: GrammarOptions<'a>,
        settings: &'a Settings,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        if key.mention_count() == 0 {
            return Err(checks::empty_key(&key.place));
        }
        let mut scorer = Scorer::measuring(supported_measures(&[key], grammar.parse, settings)?, settings);
        if settings.scope == Scope::Document {
            scorer = scorer.with_document_scores();
        }
        let aligned = AlignedCorpus::new(key, response, grammar, settings, monitor)?;
        scorer.add(&aligned, monitor)?;
        Ok(Self { aligned, scorer })
    }

    /// The documents, tokens and mentions side by side.
    pub fn aligned(&self) -> &AlignedCorpus<'a> {
        &self.aligned
    }

    /// The scores over all documents. It is an error if they show that the response was misread.
    pub fn scoring(&self) -> Result<Scoring> {
        let corpora = self.aligned.corpora();
        let signature = self.aligned.settings().signature_for([corpora.key, corpora.response], self.aligned.parse());
        self.scorer.summary(signature)
    }

    /// The scores of each of the key's documents. Under corpus scope there are none.
    pub fn document_scores(&self) -> Option<Vec<DocumentScores>> {
        self.scorer.document_scores()
    }

    /// The CoNLL score of each of the key's documents, whether or not the settings have that measure.
    pub fn conll_by_document(&self, monitor: &dyn Monitor) -> Result<Vec<Score>> {
        let measure = Measure::Conll;
        let settings = self.aligned.settings();
        let plan = self.plan();
        if settings.scope == Scope::Document && plan.measures().contains(&measure) {
            let tallied = self.document_tallies().iter();
            return Ok(tallied.map(|document| plan.score(measure, &document.tally, settings.zero_division)).collect());
        }
        let plan = Plan::new(&[measure]);
        monitor.map("scoring", self.aligned.documents().collect(), |alignment| {
            let tally = plan.tally_of(alignment, settings, monitor)?;
            Ok(plan.score(measure, &tally, settings.zero_division))
        })
    }

    pub(crate) fn plan(&self) -> Plan {
        self.scorer.plan()
    }

    /// One for each of the key's documents, in the key's order. Under corpus scope there are none.
    pub(crate) fn document_tallies(&self) -> &[DocumentTally] {
        self.scorer.document_tallies()
    }
}
