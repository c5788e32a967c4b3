//! The line that says how a result was made, to quote in a paper.

use std::collections::BTreeSet;

use super::choices::{Readings, Scope, Zeros};
use super::scoring::Settings;
use crate::Choice;
use crate::model::Corpus;

/// How every signature begins.
pub const VERSION: &str = concat!("corefkit:", env!("CARGO_PKG_VERSION"));

impl Settings {
    /// The version and these settings, in one line to quote in a paper.
    ///
    /// The links and the parse change a score too, but only [`signature_for`](Self::signature_for) names them.
    pub fn signature(&self) -> String {
        self.signature_for([], None)
    }

    /// The signature, with the `parse` that was used and the links that were taken for identity in `corpora`.
    pub fn signature_for<'a>(&self, corpora: impl IntoIterator<Item = &'a Corpus>, parse: Option<&Corpus>) -> String {
        let fields = [
            ("preset", self.preset.map(Choice::name)),
            ("match", Some(self.matching.name())),
            ("singletons", Some(self.singletons.name())),
            ("mentions", Some(self.mentions.name())),
            ("zeros", (self.zeros != Zeros::default()).then(|| self.zeros.name())),
            ("scope", (self.scope != Scope::default()).then(|| self.scope.name())),
            ("zero-division", Some(self.zero_division.name())),
            ("readings", (self.readings != Readings::default()).then(|| self.readings.name())),
            ("split-antecedents", self.split_antecedents.then_some("yes")),
            ("language", self.language.map(Choice::name)),
            ("syntax", parse.map(|parse| parse.name.as_str())),
            ("repair", self.repair.then_some("yes")),
        ];
        format!("{VERSION}{}{}", joined(&fields), links_signature(corpora))
    }
}

/// The part of a signature that says what the learner had to go by.
pub fn learning_signature(seed: u64, training: Option<&Corpus>, parse: Option<&Corpus>, settings: &Settings) -> String {
    joined(&[
        ("train", training.map(|training| training.name.as_str())),
        ("seed", Some(&seed.to_string())),
        ("language", settings.language.map(Choice::name)),
        ("syntax", parse.map(|parse| parse.name.as_str())),
    ])
}

/// `|name:value` for each field that has a value.
fn joined(fields: &[(&str, Option<&str>)]) -> String {
    let mut joined = String::new();
    for &(name, value) in fields {
        if let Some(value) = value {
            joined.extend(["|", name, ":", value]);
        }
    }
    joined
}

/// The part of a signature that names the links taken for identity in `corpora`; empty if they have no links.
pub fn links_signature<'a>(corpora: impl IntoIterator<Item = &'a Corpus>) -> String {
    let labels: BTreeSet<String> = corpora.into_iter().flat_map(Corpus::identity_labels).collect();
    if labels.is_empty() {
        return String::new();
    }
    format!("|links:{}", Vec::from_iter(labels).join(","))
}
