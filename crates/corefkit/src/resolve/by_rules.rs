//! The entities that the links of the rules make.

use super::method::RULE;
use super::output::with_entities;
use crate::describe::SideWithParse;
use crate::grammar::Language;
use crate::math::Components;
use crate::model::{Draft, EntityId};
use crate::rules::Rules;
use crate::{Choice, Id, IdVec};

/// The document with those entities. Each mention that a rule links gets the attribute [`RULE`].
pub(super) fn resolve(aligned: &SideWithParse, language: Option<Language>) -> Draft {
    let document = aligned.side.document();
    let parsed = aligned.parsed_document();
    if !parsed.text().has_words() {
        return with_entities(document, &IdVec::filled(None, document.mentions().len()));
    }
    let (ids, given) = aligned.given_mentions();
    let rules = Rules::new(parsed, language);
    let links = rules.link(&rules.read(&given));

    let mut components = Components::new(document.mentions().len());
    for (anaphor, antecedents) in ids.iter().zip(&links) {
        for antecedent in antecedents {
            components.join(anaphor.number(), ids[antecedent.linkable.index()].number());
        }
    }
    let (entities, _count) = components.numbered();
    let mut draft = with_entities(document, &entities.into_iter().map(|entity| Some(EntityId::new(entity))).collect());
    for (&anaphor, antecedents) in ids.iter().zip(&links) {
        if !antecedents.is_empty() {
            let names: Vec<&str> = antecedents.iter().map(|antecedent| antecedent.rule.name()).collect();
            draft.mentions[anaphor].detail_mut().attributes.push((RULE.into(), names.join("+")));
        }
    }
    draft
}
