//! The markables of a parse.

use super::Parse;
use super::tags::{Category, Tags};
use crate::model::{Column, Document, Draft, Mention, Span};

/// The document with each noun phrase and pronoun as an entity of its own. Nothing without tags and a parse.
pub(crate) fn noun_phrases(document: &Document) -> Option<Draft> {
    let (parse, tags) = (Parse::of(document).filter(|_| document.syntax().has_tags())?, Tags::of(document));
    let heads_phrase = |&node: &u32| {
        let relation = document.syntax().value(Column::RELATION, node);
        let is_inside_noun = || {
            parse.parent(node).is_some_and(|parent| matches!(tags.category(parent), Category::Noun | Category::Name))
        };
        match tags.category(node) {
            // In a flat phrase, only the head has modifiers.
            Category::Noun | Category::Name if relation.is_empty() => {
                !is_inside_noun() || parse.heads_constituent(node)
            }
            Category::Noun | Category::Name => {
                !["compound", "flat", "fixed", "goeswith"].iter().any(|part| relation.starts_with(part))
            }
            Category::Pronoun(_) => !is_inside_noun() || tags.is_possessive(node) || parse.heads_constituent(node),
            _ => false,
        }
    };
    let mut draft = document.without_entities();
    for head in document.text().words().filter(heads_phrase) {
        let mut mention = Mention::new(parse.maximal(&Span::at(head).into(), head), draft.new_entity());
        mention.head = Some(head);
        draft.mentions.push(mention);
    }
    Some(draft)
}
