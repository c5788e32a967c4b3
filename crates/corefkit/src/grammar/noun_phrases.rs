//! The markables of a parse.

use super::parse::Parse;
use super::tags::{Category, Tags};
use crate::model::{Column, Document, Draft, Mention, NodeId, Span};

/// The relations of a noun that is only a part of a longer name or compound.
const PART_RELATIONS: [&str; 4] = ["compound", "flat", "fixed", "goeswith"];

/// A noun with its modifiers, or a pronoun.
pub(crate) struct NounPhrase {
    pub span: Span,
    pub head: NodeId,
}

/// In the order of their heads. Nothing without tags and a parse.
pub(crate) fn find_noun_phrases(document: &Document) -> Option<Vec<NounPhrase>> {
    if !document.syntax().has_tags() {
        return None;
    }
    let parse = Parse::of(document)?;
    let tags = Tags::new(document);
    let mut phrases = Vec::new();
    for head in document.text().words() {
        if heads_noun_phrase(head, document, &tags, &parse) {
            phrases.push(NounPhrase { span: parse.maximal(&Span::of_node(head).into(), head), head });
        }
    }
    Some(phrases)
}

/// The document with each of those as an entity of its own.
pub(crate) fn noun_phrases(document: &Document) -> Option<Draft> {
    let phrases = find_noun_phrases(document)?;
    let mut draft = document.without_entities();
    for phrase in phrases {
        let mut mention = Mention::new(phrase.span, draft.new_entity());
        mention.head = Some(phrase.head);
        draft.mentions.push(mention);
    }
    Some(draft)
}

fn heads_noun_phrase(word: NodeId, document: &Document, tags: &Tags, parse: &Parse) -> bool {
    match tags.category(word) {
        Category::Noun | Category::Name => {
            let relation = document.syntax().value(Column::RELATION, word);
            if relation.is_empty() {
                stands_apart(word, tags, parse)
            } else {
                !PART_RELATIONS.iter().any(|part| relation.starts_with(part))
            }
        }
        // Of the determiners of a noun, only possessives refer.
        Category::Pronoun(_) => stands_apart(word, tags, parse) || tags.is_possessive(word),
        _ => false,
    }
}

/// Whether a word is more than a part of another noun's phrase, as "the" and "bus" are in "the bus station".
fn stands_apart(word: NodeId, tags: &Tags, parse: &Parse) -> bool {
    let depends_on_noun = parse.parent(word).is_some_and(|parent| tags.category(parent).is_noun_or_name());
    !depends_on_noun || parse.heads_constituent(word)
}
