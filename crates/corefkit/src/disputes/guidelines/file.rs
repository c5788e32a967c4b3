//! The guidelines file. Its fields are explained in the default one.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::editor::EditorGuidelines;
use super::precedent::{Precedent, read_rules};
use crate::diagnostic::quoted;
use crate::source::stored;
use crate::{Code, Corpus, Diagnostic, Input, Result};

/// A project's rules for disagreements.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guidelines {
    /// What a signature calls them: the name of their file. The default ones have none.
    #[serde(skip)]
    pub name: Option<String>,
    #[serde(rename = "version")]
    _version: stored::Version<1>,
    #[serde(default = "type_attributes")]
    pub(super) type_attributes: Vec<String>,
    #[serde(default)]
    pub(super) sloppiness: Sloppiness,
    #[serde(default)]
    pub(super) blend: Blend,
    #[serde(default)]
    pub(super) vague: Vague,
    #[serde(default)]
    pub(super) generic: Generic,
    #[serde(default)]
    pub(super) preference: Preferences,
    #[serde(default, deserialize_with = "read_rules")]
    pub(super) rules: Vec<Precedent>,
    /// What annotators are offered in the editor.
    #[serde(default)]
    pub editor: EditorGuidelines,
}

/// Whether two names in the guidelines or the annotations are the same. Case does not matter.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

fn strings<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}

fn type_attributes() -> Vec<String> {
    strings(["type", "etype", "entity_type", "class", "label"])
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Sloppiness {
    /// The attribute that names the type which a mention's context selects.
    pub attribute: String,
    /// For a governing lemma, the type that it selects.
    pub selects: BTreeMap<String, String>,
    /// Each is a type, and one that it may be coerced to.
    pub coercions: Vec<[String; 2]>,
    /// The attribute that names what a mention is part of.
    pub whole_attribute: String,
    pub wholes: Vec<Whole>,
}

impl Default for Sloppiness {
    fn default() -> Self {
        Self {
            attribute: "selects".into(),
            selects: BTreeMap::new(),
            coercions: Vec::new(),
            whole_attribute: "part_of".into(),
            wholes: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Whole {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub parts: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Blend {
    /// Each is the two types that are aspects of one thing.
    pub dot_objects: Vec<[String; 2]>,
}

impl Default for Blend {
    fn default() -> Self {
        Self { dot_objects: vec![["actor".into(), "role".into()], ["content".into(), "copy".into()]] }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Vague {
    pub plural_groups: bool,
    pub types: Vec<String>,
    pub attributes: Vec<String>,
}

impl Default for Vague {
    fn default() -> Self {
        Self { plural_groups: true, types: strings(["EVT"]), attributes: strings(["precisifications"]) }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Generic {
    pub attribute: String,
}

impl Default for Generic {
    fn default() -> Self {
        Self { attribute: "generic".into() }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Preferences {
    pub order: Vec<Preference>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { order: vec![Preference::MoreVotes, Preference::Anaphoric, Preference::Nearer, Preference::Longer] }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Preference {
    MoreVotes,
    Anaphoric,
    Nearer,
    Longer,
    Annotator(String),
}

impl Guidelines {
    /// The default file, with its comments.
    pub const DEFAULT: &str = include_str!("default.toml");

    /// Parses the TOML file of `input`, and names the guidelines after it.
    pub fn read(input: &Input) -> Result<Self> {
        Ok(Self { name: file_name(input), ..stored::toml(input)? })
    }

    /// Whether a person has made just this rule before.
    pub fn has_rule(&self, rule: &Precedent) -> bool {
        self.rules.contains(rule)
    }

    /// A warning for each preferred annotator who is not among `corpora`.
    pub(crate) fn unknown_annotator_warnings(&self, corpora: &[Corpus]) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for preference in &self.preference.order {
            if let Preference::Annotator(name) = preference
                && !corpora.iter().any(|corpus| same_name(name, &corpus.name))
            {
                let names: Vec<&str> = corpora.iter().map(|corpus| corpus.name.as_str()).collect();
                let message = format!("the guidelines prefer {}, who is not among the annotators", quoted(name));
                let remedy = format!("name one of {}", names.join(", "));
                warnings.push(Diagnostic::new(Code::Ignored, message).remedy(remedy));
            }
        }
        warnings
    }
}

impl Default for Guidelines {
    fn default() -> Self {
        toml_edit::de::from_str(Self::DEFAULT).expect("the default guidelines are valid")
    }
}

/// Without its folder, which differs from one person's machine to the next.
fn file_name(input: &Input) -> Option<String> {
    let file = input.place().file?;
    Some(Path::new(&*file).file_name()?.display().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_is_as_in_the_default_file() {
        let bare: Guidelines = toml_edit::de::from_str("version = 1").unwrap();
        assert_eq!(format!("{bare:?}"), format!("{:?}", Guidelines::default()));
    }
}
