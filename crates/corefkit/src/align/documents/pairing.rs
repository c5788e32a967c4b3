//! Finds the groups that the documents of one input belong to.
//!
//! A *group* is the annotations of one text, at most one from each input. The earlier inputs have made the groups so
//! far, and each is known by its first document.
//!
//! Pairing goes through rounds, from the surest evidence to the weakest: the name as written, the name in looser forms,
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
    unmatched_groups: Vec<GroupMember<'a>>,
    /// This input's documents that have no group yet.
    pub unpaired: Vec<&'a Document>,
    /// This input's documents that have found their group.
    pub paired: Vec<GroupMember<'a>>,
}

impl<'a> Pairing<'a> {
    /// Pairs the documents of `corpus` with the groups, given the first document of each.
    ///
    /// It is an error if pairing by text or by order would be a guess: the checks in [`doubts`] refuse that.
    pub fn find(
        first_documents: impl Iterator<Item = &'a Document>,
        corpus: &'a Corpus,
        sole: SoleDocuments,
        log: &mut Log,
    ) -> Result<Self> {
        let groups = first_documents
            .enumerate()
            .map(|(index, document)| GroupMember { group: GroupId::from_index(index), document });
        let mut pairing = Self {
            unmatched_groups: groups.collect(),
            unpaired: corpus.documents.iter().collect(),
            paired: Vec::new(),
        };
        pairing.pair_by(identifiers::exact_name, identifiers::exact_name);
        pairing.pair_by(identifiers::plain_name, identifiers::plain_name);
        // The flat name also drops a `_0`, but it takes `a/b` and `a_b` for the same. These two rounds come before it,
        // so that `a/b_0` takes `a/b` even if there is an `a_b`.
        pairing.pair_by(identifiers::plain_name, identifiers::name_as_first_part);
        pairing.pair_by(identifiers::name_as_first_part, identifiers::plain_name);
        pairing.pair_by(identifiers::flat_name, identifiers::flat_name);
        if !pairing.is_done() {
            doubts::check_texts(&pairing.unmatched_documents(), &pairing.unpaired)?;
            pairing.pair_by(identifiers::text, identifiers::text);
            pairing.pair_by_order(corpus, sole, log)?;
        }
        Ok(pairing)
    }

    fn is_done(&self) -> bool {
        self.unmatched_groups.is_empty() || self.unpaired.is_empty()
    }

    fn unmatched_documents(&self) -> Vec<&'a Document> {
        self.unmatched_groups.iter().map(|first| first.document).collect()
    }

    /// Pairs documents whose identifiers are equal. Several with the same identifier pair in their order.
    fn pair_by(&mut self, identify_group: Identifier, identify_unpaired: Identifier) {
        if self.is_done() {
            return;
        }
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::default();
        for (position, first) in self.unmatched_groups.iter().enumerate() {
            if let Some(identifier) = identify_group(first.document) {
                waiting.entry(identifier).or_default().push_back(position);
            }
        }
        let mut untaken: Vec<Option<GroupMember>> = self.unmatched_groups.iter().copied().map(Some).collect();
        for document in std::mem::take(&mut self.unpaired) {
            if let Some(identifier) = identify_unpaired(document)
                && let Some(positions) = waiting.get_mut(&identifier)
                && let Some(position) = positions.pop_front()
            {
                self.paired.push(GroupMember { group: self.unmatched_groups[position].group, document });
                untaken[position] = None;
            } else {
                self.unpaired.push(document);
            }
        }
        self.unmatched_groups = untaken.into_iter().flatten().collect();
    }

    /// Pairs all that are left, if there are equally many on both sides and no names speak against it.
    fn pair_by_order(&mut self, corpus: &Corpus, sole: SoleDocuments, log: &mut Log) -> Result<()> {
        // CRAC's text format has a document on each line, even a blank one. Those at the end of a file are dropped here,
        // unless they are needed as partners.
        while self.unpaired.len() > self.unmatched_groups.len()
            && self.unpaired.last().is_some_and(|last| is_blank_line(last))
        {
            self.unpaired.pop();
        }
        if self.is_done() || self.unpaired.len() != self.unmatched_groups.len() {
            return Ok(());
        }
        let unmatched = self.unmatched_documents();
        // Names that were alike would have paired by now, so if both sides have some, they differ.
        let both_have_names = !are_unnamed(&unmatched) && !are_unnamed(&self.unpaired);
        if both_have_names && sole == SoleDocuments::NotInEveryInput {
            return Ok(());
        }
        doubts::check_order(&unmatched, &self.unpaired)?;
        if let Some(message) = warning_on_order(&unmatched, &self.unpaired, sole) {
            let problem = Diagnostic::new(Code::UnconfirmedPair, message).at(corpus.place.clone());
            log.warn(problem.remedy("give a document the same name in every input"));
        }
        for (first, document) in self.unmatched_groups.drain(..).zip(self.unpaired.drain(..)) {
            self.paired.push(GroupMember { group: first.group, document });
        }
        Ok(())
    }
}

fn is_blank_line(document: &Document) -> bool {
    document.provenance.is_numbered && document.text().node_count() == 0 && document.mentions().is_empty()
}

/// What to say of `unpaired` documents that pair with equally many `unmatched` ones by their order.
fn warning_on_order(unmatched: &[&Document], unpaired: &[&Document], sole: SoleDocuments) -> Option<String> {
    if sole == SoleDocuments::InEveryInput
        && let ([partner], [document]) = (unmatched, unpaired)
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
    Some(format!("{} without a name paired by order", counted(unpaired.len(), "document")))
}
