//! Pairing documents and tokens.

use corefkit::align::{align_tokens, pair_documents};
use corefkit::model::{MentionId, Span};
use corefkit::{Code, Corpus, Id, Log, Measure, Settings};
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
    let (f1, _) = against_key("[a Noor] could n't find [b the old map] , so drew [b it] again [a yup] yup");
    assert_eq!(f1, 0.75);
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
    let [short, spaced, unspaced] = &sides[..] else { panic!("each document has a side") };
    let noor = MentionId::new(0);
    let she = MentionId::new(1);
    assert_eq!(short.extent(noor), unspaced.extent(noor));
    assert_eq!(spaced.extent(she), unspaced.extent(she));
}

#[test]
fn a_segment_that_one_text_lacks_is_a_gap_in_every_mention() {
    let documents = ["I [a can't go] home", "I [a ca n't really go] home"].map(|text| document("a", text));
    for side in align_tokens(&documents.each_ref(), &mut Log::default()).unwrap() {
        assert_eq!(side.extent(MentionId::new(0)).parts(), [Span::new(1, 3), Span::new(4, 5)]);
    }
}

/// For each of the first input's documents, the name of its partner.
fn partners(inputs: [&Corpus; 2]) -> (Vec<String>, Vec<Code>) {
    let mut log = Log::default();
    let groups = pair_documents(&inputs, &mut log).unwrap();
    let mut names = Vec::new();
    for group in groups {
        match group[..] {
            [Some(_), Some(partner)] => names.push(partner.name.text.clone()),
            [Some(_), None] => names.push("-".into()),
            _ => {}
        }
    }
    (names, codes(&log.warnings))
}

fn corpus_of(names_and_texts: &[(&str, &str)]) -> Corpus {
    corpus(names_and_texts.iter().map(|(name, text)| document(name, text)))
}

#[test]
fn documents_pair_by_name_then_by_text() {
    let key = corpus_of(&[("(a); part 000", "x"), ("(a); part 001", "x"), ("b", "x"), ("c", "The end"), ("d", "y")]);
    let response = corpus_of(&[("e", "the  END"), ("b_0", "x"), ("a_1", "x"), ("a", "x")]);
    let (names, _) = partners([&key, &response]);
    assert_eq!(names, ["a", "a_1", "b_0", "e", "-"]);
    let problem = problem(pair_documents(&[&key, &corpus_of(&[("f", "z"), ("g", "z")])], &mut Log::default()));
    assert!(problem.message.contains("`(a); part 000`") && problem.message.contains("`g`"));
}

#[test]
fn unnamed_and_sole_documents_pair_with_a_warning() {
    let key = corpus([document("a", "x"), document("b", "y")]);
    let unnamed = read("{\"clusters\": []}\n{\"clusters\": []}");
    assert_eq!(partners([&key, &unnamed]), (vec!["file#1".into(), "file#2".into()], vec![Code::UnconfirmedPair]));
    let (_, warnings) = partners([&marked("x"), &read("{\"clusters\": []}")]);
    assert_eq!(warnings, [Code::UnconfirmedPair]);
}

/// Some letters, which are a mention or not. Each side has a space before the letters whose bits are set in its cuts.
#[derive(Debug)]
struct Piece {
    letters: String,
    is_mention: bool,
    key_cuts: u8,
    response_cuts: u8,
}

fn any_piece() -> impl Strategy<Value = Piece> {
    ("[ab]{1,5}", any::<bool>(), any::<[u8; 2]>()).prop_map(|(letters, is_mention, [key_cuts, response_cuts])| Piece {
        letters,
        is_mention,
        key_cuts,
        response_cuts,
    })
}

fn tokenised(pieces: &[Piece], cuts_of: fn(&Piece) -> u8) -> Corpus {
    let mut text = String::new();
    for (number, piece) in pieces.iter().enumerate() {
        let mut words = String::new();
        for (position, letter) in piece.letters.chars().enumerate() {
            if (cuts_of(piece) >> position) & 1 == 1 {
                words.push(' ');
            }
            words.push(letter);
        }
        if piece.is_mention || number == 0 {
            words = format!(" [{} {words}] ", number % 3);
        }
        text += &words;
    }
    marked(&text)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn mentions_survive_any_tokenisation(pieces in prop::collection::vec(any_piece(), 1..30)) {
        let key = tokenised(&pieces, |piece| piece.key_cuts);
        let response = tokenised(&pieces, |piece| piece.response_cuts);
        let scoring = score(&key, &response);
        prop_assert_eq!((value(&scoring, Measure::Bcub), scoring.warnings), (1.0, vec![]));
    }
}

/// Many short words, of which every fifth is a mention, with `separator` between their letters.
fn repetitive_text(separator: &str) -> String {
    let mut text = String::new();
    for number in 0..600 {
        let word = ["ab", "a", "bca", "c", "b", "cab", "ba"][number * number % 11 % 7];
        let letters: Vec<String> = word.chars().map(String::from).collect();
        let word = letters.join(separator);
        if number % 5 == 0 {
            text += &format!("[{} {word}] ", number % 3);
        } else {
            text += &format!("{word} ");
        }
    }
    text
}

#[test]
fn words_against_letters_survive_one_stray_mark() {
    let scoring = score(&marked(&repetitive_text("")), &marked(&(repetitive_text(" ") + "!")));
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
