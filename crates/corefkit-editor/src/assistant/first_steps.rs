//! What makes suggestions useful before a person has marked anything.

use corefkit::grammar::Language;
use corefkit::learn::{Learner, OpenText};
use corefkit::{Choice, Document, Format, Input, ReadOptions};

/// A short story with its entities, in CRAC's notation. It was written and labelled by a language model.
const PRIMER: &str = include_str!("primer.txt");

/// A language is guessed from so many words, and only if its pronouns are one in so many of them.
const WORDS_SAMPLED: usize = 2000;
const WORDS_PER_PRONOUN: usize = 20;

/// Shows `learner` what holds in most projects: that names and pronouns are mentions, that the same name means the same
/// entity, and that a pronoun looks back. It is so little that a page of a person's own work outweighs it.
pub fn prime(learner: &mut Learner, language: Option<Language>) {
    let mut options = ReadOptions::default();
    options.format = Some(Format::Crac);
    // In this notation, a line is a document.
    let input = Input::bytes("primer", PRIMER.replace('\n', " "));
    let corpus = corefkit::read(&input, &options, &()).expect("the primer is well formed");
    // Where no pronouns are listed, it must not learn to lean on the list.
    let primer_language = language.map(|_| Language::English);
    let text = OpenText::new(&corpus.documents[0], None, primer_language).expect("the primer has words");
    learner.study(&[text], &()).expect("nothing cancels it");
}

/// The language whose pronouns are commonest in `documents`, if they are common. A wrong guess only makes the first
/// suggestions worse.
pub fn guess_language(documents: &[Document]) -> Option<Language> {
    let all_words =
        documents.iter().flat_map(|document| document.text().words().map(|node| document.text().word(node)));
    let words: Vec<&str> = all_words.take(WORDS_SAMPLED).collect();
    let counts = Language::ALL.iter().map(|&language| {
        let count = words.iter().filter(|word| language.is_pronoun(word)).count();
        (language, count)
    });
    let (language, count) = counts.max_by_key(|&(_, count)| count)?;
    (count > 0 && count * WORDS_PER_PRONOUN >= words.len()).then_some(language)
}
