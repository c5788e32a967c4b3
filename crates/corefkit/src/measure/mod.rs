//! The measures: one file each.
//!
//! A measure is in two parts. Its *tally* is a few numbers that add up over documents. Its
//! *formula* turns the summed tally into a [`Score`], and divides only then.

mod bcub;
mod blanc;
mod ceaf;
mod core;
mod h;
mod h_adjusted;
mod kappa;
mod lea;
mod mentions;
mod muc;
mod ratio;
mod score;
mod tally;

pub use score::{Entropies, Ratio, Score, Scores};
pub use tally::{Plan, Tally};

use crate::choice::choice;
use crate::settings::ZeroDivision;
use crate::table::Table;
use crate::{Monitor, Result};

choice! {
    /// A way to compare a response with a key.
    #[non_exhaustive]
    pub enum Measure {
        /// Mention detection: the mentions that match.
        Mentions = "mentions",
        /// MUC: the links that are needed to join each entity.
        Muc = "muc",
        /// B³: each mention's share of its entity.
        Bcub = "bcub",
        /// CEAF-m: the mentions in the best pairing of entities.
        Ceafm = "ceafm",
        /// CEAF-e: the entities in the best pairing of entities.
        Ceafe = "ceafe",
        /// The mean F1 of MUC, B³ and CEAF-e.
        Conll = "conll",
        /// LEA: each entity's share of its pairs, weighted by its size.
        Lea = "lea",
        /// BLANC: the pairs that corefer and the pairs that do not.
        Blanc = "blanc",
        /// Core: the largest piece of each entity.
        Core = "core",
        /// Exclusive core: the same, with no entity used twice.
        ExclusiveCore = "exclusive_core",
        /// Passonneau's kappa over MUC links.
        Kappa = "kappa",
        /// H: the mutual information of the two partitions.
        H = "h",
        /// H, adjusted for chance.
        HAdjusted = "h_adjusted",
    }
}

/// What a measure may look at.
pub(crate) struct Evidence<'a> {
    pub table: &'a Table,
    pub monitor: &'a dyn Monitor,
}

/// How a measure is computed.
struct Definition {
    /// What tables call it.
    title: &'static str,
    /// The number of values in its tally.
    width: usize,
    tally: fn(&Evidence) -> Result<Vec<f64>>,
    formula: fn(&[f64], ZeroDivision) -> Score,
}

impl Measure {
    /// The measures that are computed unless others are asked for.
    pub const DEFAULT: [Self; 12] = {
        use Measure::*;
        [Mentions, Muc, Bcub, Ceafm, Ceafe, Conll, Lea, Blanc, Core, Kappa, H, HAdjusted]
    };

    /// The measures whose mean F1 is the CoNLL score.
    pub const CONLL: [Self; 3] = [Self::Muc, Self::Bcub, Self::Ceafe];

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
        })
    }

    /// What tables call the measure.
    pub fn title(self) -> &'static str {
        self.definition().map_or("CoNLL", |definition| definition.title)
    }
}
