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

/// A layer with one of these anywhere in its name is about reference.
const REFERENCE_STEMS: [&str; 5] = ["coref", "koref", "anaph", "markable", "referent"];

/// Whether a layer's name says that it is about reference.
pub(super) fn is_about_reference(name: &str) -> bool {
    let name = short_name(name);
    let lower = name.to_lowercase();
    REFERENCE_STEMS.iter().any(|stem| lower.contains(stem)) || has_word_from(name, &["mention"])
}

/// A UIMA type without its package: `webanno.custom.Span` is `Span`.
pub(super) fn short_name(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_package, short)| short)
}

/// What the tool calls a chain layer, whose two types add `Chain` and `Link` to that.
pub(super) fn chain_name(name: &str) -> &str {
    let name = short_name(name);
    match name.strip_suffix("Chain").or(name.strip_suffix("Link")) {
        Some(stem) if !stem.is_empty() => stem,
        _ => name,
    }
}

/// Whether the option `layer` means the layer `name`.
///
/// The tool makes a type's name from the layer's by leaving out its spaces.
pub(super) fn is_called(name: &str, wanted: &str) -> bool {
    letters(name).eq(letters(wanted))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    short_name(name).chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// A layer that a file has annotations in, and that may hold its mentions.
pub(super) struct PossibleLayer<Handle> {
    /// What the reader finds the layer's annotations by.
    pub handle: Handle,
    /// As the tool shows it.
    pub name: String,
    /// The names of its types and of the relations on it, by which the option `layer` may name it too.
    pub other_names: Vec<String>,
    /// Whether chains, relations or entity ids join its spans.
    pub is_joined: bool,
}

impl<Handle> PossibleLayer<Handle> {
    fn is_about_reference(&self) -> bool {
        self.other_names.iter().any(|name| is_about_reference(name))
    }

    fn has_other_name(&self, wanted: &str) -> bool {
        self.other_names.iter().any(|name| is_called(name, wanted))
    }

    fn record(&self) -> Layer {
        Layer { name: self.name.clone(), is_about_reference: self.is_about_reference(), is_joined: self.is_joined }
    }
}

/// The layer that one file is read from, if it has any, and the record of that choice.
pub(super) fn choose<Handle: Copy>(
    possible: &[PossibleLayer<Handle>],
    options: &ReadOptions,
) -> (Option<Handle>, Layering) {
    let chosen = match &options.layer {
        Some(wanted) => {
            let by_name = possible.iter().find(|layer| is_called(&layer.name, wanted));
            by_name.or_else(|| possible.iter().find(|layer| layer.has_other_name(wanted)))
        }
        // A name about reference counts most, then joined spans. Of equals, the first is taken.
        None => possible.iter().min_by_key(|layer| (!layer.is_about_reference(), !layer.is_joined)),
    };
    let layering = Layering {
        read: chosen.map(|layer| layer.name.clone()),
        all: possible.iter().map(PossibleLayer::record).collect(),
    };
    (chosen.map(|layer| layer.handle), layering)
}

/// Of the relation layers on the chosen spans, keeps only the one that the option `layer` names, if it names one.
pub(super) fn keep_named_relation<R>(relations: &mut Vec<R>, name_of: impl Fn(&R) -> &str, options: &ReadOptions) {
    if let Some(wanted) = &options.layer
        && relations.iter().any(|relation| is_called(name_of(relation), wanted))
    {
        relations.retain(|relation| is_called(name_of(relation), wanted));
    }
}

/// Makes all of `contents` be from one layer, or says that the user must choose.
pub(super) fn settle(
    contents: &mut [Contents],
    input: &Input,
    input_files: &Files,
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
        let message = format!("it has nothing in a layer called {}, only in {}", quoted(wanted), names(&layers));
        return Err(Diagnostic::new(Code::MissingLayer, message)
            .at(input.place())
            .remedy("correct option `layer`")
            .into());
    }
    let chosen = likeliest(&layers).map_err(|problem| problem.at(input.place()))?;
    warn_of_rivals(chosen, &layers, input, log);

    let misread: Vec<&mut Contents> = contents.iter_mut().filter(|file| is_from_another_layer(file, chosen)).collect();
    let misread_files = misread.iter().map(|contents| contents.file).collect();
    let options = ReadOptions { layer: Some(chosen.name.clone()), ..options.clone() };
    let read_again = files::read_all(misread_files, input_files, &options, monitor)?;
    for (old, new) in misread.into_iter().zip(read_again) {
        *old = new;
    }
    Ok(())
}

fn layerings<'c>(contents: &'c Contents) -> impl Iterator<Item = &'c Layering> {
    contents.documents.iter().map(|document| &document.provenance.layering)
}

fn is_from_another_layer(contents: &Contents, chosen: &Layer) -> bool {
    layerings(contents).filter_map(|layering| layering.read.as_ref()).any(|read| *read != chosen.name)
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
        likely = layers.iter().filter(|layer| layer.is_about_reference || layer.is_joined).collect();
    }
    let message = match likely[..] {
        [sole] => return Ok(sole),
        [] => format!("no chain, relation or entity id joins the spans of {}", names(layers)),
        _ => format!("several layers may hold the coreference: {}", names(likely)),
    };
    Err(Diagnostic::new(Code::MissingLayer, message).remedy("name the layer of the mentions with option `layer`"))
}

/// Names the other layers whose spans are joined, since those could be coreference too.
fn warn_of_rivals(chosen: &Layer, layers: &[Layer], input: &Input, log: &mut Log) {
    let rivals: Vec<&Layer> = layers.iter().filter(|layer| layer.is_joined && *layer != chosen).collect();
    if !rivals.is_empty() {
        let message = format!("the layer {} is read, and not {}", quoted(&chosen.name), names(rivals));
        log.warn(Diagnostic::new(Code::Ignored, message).at(input.place()).remedy("option `layer` chooses"));
    }
}

fn names<'l>(layers: impl IntoIterator<Item = &'l Layer>) -> String {
    listed(layers.into_iter().map(|layer| quoted(&layer.name)))
}
