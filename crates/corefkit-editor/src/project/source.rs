//! What the editor knows of a document before anyone works on it. None of it changes while the editor runs.

use std::collections::HashSet;
use std::sync::OnceLock;

use corefkit::internal::{companions, counted, counterparts, quoted};
use corefkit::{Code, Corpus, Diagnostic, Document, IdVec, Log, Monitor, Result, id_type};
use corefkit_commands::files::receipt::checksum;

use crate::annotation::{Annotation, has_only_given_mentions, import, import_from_version};
use crate::prose::Prose;

id_type! {
    /// The place of a document in the input.
    #[cfg_attr(test, derive(ts_rs::TS), ts(export_to = "editor.ts"))]
    pub struct DocumentKey;
}

pub type Sources<'a> = IdVec<DocumentKey, Source<'a>>;

pub struct Source<'a> {
    /// No other document has it.
    pub name: String,
    pub document: &'a Document,
    pub prose: Prose,
    /// Whether its mentions are given, and only their entities are to be found.
    pub has_given_mentions: bool,
    /// Whether a mention must stay inside its sentence. CoNLL-U would have to join two, and spoil their trees.
    pub keeps_sentences: bool,
    pub parse: Option<&'a Document>,
    /// What a system made of it.
    pub system: Option<Annotation>,
    /// The document as the learner reads it. It is made when it is first opened, and kept here to be borrowed.
    pub for_learner: OnceLock<Document>,
}

impl<'a> Source<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            name: document.name.plain(),
            document,
            prose: Prose::new(document),
            has_given_mentions: has_only_given_mentions(document),
            keeps_sentences: false,
            parse: None,
            system: None,
            for_learner: OnceLock::new(),
        }
    }

    /// One for each document of `corpus`.
    pub fn all(corpus: &'a Corpus, monitor: &dyn Monitor) -> Result<Sources<'a>> {
        let sources =
            monitor.map("preparing", corpus.documents.iter().collect(), |document| Ok(Self::new(document)))?;
        let mut names = HashSet::new();
        if let Some(repeat) = sources.iter().find(|source| !names.insert(&source.name)) {
            let message = format!("two documents are called {}, so their work would be mixed up", quoted(&repeat.name));
            let problem = Diagnostic::new(Code::RepeatedDocument, message).at(repeat.document.place.clone());
            return Err(problem.remedy("rename one").into());
        }
        Ok(sources.into())
    }

    /// The annotation that the input has.
    pub fn given_annotation(&self) -> Annotation {
        import(self.document, &self.prose, self.has_given_mentions)
    }

    /// A checksum of that annotation, which a correction of the text between its mentions leaves as it is.
    pub fn fingerprint(&self) -> String {
        let mut summary = String::new();
        for mention in self.document.mentions() {
            let words = self.document.text().quote(&mention.extent);
            summary += &format!("{words}{}", serde_json::json!([mention.entity, mention.detail().attributes]));
        }
        checksum(&summary)
    }
}

/// Gives each of `sources` its document in `parse`, which must have them all.
pub fn add_parses<'a>(sources: &mut [Source<'a>], parse: &'a Corpus, log: &mut Log) -> Result<()> {
    let documents: Vec<&Document> = sources.iter().map(|source| source.document).collect();
    for (source, parse) in sources.iter_mut().zip(companions(&documents, parse, "syntax", log)?) {
        source.parse = Some(parse);
    }
    Ok(())
}

/// Gives `sources` what a `system` made of them. It is an error if that fits none.
pub fn add_system(sources: &mut [Source], system: &Corpus, log: &mut Log) -> Result<()> {
    log.warnings.extend_from_slice(&system.warnings);
    let documents: Vec<&Document> = sources.iter().map(|source| source.document).collect();
    for (source, output) in sources.iter_mut().zip(counterparts(&documents, system, log)?) {
        // Without words, nothing would confirm that the system counted them as the editor does.
        let output = output.filter(|output| output.text().has_words());
        source.system = output.and_then(|output| import_from_version(output, &source.prose));
    }
    let missing: Vec<&Source> = sources.iter().filter(|source| source.system.is_none()).collect();
    let Some(first) = missing.first() else { return Ok(()) };
    let message =
        format!("--suggest lacks the text of {}, such as {}", counted(missing.len(), "document"), quoted(&first.name));
    let problem = Diagnostic::new(Code::UnpairedDocument, message).at(system.place.clone());
    let problem = problem.remedy("give a system's output that has the same words, under the same names");
    if missing.len() == sources.len() {
        return Err(problem.into());
    }
    log.warnings.push(problem);
    Ok(())
}
