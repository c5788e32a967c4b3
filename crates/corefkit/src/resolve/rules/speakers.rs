//! The rule for "I", "you" and "we": who speaks, and to whom.

use foldhash::HashMap;

use super::linkable::{Linkable, LinkableId, Linkables, agree};
use crate::grammar::{Class, Number, Person};
use crate::id::id_type;
use crate::model::{Document, NodeId, Text};
use crate::{Id, IdVec};

id_type! {
    /// A stretch of text in quotation marks.
    struct QuotationId;
}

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
    /// One for each sentence.
    turns: Vec<Turn<'a>>,
    quotations: IdVec<NodeId, Option<QuotationId>>,
    latest_by_voice: HashMap<Voice<'a>, LinkableId>,
}

impl<'a> Speakers<'a> {
    pub fn new(document: &'a Document, linkables: &'a Linkables<'a>) -> Self {
        Self {
            linkables,
            turns: find_turns(document),
            quotations: find_quotations(document.text()),
            latest_by_voice: HashMap::default(),
        }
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
        let turn = self.turns[pronoun.sentence];
        let quotation = self.quotations[pronoun.head];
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
            && self.quotations[linkable.head].is_none()
            && agree(linkable.class, Class::Person)
            && linkable.number != Number::Plural
    }
}

/// Who says a sentence. A name that is not known is empty.
#[derive(Clone, Copy, Default)]
struct Turn<'a> {
    speaker: &'a str,
    addressee: &'a str,
    /// Who spoke before this speaker began.
    previous_speaker: &'a str,
}

impl<'a> Turn<'a> {
    /// Without an addressee, a speaker is taken to answer the previous one.
    fn hearer(&self) -> &'a str {
        if self.addressee.is_empty() { self.previous_speaker } else { self.addressee }
    }
}

/// The turn of each sentence, from CoNLL-U's comments or the column `speaker`.
fn find_turns(document: &Document) -> Vec<Turn<'_>> {
    let mut turns = Vec::new();
    let mut last = Turn::default();
    for sentence in document.text().sentences() {
        let first = sentence.first();
        let speaker = comment(document, first, "speaker").unwrap_or_else(|| document.syntax().value("speaker", first));
        let addressee = comment(document, first, "addressee").unwrap_or("");
        let has_changed = !last.speaker.is_empty() && speaker != last.speaker;
        let previous_speaker = if has_changed { last.speaker } else { last.previous_speaker };
        last = Turn { speaker, addressee, previous_speaker };
        turns.push(last);
    }
    turns
}

/// The value in a line `# name = value` just before `node`.
fn comment<'a>(document: &'a Document, node: NodeId, name: &str) -> Option<&'a str> {
    let original = document.syntax().original.as_ref()?;
    let text_before = original.pieces.get(node.index())?;
    text_before.lines().find_map(|line| line.strip_prefix("# ")?.strip_prefix(name)?.strip_prefix(" = "))
}

enum QuotationMark {
    Opening,
    Closing,
}

/// The quotation that each node is in. They do not nest, and the marks themselves are outside.
fn find_quotations(text: &Text) -> IdVec<NodeId, Option<QuotationId>> {
    let mut quotations = IdVec::with_capacity(text.nodes().len());
    let mut open = None;
    let mut unused = QuotationId::new(0);
    for node in text.nodes() {
        let Some(mark) = quotation_mark(text, node, open) else {
            quotations.push(open);
            continue;
        };
        quotations.push(None);
        match mark {
            QuotationMark::Opening => {
                open = Some(unused);
                unused = unused.next();
            }
            QuotationMark::Closing => open = None,
        }
    }
    quotations
}

fn quotation_mark(text: &Text, node: NodeId, open: Option<QuotationId>) -> Option<QuotationMark> {
    match text.word(node) {
        // The English opening mark is the German closing one.
        "“" if open.is_some() && follows_end_of_clause(text, node) => Some(QuotationMark::Closing),
        "\"" if open.is_some() => Some(QuotationMark::Closing),
        "“" | "„" | "«" | "``" | "\"" => Some(QuotationMark::Opening),
        "”" | "»" | "''" => Some(QuotationMark::Closing),
        _ => None,
    }
}

fn follows_end_of_clause(text: &Text, node: NodeId) -> bool {
    node.previous().is_some_and(|previous| text.word(previous).ends_with(['.', ',', '!', '?']))
}
