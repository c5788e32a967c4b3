//! What a format cannot hold.

use std::collections::BTreeMap;

use super::output::OutputFormat;
use super::unread::has_unread_columns;
use crate::diagnostic::counted;
use crate::format::repeats_what_is_read;
use crate::model::{Document, LinkKind, Mention, OtherField, Text};
use crate::{Choice, Code, Diagnostic, Place};

/// Something in an annotation that not every format holds. The warning lists them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    Gap,
    /// A mention that overlaps another of its entity, so that their brackets would be paired wrongly.
    Crossing,
    /// A mention that would have the span of another, once gaps, empty nodes or white space are left aside.
    Collapsed,
    /// A mention of nothing but white space.
    Blank,
    /// A mention of nothing but empty nodes.
    Zero,
    EmptyNode,
    Head,
    MinimalSpan,
    Attribute,
    EntityName,
    Alternative,
    NonReferring,
    /// One of the antecedents of a plural.
    Member,
    Bridging,
    /// A bridging link that would be read with another mention at one of its ends.
    MovedLink,
    LinkLabel,
    OtherLink,
    SharedEntity,
    Syntax,
    /// A field of a JSON document, such as its speakers.
    Field,
    SentenceEnd,
    SentenceId,
    /// A value or a comment of CoNLL-U that the validator would refuse.
    Invalid,
    Name,
    /// White space in a word, or a character that the format reserves.
    Spelling,
}

impl Feature {
    /// What is counted, and what becomes of it.
    fn noun_and_fate(self) -> (&'static str, &'static str) {
        match self {
            Self::Gap => ("discontinuous mention", "written from first to last word"),
            Self::Crossing => ("crossing mention", "left out, since it overlaps another of its entity"),
            Self::Collapsed => ("mention", "left out, since it would have the span of another"),
            Self::Blank => ("mention", "of only white space left out"),
            Self::Zero => ("zero mention", "left out"),
            Self::EmptyNode => ("empty node", "left out"),
            Self::Head => ("head", "left out"),
            Self::MinimalSpan => ("minimal span", "left out"),
            Self::Attribute => ("attribute", "left out"),
            Self::EntityName => ("entity name", "left out"),
            Self::Alternative => ("alternative reading", "left out"),
            Self::NonReferring => ("non-referring expression", "left out"),
            Self::Member => ("split antecedent", "left out"),
            Self::Bridging => ("bridging link", "left out"),
            Self::OtherLink => ("other link", "left out"),
            Self::MovedLink => ("bridging link", "moved to another mention of the same entity"),
            Self::LinkLabel => ("link label", "respelled"),
            Self::SharedEntity => ("cross-document entity", "split at the ends of documents"),
            Self::Syntax => ("document", "written without the parse, or some tags, columns or comments"),
            Self::Field => ("JSON field", "beside the words and entities left out"),
            Self::SentenceEnd => ("sentence end", "left out, since a sentence must hold a word and whole mentions"),
            Self::SentenceId => ("repeated sentence id", "changed"),
            Self::Invalid => ("invalid value", "in columns and comments changed or left out"),
            Self::Name => ("document name", "changed"),
            Self::Spelling => ("word", "written with `_` for white space"),
        }
    }

    /// How much of it `document` has.
    fn count_in(self, document: &Document) -> usize {
        let mentions = document.mentions().iter();
        match self {
            Self::Gap => mentions.filter(|mention| mention.extent.is_discontinuous()).count(),
            Self::Zero => mentions.filter(|mention| is_zero(mention, document.text())).count(),
            Self::EmptyNode => document.text().empty_nodes().len(),
            Self::Head => mentions.filter(|mention| has_chosen_head(mention)).count(),
            Self::MinimalSpan => mentions.filter(|mention| mention.detail().minimal.is_some()).count(),
            Self::Attribute => mentions.map(|mention| mention.detail().attributes.len()).sum(),
            Self::EntityName => document.entities().iter().filter(|entity| entity.name.is_some()).count(),
            Self::Alternative => mentions.map(|mention| mention.detail().alternatives.len()).sum(),
            Self::NonReferring => mentions.filter(|mention| mention.detail().non_referring).count(),
            Self::Member => document.entities().iter().map(|entity| entity.members.len()).sum(),
            Self::Bridging => count_links(document, LinkKind::Bridging),
            Self::OtherLink => count_links(document, LinkKind::Other),
            Self::Field => document.syntax().other_fields.iter().filter(|field| says_more(field)).count(),
            Self::Syntax => usize::from(has_syntax(document)),
            _ => unreachable!("only a writer can count {self:?}"),
        }
    }
}

fn count_links(document: &Document, kind: LinkKind) -> usize {
    document.links().iter().filter(|link| link.kind == kind).count()
}

fn has_syntax(document: &Document) -> bool {
    let syntax = document.syntax();
    syntax.has_parse() || syntax.columns().next().is_some() || has_unread_columns(document)
}

/// Whether the annotation names a head where there was a choice.
pub(super) fn has_chosen_head(mention: &Mention) -> bool {
    mention.head.is_some() && mention.extent.size() > 1
}

/// Whether a field says anything that the document's name, words and entities do not.
fn says_more(field: &OtherField) -> bool {
    !matches!(field.json.as_str(), "null" | "[]") && !repeats_what_is_read(&field.name)
}

pub(super) fn is_zero(mention: &Mention, text: &Text) -> bool {
    mention.extent.nodes().all(|node| text.empty_node(node).is_some())
}

/// What a format could not hold of a corpus.
#[derive(Clone, Debug)]
pub struct Loss {
    /// It lists all that is lost.
    pub warning: Diagnostic,
    /// The number of mentions that are left out.
    pub mentions: usize,
}

/// How much of each feature was lost.
#[derive(Debug, Default)]
pub(super) struct Losses {
    /// None is 0.
    counts: BTreeMap<Feature, usize>,
    /// The mentions that are left out, for any reason. One mention may count as several features.
    mentions: usize,
}

impl Losses {
    pub fn add(&mut self, feature: Feature, count: usize) {
        if count > 0 {
            *self.counts.entry(feature).or_default() += count;
        }
    }

    /// Counts all that `document` has of `features`.
    pub fn add_all(&mut self, document: &Document, features: &[Feature]) {
        for &feature in features {
            self.add(feature, feature.count_in(document));
        }
    }

    /// Notes that only `written` of the mentions of `document` are written.
    pub fn add_unwritten_mentions(&mut self, document: &Document, written: usize) {
        self.mentions += document.mentions().len() - written;
    }

    pub fn join(&mut self, other: Self) {
        self.mentions += other.mentions;
        for (feature, count) in other.counts {
            self.add(feature, count);
        }
    }

    /// None if nothing is lost.
    pub fn summary(&self, format: OutputFormat, place: Place) -> Option<Loss> {
        if self.counts.is_empty() {
            return None;
        }
        let mut clauses = Vec::new();
        for (feature, &count) in &self.counts {
            let (noun, fate) = feature.noun_and_fate();
            clauses.push(format!("{} {fate}", counted(count, noun)));
        }
        let message = format!("{} cannot hold everything: {}", format.name(), clauses.join("; "));
        // jsonlines only lacks what went when words were split.
        let remedy = if format == OutputFormat::Jsonl { "split no word to keep them" } else { "jsonl holds all of it" };
        let warning = Diagnostic::new(Code::Lost, message).at(place).remedy(remedy);
        Some(Loss { warning, mentions: self.mentions })
    }
}
