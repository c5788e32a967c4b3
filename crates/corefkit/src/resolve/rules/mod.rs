//! A deterministic resolver. It reads the mentions once, in text order, and looks back only a bounded way.
//!
//! A mention gets at most two links: one from the structure of its sentence, and one from its form. In "Ida came. The
//! pilot, Ida, waved", the second "Ida" is linked to "The pilot" as an apposition, and to the first by its words.
//! Entities are the closure of all links.

mod linkable;
mod parsed_text;
mod phrases;
mod pronouns;
mod speakers;
mod structure;
mod vocabulary;

use linkable::{GivenMention, LinkableId, LinkableReader, Linkables};
use parsed_text::ParsedText;
use phrases::EarlierPhrases;
use pronouns::EntitiesSoFar;
use speakers::Speakers;
use structure::Structure;

use super::method::{RULE, Rule};
use crate::describe::SideWithParse;
use crate::grammar::{Language, MentionType, Person};
use crate::math::Components;
use crate::model::{EntityId, Mention, MentionId};
use crate::{Choice, Id, IdVec};

/// The entity of every mention, numbered by first mention. Those of `referring` that are linked get a [`RULE`].
pub(super) fn resolve(
    aligned: &SideWithParse,
    referring: &[MentionId],
    mentions: &mut IdVec<MentionId, Mention>,
    language: Option<Language>,
) -> IdVec<MentionId, EntityId> {
    let parsed_side = aligned.parse.as_ref().unwrap_or(&aligned.side);
    let text = ParsedText::new(parsed_side.document());

    // A mention whose words are not known stays alone.
    let mut reader = LinkableReader::new(&text, language);
    let mut linkables = Linkables::new();
    if text.document().text().has_words() {
        for &id in referring {
            if let Some(extent) = parsed_side.document_extent(aligned.side.extent(id)) {
                linkables.push(reader.read(&GivenMention::new(id, &mentions[id], extent)));
            }
        }
    }

    let mut resolver = Resolver::new(&text, &linkables);
    let mut components = Components::new(mentions.len());
    for (id, linkable) in linkables.with_ids() {
        let antecedents = resolver.resolve(id);
        if antecedents.is_empty() {
            continue;
        }
        for antecedent in &antecedents {
            components.join(linkable.mention.number(), linkables[antecedent.linkable].mention.number());
        }
        let rules: Vec<&str> = antecedents.iter().map(|antecedent| antecedent.rule.name()).collect();
        mentions[linkable.mention].detail_mut().attributes.push((RULE.into(), rules.join("+")));
    }
    let (entities, _count) = components.numbered();
    entities.into_iter().map(EntityId::new).collect()
}

/// What a rule linked a mention to. It may come later in the text, as "Ida" does in “I am here,” said Ida.
#[derive(Clone, Copy)]
struct Antecedent {
    rule: Rule,
    linkable: LinkableId,
}

impl Antecedent {
    /// What `rule` found for `anaphor`, unless that is the anaphor itself.
    fn new(anaphor: LinkableId, rule: Rule, found: Option<LinkableId>) -> Option<Self> {
        let linkable = found?;
        (linkable != anaphor).then_some(Self { rule, linkable })
    }
}

/// The order of the rules, and what each remembers.
struct Resolver<'a> {
    linkables: &'a Linkables<'a>,
    structure: Structure<'a>,
    phrases: EarlierPhrases<'a>,
    speakers: Speakers<'a>,
    entities: EntitiesSoFar<'a>,
}

impl<'a> Resolver<'a> {
    fn new(text: &'a ParsedText<'a>, linkables: &'a Linkables<'a>) -> Self {
        Self {
            linkables,
            structure: Structure::new(text, linkables),
            phrases: EarlierPhrases::new(linkables),
            speakers: Speakers::new(text.document(), linkables),
            entities: EntitiesSoFar::new(linkables),
        }
    }

    /// The links of the next linkable in text order.
    fn resolve(&mut self, id: LinkableId) -> Vec<Antecedent> {
        let linkable = &self.linkables[id];
        let by_structure = self.by_structure(id);
        let by_form = if linkable.kind.is_full() {
            match self.by_same_words(id) {
                None if by_structure.is_none() => self.by_similar_words(id),
                found => found,
            }
        } else if linkable.person != Person::Third {
            Antecedent::new(id, Rule::Speaker, self.speakers.resolve(id))
        } else if by_structure.is_none() {
            self.by_pronoun_type(id)
        } else {
            None
        };
        self.entities.add(id, by_form.or(by_structure).map(|antecedent| antecedent.linkable));
        self.phrases.add(id);
        by_structure.into_iter().chain(by_form).collect()
    }

    fn by_structure(&self, id: LinkableId) -> Option<Antecedent> {
        let linkable = &self.linkables[id];
        Antecedent::new(id, Rule::Apposition, self.structure.apposition(linkable))
            .or_else(|| Antecedent::new(id, Rule::Copula, self.structure.copula(linkable)))
    }

    /// The surer rules for a full noun phrase.
    fn by_same_words(&self, id: LinkableId) -> Option<Antecedent> {
        let linkable = &self.linkables[id];
        Antecedent::new(id, Rule::String, self.phrases.same_string(linkable))
            .or_else(|| Antecedent::new(id, Rule::Name, self.phrases.same_name(linkable)))
    }

    /// The less sure rules for a full noun phrase.
    fn by_similar_words(&self, id: LinkableId) -> Option<Antecedent> {
        Antecedent::new(id, Rule::Head, self.phrases.same_head(&self.linkables[id]))
            .or_else(|| Antecedent::new(id, Rule::Description, self.phrases.described_name(id)))
    }

    /// The rules for a pronoun of the third person.
    fn by_pronoun_type(&self, id: LinkableId) -> Option<Antecedent> {
        let pronoun = &self.linkables[id];
        if pronoun.kind == MentionType::Relative {
            return Antecedent::new(id, Rule::Relative, self.structure.modified_by_clause_of(pronoun));
        }
        if pronoun.kind == MentionType::Reflexive
            && let Some(subject) = Antecedent::new(id, Rule::Reflexive, self.structure.subject_above(pronoun.head))
        {
            return Some(subject);
        }
        Antecedent::new(id, Rule::Pronoun, self.entities.most_salient_for(id))
    }
}
