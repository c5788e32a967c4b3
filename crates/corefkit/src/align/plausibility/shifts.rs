//! Spans that are all off by one.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Roles;
use crate::align::matching::identical;
use crate::align::{Alignment, Side};
use crate::diagnostic::{counted, grouped};
use crate::model::{Counting, Document, Extent, Span, SpanUnit, TextKind};
use crate::settings::Match;
use crate::{Code, Diagnostic, Place, Result, Spans};

/// So many mentions do not all match by chance.
const MANY: usize = 10;

/// With fewer than this, only a perfect match after the move shows anything.
const SEVERAL: usize = 3;

/// The mention F1 after a move that is worth telling of, and that which is enough if the gain is overwhelming.
const TELLING_F1: f64 = 0.4;
const LEAST_F1: f64 = 0.2;

/// How many times as many mentions must match after a move that is telling, and after one that is overwhelming.
const TELLING_GAIN: usize = 2;
const OVERWHELMING_GAIN: usize = 5;

/// The mention F1 that several mentions must reach. A wrong word's neighbour is often a mention too, but a wrong span
/// is seldom just one word too long.
const PLAIN_F1_FOR_ENDS: f64 = 0.55;
const PLAIN_F1_FOR_STARTS: f64 = 0.8;

/// A change to the starts and ends of all the second side's spans, which would undo a common mistake.
struct Move {
    start_by: i32,
    end_by: i32,
    description: &'static str,
    mistake: &'static str,
}

const MOVES: [Move; 5] = [
    Move { start_by: 0, end_by: -1, description: "ends one earlier", mistake: "its ends seem to be exclusive" },
    Move { start_by: 0, end_by: 1, description: "ends one later", mistake: "its ends seem to be inclusive" },
    Move {
        start_by: -1,
        end_by: -1,
        description: "starts and ends one earlier",
        mistake: "it seems to count from 1, or to count a start token such as [CLS]",
    },
    Move {
        start_by: 1,
        end_by: 1,
        description: "starts and ends one later",
        mistake: "it seems to skip a token, or the other to count from 1",
    },
    Move {
        start_by: -1,
        end_by: -2,
        description: "starts one and ends two earlier",
        mistake: "it seems to count from 1, with exclusive ends",
    },
];

/// What the documents show in which both sides have spans. It adds up over them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shifts {
    /// The mentions of both sides.
    mentions: usize,
    /// The pairs of them that have the same span.
    same: usize,
    /// The pairs that would have the same span after each move.
    moved: [usize; MOVES.len()],
    /// How each side was read, in a document in which nothing confirms what the spans count.
    unconfirmed: Option<Countings>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Countings {
    first: Counting,
    second: Counting,
}

impl AddAssign<&Self> for Shifts {
    fn add_assign(&mut self, other: &Self) {
        self.mentions += other.mentions;
        self.same += other.same;
        for (sum, term) in self.moved.iter_mut().zip(other.moved) {
            *sum += term;
        }
        self.unconfirmed = self.unconfirmed.or(other.unconfirmed);
    }
}

impl Shifts {
    pub fn of(alignment: &Alignment, mode: Match) -> Self {
        let (first, second) = (alignment.key.document(), alignment.response.document());
        if !has_spans(first) || !has_spans(second) {
            return Self::default();
        }
        let mentions = alignment.key.mentions().count() + alignment.response.mentions().count();
        let is_matching_exact = mode == Match::Exact && alignment.considered == mentions;
        let same = if is_matching_exact || mode != Match::Exact && has_only_heads(second) {
            alignment.linking.pairs.len()
        } else {
            identical(extents(alignment.key), extents(alignment.response)).len()
        };
        let mut found = Self { mentions, same, ..Self::default() };
        // Otherwise no move can match far more.
        if mentions > 0 && found.f1(same) < 0.5 {
            found.moved = MOVES.each_ref().map(|change| matches_if_moved(alignment.key, alignment.response, change));
        }
        if !are_spans_confirmed(first, second) {
            found.unconfirmed =
                Some(Countings { first: first.provenance.counting, second: second.provenance.counting });
        }
        found
    }

    /// The problem, if these shifts are of one document, and that is enough to be sure.
    pub fn in_one_document(&self, place: &Place, comparison: Roles) -> Option<Diagnostic> {
        let (count, change) = self.best_move()?;
        let is_sure = self.unconfirmed.is_some() && self.is_overwhelming(count);
        is_sure.then(|| self.off_by_one(count, change, place, comparison))
    }

    /// An error if the spans of the side at `place` are plainly off, and a warning if they may be.
    pub fn judge(&self, place: &Place, comparison: Roles) -> Result<Option<Diagnostic>> {
        let Some((count, change)) = self.best_move() else { return Ok(None) };
        let problem = self.off_by_one(count, change, place, comparison);
        if self.unconfirmed.is_some() && self.is_plain(count, change) {
            return Err(problem.into());
        }
        Ok(Some(problem))
    }

    fn f1(&self, pairs: usize) -> f64 {
        2.0 * pairs as f64 / self.mentions as f64
    }

    /// The move that makes most mentions match, with their number, if it is telling.
    fn best_move(&self) -> Option<(usize, &'static Move)> {
        let (count, change) = self.moved.into_iter().zip(&MOVES).rev().max_by_key(|&(count, _)| count)?;
        let is_telling = count > 1 && count > TELLING_GAIN * self.same && self.f1(count) >= TELLING_F1;
        (is_telling || self.is_overwhelming(count)).then_some((count, change))
    }

    /// Whether a telling move can be no accident. With a handful of mentions, it must put most of them right.
    fn is_plain(&self, moved: usize, change: &Move) -> bool {
        let moves_only_ends = change.start_by == 0;
        match moved {
            MANY.. => true,
            SEVERAL.. if moves_only_ends => self.f1(moved) >= PLAIN_F1_FOR_ENDS,
            SEVERAL.. => self.f1(moved) >= PLAIN_F1_FOR_STARTS,
            _ => moves_only_ends && self.f1(moved) == 1.0,
        }
    }

    /// In a text full of mentions, a few match by chance wherever the spans are put.
    fn is_overwhelming(&self, moved: usize) -> bool {
        moved >= MANY && moved > OVERWHELMING_GAIN * self.same && self.f1(moved) >= LEAST_F1
    }

    fn off_by_one(&self, count: usize, change: &Move, place: &Place, comparison: Roles) -> Diagnostic {
        let matched = counted(self.same, "mention");
        let message =
            format!("{matched} matched, but {} would with this input's {}", grouped(count), change.description);
        let cure = match self.unconfirmed {
            Some(countings) => countings.cure(change, comparison),
            None => "check the spans".into(),
        };
        Diagnostic::new(Code::OffByOne, message).at(place.clone()).remedy(format!("{}: {cure}", change.mistake))
    }
}

impl Countings {
    /// It names only options that make just this move. `--spans` would also turn a `subtoken_map` off, for one.
    fn cure(self, change: &Move, comparison: Roles) -> String {
        let end_by = if change.start_by == 0 { change.end_by } else { 0 };
        let mut cures = Vec::new();
        if let Some(unit) = unit_with_moved_ends(self.second, end_by) {
            cures.push(match comparison {
                Roles::Response => format!("say so with --response-spans {unit}"),
                Roles::Annotators => format!("rewrite it with `corefkit convert --spans {unit}`"),
            });
        } else {
            cures.push("correct the spans".into());
        }
        if let Some(unit) = unit_with_moved_ends(self.first, -end_by) {
            cures.push(match comparison {
                Roles::Response => format!("if it is the key that differs, pass --key-spans {unit}"),
                Roles::Annotators => format!("if it is the other input that differs, rewrite that with {unit}"),
            });
        }
        match (comparison, present_unit(self.second)) {
            (Roles::Response, Some(unit)) => cures.push(format!("--response-spans {unit} takes them as they stand")),
            (Roles::Annotators, Some(unit)) if present_unit(self.first) == Some(unit) => {
                cures.push(format!("--spans {unit} takes them as they stand"));
            }
            _ => {}
        }
        cures.join("; ")
    }
}

/// The value of `--spans` that changes nothing.
fn present_unit(counting: Counting) -> Option<Spans> {
    match counting {
        Counting::Marks => Some(Spans::WordInclusive),
        Counting::Offsets(unit) => Some(unit),
        Counting::Subwords => None,
    }
}

fn unit_with_moved_ends(counting: Counting, end_by: i32) -> Option<Spans> {
    match (counting, end_by) {
        (Counting::Offsets(Spans::WordInclusive), -1) => Some(Spans::WordExclusive),
        (Counting::Offsets(Spans::WordExclusive), 1) => Some(Spans::WordInclusive),
        _ => None,
    }
}

/// Mentions that are names have no place that could be off.
fn has_spans(document: &Document) -> bool {
    !document.mentions().is_empty() && document.text().kind() != TextKind::Names
}

/// A system may give just each mention's head. Its spans are then short on purpose.
fn has_only_heads(document: &Document) -> bool {
    document.mentions().iter().all(|mention| mention.extent.size() == 1)
}

/// Whether the spans are what they are meant to be, however badly they match.
fn are_spans_confirmed(first: &Document, second: &Document) -> bool {
    // A program that builds a document says what it means with the type `Span`.
    if second.provenance.is_built() {
        return true;
    }
    let sides = [&first.provenance, &second.provenance];
    let is_any_known = sides.iter().any(|side| side.span_unit != SpanUnit::Usual);
    let is_any_assumed = sides.iter().any(|side| side.has_offsets() && side.span_unit == SpanUnit::Usual);
    second.provenance.span_unit == SpanUnit::Stated || is_any_known && !is_any_assumed
}

/// How many mentions would have the same span after a change to those of `second`.
fn matches_if_moved(first: &Side, second: &Side, change: &Move) -> usize {
    let mut moved = Vec::new();
    for id in second.mentions() {
        let span = second.extent(id).span();
        let start = span.start.checked_add_signed(change.start_by);
        if let Some((start, end)) = start.zip(span.end.checked_add_signed(change.end_by)) {
            moved.push(Extent::from(Span::new(start, end)));
        }
    }
    identical(extents(first), moved.iter()).len()
}

fn extents<'s>(side: &'s Side) -> impl Iterator<Item = &'s Extent> {
    side.mentions().map(|id| side.extent(id))
}
