//! Signs, seen only in an input as a whole, that its coreference was not read.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::ReadOptions;
use super::clues::{has_word_from, words_of};
use super::json::PREDICTED;
use crate::diagnostic::{listed, quoted};
use crate::model::{Document, Meaning, Mention};
use crate::{Code, Diagnostic, Log, Place, Result};

/// Refuses an input whose entities seem to be somewhere else than where they were looked for.
pub(super) fn check(documents: &[&Document], options: &ReadOptions, log: &mut Log) -> Result<()> {
    if options.is_for_syntax {
        return Ok(());
    }
    check_entity_fields(documents, options)?;
    if !documents.iter().any(|document| may_hide_coreference(document))
        || documents.iter().any(|document| has_coreference(document))
    {
        return Ok(());
    }
    if let Some(problem) = unread_links(documents, options) {
        return log.broken(problem);
    }
    for document in documents {
        if document.provenance.is_of_tool()
            && let Some(problem) = unread_entity_ids(document, options)
        {
            return log.broken(problem);
        }
    }
    Ok(())
}

/// A file without predictions, among files that have them, would be scored on its copy of the key.
fn check_entity_fields(documents: &[&Document], options: &ReadOptions) -> Result<()> {
    let Some((predicted, example)) = first_entity_field(documents, |field| PREDICTED.contains(&field)) else {
        return Ok(());
    };
    let Some((other, place)) = first_entity_field(documents, |field| !PREDICTED.contains(&field)) else {
        return Ok(());
    };
    let message = format!("this document has only `{other}`, where {example} has `{predicted}`");
    let remedy =
        format!("give every document `{predicted}`, or name the field with option `{}`", options.option_name("field"));
    Err(Diagnostic::new(Code::Field, message).at(place.clone()).remedy(remedy).into())
}

/// The first JSON field that entities were read from and that `is_wanted`, with the place of its document.
fn first_entity_field<'d>(documents: &[&'d Document], is_wanted: fn(&str) -> bool) -> Option<(&'d str, &'d Place)> {
    for document in documents {
        if let Some(field) = document.provenance.entity_field.as_deref()
            && is_wanted(field)
        {
            return Some((field, &document.place));
        }
    }
    None
}

/// Whether a document has links or attributes by which its annotators may have meant coreference.
fn may_hide_coreference(document: &Document) -> bool {
    !document.provenance.other_labels.is_empty() || document.provenance.is_of_tool()
}

fn has_coreference(document: &Document) -> bool {
    !document.identity_labels.is_empty() || document.chains().iter().any(|chain| chain.len() > 1)
}

/// For an input in which nothing corefers: the links that may have been meant to say so.
fn unread_links(documents: &[&Document], options: &ReadOptions) -> Option<Diagnostic> {
    // Without the option `links`, the usual labels were taken, so an unknown one may be meant. With it, the unknown
    // ones were left out on purpose, but a usual one may have been forgotten.
    let suspect_meaning = if options.links.is_empty() { Meaning::Unknown } else { Meaning::Identity };
    let mut labels = BTreeSet::new();
    let mut first_place = None;
    for document in documents {
        for label in document.provenance.other_labels.iter().filter(|label| label.meaning == suspect_meaning) {
            labels.insert(&label.text);
            first_place.get_or_insert(&document.place);
        }
    }
    let place = first_place?;
    let labels = listed(labels.into_iter().map(|label| quoted(label)));
    let message = if options.links.is_empty() {
        format!("no link is known to mean coreference: the labels are {labels}")
    } else {
        format!("option `links = {}` leaves no link: the labels are {labels}", options.links.join(","))
    };
    let problem = Diagnostic::new(Code::UnknownLink, message).at(place.clone());
    Some(problem.remedy("name the labels that mean identity with option `links`"))
}

/// For an input in which nothing corefers: an attribute that most mentions have, whose values look like the ids or the
/// names of entities and are repeated.
fn unread_entity_ids(document: &Document, options: &ReadOptions) -> Option<Diagnostic> {
    for (attribute, counts) in count_possible_ids(document) {
        let uses: usize = counts.values().sum();
        let has_repeat = uses > counts.len();
        if has_repeat && 2 * uses > document.mentions().len() {
            let message =
                format!("no mentions are linked, but their attribute {} seems to name entities", quoted(attribute));
            let remedy = format!("if it does, say so with option `{} = {attribute}`", options.option_name("field"));
            return Some(Diagnostic::new(Code::Field, message).at(document.place.clone()).remedy(remedy));
        }
    }
    None
}

/// For each attribute, how often it has each value that may stand for an entity.
fn count_possible_ids(document: &Document) -> BTreeMap<&str, HashMap<&str, usize>> {
    let proper_names = proper_names_among_values(document);
    let mut counts = BTreeMap::<&str, HashMap<&str, usize>>::new();
    for (attribute, value) in document.mentions().iter().flat_map(|mention| &mention.detail().attributes) {
        if (is_entity_id(value) || proper_names.contains(value.as_str())) && !has_other_purpose(attribute) {
            *counts.entry(attribute).or_default().entry(value).or_default() += 1;
        }
    }
    counts
}

/// The capitalised values that are the words of their own mention, as when every mention of Ann is labelled `Ann`.
fn proper_names_among_values(document: &Document) -> HashSet<&str> {
    let mut names = HashSet::default();
    for mention in document.mentions() {
        let words = document.text().slice(mention.extent.span());
        for (_, value) in &mention.detail().attributes {
            if value == words && value.starts_with(char::is_uppercase) {
                names.insert(words);
            }
        }
    }
    names
}

/// Whether a value is like `7`, `Entity 7` or `Cluster B`.
fn is_entity_id(value: &str) -> bool {
    value.ends_with(|last: char| last.is_ascii_digit())
        || (words_of(value).len() > 1 && has_word_from(value, &["cluster", "chain", "entity", "coref"]))
}

/// Whether an attribute of this name holds numbers or words for another reason.
fn has_other_purpose(attribute: &str) -> bool {
    let names = ["person", "lemma", "head", "text", "string", Mention::NOTE, Mention::SUGGESTED];
    names.iter().any(|other| attribute.eq_ignore_ascii_case(other))
}
