//! The file that tells brat which relations and attributes there are.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::vocabulary::{ALTERNATIVE, IDENTITY, MEMBER, NON_REFERRING, is_writable_attribute, link_label};
use crate::model::{Corpus, Document};

pub(crate) const CONFIGURATION_FILE: &str = "annotation.conf";

pub(crate) fn configuration(corpus: &Corpus) -> String {
    let mut labels: BTreeSet<_> = corpus.documents.iter().flat_map(Document::links).map(link_label).collect();
    labels.extend([IDENTITY, MEMBER, ALTERNATIVE].map(Cow::from));
    let mut text = String::from("[entities]\nMention\n\n[relations]\n");
    for label in labels {
        _ = writeln!(text, "{label}\tArg1:Mention, Arg2:Mention");
    }
    text.push_str("<OVERLAP>\tArg1:Mention, Arg2:Mention, <OVL-TYPE>:<ANY>\n\n[events]\n\n[attributes]\n");
    _ = writeln!(text, "{NON_REFERRING}\tArg:Mention");
    for (name, values) in attribute_values(corpus) {
        _ = writeln!(text, "{name}\tArg:Mention, Value:{}", Vec::from_iter(values).join("|"));
    }
    text
}

/// The values that each attribute has, by its name.
fn attribute_values(corpus: &Corpus) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut values: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for mention in corpus.documents.iter().flat_map(Document::mentions) {
        for (name, value) in &mention.detail().attributes {
            if is_writable_attribute(name, value) {
                values.entry(name).or_default().insert(value);
            }
        }
    }
    values
}
