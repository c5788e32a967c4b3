//! The measures by name, and a choice among them.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::choice::choice;
use crate::{Choice, Error};

choice! {
    /// A way to compare a response with a key.
    #[non_exhaustive]
    pub enum Measure {
        /// Mention detection, whatever the links.
        Mentions = "mentions",
        /// MUC: the links that are needed to join each entity.
        Muc = "muc",
        /// B³: for each mention, how much of its entity the other side puts with it.
        Bcub = "bcub",
        /// CEAF-m: the mentions shared when entities are best paired one to one.
        Ceafm = "ceafm",
        /// CEAF-e: the similarity of entities when they are best paired one to one.
        Ceafe = "ceafe",
        /// The mean F1 of MUC, B³ and CEAF-e.
        Conll = "conll",
        /// LEA: the share of each entity's mention pairs that is found, weighted by its size.
        Lea = "lea",
        /// BLANC: the pairs that corefer and the pairs that do not.
        Blanc = "blanc",
        /// Core: the largest part of each entity that the other side keeps together.
        Core = "core",
        /// Exclusive core: the same, with no entity used twice.
        ExclusiveCore = "exclusive_core",
        /// Passonneau's kappa over MUC links.
        Kappa = "kappa",
        /// H: the mutual information of the two partitions.
        H = "h",
        /// H, adjusted for chance.
        HAdjusted = "h_adjusted",
        /// Descriptive specificity: core, with entities paired by their names first.
        Specificity = "specificity",
        /// MOR: the words that the mentions of both sides share.
        Mor = "mor",
        /// Zero mentions that are linked to a correct antecedent.
        Zero = "zero",
        /// Anaphors that are linked to a correct antecedent, by mention type.
        Anaphor = "anaphor",
        /// Bridging anaphors that are linked to a correct anchor.
        Bridging = "bridging",
        /// Expressions that are correctly marked as non-referring.
        NonReferring = "non_referring",
    }
}

impl Measure {
    /// The measures that are computed unless others are asked for.
    pub const DEFAULT: [Self; 12] = {
        use Measure::*;
        [Mentions, Muc, Bcub, Ceafm, Ceafe, Conll, Lea, Blanc, Core, Kappa, H, HAdjusted]
    };

    /// The measures whose mean F1 is the CoNLL score.
    pub const CONLL: [Self; 3] = [Self::Muc, Self::Bcub, Self::Ceafe];

    pub(crate) fn needs_types(self) -> bool {
        matches!(self, Self::Anaphor | Self::Specificity)
    }
}

/// The measures to compute. It parses from `all`, or from names with commas between them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Metrics {
    /// These, in this order.
    Only(Vec<Measure>),
    /// Every measure that the input supports.
    All,
}

impl Metrics {
    /// Whether any of them may need the types of mentions.
    pub(super) fn need_types(&self) -> bool {
        match self {
            Self::Only(measures) => measures.iter().any(|measure| measure.needs_types()),
            Self::All => true,
        }
    }
}

impl Default for Metrics {
    fn default() -> Self {
        Self::Only(Measure::DEFAULT.into())
    }
}

impl FromStr for Metrics {
    type Err = String;

    fn from_str(names: &str) -> Result<Self, String> {
        if names == "all" {
            return Ok(Self::All);
        }
        let mut measures = Vec::new();
        for name in names.split(',') {
            match Measure::from_name(&name.trim().to_lowercase()) {
                Ok(measure) => measures.push(measure),
                Err(unknown) => return Err(Error::from(unknown).to_string()),
            }
        }
        Ok(Self::Only(measures))
    }
}

impl TryFrom<String> for Metrics {
    type Error = String;

    fn try_from(names: String) -> Result<Self, String> {
        names.parse()
    }
}

impl From<Metrics> for String {
    fn from(metrics: Metrics) -> Self {
        match metrics {
            Metrics::Only(measures) => measures.iter().map(|measure| measure.name()).collect::<Vec<_>>().join(","),
            Metrics::All => "all".into(),
        }
    }
}
