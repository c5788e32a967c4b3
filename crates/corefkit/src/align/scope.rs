//! The documents that make one table.

use super::alignment::Alignment;
use super::corpus_entities::CorpusEntities;
use super::linking::Linking;
use super::partition::ScoredMentionId;
use super::side::Side;
use crate::settings::{Scope, Settings};
use crate::{Both, Id, Monitor, Result};

/// The aligned documents within which an entity reaches: one document, or under corpus scope all of them.
pub(crate) enum AlignedScope<'a> {
    Document(Alignment<'a>),
    Corpus {
        documents: Vec<Alignment<'a>>,
        /// Their linkings, as that of one long document.
        joined: Linking,
    },
}

impl<'a> AlignedScope<'a> {
    /// Matches the mentions of `documents`, of which there is one unless `settings` have corpus scope.
    pub fn new(documents: &[Both<Side<'a>>], settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        if settings.scope == Scope::Corpus {
            return Self::of_corpus(documents, settings, monitor);
        }
        let [sides] = documents else { unreachable!("under document scope, each document is a scope of its own") };
        Ok(Self::Document(Alignment::new(&sides.key, &sides.response, settings, monitor)?))
    }

    /// An entity with one mention in a document is no singleton if it has another elsewhere.
    fn of_corpus(documents: &[Both<Side<'a>>], settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        let entities = Both {
            key: CorpusEntities::collect(documents.iter().map(|sides| &sides.key))?,
            response: CorpusEntities::collect(documents.iter().map(|sides| &sides.response))?,
        };
        let least_size = settings.singletons.least_size();
        let documents = monitor.map("matching", documents.iter().enumerate().collect(), |(number, sides)| {
            Alignment::of_entities(
                sides.as_ref(),
                |party, entity| entities[party].size(number, entity) >= least_size,
                settings,
                monitor,
            )
        })?;
        let joined = join(&documents, &entities);
        Ok(Self::Corpus { documents, joined })
    }

    /// The same documents, matched under other `settings` of the same scope.
    pub fn rematched(&self, settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        let sides: Vec<_> = self.documents().iter().map(|alignment| alignment.sides().map(Side::clone)).collect();
        Self::new(&sides, settings, monitor)
    }

    pub fn documents(&self) -> &[Alignment<'a>] {
        match self {
            Self::Document(alignment) => std::slice::from_ref(alignment),
            Self::Corpus { documents, .. } => documents,
        }
    }

    pub fn linking(&self) -> &Linking {
        match self {
            Self::Document(alignment) => &alignment.linking,
            Self::Corpus { joined, .. } => joined,
        }
    }
}

fn join(documents: &[Alignment], entities: &Both<CorpusEntities>) -> Linking {
    let mut pairs = Vec::new();
    let mut mentions_before = Both { key: 0, response: 0 };
    for Alignment { linking, .. } in documents {
        for pair in &linking.pairs {
            pairs
                .push(Both::from_fn(|party| ScoredMentionId::from_index(mentions_before[party] + pair[party].index())));
        }
        mentions_before.key += linking.key.mentions.len();
        mentions_before.response += linking.response.mentions.len();
    }
    Linking {
        key: entities.key.join(documents.iter().map(|alignment| &alignment.linking.key)),
        response: entities.response.join(documents.iter().map(|alignment| &alignment.linking.response)),
        pairs,
    }
}
