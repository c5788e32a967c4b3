//! Vague entities (Versley 2008, section 4.1): groups and events whose extent the text leaves open.
//!
//! A *precisification* is one way to fix that extent. If "angry farmers" may be the farmers or everyone present, and
//! "the marchers" may be the singers or everyone present, then one precisification fits both, and they are one entity.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::evidence::Evidence;
use super::file::same_name;
use super::finding::Finding;
use crate::IdVec;
use crate::disputes::blocks::BlockId;
use crate::disputes::candidates::CandidateId;
use crate::disputes::dispute::Dispute;
use crate::grammar::Number;

/// The precisifications that fit all mentions of a block that list any; none if no mention does.
type Precisifications = Option<BTreeSet<String>>;

pub(super) struct VagueRule<'a> {
    evidence: &'a Evidence<'a>,
    /// For each block, those under each of the rule's attributes. They are found when first asked for.
    precisifications: IdVec<BlockId, OnceLock<Vec<Precisifications>>>,
}

impl<'a> VagueRule<'a> {
    pub fn new(evidence: &'a Evidence<'a>) -> Self {
        Self { evidence, precisifications: IdVec::filled(OnceLock::new(), evidence.disputes.blocks.len()) }
    }

    /// Applies to a dispute over new or old, which has just one antecedent.
    pub fn apply(&self, dispute: &Dispute) -> Option<Finding> {
        let block = dispute.block?;
        let mut antecedents = dispute.antecedents();
        let antecedent = antecedents.next()?;
        if antecedents.next().is_some() {
            return None;
        }
        let class = self.vague_class(block, dispute.candidate)?;
        // One precisification under each attribute that both blocks have.
        let mut fitting = Vec::new();
        for both in self.precisifications(block).iter().zip(self.precisifications(antecedent.block)) {
            let (Some(of_block), Some(of_antecedent)) = both else { continue };
            match of_block.intersection(of_antecedent).next() {
                Some(precisification) => fitting.push(precisification.as_str()),
                None => {
                    return Some(Finding::labelled(format!("a {class}, but no precisification fits all its mentions")));
                }
            }
        }
        if fitting.is_empty() {
            return Some(Finding::labelled(format!("a {class}, whose extent is not annotated")));
        }
        let reason = format!("a {class}, and “{}” fits all its mentions", fitting.join(", "));
        Some(Finding::decided(antecedent.reading, reason))
    }

    /// The name of the vague class that a block belongs to, if any. `candidate` is its first.
    fn vague_class(&self, block: BlockId, candidate: CandidateId) -> Option<&'a str> {
        let rule = &self.evidence.guidelines.vague;
        let profile = self.evidence.profile(candidate);
        for listed in &rule.types {
            if same_name(listed, &profile.class.to_string())
                || self.evidence.types(block).contains(&listed.to_lowercase())
            {
                return Some(listed);
            }
        }
        let is_plural_group = profile.number == Number::Plural && profile.kind.is_full();
        (rule.plural_groups && is_plural_group).then_some("plural group")
    }

    fn precisifications(&self, block: BlockId) -> &[Precisifications] {
        let attributes = &self.evidence.guidelines.vague.attributes;
        self.precisifications[block]
            .get_or_init(|| attributes.iter().map(|attribute| self.find_precisifications(block, attribute)).collect())
    }

    /// A mention's precisifications are all that any annotator lists, with commas between them.
    fn find_precisifications(&self, block: BlockId, attribute: &str) -> Precisifications {
        let mut fitting: Precisifications = None;
        for &candidate in &self.evidence.disputes.blocks[block].candidates {
            let lists = self.evidence.values(candidate, attribute);
            if lists.is_empty() {
                continue;
            }
            let listed: BTreeSet<String> =
                lists.iter().flat_map(|list| list.split(',')).map(|listed| listed.trim().into()).collect();
            match &mut fitting {
                Some(fitting) => fitting.retain(|precisification| listed.contains(precisification)),
                None => fitting = Some(listed),
            }
        }
        fitting
    }
}
