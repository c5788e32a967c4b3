//! Which measures and settings an input supports.

use crate::grammar::has_type_attribute;
use crate::measure::Measure;
use crate::model::{Corpus, Document, LinkKind, Mention, TextKind};
use crate::settings::{Match, Metrics, Scope, Settings, Singletons};
use crate::{Choice, Code, Diagnostic, Error, Result};

/// The measures that `settings` mean for these keys. It is an error if the keys lack what the settings need.
pub(crate) fn supported_measures(
    keys: &[&Corpus],
    parse: Option<&Corpus>,
    settings: &Settings,
) -> Result<Vec<Measure>> {
    check_split_antecedents(settings)?;
    let keys = Keys { corpora: keys, has_outside_grammar: parse.is_some() || settings.language.is_some() };
    if settings.matching == Match::Min && !keys.any_mention(|mention| mention.detail().minimal.is_some()) {
        return Err(keys.lack(
            "option `match = min` needs minimal spans, and the key has none".into(),
            "use option `match = partial`, which takes heads from the key or from a parse given with option `syntax`",
        ));
    }
    let measures = match &settings.metrics {
        Metrics::All => return Ok(Measure::ALL.iter().copied().filter(|&measure| keys.support(measure)).collect()),
        Metrics::Only(measures) => measures,
    };
    if let Some(measure) = measures.iter().find(|measure| measure.needs_types())
        && !keys.have_mention_types()
    {
        return Err(keys.lack(
            format!("`{measure}` needs mention types, and the key has no tags"),
            "give a CoNLL-U parse with option `syntax`, or name the language with option `language`",
        ));
    }
    Ok(measures.clone())
}

fn check_split_antecedents(settings: &Settings) -> Result<()> {
    if settings.split_antecedents && settings.scope == Scope::Corpus {
        return Err(Error::usage(
            "split antecedents are scored within a document",
            "leave out option `scope = corpus`",
        ));
    }
    if settings.split_antecedents && settings.singletons == Singletons::Drop {
        let message = "split antecedents need singletons, which may be their members";
        return Err(Error::usage(message, "add option `singletons = keep`"));
    }
    Ok(())
}

struct Keys<'a> {
    corpora: &'a [&'a Corpus],
    /// Whether a separate parse or a language's pronoun list can tell mention types.
    has_outside_grammar: bool,
}

impl Keys<'_> {
    fn any_document(&self, test: impl Fn(&Document) -> bool) -> bool {
        self.corpora.iter().flat_map(|corpus| &corpus.documents).any(test)
    }

    fn any_mention(&self, test: fn(&Mention) -> bool) -> bool {
        self.any_document(|document| document.mentions().iter().any(test))
    }

    fn have_mention_types(&self) -> bool {
        self.has_outside_grammar
            || self.any_document(|document| document.syntax().has_tags())
            || self.any_mention(has_type_attribute)
    }

    /// Whether `measure` would say anything on them.
    fn support(&self, measure: Measure) -> bool {
        match measure {
            Measure::Mor => !self.any_document(|document| document.text().kind() == TextKind::Names),
            Measure::Zero => self.any_document(may_have_zeros),
            Measure::Anaphor | Measure::Specificity => self.have_mention_types(),
            Measure::Bridging => self.any_document(has_bridging),
            Measure::NonReferring => self.any_mention(|mention| mention.detail().non_referring),
            _ => true,
        }
    }

    fn lack(&self, message: String, remedy: &str) -> Error {
        let problem = Diagnostic::new(Code::MissingLayer, message).remedy(remedy);
        match self.corpora.first() {
            Some(key) => problem.at(key.place.clone()).into(),
            None => problem.into(),
        }
    }
}

fn may_have_zeros(document: &Document) -> bool {
    document.text().allows_empty_nodes() || !document.text().empty_nodes().is_empty()
}

fn has_bridging(document: &Document) -> bool {
    document.links().iter().any(|link| link.kind == LinkKind::Bridging)
}
