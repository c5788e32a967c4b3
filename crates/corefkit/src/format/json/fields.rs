//! Decides, once for a file, which field holds the entities.
//!
//! A system's output often has its predictions beside a copy of the key, under any name. Reading the copy would score
//! 100, so a field that no dialect knows is judged by its shape, and is never passed over if that is the shape of
//! entities.

use super::record::Record;
use super::shape::{self, Shape};
use super::words::TOKEN_FIELDS;
use crate::diagnostic::{listed, quoted};
use crate::format::clues::has_word_from;
use crate::format::{Reading, Role};
use crate::model::PossibleAnswer;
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
const OTHER_LAYERS: [&str; 16] = [
    "corefkit",
    "speakers",
    "speaker",
    "sentence_map",
    "subtoken_map",
    "sent_id",
    "pos",
    "deprel",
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

/// The field that is read, and those that were passed over with a doubt.
pub(super) struct Choice {
    pub field: String,
    pub possible_answers: Vec<PossibleAnswer>,
}

/// A field that is no part of any dialect, as the first document in which it is not empty has it.
struct Unknown<'r> {
    name: &'r str,
    json: &'r str,
    shape: Shape,
}

pub(super) fn is_known(name: &str) -> bool {
    let lists: [&[&str]; 5] = [&PREDICTED, &ENTITY_FIELDS, &COMPANIONS, &OTHER_LAYERS, &TOKEN_FIELDS];
    lists.iter().any(|list| list.contains(&name))
}

pub(super) fn choose(reading: &Reading, records: &[Record]) -> Result<Choice> {
    if let Some(field) = &reading.options.field {
        return Ok(Choice { field: field.clone(), possible_answers: Vec::new() });
    }
    let role = reading.options.role;
    let predicted = present(&PREDICTED, records);
    let mut usual = present(&ENTITY_FIELDS, records);
    if !predicted.is_empty() && (role == Role::Response || usual.is_empty()) {
        let field = sole(reading, records, &predicted)?;
        return Ok(Choice { field: field.into(), possible_answers: Vec::new() });
    }
    // wl-coref adds its predictions to a document that has the key's `clusters`.
    if role == Role::Response && usual == ["span_clusters", "clusters"] {
        usual.pop();
    }

    let unknown = unknown_fields(records);
    if usual.is_empty() {
        let of_entities = unknown.iter().filter(|field| field.shape == Shape::Entities);
        return Err(no_usual_field(reading, records, of_entities.collect()).into());
    }
    let mut rivals = usual;
    for field in &unknown {
        if is_rival(field, role) {
            rivals.push(field.name);
        }
    }
    if role == Role::Unstated {
        rivals.extend(predicted);
    }
    let field = sole(reading, records, &rivals)?;
    let possible_answers = unknown.iter().filter_map(|other| possible_answer(reading, other)).collect();
    Ok(Choice { field: field.into(), possible_answers })
}

/// Whether `field` may be the one that is meant, instead of the dialect's own.
fn is_rival(field: &Unknown, role: Role) -> bool {
    match field.shape {
        Shape::Entities => role != Role::Key || has_word_from(field.name, &KEY_STEMS),
        // A system may have found nothing.
        Shape::Empty => role != Role::Key && has_word_from(field.name, &ANSWER_STEMS),
        Shape::Answer | Shape::Other => false,
    }
}

/// Those of `names` that some document has.
fn present<'n>(names: &[&'n str], records: &[Record]) -> Vec<&'n str> {
    names.iter().copied().filter(|name| records.iter().any(|record| record.get(name).is_some())).collect()
}

fn unknown_fields<'r>(records: &'r [Record]) -> Vec<Unknown<'r>> {
    let mut by_name = std::collections::BTreeMap::<&str, Unknown>::new();
    for record in records {
        for (name, json) in record.fields() {
            let is_settled = by_name.get(name).is_some_and(|field| field.shape != Shape::Empty);
            if !is_settled && !is_known(name) {
                by_name.insert(name, Unknown { name, json, shape: shape::of(json, record.json) });
            }
        }
    }
    by_name.into_values().collect()
}

/// The first of `rivals`, if the others only repeat it.
fn sole<'n>(reading: &Reading, records: &[Record], rivals: &[&'n str]) -> Result<&'n str> {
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
fn remedy(reading: &Reading) -> String {
    let wanted = match reading.options.role {
        Role::Key => "the key's",
        Role::Response if reading.options.is_one_side => "the predictions, and not a copy of the key,",
        Role::Response | Role::Unstated => "the entities that you mean",
    };
    format!("name the field that holds {wanted} with {}", reading.options.option("field"))
}

fn no_usual_field(reading: &Reading, records: &[Record], candidates: Vec<&Unknown>) -> Diagnostic {
    let mut message = String::from("no field such as `clusters` holds entities");
    if !candidates.is_empty() {
        message += &format!("; there are some in {}", listed(candidates.iter().map(|field| quoted(field.name))));
    }
    let place = candidates.first().map_or(records[0].json, |field| field.json);
    reading.source.problem(Code::Field, place, message).remedy(remedy(reading))
}

fn possible_answer(reading: &Reading, other: &Unknown) -> Option<PossibleAnswer> {
    // A bare number or word, such as a score or a model's name, is no answer whatever it is called.
    let is_named_so = has_word_from(other.name, &ANSWER_STEMS)
        && (other.shape != Shape::Other || other.json.starts_with(['[', '{']) || other.json.contains(' '));
    match other.shape {
        // It only repeats the field that is read, or this is a key.
        Shape::Entities => return None,
        Shape::Other if !is_named_so => return None,
        _ => {}
    }
    let message = format!("{} may hold an answer that is empty or in a notation that is not read", quoted(other.name));
    Some(PossibleAnswer {
        field: other.name.into(),
        is_blank: other.shape == Shape::Empty && !is_named_so,
        problem: reading.source.problem(Code::Field, other.json, message).remedy(remedy(reading)),
    })
}
