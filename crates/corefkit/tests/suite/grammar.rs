//! Mention type, number and semantic class.

use corefkit::align::{Wanted, align_tokens, describe};
use corefkit::grammar::Language;
use corefkit::{Corpus, Log, ReadOptions};

use crate::support::*;

fn profiles(corpus: &Corpus, language: Option<Language>) -> Vec<String> {
    let mut sides = align_tokens(&[&corpus.documents[0]], &mut Log::default()).unwrap();
    describe(&mut sides, None, Wanted { profiles: true, language, ..Wanted::default() });
    let profiles = sides[0].mentions().map(|id| sides[0].traits(id).profile);
    profiles
        .map(|profile| format!("{} {} {}", profile.kind, profile.number, profile.class).replace(" unknown", ""))
        .collect()
}

#[test]
fn from_universal_tags_and_attributes() {
    let corpus = read(conllu(
        "1 Ida PROPN Number=Sing 4 nsubj (e1-person(e2-person)\n2 and CCONJ _ 3 cc _\n3 cats NOUN Number=Plur 1 conj (e3-animal)e1)\n\
         4 wash VERB _ 0 root _\n5 themselves PRON Number=Plur|PronType=Prs|Reflex=Yes 4 obj (e1)\n5.1 _ _ _ 4:obl _ (e4-abstract)",
    ));
    assert_eq!(
        profiles(&corpus, None),
        ["name pl PER", "name sg PER", "nominal pl OBJ", "reflexive pl PER", "zero OTHER"]
    );
}

#[test]
fn from_penn_tags_and_a_column_of_names() {
    let text = "a 0 0 Acme NNP (S(NP* (ORG* (1\na 0 1 Inc. NNP *) *) 1)\na 0 2 sold VBD (VP* * -\na 0 3 its PRP$ (NP* * (2|(1)\na 0 4 mills NNS *))) * 2)\n";
    let corpus =
        read_with(text, &with(|options: &mut ReadOptions| options.columns = "class=7".parse().unwrap())).unwrap();
    assert_eq!(profiles(&corpus, None), ["name sg ORG", "nominal pl", "pronoun sg ORG"]);
}

#[test]
fn from_stts_tags_and_a_column_of_numbers() {
    let text = "a 0 0 der ART (NP* sg (1\na 0 1 Mann NN * sg -\na 0 2 der PRELS (S* sg (1)\na 0 3 sich PRF * - (1)\na 0 4 irrt VVFIN *)) sg 1)\n";
    let corpus =
        read_with(text, &with(|options: &mut ReadOptions| options.columns = "number=7".parse().unwrap())).unwrap();
    assert_eq!(profiles(&corpus, None), ["nominal sg", "relative sg", "reflexive sg"]);
    assert_eq!(profiles(&read(text), None), ["nominal", "relative", "reflexive"]);
}

#[test]
fn from_pronoun_lists() {
    assert_eq!(profiles(&marked("[a They] left [b the US]"), None), ["unknown", "unknown"]);
    assert_eq!(profiles(&marked("[a They] left [b the US]"), Some(Language::English)), ["pronoun pl", "name"]);
    assert_eq!(profiles(&marked("[a Er] sah [b den Hund]"), Some(Language::German)), ["pronoun sg", "nominal"]);
    assert_eq!(profiles(&marked("[a celle-ci] , [b qu’] on voit"), Some(Language::French)), ["pronoun sg", "relative"]);
}
