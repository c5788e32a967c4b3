//! Why annotators differed, counted as in Versley 2008, section 3.

use std::collections::BTreeMap;

use serde::Serialize;

use super::decisions::Cause;
use super::item::Item;
use crate::Choice;
use crate::disputes::Test;
use crate::grammar::{Class, Number};
use crate::measure::as_map;

/// The number of items with each cause.
#[derive(Clone, Debug, Serialize)]
pub struct CauseCounts(#[serde(serialize_with = "as_map")] pub Vec<(Cause, usize)>);

/// The causes by what is known of their items. A value that no item with a cause has is left out.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CausesBy {
    /// The test that was applied.
    pub test: BTreeMap<Test, CauseCounts>,
    /// The mention's semantic class.
    pub class: BTreeMap<Class, CauseCounts>,
    /// Its number.
    pub number: BTreeMap<Number, CauseCounts>,
}

impl Default for CauseCounts {
    fn default() -> Self {
        Self(Cause::ALL.iter().map(|&cause| (cause, 0)).collect())
    }
}

impl CauseCounts {
    pub(super) fn add(&mut self, cause: Cause) {
        for (_, count) in self.0.iter_mut().filter(|(known, _)| *known == cause) {
            *count += 1;
        }
    }
}

impl CausesBy {
    pub(super) fn add(&mut self, item: &Item, cause: Cause) {
        if let Some(result) = item.remarks.test {
            self.test.entry(result.name).or_default().add(cause);
        }
        self.class.entry(item.profile.class).or_default().add(cause);
        self.number.entry(item.profile.number).or_default().add(cause);
    }
}
