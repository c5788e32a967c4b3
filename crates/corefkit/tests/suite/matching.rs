//! The modes of matching, and the measures that look at mentions themselves.

use corefkit::align::{Alignment, GrammarOptions, align_tokens};
use corefkit::model::Span;
use corefkit::settings::{Match, Metrics, Preset};
use corefkit::{Code, Corpus, Document, Log, Measure, Score, ScoredCorpus, Settings};
use proptest::prelude::*;

use crate::support::*;

const PARSE: &str = "
    1 the DET _ 3 det (1-3
    2 old ADJ _ 3 amod _
    3 dog NOUN _ 6 nsubj _
    4 of ADP _ 5 case _
    5 Tom PROPN _ 3 nmod 1)
    6 slept VERB _ 0 root _";

fn dependencies() -> Corpus {
    read(conllu(PARSE).replace("eid-etype-head-other", "GRP-minspan"))
}

fn constituents() -> Corpus {
    read(
        "a 0 0 the DT (S(NP(NP* (1\na 0 1 old JJ * -\na 0 2 dog NN *) -\na 0 3 of IN (PP* -\na 0 4 Tom NNP (NP*))) 1)\na 0 5 slept VBD (VP*)) -\n",
    )
}

fn matches(key: &Corpus, response: &str, mode: Match) -> bool {
    value(&score_with(key, &marked(response), |settings| settings.matching = mode), Measure::Mentions) == 1.0
}

#[test]
fn each_mode_matches_what_it_should() {
    let modes = [Match::Exact, Match::Head, Match::Partial, Match::Min, Match::Overlap, Match::Maximal];
    for (response, expected) in [
        ("[a the old dog of Tom] slept", [true; 6]),
        ("the [a old dog] of Tom slept", [false, true, true, true, true, true]),
        ("the old dog of [a Tom] slept", [false, false, false, false, true, false]),
        ("the old [a dog of Tom slept]", [false, false, false, false, true, false]),
        ("the old dog of Tom [a slept]", [false; 6]),
    ] {
        assert_eq!(modes.map(|mode| matches(&dependencies(), response, mode)), expected, "{response}");
        for (mode, expected) in modes.into_iter().zip(expected).filter(|&(mode, _)| mode != Match::Min) {
            assert_eq!(matches(&constituents(), response, mode), expected, "{response}, {mode}");
        }
    }
}

#[test]
fn a_mode_that_lacks_its_layer_names_syntax() {
    let (key, response) = (marked("[a the old dog of Tom] slept"), marked("the old [a dog] of Tom slept"));
    for mode in [Match::Head, Match::Partial, Match::Min, Match::Maximal] {
        let problem =
            problem(corefkit::score(&key, &response, &with(|settings: &mut Settings| settings.matching = mode), &()));
        assert!(problem.code == Code::MissingLayer && problem.remedy.unwrap().contains("option `syntax`"));
    }
    let parse = dependencies();
    let grammar = GrammarOptions { parse: Some(&parse), ..GrammarOptions::default() };
    let settings = with(|settings: &mut Settings| settings.matching = Match::Head);
    let scored = ScoredCorpus::new(&key, &response, grammar, &settings, &()).unwrap();
    assert_eq!(value(&scored.scoring().unwrap(), Measure::Mentions), 1.0);
}

#[test]
fn the_earlier_mention_wins_a_tie_and_the_preset_says_so() {
    let (key, response) = (marked("[a x y] [a z]"), marked("[a x] [b y] [a z]"));
    let scoring = score_with(&key, &response, |settings| {
        (settings.matching, settings.preset) = (Match::Overlap, Some(Preset::Corefud))
    });
    assert_eq!(value(&scoring, Measure::Muc), 1.0);
    assert_eq!(codes(&scoring.warnings), [Code::Tie, Code::BlancClass]);
}

fn typed(key: &str, response: &str) -> corefkit::Scoring {
    let change = |settings: &mut Settings| {
        (settings.metrics, settings.language) = (Metrics::All, Some(corefkit::grammar::Language::English))
    };
    score_with(&marked(key), &marked(response), change)
}

#[test]
fn anaphors_are_scored_by_type() {
    let scoring = typed(
        "[a Ann] met [b a nun] ; [a she] paid [b her] ; [b the nun] left",
        "[a Ann] met [b a nun] ; [a she] paid [a her] ; the nun left",
    );
    let Score::Parts { whole, parts } = &scoring.metrics[Measure::Anaphor] else { panic!() };
    assert_eq!((whole.recall_counts, whole.precision_counts), ([1.0, 3.0], [1.0, 2.0]));
    assert_eq!(
        parts.iter().map(|(name, ratio)| (*name, ratio.recall_counts)).collect::<Vec<_>>(),
        [("nominal", [0.0, 1.0]), ("pronoun", [1.0, 2.0])]
    );
}

#[test]
fn specificity_follows_the_names_where_core_follows_the_size() {
    let scoring = typed(
        "[a Ann] , [a Annie] , [a she] , [a her] , [a hers]",
        "[a Ann] , [a Annie] , [b she] , [b her] , [b hers]",
    );
    assert_eq!([parts(&scoring, Measure::Specificity)[0], parts(&scoring, Measure::Core)[0]], [0.25, 0.5]);
    let asked = with(|settings: &mut Settings| settings.metrics = Metrics::Only(vec![Measure::Specificity]));
    assert_eq!(problem(corefkit::score(&marked("[a x]"), &marked("[a x]"), &asked, &())).code, Code::MissingLayer);
}

/// The greatest total `weight` of a one-to-one pairing, by trying all.
fn best(key: &[Span], response: &[Span], weight: &dyn Fn(Span, Span) -> f64) -> f64 {
    let Some((&first, rest)) = key.split_first() else { return 0.0 };
    let paired =
        |at: usize| weight(first, response[at]) + best(rest, &[&response[..at], &response[at + 1..]].concat(), weight);
    (0..response.len()).map(paired).fold(best(rest, response, weight), f64::max)
}

fn spans() -> impl Strategy<Value = Vec<Span>> {
    prop::collection::btree_set((0..8u32, 1..4u32).prop_map(|(start, length)| Span::new(start, start + length)), 1..6)
        .prop_map(Vec::from_iter)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn overlap_and_mor_pair_for_the_greatest_total(key in spans(), response in spans()) {
        let documents = [&key, &response].map(|spans| Document::from_spans("a", [spans.clone()], &mut Log::default()).unwrap());
        let dice = |a: Span, b: Span| 2.0 * f64::from(a.overlap(b)) / f64::from(a.len() + b.len());
        let sides = align_tokens(&documents.each_ref(), &mut Log::default()).unwrap();
        let alignment = Alignment::new(&sides[0], &sides[1], &with(|settings: &mut Settings| settings.matching = Match::Overlap), &()).unwrap();
        let scored = alignment.scored();
        let total: f64 = alignment.linking.pairs.iter().map(|pair| dice(scored.key.extent(pair.key).span(), scored.response.extent(pair.response).span())).sum();
        let only = |ours: &[Span], theirs: &[Span]| -> Vec<Span> { ours.iter().filter(|span| !theirs.contains(span)).copied().collect() };
        let identical = (key.len() - only(&key, &response).len()) as f64;
        prop_assert!(close(total, identical + best(&only(&key, &response), &only(&response, &key), &dice)));

        let [key_corpus, response_corpus] = documents.clone().map(|document| corpus([document]));
        let recall = parts(&corefkit::score(&key_corpus, &response_corpus, &every_measure(), &()).unwrap(), Measure::Mor)[0];
        let words: u32 = key.iter().map(|span| span.len()).sum();
        prop_assert!(close(recall * f64::from(words), best(&key, &response, &|a, b| a.overlap(b).into())));
    }
}
