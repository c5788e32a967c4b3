//! Decides, once for a file, which field holds the entities.
//!
//! A system's output often has its predictions beside a copy of the key, under any name. Reading the copy would score
//! 100, so a field that no dialect knows is judged by its shape, and is never passed over if that is the shape of
//! entities.

use std::collections::BTreeMap;

use super::field_names::{ENTITY_FIELDS, PREDICTED, TOKEN_FIELDS, is_known};
use super::record::Record;
use super::shape::{self, Shape};
use crate::diagnostic::{listed, quoted};
use crate::format::clues::has_word_from;
use crate::format::{ReadContext, Role};
use crate::model::{AnswerClue, PossibleAnswer};
use crate::{Code, Diagnostic, Result};

/// How the names of predictions and of keys usually begin. A name only ever adds a doubt; it never settles one.
const ANSWER_STEMS: [&str; 9] =
    ["pred", "output", "response", "answer", "completion", "hyp", "cluster", "chain", "coref"];
const KEY_STEMS: [&str; 7] = ["gold", "key", "true", "truth", "ref", "target", "label"];

/// The documents in which a field's list or object is looked at. A system may have failed on the first few.
const SAMPLED_DOCUMENTS: usize = 16;

/// The field that is read.
pub(super) struct EntityField {
    pub name: String,
    /// The fields that were passed over, although they may hold the system's answer.
    pub possible_answers: Vec<PossibleAnswer>,
}

/// A field that is no part of any dialect.
struct UnknownField<'r> {
    name: &'r str,
    /// The most telling shape that it has in any document.
    shape: Shape,
    /// Its first value with that shape.
    json: &'r str,
    /// How many of its lists and objects were looked at, not counting empty ones.
    sampled: usize,
}

/// Whether `records` have neither a text nor anything like entities, as a run's settings or its metrics.
pub(super) fn are_about_something_else(context: &ReadContext, records: &[Record]) -> bool {
    let named_by_user = context.options.field.as_deref();
    let mut telling_names = ENTITY_FIELDS.into_iter().chain(PREDICTED).chain(TOKEN_FIELDS).chain(named_by_user);
    if telling_names.any(|name| is_present(name, records)) {
        return false;
    }
    unknown_fields(records).iter().all(|field| field.shape <= Shape::Other)
}

/// The field that the user names, or else the only one that can be meant. There must be a record.
pub(super) fn choose(context: &ReadContext, records: &[Record]) -> Result<EntityField> {
    if let Some(name) = &context.options.field {
        return Ok(EntityField { name: name.clone(), possible_answers: Vec::new() });
    }
    let unknown = unknown_fields(records);
    let contenders = contenders(context.options.role, records, &unknown);
    let Some((&chosen, rivals)) = contenders.split_first() else {
        return Err(no_usual_field(context, records, &unknown).into());
    };
    if let Some(json) = first_difference(records, chosen, rivals) {
        let names = listed(contenders.iter().map(|name| quoted(name)));
        return Err(problem(context, json, format!("several fields may hold the entities: {names}")).into());
    }
    let mut possible_answers = Vec::new();
    for field in &unknown {
        if !contenders.contains(&field.name)
            && let Some(clue) = field.answer_clue(chosen)
        {
            let problem = problem(context, field.json, format!("the field {} may hold the answer", quoted(field.name)));
            possible_answers.push(PossibleAnswer { field: field.name.into(), clue, problem });
        }
    }
    Ok(EntityField { name: chosen.into(), possible_answers })
}

/// The fields that may be meant, of which the first is a dialect's. There are none without such a field.
fn contenders<'r>(role: Role, records: &[Record], unknown: &[UnknownField<'r>]) -> Vec<&'r str> {
    let predicted = present_among(&PREDICTED, records);
    if role == Role::Response && !predicted.is_empty() {
        return predicted;
    }
    let mut contenders = present_among(&ENTITY_FIELDS, records);
    // wl-coref adds its predictions to a document that has the key's `clusters`.
    if role == Role::Response && contenders == ["span_clusters", "clusters"] {
        contenders.pop();
    }
    let has_only_predictions = contenders.is_empty();
    if has_only_predictions || role == Role::Unstated {
        contenders.extend(predicted);
    }
    if contenders.is_empty() {
        return contenders;
    }
    for field in unknown {
        // If only predictions have a dialect's name, the key may be under any other.
        let may_be_key = has_only_predictions && field.shape == Shape::Entities;
        if field.may_be_meant(role) || may_be_key {
            contenders.push(field.name);
        }
    }
    contenders
}

/// Whether some document has the field.
fn is_present(name: &str, records: &[Record]) -> bool {
    records.iter().any(|record| record.has(name))
}

fn present_among<'n>(names: &[&'n str], records: &[Record]) -> Vec<&'n str> {
    names.iter().copied().filter(|name| is_present(name, records)).collect()
}

/// The first value of one of `rivals` that is not just a copy of the `chosen` field.
fn first_difference<'a>(records: &[Record<'a>], chosen: &str, rivals: &[&str]) -> Option<&'a str> {
    for record in records {
        for (name, json) in record.fields() {
            if rivals.contains(&name) && record.get(chosen) != Some(json) {
                return Some(json);
            }
        }
    }
    None
}

/// In the order of their names.
fn unknown_fields<'r>(records: &'r [Record]) -> Vec<UnknownField<'r>> {
    let mut by_name = BTreeMap::new();
    for record in records {
        for (name, json) in record.fields() {
            if !is_known(name) {
                let unseen = UnknownField { name, shape: Shape::Absent, json, sampled: 0 };
                by_name.entry(name).or_insert(unseen).look_at(json, record);
            }
        }
    }
    by_name.into_values().collect()
}

fn is_list_or_object(json: &str) -> bool {
    json.starts_with(['[', '{'])
}

impl<'r> UnknownField<'r> {
    /// Takes account of `json`, its value in `record`. Lists and objects are slow to judge, so only a sample is.
    fn look_at(&mut self, json: &'r str, record: &Record) {
        let is_nested = is_list_or_object(json);
        if self.shape == Shape::Entities || (is_nested && self.sampled == SAMPLED_DOCUMENTS) {
            return;
        }
        let shape = shape::classify(json, record);
        if is_nested && shape > Shape::Empty {
            self.sampled += 1;
        }
        if shape > self.shape {
            self.shape = shape;
            self.json = json;
        }
    }

    /// Whether it may be the field that is meant, instead of the dialect's.
    fn may_be_meant(&self, role: Role) -> bool {
        match self.shape {
            Shape::Entities => role != Role::Key || has_word_from(self.name, &KEY_STEMS),
            // A system may have found nothing.
            Shape::Absent | Shape::Empty => role != Role::Key && has_word_from(self.name, &ANSWER_STEMS),
            Shape::Answer | Shape::Other => false,
        }
    }

    /// What suggests that the system's answer is here, and not in the `chosen` field.
    fn answer_clue(&self, chosen: &str) -> Option<AnswerClue> {
        let has_answers_name = has_word_from(self.name, &ANSWER_STEMS) && !self.is_number_or_word();
        if PREDICTED.contains(&chosen) {
            // Only other predictions cast doubt on predictions.
            let is_prediction =
                self.shape == Shape::Entities && has_answers_name && !has_word_from(self.name, &KEY_STEMS);
            return is_prediction.then_some(AnswerClue::Name);
        }
        match self.shape {
            Shape::Answer => Some(AnswerClue::Shape),
            // In any input but a key it would be a contender. Beside a key, other entities do not matter.
            Shape::Entities => None,
            Shape::Absent | Shape::Empty | Shape::Other if has_answers_name => Some(AnswerClue::Name),
            Shape::Empty => Some(AnswerClue::Blank),
            Shape::Absent | Shape::Other => None,
        }
    }

    /// Such a field, as a score or a model's name, is no answer whatever it is called.
    fn is_number_or_word(&self) -> bool {
        self.shape == Shape::Other && !is_list_or_object(self.json) && !self.json.contains(' ')
    }
}

fn no_usual_field(context: &ReadContext, records: &[Record], unknown: &[UnknownField]) -> Diagnostic {
    let message = "no field such as `clusters` holds entities";
    let with_entities: Vec<&UnknownField> = unknown.iter().filter(|field| field.shape == Shape::Entities).collect();
    let Some(first) = with_entities.first() else {
        let record = records.first().expect("a field is only chosen for a file with records");
        return problem(context, record.json, message.into());
    };
    let names = listed(with_entities.iter().map(|field| quoted(field.name)));
    problem(context, first.json, format!("{message}; there are some in {names}"))
}

/// A problem that naming the field solves. The remedy suggests none, since the wrong one would give a perfect score.
fn problem(context: &ReadContext, json: &str, message: String) -> Diagnostic {
    let wanted = match context.options.role {
        Role::Key => "the key's",
        Role::Response if context.options.is_scored => "the predictions, and not a copy of the key,",
        Role::Response | Role::Unstated => "the entities that you mean",
    };
    let remedy = format!("name the field that holds {wanted} with option `{}`", context.options.option_name("field"));
    context.source.problem(Code::Field, json, message).remedy(remedy)
}
