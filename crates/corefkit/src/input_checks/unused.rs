//! Refuses an option for reading that no input took. Whoever gave it expects another result than they would get.

use std::collections::BTreeSet;

use crate::diagnostic::{listed, quoted};
use crate::format::{BRACKET_COLUMN_NAMES, WORD_COLUMN_NAMES};
use crate::grammar::is_profile_attribute;
use crate::model::{Column, Document};
use crate::{Columns, Corpus, Error, Format, ReadOptions, Result, Spans};

/// Checks `options` against the `corpora` that they were given for. Each option's name begins with `prefix`,
/// such as `key_`.
pub fn check_read_options(options: &ReadOptions, prefix: &str, corpora: &[Corpus]) -> Result<()> {
    let documents: Vec<&Document> = corpora.iter().flat_map(|corpus| &corpus.documents).collect();
    if let Some(field) = &options.field
        && !documents.iter().any(|document| has_field(document, field))
    {
        let reason = format!("is JSON or has an attribute {}", quoted(field));
        return Err(unused(&format!("{prefix}field"), &reason));
    }
    // Brackets around words are inclusive, and saying so confirms spans that seem to be off by one.
    if options.spans.is_some_and(|spans| spans != Spans::WordInclusive)
        && !documents.iter().any(|document| document.provenance.has_offsets())
    {
        return Err(unused(&format!("{prefix}spans"), "has spans that are numbers, as JSON has"));
    }
    if options.layer.is_some() && !has_format(&documents, &[Format::Webanno, Format::Xmi, Format::Mmax2]) {
        return Err(unused("layer", "is WebAnno TSV, XMI or MMAX2"));
    }
    check_columns(&options.columns, &format!("{prefix}columns"), &documents)?;
    check_links(&options.links, &documents)
}

fn unused(option: &str, reason: &str) -> Error {
    Error::usage(
        format!("option `{option}` would do nothing: none of the inputs it applies to {reason}"),
        "leave it out",
    )
}

fn has_format(documents: &[&Document], formats: &[Format]) -> bool {
    documents.iter().any(|document| formats.iter().any(|format| document.provenance.format == Some(*format)))
}

fn has_field(document: &Document, field: &str) -> bool {
    if document.provenance.entity_field.is_some() {
        return true;
    }
    document.provenance.is_of_tool() && document.mentions().iter().any(|mention| mention.attribute(field).is_some())
}

fn check_columns(columns: &Columns, option: &str, documents: &[&Document]) -> Result<()> {
    for (name, number) in columns.iter() {
        if !has_format(documents, &[Format::Conll]) {
            return Err(unused(option, "is CoNLL-2012"));
        }
        let is_checked_in_reading = WORD_COLUMN_NAMES.contains(&name) || BRACKET_COLUMN_NAMES.contains(&name);
        if !is_checked_in_reading && !documents.iter().any(|document| has_column(document, name)) {
            return Err(unused(&format!("{option} = {name}={number}"), "has such values in that column"));
        }
    }
    Ok(())
}

fn has_column(document: &Document, name: &str) -> bool {
    match name {
        "parse" => document.syntax().has_parse(),
        _ => document.syntax().column(name).is_some(),
    }
}

/// For scoring, which has no use for a column of another name. Agreement by attribute and the writers have.
pub fn check_column_names(columns: &Columns) -> Result<()> {
    let of_syntax = ["parse", Column::POS, Column::UPOS, Column::LEMMA, Column::FEATURES, Column::RELATION];
    let lists: [&[&str]; 3] = [&of_syntax, &WORD_COLUMN_NAMES, &BRACKET_COLUMN_NAMES];
    for (name, _) in columns.iter() {
        if !lists.iter().any(|list| list.contains(&name)) && !is_profile_attribute(name) {
            let remedy = "the usual names are word, coref, pos, parse, lemma, mention_type, number and class";
            return Err(Error::usage(format!("scoring has no use for a column called {}", quoted(name)), remedy));
        }
    }
    Ok(())
}

/// A misspelled label would remove the links that have it.
fn check_links(wanted: &[String], documents: &[&Document]) -> Result<()> {
    if wanted.is_empty() {
        return Ok(());
    }
    let mut labels = BTreeSet::new();
    for document in documents {
        labels.extend(document.identity_labels.iter());
        labels.extend(&document.provenance.set_labels);
        labels.extend(document.provenance.other_labels.iter().map(|label| &label.text));
    }
    let Some(missing) = wanted.iter().find(|wanted| !labels.iter().any(|label| label.eq_ignore_ascii_case(wanted)))
    else {
        return Ok(());
    };
    let remedy = if labels.is_empty() {
        "leave it out: no input has links".into()
    } else {
        format!("the labels are {}", listed(labels.iter().map(|label| quoted(label))))
    };
    Err(Error::usage(format!("option `links` names {}, but no link has that label", quoted(missing)), remedy))
}
