//! The rule for "I", "you" and "we": who speaks, and to whom.

use foldhash::HashMap;

use super::linkable::{Linkable, LinkableId, Linkables, agree};
use crate::grammar::{Class, Number, Person, QuotationId, Speech};

/// Whom a pronoun of the first or second person stands for. Without a quotation, it is in the text itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Voice<'a> {
    /// A speaker or hearer whom the input names.
    Named(&'a str),
    /// Any other "I" or "you".
    Unnamed { person: Person, quotation: Option<QuotationId> },
    /// The "we" of one speaker.
    Group { speaker: &'a str, quotation: Option<QuotationId> },
}

pub(super) struct Speakers<'a> {
    linkables: &'a Linkables<'a>,
    speech: &'a Speech<'a>,
    latest_by_voice: HashMap<Voice<'a>, LinkableId>,
}

impl<'a> Speakers<'a> {
    pub fn new(speech: &'a Speech<'a>, linkables: &'a Linkables<'a>) -> Self {
        Self { linkables, speech, latest_by_voice: HashMap::default() }
    }

    /// The previous pronoun of the same voice, or for the first "I" of a quotation, who is quoted. Remembers this one.
    pub fn resolve(&mut self, id: LinkableId) -> Option<LinkableId> {
        let voice = self.voice(&self.linkables[id]);
        let previous = self.latest_by_voice.insert(voice, id);
        if previous.is_none() && matches!(voice, Voice::Unnamed { person: Person::First, quotation: Some(_) }) {
            return self.find_who_is_quoted(id);
        }
        previous
    }

    fn voice(&self, pronoun: &Linkable) -> Voice<'a> {
        let turn = self.speech.turns[pronoun.sentence];
        let quotation = self.speech.quotations[pronoun.head];
        if pronoun.person == Person::First && pronoun.number == Number::Plural {
            return Voice::Group { speaker: turn.speaker, quotation };
        }
        let name = if pronoun.person == Person::First { turn.speaker } else { turn.hearer() };
        if quotation.is_none() && !name.is_empty() {
            Voice::Named(name)
        } else {
            Voice::Unnamed { person: pronoun.person, quotation }
        }
    }

    /// The first who may be speaking in the rest of the sentence, as in “I am here,” said Ida. Else the nearest before.
    fn find_who_is_quoted(&self, id: LinkableId) -> Option<LinkableId> {
        let linkables = self.linkables;
        let sentence = linkables[id].sentence;
        let rest_of_sentence = id.window_after(linkables).take_while(|&later| linkables[later].sentence == sentence);
        rest_of_sentence.chain(id.window_before()).find(|&other| self.may_be_quoted(&linkables[other]))
    }

    /// One person who is a subject outside any quotation.
    fn may_be_quoted(&self, linkable: &Linkable) -> bool {
        linkable.relation == "nsubj"
            && self.speech.quotations[linkable.head].is_none()
            && agree(linkable.class, Class::Person)
            && linkable.number != Number::Plural
    }
}
