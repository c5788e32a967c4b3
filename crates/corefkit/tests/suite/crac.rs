//! The plain text that language models write.

use corefkit::settings::Match;
use corefkit::{Code, Measure};

use crate::support::*;

#[test]
fn tags_and_empty_nodes_are_read() {
    let corpus = read("the|[e1 mayor of New_York|[e2],e1] a|b :) left ##|[e1]\n\nIt|[e1] rained\n");
    assert_eq!(entities(&corpus), "the mayor of New_York, ∅; New_York");
    assert_eq!(corpus.documents.iter().map(|document| document.mentions().len()).collect::<Vec<_>>(), [3, 0, 1]);
}

#[test]
fn drifted_text_is_aligned_and_repaired_in_one_step() {
    let key = read(conllu(
        "1 The DET _ 2 det (e1--2\n2 dog NOUN _ 3 nsubj e1)\n3 barked VERB _ 0 root _\n4 and CCONJ _ 5 cc _\n5 ran VERB _ 3 conj _\n\
         5.1 _ _ _ 5:nsubj _ (e1--1)\n6 home ADV _ 5 advmod _",
    ));
    let answer = "Sure: the dog|[e4] barks|e9] and|[e5 ran ##|[e4] home|[e";
    assert_eq!(refusal(answer), (Code::Bracket, 1));
    let scoring = score_with(&key, &repaired(answer), |settings| {
        settings.matching = Match::Head;
        settings.repair = true;
    });
    assert_eq!((value(&scoring, Measure::Conll), scoring.dropped), (1.0, 3));
}

#[test]
fn repair_leaves_a_document_unanswered_if_its_text_is_another() {
    let key = corpus([document("a", "[x Ann] slept"), document("b", "[x Bo] ran off")]);
    let scoring =
        score_with(&key, &read("Ann|[e1] slept\nI|[e1] cannot help with this"), |settings| settings.repair = true);
    assert_eq!((parts(&scoring, Measure::Mentions), scoring.dropped), ([0.5, 1.0], 1));
}

#[test]
fn blank_answers_keep_the_order() {
    let key =
        corpus([document("a", "[x New York] slept"), document("b", "[x Bo] ran off"), document("c", "[x Cy] sang")]);
    for end in ["\n\n", "\n\n\n\n"] {
        let scoring = score(&key, &read(format!("New_York|[e1] slept\nBo|[e1] ran off :){end}")));
        assert_eq!(
            (parts(&scoring, Measure::Mentions), codes(&scoring.warnings)),
            ([2.0 / 3.0, 1.0], vec![Code::UnconfirmedPair, Code::TextDiffers])
        );
    }
}
