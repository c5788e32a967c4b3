//! The signs that two annotations were not read as they are meant, so that no figure on them would mean anything.
//!
//! They hold for a key and a response as they do for two annotators, the first of whom plays the key.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::matching::identical;
use super::{Alignment, Side};
use crate::diagnostic::{counted, grouped};
use crate::model::{Document, Extent, Span, SpanUnit, TextKind};
use crate::settings::Match;
use crate::{Code, Diagnostic, Place, Result};

/// Below this mention F1, something other than the system or the annotator is probably wrong.
const SUSPICIOUS_F1: f64 = 0.1;

/// So many mentions do not all match by chance.
const MANY: usize = 10;

/// A change to the starts and ends of all the second side's spans, which would undo a common mistake.
struct Move {
    start_by: i32,
    end_by: i32,
    description: &'static str,
    mistake: &'static str,
    /// The unit that undoes it, if there is one, for the second side and for the first.
    units: Option<[&'static str; 2]>,
}

const MOVES: [Move; 5] = [
    Move {
        start_by: 0,
        end_by: -1,
        description: "ends one earlier",
        mistake: "its ends seem to be exclusive",
        units: Some(["word-exclusive", "word-inclusive"]),
    },
    Move {
        start_by: 0,
        end_by: 1,
        description: "ends one later",
        mistake: "its ends seem to be inclusive",
        units: Some(["word-inclusive", "word-exclusive"]),
    },
    Move {
        start_by: -1,
        end_by: -1,
        description: "starts and ends one earlier",
        mistake: "it seems to count from 1, or to count a start token such as [CLS]",
        units: None,
    },
    Move {
        start_by: 1,
        end_by: 1,
        description: "starts and ends one later",
        mistake: "it seems to skip a token, or the other to count from 1",
        units: None,
    },
    Move {
        start_by: -1,
        end_by: -2,
        description: "starts one and ends two earlier",
        mistake: "it seems to count from 1, with exclusive ends",
        units: None,
    },
];

/// Who is compared, which decides the options that a remedy can name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Response,
    Annotators,
}

/// What some documents show. It adds up over them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plausibility {
    /// The mentions that match under the settings, and those of both sides that were offered for that.
    matched: usize,
    offered: usize,
    /// In documents where both sides have mentions: those of both, those with the same span, and those that would have
    /// the same span after each move.
    mentions: usize,
    same: usize,
    moved: [usize; MOVES.len()],
    /// Whether in some document nothing confirms what the spans count.
    has_unconfirmed_spans: bool,
    /// The documents that both sides have, those in which they are the same, and the second side's mentions in all.
    documents: usize,
    copies: usize,
    second_mentions: usize,
    /// The errors for a second side that is a copy of the first, and for one that has no mentions.
    if_copy: Option<Diagnostic>,
    if_empty: Option<Diagnostic>,
}

impl AddAssign<&Self> for Plausibility {
    fn add_assign(&mut self, other: &Self) {
        self.matched += other.matched;
        self.offered += other.offered;
        self.mentions += other.mentions;
        self.same += other.same;
        for (sum, term) in self.moved.iter_mut().zip(other.moved) {
            *sum += term;
        }
        self.has_unconfirmed_spans |= other.has_unconfirmed_spans;
        self.documents += other.documents;
        self.copies += other.copies;
        self.second_mentions += other.second_mentions;
        self.if_copy = self.if_copy.take().or_else(|| other.if_copy.clone());
        self.if_empty = self.if_empty.take().or_else(|| other.if_empty.clone());
    }
}

impl Plausibility {
    /// Of one document. It is an error if that alone is enough to show that its spans are off.
    pub fn of(alignment: &Alignment, mode: Match, comparison: Comparison) -> Result<Self> {
        let (first, second) = (alignment.key.document(), alignment.response.document());
        let mut found = Self {
            matched: alignment.linking.pairs.len(),
            offered: alignment.considered,
            second_mentions: second.mentions().len(),
            ..Self::default()
        };
        found.look_for_unread_answers(alignment, comparison);
        // Mentions that are names have no place that could be off.
        let has_spans =
            |document: &Document| !document.mentions().is_empty() && document.text().kind() != TextKind::Names;
        if !has_spans(first) || !has_spans(second) {
            return Ok(found);
        }
        found.mentions = first.mentions().len() + second.mentions().len();
        found.has_unconfirmed_spans = !are_spans_confirmed(first, second);
        found.same = match mode {
            Match::Exact if found.offered == found.mentions => found.matched,
            _ => identical(extents(alignment.key), extents(alignment.response)).len(),
        };
        // Where mention F1 is a half or more, no move can match far more.
        if 4 * found.same < found.mentions {
            found.moved = MOVES
                .each_ref()
                .map(|change| matches_if_moved(alignment.key, alignment.response, change.start_by, change.end_by));
        }
        match found.best_move() {
            Some((count, change)) if found.has_unconfirmed_spans && found.is_overwhelming(count) => {
                Err(found.off_by_one(count, change, &second.place, comparison).into())
            }
            _ => Ok(found),
        }
    }

    fn look_for_unread_answers(&mut self, alignment: &Alignment, comparison: Comparison) {
        let (first, second) = (&alignment.key.document().provenance, &alignment.response.document().provenance);
        // This also passes over what stands in for an unanswered document.
        if second.is_built() {
            return;
        }
        self.documents = 1;
        self.if_empty = second.possible_answers.iter().find(|field| !field.is_blank).map(|field| field.problem.clone());
        // An empty field that both have says nothing, and a key's other fields do not matter.
        let is_in_both =
            |name: &str| [first, second].iter().all(|side| side.possible_answers.iter().any(|f| f.field == name));
        let firsts = if comparison == Comparison::Annotators { &first.possible_answers[..] } else { &[] };
        let mut fields = second.possible_answers.iter().chain(firsts);
        let Some(field) = fields.find(|field| !field.is_blank || !is_in_both(&field.field)) else { return };
        self.if_copy = Some(field.problem.clone());
        self.copies = usize::from(is_copy(alignment));
    }

    fn best_move(&self) -> Option<(usize, &'static Move)> {
        let (count, change) = self.moved.into_iter().zip(&MOVES).rev().max_by_key(|&(count, _)| count)?;
        // After the move mention F1 must be 40%, or else the gain so large that it is no accident.
        let is_telling =
            count > 2 * self.same && count > 1 && 5 * count >= self.mentions || self.is_overwhelming(count);
        is_telling.then_some((count, change))
    }

    /// Whether a telling move can be no accident. With a handful of mentions, it must put most of them right.
    fn is_plain(&self, moved: usize, change: &Move) -> bool {
        let f1 = 2.0 * moved as f64 / self.mentions as f64;
        // A wrong word's neighbour is often a mention too, but a wrong span is seldom just one word too long.
        let moves_only_ends = change.start_by == 0;
        match moved {
            MANY.. => true,
            3.. => f1 >= if moves_only_ends { 0.55 } else { 0.8 },
            _ => moves_only_ends && f1 == 1.0,
        }
    }

    /// In a text full of mentions, a few match by chance wherever the spans are put.
    fn is_overwhelming(&self, moved: usize) -> bool {
        moved >= MANY && moved > 5 * self.same && 10 * moved >= self.mentions
    }

    fn off_by_one(&self, count: usize, change: &Move, place: &Place, comparison: Comparison) -> Diagnostic {
        let matched = counted(self.same, "mention");
        let message =
            format!("{matched} matched, but {} would with this input's {}", grouped(count), change.description);
        let cure = match (change.units, comparison) {
            (Some([unit, first_unit]), Comparison::Response) => {
                format!(
                    "say so with --response-spans {unit}, or if it is the key that differs, with --key-spans {first_unit}"
                )
            }
            (Some([unit, _]), Comparison::Annotators) => {
                format!(
                    "rewrite it with `corefkit convert --spans {unit}`, or the other input if it is that one which differs"
                )
            }
            (None, _) => "correct the spans".into(),
        };
        let remedy = format!("{}: {cure}; --spans word-inclusive takes spans as they stand", change.mistake);
        Diagnostic::new(Code::OffByOne, message).at(place.clone()).remedy(remedy)
    }

    /// Refuses the second side, which is at `place`, if it was plainly misread. Else it warns if hardly anything matches.
    pub fn judge(&self, place: &Place, comparison: Comparison) -> Result<Option<Diagnostic>> {
        if let Some(problem) = self.unread_answer() {
            return Err(problem.into());
        }
        if let Some((count, change)) = self.best_move() {
            let problem = self.off_by_one(count, change, place, comparison);
            return if self.has_unconfirmed_spans && self.is_plain(count, change) {
                Err(problem.into())
            } else {
                Ok(Some(problem))
            };
        }
        let f1 = 2.0 * self.matched as f64 / self.offered.max(1) as f64;
        if f1 >= SUSPICIOUS_F1 || self.second_mentions == 0 {
            return Ok(None);
        }
        let message = format!("hardly any mentions match: mention F1 is {:.2}%", 100.0 * f1);
        let problem = Diagnostic::new(Code::FewMatches, message).at(place.clone());
        Ok(Some(problem.remedy("check that both sides count the same words in the same way")))
    }

    fn unread_answer(&self) -> Option<Diagnostic> {
        let (problem, reason) = if self.second_mentions == 0 {
            (self.if_empty.as_ref()?, "has no mentions")
        } else if self.copies == self.documents {
            (self.if_copy.as_ref()?, "is a copy of the other input")
        } else {
            return None;
        };
        Some(Diagnostic {
            message: format!("{}, and the field that was read {reason}", problem.message),
            ..problem.clone()
        })
    }

    /// The number of mentions that match.
    pub fn matched(&self) -> usize {
        self.matched
    }
}

/// Whether the spans are what they are meant to be, however badly they match.
fn are_spans_confirmed(first: &Document, second: &Document) -> bool {
    // A program that builds a document says what it means with the type `Span`.
    if second.provenance.is_built() {
        return true;
    }
    let sides = [&first.provenance, &second.provenance];
    let is_any_known = sides.iter().any(|side| side.span_unit != SpanUnit::Usual);
    let is_any_assumed = sides.iter().any(|side| side.has_offsets && side.span_unit == SpanUnit::Usual);
    second.provenance.span_unit == SpanUnit::Stated || is_any_known && !is_any_assumed
}

/// How many mentions would have the same span if the starts and ends of those of `second` were moved.
fn matches_if_moved(first: &Side, second: &Side, start_by: i32, end_by: i32) -> usize {
    let mut moved = Vec::new();
    for id in second.mentions() {
        let span = second.extent(id).span();
        if let Some((start, end)) = span.start.checked_add_signed(start_by).zip(span.end.checked_add_signed(end_by)) {
            moved.push(Extent::from(Span::new(start, end)));
        }
    }
    identical(extents(first), moved.iter()).len()
}

fn extents<'s>(side: &'s Side) -> impl Iterator<Item = &'s Extent> {
    side.mentions().map(|id| side.extent(id))
}

/// Whether the sides are the same, singletons aside: a copy of the key often leaves those out.
fn is_copy(alignment: &Alignment) -> bool {
    let (key, response) = (&alignment.linking.key, &alignment.linking.response);
    let mut partners = vec![None; key.sizes.len()];
    let mut linked_pairs = 0;
    for &(ours, theirs) in &alignment.linking.pairs {
        let (ours, theirs) = (key.entities[ours as usize] as usize, response.entities[theirs as usize] as usize);
        if *partners[ours].get_or_insert(theirs) != theirs || key.sizes[ours] != response.sizes[theirs] {
            return false;
        }
        linked_pairs += usize::from(key.sizes[ours] > 1);
    }
    [key, response].iter().all(|side| side.mentions.len() - side.singletons() == linked_pairs)
}
