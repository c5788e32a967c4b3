//! Scores for groups of documents, such as genres or languages, and the macro average over them.

use std::collections::BTreeMap;

use regex_lite::Regex;
use serde::Serialize;

use super::corpus::ScoredCorpus;
use crate::diagnostic::{counted, quoted};
use crate::measure::{Measure, Scores, Tally, as_map};
use crate::settings::{Scope, Settings};
use crate::{Code, Diagnostic, Error, Result};

/// How documents are grouped.
#[derive(Clone, Debug, Default)]
pub struct GroupOptions {
    /// A regular expression. A document's group is what its first capture group, or else all of it, matches in the name.
    pub group: Option<String>,
}

/// The scores of each group of documents.
#[derive(Clone, Debug, Serialize)]
pub struct Grouped {
    /// In the order of their names.
    pub groups: Vec<GroupScores>,
    /// Each measure's mean F1 or value over the groups; none if it is undefined for one of them.
    #[serde(serialize_with = "as_map")]
    pub macro_average: Vec<(Measure, Option<f64>)>,
    /// The documents that the pattern does not match, which are in no group.
    pub ungrouped: Vec<String>,
}

/// The scores of one group.
#[derive(Clone, Debug, Serialize)]
pub struct GroupScores {
    /// What the pattern found in the names of its documents.
    pub name: String,
    /// The number of its documents.
    pub documents: usize,
    /// Its scores, from the sum of its documents' tallies.
    pub metrics: Scores,
}

impl GroupOptions {
    /// Scores each group of the documents of `scored`. None if there is no pattern.
    pub fn scores(&self, scored: &ScoredCorpus) -> Result<Option<Grouped>> {
        let settings = scored.aligned().settings();
        let Some(pattern) = self.pattern(settings)? else { return Ok(None) };
        let mut members = BTreeMap::<&str, Vec<&Tally>>::new();
        let mut ungrouped = Vec::new();
        for document in scored.document_tallies() {
            match group_name(&pattern, &document.name) {
                Some(group) => members.entry(group).or_default().push(&document.tally),
                None => ungrouped.push(document.name.clone()),
            }
        }
        if members.is_empty() {
            let example = ungrouped.first().expect("a key that was scored has a document");
            let remedy = format!("write a pattern that matches names such as {}", quoted(example));
            return Err(Error::usage("option `group` matches no document's name", remedy));
        }
        let plan = scored.plan();
        let mut groups = Vec::new();
        for (name, tallies) in members {
            groups.push(GroupScores {
                name: name.into(),
                documents: tallies.len(),
                metrics: plan.scores(&plan.sum(tallies), settings.zero_division),
            });
        }
        let macro_average = plan.measures().iter().map(|&measure| (measure, mean(&groups, measure))).collect();
        Ok(Some(Grouped { groups, macro_average, ungrouped }))
    }

    fn pattern(&self, settings: &Settings) -> Result<Option<Regex>> {
        let Some(pattern) = &self.group else { return Ok(None) };
        if settings.scope == Scope::Corpus {
            let message =
                "under option `scope = corpus`, entities reach across documents, so option `group` cannot divide them";
            return Err(Error::usage(message, "score each group as a corpus of its own"));
        }
        Regex::new(pattern).map(Some).map_err(|error| {
            Error::usage(
                format!("option `group` is not a valid regular expression: {error}"),
                "write one such as '^[a-z]+'",
            )
        })
    }
}

/// What the first capture group that takes part has matched in `document_name`, or else the whole match.
fn group_name<'a>(pattern: &Regex, document_name: &'a str) -> Option<&'a str> {
    let captures = pattern.captures(document_name)?;
    let first_group = captures.iter().skip(1).flatten().next();
    Some(first_group.or(captures.get(0))?.as_str())
}

/// None if `measure` is undefined for one of the groups.
fn mean(groups: &[GroupScores], measure: Measure) -> Option<f64> {
    let total: Option<f64> = groups.iter().map(|group| group.metrics[measure].value()).sum();
    Some(total? / groups.len() as f64)
}

impl Grouped {
    /// A warning, if some documents are in no group.
    pub fn warning(&self) -> Option<Diagnostic> {
        let first = quoted(self.ungrouped.first()?);
        let count = counted(self.ungrouped.len(), "document");
        let message = format!("the groups and their macro average leave out {count}, such as {first}");
        Some(Diagnostic::new(Code::Ungrouped, message).remedy("make option `group` match every name"))
    }
}
