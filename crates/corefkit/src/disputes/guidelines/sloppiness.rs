//! The Generalised Sloppiness Hypothesis (Versley 2008, section 4.3).
//!
//! In "Couple the engine to the wagon, and send it north", A links "it" to the engine and B to the wagon. "Send"
//! *selects* the type train. Neither antecedent is a train, but each can be *coerced* to the same one, so both readings
//! are justified. If "then load it" follows, which selects a wagon, only B's is.

use std::collections::BTreeSet;

use super::evidence::{Evidence, RelatedBlocks};
use super::file::{Sloppiness, same_name};
use super::finding::Finding;
use crate::disputes::blocks::BlockId;
use crate::disputes::candidates::CandidateId;
use crate::disputes::dispute::{Antecedent, Dispute};
use crate::disputes::wording::Wording;

pub(super) struct SloppinessRule<'a> {
    evidence: &'a Evidence<'a>,
    wording: &'a Wording<'a>,
    declared: &'a Sloppiness,
    related: RelatedBlocks,
}

impl<'a> SloppinessRule<'a> {
    pub fn new(evidence: &'a Evidence<'a>, wording: &'a Wording<'a>) -> Self {
        Self { evidence, wording, declared: &evidence.guidelines.sloppiness, related: evidence.related_blocks() }
    }

    /// Applies to a dispute with rival antecedents.
    pub fn apply(&self, dispute: &Dispute) -> Option<Finding> {
        let block = dispute.block?;
        let rivals: Vec<Antecedent> = dispute.antecedents().collect();
        if rivals.len() < 2 {
            return None;
        }
        if let Some(finding) = self.decide_by_later_mention(block, &rivals) {
            return Some(finding);
        }
        let selected = self.selected_type(dispute.candidate)?;
        Some(match self.common_whole(&rivals, &selected) {
            Ok(whole) => Finding::justified(format!(
                "the context selects {selected}, and each antecedent is coerced to “{whole}”"
            )),
            Err(obstacle) => Finding::labelled(format!("the context selects {selected}, but {obstacle}")),
        })
    }

    /// Decides if a later mention of the block selects a type that only one of the rivals has.
    fn decide_by_later_mention(&self, block: BlockId, rivals: &[Antecedent]) -> Option<Finding> {
        for &later in &self.evidence.disputes.blocks[block].candidates[1..] {
            let Some(selected) = self.selected_type(later) else { continue };
            let mut fitting = rivals.iter().filter(|rival| self.has_type(rival.block, &selected));
            if let Some(rival) = fitting.next()
                && fitting.next().is_none()
            {
                let words = self.wording.words(later);
                let entity = self.wording.describe_block(rival.block);
                let reason = format!("the later “{words}” needs the type {selected}, which only {entity} has");
                return Some(Finding::decided(rival.reading, reason));
            }
        }
        None
    }

    /// The entity of the `selected` type that all the rivals are coerced to, or else why there is none.
    fn common_whole(&self, rivals: &[Antecedent], selected: &str) -> Result<String, String> {
        if let Some(rival) = rivals.iter().find(|rival| self.has_type(rival.block, selected)) {
            return Err(format!("{} needs no coercion", self.wording.describe_block(rival.block)));
        }
        if let Some(rival) = rivals.iter().find(|rival| !self.can_be_coerced(rival.block, selected)) {
            return Err(format!("no coercion of {} is declared", self.wording.describe_block(rival.block)));
        }
        let (first, others) = rivals.split_first().expect("there are two rivals or more");
        let mut common = self.wholes(first.block, selected);
        for rival in others {
            let wholes = self.wholes(rival.block, selected);
            common.retain(|whole| wholes.contains(whole));
        }
        common.pop_first().ok_or_else(|| format!("the antecedents are not known to give the same {selected}"))
    }

    /// The type that a candidate's context selects, in lower case: as annotated, or else as declared for its governor.
    fn selected_type(&self, candidate: CandidateId) -> Option<String> {
        if let Some(annotated) = self.evidence.values(candidate, &self.declared.attribute).pop_first() {
            return Some(annotated);
        }
        if self.declared.selects.is_empty() {
            return None;
        }
        let governor = self.evidence.governor(candidate)?;
        let (_, selected) = self.declared.selects.iter().find(|(lemma, _)| same_name(lemma, &governor))?;
        Some(selected.to_lowercase())
    }

    /// `wanted` must be in lower case.
    fn has_type(&self, block: BlockId, wanted: &str) -> bool {
        self.evidence.types(block).contains(wanted)
    }

    fn can_be_coerced(&self, block: BlockId, selected: &str) -> bool {
        let mut coercions = self.declared.coercions.iter();
        coercions.any(|[from, to]| same_name(to, selected) && self.has_type(block, &from.to_lowercase()))
    }

    /// The names of what coercing a block to the `selected` type gives: by an attribute, the guidelines, or a link.
    fn wholes(&self, block: BlockId, selected: &str) -> BTreeSet<String> {
        let disputes = self.evidence.disputes;
        let mut wholes = self.evidence.block_values(block, std::slice::from_ref(&self.declared.whole_attribute));
        for whole in &self.declared.wholes {
            if same_name(&whole.kind, selected) && whole.parts.iter().any(|part| self.has_mention(block, part)) {
                wholes.insert(whole.name.clone());
            }
        }
        for related in self.related.related_to(block) {
            if self.has_type(related, selected) {
                let first = disputes.blocks[related].first_candidate();
                let word = disputes.extent(first).span().start + 1;
                wholes.insert(format!("{} (word {word})", self.wording.words(first)));
            }
        }
        wholes
    }

    fn has_mention(&self, block: BlockId, words: &str) -> bool {
        let candidates = &self.evidence.disputes.blocks[block].candidates;
        candidates.iter().any(|&candidate| same_name(words, &self.wording.words(candidate)))
    }
}
