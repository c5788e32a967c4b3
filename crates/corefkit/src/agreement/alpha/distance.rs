//! What an annotator's value for a unit is, and how far apart two values are.

use crate::choice::choice;

choice! {
    /// How far apart two sets of mentions are. J is their Jaccard similarity, and M is 2/3 if one
    /// holds the other, 1/3 if they overlap, and else 0.
    #[derive(Default)]
    pub enum Distance {
        /// 1 − J·M, as in NLTK.
        #[default]
        Masi = "masi",
        /// 1 − J.
        Jaccard = "jaccard",
        /// 1 − the Dice coefficient.
        Dice = "dice",
        /// 1 − M.
        Passonneau = "passonneau",
        /// 1 unless they are equal.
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
}

choice! {
    /// Whether a mention is in its own set.
    #[derive(Default)]
    pub enum Chains {
        /// It is not, so sets overlap only where annotators agree on a link.
        #[default]
        Exclusive = "exclusive",
        /// It is, so sets always overlap, and even shuffled annotations score.
        Inclusive = "inclusive",
    }
}

/// How Krippendorff's alpha is computed.
#[derive(Clone, Copy, Debug, Default)]
pub struct AlphaSettings {
    /// The distance between sets of mentions.
    pub distance: Distance,
    /// Whether a mention is in its own set.
    pub chains: Chains,
    /// The seed of the interval and of the shuffled baseline.
    pub seed: u64,
}
