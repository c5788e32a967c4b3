//! What an agreement study gives.

use serde::Serialize;

use super::alpha::Alpha;
use super::ambiguity::Ambiguity;
use super::classes::Breakdown;
use super::link_types::{LinkAgreement, LinkType};
use super::mean::mean;
use super::suggested::Suggested;
use crate::Diagnostic;
use crate::disputes::QuotedDispute;
use crate::measure::{Measure, Scores, as_map};

/// How far some annotators agree, and where they differ. It serialises to the JSON of `corefkit agree`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// The version and settings, to quote in a paper.
    pub signature: String,
    /// The headline figures: their means over the pairs that have them.
    pub means: Figures,
    /// The mean F1 or value of each measure, likewise.
    #[serde(serialize_with = "as_map")]
    pub mean_metrics: Vec<(Measure, Option<f64>)>,
    /// Krippendorff's alpha, over all annotators at once.
    pub alpha: Alpha,
    /// Agreement by link type: the means over pairs. Counts are rounded, so they may not add up.
    #[serde(serialize_with = "as_map")]
    pub link_types: Vec<(LinkType, LinkAgreement)>,
    /// Disagreement by attribute.
    pub by: Vec<Breakdown>,
    /// Each annotator against the others.
    pub annotators: Vec<Annotator>,
    /// Every pair, in the order (1, 2), (1, 3), … (2, 3), …
    pub pairs: Vec<Pair>,
    /// Each document that two or more annotated.
    pub documents: Vec<DocumentAgreement>,
    /// The decisions on which they differ, the costliest first.
    pub items: Vec<QuotedDispute>,
    /// The mentions with more than one reading.
    pub ambiguity: Ambiguity,
    /// What was repaired or is doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// F1 scores that keep agreement on mentions apart from agreement on links. None where there is nothing to compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    /// On mentions.
    pub mentions: Option<f64>,
    /// On mentions, where any overlap counts.
    pub mentions_overlap: Option<f64>,
    /// On mentions, once each has all its modifiers. It needs a parse.
    pub mentions_maximal: Option<f64>,
    /// On links alone: MUC on the mentions that both have.
    pub muc_shared: Option<f64>,
    /// The CoNLL score on those.
    pub conll_shared: Option<f64>,
    /// On mentions and links together: MUC on all mentions.
    pub muc: Option<f64>,
    /// The CoNLL score on all mentions.
    pub conll: Option<f64>,
    /// MUC, once each mention has all its modifiers.
    pub muc_maximal: Option<f64>,
    /// The CoNLL score, likewise.
    pub conll_maximal: Option<f64>,
}

impl Figures {
    /// The mean of each figure over the pairs that have it.
    pub(super) fn mean(pairs: &[Self]) -> Self {
        Self {
            mentions: mean(pairs, |pair| pair.mentions),
            mentions_overlap: mean(pairs, |pair| pair.mentions_overlap),
            mentions_maximal: mean(pairs, |pair| pair.mentions_maximal),
            muc_shared: mean(pairs, |pair| pair.muc_shared),
            conll_shared: mean(pairs, |pair| pair.conll_shared),
            muc: mean(pairs, |pair| pair.muc),
            conll: mean(pairs, |pair| pair.conll),
            muc_maximal: mean(pairs, |pair| pair.muc_maximal),
            conll_maximal: mean(pairs, |pair| pair.conll_maximal),
        }
    }
}

/// Two annotators, on the documents that both did. The first plays the key.
#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    /// Their names.
    pub annotators: [String; 2],
    /// The number of those documents.
    pub documents: usize,
    /// Each one's mentions in them.
    pub mentions: [usize; 2],
    /// The mentions that match.
    pub shared_mentions: usize,
    /// The headline figures.
    pub figures: Figures,
    /// Every measure, as `score` gives it; none without a document.
    pub metrics: Option<Scores>,
    /// Every measure on the mentions that match; none without any.
    pub shared_metrics: Option<Scores>,
    /// Agreement by link type.
    #[serde(serialize_with = "as_map")]
    pub link_types: Vec<(LinkType, LinkAgreement)>,
    /// Disagreement by attribute.
    pub by: Vec<Breakdown>,
}

/// One annotator against the others.
#[derive(Clone, Debug, Serialize)]
pub struct Annotator {
    /// Their name.
    pub name: String,
    /// The documents that someone else did too.
    pub documents: usize,
    /// Those in which they have left out a long stretch.
    pub unfinished: usize,
    /// Their mentions in all the documents.
    pub mentions: usize,
    /// Their entities.
    pub entities: usize,
    /// Those of the entities that have one mention.
    pub singletons: usize,
    /// What they accepted from suggestions, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggested: Option<Suggested>,
    /// The means over their pairs.
    pub figures: Figures,
    /// Alpha among the others.
    pub alpha_without: Option<f64>,
}

/// Agreement on one document.
#[derive(Clone, Debug, Serialize)]
pub struct DocumentAgreement {
    /// Its name.
    pub name: String,
    /// Those who annotated it.
    pub annotators: Vec<String>,
    /// The number of alpha's units.
    pub units: usize,
    /// The means over their pairs.
    pub figures: Figures,
    /// Alpha on it alone.
    pub alpha: Option<f64>,
}
