//! The measures: one file each.
//!
//! A measure is in two parts. Its *tally* is a few numbers that add up over documents. Its
//! *formula* turns the summed tally into a [`Score`], and divides only then.

mod anaphor;
mod bcub;
mod blanc;
mod bridging;
mod ceaf;
mod core;
mod h;
mod h_adjusted;
mod kappa;
mod lea;
mod mentions;
mod mor;
mod muc;
mod non_referring;
mod plurals;
mod ratio;
mod score;
mod specificity;
mod tally;

pub(crate) use ceaf::ceafe_pairs;
use plurals::Plurals;
pub(crate) use score::as_map;
pub use score::{Entropies, Ratio, Score, Scores};
pub use tally::{Plan, Tally};

use crate::align::{Alignment, Linking, Traits};
pub use crate::settings::Measure;
use crate::settings::ZeroDivision;
use crate::table::Table;
use crate::{Monitor, Result};

/// What a measure may look at. Most need only the table.
#[derive(Clone, Copy)]
pub(crate) struct MeasureInput<'a> {
    pub table: &'a Table,
    pub linking: &'a Linking,
    /// The document behind the linking; under corpus scope, all that it joins.
    pub documents: &'a [Alignment<'a>],
    /// The plural entities, if split antecedents are scored and there are any.
    pub plurals: Option<&'a Plurals>,
    /// Whether the table is of the members of two plural entities.
    pub is_of_members: bool,
    pub monitor: &'a dyn Monitor,
}

impl MeasureInput<'_> {
    /// The traits of the linking's key mentions, and of its response mentions.
    fn traits(&self) -> [Vec<Traits>; 2] {
        [0, 1].map(|side| {
            let offered = self.documents.iter().map(|alignment| alignment.offered()[side]);
            offered.flat_map(|offered| offered.mentions.iter().map(move |&id| offered.side.traits(id))).collect()
        })
    }
}

/// How a measure is computed.
struct Definition {
    /// What tables call it.
    title: &'static str,
    /// The number of values in its tally.
    width: usize,
    /// Whether it counts the pseudo-mentions of split antecedents.
    takes_plurals: bool,
    tally: fn(&MeasureInput) -> Result<Vec<f64>>,
    formula: fn(&[f64], ZeroDivision) -> Score,
}

impl Measure {
    /// Nothing for the CoNLL score, which is made from other measures.
    fn definition(self) -> Option<&'static Definition> {
        Some(match self {
            Self::Mentions => &mentions::MENTIONS,
            Self::Muc => &muc::MUC,
            Self::Bcub => &bcub::BCUB,
            Self::Ceafm => &ceaf::CEAFM,
            Self::Ceafe => &ceaf::CEAFE,
            Self::Conll => return None,
            Self::Lea => &lea::LEA,
            Self::Blanc => &blanc::BLANC,
            Self::Core => &core::CORE,
            Self::ExclusiveCore => &core::EXCLUSIVE_CORE,
            Self::Kappa => &kappa::KAPPA,
            Self::H => &h::H,
            Self::HAdjusted => &h_adjusted::H_ADJUSTED,
            Self::Specificity => &specificity::SPECIFICITY,
            Self::Mor => &mor::MOR,
            Self::Zero => &anaphor::ZERO,
            Self::Anaphor => &anaphor::ANAPHOR,
            Self::Bridging => &bridging::BRIDGING,
            Self::NonReferring => &non_referring::NON_REFERRING,
        })
    }

    /// Whether the two partitions are all that it needs.
    pub(crate) fn is_of_table(self) -> bool {
        Self::DEFAULT.contains(&self) || self == Self::ExclusiveCore
    }

    /// What tables call the measure.
    pub fn title(self) -> &'static str {
        self.definition().map_or("CoNLL", |definition| definition.title)
    }
}
