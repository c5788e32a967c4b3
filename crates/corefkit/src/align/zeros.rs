//! How alike two zeros are, by their dependencies.
//!
//! A zero has no words, and two annotators may put it at different places of a sentence. What identifies it is what it
//! depends on, as "the subject of *came*".

use super::linking::MentionPair;
use super::partition::ScoredMentionId;
use super::scored::{ScoredMentions, with_equal_values};
use crate::Both;
use crate::model::NodeId;

/// As in corefud-scorer, parents with their relations count this many times as much as the bare parents.
const RELATION_WEIGHT: f64 = 10.0;

/// What a zero depends on, in the shared coordinates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Parent {
    Node(NodeId),
    /// The root of the sentence that begins with this word.
    RootOf(NodeId),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Attachment<'a> {
    parent: Parent,
    relation: &'a str,
}

/// The pairs of zeros that have a parent in common, in order.
pub(super) fn with_common_parent(scored: Both<ScoredMentions>) -> Vec<MentionPair> {
    let mut pairs = with_equal_values(scored.map(zeros_by_parent));
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

pub(super) fn similarity(scored: Both<ScoredMentions>, zeros: MentionPair) -> f64 {
    let key = attachments(scored.key, zeros.key);
    let response = attachments(scored.response, zeros.response);
    RELATION_WEIGHT * dice(&key, &response) + dice(&distinct_parents(&key), &distinct_parents(&response))
}

fn zeros_by_parent(scored: ScoredMentions) -> Vec<(Parent, ScoredMentionId)> {
    let mut listed = Vec::new();
    for mention in scored.ids() {
        if scored.traits(mention).is_zero {
            for attachment in attachments(scored, mention) {
                listed.push((attachment.parent, mention));
            }
        }
    }
    listed
}

/// Those of a zero's head, sorted and each once. A parent that is not in the shared text is left out.
fn attachments<'a>(scored: ScoredMentions<'a>, zero: ScoredMentionId) -> Vec<Attachment<'a>> {
    let side = scored.side;
    let text = side.document().text();
    let mention = side.document().mention(scored.mentions[zero]);
    let head = mention.head.unwrap_or(mention.extent.span().first());
    let Some(empty_node) = text.empty_node(head) else { return Vec::new() };
    let mut attachments = Vec::new();
    for dependency in &empty_node.dependencies {
        let parent = match dependency.parent {
            Some(node) => side.shared_node(node).map(Parent::Node),
            None => {
                let sentence = text.sentence(text.sentence_of(head));
                let first_word = sentence.nodes().find(|&node| text.empty_node(node).is_none());
                first_word.and_then(|word| side.shared_node(word)).map(Parent::RootOf)
            }
        };
        if let Some(parent) = parent {
            attachments.push(Attachment { parent, relation: &dependency.relation });
        }
    }
    attachments.sort_unstable();
    attachments.dedup();
    attachments
}

fn distinct_parents(sorted: &[Attachment]) -> Vec<Parent> {
    let mut parents: Vec<Parent> = sorted.iter().map(|attachment| attachment.parent).collect();
    parents.dedup();
    parents
}

/// The Dice coefficient of two sorted sets.
fn dice<T: Ord>(first: &[T], second: &[T]) -> f64 {
    let shared = first.iter().filter(|item| second.binary_search(item).is_ok()).count();
    2.0 * shared as f64 / (first.len() + second.len()) as f64
}
