//! What `score` says besides its numbers.

use corefkit::settings::{Match, Mentions, Scope, Singletons};
use corefkit::{Code, Error, Measure, Monitor, ReadOptions, Settings, Spans};

use crate::support::*;

const KEY: &str = "[a Tom] saw [b the old barn] and [a he] painted [b it] red";

#[test]
fn a_missing_document_counts_as_unanswered_and_an_extra_one_is_ignored() {
    let key = corpus([document("a", KEY), document("b", "[a Snow] fell and [a it] lay")]);
    let scoring = score(&key, &corpus([document("a", KEY), document("c", "[a Rain] fell")]));
    assert_eq!(parts(&scoring, Measure::Muc), [2.0 / 3.0, 1.0]);
    assert_eq!(codes(&scoring.warnings), [Code::UnpairedDocument; 2]);
}

#[test]
fn an_empty_response_warns_and_an_empty_key_is_an_error() {
    let empty = marked("Tom saw the old barn and he painted it red");
    let scoring = score(&marked(KEY), &empty);
    assert_eq!((value(&scoring, Measure::Conll), codes(&scoring.warnings)), (0.0, vec![Code::NoMentions]));
    assert_eq!(problem(corefkit::score(&empty, &marked(KEY), &Settings::default(), &())).code, Code::NoMentions);
    let shared = with(|settings: &mut Settings| settings.mentions = Mentions::Shared);
    assert_eq!(problem(corefkit::score(&marked(KEY), &empty, &shared, &())).code, Code::FewMatches);
}

#[test]
fn spans_that_are_off_by_one_are_refused_unless_their_unit_is_stated() {
    let json = |clusters: &str| format!(r#"{{"doc_key": "story", "clusters": {clusters}}}"#);
    let stated = with(|options: &mut ReadOptions| options.spans = Some(Spans::WordInclusive));
    for (clusters, cause) in [
        ("[[[0, 1], [6, 7]], [[2, 5], [8, 9]]]", "option `response_spans = word-exclusive`"),
        ("[[[1, 1], [7, 7]], [[3, 5], [9, 9]]]", "count from 1"),
    ] {
        for matching in [Match::Exact, Match::Overlap] {
            let settings = with(|settings: &mut Settings| settings.matching = matching);
            let refusal = complaint(corefkit::score(&marked(KEY), &read(json(clusters)), &settings, &()));
            assert!(refusal.contains(cause), "{refusal}");
        }
        let scoring = score(&marked(KEY), &read_with(json(clusters), &stated).unwrap());
        assert_eq!((value(&scoring, Measure::Mentions), codes(&scoring.warnings)), (0.0, vec![Code::OffByOne]));
    }
    assert_eq!(codes(&score(&marked(KEY), &read(json("[[[0, 9], [1, 7]]]"))).warnings), [Code::FewMatches]);
}

#[test]
fn one_document_that_is_off_among_many_is_refused() {
    let line = |name: usize, longer_by: usize| {
        let spans: Vec<[usize; 2]> = (0..12).map(|mention| [4 * mention, 4 * mention + longer_by]).collect();
        serde_json::json!({"doc_key": name, "clusters": [spans]}).to_string() + "\n"
    };
    let key: String = (0..5).map(|name| line(name, 0)).collect();
    let response: String = (0..5).map(|name| line(name, usize::from(name == 3))).collect();
    let problem = problem(conll(file(&key), file(&response)));
    assert_eq!((problem.code, problem.place.line), (Code::OffByOne, Some(4)));
    let repaired = run_score(file(&key), file(&response), serde_json::json!({"repair": true})).unwrap();
    assert_eq!((parts(&repaired, Measure::Mentions), codes(&repaired.warnings)), ([0.8, 0.8], vec![Code::OffByOne]));
}

#[test]
fn a_response_of_heads_is_not_off_by_one() {
    let text = |first: &str, second: &str| {
        let sentence = format!("1 cats NOUN _ 0 root {first}\n2 here ADV _ 1 advmod {second}\n\n");
        read(conllu(sentence.repeat(12).trim_end()))
    };
    let scoring = score_with(&text("(e1--1", "e1)"), &text("(e1--1)", "_"), |settings| settings.matching = Match::Head);
    assert_eq!((value(&scoring, Measure::Conll), codes(&scoring.warnings)), (1.0, vec![]));
}

#[test]
fn singletons_in_the_response_alone_get_a_second_figure() {
    let response = marked(&KEY.replace("red", "[c red]"));
    let scoring = score(&marked(KEY), &response);
    assert!(value(&scoring, Measure::Conll) < 1.0);
    assert_eq!(scoring.conll_without_singletons, Some(1.0));
    let dropped = with(|settings: &mut Settings| settings.singletons = Singletons::Drop);
    assert_eq!(value(&corefkit::score(&marked(KEY), &response, &dropped, &()).unwrap(), Measure::Conll), 1.0);
}

#[test]
fn corpus_scope_needs_entity_ids() {
    let key = read(r#"{"doc_key": "a", "clusters": [[[0, 0]]]}"#);
    let settings = with(|settings: &mut Settings| settings.scope = Scope::Corpus);
    assert_eq!(problem(corefkit::score(&key, &key, &settings, &())).code, Code::MissingLayer);
}

#[test]
fn a_monitor_can_cancel() {
    struct Impatient;
    impl Monitor for Impatient {
        fn cancelled(&self) -> bool {
            true
        }
    }
    assert!(matches!(
        corefkit::score(&marked(KEY), &marked(KEY), &Settings::default(), &Impatient),
        Err(Error::Cancelled)
    ));
}
