//! A deterministic resolver. It reads the mentions once, in text order, and looks back only a bounded way.
//!
//! A mention gets at most two links: one from the structure of its sentence, and one from its form. In "Ida came. The
//! pilot, Ida, waved", the second "Ida" is linked to "The pilot" as an apposition, and to the first by its words.
//! Entities are the closure of all links.

mod linkable;
mod parsed_text;
mod phrases;
mod pronouns;
mod rule;
mod speakers;
mod structure;
mod vocabulary;

pub(crate) use linkable::{Determiner, GivenMention, Linkable, LinkableId, Linkables};
pub use rule::Rule;

use linkable::LinkableReader;
use parsed_text::ParsedText;
use phrases::EarlierPhrases;
use pronouns::EntitiesSoFar;
use speakers::Speakers;
use structure::Structure;

use crate::grammar::{Language, MentionType, Person, Speech};
use crate::{Document, IdVec};

/// The rules, ready for one text.
pub(crate) struct Rules<'a> {
    pub text: ParsedText<'a>,
    pub speech: Speech<'a>,
    pub language: Option<Language>,
}

impl<'a> Rules<'a> {
    /// Of `document`, only the words, the tags and the parse are used.
    pub fn new(document: &'a Document, language: Option<Language>) -> Self {
        Self { text: ParsedText::new(document), speech: Speech::of(document), language }
    }

    /// What the rules need to know of `mentions`, which must be in text order.
    pub fn read(&self, mentions: &[GivenMention]) -> Linkables<'_> {
        let mut reader = LinkableReader::new(&self.text, self.language);
        mentions.iter().map(|mention| reader.read(mention)).collect()
    }

    /// The links of each linkable.
    pub fn link(&self, linkables: &Linkables) -> IdVec<LinkableId, Vec<Antecedent>> {
        let mut resolver = Resolver::new(self, linkables);
        linkables.ids().map(|id| resolver.resolve(id)).collect()
    }
}

/// What a rule linked a mention to. It may come later in the text, as "Ida" does in “I am here,” said Ida.
#[derive(Clone, Copy)]
pub(crate) struct Antecedent {
    pub rule: Rule,
    pub linkable: LinkableId,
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
    fn new(rules: &'a Rules<'a>, linkables: &'a Linkables<'a>) -> Self {
        Self {
            linkables,
            structure: Structure::new(&rules.text, linkables),
            phrases: EarlierPhrases::new(linkables),
            speakers: Speakers::new(&rules.speech, linkables),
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
