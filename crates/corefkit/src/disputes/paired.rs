//! Finds, for each document, the annotators who did it.

use super::ids::{AnnotatorId, SideId};
use crate::align::{companions, pair_documents};
use crate::diagnostic::{counted, quoted};
use crate::grammar::noun_phrases;
use crate::model::{Corpus, Document};
use crate::settings::{Readings, Scope, Settings};
use crate::{Code, Diagnostic, Error, Id, IdVec, Log, Monitor, Result};

/// Refuses annotations that leave nothing to compare: fewer than two, or none with a mention.
pub fn check_annotators(corpora: &[Corpus]) -> Result<()> {
    if corpora.len() < 2 {
        return Err(Error::usage(
            "two or more annotators are needed",
            "name each one's file or folder; `folder/*` names all in a folder",
        ));
    }
    if corpora.iter().all(|corpus| corpus.mention_count() == 0) {
        let problem = Diagnostic::new(Code::NoMentions, "no annotator has any mention").at(corpora[0].place.clone());
        return Err(problem.remedy("check the files, their format and the layer that holds the entities").into());
    }
    Ok(())
}

/// One annotator's version of a document.
#[derive(Clone, Copy)]
pub(crate) struct Annotation<'a> {
    pub annotator: AnnotatorId,
    pub document: &'a Document,
}

impl Annotation<'_> {
    fn is_blank(&self) -> bool {
        self.document.mentions().is_empty()
    }
}

/// The annotations of one document, before they are aligned.
pub(crate) struct PairedAnnotations<'a> {
    /// One at least.
    pub annotations: IdVec<SideId, Annotation<'a>>,
    /// The parse that was given apart.
    pub parse: Option<&'a Document>,
    /// Another annotation, whose mentions are markables too.
    pub markables: Option<Document>,
}

impl<'a> PairedAnnotations<'a> {
    /// Of `versions`, which has a place for each annotator. Someone who marked nothing is left out.
    fn new(versions: Vec<Option<&'a Document>>, corpora: &[Corpus], log: &mut Log) -> Self {
        let mut annotations = IdVec::new();
        let mut blanks = Vec::new();
        for (annotator, version) in AnnotatorId::all(versions.len()).zip(versions) {
            let Some(document) = version else { continue };
            let annotation = Annotation { annotator, document };
            if annotation.is_blank() {
                blanks.push(annotation);
            } else {
                annotations.push(annotation);
            }
        }
        if annotations.is_empty() {
            // Nobody marked anything, and one copy of the text is enough.
            annotations.push(*blanks.first().expect("someone has the document"));
        } else {
            for blank in blanks {
                log.warn(blank_warning(blank, corpora));
            }
        }
        Self { annotations, parse: None, markables: None }
    }

    /// Whether two or more annotators did it.
    pub fn is_shared(&self) -> bool {
        self.annotations.len() > 1
    }

    fn first(&self) -> Annotation<'a> {
        self.annotations[SideId::new(0)]
    }

    /// The noun phrases and pronouns of the parse, or else of the first annotation that has tags.
    fn noun_phrases(&self) -> Result<Document> {
        let annotated = self.annotations.iter().map(|annotation| annotation.document);
        let Some(draft) = self.parse.into_iter().chain(annotated).find_map(noun_phrases) else {
            let place = self.first().document.place.clone();
            let problem =
                Diagnostic::new(Code::MissingLayer, "option `markables = syntax` needs a parse with tags").at(place);
            return Err(problem.remedy("give a CoNLL-U parse of the same text with option `syntax`").into());
        };
        draft.finish(&mut Log::default())
    }
}

fn blank_warning(blank: Annotation, corpora: &[Corpus]) -> Diagnostic {
    let who = &blank.annotator.corpus(corpora).name;
    let name = quoted(&blank.document.name.plain());
    Diagnostic::new(Code::NoMentions, format!("{who} marked nothing in {name}, so they get no say on that document"))
        .at(blank.document.place.clone())
        .remedy("if they did annotate it, check the export")
}

/// Where the markables that nobody linked come from.
#[derive(Clone, Copy, Debug)]
pub enum Markables<'a> {
    /// Every noun phrase and pronoun of the parse.
    Syntax,
    /// The mentions of another annotation.
    Corpus(&'a Corpus),
}

/// The corpora of several annotators, with the documents that belong together.
pub struct PairedAnnotators<'a> {
    pub(super) corpora: &'a [Corpus],
    pub(super) parse: Option<&'a Corpus>,
    pub(super) settings: &'a Settings,
    pub(crate) documents: Vec<PairedAnnotations<'a>>,
    /// What the signature calls the source of the markables, if any were added.
    pub(super) markable_source: Option<&'static str>,
    /// The warnings of reading and pairing.
    pub(super) log: Log,
}

impl<'a> PairedAnnotators<'a> {
    /// Pairs the documents of `corpora`, which has one corpus for each annotator, and those of the `parse`.
    pub fn new(corpora: &'a [Corpus], parse: Option<&'a Corpus>, settings: &'a Settings) -> Result<Self> {
        check_settings(settings)?;
        let mut log = Log::new(settings.repair);
        for corpus in corpora {
            log.warnings.extend_from_slice(&corpus.warnings);
        }
        let mut documents = Vec::new();
        for versions in pair_documents(&corpora.iter().collect::<Vec<_>>(), &mut log)? {
            documents.push(PairedAnnotations::new(versions, corpora, &mut log));
        }
        let mut paired = Self { corpora, parse, settings, documents, markable_source: None, log };
        if let Some(parse) = parse {
            let parses = companions(&paired.first_documents(), parse, "syntax", &mut paired.log)?;
            for (document, parse) in paired.documents.iter_mut().zip(parses) {
                document.parse = Some(parse);
            }
        }
        Ok(paired)
    }

    /// Each document as its first annotator has it.
    fn first_documents(&self) -> Vec<&'a Document> {
        self.documents.iter().map(|document| document.first().document).collect()
    }

    /// The annotations, with mentions, of the documents that only one annotator did.
    pub(crate) fn lone_annotations(&self) -> Vec<Annotation<'a>> {
        let lone = self.documents.iter().filter(|document| !document.is_shared());
        lone.map(PairedAnnotations::first).filter(|annotation| !annotation.is_blank()).collect()
    }

    /// Leaves out the documents that only one annotator did, with a warning. It is an error if none is left.
    pub fn keep_shared_documents(&mut self) -> Result<()> {
        let lone = self.lone_annotations();
        self.documents.retain(PairedAnnotations::is_shared);
        let Some(example) = lone.first() else { return Ok(()) };
        let count = counted(lone.len(), "document");
        let who = &example.annotator.corpus(self.corpora).name;
        let name = example.document.name.plain();
        let message = format!("only one annotator did {count}, such as {who} `{name}`; nothing is compared there");
        let problem = Diagnostic::new(Code::UnpairedDocument, message)
            .at(example.document.place.clone())
            .remedy("if others annotated it too, give the document the same name in every input");
        if self.documents.is_empty() {
            return Err(problem.into());
        }
        self.log.warn(problem);
        Ok(())
    }

    /// Lets agreement by link type count the `markables` that nobody linked too.
    ///
    /// Every document needs some, so [leave out](Self::keep_shared_documents) first those that are not compared.
    pub fn add_markables(&mut self, markables: Markables, monitor: &dyn Monitor) -> Result<()> {
        let found = match markables {
            Markables::Syntax => {
                self.markable_source = Some("syntax");
                monitor.map("parsing", self.documents.iter().collect(), PairedAnnotations::noun_phrases)?
            }
            Markables::Corpus(corpus) => {
                self.markable_source = Some("file");
                self.log.warnings.extend_from_slice(&corpus.warnings);
                let documents = companions(&self.first_documents(), corpus, "markables", &mut self.log)?;
                documents.into_iter().cloned().collect()
            }
        };
        for (document, markables) in self.documents.iter_mut().zip(found) {
            document.markables = Some(markables);
        }
        Ok(())
    }
}

fn check_settings(settings: &Settings) -> Result<()> {
    if settings.scope == Scope::Corpus {
        return Err(Error::usage(
            "annotators are compared within documents",
            "leave out option `scope = corpus`, or join the documents into one",
        ));
    }
    if settings.readings == Readings::Any {
        return Err(Error::usage("annotators are compared on their preferred readings", "leave out option `readings`"));
    }
    Ok(())
}
