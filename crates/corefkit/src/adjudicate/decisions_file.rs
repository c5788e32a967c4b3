//! The TOML file that keeps a person's decisions. People edit it too, so their comments stay.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use serde::Deserialize;
use toml_edit::{ArrayOfTables, DocumentMut, Table};

use super::decisions::{Decision, Origin};
use super::result::AdjudicatedDocument;
use crate::source::comments::{comments_inside, comments_of_field, take_tables, text_of};
use crate::source::stored;
use crate::{Input, Result};

const LIST: &str = "decisions";

/// The version that is written. Version 1 is read too.
const VERSION: u32 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    version: stored::Version<VERSION>,
    #[serde(default)]
    decisions: Vec<Decision>,
}

/// The decisions on all documents, with the comments around them.
#[derive(Clone, Debug)]
pub struct DecisionsFile {
    /// All that comes before the first decision, and the comments after the last.
    head: String,
    tail: String,
    /// As they were read.
    tables: Vec<Table>,
    decisions: Vec<Decision>,
    /// Of each decision, so that one more decision does not cost writing all.
    texts: Vec<String>,
}

impl Default for DecisionsFile {
    fn default() -> Self {
        let head = format!("version = {VERSION}\n");
        Self { head, tail: String::new(), tables: Vec::new(), decisions: Vec::new(), texts: Vec::new() }
    }
}

impl DecisionsFile {
    /// Parses the file of `input`.
    pub fn read(input: &Input) -> Result<Self> {
        stored::parse(input, |source| {
            let Contents { version, mut decisions } = stored::toml_of(source)?;
            let mut document: DocumentMut = source.text().parse().expect("it was parsed as TOML just now");
            // Serde also takes a list of values for a decision. Such a file has no tables to take comments from.
            let tables = take_tables(&mut document, LIST).unwrap_or_default();
            for (place, decision) in decisions.iter_mut().enumerate() {
                decision.origin = Origin { table: Some(place) };
                decision.is_version_1 |= version.number() == 1;
            }
            let tail = text_of(Some(document.trailing())).replace('\r', "");
            document.set_trailing("");
            let number = document["version"].as_value_mut().expect("the version is a number");
            let comments = number.decor().clone();
            *number = i64::from(VERSION).into();
            *number.decor_mut() = comments;
            let texts = vec![String::new(); decisions.len()];
            Ok(Self { head: document.to_string(), tail, tables, decisions, texts })
        })
    }

    /// In order.
    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    /// Replaces the decisions on each of `documents` by those that it has now.
    ///
    /// They take the places of the old ones, and any more go to the end.
    pub fn take_in<'d>(&mut self, documents: impl IntoIterator<Item = &'d AdjudicatedDocument>) {
        let mut queues: Vec<VecDeque<&Decision>> = Vec::new();
        let mut queue_by_name = HashMap::<&str, usize>::default();
        for document in documents {
            queue_by_name.extend(document.names.iter().map(|name| (name.as_str(), queues.len())));
            queues.push(document.decisions.iter().collect());
        }
        let old = std::mem::take(&mut self.decisions).into_iter().zip(std::mem::take(&mut self.texts));
        for (decision, text) in old {
            let Some(&queue) = queue_by_name.get(decision.document.as_str()) else {
                self.push(decision, text);
                continue;
            };
            match queues[queue].pop_front() {
                Some(new) if *new == decision => self.push(decision, text),
                Some(new) => self.push(new.clone(), String::new()),
                None => {}
            }
        }
        for decision in queues.into_iter().flatten() {
            self.push(decision.clone(), String::new());
        }
    }

    /// An empty `text` is still to be made.
    fn push(&mut self, decision: Decision, text: String) {
        self.decisions.push(decision);
        self.texts.push(text);
    }

    /// The file, in the latest version.
    pub fn to_text(&mut self) -> String {
        let mut file = self.head.clone();
        let mut headings = self.lone_headings().into_iter().peekable();
        for (decision, text) in self.decisions.iter().zip(&mut self.texts) {
            while let Some((_, heading)) = headings.next_if(|&(place, _)| Some(place) < decision.origin.table) {
                file.push_str(&heading);
            }
            if text.is_empty() {
                *text = write_decision(decision, decision.origin.table.and_then(|place| self.tables.get(place)));
            }
            file.push_str(text);
        }
        file.extend(headings.map(|(_, heading)| heading));
        file + &self.tail
    }

    /// A comment above a decision may be a heading for many, so it outlasts that decision. Each comes with its place.
    fn lone_headings(&self) -> Vec<(usize, String)> {
        let in_use: HashSet<usize> = self.decisions.iter().filter_map(|decision| decision.origin.table).collect();
        let mut headings = Vec::new();
        for (place, table) in self.tables.iter().enumerate() {
            let above = text_of(table.decor().prefix());
            if above.contains('#') && !in_use.contains(&place) {
                headings.push((place, above.replace('\r', "")));
            }
        }
        headings
    }
}

/// `read_from` is the table whose comments it keeps.
fn write_decision(decision: &Decision, read_from: Option<&Table>) -> String {
    let mut table = toml_edit::ser::to_document(decision).expect("a decision is a table").into_table();
    for list in table.iter_mut().filter_map(|(_, field)| field.as_array_mut()) {
        // Anchors are long, so each of several gets a line.
        if list.len() > 1 && list.to_string().len() > 60 {
            for value in list.iter_mut() {
                value.decor_mut().set_prefix("\n    ");
            }
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
    }
    table.decor_mut().set_prefix("\n");
    if let Some(old) = read_from {
        keep_comments(&mut table, old);
    }
    let mut document = DocumentMut::new();
    document.insert(LIST, ArrayOfTables::from_iter([table]).into());
    document.to_string()
}

/// A comment whose place is gone moves up: above its field, or else above the table.
fn keep_comments(table: &mut Table, old: &Table) {
    let mut above_table = text_of(old.decor().prefix()).to_owned();
    for (old_key, old_field) in old.iter().filter_map(|(name, _)| old.get_key_value(name)) {
        let Some((mut key, field)) = table.get_key_value_mut(old_key.get()) else {
            above_table += &comments_of_field(old_key, old_field);
            continue;
        };
        let (Some(value), Some(old_value)) = (field.as_value_mut(), old_field.as_value()) else {
            key.leaf_decor_mut().set_prefix(comments_of_field(old_key, old_field));
            continue;
        };
        *key.leaf_decor_mut() = old_key.leaf_decor().clone();
        if strings_of(value).is_some() && strings_of(value) == strings_of(old_value) {
            *value = old_value.clone();
        } else {
            *value.decor_mut() = old_value.decor().clone();
            key.leaf_decor_mut()
                .set_prefix(text_of(old_key.leaf_decor().prefix()).to_owned() + &comments_inside(old_value));
        }
    }
    *table.decor_mut() = old.decor().clone();
    table.decor_mut().set_prefix(above_table);
}

/// None if `value` is not a list of strings.
fn strings_of(value: &toml_edit::Value) -> Option<Vec<&str>> {
    value.as_array()?.iter().map(toml_edit::Value::as_str).collect()
}
