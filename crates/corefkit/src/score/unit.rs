//! What one table gives: a document's, or under corpus scope the whole corpus's.

use serde::{Deserialize, Serialize};

use super::labels::Labels;
use super::{Counts, Sides, official};
use crate::align::{Alignment, Linking, Plausibility, Roles};
use crate::measure::{Measure, Plan, Tally};
use crate::settings::{Scope, Settings, Singletons};
use crate::{Diagnostic, Monitor, Result};

/// Units add up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Unit {
    pub tally: Tally,
    /// The tally without singletons, as long as the key has had none.
    pub without_singletons: Option<Tally>,
    pub key: Counts,
    pub response: Counts,
    pub plausibility: Plausibility,
}

impl Unit {
    pub fn empty(plan: &Plan) -> Self {
        let (key, response, plausibility) = Default::default();
        Self { tally: plan.sum([]), without_singletons: Some(plan.sum([])), key, response, plausibility }
    }

    /// `documents` is one document, unless the scope is the corpus.
    pub fn of(
        documents: &[Sides],
        plan: &Plan,
        settings: &Settings,
        warnings: &mut Vec<Diagnostic>,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let (alignments, joined) = align(documents, settings, monitor)?;
        let linking = joined.as_ref().unwrap_or_else(|| &alignments[0].linking);
        let (tally, key, response) = (
            plan.tally(linking, &alignments, settings, monitor)?,
            Counts::of(&linking.key),
            Counts::of(&linking.response),
        );
        let may_be_asked =
            key.singletons == 0 && !settings.split_antecedents && plan.measures().contains(&Measure::Conll);
        let without_singletons = match may_be_asked {
            true if response.singletons > 0 && settings.singletons == Singletons::Keep => {
                let dropping = Settings { singletons: Singletons::Drop, ..settings.clone() };
                Some(Self::of(documents, plan, &dropping, &mut Vec::new(), monitor)?.tally)
            }
            _ => may_be_asked.then(|| tally.clone()),
        };
        warnings.extend(alignments.iter().filter(|_| settings.mirrors_corefud()).flat_map(official::in_matching));
        let mut plausibility = Plausibility::default();
        for alignment in &alignments {
            plausibility += &Plausibility::of(alignment, settings, Roles::Response)?;
        }
        Ok(Self { tally, without_singletons, key, response, plausibility })
    }

    pub fn add(&mut self, other: &Self) {
        self.tally += &other.tally;
        match (&mut self.without_singletons, &other.without_singletons) {
            (Some(sum), Some(term)) => *sum += term,
            (sum, _) => *sum = None,
        }
        self.key.add(&other.key);
        self.response.add(&other.response);
        self.plausibility += &other.plausibility;
    }
}

/// Each document's alignment and, under corpus scope, their linkings as one.
pub(crate) fn align<'a>(
    documents: &'a [Sides<'a>],
    settings: &Settings,
    monitor: &dyn Monitor,
) -> Result<(Vec<Alignment<'a>>, Option<Linking>)> {
    if settings.scope == Scope::Document {
        return Ok((
            documents
                .iter()
                .map(|sides| Alignment::new(&sides[0], &sides[1], settings, monitor))
                .collect::<Result<_>>()?,
            None,
        ));
    }
    let labels =
        [Labels::of(documents.iter().map(|sides| &sides[0]))?, Labels::of(documents.iter().map(|sides| &sides[1]))?];
    let alignments = monitor.map("scoring", documents.iter().enumerate().collect(), |(document, sides)| {
        let counts = |side: usize, entity| labels[side].size(document, entity) >= settings.singletons.least_size();
        Alignment::of_entities(&sides[0], &sides[1], settings, monitor, counts)
    })?;
    let (linkings, counts) =
        (alignments.iter().map(|alignment| &alignment.linking), labels.each_ref().map(Labels::count));
    let joined = Linking::joined(linkings, counts, |side, document, entity| labels[side].id(document, entity));
    Ok((alignments, Some(joined)))
}
