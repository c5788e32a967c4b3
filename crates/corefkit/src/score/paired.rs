//! A key and a response with their documents paired and their tokens aligned.

use foldhash::HashMap;

use super::checks;
use crate::align::{Side, align_tokens, describe, pair_documents};
use crate::diagnostic::quoted;
use crate::model::{Corpus, Document};
use crate::settings::{Match, Settings};
use crate::{Code, Diagnostic, Error, Log, Monitor, Result};

/// The key's and the response's side of one document.
pub(crate) type Sides<'a> = Vec<Side<'a>>;

/// Stands in for a document that the response lacks.
pub(crate) static UNANSWERED: std::sync::LazyLock<Document> = std::sync::LazyLock::new(Document::default);

/// The sides of each of the key's documents, with the traits that `settings` need.
pub(crate) fn pair<'a>(
    key: &'a Corpus,
    response: &'a Corpus,
    settings: &'a Settings,
    monitor: &dyn Monitor,
    log: &mut Log,
) -> Result<Vec<Sides<'a>>> {
    log.warnings.extend([key, response].iter().flat_map(|corpus| corpus.warnings.iter().cloned()));
    checks::have_mentions(key, response, log)?;
    let pairs = checks::answered(pair_documents(&[key, response], log)?, &UNANSWERED, log);
    let parses = Parses::of(key, settings, log)?;
    let wanted = settings.wanted();
    log.each(monitor, "aligning", pairs, |[key, response], log| {
        let parse = parses.of_document(key)?;
        let align =
            |response, log: &mut Log| align_tokens(&[key, response].into_iter().chain(parse).collect::<Vec<_>>(), log);
        let mut sides = match align(response, log) {
            // A language model may answer with another text altogether.
            Err(Error::Input(problem)) if settings.repair && problem.code == Code::TextDiffers => {
                log.broken(*problem).and_then(|()| align(&UNANSWERED, log))?
            }
            sides => sides?,
        };
        let parsed = parse.and_then(|_| sides.pop());
        describe(&mut sides, parsed.as_ref(), wanted);
        check_traits(&sides, settings.matching).map(|()| sides)
    })
}

/// The documents of `--syntax`, found by the documents that they parse.
pub(crate) struct Parses<'a> {
    corpus: Option<&'a Corpus>,
    by_address: HashMap<usize, &'a Document>,
}

impl<'a> Parses<'a> {
    pub fn of(annotation: &'a Corpus, settings: &'a Settings, log: &mut Log) -> Result<Self> {
        let corpus = settings.syntax.as_deref();
        let groups = corpus.map(|parses| pair_documents(&[annotation, parses], log)).transpose()?.unwrap_or_default();
        let by_address =
            groups.iter().filter_map(|group| Some((std::ptr::from_ref(group[0]?).addr(), group[1]?))).collect();
        Ok(Self { corpus, by_address })
    }

    /// Nothing without `--syntax`. With it, every document must have a parse.
    pub fn of_document(&self, document: &Document) -> Result<Option<&'a Document>> {
        let missing = |corpus: &Corpus| {
            let problem = Diagnostic::new(
                Code::MissingLayer,
                format!("--syntax has no document {}", quoted(&document.name.plain())),
            );
            problem.at(corpus.place.clone()).remedy("parse every document, each under its `# newdoc id`").into()
        };
        let found = self.by_address.get(&std::ptr::from_ref(document).addr()).copied();
        self.corpus.map(|corpus| found.ok_or_else(|| missing(corpus))).transpose()
    }
}

/// Refuses a mode that would silently match nothing but identical mentions.
pub(crate) fn check_traits(sides: &[Side], mode: Match) -> Result<()> {
    let (needy, what) = match mode {
        Match::Head => (sides, "heads"),
        Match::Partial => (&sides[..1], "the key's heads"),
        Match::Maximal => (sides, "a parse"),
        Match::Exact | Match::Min | Match::Overlap => return Ok(()),
    };
    // A mention of words that the parse lacks has no head either, and is rightly left unmatched.
    let lacking = needy.iter().filter(|side| !side.is_parsed()).find_map(|side| {
        side.mentions()
            .find(|&id| mode == Match::Maximal || side.traits(id).head.is_none())
            .map(|id| (side.document(), id))
    });
    let Some((document, id)) = lacking else { return Ok(()) };
    let words = quoted(&document.text().quote(&document.mention(id).extent));
    let problem =
        Diagnostic::new(Code::MissingLayer, format!("--match {mode} needs {what}, and there is none for {words}"));
    let remedy = "give a CoNLL-U parse of the same text with --syntax, or choose another --match";
    Err(problem.at(document.place.on_line(document.mention(id).line)).remedy(remedy).into())
}
