//! The values that measures give.

use std::ops::Index;

use serde::{Serialize, Serializer};

use crate::Measure;
use crate::settings::ZeroDivision;

/// A recall and a precision, with the counts behind them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ratio {
    /// How much of the key the response has.
    pub recall: f64,
    /// How much of the response the key has.
    pub precision: f64,
    /// Their harmonic mean; 0 if both are 0.
    pub f1: f64,
    /// The numerator and denominator of recall. A denominator of 0 means that recall was set by convention.
    pub recall_counts: [f64; 2],
    /// The numerator and denominator of precision.
    pub precision_counts: [f64; 2],
}

impl Ratio {
    /// From the numerator and denominator of recall, then of precision.
    pub fn of([found, wanted, right, given]: [f64; 4], undefined: ZeroDivision) -> Self {
        let recall = if wanted > 0.0 { found / wanted } else { undefined.value() };
        let precision = if given > 0.0 { right / given } else { undefined.value() };
        let f1 = harmonic_mean(recall, precision);
        Self { recall, precision, f1, recall_counts: [found, wanted], precision_counts: [right, given] }
    }

    /// The denominator of recall: what the key has.
    pub fn wanted(&self) -> f64 {
        let [_, wanted] = self.recall_counts;
        wanted
    }

    /// The denominator of precision: what the response has.
    pub fn given(&self) -> f64 {
        let [_, given] = self.precision_counts;
        given
    }
}

pub(super) fn harmonic_mean(recall: f64, precision: f64) -> f64 {
    if recall + precision > 0.0 { 2.0 * precision * recall / (precision + recall) } else { 0.0 }
}

/// A value over the matched mentions, if positive, times mention F1: our extension to different mention sets.
pub(super) fn discounted(value: f64, matched: f64, mentions_of_both: f64) -> f64 {
    if value > 0.0 { value * (2.0 * matched / mentions_of_both.max(1.0)) } else { value }
}

/// The entropies behind H, in bits per matched mention.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Entropies {
    /// H(K): the information sent.
    pub key: f64,
    /// H(R): the information received.
    pub response: f64,
    /// I: the information that gets through.
    pub mutual: f64,
    /// H(K|R): what is lost, by joining what the key keeps apart.
    pub key_given_response: f64,
    /// H(R|K): what is added, by dividing what the key joins.
    pub response_given_key: f64,
}

/// What one measure gives. Values are fractions, not percentages.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Score {
    /// Recall and precision.
    Ratio(Ratio),
    /// BLANC: the means over its two classes of pairs.
    Blanc {
        /// The mean recall.
        recall: f64,
        /// The mean precision.
        precision: f64,
        /// The mean F1.
        f1: f64,
        /// The pairs in one entity.
        coreference: Ratio,
        /// The pairs in different entities.
        non_coreference: Ratio,
    },
    /// H.
    Information {
        /// H-recall.
        recall: f64,
        /// H-precision.
        precision: f64,
        /// Their harmonic mean.
        f1: f64,
        /// None if no mention is matched.
        entropies: Option<Entropies>,
    },
    /// Recall and precision, and the same for some parts or levels.
    Parts {
        /// The headline.
        #[serde(flatten)]
        whole: Ratio,
        /// Each part with its name.
        #[serde(serialize_with = "as_map")]
        parts: Vec<(&'static str, Ratio)>,
    },
    /// One number.
    Value {
        /// None if it is undefined.
        value: Option<f64>,
    },
}

impl Score {
    /// Recall and precision, if the measure has them.
    pub fn recall_and_precision(&self) -> Option<[f64; 2]> {
        match *self {
            Self::Ratio(Ratio { recall, precision, .. })
            | Self::Parts { whole: Ratio { recall, precision, .. }, .. }
            | Self::Blanc { recall, precision, .. }
            | Self::Information { recall, precision, .. } => Some([recall, precision]),
            Self::Value { .. } => None,
        }
    }

    /// The one number to quote: the F1 or the value. None if it is undefined.
    pub fn value(&self) -> Option<f64> {
        match *self {
            Self::Ratio(Ratio { f1, .. })
            | Self::Parts { whole: Ratio { f1, .. }, .. }
            | Self::Blanc { f1, .. }
            | Self::Information { f1, .. } => Some(f1),
            Self::Value { value } => value,
        }
    }

    /// Whether recall, and whether precision, rests on 0/0.
    pub fn divides_by_zero(&self) -> [bool; 2] {
        match self {
            Self::Ratio(ratio) | Self::Parts { whole: ratio, .. } => [ratio.wanted() == 0.0, ratio.given() == 0.0],
            Self::Blanc { coreference, non_coreference, .. } => {
                // A class that the key lacks is left out, so only precision can.
                let classes = [coreference, non_coreference];
                [false, classes.iter().any(|class| class.wanted() > 0.0 && class.given() == 0.0)]
            }
            Self::Information { .. } | Self::Value { .. } => [false; 2],
        }
    }
}

/// The scores of several measures, in the order asked for. Index it by [`Measure`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores(pub(super) Vec<(Measure, Score)>);

impl Scores {
    /// The score of `measure`, if it was computed.
    pub fn get(&self, measure: Measure) -> Option<&Score> {
        self.iter().find(|&(other, _)| other == measure).map(|(_, score)| score)
    }

    /// Each measure with its score.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Measure, &Score)> + Clone {
        self.0.iter().map(|(measure, score)| (*measure, score))
    }
}

impl Index<Measure> for Scores {
    type Output = Score;

    /// Panics if `measure` was not computed.
    fn index(&self, measure: Measure) -> &Score {
        self.get(measure).unwrap_or_else(|| panic!("{measure} was not computed"))
    }
}

impl Serialize for Scores {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_map(&self.0, serializer)
    }
}

/// Serialises pairs as an object, in their order.
pub(crate) fn as_map<K: Serialize, V: Serialize, S: Serializer>(
    pairs: &[(K, V)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}
