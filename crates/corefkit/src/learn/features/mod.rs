//! What speaks for and against each answer to a question.
//!
//! A feature is a name with some values, such as `("sentences", Before, 2)`. None is worth anything here: the
//! annotation teaches that.

mod entity;
mod nearby;

use entity::EntityFeatures;
use nearby::NearbyFeatures;

use super::ballot::{Answer, Ballot};
use super::bands::wide_band;
use super::candidates::{self, Candidate, Direction, Question, RuleChoice};
use super::cues::{Cues, Look};
use super::words::Words;
use crate::math::Key;

/// The ballot of a question. A new entity is its first answer.
pub(crate) fn ballot(question: Question, words: &Words) -> Ballot {
    ballot_of(&candidates::find(question), question, words)
}

/// The same, with the answer `also` in any case. It tells whether that had to be added.
pub(super) fn ballot_with(also: Answer, question: Question, words: &Words) -> (Ballot, bool) {
    let mut candidates = candidates::find(question);
    let missing = also.filter(|&entity| candidates.iter().all(|candidate| candidate.entity != entity));
    candidates.extend(missing.map(Candidate::unseen));
    (ballot_of(&candidates, question, words), missing.is_some())
}

fn ballot_of(candidates: &[Candidate], question: Question, words: &Words) -> Ballot {
    let rule_choices = question.rule_choices();

    let mut ballot = Ballot::new(contexts(question.cues, words), candidates.len() + 1);
    add_new_entity(&mut ballot, question.cues, &rule_choices);
    ballot.end_answer(None);
    for candidate in candidates {
        for choice in rule_choices.iter().filter(|choice| choice.entity == candidate.entity) {
            ballot.add("a rule");
            ballot.add(("rule", choice.rule));
        }
        add_candidate(&mut ballot, question, words, candidate);
        ballot.end_answer(Some(candidate.entity));
    }
    ballot
}

/// From the most general to the most particular.
fn contexts(cues: &Cues, words: &Words) -> Vec<u32> {
    let mut contexts = Vec::with_capacity(8);
    // Small numbers are the quickest contexts to look up.
    contexts.extend([0, 1 + cues.look as u32]);
    if let Some(grammar) = &cues.grammar {
        contexts.push(Key::of((grammar.kind, grammar.person, grammar.determiner)).shortened());
        contexts.push(Key::of((grammar.relation, cues.is_slight())).shortened());
    }
    // A zero shows nothing itself, but the verb beside it may.
    if cues.look == Look::Zero {
        contexts.push(Key::of(("word before", cues.word_before)).shortened());
        contexts.push(Key::of(("word after", cues.word_after)).shortened());
    }
    let kin =
        if cues.is_slight() { ("beginning", words.spelling(cues.head).beginning) } else { ("head", cues.head_word) };
    let word = if cues.word_count == 1 { ("gist", cues.gist) } else { ("first word", cues.first_word) };
    contexts.extend([Key::of(kin).shortened(), Key::of(word).shortened()]);
    contexts
}

/// The answer that no other mention so far has the same entity.
fn add_new_entity(ballot: &mut Ballot, cues: &Cues, rule_choices: &[RuleChoice]) {
    ballot.add("new");
    ballot.add(("new, length", wide_band(cues.word_count)));
    ballot.add(("new, ends in head", cues.head == cues.span().last()));
    ballot.add(("new, word before", cues.word_before));
    ballot.add(("new, word after", cues.word_after));
    ballot.add(("new, rule", rule_choices.first().map(|choice| choice.rule)));
    if let Some(label) = cues.given.label {
        ballot.add(("new, class", label));
    }
    if let Some(grammar) = &cues.grammar {
        ballot.add(("new, relation", grammar.relation));
        ballot.add(("new, determiner", grammar.determiner, grammar.number));
    }
}

fn add_candidate(ballot: &mut Ballot, question: Question, words: &Words, candidate: &Candidate) {
    let around = question.marks.chain(candidate.entity).marks.around(question.position);
    let before_count = around.before.len() as u32;
    let after_count = around.after.len() as u32;
    EntityFeatures::new(question, words, candidate.entity, before_count + after_count).add_to(ballot);

    let before = NearbyFeatures { question, words, direction: Direction::Before, sighting: candidate.before };
    before.add_to(ballot, around.before.iter().rev());
    if after_count > 0 {
        let after = NearbyFeatures { question, words, direction: Direction::After, sighting: candidate.after };
        after.add_to(ballot, around.after.iter());
        ballot.add(("ranks", wide_band(candidate.before.rank), wide_band(candidate.after.rank)));
        ballot.add(("ranks by form", candidate.before.rank_by_form, candidate.after.rank_by_form));
        ballot.add(("counts", wide_band(before_count).min(3), wide_band(after_count).min(3)));
    }
}
