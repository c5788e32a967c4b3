//! The rules that link a name or another full noun phrase to an earlier one.

use foldhash::HashMap;

use super::linkable::{Determiner, Linkable, LinkableId, Linkables, agree};
use super::vocabulary::SpellingId;
use crate::grammar::{Class, MentionType, Number};
use crate::math::Key;

/// How many of the latest phrases with the same head or name are tried.
const TRIED: usize = 12;

/// An antecedent is recent if it is at most this many sentences back.
const RECENT: usize = 2;

/// What phrases must share to be the same string.
#[derive(PartialEq, Eq, Hash)]
struct PhraseKey<'a> {
    words: &'a [SpellingId],
    label: Option<Key>,
}

impl<'a> PhraseKey<'a> {
    fn new(phrase: &'a Linkable) -> Self {
        Self { words: &phrase.words, label: phrase.label }
    }
}

/// The full noun phrases so far. Each list is in text order.
pub(super) struct EarlierPhrases<'a> {
    linkables: &'a Linkables<'a>,
    latest_by_key: HashMap<PhraseKey<'a>, LinkableId>,
    by_lemma: HashMap<SpellingId, Vec<LinkableId>>,
    by_part_of_name: HashMap<SpellingId, Vec<LinkableId>>,
}

impl<'a> EarlierPhrases<'a> {
    pub fn new(linkables: &'a Linkables<'a>) -> Self {
        Self {
            linkables,
            latest_by_key: HashMap::default(),
            by_lemma: HashMap::default(),
            by_part_of_name: HashMap::default(),
        }
    }

    /// Remembers a linkable, if it is a full noun phrase.
    pub fn add(&mut self, id: LinkableId) {
        let phrase = &self.linkables[id];
        if !phrase.kind.is_full() || phrase.is_clause {
            return;
        }
        self.latest_by_key.insert(PhraseKey::new(phrase), id);
        self.by_lemma.entry(phrase.lemma).or_default().push(id);
        for &part in &phrase.names {
            self.by_part_of_name.entry(part).or_default().push(id);
        }
    }

    /// The latest phrase with the same words: "a red plane" for "the red plane".
    pub fn same_string(&self, anaphor: &Linkable) -> Option<LinkableId> {
        // "A plane" is another plane each time.
        let is_new = anaphor.determiner == Determiner::Indefinite && anaphor.words.len() < 2;
        if is_new || anaphor.is_clause || anaphor.words.is_empty() {
            return None;
        }
        let latest = *self.latest_by_key.get(&PhraseKey::new(anaphor))?;
        anaphor.may_corefer_with(&self.linkables[latest]).then_some(latest)
    }

    /// The latest name that this one is part of: "Ida Berg" for "Berg". Of people, the longer may also come second.
    pub fn same_name(&self, anaphor: &Linkable) -> Option<LinkableId> {
        let mut latest = None;
        for part in &anaphor.names {
            let Some(names) = self.by_part_of_name.get(part) else { continue };
            let found = names.iter().rev().take(TRIED).find(|&&name| names_match(anaphor, &self.linkables[name]));
            latest = latest.max(found.copied());
        }
        latest
    }

    /// The latest phrase with the same head whose modifiers fit: "red planes" for "the planes".
    pub fn same_head(&self, anaphor: &Linkable) -> Option<LinkableId> {
        if anaphor.is_clause {
            return None;
        }
        let mut tried = self.by_lemma.get(&anaphor.lemma)?.iter().copied().rev().take(TRIED);
        tried.find(|&phrase| heads_match(anaphor, &self.linkables[phrase]))
    }

    /// For a short definite description of a person or an organisation, a name in the sentences just before.
    pub fn described_name(&self, id: LinkableId) -> Option<LinkableId> {
        let anaphor = &self.linkables[id];
        let is_short_description = anaphor.kind == MentionType::Nominal
            && anaphor.determiner == Determiner::Definite
            && anaphor.words.len() == 1;
        let can_have_name =
            matches!(anaphor.class, Class::Person | Class::Organisation) && anaphor.number != Number::Plural;
        if !is_short_description || !can_have_name {
            return None;
        }
        for earlier_id in id.window_before() {
            let earlier = &self.linkables[earlier_id];
            if earlier.sentence + RECENT < anaphor.sentence {
                break;
            }
            if earlier.sentence < anaphor.sentence
                && earlier.kind == MentionType::Name
                && earlier.class == anaphor.class
                && earlier.number == anaphor.number
                && anaphor.may_corefer_with(earlier)
            {
                return Some(earlier_id);
            }
        }
        None
    }
}

fn names_match(anaphor: &Linkable, earlier: &Linkable) -> bool {
    anaphor.may_corefer_with(earlier)
        && anaphor.number == earlier.number
        && (is_part_of_name(anaphor, earlier) || (anaphor.class == Class::Person && is_part_of_name(earlier, anaphor)))
}

fn is_part_of_name(part: &Linkable, whole: &Linkable) -> bool {
    is_subset(&part.names, &whole.names) && has_no_new_modifier(part, whole)
}

/// For two phrases whose heads have the same lemma.
fn heads_match(anaphor: &Linkable, earlier: &Linkable) -> bool {
    // A mention that begins earlier may still have its head in a later sentence.
    let Some(sentences_back) = anaphor.sentence.checked_sub(earlier.sentence) else { return false };
    let modifiers_fit = match anaphor.determiner {
        // "The red plane" may add to "a plane" that is recent.
        Determiner::Definite => {
            has_no_new_modifier(anaphor, earlier) || (earlier.modifiers.is_empty() && sentences_back <= RECENT)
        }
        Determiner::Absent => has_no_new_modifier(anaphor, earlier) && has_no_new_modifier(earlier, anaphor),
        Determiner::Indefinite => false,
    };
    modifiers_fit && anaphor.may_corefer_with(earlier) && agree(anaphor.number, earlier.number)
}

/// Whether every modifier of `phrase` is a word of `other`.
fn has_no_new_modifier(phrase: &Linkable, other: &Linkable) -> bool {
    is_subset(&phrase.modifiers, &other.words)
}

fn is_subset(few: &[SpellingId], many: &[SpellingId]) -> bool {
    few.iter().all(|word| many.contains(word))
}
