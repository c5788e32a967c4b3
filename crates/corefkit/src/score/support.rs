//! Which measures and settings an input supports.

use crate::grammar::has_type_attribute;
use crate::measure::Measure;
use crate::model::{Corpus, Document, LinkKind, Mention, TextKind};
use crate::settings::{Match, Metrics, Scope, Settings, Singletons};
use crate::{Choice, Code, Diagnostic, Error, Result};

/// The measures that `settings` mean for these keys. It is an error if they cannot hold.
pub(crate) fn supported_measures(keys: &[&Corpus], settings: &Settings) -> Result<Vec<Measure>> {
    check_combination(settings)?;
    let has = |test: fn(&Document) -> bool| keys.iter().flat_map(|key| &key.documents).any(test);
    let has_mention =
        |test: fn(&Mention) -> bool| keys.iter().flat_map(|key| &key.documents).flat_map(Document::mentions).any(test);
    let missing = |message: String, remedy| {
        Diagnostic::new(Code::MissingLayer, message)
            .at(keys.first().map(|key| key.place.clone()).unwrap_or_default())
            .remedy(remedy)
            .into()
    };
    if settings.matching == Match::Min && !has_mention(|mention| mention.detail().minimal.is_some()) {
        let remedy = "use --match partial, which takes heads from the key or from a parse given with --syntax";
        return Err(missing("--match min needs minimal spans, and the key has none".into(), remedy));
    }
    let has_types = || {
        settings.syntax.is_some()
            || settings.language.is_some()
            || has(|document| document.syntax().has_tags())
            || has_mention(has_type_attribute)
    };
    let is_supported = |measure: &Measure| match measure {
        Measure::Mor => !has(|document| document.text().kind() == TextKind::Names),
        Measure::Zero => {
            has(|document| document.text().allows_empty_nodes() || !document.text().empty_nodes().is_empty())
        }
        Measure::Anaphor | Measure::Specificity => has_types(),
        Measure::Bridging => has(|document| document.links().iter().any(|link| link.kind == LinkKind::Bridging)),
        Measure::NonReferring => has_mention(|mention| mention.detail().non_referring),
        _ => true,
    };
    match &settings.metrics {
        Metrics::All => Ok(Measure::ALL.iter().copied().filter(is_supported).collect()),
        Metrics::Only(measures) => match measures.iter().find(|measure| measure.needs_types() && !has_types()) {
            Some(measure) => {
                let remedy = "give a CoNLL-U parse with --syntax, or name the language with --language";
                Err(missing(format!("`{measure}` needs mention types, and the key has no tags"), remedy))
            }
            None => Ok(measures.clone()),
        },
    }
}

fn check_combination(settings: &Settings) -> Result<()> {
    let is_corpus = settings.scope == Scope::Corpus;
    let (message, remedy) = if is_corpus && settings.per_document {
        ("under --scope corpus no document has a score of its own", "leave out --per-document")
    } else if is_corpus && settings.split_antecedents {
        ("split antecedents are scored within a document", "leave out --scope corpus")
    } else if settings.split_antecedents && settings.singletons == Singletons::Drop {
        ("split antecedents need singletons, which may be their members", "add --singletons keep")
    } else {
        return Ok(());
    };
    Err(Error::usage(message, remedy))
}
