//! Decides, once for a file, which field holds the entities.
//!
//! A system's output often has its predictions beside a copy of the key, under any name. Reading the copy would score
//! 100, so a field that no dialect knows is judged by its shape, and is never passed over if that is the shape of
//! entities.

use std::collections::BTreeMap;

use super::record::{NAME_FIELDS, Record};
use super::shape::{self, Shape};
use super::words::TOKEN_FIELDS;
use crate::diagnostic::{listed, quoted};
use crate::format::clues::has_word_from;
use crate::format::{ReadContext, Role};
use crate::model::{AnswerClue, PossibleAnswer};
use crate::{Code, Diagnostic, Result};

/// Where a system writes its entities, beside a copy of the key's.
pub(in crate::format) const PREDICTED: [&str; 2] = ["predicted_clusters", "predict_clusters"];

/// Each dialect's field of entities, by precedence.
pub(super) const ENTITY_FIELDS: [&str; 5] =
    ["span_clusters", "clusters_token_offsets", "mention_clusters", "coref_chains", "clusters"];

/// The fields in which a dialect says the same about its entities in another way.
pub(super) const COMPANIONS: [&str; 7] = [
    "head_clusters",
    "word_clusters",
    "clusters_strings",
    "clusters_char_offsets",
    "clusters_token_text",
    "clusters_char_text",
    "clusters_text_mentions",
];

/// The dialects' other layers. Some have the shape of entities, and are none.
const OTHER_LAYERS: [&str; 18] = [
    "corefkit",
    "speakers",
    "speaker",
    "sentence_map",
    "subtoken_map",
    "sent_id",
    "pos",
    "deprel",
    "dependencies",
    "offset_mapping",
    "head",
    "head2span",
    "constituents",
    "ner",
    "relations",
    "events",
    "srl",
    "pronouns",
];

/// How the names of predictions and of keys usually begin. A name only ever adds a doubt; it never settles one.
const ANSWER_STEMS: [&str; 9] =
    ["pred", "output", "response", "answer", "completion", "hyp", "cluster", "chain", "coref"];
const KEY_STEMS: [&str; 7] = ["gold", "key", "true", "truth", "ref", "target", "label"];

/// The documents in which a field's list or object is looked at. A system may have failed on the first few.
const SAMPLE: usize = 16;

/// The field that is read, and those that were passed over with a doubt.
pub(super) struct EntityField {
    pub field: String,
    pub possible_answers: Vec<PossibleAnswer>,
}

/// A field that is no part of any dialect, as the document has it in which its shape is the most telling.
struct Unknown<'r> {
    name: &'r str,
    json: &'r str,
    shape: Shape,
    /// The lists and objects of it that were looked at.
    sampled: usize,
}

pub(super) fn is_known(name: &str) -> bool {
    let lists: [&[&str]; 6] = [&PREDICTED, &ENTITY_FIELDS, &COMPANIONS, &OTHER_LAYERS, &TOKEN_FIELDS, &NAME_FIELDS];
    lists.iter().any(|list| list.contains(&name))
}

/// Whether `records` have neither a text nor anything like entities, as a run's settings or its metrics.
pub(super) fn are_about_something_else(reading: &ReadContext, records: &[Record]) -> bool {
    let wanted: Vec<&str> = reading.options.field.as_deref().into_iter().collect();
    let lists: [&[&str]; 4] = [&ENTITY_FIELDS, &PREDICTED, &TOKEN_FIELDS, &wanted];
    lists.iter().all(|names| present(names, records).is_empty())
        && unknown_fields(records).iter().all(|field| field.shape <= Shape::Other)
}

pub(super) fn choose(reading: &ReadContext, records: &[Record]) -> Result<EntityField> {
    if let Some(field) = &reading.options.field {
        return Ok(EntityField { field: field.clone(), possible_answers: Vec::new() });
    }
    let unknown = unknown_fields(records);
    let rivals = rivals(reading.options.role, records, &unknown);
    if rivals.is_empty() {
        let of_entities = unknown.iter().filter(|field| field.shape == Shape::Entities);
        return Err(no_usual_field(reading, records, of_entities.collect()).into());
    }
    let field = sole(reading, records, &rivals)?;
    let others = unknown.iter().filter(|other| !rivals.contains(&other.name));
    let possible_answers = others.filter_map(|other| possible_answer(reading, other, field)).collect();
    Ok(EntityField { field: field.into(), possible_answers })
}

/// The fields that may be meant, of which the first is a dialect's. There are none without such a field.
fn rivals<'r>(role: Role, records: &[Record], unknown: &[Unknown<'r>]) -> Vec<&'r str> {
    let predicted = present(&PREDICTED, records);
    if role == Role::Response && !predicted.is_empty() {
        return predicted;
    }
    let mut rivals = present(&ENTITY_FIELDS, records);
    // wl-coref adds its predictions to a document that has the key's `clusters`.
    if role == Role::Response && rivals == ["span_clusters", "clusters"] {
        rivals.pop();
    }
    // If only predictions have a dialect's name, the key may be under any other.
    let has_only_predictions = rivals.is_empty();
    if has_only_predictions || role == Role::Unstated {
        rivals.extend(predicted);
    }
    if rivals.is_empty() {
        return rivals;
    }
    for field in unknown {
        if is_rival(field, role) || has_only_predictions && field.shape == Shape::Entities {
            rivals.push(field.name);
        }
    }
    rivals
}

/// Whether `field` may be the one that is meant, instead of the dialect's own.
fn is_rival(field: &Unknown, role: Role) -> bool {
    match field.shape {
        Shape::Entities => role != Role::Key || has_word_from(field.name, &KEY_STEMS),
        // A system may have found nothing.
        Shape::Absent | Shape::Empty => role != Role::Key && has_word_from(field.name, &ANSWER_STEMS),
        Shape::Answer | Shape::Other => false,
    }
}

/// Those of `names` that some document has.
fn present<'n>(names: &[&'n str], records: &[Record]) -> Vec<&'n str> {
    names.iter().copied().filter(|name| records.iter().any(|record| record.get(name).is_some())).collect()
}

fn unknown_fields<'r>(records: &'r [Record]) -> Vec<Unknown<'r>> {
    let mut by_name = BTreeMap::<&str, Unknown>::new();
    for record in records {
        for (name, json) in record.fields().filter(|(name, _)| !is_known(name)) {
            let field = by_name.entry(name).or_insert(Unknown { name, json, shape: Shape::Absent, sampled: 0 });
            let is_nested = json.starts_with(['[', '{']);
            if field.shape == Shape::Entities || is_nested && field.sampled == SAMPLE {
                continue;
            }
            let shape = shape::of(json, record);
            field.sampled += usize::from(is_nested && shape > Shape::Empty);
            if shape > field.shape {
                field.shape = shape;
                field.json = json;
            }
        }
    }
    by_name.into_values().collect()
}

/// The first of `rivals`, if the others only repeat it.
fn sole<'n>(reading: &ReadContext, records: &[Record], rivals: &[&'n str]) -> Result<&'n str> {
    let (&first, others) = rivals.split_first().expect("there is a field to choose");
    for record in records {
        let mut differing =
            record.fields().filter(|(name, json)| others.contains(name) && Some(*json) != record.get(first));
        if let Some((_, json)) = differing.next() {
            let message =
                format!("several fields may hold the entities: {}", listed(rivals.iter().map(|name| quoted(name))));
            return Err(reading.source.problem(Code::Field, json, message).remedy(remedy(reading)).into());
        }
    }
    Ok(first)
}

/// It suggests no field, since the wrong one would give a perfect score.
fn remedy(reading: &ReadContext) -> String {
    let wanted = match reading.options.role {
        Role::Key => "the key's",
        Role::Response if reading.options.is_one_side => "the predictions, and not a copy of the key,",
        Role::Response | Role::Unstated => "the entities that you mean",
    };
    format!("name the field that holds {wanted} with {}", reading.options.option("field"))
}

fn no_usual_field(reading: &ReadContext, records: &[Record], candidates: Vec<&Unknown>) -> Diagnostic {
    let mut message = String::from("no field such as `clusters` holds entities");
    if !candidates.is_empty() {
        message += &format!("; there are some in {}", listed(candidates.iter().map(|field| quoted(field.name))));
    }
    let place = candidates.first().map_or(records[0].json, |field| field.json);
    reading.source.problem(Code::Field, place, message).remedy(remedy(reading))
}

/// `other`, if it may be the answer instead of the `field` that is read.
fn possible_answer(reading: &ReadContext, other: &Unknown, field: &str) -> Option<PossibleAnswer> {
    // A bare number or word, such as a score or a model's name, is no answer whatever it is called.
    let is_bare = other.shape == Shape::Other && !other.json.starts_with(['[', '{']) && !other.json.contains(' ');
    let is_named_so = has_word_from(other.name, &ANSWER_STEMS) && !is_bare;
    // Predictions are doubted only for other predictions.
    let is_beside_predictions = PREDICTED.contains(&field);
    let evidence = match other.shape {
        Shape::Entities if is_beside_predictions && is_named_so && !has_word_from(other.name, &KEY_STEMS) => {
            AnswerClue::Name
        }
        _ if is_beside_predictions => return None,
        Shape::Answer => AnswerClue::Shape,
        // Only a key gets here with other entities, and those do not matter.
        Shape::Entities => return None,
        _ if is_named_so => AnswerClue::Name,
        Shape::Empty => AnswerClue::Blank,
        Shape::Absent | Shape::Other => return None,
    };
    let message = format!("the field {} may hold the answer", quoted(other.name));
    let problem = reading.source.problem(Code::Field, other.json, message).remedy(remedy(reading));
    Some(PossibleAnswer { field: other.name.into(), evidence, problem })
}
