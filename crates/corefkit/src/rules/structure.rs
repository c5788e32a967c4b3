//! The rules that follow the parse: appositions, predicate nouns, reflexives and relative pronouns.

use foldhash::HashMap;

use super::linkable::{Linkable, LinkableId, Linkables};
use super::parsed_text::ParsedText;
use crate::model::NodeId;

/// How many nodes on the way up the parse are tried.
const LEVELS: usize = 4;

/// Where the linkables are in the parse.
pub(super) struct Structure<'a> {
    text: &'a ParsedText<'a>,
    linkables: &'a Linkables<'a>,
    /// The linkables with each head, the longest first.
    by_head: HashMap<NodeId, Vec<LinkableId>>,
    /// The first subject of each predicate.
    subjects: HashMap<NodeId, LinkableId>,
}

impl<'a> Structure<'a> {
    pub fn new(text: &'a ParsedText<'a>, linkables: &'a Linkables<'a>) -> Self {
        let mut structure = Self { text, linkables, by_head: HashMap::default(), subjects: HashMap::default() };
        for (id, linkable) in linkables.with_ids() {
            structure.by_head.entry(linkable.head).or_default().push(id);
            if let Some(predicate) = linkable.parent
                && linkable.relation.starts_with("nsubj")
            {
                structure.subjects.entry(predicate).or_insert(id);
            }
        }
        structure
    }

    /// "Ida" for "the pilot" in "Ida, the pilot".
    pub fn apposition(&self, anaphor: &Linkable) -> Option<LinkableId> {
        if anaphor.relation != "appos" {
            return None;
        }
        self.antecedent_with_head(anaphor, anaphor.parent?)
    }

    /// "Ida" for "mayor" in "Ida is mayor", "Ida became mayor" and "they made Ida mayor".
    pub fn copula(&self, predicate: &Linkable) -> Option<LinkableId> {
        let has_dependencies = !self.text.document().syntax().parents.is_empty();
        if predicate.is_clause || !has_dependencies || self.is_denied_or_has_preposition(predicate.head) {
            return None;
        }
        let subject = if predicate.relation == "xcomp" {
            match self.child_with_relation(predicate.parent?, "obj") {
                Some(object) => self.antecedent_with_head(predicate, object)?,
                None => self.subject_above(predicate.head)?,
            }
        } else if self.child_with_relation(predicate.head, "cop").is_some() {
            *self.subjects.get(&predicate.head)?
        } else {
            return None;
        };
        predicate.may_corefer_with(&self.linkables[subject]).then_some(subject)
    }

    /// The subject of the nearest clause around `node` that has one.
    pub fn subject_above(&self, node: NodeId) -> Option<LinkableId> {
        let mut ancestors = self.text.path_to_root(node).skip(1).take(LEVELS);
        ancestors.find_map(|ancestor| self.subjects.get(&ancestor).copied())
    }

    /// The phrase with "planes" as its head for "which" in "planes which Ida built".
    pub fn modified_by_clause_of(&self, relative: &Linkable) -> Option<LinkableId> {
        let mut path = self.text.path_to_root(relative.head).take(LEVELS);
        let clause = path.find(|&node| self.text.relation(node).starts_with("acl"))?;
        let noun = self.text.parent(clause)?;
        self.by_head.get(&noun)?.first().copied()
    }

    /// The longest linkable with this head that `anaphor` may corefer with.
    fn antecedent_with_head(&self, anaphor: &Linkable, head: NodeId) -> Option<LinkableId> {
        self.by_head.get(&head)?.iter().copied().find(|&other| anaphor.may_corefer_with(&self.linkables[other]))
    }

    fn child_with_relation(&self, head: NodeId, relation: &str) -> Option<NodeId> {
        self.text.children(head).find(|&child| self.text.relation(child) == relation)
    }

    /// As in "Ida is not mayor" and "Ida is in town".
    fn is_denied_or_has_preposition(&self, head: NodeId) -> bool {
        let text = self.text;
        text.children(head).any(|child| text.relation(child) == "case" || text.feature(child, "Polarity") == "Neg")
    }
}
