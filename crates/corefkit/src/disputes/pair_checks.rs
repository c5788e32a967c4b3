//! The checks that scoring makes of a response, made of each pair of annotators.

use std::collections::BTreeMap;

use super::annotations::AlignedAnnotations;
use super::ids::{AnnotatorId, IdPair};
use super::pair_alignments::CommonPart;
use crate::align::{Plausibility, Roles};
use crate::settings::Settings;
use crate::{Corpus, Diagnostic, Error, Result};

/// For each pair of annotators, the signs that one of their files was misread. They add up over documents.
pub(crate) struct PairChecks {
    pairs: BTreeMap<IdPair<AnnotatorId>, Plausibility>,
}

impl PairChecks {
    /// Checks each pair of one document, on what both have done.
    pub fn new(annotations: &AlignedAnnotations, parts: &[CommonPart], settings: &Settings) -> Result<Self> {
        let mut pairs = BTreeMap::new();
        for part in parts {
            let pair = annotations.annotators_of(part.sides);
            let plausibility = Plausibility::of(part.alignment(), settings, Roles::Annotators);
            pairs.insert(pair, plausibility.map_err(|error| name_pair_in_error(error, pair, annotations.corpora))?);
        }
        Ok(Self { pairs })
    }

    /// Adds up the checks of some documents.
    pub fn sum<'a>(documents: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut pairs = BTreeMap::<_, Plausibility>::new();
        for document in documents {
            for (&pair, plausibility) in &document.pairs {
                *pairs.entry(pair).or_default() += plausibility;
            }
        }
        Self { pairs }
    }

    /// Refuses annotations that were plainly misread, and gives the warnings for those that hardly match.
    pub fn judge(&self, corpora: &[Corpus]) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        for (&pair, plausibility) in &self.pairs {
            match plausibility.judge(&pair.second.corpus(corpora).place, Roles::Annotators) {
                Ok(None) => {}
                Ok(Some(warning)) => warnings.push(name_pair(warning, pair, corpora)),
                Err(error) => return Err(name_pair_in_error(error, pair, corpora)),
            }
        }
        Ok(warnings)
    }
}

fn name_pair(problem: Diagnostic, pair: IdPair<AnnotatorId>, corpora: &[Corpus]) -> Diagnostic {
    let first = &pair.first.corpus(corpora).name;
    let second = &pair.second.corpus(corpora).name;
    Diagnostic { message: format!("{second} against {first}: {}", problem.message), ..problem }
}

fn name_pair_in_error(error: Error, pair: IdPair<AnnotatorId>, corpora: &[Corpus]) -> Error {
    match error {
        Error::Input(problem) => name_pair(*problem, pair, corpora).into(),
        other => other,
    }
}
