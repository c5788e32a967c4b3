//! Finds the groups that the documents of one input belong to.
//!
//! It goes through rounds, from the surest evidence to the weakest: the name as written, the name in ever looser forms,
//! the text, and last the order. Each round sees only what the earlier ones left. So if both inputs have `story` and
//! `story_0`, each takes its exact namesake, although `story` would otherwise pair with `story_0`.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::doubts;
use super::group::GroupId;
use super::identifiers::{self, Identifier, are_unnamed, both_have_words};
use crate::diagnostic::{counted, quoted};
use crate::model::{Corpus, Document};
use crate::{Code, Diagnostic, Id, Log, Result};

/// Whether each input has just one document. Those pair whatever their names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SoleDocuments {
    InEveryInput,
    NotInEveryInput,
}

impl SoleDocuments {
    /// From the number of documents in each input.
    pub fn from_counts(counts: impl IntoIterator<Item = usize>) -> Self {
        if counts.into_iter().all(|count| count == 1) { Self::InEveryInput } else { Self::NotInEveryInput }
    }
}

/// A document and the group that it is in.
#[derive(Clone, Copy)]
pub(super) struct GroupMember<'a> {
    pub group: GroupId,
    pub document: &'a Document,
}

/// The documents of one input, on their way into the groups.
pub(super) struct Pairing<'a> {
    /// The first document of each group that has none of this input yet.
    known: Vec<GroupMember<'a>>,
    /// This input's documents that have no group yet.
    pub new: Vec<&'a Document>,
    /// This input's documents that have found their group.
    pub paired: Vec<GroupMember<'a>>,
}

impl<'a> Pairing<'a> {
    /// Pairs the documents of `corpus` with the `known` ones, of which there is one for each group.
    pub fn find(
        known: impl Iterator<Item = &'a Document>,
        corpus: &'a Corpus,
        sole: SoleDocuments,
        log: &mut Log,
    ) -> Result<Self> {
        let known =
            known.enumerate().map(|(index, document)| GroupMember { group: GroupId::from_index(index), document });
        let mut pairing = Self { known: known.collect(), new: corpus.documents.iter().collect(), paired: Vec::new() };
        pairing.pair_by(identifiers::exact_name, identifiers::exact_name);
        pairing.pair_by(identifiers::plain_name, identifiers::plain_name);
        pairing.pair_by(identifiers::plain_name, identifiers::name_as_first_part);
        pairing.pair_by(identifiers::name_as_first_part, identifiers::plain_name);
        pairing.pair_by(identifiers::flat_name, identifiers::flat_name);
        if !pairing.is_done() {
            doubts::check_texts(&pairing.known_documents(), &pairing.new)?;
            pairing.pair_by(identifiers::text, identifiers::text);
            pairing.pair_by_order(corpus, sole, log)?;
        }
        Ok(pairing)
    }

    fn is_done(&self) -> bool {
        self.known.is_empty() || self.new.is_empty()
    }

    fn known_documents(&self) -> Vec<&'a Document> {
        self.known.iter().map(|known| known.document).collect()
    }

    /// Pairs documents whose identifiers are equal. Several with the same identifier pair in their order.
    fn pair_by(&mut self, identify_known: Identifier, identify_new: Identifier) {
        if self.is_done() {
            return;
        }
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::default();
        for (position, known) in self.known.iter().enumerate() {
            if let Some(identifier) = identify_known(known.document) {
                waiting.entry(identifier).or_default().push_back(position);
            }
        }
        let mut untaken: Vec<Option<GroupMember>> = self.known.iter().copied().map(Some).collect();
        for document in std::mem::take(&mut self.new) {
            if let Some(identifier) = identify_new(document)
                && let Some(positions) = waiting.get_mut(&identifier)
                && let Some(position) = positions.pop_front()
            {
                self.paired.push(GroupMember { group: self.known[position].group, document });
                untaken[position] = None;
            } else {
                self.new.push(document);
            }
        }
        self.known = untaken.into_iter().flatten().collect();
    }

    /// Pairs all that are left, if there are equally many on both sides and no names speak against it.
    fn pair_by_order(&mut self, corpus: &Corpus, sole: SoleDocuments, log: &mut Log) -> Result<()> {
        // Blank lines at the end of a file are no documents, unless they are needed as such.
        while self.new.len() > self.known.len() && self.new.last().is_some_and(|last| is_blank_line(last)) {
            self.new.pop();
        }
        if self.is_done() || self.new.len() != self.known.len() {
            return Ok(());
        }
        let known = self.known_documents();
        let names_differ = !are_unnamed(&known) && !are_unnamed(&self.new);
        if names_differ && sole == SoleDocuments::NotInEveryInput {
            return Ok(());
        }
        doubts::check_order(&known, &self.new)?;
        if let Some(message) = warning_on_order(&known, &self.new, sole) {
            let problem = Diagnostic::new(Code::UnconfirmedPair, message).at(corpus.place.clone());
            log.warn(problem.remedy("give a document the same name in every input"));
        }
        for (known, document) in self.known.drain(..).zip(self.new.drain(..)) {
            self.paired.push(GroupMember { group: known.group, document });
        }
        Ok(())
    }
}

fn is_blank_line(document: &Document) -> bool {
    document.provenance.is_numbered && document.text().node_count() == 0 && document.mentions().is_empty()
}

/// What to say of `new` documents that pair with equally many `known` ones by their order.
fn warning_on_order(known: &[&Document], new: &[&Document], sole: SoleDocuments) -> Option<String> {
    if sole == SoleDocuments::InEveryInput
        && let ([partner], [document]) = (known, new)
    {
        // Aligning the tokens will confirm the pair, or refuse it.
        if both_have_words(document, partner) {
            return None;
        }
        let name = quoted(&document.name.plain());
        let partner_name = quoted(&partner.name.plain());
        return Some(format!(
            "{name} is paired with {partner_name}, with no words to confirm that they are the same text"
        ));
    }
    Some(format!("{} without a name paired by order", counted(new.len(), "document")))
}
