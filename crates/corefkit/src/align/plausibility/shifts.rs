//! Spans that are all off by one.
//!
//! If a key means `[3, 4]` as two words and a response writes `[3, 5]` for those, hardly anything matches, and nothing
//! in either file says why. So each common mistake is undone in turn, by a [`Move`] of all the second side's spans. If
//! far more mentions then have the same span as before, the input was misread.
//!
//! The evidence has three grades. A *telling* move gets a warning. If it is also *plain*, and nothing confirms what the
//! spans count, it is an error. An *overwhelming* move is enough to refuse a single document among good ones.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::compared::ComparedSides;
use super::moves::{MOVES, Move};
use super::remedies::Countings;
use super::roles::Roles;
use crate::diagnostic::{counted, grouped};
use crate::model::{Document, Extent, Provenance, SpanUnitSource, TextKind};
use crate::settings::Match;
use crate::{Code, Diagnostic, Place, Result};

/// From this mention F1 on, no move can make more than twice as many mentions match, so none is tried.
const UNSUSPICIOUS_F1: f64 = 0.5;

/// A telling move makes more than so many times as many mentions match, and reaches this mention F1.
const TELLING_GAIN: usize = 2;
const TELLING_F1: f64 = 0.4;

/// An overwhelming move has a greater gain. It may have a lower F1, since it must also make many mentions match.
const OVERWHELMING_GAIN: usize = 5;
const OVERWHELMING_F1: f64 = 0.2;

/// So many mentions do not all match by chance.
const MANY: usize = 10;

/// With fewer than this, only a perfect match after the move is plain.
const SEVERAL: usize = 3;

/// The mention F1 at which a move of several mentions is plain. A wrong word's neighbour is often a mention too, but a
/// wrong span is seldom just one word too long.
const PLAIN_F1_FOR_ENDS: f64 = 0.55;
const PLAIN_F1_FOR_STARTS: f64 = 0.8;

/// What the documents show in which both sides have spans. It adds up over them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shifts {
    /// The mentions of both sides.
    mentions: usize,
    /// The pairs of them that have the same span.
    same: usize,
    /// The pairs that would have the same span after each of the [`MOVES`].
    moved: [usize; MOVES.len()],
    /// How each side was read, in the first document in which nothing confirms what the spans count.
    unconfirmed: Option<Countings>,
}

/// A move, and the pairs of mentions that would have the same span after it.
#[derive(Clone, Copy)]
struct TriedMove {
    change: &'static Move,
    pairs: usize,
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
    /// In one document.
    pub fn count(sides: &ComparedSides, mode: Match) -> Self {
        let first = sides.first.document();
        let second = sides.second.document();
        if !has_spans(first) || !has_spans(second) {
            return Self::default();
        }
        let mentions = sides.first.mentions().count() + sides.second.mentions().count();
        let same = pairs_as_read(sides, mentions, mode);
        let mut shifts = Self { mentions, same, ..Self::default() };
        if mentions > 0 && shifts.f1(same) < UNSUSPICIOUS_F1 {
            shifts.moved = MOVES.each_ref().map(|change| pairs_if_moved(sides, change));
        }
        if !are_spans_confirmed(&first.provenance, &second.provenance) {
            shifts.unconfirmed =
                Some(Countings { first: first.provenance.counting, second: second.provenance.counting });
        }
        shifts
    }

    /// The problem, if these shifts are of one document, and that is enough to be sure.
    pub fn judge_one_document(&self, place: &Place, roles: Roles) -> Option<Diagnostic> {
        let best = self.best_move()?;
        if self.unconfirmed.is_none() || !self.is_overwhelming(best) {
            return None;
        }
        Some(self.off_by_one(best, place, roles))
    }

    /// An error if the spans of the side at `place` are plainly off, and a warning if they may be.
    pub fn judge(&self, place: &Place, roles: Roles) -> Result<Option<Diagnostic>> {
        let Some(best) = self.best_move() else { return Ok(None) };
        let problem = self.off_by_one(best, place, roles);
        if self.unconfirmed.is_some() && self.is_plain(best) {
            return Err(problem.into());
        }
        Ok(Some(problem))
    }

    /// The mention F1 if so many pairs match.
    fn f1(&self, pairs: usize) -> f64 {
        2.0 * pairs as f64 / self.mentions as f64
    }

    /// The move that makes most mentions match, if it is telling or overwhelming.
    fn best_move(&self) -> Option<TriedMove> {
        let tried = MOVES.iter().zip(self.moved).map(|(change, pairs)| TriedMove { change, pairs });
        // Backwards, since `max_by_key` takes the last of equals.
        let best = tried.rev().max_by_key(|tried| tried.pairs).expect("there are moves");
        (self.is_telling(best) || self.is_overwhelming(best)).then_some(best)
    }

    fn is_telling(&self, TriedMove { pairs, .. }: TriedMove) -> bool {
        pairs > 1 && pairs > TELLING_GAIN * self.same && self.f1(pairs) >= TELLING_F1
    }

    /// In a text full of mentions, a few match by chance wherever the spans are put.
    fn is_overwhelming(&self, TriedMove { pairs, .. }: TriedMove) -> bool {
        pairs >= MANY && pairs > OVERWHELMING_GAIN * self.same && self.f1(pairs) >= OVERWHELMING_F1
    }

    /// Whether a telling move can be no accident. With a handful of mentions, it must put most of them right.
    fn is_plain(&self, TriedMove { change, pairs }: TriedMove) -> bool {
        if pairs >= MANY {
            return true;
        }
        if pairs < SEVERAL {
            return change.is_only_of_ends() && self.f1(pairs) == 1.0;
        }
        let least_f1 = if change.is_only_of_ends() { PLAIN_F1_FOR_ENDS } else { PLAIN_F1_FOR_STARTS };
        self.f1(pairs) >= least_f1
    }

    fn off_by_one(&self, TriedMove { change, pairs }: TriedMove, place: &Place, roles: Roles) -> Diagnostic {
        let matched = counted(self.same, "mention");
        let message =
            format!("{matched} matched, but {} would with this input's {}", grouped(pairs), change.description);
        let remedy = match self.unconfirmed {
            Some(countings) => countings.remedy(change, roles),
            None => "check the spans".into(),
        };
        Diagnostic::new(Code::OffByOne, message).at(place.clone()).remedy(format!("{}: {remedy}", change.mistake))
    }
}

/// Mentions that are names have no place that could be off.
fn has_spans(document: &Document) -> bool {
    !document.mentions().is_empty() && document.text().kind() != TextKind::Names
}

/// The pairs that have the same span as they stand, among the `mentions` of both sides.
fn pairs_as_read(sides: &ComparedSides, mentions: usize, mode: Match) -> usize {
    // If all mentions were matched exactly, they need not be compared again.
    if mode == Match::Exact && sides.offered == mentions {
        return sides.matched;
    }
    // A system may give just each mention's head. Its spans are then short on purpose, and any match counts.
    if mode != Match::Exact && has_only_heads(sides.second.document()) {
        return sides.matched;
    }
    sides.count_in_first(sides.second.mentions().map(|id| sides.second.extent(id)))
}

fn has_only_heads(document: &Document) -> bool {
    document.mentions().iter().all(|mention| mention.extent.size() == 1)
}

/// The pairs that would have the same span after a change to the spans of the second side.
fn pairs_if_moved(sides: &ComparedSides, change: &Move) -> usize {
    let mut moved = Vec::new();
    for id in sides.second.mentions() {
        if let Some(span) = change.apply(sides.second.extent(id).span()) {
            moved.push(Extent::from(span));
        }
    }
    sides.count_in_first(moved.iter())
}

/// Whether the spans are what they are meant to be, however badly they match.
fn are_spans_confirmed(first: &Provenance, second: &Provenance) -> bool {
    // A program that builds a document says what it means with the type `Span`.
    if second.is_built() || second.span_unit_source == SpanUnitSource::Stated {
        return true;
    }
    if is_unit_assumed(first) || is_unit_assumed(second) {
        return false;
    }
    first.span_unit_source != SpanUnitSource::Usual || second.span_unit_source != SpanUnitSource::Usual
}

/// Whether its spans are numbers, and nothing but habit says what they count.
fn is_unit_assumed(provenance: &Provenance) -> bool {
    provenance.has_offsets() && provenance.span_unit_source == SpanUnitSource::Usual
}
