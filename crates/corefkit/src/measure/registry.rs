//! Which definition belongs to which measure.

use super::definition::Definition;
use super::{
    anaphor, bcub, blanc, bridging, ceaf, core, h, h_adjusted, kappa, lea, mentions, mor, muc, non_referring,
    specificity,
};
use crate::Measure;

impl Measure {
    /// None for the CoNLL score, which is made from other measures.
    pub(super) fn definition(self) -> Option<&'static Definition> {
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

    /// See [`Definition::is_of_table`]. It holds of the CoNLL score, as of its three parts.
    pub(crate) fn is_of_table(self) -> bool {
        self.definition().is_none_or(|definition| definition.is_of_table)
    }

    /// What tables call the measure.
    pub fn title(self) -> &'static str {
        self.definition().map_or("CoNLL", |definition| definition.title)
    }
}
