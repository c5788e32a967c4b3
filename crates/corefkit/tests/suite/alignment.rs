//! Pairing documents and tokens.

use corefkit::align::{align_tokens, pair_documents};
use corefkit::{Code, Corpus, Log, Measure, Settings};
use proptest::prelude::*;

use crate::support::*;

const KEY: &str = "[a Noor] could n't find [b the old map] , so [a she] drew [b it] again";

/// Mention F1 and the warnings.
fn against_key(response: &str) -> (f64, Vec<Code>) {
    let scoring = score(&marked(KEY), &marked(response));
    (value(&scoring, Measure::Mentions), codes(&scoring.warnings))
}

#[test]
fn another_tokenisation_or_case_costs_nothing() {
    assert_eq!(against_key("[a No or] couldn't find [b THE old map] ,so [a she] drew [b it] again"), (1.0, vec![]));
    assert_eq!(against_key("[a Noor] couldn 't find [b the oldmap] , so [a she] drew [b it] a gain"), (1.0, vec![]));
}

#[test]
fn accents_may_be_encoded_either_way() {
    assert_eq!(score(&marked("[a Zoë] left"), &marked("[a Zoe\u{308}] left")).warnings, []);
}

#[test]
fn respelled_words_pair_by_position() {
    assert_eq!(against_key(&KEY.replace("map", "chart").replace("drew", "x")), (1.0, vec![Code::Spelling]));
}

#[test]
fn what_one_side_lacks_does_not_count_inside_a_mention() {
    let drifted = "well [a Noor] could n't find [b the map \"] , so [a she] drew [b it] again soon";
    assert_eq!(against_key(drifted), (1.0, vec![Code::TextDiffers]));
}

#[test]
fn a_mention_with_nothing_left_is_unmatched() {
    assert_eq!(against_key("[a Noor] could n't find [b the old map] , so drew [b it] again [a yup] yup").0, 0.75);
}

#[test]
fn another_text_is_refused() {
    let other = marked("[a Rain] fell all day on [b the hills]");
    assert_eq!(problem(corefkit::score(&marked(KEY), &other, &Settings::default(), &())).code, Code::TextDiffers);
}

#[test]
fn a_side_without_words_is_checked_against_the_others_length() {
    let response = read(r#"{"doc_key": "story", "clusters": [[[0, 0], [12, 13]]]}"#);
    assert_eq!(problem(corefkit::score(&marked(KEY), &response, &Settings::default(), &())).code, Code::Span);
    let scoring =
        corefkit::score(&marked(KEY), &response, &with(|settings: &mut Settings| settings.repair = true), &()).unwrap();
    assert_eq!((scoring.dropped, scoring.response.mentions), (1, 1));
}

#[test]
fn annotations_share_coordinates_where_the_first_has_no_text() {
    let documents = ["[a Noor] left", "[a Noor] left , and [a she] ran", "[a Noor] left,and [a she] ran"]
        .map(|text| document("a", text));
    let sides = align_tokens(&documents.each_ref(), &mut Log::default()).unwrap();
    assert_eq!(sides[0].extent(0), sides[2].extent(0));
    assert_eq!(sides[1].extent(1), sides[2].extent(1));
}

/// For each of the first input's documents, the name of its partner.
fn partners(inputs: [&Corpus; 2]) -> (Vec<String>, Vec<Code>) {
    let mut log = Log::default();
    let groups = pair_documents(&inputs, &mut log).unwrap();
    let names = groups
        .iter()
        .filter(|group| group[0].is_some())
        .map(|group| group[1].map_or("-".into(), |partner| partner.name.text.clone()));
    (names.collect(), codes(&log.warnings))
}

#[test]
fn documents_pair_by_name_then_by_text() {
    let side = |documents: &[(&str, &str)]| corpus(documents.iter().map(|(name, text)| document(name, text)));
    let key = side(&[("(a); part 000", "x"), ("(a); part 001", "x"), ("b", "x"), ("c", "The end"), ("d", "y")]);
    let response = side(&[("e", "the  END"), ("b_0", "x"), ("a_1", "x"), ("a", "x")]);
    assert_eq!(partners([&key, &response]).0, ["a", "a_1", "b_0", "e", "-"]);
    let problem = problem(pair_documents(&[&key, &side(&[("f", "z"), ("g", "z")])], &mut Log::default()));
    assert!(problem.message.contains("`(a); part 000`") && problem.message.contains("`g`"));
}

#[test]
fn unnamed_and_sole_documents_pair_with_a_warning() {
    let key = corpus([document("a", "x"), document("b", "y")]);
    let unnamed = read("{\"clusters\": []}\n{\"clusters\": []}");
    assert_eq!(partners([&key, &unnamed]), (vec!["file#1".into(), "file#2".into()], vec![Code::UnconfirmedPair]));
    assert_eq!(partners([&marked("x"), &read("{\"clusters\": []}")]).1, [Code::UnconfirmedPair]);
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Each piece is a mention or not, and each side cuts its letters into words in its own way.
    #[test]
    fn mentions_survive_any_tokenisation(pieces in prop::collection::vec(("[ab]{1,5}", any::<bool>(), any::<[u8; 2]>()), 1..30)) {
        let side = |side: usize| {
            let piece = |(number, (letters, is_mention, cuts)): (usize, &(String, bool, [u8; 2]))| {
                let cut = |(at, letter)| if cuts[side] >> at & 1 == 1 { format!(" {letter}") } else { format!("{letter}") };
                let words: String = letters.chars().enumerate().map(cut).collect();
                if *is_mention || number == 0 { format!(" [{} {words}] ", number % 3) } else { words }
            };
            marked(&pieces.iter().enumerate().map(piece).collect::<String>())
        };
        let scoring = score(&side(0), &side(1));
        prop_assert_eq!((value(&scoring, Measure::Bcub), scoring.warnings), (1.0, vec![]));
    }
}

#[test]
fn words_against_letters_survive_one_stray_mark() {
    let word = |number: usize| ["ab", "a", "bca", "c", "b", "cab", "ba"][number * number % 11 % 7];
    let side = |spaced: bool| -> String {
        let letters = |number| {
            word(number)
                .chars()
                .flat_map(|letter| [letter, ' '].into_iter().take(1 + usize::from(spaced)))
                .collect::<String>()
        };
        (0..600)
            .map(|number| {
                if number % 5 == 0 {
                    format!("[{} {}] ", number % 3, letters(number).trim())
                } else {
                    letters(number) + " "
                }
            })
            .collect()
    };
    let scoring = score(&marked(&side(false)), &marked(&(side(true) + "!")));
    assert_eq!((value(&scoring, Measure::Conll), codes(&scoring.warnings)), (1.0, vec![Code::TextDiffers]));
}

#[test]
fn an_underscore_may_be_a_word_or_inside_one() {
    let scoring = score(
        &marked("[a They] paid [b 40_000] for [a their] hut"),
        &marked("[a They] paid [b 40 _ 000] for [a their] hut"),
    );
    assert_eq!((value(&scoring, Measure::Mentions), scoring.warnings.len()), (1.0, 0));
}
