//! brat standoff: the text, its annotations, and the configuration that lets brat edit them.

mod configuration;
mod relations;
mod spans;
mod vocabulary;

use std::fmt::Write;

pub(super) use configuration::{CONFIGURATION_FILE, configuration};
use spans::span_number;
use vocabulary::{NON_REFERRING, is_writable_attribute};

use super::losses::{Feature, Losses};
use super::output::DocumentFile;
use crate::IdVec;
use crate::model::{Document, MentionId};

/// What the format has no place for.
const LOST: [Feature; 5] = [Feature::Zero, Feature::EmptyNode, Feature::Head, Feature::MinimalSpan, Feature::Syntax];

/// The bytes of the quotes, which repeat the text wherever mentions nest.
pub(super) fn repeated_bytes(document: &Document) -> u64 {
    let parts = document.mentions().iter().flat_map(|mention| mention.extent.parts());
    parts.map(|&part| document.text().slice(part).len() as u64).sum()
}

pub(super) fn write(document: &Document, losses: &mut Losses) -> Vec<DocumentFile> {
    losses.add_all(document, &LOST);
    let is_written = spans::writable_mentions(document, losses);
    losses.add_unwritten_mentions(document, is_written.iter().filter(|&&is_written| is_written).count());
    let mut standoff = String::new();
    spans::write(document, &is_written, &mut standoff);
    write_attributes(document, &is_written, &mut standoff, losses);
    relations::write(document, &is_written, &mut standoff, losses);
    let content = document.text().content();
    let line_end = if content.ends_with('\n') { "" } else { "\n" };
    vec![
        DocumentFile { extension: "txt", text: [content, line_end].concat() },
        DocumentFile { extension: "ann", text: standoff },
    ]
}

/// Lines such as `A1⇥etype T3 person`.
fn write_attributes(document: &Document, is_written: &IdVec<MentionId, bool>, out: &mut String, losses: &mut Losses) {
    let mut count = 0;
    for (id, mention) in document.mentions().with_ids().filter(|&(id, _)| is_written[id]) {
        let span = span_number(id);
        for (name, value) in &mention.detail().attributes {
            if is_writable_attribute(name, value) {
                count += 1;
                _ = writeln!(out, "A{count}\t{name} T{span} {value}");
            } else {
                losses.add(Feature::Attribute, 1);
            }
        }
        if mention.detail().non_referring {
            count += 1;
            _ = writeln!(out, "A{count}\t{NON_REFERRING} T{span}");
        }
    }
}
