//! Finds the same name or date in two entities.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::grammar::{Class, MentionType};
use crate::learn::{Cues, Look, MarkId, OpenText, Shape};
use crate::math::Key;
use crate::model::EntityId;

/// The doubt of a name in two entities. Where more entities have it, it is less of a name, and they share the doubt.
const DOUBT: f32 = 0.7;

/// The doubt if it may be no name, or if the two mentions have different classes, as a city and its team do.
const SLIGHT_DOUBT: f32 = 0.2;

/// A year has this many characters.
const YEAR_LENGTH: usize = 4;

/// A longer mention is no date.
const DATE_WORDS: u32 = 6;

/// A mention whose name `other` has in another entity.
pub(super) struct Namesake {
    pub mark: MarkId,
    pub other: MarkId,
    /// Its doubt, even if the learner has none.
    pub least_doubt: f32,
}

/// For each name, the first mention in each entity but the one that has it most often.
pub(super) fn find_same_names(text: &OpenText) -> Vec<Namesake> {
    let mut by_form: BTreeMap<Key, BTreeMap<EntityId, Vec<MarkId>>> = BTreeMap::new();
    for mark in text.marks.all() {
        let cues = text.marks.cues(mark);
        if is_name(text, cues) || is_date(text, cues) {
            by_form.entry(cues.form).or_default().entry(text.marks.entity(mark)).or_default().push(mark);
        }
    }

    let mut namesakes = Vec::new();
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
            let is_sure = is_sure_name(text, cues) || is_date(text, cues);
            let doubt = if is_sure && cues.given.class == other_cues.given.class { DOUBT } else { SLIGHT_DOUBT };
            namesakes.push(Namesake { mark, other, least_doubt: doubt / (by_entity.len() - 1) as f32 });
        }
    }
    namesakes
}

/// Tags know best, since a German noun has a capital too. Without them, pronouns are told by the lists or by look.
pub(super) fn is_name(text: &OpenText, cues: &Cues) -> bool {
    match cues.grammar {
        Some(grammar) if text.reader.has_tags => grammar.kind == MentionType::Name,
        Some(grammar) if grammar.kind.is_pronoun() => false,
        _ => cues.look == Look::Name,
    }
}

/// A word whose capital only ever begins a sentence may be no name.
pub(super) fn is_sure_name(text: &OpenText, cues: &Cues) -> bool {
    is_name(text, cues) && (text.reader.has_tags || text.reader.words.is_ever_inside(cues.head))
}

/// It has a year, or a number and the name of a month: "1782", "8 May".
fn is_date(text: &OpenText, cues: &Cues) -> bool {
    if cues.word_count > DATE_WORDS {
        return false;
    }
    let words = &text.reader.words;
    let is_year = words.shape(cues.head) == Shape::Number && words.spelling(cues.head).characters >= YEAR_LENGTH;
    let has_number = cues.extent().nodes().any(|node| words.shape(node) == Shape::Number);
    let has_capital = cues.extent().nodes().any(|node| words.has_capital(node));
    is_year || (has_number && (has_capital || cues.given.class == Class::Time))
}
