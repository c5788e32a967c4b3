//! All that adds up over documents.

use serde::{Deserialize, Serialize};

use super::result::Counts;
use crate::align::{AlignedScope, Plausibility, Roles};
use crate::measure::{Measure, Plan, Tally};
use crate::settings::{Settings, Singletons};
use crate::{Monitor, Result};

/// What some documents contribute to a result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Totals {
    pub tally: Tally,
    /// The tally once the response's singletons are dropped. A key without singletons may be from a corpus that does
    /// not mark them, and then users want that score too. None as soon as the key has had a singleton.
    pub without_singletons: Option<Tally>,
    pub key: Counts,
    pub response: Counts,
    pub plausibility: Plausibility,
}

impl Totals {
    pub fn empty(plan: &Plan) -> Self {
        Self {
            tally: plan.zero(),
            without_singletons: Some(plan.zero()),
            key: Counts::default(),
            response: Counts::default(),
            plausibility: Plausibility::default(),
        }
    }

    /// Of one document, or under corpus scope of all.
    pub fn count(scope: &AlignedScope, plan: &Plan, settings: &Settings, monitor: &dyn Monitor) -> Result<Self> {
        let tally = plan.tally(scope.linking(), scope.documents(), settings, monitor)?;
        let key = Counts::of_partition(&scope.linking().key);
        let response = Counts::of_partition(&scope.linking().response);

        let may_drop_singletons =
            key.singletons == 0 && !settings.split_antecedents && plan.measures().contains(&Measure::Conll);
        let without_singletons = if !may_drop_singletons {
            None
        } else if response.singletons > 0 && settings.singletons == Singletons::Keep {
            Some(tally_without_singletons(scope, plan, settings, monitor)?)
        } else {
            Some(tally.clone())
        };

        let mut plausibility = Plausibility::default();
        for alignment in scope.documents() {
            plausibility += &Plausibility::of(alignment, settings, Roles::Response)?;
        }
        Ok(Self { tally, without_singletons, key, response, plausibility })
    }

    pub fn add(&mut self, other: &Self) {
        self.tally += &other.tally;
        match (&mut self.without_singletons, &other.without_singletons) {
            (Some(sum), Some(term)) => *sum += term,
            _ => self.without_singletons = None,
        }
        self.key.add(&other.key);
        self.response.add(&other.response);
        self.plausibility += &other.plausibility;
    }
}

/// Singletons go before matching, so other mentions may match in their place.
fn tally_without_singletons(
    scope: &AlignedScope,
    plan: &Plan,
    settings: &Settings,
    monitor: &dyn Monitor,
) -> Result<Tally> {
    let dropping = Settings { singletons: Singletons::Drop, ..settings.clone() };
    let rematched = scope.rematched(&dropping, monitor)?;
    // This score is shown too, so spans that are plainly off in it are refused as well.
    for alignment in rematched.documents() {
        Plausibility::of(alignment, &dropping, Roles::Response)?;
    }
    plan.tally(rematched.linking(), rematched.documents(), &dropping, monitor)
}
