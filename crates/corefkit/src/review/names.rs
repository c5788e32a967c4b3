//! Finds the same name or date in two entities.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::suspicion::Conflict;
use crate::grammar::{Class, MentionType};
use crate::learn::{Cues, Look, MarkId, OpenText, Shape};
use crate::math::Key;
use crate::model::EntityId;

/// The doubt of a name in two entities. Where more entities have it, it is less of a name, and they share the doubt.
const DOUBT: f32 = 0.5;

/// The doubt if the annotation gives the two mentions different classes, as for a city and its team.
const DOUBT_ACROSS_CLASSES: f32 = 0.05;

/// A year has this many characters.
const YEAR_LENGTH: usize = 4;

/// A longer mention is no date.
const DATE_WORDS: u32 = 6;

/// For each name, the first mention in each entity but the one that has it most often.
pub(super) fn find_same_names(text: &OpenText) -> Vec<Conflict> {
    let mut by_form: BTreeMap<Key, BTreeMap<EntityId, Vec<MarkId>>> = BTreeMap::new();
    for mark in text.marks.all() {
        let cues = text.marks.cues(mark);
        if is_name(text, cues) || is_date(text, cues) {
            by_form.entry(cues.form).or_default().entry(text.marks.entity(mark)).or_default().push(mark);
        }
    }

    let mut conflicts = Vec::new();
    for by_entity in by_form.values().filter(|by_entity| by_entity.len() > 1) {
        let (&main, main_marks) = by_entity
            .iter()
            .max_by_key(|&(&entity, marks)| (marks.len(), text.marks.of_entity(entity).len(), Reverse(marks[0])))
            .expect("there are several");
        for (_, marks) in by_entity.iter().filter(|&(&entity, _)| entity != main) {
            let mark = marks[0];
            let other = main_marks[main_marks.partition_point(|&other| other < mark).saturating_sub(1)];
            let [cues, other_cues] = [mark, other].map(|mark| text.marks.cues(mark));
            if cues.span().overlap(other_cues.span()) > 0 {
                continue;
            }
            let doubt = if cues.given.class == other_cues.given.class { DOUBT } else { DOUBT_ACROSS_CLASSES };
            conflicts.push(Conflict { mark, other, doubt: doubt / (by_entity.len() - 1) as f32 });
        }
    }
    conflicts
}

/// Tags know best, since a German noun has a capital too. Without them, pronouns are told by the lists or by look.
pub(super) fn is_name(text: &OpenText, cues: &Cues) -> bool {
    match cues.grammar {
        Some(grammar) if text.reader.has_tags => grammar.kind == MentionType::Name,
        Some(grammar) if grammar.kind.is_pronoun() => false,
        _ => cues.look == Look::Name,
    }
}

/// It has a year, or a number and the name of a month: "1782", "8 May".
fn is_date(text: &OpenText, cues: &Cues) -> bool {
    if cues.word_count > DATE_WORDS {
        return false;
    }
    let words = &text.reader.words;
    let is_year = words.shape(cues.head) == Shape::Number && words.spelling(cues.head).letters >= YEAR_LENGTH;
    let has_number = cues.extent().nodes().any(|node| words.shape(node) == Shape::Number);
    let has_capital = cues.extent().nodes().any(|node| words.has_capital(node));
    is_year || (has_number && (has_capital || cues.given.class == Class::Time))
}
