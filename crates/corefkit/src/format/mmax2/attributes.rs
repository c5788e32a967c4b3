//! What the attributes of a markable mean.
//!
//! A project's schemes would say so, but corpora are often passed on without them. So names and values decide.

use roxmltree::Node;

use super::words::Words;
use crate::format::labels;
use crate::model::{Meaning, Mention};

/// The values that schemes give to an attribute that says nothing.
const UNSET: [&str; 5] = ["", "empty", "none", "unmarked", "not_specified"];

/// The values of `ambiguity` that say that there is none.
const UNAMBIGUOUS: [&str; 6] = ["not_ambig", "unambiguous", "not_ambiguous", "non_ambiguous", "no", "false"];

/// How an attribute connects its markable to others.
#[derive(Clone, Copy)]
pub(super) enum Connection {
    /// It names sets that the markable is in, as `coref_class="set_4"`.
    Set,
    /// It names other markables, as `antecedent="markable_3"`.
    Pointer,
}

impl Connection {
    /// Nothing for an attribute that only describes its markable.
    pub fn detect(name: &str, value: &str) -> Option<Self> {
        if matches!(name, "id" | "span" | "comment") {
            return None;
        }
        if matches!(name, "coref_class" | "coref_set") || value.starts_with("set_") {
            return Some(Self::Set);
        }
        let names_markable = value.starts_with("markable_") || value.contains(":markable_");
        let is_unset_pointer = value == "empty" && name.ends_with("antecedent");
        (names_markable || is_unset_pointer).then_some(Self::Pointer)
    }
}

/// The sets or markables that the value of a connecting attribute lists.
pub(super) fn listed_ids(value: &str) -> impl Iterator<Item = &str> {
    value.split([';', ',', ' ']).filter(|id| !UNSET.contains(id))
}

/// Whether the sets in the attribute `name` are known to be entities.
pub(super) fn holds_entities(name: &str) -> bool {
    name.starts_with("coref") || name == "member"
}

/// What it means to share a set in an attribute that is not known to hold entities.
pub(super) fn set_meaning(name: &str) -> Meaning {
    match labels::meaning(name) {
        // The last word of `anaphoric_set` only says that it is a set.
        Meaning::Doubtful => Meaning::Identity,
        meaning => meaning,
    }
}

/// What the pointer in the attribute `name` of `markable` means.
pub(super) fn pointer_meaning(name: &str, markable: Node) -> Meaning {
    let name = name.to_lowercase();
    if name.contains("bridg") || name.contains("related") {
        Meaning::Bridging
    } else if name.ends_with("_2") {
        Meaning::Alternative
    } else if name.contains("split") || name.contains("multiple") {
        Meaning::Member
    } else if has_bridging_type(markable) {
        Meaning::Bridging
    } else if name.contains("antecedent") || name.contains("pointer") {
        Meaning::Identity
    } else {
        labels::meaning(&name)
    }
}

fn has_bridging_type(markable: Node) -> bool {
    let mut types = ["type", "anaphor_type"].into_iter().filter_map(|name| markable.attribute(name));
    types.any(|value| value.contains("bridg"))
}

/// Gives a mention those attributes of its markable that describe it.
pub(super) fn describe(mention: &mut Mention, markable: Node, words: &Words) {
    for attribute in markable.attributes() {
        let name = attribute.name();
        let value = attribute.value().trim();
        let is_structure = matches!(name, "id" | "span" | "mmax_level");
        if is_structure || UNSET.contains(&value) || Connection::detect(name, value).is_some() {
            continue;
        }
        if name == "min_ids" {
            mention.detail_mut().minimal = words.extent(value);
        } else if says_non_referring(name, value, markable) {
            mention.detail_mut().non_referring = true;
        } else if !name.eq_ignore_ascii_case("ambiguity") {
            mention.detail_mut().attributes.push((name.into(), value.into()));
        } else if !UNAMBIGUOUS.iter().any(|unambiguous| unambiguous.eq_ignore_ascii_case(value)) {
            mention.detail_mut().attributes.push(("ambiguity".into(), value.into()));
        }
    }
}

fn says_non_referring(name: &str, value: &str, markable: Node) -> bool {
    match name {
        "reference" | "referentiality" => matches!(value, "non_referring" | "non-referring" | "expletive"),
        // ParCorFull's name for it.
        "type" => value == "pleonastic" && markable.attribute("coref_class").is_none_or(|set| UNSET.contains(&set)),
        _ => false,
    }
}
