//! What an entity is called until a person names it: its commonest name, or else its first phrase.

use std::cmp::Reverse;
use std::collections::HashMap;

use corefkit::Choice;
use corefkit::grammar::Language;

use super::Annotation;
use super::parts::{EntityKey, Referent};
use crate::prose::{Passage, Prose, ZERO};

/// A name has at most so many words, and so has a phrase that is handy as one.
const MOST_WORDS: usize = 5;

/// How well some words can stand for an entity, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fitness {
    Name,
    Phrase,
    LongPhrase,
    ShortWord,
    Pronoun,
    Zero,
}

/// The mentions of one entity that have the same words.
struct Form<'a> {
    first: &'a Passage,
    count: usize,
}

pub fn entity_name(entity: EntityKey, annotation: &Annotation, prose: &Prose) -> String {
    if let Some(name) = annotation.tables().entity(entity).and_then(|entity| entity.name.clone()) {
        return name;
    }
    let mut forms: HashMap<&str, Form> = HashMap::new();
    let mut lost_words = None;
    for (_, mention) in annotation.mentions_of(Referent::Entity(entity)) {
        if let Some(lost) = &mention.lost {
            lost_words = Some(&lost.quote);
            continue;
        }
        let passage = &mention.passage;
        let form = forms.entry(prose.text.slice(passage.hull())).or_insert(Form { first: passage, count: 0 });
        form.first = form.first.min(passage);
        form.count += 1;
    }
    let best = forms.iter().min_by_key(|&(words, form)| {
        // Only its place in a sentence gives a capital to a word that also comes without.
        let is_ever_small = forms.contains_key(words.to_lowercase().as_str());
        let fitness = fitness(words, is_ever_small);
        let count = if fitness == Fitness::Name { form.count } else { 0 };
        (fitness, Reverse(count), form.first)
    });
    match (best, lost_words) {
        // The words after it tell one zero from another.
        (Some((&ZERO, form)), _) => prose.quote(&prose.with_next_words(form.first.hull(), 2).into()),
        (Some((_, form)), _) => prose.quote(form.first),
        (None, Some(words)) => words.clone(),
        (None, None) => "an entity without mentions".into(),
    }
}

fn fitness(words: &str, is_ever_small: bool) -> Fitness {
    if words == ZERO {
        return Fitness::Zero;
    }
    if Language::ALL.iter().any(|language| language.is_pronoun(words)) {
        return Fitness::Pronoun;
    }
    if words.split_whitespace().count() > MOST_WORDS {
        return Fitness::LongPhrase;
    }
    let last_word = words.rsplit(' ').next().unwrap_or(words);
    let has_capitals = words.starts_with(char::is_uppercase) && last_word.starts_with(char::is_uppercase);
    if has_capitals && !is_ever_small {
        return Fitness::Name;
    }
    // In a language without a list, such a word is probably a pronoun. A Chinese character counts as three letters.
    let letters: usize = words.chars().map(|character| if character >= '\u{2e80}' { 3 } else { 1 }).sum();
    if letters <= 3 { Fitness::ShortWord } else { Fitness::Phrase }
}
