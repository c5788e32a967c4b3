//! What an annotator's value for a unit is, and how far apart two values are.

use crate::choice::choice;

choice! {
    /// How far apart two sets of mentions are. Equal sets are always at distance 0.
    #[derive(Default)]
    pub enum Distance {
        /// MASI, as in NLTK: 1 − Jaccard similarity × (2/3 for a subset, 1/3 for another overlap).
        #[default]
        Masi = "masi",
        /// 1 − the Jaccard similarity.
        Jaccard = "jaccard",
        /// 1 − the Dice coefficient.
        Dice = "dice",
        /// 1/3 for a subset, 2/3 for another overlap, and 1 for disjoint sets.
        Passonneau = "passonneau",
        /// 0 for equal sets, and 1 for any others.
        Nominal = "nominal",
    }
}

impl Distance {
    /// Between sets of `x` and `y` mentions that have `shared` in common.
    pub fn between(self, x: f64, y: f64, shared: f64) -> f64 {
        if x == shared && y == shared {
            return 0.0;
        }
        let jaccard = shared / (x + y - shared);
        let monotonicity = if shared == x.min(y) {
            2.0 / 3.0
        } else if shared > 0.0 {
            1.0 / 3.0
        } else {
            0.0
        };
        let similarity = match self {
            Self::Masi => jaccard * monotonicity,
            Self::Jaccard => jaccard,
            Self::Dice => 2.0 * shared / (x + y),
            Self::Passonneau => monotonicity,
            Self::Nominal => 0.0,
        };
        1.0 - similarity
    }

    /// Between the empty set and any other. The other's size does not matter, so a set of one stands for it.
    pub(super) fn between_empty_and_other(self) -> f64 {
        self.between(0.0, 1.0, 0.0)
    }
}

choice! {
    /// Whether a mention is in its own set.
    #[derive(Default)]
    pub enum Chains {
        /// Leave the mention out, so that chains overlap only where annotators agree on a link.
        #[default]
        Exclusive = "exclusive",
        /// Include the mention; chains then always overlap, so even shuffled annotations score above 0.
        Inclusive = "inclusive",
    }
}

/// How Krippendorff's alpha is computed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AlphaSettings {
    /// The distance between sets of mentions.
    pub distance: Distance,
    /// Whether a mention is in its own set.
    pub chains: Chains,
    /// The seed of the interval and of the shuffled baseline.
    pub seed: u64,
}
