//! What explaining a response gives.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::Serialize;

use crate::align::Quote;
use crate::choice::choice;
use crate::measure::{Measure, Scores, as_map};
use crate::{Diagnostic, Grouped, Party};

choice! {
    /// A kind of error.
    pub enum ErrorKind {
        /// A mention that overlaps the key's, but does not match it.
        SpanError = "span_error",
        /// A mention that the key lacks, in an entity that it has.
        ExtraMention = "extra_mention",
        /// A mention that the response lacks, of an entity that it has.
        MissingMention = "missing_mention",
        /// An entity of which the key has no mention.
        ExtraEntity = "extra_entity",
        /// An entity of which the response has no mention.
        MissingEntity = "missing_entity",
        /// Mentions of different key entities in one response entity.
        ConflatedEntities = "conflated_entities",
        /// Mentions of one key entity in different response entities.
        DividedEntity = "divided_entity",
    }
}

/// What is wrong with a response. It serialises to the JSON of `corefkit errors`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The version and settings, to quote in a paper.
    pub signature: String,
    /// The scores, as `score` gives them.
    pub metrics: Scores,
    /// The links of both sides, and those that are errors.
    #[serde(rename = "acts")]
    pub links: LinkErrors,
    /// The cost of all matched mentions.
    pub bits: Bits,
    /// Each kind of error, with the gain from fixing it alone.
    #[serde(serialize_with = "as_map")]
    pub kinds: Vec<(ErrorKind, Fix)>,
    /// The links by mention type, class, entity size and distance.
    pub breakdowns: Vec<Breakdown>,
    /// The scores of groups of documents, if they were asked for.
    #[serde(flatten)]
    pub groups: Option<Grouped>,
    /// Each of the key's documents.
    pub documents: Vec<DocumentErrors>,
    /// Every error, the costliest first.
    pub errors: Vec<Mistake>,
    /// What was repaired or is doubtful.
    pub warnings: Vec<Diagnostic>,
}

/// The mentions that have an earlier one in their entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct LinkErrors {
    /// Those of the key.
    pub key_links: usize,
    /// Those of the key that the response links to none of their earlier mentions.
    pub r_errors: usize,
    /// Those of the response.
    pub response_links: usize,
    /// Those of the response that the key links to none of their earlier mentions.
    pub p_errors: usize,
}

impl LinkErrors {
    pub(super) fn of_link(party: Party, is_error: bool) -> Self {
        match party {
            Party::Key => Self { key_links: 1, r_errors: is_error.into(), ..Self::default() },
            Party::Response => Self { response_links: 1, p_errors: is_error.into(), ..Self::default() },
        }
    }
}

impl AddAssign for LinkErrors {
    fn add_assign(&mut self, other: Self) {
        self.key_links += other.key_links;
        self.r_errors += other.r_errors;
        self.response_links += other.response_links;
        self.p_errors += other.p_errors;
    }
}

/// A cost in information. Over N matched mentions, the sums are N·H(K|R) and N·H(R|K).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Bits {
    /// By conflating entities.
    pub lost: f64,
    /// By dividing them.
    pub added: f64,
}

impl Bits {
    pub(super) fn times(self, mentions: u32) -> Self {
        Self { lost: self.lost * f64::from(mentions), added: self.added * f64::from(mentions) }
    }
}

impl Sum for Bits {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, bits| Self { lost: sum.lost + bits.lost, added: sum.added + bits.added })
    }
}

/// Fixing all errors of one kind, and no other.
#[derive(Clone, Debug, Serialize)]
pub struct Fix {
    /// The number of those errors.
    pub count: usize,
    /// The rise in the F1 or value of each measure that needs only the two partitions.
    #[serde(serialize_with = "as_map")]
    pub gains: Vec<(Measure, Option<f64>)>,
}

/// The links by one of their properties.
#[derive(Clone, Debug, Serialize)]
pub struct Breakdown {
    /// `type`, `types` (of anaphor and antecedent), `class`, `entity_size` or `distance` (in words).
    pub by: &'static str,
    /// One for each value that occurs.
    pub rows: Vec<Row>,
}

/// The links that have one value.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// The value.
    pub value: String,
    /// The links.
    #[serde(flatten)]
    pub links: LinkErrors,
}

/// One error.
#[derive(Clone, Debug, Serialize)]
pub struct Mistake {
    /// Its kind.
    pub kind: ErrorKind,
    /// The document's name.
    pub document: String,
    /// The mention; of several, the first.
    pub mention: Quote,
    /// The first mention of the piece that it is joined to or parted from.
    pub other: Option<Quote>,
    /// The number of mentions that go with it.
    pub mentions: usize,
    /// What is wrong, in words.
    pub description: String,
    /// The mean of the next two.
    pub cost: f64,
    /// Its share of what B³ recall lacks.
    pub recall_cost: f64,
    /// Its share of what B³ precision lacks.
    pub precision_cost: f64,
}

/// What is wrong in one document.
#[derive(Clone, Debug, Serialize)]
pub struct DocumentErrors {
    /// The key's name for it.
    pub name: String,
    /// The number of its errors.
    pub errors: usize,
    /// Its links.
    #[serde(rename = "acts")]
    pub links: LinkErrors,
    /// The cost of its matched mentions.
    pub bits: Bits,
    /// The key's entities by first mention, each with its projection π(K).
    pub key_entities: Vec<EntityCost>,
    /// The response's, each with σ(R).
    pub response_entities: Vec<EntityCost>,
    /// The mentions that are r-errors or p-errors, or cost any bits.
    pub mentions: Vec<MentionCost>,
}

/// An entity, and where its mentions are on the other side.
#[derive(Clone, Debug, Serialize)]
pub struct EntityCost {
    /// The words of its most telling mention.
    pub name: String,
    /// The number of its mentions.
    pub mentions: usize,
    /// The cost of those that match.
    pub bits: Bits,
    /// Those that match, by the other side's entity, the most first.
    pub projection: Vec<Share>,
}

/// The mentions that an entity shares with one of the other side.
#[derive(Clone, Debug, Serialize)]
pub struct Share {
    /// That entity's place in its side's list.
    pub entity: usize,
    /// Their number.
    pub mentions: usize,
    /// Their cost.
    pub bits: Bits,
}

/// What one mention costs.
#[derive(Clone, Debug, Serialize)]
pub struct MentionCost {
    /// Its first and last node, counted from 0.
    pub nodes: [u32; 2],
    /// Its entity's place in the key's list.
    pub key_entity: Option<u32>,
    /// Its entity's place in the response's list.
    pub response_entity: Option<u32>,
    /// Whether the response misses its link.
    pub r_error: bool,
    /// Whether the response's link is wrong.
    pub p_error: bool,
    /// None unless it matches.
    pub bits: Option<Bits>,
}
