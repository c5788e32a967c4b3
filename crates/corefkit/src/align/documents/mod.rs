//! Finds which documents of several inputs are annotations of the same text.

mod doubts;
mod keys;

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::diagnostic::{counted, quoted};
use crate::model::{Corpus, Document};
use crate::{Code, Diagnostic, Log, Result};
pub(crate) use doubts::check_unanswered;
use keys::Key;

/// The names that an error shows from each input.
const NAMES_SHOWN: usize = 3;

/// One document, as each input has it or lacks it.
type Group<'a> = Vec<Option<&'a Document>>;

/// For each document, its annotation in each of `corpora`, in order of first appearance.
///
/// Documents pair by name, then by text, and then, if one side's have no names, by order. If every input has just one
/// document, those pair whatever their names. It is an error if none pair, or if two could take the same partner.
pub fn pair_documents<'a>(corpora: &[&'a Corpus], log: &mut Log) -> Result<Vec<Group<'a>>> {
    let all_sole = corpora.iter().all(|corpus| corpus.documents.len() == 1);
    let mut groups: Vec<Group> = Vec::new();
    for (input, corpus) in corpora.iter().enumerate() {
        let firsts = groups.iter().map(|group| *group.iter().flatten().next().expect("a group has a document"));
        let pairing = Pairing::of(firsts, corpus, all_sole, log)?;
        for Placed { group, document } in pairing.paired {
            groups[group][input] = Some(document);
        }
        for document in pairing.new {
            let mut group = vec![None; corpora.len()];
            group[input] = Some(document);
            groups.push(group);
        }
    }
    if groups.iter().any(|group| group.iter().any(Option::is_none)) {
        doubts::check_versions(corpora)?;
        doubts::check_parts(&groups)?;
        doubts::check_skipped_files(corpora, &groups, log)?;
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
) -> Result<Vec<Option<&'a Document>>> {
    let all_sole = documents.len() == 1 && corpus.documents.len() == 1;
    let mut found = vec![None; documents.len()];
    for Placed { group, document } in Pairing::of(documents.iter().copied(), corpus, all_sole, log)?.paired {
        found[group] = Some(document);
    }
    Ok(found)
}

/// A document with the number of its group.
#[derive(Clone, Copy)]
struct Placed<'a> {
    group: usize,
    document: &'a Document,
}

/// The documents of one input, on their way into the groups.
struct Pairing<'a> {
    /// The first document of each group that has none of this input yet.
    known: Vec<Placed<'a>>,
    /// This input's documents that have no group yet.
    new: Vec<&'a Document>,
    paired: Vec<Placed<'a>>,
}

impl<'a> Pairing<'a> {
    fn of(
        known: impl Iterator<Item = &'a Document>,
        corpus: &'a Corpus,
        all_sole: bool,
        log: &mut Log,
    ) -> Result<Self> {
        let mut pairing = Self {
            known: known.enumerate().map(|(group, document)| Placed { group, document }).collect(),
            new: corpus.documents.iter().collect(),
            paired: Vec::new(),
        };
        pairing.by_key(keys::exact_name, keys::exact_name);
        pairing.by_key(keys::plain_name, keys::plain_name);
        pairing.by_key(keys::plain_name, keys::name_as_first_part);
        pairing.by_key(keys::name_as_first_part, keys::plain_name);
        pairing.by_key(keys::flat_name, keys::flat_name);
        if !pairing.is_done() {
            doubts::check_texts(&pairing.known_documents(), &pairing.new)?;
            pairing.by_key(keys::text, keys::text);
            pairing.by_order(corpus, all_sole, log)?;
        }
        Ok(pairing)
    }

    fn is_done(&self) -> bool {
        self.known.is_empty() || self.new.is_empty()
    }

    fn known_documents(&self) -> Vec<&'a Document> {
        self.known.iter().map(|known| known.document).collect()
    }

    /// Pairs documents whose keys are equal. Those that share a key pair in their order.
    fn by_key(&mut self, known_key: Key, new_key: Key) {
        if self.is_done() {
            return;
        }
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::default();
        for (position, known) in self.known.iter().enumerate() {
            if let Some(key) = known_key(known.document) {
                waiting.entry(key).or_default().push_back(position);
            }
        }
        let mut is_taken = vec![false; self.known.len()];
        for document in std::mem::take(&mut self.new) {
            match new_key(document).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                Some(position) => {
                    is_taken[position] = true;
                    self.paired.push(Placed { group: self.known[position].group, document });
                }
                None => self.new.push(document),
            }
        }
        let mut is_taken = is_taken.into_iter();
        self.known.retain(|_| is_taken.next() == Some(false));
    }

    fn by_order(&mut self, corpus: &Corpus, all_sole: bool, log: &mut Log) -> Result<()> {
        // Blank lines at the end of a file are no documents, unless they are needed as such.
        while self.new.len() > self.known.len() && self.new.last().is_some_and(|last| is_blank_line(last)) {
            self.new.pop();
        }
        let known = self.known_documents();
        if self.is_done()
            || self.new.len() != known.len()
            || !(all_sole || doubts::are_unnamed(&known) || doubts::are_unnamed(&self.new))
        {
            return Ok(());
        }
        doubts::check_order(&known, &self.new)?;
        if let Some(message) = unconfirmed(known[0], &self.new, all_sole) {
            let problem = Diagnostic::new(Code::UnconfirmedPair, message).at(corpus.place.clone());
            log.warn(problem.remedy("give a document the same name in every input"));
        }
        for (known, document) in self.known.drain(..).zip(self.new.drain(..)) {
            self.paired.push(Placed { group: known.group, document });
        }
        Ok(())
    }
}

fn is_blank_line(document: &Document) -> bool {
    document.provenance.is_numbered && document.text().node_count() == 0 && document.mentions().is_empty()
}

/// The warning for `documents` that pair by their order, the first of them with `partner`.
fn unconfirmed(partner: &Document, documents: &[&Document], all_sole: bool) -> Option<String> {
    let first = documents[0];
    if !all_sole {
        return Some(format!("{} without a name paired by order", counted(documents.len(), "document")));
    }
    // Aligning the tokens will confirm the pair, or refuse it.
    if first.text().has_words() && partner.text().has_words() {
        return None;
    }
    let [first, partner] = [first, partner].map(|document| quoted(&document.name.plain()));
    Some(format!("{first} is taken for {partner}, with no words to confirm it"))
}

fn nothing_pairs(corpora: &[&Corpus]) -> Diagnostic {
    let mut names = Vec::new();
    for corpus in corpora {
        let shown = corpus.documents.iter().take(NAMES_SHOWN).map(|document| quoted(&document.name.text));
        let more = if corpus.documents.len() > NAMES_SHOWN { ", …" } else { "" };
        names.push(format!("{} has {}{more}", corpus.place, shown.collect::<Vec<_>>().join(", ")));
    }
    let problem = Diagnostic::new(Code::UnpairedDocument, format!("no documents pair: {}", names.join("; ")));
    problem.remedy("give a document the same name in every input")
}
