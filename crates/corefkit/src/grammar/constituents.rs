//! Head rules, which turn constituents into dependencies. They know Penn's and the German treebanks' labels.

use super::tags::{Category, Tags};
use crate::model::{NodeId, Phrase, Span};

/// A word or a finished phrase that has no parent yet.
struct Child<'a> {
    /// Empty for a word.
    label: &'a str,
    start: NodeId,
    head: NodeId,
}

/// Each node's parent, and the largest noun phrase that it heads without a coordination.
pub(super) fn dependencies(phrases: &[Phrase], tags: &Tags) -> (Vec<Option<NodeId>>, Vec<Option<Span>>) {
    let count = tags.document.text().node_count();
    let mut parents = vec![None; count as usize];
    let mut projections: Vec<Option<Span>> = vec![None; count as usize];
    let (mut stack, mut next): (Vec<Child>, NodeId) = (Vec::new(), 0);
    for Phrase { label, span } in phrases {
        stack.extend((next..span.end.min(count)).map(|node| Child { label: "", start: node, head: node }));
        next = next.max(span.end);
        let label = label.split(['-', '=']).next().unwrap_or_default();
        let children = stack.split_off(stack.partition_point(|child| child.start < span.start));
        let Some(head) = head_child(label, &children, tags) else { continue };
        children
            .iter()
            .filter(|child| child.head != head.head)
            .for_each(|child| parents[child.head as usize] = Some(head.head));
        let is_whole = head.label.is_empty()
            || projections[head.head as usize].is_some_and(|inner| inner.start == head.start) && is_nominal(head.label);
        // German treebanks have no noun phrase inside a prepositional one.
        let projects = is_nominal(label) || label == "PP" && head.label.is_empty();
        if projects && is_whole && !is_coordination(&children, tags) {
            projections[head.head as usize] = Some(*span);
        }
        stack.push(Child { label, start: span.start, head: head.head });
    }
    (parents, projections)
}

fn is_nominal(label: &str) -> bool {
    matches!(label, "NP" | "NML" | "NX" | "NAC" | "WHNP" | "MPN" | "PN" | "CNP")
}

fn is_coordination(children: &[Child], tags: &Tags) -> bool {
    children.iter().skip(1).any(|child| child.label.is_empty() && tags.category(child.head) == Category::Conjunction)
}

fn head_child<'c>(label: &str, children: &'c [Child<'c>], tags: &Tags) -> Option<&'c Child<'c>> {
    let word_is =
        |child: &Child, wanted: fn(Category) -> bool| child.label.is_empty() && wanted(tags.category(child.head));
    let content = || {
        children.iter().filter(|child| !word_is(child, |is| matches!(is, Category::Punctuation | Category::Adposition)))
    };
    let noun = || {
        content().rfind(|child| {
            word_is(child, |is| matches!(is, Category::Noun | Category::Name)) || matches!(child.label, "MPN" | "PN")
        })
    };
    let phrase = || content().find(|child| is_nominal(child.label));
    let pronoun =
        || content().find(|child| word_is(child, |is| matches!(is, Category::Pronoun(_))) && children.len() > 1);
    let verb = || {
        content()
            .find(|child| child.label == "VP")
            .or(content().find(|child| word_is(child, |is| is == Category::Verb)))
    };
    let chosen = match label {
        "CNP" => content().next(),
        _ if is_nominal(label) || label == "PP" => {
            noun().or_else(phrase).or(content().rfind(|child| child.label.is_empty())).or_else(pronoun)
        }
        _ => verb().or(content().find(|child| !child.label.is_empty())),
    };
    chosen.or(content().next()).or(children.first())
}
