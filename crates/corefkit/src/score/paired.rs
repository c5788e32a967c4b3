//! A key and a response with their documents paired and their tokens aligned.

use super::checks;
use crate::align::{Side, align_tokens, check_unanswered, counterparts, describe, first_word_warning, pair_documents};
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

    let groups = pair_documents(&[key, response], log)?;
    check_unanswered(&groups)?;
    let pairs = checks::answered(groups, &UNANSWERED, log);
    let keys: Vec<&Document> = pairs.iter().map(|[key, _]| *key).collect();
    let parses = settings
        .syntax
        .as_deref()
        .map(|syntax| companions(&keys, syntax, "--syntax", log))
        .transpose()?
        .unwrap_or_default();
    let wanted = settings.wanted();
    let documents =
        log.each(monitor, "aligning", pairs.into_iter().enumerate().collect(), |(number, [key, response]), log| {
            let parse = parses.get(number).copied();
            let align = |response, log: &mut Log| {
                align_tokens(&[key, response].into_iter().chain(parse).collect::<Vec<_>>(), log)
            };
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
        })?;
    log.warnings.extend(first_word_warning(documents.iter().map(|sides| &sides[0])));
    Ok(documents)
}

/// For each of `documents`, its counterpart in the `corpus` that `option` names, which must have them all.
pub(crate) fn companions<'a>(
    documents: &[&'a Document],
    corpus: &'a Corpus,
    option: &str,
    log: &mut Log,
) -> Result<Vec<&'a Document>> {
    let missing = |document: &Document| {
        let problem =
            Diagnostic::new(Code::MissingLayer, format!("{option} has no document {}", quoted(&document.name.plain())));
        problem.at(corpus.place.clone()).remedy("give it every document, each under its own name").into()
    };
    counterparts(documents, corpus, log)?
        .into_iter()
        .zip(documents)
        .map(|(found, document)| found.ok_or_else(|| missing(document)))
        .collect()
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
    let words = quoted(&document.text().quote_briefly(&document.mention(id).extent));
    let problem =
        Diagnostic::new(Code::MissingLayer, format!("--match {mode} needs {what}, and there is none for {words}"));
    let remedy = "give a CoNLL-U parse of the same text with --syntax, or choose another --match";
    Err(problem.at(document.place.on_line(document.mention(id).line)).remedy(remedy).into())
}
