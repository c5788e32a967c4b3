//! Head rules, which turn constituents into dependencies. They know Penn's and the German treebanks' labels.
//!
//! Each phrase comes after those inside it, so its children are at the top of a stack. A rule picks one child as the
//! head. The head words of the others then depend on its head word, and the phrase takes their place on the stack.
//! In `(NP (NP the cat) (PP of (NP Ida)))`, "the" hangs on "cat", then "of" on "Ida", then "Ida" on "cat".

use super::tags::{Category, Tags};
use crate::model::{Document, NodeId, Span};
use crate::{Id, IdVec};

/// What the head rules make of a document's constituents.
pub(super) struct DerivedParse {
    pub parents: IdVec<NodeId, Option<NodeId>>,
    /// For each node, the largest noun phrase that it heads without a coordination.
    pub noun_phrases: IdVec<NodeId, Option<Span>>,
}

/// A word or a finished phrase that has no parent yet.
#[derive(Clone, Copy)]
struct Child<'a> {
    /// Empty for a word. A phrase without a category counts as its head word.
    label: &'a str,
    first: NodeId,
    head: NodeId,
}

impl Child<'_> {
    fn is_word(&self) -> bool {
        self.label.is_empty()
    }

    /// Its part of speech, if it is a word.
    fn category(&self, tags: &Tags) -> Option<Category> {
        self.is_word().then(|| tags.category(self.head))
    }
}

impl DerivedParse {
    pub fn new(document: &Document) -> Self {
        let tags = Tags::new(document);
        let node_count = document.text().nodes().len();
        let mut parse =
            Self { parents: IdVec::filled(None, node_count), noun_phrases: IdVec::filled(None, node_count) };
        let mut unread = document.text().nodes().peekable();
        let mut stack: Vec<Child> = Vec::new();
        for phrase in &document.syntax().phrases {
            while let Some(node) = unread.next_if(|node| node.number() < phrase.span.end) {
                stack.push(Child { label: "", first: node, head: node });
            }
            let label = without_functions(&phrase.label);
            let children = stack.split_off(stack.partition_point(|child| child.first < phrase.span.first()));
            let Some(head_child) = find_head_child(label, &children, &tags) else { continue };
            for child in &children {
                if child.head != head_child.head {
                    parse.parents[child.head] = Some(head_child.head);
                }
            }
            // German treebanks have no noun phrase inside a prepositional one.
            let is_noun_phrase = is_nominal(label) || (label == "PP" && head_child.is_word());
            if is_noun_phrase && parse.can_grow(head_child) && !is_coordination(&children, &tags) {
                parse.noun_phrases[head_child.head] = Some(phrase.span);
            }
            stack.push(Child { label, first: phrase.span.first(), head: head_child.head });
        }
        parse
    }

    /// Whether the noun phrase of a head word can grow past `child`: that is the word itself, or begins as its noun
    /// phrase so far does.
    fn can_grow(&self, child: Child) -> bool {
        let so_far = self.noun_phrases[child.head];
        child.is_word() || (is_nominal(child.label) && so_far.is_some_and(|span| span.first() == child.first))
    }
}

/// `NP` for `NP-SBJ` or `NP=2`.
fn without_functions(label: &str) -> &str {
    label.split_once(['-', '=']).map_or(label, |(category, _)| category)
}

fn is_nominal(label: &str) -> bool {
    matches!(label, "NP" | "NML" | "NX" | "NAC" | "WHNP" | "MPN" | "PN" | "CNP")
}

fn is_coordination(children: &[Child], tags: &Tags) -> bool {
    children.iter().skip(1).any(|child| child.category(tags) == Some(Category::Conjunction))
}

/// Nothing only if there are no children.
fn find_head_child<'a>(label: &str, children: &[Child<'a>], tags: &Tags) -> Option<Child<'a>> {
    let mut content = children
        .iter()
        .copied()
        .filter(|child| !matches!(child.category(tags), Some(Category::Punctuation | Category::Adposition)));
    let by_rule = if label == "CNP" {
        // The head of coordinated noun phrases is the first.
        content.clone().next()
    } else if is_nominal(label) || label == "PP" {
        nominal_head(content.clone(), tags)
    } else {
        verbal_head(content.clone(), tags)
    };
    by_rule.or_else(|| content.next()).or(children.first().copied())
}

/// The last noun or name, else the first noun phrase, else the last word.
fn nominal_head<'a>(mut content: impl DoubleEndedIterator<Item = Child<'a>> + Clone, tags: &Tags) -> Option<Child<'a>> {
    for child in content.clone().rev() {
        let is_name_of_several_words = matches!(child.label, "MPN" | "PN");
        if is_name_of_several_words || child.category(tags).is_some_and(Category::is_noun_or_name) {
            return Some(child);
        }
    }
    let first_noun_phrase = content.clone().find(|child| is_nominal(child.label));
    first_noun_phrase.or_else(|| content.rfind(Child::is_word))
}

/// The first verb phrase, else the first verb, else the first phrase.
fn verbal_head<'a>(mut content: impl Iterator<Item = Child<'a>> + Clone, tags: &Tags) -> Option<Child<'a>> {
    if let Some(verb_phrase) = content.clone().find(|child| child.label == "VP") {
        return Some(verb_phrase);
    }
    let first_verb = content.clone().find(|child| child.category(tags) == Some(Category::Verb));
    first_verb.or_else(|| content.find(|child| !child.is_word()))
}
