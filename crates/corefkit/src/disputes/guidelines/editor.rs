//! The section `editor` of the guidelines file.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Choice;
use crate::grammar::Class;

/// What annotators are offered in the editor.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EditorGuidelines {
    /// Whether entities and mentions are suggested.
    pub suggestions: bool,
    /// For some attributes, the values that they can have.
    pub attributes: BTreeMap<String, Vec<String>>,
}

impl Default for EditorGuidelines {
    fn default() -> Self {
        let known = Class::ALL.iter().filter(|&&class| class != Class::Unknown);
        let classes = known.map(|class| class.name().to_owned()).collect();
        Self { suggestions: true, attributes: BTreeMap::from([("class".to_owned(), classes)]) }
    }
}
