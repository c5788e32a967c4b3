//! What the UD validator allows in FEATS: `Case=Acc,Dat|Number[psor]=Sing`, in order and with nothing twice.

use std::cmp::Ordering;

use foldhash::HashSet;

use crate::write::strings::{split_at_each, split_once_at};

/// `features` in order, if that makes them valid.
pub(super) fn sorted(features: &str) -> Option<String> {
    let mut items: Vec<&str> = features.split('|').collect();
    items.sort_by(|a, b| compare_ignoring_case(a, b));
    let sorted = items.join("|");
    are_valid(&sorted).then_some(sorted)
}

/// Checks cells, and remembers the valid ones. Few differ, and looking one up is far quicker than checking it again.
#[derive(Default)]
pub(super) struct FeatureChecker<'a> {
    valid: HashSet<&'a str>,
}

impl<'a> FeatureChecker<'a> {
    #[inline]
    pub fn accepts(&mut self, features: &'a str) -> bool {
        if features == "_" || self.valid.contains(features) {
            return true;
        }
        let is_valid = are_valid(features);
        if is_valid {
            self.valid.insert(features);
        }
        is_valid
    }
}

fn are_valid(features: &str) -> bool {
    let mut previous_name = "";
    let mut previous = "";
    for feature in split_at_each(features, b'|') {
        let Some((name, values)) = split_once_at(feature, b'=') else { return false };
        let is_in_order = name != previous_name && compare_ignoring_case(previous, feature).is_le();
        if !is_in_order || !is_name(name) || !are_values(values) {
            return false;
        }
        previous_name = name;
        previous = feature;
    }
    true
}

/// As in `Number`, or `Number[psor]` with a layer.
fn is_name(name: &str) -> bool {
    if let Some(unclosed) = name.strip_suffix(']')
        && let Some((bare_name, layer)) = split_once_at(unclosed, b'[')
    {
        return is_bare_name(bare_name) && is_layer(layer);
    }
    is_bare_name(name)
}

fn is_bare_name(name: &str) -> bool {
    name.as_bytes().first().is_some_and(u8::is_ascii_uppercase) && is_alphanumeric(name)
}

fn is_layer(layer: &str) -> bool {
    !layer.is_empty() && layer.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

fn are_values(values: &str) -> bool {
    // Nearly always there is only one.
    if is_value(values) {
        return true;
    }
    values.split(',').all(is_value) && values.split(',').is_sorted_by(|a, b| compare_ignoring_case(a, b).is_lt())
}

fn is_value(value: &str) -> bool {
    value.as_bytes().first().is_some_and(|first| !first.is_ascii_lowercase()) && is_alphanumeric(value)
}

fn is_alphanumeric(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn compare_ignoring_case(a: &str, b: &str) -> Ordering {
    a.bytes().map(|byte| byte.to_ascii_lowercase()).cmp(b.bytes().map(|byte| byte.to_ascii_lowercase()))
}
