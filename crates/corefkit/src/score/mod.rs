//! Scores a response against a key, from pairing their documents to the result.

mod checks;
mod groups;
mod labels;
mod official;
mod paired;
mod result;
mod scorer;
mod support;
mod unit;

pub use groups::{GroupOptions, GroupScores, Grouped};
pub(crate) use paired::{Sides, check_traits, companions, pair};

pub use result::{Counts, DocumentScores, Scoring};
pub use scorer::Scorer;
pub(crate) use support::supported_measures;
pub(crate) use unit::align;

use crate::model::Corpus;
use crate::settings::Settings;
use crate::{Log, Monitor, Result};

/// Scores `response` against `key`.
///
/// The result holds the warnings of both corpora, then those of scoring.
pub fn score(key: &Corpus, response: &Corpus, settings: &Settings, monitor: &dyn Monitor) -> Result<Scoring> {
    Scored::of(key, response, settings, monitor)?.scorer.result()
}

/// A response that has been scored, with what went into that.
pub(crate) struct Scored<'a> {
    /// For each of the key's documents.
    pub sides: Vec<Sides<'a>>,
    pub scorer: Scorer,
}

impl<'a> Scored<'a> {
    pub fn of(key: &'a Corpus, response: &'a Corpus, settings: &'a Settings, monitor: &dyn Monitor) -> Result<Self> {
        if key.mention_count() == 0 {
            return Err(checks::no_mentions("the key has no mentions", &key.place).into());
        }
        let mut scorer = Scorer::measuring(supported_measures(&[key], settings)?, settings);
        let mut log = Log::new(settings.repair);
        let sides = pair(key, response, settings, monitor, &mut log)?;
        scorer.add([key, response], &sides, log, monitor)?;
        Ok(Self { sides, scorer })
    }
}
