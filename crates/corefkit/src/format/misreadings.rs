//! Signs, seen only in an input as a whole, that its coreference was not read.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::ReadOptions;
use super::clues::{has_word_from, words_of};
use super::json::PREDICTED;
use crate::diagnostic::{listed, quoted};
use crate::model::{Document, Meaning};
use crate::{Code, Diagnostic, Log, Result};

pub(super) fn check(documents: &[&Document], options: &ReadOptions, log: &mut Log) -> Result<()> {
    if options.is_for_syntax {
        return Ok(());
    }
    check_entity_fields(documents, options)?;
    let is_of_tool = |document: &&Document| document.provenance.is_of_tool();
    let has_other_links = documents.iter().any(|document| !document.provenance.other_labels.is_empty());
    if !has_other_links && !documents.iter().any(is_of_tool) || documents.iter().any(|document| has_link(document)) {
        return Ok(());
    }
    let problem = unread_links(documents, options).or_else(|| {
        documents.iter().copied().filter(is_of_tool).find_map(|document| unread_entity_ids(document, options))
    });
    problem.map_or(Ok(()), |problem| log.broken(problem))
}

/// A file without predictions, among files that have them, would be scored on its copy of the key.
fn check_entity_fields(documents: &[&Document], options: &ReadOptions) -> Result<()> {
    let mut predicted = None;
    let mut other = None;
    for document in documents {
        match document.provenance.entity_field.as_deref() {
            Some(field) if PREDICTED.contains(&field) => predicted = predicted.or(Some((field, &document.place))),
            Some(field) => other = other.or(Some((field, &document.place))),
            None => {}
        }
    }
    let Some(((predicted, example), (other, place))) = predicted.zip(other) else { return Ok(()) };
    let message = format!("this document has only `{other}`, where {example} has `{predicted}`");
    let remedy = format!("give every document `{predicted}`, or name the field with {}", options.option("field"));
    Err(Diagnostic::new(Code::Field, message).at(place.clone()).remedy(remedy).into())
}

fn has_link(document: &Document) -> bool {
    !document.identity_labels.is_empty() || document.chains().iter().any(|chain| chain.len() > 1)
}

/// For an input in which nothing corefers: the links that may have been meant to say so.
fn unread_links(documents: &[&Document], options: &ReadOptions) -> Option<Diagnostic> {
    // Without `--links` the usual labels were taken. With it, the user has had their say on the unknown ones.
    let suspect = if options.links.is_empty() { Meaning::Unknown } else { Meaning::Identity };
    let mut labels = BTreeSet::new();
    let mut place = None;
    for document in documents {
        for label in document.provenance.other_labels.iter().filter(|label| label.meaning == suspect) {
            labels.insert(&label.text);
            place.get_or_insert(&document.place);
        }
    }
    let labels = listed(labels.into_iter().map(|label| quoted(label)));
    let message = match options.links.is_empty() {
        true => format!("no link is known to mean coreference: the labels are {labels}"),
        false => format!("--links {} leaves no link: the labels are {labels}", options.links.join(",")),
    };
    let problem = Diagnostic::new(Code::UnknownLink, message).at(place?.clone());
    Some(problem.remedy("name the labels that mean identity with --links"))
}

/// For an input in which nothing corefers: an attribute whose values tell entities apart, and are repeated.
fn unread_entity_ids(document: &Document, options: &ReadOptions) -> Option<Diagnostic> {
    let mut names = HashSet::default();
    for mention in document.mentions() {
        let words = document.text().slice(mention.extent.span());
        let values = mention.detail().attributes.iter().map(|(_, value)| value);
        names.extend(values.filter(|value| words == *value && value.starts_with(char::is_uppercase)));
    }
    let mut counts = BTreeMap::<&str, HashMap<&str, usize>>::new();
    for (name, value) in document.mentions().iter().flat_map(|mention| &mention.detail().attributes) {
        if (is_entity_id(value) || names.contains(value)) && !is_no_entity_id(name) {
            *counts.entry(name).or_default().entry(value).or_default() += 1;
        }
    }
    let (name, _) = counts.into_iter().find(|(_, values)| {
        let numbered: usize = values.values().sum();
        numbered > values.len() && 2 * numbered > document.mentions().len()
    })?;
    let message = format!("no mentions are linked, but their attribute {} seems to name entities", quoted(name));
    let remedy = format!("if it does, say so with {} {name}", options.option("field"));
    Some(Diagnostic::new(Code::Field, message).at(document.place.clone()).remedy(remedy))
}

/// Whether a value is like `7`, `Entity 7` or `Cluster B`.
fn is_entity_id(value: &str) -> bool {
    value.ends_with(|last: char| last.is_ascii_digit())
        || words_of(value).len() > 1 && has_word_from(value, &["cluster", "chain", "entity", "coref"])
}

/// Whether an attribute of this name holds numbers or words for another reason.
fn is_no_entity_id(name: &str) -> bool {
    ["person", "lemma", "head", "text", "string"].iter().any(|other| name.eq_ignore_ascii_case(other))
}
