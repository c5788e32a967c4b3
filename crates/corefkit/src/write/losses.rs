//! What a format cannot hold.

use std::collections::BTreeMap;

use crate::diagnostic::counted;
use crate::model::{Document, LinkKind};
use crate::{Choice, Code, Diagnostic, Place};

/// Something in an annotation that not every format holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Feature {
    Gap,
    Crossing,
    Zero,
    EmptyNode,
    Head,
    MinimalSpan,
    Attribute,
    Alternative,
    NonReferring,
    Member,
    Bridging,
    OtherLink,
    Syntax,
    /// White space in a word, or a character that the format reserves.
    Spelling,
}

impl Feature {
    /// What is counted, and what becomes of it.
    fn fate(self) -> (&'static str, &'static str) {
        match self {
            Self::Gap => ("discontinuous mention", "written from first to last word"),
            Self::Crossing => {
                ("crossing mention", "left out, since brackets would pair its ends with another's of its entity")
            }
            Self::Zero => ("zero mention", "left out"),
            Self::EmptyNode => ("empty node", "left out"),
            Self::Head => ("head", "left out"),
            Self::MinimalSpan => ("minimal span", "left out"),
            Self::Attribute => ("attribute", "left out"),
            Self::Alternative => ("alternative reading", "left out"),
            Self::NonReferring => ("non-referring expression", "left out"),
            Self::Member => ("split antecedent", "left out"),
            Self::Bridging => ("bridging link", "left out"),
            Self::OtherLink => ("other link", "left out"),
            Self::Syntax => ("document", "written without some tags or the parse"),
            Self::Spelling => ("word", "written with `_` for white space"),
        }
    }

    fn count_in(self, document: &Document) -> usize {
        let (mentions, text) = (document.mentions().iter(), document.text());
        let links = |kind| document.links().iter().filter(|link| link.kind == kind).count();
        match self {
            Self::Gap => mentions.filter(|mention| mention.extent.is_discontinuous()).count(),
            Self::Zero => {
                mentions.filter(|mention| mention.extent.nodes().all(|node| text.empty_node(node).is_some())).count()
            }
            Self::EmptyNode => text.empty_nodes().len(),
            Self::Head => mentions.filter(|mention| mention.head.is_some() && mention.extent.size() > 1).count(),
            Self::MinimalSpan => mentions.filter(|mention| mention.detail().minimal.is_some()).count(),
            Self::Attribute => mentions.map(|mention| mention.detail().attributes.len()).sum(),
            Self::Alternative => mentions.map(|mention| mention.detail().alternatives.len()).sum(),
            Self::NonReferring => mentions.filter(|mention| mention.detail().non_referring).count(),
            Self::Member => document.entities().iter().map(|entity| entity.members.len()).sum(),
            Self::Bridging => links(LinkKind::Bridging),
            Self::OtherLink => links(LinkKind::Other),
            Self::Syntax => usize::from(document.syntax().has_parse() || document.syntax().columns().next().is_some()),
            Self::Crossing | Self::Spelling => 0,
        }
    }
}

/// How much of each feature was lost.
#[derive(Debug, Default)]
pub(crate) struct Losses(BTreeMap<Feature, usize>);

impl Losses {
    pub fn add(&mut self, feature: Feature, count: usize) {
        if count > 0 {
            *self.0.entry(feature).or_default() += count;
        }
    }

    /// Counts all that `document` has of `features`.
    pub fn add_all(&mut self, document: &Document, features: &[Feature]) {
        features.iter().for_each(|&feature| self.add(feature, feature.count_in(document)));
    }

    pub fn join(&mut self, other: Self) {
        other.0.into_iter().for_each(|(feature, count)| self.add(feature, count));
    }

    /// One warning that lists them all, if there are any.
    pub fn warning(&self, format: impl Choice, place: Place) -> Option<Diagnostic> {
        let lines =
            self.0.iter().map(|(feature, &count)| format!("{} {}", counted(count, feature.fate().0), feature.fate().1));
        let message = format!("{} cannot hold everything: {}", format.name(), lines.collect::<Vec<_>>().join("; "));
        (!self.0.is_empty()).then(|| Diagnostic::new(Code::Lost, message).at(place).remedy("jsonl holds all of it"))
    }
}
