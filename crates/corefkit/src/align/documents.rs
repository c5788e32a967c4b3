//! Finds which documents of several inputs are annotations of the same text.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::characters::letters;
use crate::diagnostic::{counted, quoted};
use crate::model::{Corpus, Document};
use crate::{Code, Diagnostic, Log, Result};

/// The names that an error shows from each input.
const NAMES_SHOWN: usize = 3;

/// One document, as each input has it or lacks it.
type Group<'a> = Vec<Option<&'a Document>>;

/// What a document is looked up by, if it has that.
type Key = fn(&Document) -> Option<String>;

/// For each document, its annotation in each of `corpora`, in order of first appearance.
///
/// Documents pair by name, then by text, and then, if they have no names, by order. If every input
/// has just one document, those pair whatever their names. It is an error if none pair.
pub fn pair_documents<'a>(corpora: &[&'a Corpus], log: &mut Log) -> Result<Vec<Group<'a>>> {
    let all_sole = corpora.iter().all(|corpus| corpus.documents.len() == 1);
    let mut groups: Vec<Group> = Vec::new();
    for (input, corpus) in corpora.iter().enumerate() {
        let firsts = groups.iter().filter_map(|group| group.iter().flatten().next().copied());
        let mut pairing =
            Pairing { known: firsts.enumerate().collect(), new: corpus.documents.iter().collect(), pairs: Vec::new() };
        pairing.by_name_and_text();
        pairing.by_order(corpus, all_sole, log);
        for (group, document) in pairing.pairs {
            groups[group][input] = Some(document);
        }
        for document in pairing.new {
            groups.push((0..corpora.len()).map(|other| (other == input).then_some(document)).collect());
        }
    }
    if corpora.len() > 1 && groups.iter().all(|group| group.iter().flatten().count() < 2) {
        return Err(nothing_pairs(corpora).into());
    }
    Ok(groups)
}

/// For each of `documents`, the one in `corpus` that has the same name or text, if any.
pub(crate) fn counterparts<'a>(
    documents: &[&'a Document],
    corpus: &'a Corpus,
    log: &mut Log,
) -> Vec<Option<&'a Document>> {
    let mut pairing = Pairing {
        known: documents.iter().copied().enumerate().collect(),
        new: corpus.documents.iter().collect(),
        pairs: Vec::new(),
    };
    pairing.by_name_and_text();
    pairing.by_order(corpus, documents.len() == 1 && corpus.documents.len() == 1, log);
    let mut found = vec![None; documents.len()];
    pairing.pairs.into_iter().for_each(|(at, document)| found[at] = Some(document));
    found
}

/// The documents of one input that have no partner yet, and the groups that have none of them yet.
struct Pairing<'a> {
    known: Vec<(usize, &'a Document)>,
    new: Vec<&'a Document>,
    pairs: Vec<(usize, &'a Document)>,
}

impl Pairing<'_> {
    fn by_name_and_text(&mut self) {
        let exact: Key = |document| is_named(document).then(|| document.name.text.clone());
        let plain: Key = |document| is_named(document).then(|| document.name.plain());
        let first_part: Key = |document| is_named(document).then(|| format!("{}_0", document.name.plain()));
        // scorch writes `nw/story-000` or `nw_story-000` for `(nw/story); part 000`.
        let flat: Key = |document| {
            let name = document.name.plain().replace('/', "_");
            let part = name.rsplit_once('-').and_then(|(name, part)| Some((name, part.parse::<u32>().ok()?)));
            let name = part.map_or(name.clone(), |(name, part)| format!("{name}_{part}"));
            is_named(document).then(|| name.strip_suffix("_0").unwrap_or(&name).into())
        };
        let text: Key = |document| {
            let text = document.text();
            (text.has_words() && text.word_count() > 0).then(|| letters(text.content()).collect())
        };
        let steps =
            [(exact, exact), (plain, plain), (plain, first_part), (first_part, plain), (flat, flat), (text, text)];
        steps.into_iter().for_each(|(known, new)| self.by_key(known, new));
    }

    fn by_key(&mut self, known_key: Key, new_key: Key) {
        if self.known.is_empty() || self.new.is_empty() {
            return;
        }
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::default();
        for (at, (_, document)) in self.known.iter().enumerate() {
            known_key(document).into_iter().for_each(|key| waiting.entry(key).or_default().push_back(at));
        }
        let mut taken = vec![false; self.known.len()];
        self.new.retain(|&document| {
            let partner = new_key(document).and_then(|key| waiting.get_mut(&key)?.pop_front());
            partner.inspect(|&at| taken[at] = true).map(|at| self.pairs.push((self.known[at].0, document))).is_none()
        });
        let mut taken = taken.into_iter();
        self.known.retain(|_| taken.next() == Some(false));
    }

    fn by_order(&mut self, corpus: &Corpus, all_sole: bool, log: &mut Log) {
        // Blank lines at the end of a file are no documents, unless they are needed as such.
        while self.new.len() > self.known.len() && self.pairs.len() + self.known.len() > 0 {
            let is_blank =
                |last: &mut &Document| !last.name.given && last.text().node_count() == 0 && last.mentions().is_empty();
            if self.new.pop_if(is_blank).is_none() {
                break;
            }
        }
        let known = || self.known.iter().map(|&(_, document)| document);
        let unnamed = known().all(|document| !document.name.given) || self.new.iter().all(|new| !new.name.given);
        if self.new.is_empty() || self.new.len() != self.known.len() || !(all_sole || unnamed) {
            return;
        }
        let (first, partner) = (self.new[0], self.known[0].1);
        let message = match all_sole {
            // Aligning the tokens will confirm the pair, or refuse it.
            true if first.text().has_words() && partner.text().has_words() => None,
            true => Some(format!(
                "{} is taken for {}, with no words to confirm it",
                quoted(&first.name.plain()),
                quoted(&partner.name.plain())
            )),
            false => Some(format!("{} without a name paired by order", counted(self.new.len(), "document"))),
        };
        if let Some(message) = message {
            let problem = Diagnostic::new(Code::UnconfirmedPair, message).at(corpus.place.clone());
            log.warn(problem.remedy("give a document the same name in every input"));
        }
        self.pairs.extend(self.known.drain(..).map(|(group, _)| group).zip(self.new.drain(..)));
    }
}

/// A file's sole document is called after the file. Numbers given to several say nothing.
fn is_named(document: &Document) -> bool {
    document.name.given || !document.name.text.contains('#')
}

fn nothing_pairs(corpora: &[&Corpus]) -> Diagnostic {
    let names = |corpus: &&Corpus| {
        let shown = corpus.documents.iter().take(NAMES_SHOWN).map(|document| quoted(&document.name.text));
        let more = if corpus.documents.len() > NAMES_SHOWN { ", …" } else { "" };
        format!("{} has {}{more}", corpus.place, shown.collect::<Vec<_>>().join(", "))
    };
    let names: Vec<_> = corpora.iter().map(names).collect();
    let problem = Diagnostic::new(Code::UnpairedDocument, format!("no documents pair: {}", names.join("; ")));
    problem.remedy("give a document the same name in every input")
}
