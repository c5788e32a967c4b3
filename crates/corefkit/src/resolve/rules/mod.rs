//! A deterministic resolver. It reads the mentions once, in text order, and looks back only a bounded way.
//!
//! A mention gets at most two links: one from the structure of its sentence, and one from its form. In "Ida came. The
//! pilot, Ida, waved", the second "Ida" is linked to "The pilot" as an apposition, and to the first by its words.
//! Entities are the closure of all links.

mod markable;
mod parsed_text;
mod phrases;
mod pronouns;
mod speakers;
mod structure;
mod vocabulary;

use markable::{GivenMention, MarkableId, MarkableReader, Markables};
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
    let mut reader = MarkableReader::new(&text, language);
    let mut markables = Markables::new();
    if text.document().text().has_words() {
        for &id in referring {
            if let Some(extent) = parsed_side.document_extent(aligned.side.extent(id)) {
                markables.push(reader.read(&GivenMention::new(id, &mentions[id], extent)));
            }
        }
    }

    let mut resolver = Resolver::new(&text, &markables);
    let mut components = Components::new(mentions.len());
    for (id, markable) in markables.with_ids() {
        let antecedents = resolver.resolve(id);
        if antecedents.is_empty() {
            continue;
        }
        for antecedent in &antecedents {
            components.join(markable.mention.number(), markables[antecedent.markable].mention.number());
        }
        let rules: Vec<&str> = antecedents.iter().map(|antecedent| antecedent.rule.name()).collect();
        mentions[markable.mention].detail_mut().attributes.push((RULE.into(), rules.join("+")));
    }
    let (entities, _count) = components.numbered();
    entities.into_iter().map(EntityId::new).collect()
}

/// What a rule linked a mention to. It may come later in the text, as "Ida" does in “I am here,” said Ida.
#[derive(Clone, Copy)]
struct Antecedent {
    rule: Rule,
    markable: MarkableId,
}

impl Antecedent {
    /// What `rule` found for `anaphor`, unless that is the anaphor itself.
    fn new(anaphor: MarkableId, rule: Rule, found: Option<MarkableId>) -> Option<Self> {
        let markable = found?;
        (markable != anaphor).then_some(Self { rule, markable })
    }
}

/// The order of the rules, and what each remembers.
struct Resolver<'a> {
    markables: &'a Markables<'a>,
    structure: Structure<'a>,
    phrases: EarlierPhrases<'a>,
    speakers: Speakers<'a>,
    entities: EntitiesSoFar<'a>,
}

impl<'a> Resolver<'a> {
    fn new(text: &'a ParsedText<'a>, markables: &'a Markables<'a>) -> Self {
        Self {
            markables,
            structure: Structure::new(text, markables),
            phrases: EarlierPhrases::new(markables),
            speakers: Speakers::new(text.document(), markables),
            entities: EntitiesSoFar::new(markables),
        }
    }

    /// The links of the next markable in text order.
    fn resolve(&mut self, id: MarkableId) -> Vec<Antecedent> {
        let markable = &self.markables[id];
        let by_structure = self.by_structure(id);
        let by_form = if markable.kind.is_full() {
            match self.by_same_words(id) {
                None if by_structure.is_none() => self.by_similar_words(id),
                found => found,
            }
        } else if markable.person != Person::Third {
            Antecedent::new(id, Rule::Speaker, self.speakers.resolve(id))
        } else if by_structure.is_none() {
            self.by_pronoun_type(id)
        } else {
            None
        };
        self.entities.add(id, by_form.or(by_structure).map(|antecedent| antecedent.markable));
        self.phrases.add(id);
        by_structure.into_iter().chain(by_form).collect()
    }

    fn by_structure(&self, id: MarkableId) -> Option<Antecedent> {
        let markable = &self.markables[id];
        Antecedent::new(id, Rule::Apposition, self.structure.apposition(markable))
            .or_else(|| Antecedent::new(id, Rule::Copula, self.structure.copula(markable)))
    }

    /// The surer rules for a full noun phrase.
    fn by_same_words(&self, id: MarkableId) -> Option<Antecedent> {
        let markable = &self.markables[id];
        Antecedent::new(id, Rule::String, self.phrases.same_string(markable))
            .or_else(|| Antecedent::new(id, Rule::Name, self.phrases.same_name(markable)))
    }

    /// The less sure rules for a full noun phrase.
    fn by_similar_words(&self, id: MarkableId) -> Option<Antecedent> {
        Antecedent::new(id, Rule::Head, self.phrases.same_head(&self.markables[id]))
            .or_else(|| Antecedent::new(id, Rule::Description, self.phrases.described_name(id)))
    }

    /// The rules for a pronoun of the third person.
    fn by_pronoun_type(&self, id: MarkableId) -> Option<Antecedent> {
        let pronoun = &self.markables[id];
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
