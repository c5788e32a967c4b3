//! A key and a response, aligned from their documents down to their mentions.

use std::sync::LazyLock;

use super::alignment::Alignment;
use super::describer::describe;
use super::documents::{check_unanswered, pair_documents};
use super::heads::first_word_warning;
use super::requirements::{check_traits, companions};
use super::scope::AlignedScope;
use super::side::Side;
use super::tokens::align_tokens;
use crate::diagnostic::quoted;
use crate::model::{Corpus, Document};
use crate::settings::{Scope, Settings, Wanted};
use crate::{Both, Code, Diagnostic, Error, Log, Monitor, Result};

/// Stands in for a document that the response lacks.
static UNANSWERED: LazyLock<Document> = LazyLock::new(Document::default);

/// Where the heads and types of mentions come from, and whether more is wanted than the measures need.
#[derive(Clone, Copy, Debug, Default)]
pub struct GrammarOptions<'a> {
    /// A parse of the same texts. Without one, the annotations' own tags and parses are used.
    pub parse: Option<&'a Corpus>,
    /// Whether to find mention types and classes even if no measure needs them.
    pub needs_profiles: bool,
}

impl GrammarOptions<'_> {
    /// What must be found out about mentions, under these options and `settings`.
    pub fn wanted(&self, settings: &Settings) -> Wanted {
        let wanted = settings.wanted();
        Wanted {
            profiles: wanted.profiles || self.needs_profiles,
            first_word_heads: wanted.first_word_heads && self.parse.is_none(),
            ..wanted
        }
    }
}

/// A key and a response with their documents paired, their tokens aligned and their mentions matched.
///
/// It is made once. Scoring, error analysis, comparison and reports all work from it.
pub struct AlignedCorpus<'a> {
    corpora: Both<&'a Corpus>,
    parse: Option<&'a Corpus>,
    settings: &'a Settings,
    scopes: Vec<AlignedScope<'a>>,
    warnings: Vec<Diagnostic>,
}

impl<'a> AlignedCorpus<'a> {
    /// Aligns `response` with `key`. A document that the response lacks has no mentions on that side.
    pub fn new(
        key: &'a Corpus,
        response: &'a Corpus,
        grammar: GrammarOptions<'a>,
        settings: &'a Settings,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let mut log = Log::new(settings.repair);
        log.warnings.extend_from_slice(&key.warnings);
        log.warnings.extend_from_slice(&response.warnings);
        let paired = pair_with_key(key, response, grammar.parse, &mut log)?;

        let wanted = grammar.wanted(settings);
        let sides = log.each(monitor, "aligning", paired, |document, log| document.place(settings, wanted, log))?;
        log.warnings.extend(first_word_warning(sides.iter().map(|sides| &sides.key)));

        let documents_in_scope = match settings.scope {
            Scope::Document => 1,
            Scope::Corpus => sides.len().max(1),
        };
        let scopes = monitor.map("matching", sides.chunks(documents_in_scope).collect(), |documents| {
            AlignedScope::new(documents, settings, monitor)
        })?;
        Ok(Self { corpora: Both { key, response }, parse: grammar.parse, settings, scopes, warnings: log.warnings })
    }

    /// The key and the response.
    pub fn corpora(&self) -> Both<&'a Corpus> {
        self.corpora
    }

    /// The parse that was given apart.
    pub fn parse(&self) -> Option<&'a Corpus> {
        self.parse
    }

    /// The settings that it was aligned under.
    pub fn settings(&self) -> &'a Settings {
        self.settings
    }

    /// The alignment of each of the key's documents, in the key's order.
    pub fn documents(&self) -> impl Iterator<Item = &Alignment<'a>> {
        self.scopes.iter().flat_map(AlignedScope::documents)
    }

    /// The warnings of reading the key, then of reading the response, then of aligning them.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn scopes(&self) -> &[AlignedScope<'a>] {
        &self.scopes
    }

    /// The number of the key's documents that the response has too.
    pub(crate) fn answered_documents(&self) -> usize {
        self.documents().filter(|alignment| !std::ptr::eq(alignment.response.document(), &*UNANSWERED)).count()
    }
}

/// One of the key's documents, with those that belong to it.
struct PairedDocument<'a> {
    key: &'a Document,
    response: &'a Document,
    parse: Option<&'a Document>,
}

/// Each of the key's documents, with a warning for each document that only one side has.
fn pair_with_key<'a>(
    key: &'a Corpus,
    response: &'a Corpus,
    parse: Option<&'a Corpus>,
    log: &mut Log,
) -> Result<Vec<PairedDocument<'a>>> {
    let groups = pair_documents(&[key, response], log)?;
    check_unanswered(&groups)?;
    let mut paired = Vec::with_capacity(groups.len());
    for group in groups {
        match group[..] {
            [Some(key), Some(response)] => paired.push(PairedDocument { key, response, parse: None }),
            [Some(key), None] => {
                log.warn(unpaired(key, "is not in the response; it counts as unanswered"));
                paired.push(PairedDocument { key, response: &UNANSWERED, parse: None });
            }
            [None, Some(response)] => log.warn(unpaired(response, "is not in the key; it is ignored")),
            _ => unreachable!("a group has a place for each of the two corpora, and a document in one"),
        }
    }
    if let Some(parse) = parse {
        let keys: Vec<&Document> = paired.iter().map(|document| document.key).collect();
        for (document, parse) in paired.iter_mut().zip(companions(&keys, parse, "syntax", log)?) {
            document.parse = Some(parse);
        }
    }
    Ok(paired)
}

fn unpaired(document: &Document, fate: &str) -> Diagnostic {
    Diagnostic::new(Code::UnpairedDocument, format!("{} {fate}", quoted(&document.name.plain())))
        .at(document.place.clone())
        .remedy("if both have it, give it the same name in both")
}

impl<'a> PairedDocument<'a> {
    /// The key and the response in one set of coordinates, with the traits that are `wanted`.
    fn place(mut self, settings: &Settings, wanted: Wanted, log: &mut Log) -> Result<Both<Side<'a>>> {
        let mut sides = match self.align_tokens(log) {
            // A language model may answer with another text altogether.
            Err(Error::Input(problem)) if settings.repair && problem.code == Code::TextDiffers => {
                log.broken(*problem)?;
                self.response = &UNANSWERED;
                self.align_tokens(log)?
            }
            sides => sides?,
        };
        let parsed = if self.parse.is_some() { sides.pop() } else { None };
        describe(&mut sides, parsed.as_ref(), wanted);
        check_traits(&sides, settings.matching)?;
        let Ok([key, response]) = <[Side; 2]>::try_from(sides) else { unreachable!("each document gives one side") };
        Ok(Both { key, response })
    }

    fn align_tokens(&self, log: &mut Log) -> Result<Vec<Side<'a>>> {
        match self.parse {
            Some(parse) => align_tokens(&[self.key, self.response, parse], log),
            None => align_tokens(&[self.key, self.response], log),
        }
    }
}
