//! Makes a training corpus fit the input that it is meant for.

use std::borrow::Cow;

use super::open_text::OpenText;
use crate::describe::DocumentWithParse;
use crate::grammar::{Language, class_attribute};
use crate::model::{Mention, Syntax};
use crate::{Code, Corpus, Diagnostic, Document, Log, Monitor, Result};

/// What annotations have besides their words.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Extras {
    tags: bool,
    classes: bool,
}

impl Extras {
    fn of(corpus: &Corpus, parse: Option<&Corpus>) -> Self {
        let mut mentions = corpus.documents.iter().flat_map(Document::mentions);
        Self {
            tags: parse.unwrap_or(corpus).documents.iter().any(|document| document.syntax().has_tags()),
            classes: mentions.any(|mention| class_attribute(mention).is_some()),
        }
    }
}

/// The documents to learn from.
pub(crate) struct Training<'a> {
    pub documents: Vec<Cow<'a, Document>>,
}

impl<'a> Training<'a> {
    /// Tags and classes that `input` lacks are left out, since the learner would lean on them and then miss them.
    pub fn new(training: &'a Corpus, input: &Corpus, parse: Option<&Corpus>, log: &mut Log) -> Result<Self> {
        log.warnings.extend_from_slice(&training.warnings);
        if !training.documents.iter().any(has_link) {
            let problem = Diagnostic::new(Code::NoMentions, "there is nothing to learn from: no mention is linked");
            return Err(problem.at(training.place.clone()).remedy("give annotated texts with option `train`").into());
        }
        let available = Extras::of(training, None);
        let of_input = Extras::of(input, parse);
        let usable = Extras { tags: available.tags && of_input.tags, classes: available.classes && of_input.classes };

        let mut documents = Vec::new();
        for document in training.documents.iter().filter(|document| !document.mentions().is_empty()) {
            if usable == available {
                documents.push(Cow::Borrowed(document));
            } else {
                documents.push(Cow::Owned(with_only(usable, document, log)?));
            }
        }
        Ok(Self { documents })
    }

    pub fn open(&self, language: Option<Language>, log: &mut Log, monitor: &dyn Monitor) -> Result<Vec<OpenText<'_>>> {
        let inputs = self.documents.iter().map(|document| DocumentWithParse { document, parse: None }).collect();
        log.each(monitor, "preparing", inputs, |input, log| OpenText::open(input, language, log))
    }
}

fn has_link(document: &Document) -> bool {
    document.chains().iter().any(|chain| chain.len() > 1)
}

fn with_only(kept: Extras, document: &Document, log: &mut Log) -> Result<Document> {
    let mut draft = document.without_entities();
    if !kept.tags {
        draft.syntax = Syntax::default();
    }
    draft.entities = document.entities().clone();
    for mention in document.mentions().iter().filter(|mention| !mention.detail().non_referring) {
        let mut copy = Mention::new(mention.extent.clone(), mention.entity);
        if kept.classes {
            copy.detail_mut().attributes.extend(class_attribute(mention).cloned());
        }
        draft.mentions.push(copy);
    }
    draft.finish(log)
}
