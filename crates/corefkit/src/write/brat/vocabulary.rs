//! The names of relations and attributes, on which the standoff and the configuration must agree.

use std::borrow::Cow;

use crate::model::{Link, LinkKind};

pub(super) const IDENTITY: &str = "Coreference";
pub(super) const MEMBER: &str = "SplitAntecedent";
pub(super) const ALTERNATIVE: &str = "Alternative";
pub(super) const NON_REFERRING: &str = "NonReferring";

pub(super) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

/// Whether both the standoff and the configuration can spell an attribute.
pub(super) fn is_writable_attribute(name: &str, value: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_name_character)
        && !name.eq_ignore_ascii_case(NON_REFERRING)
        && !value.is_empty()
        && !value.contains(is_reserved_in_values)
}

fn is_reserved_in_values(character: char) -> bool {
    character.is_whitespace() || character.is_control() || matches!(character, '|' | ',' | '<' | '>')
}

/// A label that is read back as the same kind of link: a bare `appos` would be taken for identity.
pub(super) fn link_label(link: &Link) -> Cow<'_, str> {
    let safe = link.label.replace(|character| !is_name_character(character), "_");
    match link.kind {
        LinkKind::Bridging if safe.is_empty() => "Bridging".into(),
        LinkKind::Bridging if safe.to_lowercase().starts_with("bridg") => safe.into(),
        LinkKind::Bridging => format!("Bridging_{safe}").into(),
        LinkKind::Other => format!("Other_{safe}").into(),
    }
}
