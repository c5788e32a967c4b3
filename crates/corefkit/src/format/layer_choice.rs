//! Chooses the layer of an annotation tool that holds coreference, once for all the files of an input.
//!
//! An export has only the layers that a document uses, so a file alone may suggest the wrong one. Each reader takes the
//! likeliest layer of its file and lists the others. The files that took another layer than the input as a whole
//! suggests are then read again.

use std::collections::BTreeMap;

use super::ReadOptions;
use super::clues::has_word_from;
use super::files::{self, Contents};
use crate::diagnostic::{listed, quoted};
use crate::model::{Layer, Layering};
use crate::source::{Files, Input};
use crate::{Code, Diagnostic, Log, Monitor, Result};

/// Whether a layer's name says that it is about reference.
pub(super) fn is_about_reference(name: &str) -> bool {
    let name = short_name(name);
    let lower = name.to_lowercase();
    ["coref", "koref", "anaph", "markable", "referent"].iter().any(|part| lower.contains(part))
        || has_word_from(name, &["mention"])
}

/// A UIMA type without its package.
pub(super) fn short_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// What the tool calls a chain layer, whose two types add `Chain` and `Link` to that.
pub(super) fn chain_name(name: &str) -> &str {
    let name = short_name(name);
    let stem = name.strip_suffix("Chain").or(name.strip_suffix("Link"));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// Whether `--layer` means the layer `name`. The tool makes a type's name from the layer's by leaving out its spaces.
pub(super) fn is_called(name: &str, wanted: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        short_name(name).chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    letters(name).eq(letters(wanted))
}

/// A layer that a file has annotations in.
pub(super) struct Candidate {
    pub layer: Layer,
    /// The names of its types and of the relations on it, by which `--layer` may name it too.
    pub other_names: Vec<String>,
}

/// The position of the candidate that a file is read from, with the record of that choice.
pub(super) fn choose(candidates: &[Candidate], options: &ReadOptions) -> (Option<usize>, Layering) {
    let position = match &options.layer {
        Some(wanted) => {
            candidates.iter().position(|candidate| is_called(&candidate.layer.name, wanted)).or_else(|| {
                candidates.iter().position(|candidate| candidate.other_names.iter().any(|name| is_called(name, wanted)))
            })
        }
        None => (0..candidates.len()).min_by_key(|&position| {
            let layer = &candidates[position].layer;
            (!layer.is_about_reference, !layer.is_joined)
        }),
    };
    let layering = Layering {
        read: position.map(|position| candidates[position].layer.name.clone()),
        all: candidates.iter().map(|candidate| candidate.layer.clone()).collect(),
    };
    (position, layering)
}

/// Of the relation layers on the chosen spans, keeps only the one that `--layer` names, if it names one.
pub(super) fn keep_named_relation<R>(relations: &mut Vec<R>, name_of: impl Fn(&R) -> &str, options: &ReadOptions) {
    if let Some(wanted) = &options.layer
        && relations.iter().any(|relation| is_called(name_of(relation), wanted))
    {
        relations.retain(|relation| is_called(name_of(relation), wanted));
    }
}

fn layerings<'c>(contents: &'c Contents) -> impl Iterator<Item = &'c Layering> {
    contents.documents.iter().map(|document| &document.provenance.layering)
}

/// Makes all of `contents` be from one layer, or says that the user must choose.
pub(super) fn settle(
    contents: &mut [Contents],
    input: &Input,
    all: &Files,
    options: &ReadOptions,
    monitor: &dyn Monitor,
    log: &mut Log,
) -> Result<()> {
    let layers = merged_layers(contents);
    if layers.is_empty() || options.is_for_syntax {
        return Ok(());
    }
    if let Some(wanted) = &options.layer {
        if contents.iter().flat_map(layerings).any(|layering| layering.read.is_some()) {
            return Ok(());
        }
        let message = format!("it has nothing in a layer called {}, only in {}", quoted(wanted), names(layers.iter()));
        return Err(Diagnostic::new(Code::MissingLayer, message).at(input.place()).remedy("correct --layer").into());
    }
    let chosen = likeliest(&layers).map_err(|problem| problem.at(input.place()))?;
    let rivals: Vec<&Layer> = layers.iter().filter(|layer| layer.is_joined && *layer != chosen).collect();
    if !rivals.is_empty() {
        let message = format!("the layer {} is read, and not {}", quoted(&chosen.name), names(rivals.into_iter()));
        log.warn(Diagnostic::new(Code::Ignored, message).at(input.place()).remedy("--layer chooses"));
    }

    let is_from_another = |layering: &Layering| layering.read.as_ref().is_some_and(|read| *read != chosen.name);
    let misread: Vec<&mut Contents> = contents.iter_mut().filter(|file| layerings(file).any(is_from_another)).collect();
    let options = ReadOptions { layer: Some(chosen.name.clone()), ..options.clone() };
    let again = files::read_all(misread.iter().map(|contents| contents.file).collect(), all, &options, monitor)?;
    for (old, new) in misread.into_iter().zip(again) {
        *old = new;
    }
    Ok(())
}

/// Each layer, with all that any file shows of it.
fn merged_layers(contents: &[Contents]) -> Vec<Layer> {
    let mut by_name = BTreeMap::<&str, Layer>::new();
    for layer in contents.iter().flat_map(layerings).flat_map(|layering| &layering.all) {
        let merged = by_name.entry(&layer.name).or_insert_with(|| layer.clone());
        merged.is_about_reference |= layer.is_about_reference;
        merged.is_joined |= layer.is_joined;
    }
    by_name.into_values().collect()
}

/// The one layer that is about reference and joins its spans, or else the one that does either.
fn likeliest(layers: &[Layer]) -> Result<&Layer, Diagnostic> {
    let mut likely: Vec<&Layer> = layers.iter().filter(|layer| layer.is_about_reference && layer.is_joined).collect();
    if likely.is_empty() {
        likely.extend(layers.iter().filter(|layer| layer.is_about_reference || layer.is_joined));
    }
    let message = match likely[..] {
        [sole] => return Ok(sole),
        [] => format!("no chain, relation or entity id joins the spans of {}", names(layers.iter())),
        _ => format!("several layers may hold the coreference: {}", names(likely.into_iter())),
    };
    Err(Diagnostic::new(Code::MissingLayer, message).remedy("name the layer of the mentions with --layer"))
}

fn names<'l>(layers: impl Iterator<Item = &'l Layer>) -> String {
    listed(layers.map(|layer| quoted(&layer.name)))
}
