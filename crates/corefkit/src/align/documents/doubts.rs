//! Pairings that could be made, but would be guesses or leave out what was meant to count.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::{Group, keys};
use crate::align::matching::identical;
use crate::diagnostic::quoted;
use crate::model::{Corpus, Document};
use crate::source::stem;
use crate::{Choice, Code, Diagnostic, Error, Format, Log, Place, Result};

/// Refuses an input with several versions of a document of which another input has one. A stale file would win.
pub(super) fn check_versions(corpora: &[&Corpus]) -> Result<()> {
    let by_name: Vec<_> = corpora.iter().map(|corpus| documents_by_name(corpus)).collect();
    for (name, namesakes) in by_name.iter().flatten().filter(|(_, namesakes)| namesakes.len() > 1) {
        let has_one_partner = by_name.iter().any(|other| other.get(name).is_some_and(|partners| partners.len() == 1));
        let first = namesakes[0];
        if has_one_partner && let Some(second) = namesakes[1..].iter().find(|other| may_be_versions(first, other)) {
            return Err(two_versions(first, second));
        }
    }
    Ok(())
}

/// By the names that their files give them, however those are written.
fn documents_by_name(corpus: &Corpus) -> BTreeMap<String, Vec<&Document>> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for document in corpus.documents.iter().filter(|document| !document.provenance.is_numbered) {
        let name = document.provenance.shared_name.as_ref().unwrap_or(&document.name);
        by_name.entry(keys::flatten(&name.plain())).or_default().push(document);
    }
    by_name
}

/// Names that are only alike, as `story` and `story_0`, may be those of two different texts.
fn may_be_versions(a: &Document, b: &Document) -> bool {
    let have_one_name = a.provenance.shared_name.is_some() && b.provenance.shared_name.is_some();
    let are_two_texts = keys::text(a).zip(keys::text(b)).is_some_and(|(a, b)| a != b);
    if have_one_name { !are_unrelated(a, b) } else { !are_two_texts && !a.says_the_same_as(b) }
}

/// Whether both have words, and one's text is not just the other's with some corrections.
fn are_unrelated(a: &Document, b: &Document) -> bool {
    if !have_words(a, b) {
        return false;
    }
    let (ours, theirs) = (word_pairs(a), word_pairs(b));
    2 * ours.intersection(&theirs).count() < ours.len().min(theirs.len())
}

fn word_pairs(document: &Document) -> HashSet<(&str, &str)> {
    let words: Vec<&str> = document.text().content().split_whitespace().collect();
    words.windows(2).map(|pair| (pair[0], pair[1])).collect()
}

/// Whether `documents` have no names but their numbers.
pub(super) fn are_unnamed(documents: &[&Document]) -> bool {
    documents.iter().all(|document| document.provenance.is_numbered)
}

fn two_versions(first: &Document, second: &Document) -> Error {
    let name = quoted(&second.provenance.shared_name.as_ref().unwrap_or(&second.name).plain());
    let message = format!("{name} is here and also at {}, and it is not clear which counts", first.place);
    let problem = Diagnostic::new(Code::RepeatedDocument, message).at(second.place.clone());
    problem.remedy("remove the one that is out of date, or give each its own name in every input").into()
}

/// Refuses to pair by a text that several different annotations of one side have, unless their order decides.
pub(super) fn check_texts(known: &[&Document], new: &[&Document]) -> Result<()> {
    let (known_by_text, new_by_text) = (documents_by_text(known), documents_by_text(new));
    for (text, ours) in &known_by_text {
        let Some(theirs) = new_by_text.get(text) else { continue };
        if ours.len() == theirs.len() && (are_unnamed(ours) || are_unnamed(theirs)) {
            continue;
        }
        for side in [ours, theirs] {
            if let Some(other) = side[1..].iter().find(|other| !other.says_the_same_as(side[0])) {
                return Err(two_versions(side[0], other));
            }
        }
    }
    Ok(())
}

fn documents_by_text<'a>(documents: &[&'a Document]) -> BTreeMap<String, Vec<&'a Document>> {
    let mut by_text = BTreeMap::<_, Vec<_>>::new();
    for &document in documents {
        if let Some(text) = keys::text(document) {
            by_text.entry(text).or_default().push(document);
        }
    }
    by_text
}

/// So many doubtful documents are compared with every other, which keeps the work linear.
const TRIED: usize = 10;

/// Fewer mentions than this may be the same by chance.
const TELLING: usize = 5;

/// Refuses to pair by order if a document's mentions are plainly those of another place in that order.
pub(super) fn check_order(known: &[&Document], new: &[&Document]) -> Result<()> {
    let pairs = known.iter().zip(new).filter(|(partner, document)| !have_words(partner, document));
    let counted = pairs.map(|(partner, document)| (partner, document, same_spans(partner, document)));
    let poor = counted.filter(|(_, document, matched)| 4 * matched < document.mentions().len());
    for (partner, document, matched) in poor.take(TRIED) {
        if let Some(better) = known.iter().find(|other| is_plainly_the_same(other, document, 3 * matched)) {
            let [partner, better] = [partner, better].map(|document| quoted(&document.name.plain()));
            let message = format!("by its order this document is {partner}, but its mentions are those of {better}");
            let problem = Diagnostic::new(Code::UnconfirmedPair, message).at(document.place.clone());
            return Err(problem.remedy("give each document its name, or put them in the same order").into());
        }
    }
    Ok(())
}

/// Refuses a response whose mentions are plainly those of a key's document that counts as unanswered.
pub(crate) fn check_unanswered(groups: &[Group]) -> Result<()> {
    let (mut unanswered, mut ignored) = (Vec::new(), Vec::new());
    for group in groups {
        match group[..] {
            [Some(key), None] => unanswered.push(key),
            [None, Some(response)] => ignored.push(response),
            _ => {}
        }
    }
    for document in ignored.into_iter().take(TRIED) {
        if let Some(key) =
            unanswered.iter().find(|key| !have_words(key, document) && is_plainly_the_same(key, document, 0))
        {
            let [name, key_name] = [document, key].map(|document| quoted(&document.name.plain()));
            let message =
                format!("{name} is not in the key, but its mentions are those of {key_name}, which has no answer");
            let problem = Diagnostic::new(Code::UnpairedDocument, message).at(document.place.clone());
            return Err(problem.remedy("give it the same name in both").into());
        }
    }
    Ok(())
}

/// Where both have words, those show whether they are one document.
fn have_words(a: &Document, b: &Document) -> bool {
    a.text().has_words() && b.text().has_words()
}

/// Whether half the mentions of two documents have the same spans, and more than `least`.
fn is_plainly_the_same(a: &Document, b: &Document, least: usize) -> bool {
    let same = same_spans(a, b);
    same >= TELLING && same > least && 4 * same >= a.mentions().len() + b.mentions().len()
}

fn same_spans(a: &Document, b: &Document) -> usize {
    identical(a.mentions().iter().map(|mention| &mention.extent), b.mentions().iter().map(|mention| &mention.extent))
        .len()
}

/// Refuses a whole document that has paired with just the first of its parts.
pub(super) fn check_parts(groups: &[Group]) -> Result<()> {
    let mut unpaired = HashMap::default();
    for group in groups.iter().filter(|group| group.iter().any(Option::is_none)) {
        unpaired.extend(group.iter().flatten().map(|document| (document.name.plain(), *document)));
    }
    for group in groups {
        for whole in group.iter().flatten() {
            let name = whole.name.plain();
            let Some(second_part) = unpaired.get(&format!("{name}_1")) else { continue };
            let first_name = format!("{name}_0");
            let Some(first_part) = group.iter().flatten().find(|part| part.name.plain() == first_name) else {
                continue;
            };
            if whole.text().word_count() > first_part.text().word_count() + second_part.text().word_count() / 2 {
                let message =
                    format!("{} is one document here, but is in parts at {}", quoted(&name), first_part.place);
                let problem = Diagnostic::new(Code::UnpairedDocument, message).at(whole.place.clone());
                return Err(problem.remedy("divide it in the same way in every input").into());
            }
        }
    }
    Ok(())
}

/// Refuses a file that was not recognised, if it is called after a document that its input then lacks.
pub(super) fn check_skipped_files(corpora: &[&Corpus], groups: &[Group], log: &mut Log) -> Result<()> {
    for (input, corpus) in corpora.iter().enumerate().filter(|(_, corpus)| !corpus.skipped.is_empty()) {
        let mut skipped = HashMap::default();
        for place in &corpus.skipped {
            // brat has the texts that are still to be annotated beside the others.
            let is_brats_text = corpus.formats.contains(&Format::Brat.name()) && file_name(place).ends_with(".txt");
            if !is_brats_text {
                // A packed file has two extensions, as `story.conll.bz2` has.
                let name = stem(file_name(place));
                skipped.insert(keys::flatten(stem(name)), place);
                skipped.insert(keys::flatten(name), place);
            }
        }
        let answered = groups.iter().filter(|group| group[input].is_some()).flatten().flatten();
        let answered_files: HashSet<_> = answered.map(|document| &document.place.file).collect();
        for group in groups.iter().filter(|group| group[input].is_none()) {
            let document = group.iter().flatten().next().expect("a group has a document");
            let mut names = vec![keys::flatten(&document.name.plain())];
            // A log may be called after a file that is answered elsewhere.
            if !answered_files.contains(&document.place.file) {
                names.push(keys::flatten(stem(file_name(&document.place))));
            }
            if let Some(place) = names.iter().find_map(|name| skipped.remove(name)) {
                let name = quoted(&document.name.plain());
                let message =
                    format!("this file seems to be about {name}, but it is empty or its format is not recognised");
                let problem = Diagnostic::new(Code::UnknownFormat, message).at(place.clone());
                log.broken(problem.remedy("convert it to a format that is read, or move it out of the folder"))?;
            }
        }
    }
    Ok(())
}

fn file_name(place: &Place) -> &str {
    let path = place.file.as_deref().unwrap_or("");
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
