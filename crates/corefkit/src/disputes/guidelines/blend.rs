//! Blends (Versley 2008, section 4.2): two aspects of one thing, which is called a dot object.
//!
//! If someone joins "the star" to "the captain" whom she plays, they are one actor•role. But if someone also joins
//! "the understudy" to the captain, the two actors would become one, so a person has to decide.

use super::evidence::Evidence;
use super::file::same_name;
use super::finding::Finding;
use crate::IdVec;
use crate::disputes::blocks::BlockId;
use crate::disputes::dispute::Dispute;
use crate::disputes::wording::Wording;

pub(super) struct BlendRule<'a> {
    evidence: &'a Evidence<'a>,
    wording: &'a Wording<'a>,
    /// For each block, those that some reading joins it to.
    joined: IdVec<BlockId, Vec<BlockId>>,
}

impl<'a> BlendRule<'a> {
    pub fn new(evidence: &'a Evidence<'a>, wording: &'a Wording<'a>) -> Self {
        let mut joined = evidence.disputes.blocks.map(|_| Vec::new());
        for dispute in &evidence.disputes.list {
            let Some(block) = dispute.block else { continue };
            for antecedent in dispute.antecedents() {
                joined[block].push(antecedent.block);
                joined[antecedent.block].push(block);
            }
        }
        Self { evidence, wording, joined }
    }

    /// Goes by the first antecedent that forms a dot object with the disputed block.
    pub fn apply(&self, dispute: &Dispute) -> Option<Finding> {
        let block = dispute.block?;
        for antecedent in dispute.antecedents() {
            let Some([aspect, other_aspect]) = self.dot_object(block, antecedent.block) else { continue };
            let dot_object = format!("{aspect}•{other_aspect}");
            for partner in [block, antecedent.block] {
                if self.has_several_partners(partner) {
                    let partner = self.wording.describe_block(partner);
                    return Some(Finding::left_open(format!("{partner} has several partners as {dot_object}")));
                }
            }
            let partner = self.wording.describe_block(antecedent.block);
            let reason = format!("it and {partner} are the aspects of one {dot_object}");
            return Some(Finding::decided(antecedent.reading, reason));
        }
        None
    }

    /// The first declared dot object of which each of two blocks is one aspect.
    fn dot_object(&self, a: BlockId, b: BlockId) -> Option<&[String; 2]> {
        self.evidence.guidelines.blend.dot_objects.iter().find(|[first, second]| {
            (self.has_type(a, first) && self.has_type(b, second))
                || (self.has_type(a, second) && self.has_type(b, first))
        })
    }

    fn has_type(&self, block: BlockId, wanted: &str) -> bool {
        self.evidence.types(block).iter().any(|given| same_name(given, wanted))
    }

    fn has_several_partners(&self, block: BlockId) -> bool {
        let mut partners = self.joined[block].iter().filter(|&&other| self.dot_object(block, other).is_some());
        partners.nth(1).is_some()
    }
}
