//! Inputs that each make sense alone, but were not read as they are meant beside each other.

use crate::diagnostic::{listed, quoted};
use crate::model::Layer;
use crate::{Code, Corpus, Diagnostic, Input, ReadOptions, Result};

/// Refuses an export that is given under several names, if one of those is no annotator's in it.
///
/// Such a name would only rename another annotator's work, and that would then agree with itself.
pub fn check_names<'i>(read: impl Iterator<Item = (&'i Input, &'i [Corpus])> + Clone) -> Result<()> {
    for (input, corpora) in read.clone() {
        let Some((name, path)) = input.given_name().zip(input.on_disk()) else { continue };
        let annotators: Vec<&str> = corpora.iter().filter_map(annotator).collect();
        let is_given_twice = read.clone().filter(|(other, _)| other.on_disk() == Some(path)).count() > 1;
        if is_given_twice
            && !annotators.is_empty()
            && !annotators.iter().any(|annotator| annotator.eq_ignore_ascii_case(name))
        {
            let annotators = listed(annotators.into_iter().map(quoted));
            let message = format!("it has no annotator called {}, only {annotators}", quoted(name));
            let problem = Diagnostic::new(Code::SeveralAnnotators, message).at(input.place());
            return Err(problem.remedy("correct the name").into());
        }
    }
    Ok(())
}

fn annotator(corpus: &Corpus) -> Option<&str> {
    corpus.documents.first()?.annotator.as_deref()
}

/// Refuses to compare one input's layer for coreference with another's layer for something else.
pub fn check_layers(corpora: &[Corpus], options: &ReadOptions) -> Result<()> {
    if options.layer.is_some() {
        return Ok(());
    }
    let layers: Vec<(&Corpus, &Layer)> = corpora.iter().filter_map(|corpus| Some((corpus, layer(corpus)?))).collect();
    let about_reference = layers.iter().find(|(_, layer)| layer.is_about_reference);
    let Some((example, expected)) = about_reference else { return Ok(()) };
    for (corpus, layer) in &layers {
        if !layer.is_about_reference && layer.name != expected.name && !has_links(corpus) {
            let found = quoted(&layer.name);
            let expected = quoted(&expected.name);
            let message = format!("it has only the layer {found}, where {} has {expected}", example.place);
            let problem = Diagnostic::new(Code::MissingLayer, message).at(corpus.place.clone());
            return Err(problem.remedy("export it with that layer, or leave it out").into());
        }
    }
    Ok(())
}

/// The layer that the input was read from, if it is a tool's export.
fn layer(corpus: &Corpus) -> Option<&Layer> {
    corpus.documents.iter().find_map(|document| {
        let layering = &document.provenance.layering;
        layering.all.iter().find(|layer| Some(&layer.name) == layering.read.as_ref())
    })
}

fn has_links(corpus: &Corpus) -> bool {
    corpus.documents.iter().any(|document| !document.identity_labels.is_empty())
}
