//! Annotators who have not done the whole of a document, and the other checks of several annotations.

use std::ops::Range;

use corefkit::adjudicate::AdjudicateOptions;
use corefkit::agreement::{AgreeOptions, Agreement};
use corefkit::disputes::{self, Coverage, DisputeKind};
use corefkit::settings::Singletons;
use corefkit::{Code, Corpus, Settings};
use corefkit_commands::{Agree, Job};
use corefkit_report::Report;
use serde_json::json;

use crate::adjudication::{named, settle, try_to_settle};
use crate::agreement::agree_on;
use crate::support::*;

const SENTENCES: usize = 30;

/// Sentences of three mentions and two links each, of which some have their mentions and some also their links.
fn annotation(marks: impl Fn(usize) -> bool, links: Range<usize>) -> Corpus {
    let sentence = |n: usize| match (marks(n), links.contains(&n)) {
        (false, _) => format!("Child{n} lost her hat and she wept\n"),
        (true, false) => format!("[a{n} Child{n}] lost [b{n} her] hat and [c{n} she] wept\n"),
        (true, true) => format!("[a{n} Child{n}] lost [a{n} her] hat and [a{n} she] wept\n"),
    };
    marked(&(0..SENTENCES).map(sentence).collect::<String>())
}

fn whole() -> Corpus {
    annotation(|_| true, 0..SENTENCES)
}

/// Done up to the middle, but for one name further on.
fn stopped_with_a_stray() -> Corpus {
    let sentence = |n: usize| match n {
        ..15 => format!("[a{n} Child{n}] lost [a{n} her] hat and [a{n} she] wept\n"),
        23 => format!("[a{n} Child{n}] lost her hat and she wept\n"),
        _ => format!("Child{n} lost her hat and she wept\n"),
    };
    marked(&(0..SENTENCES).map(sentence).collect::<String>())
}

fn partly_done() -> [Corpus; 7] {
    [
        annotation(|n| n < 15, 0..SENTENCES),
        annotation(|n| n < 24, 0..SENTENCES),
        annotation(|n| n >= 15, 0..SENTENCES),
        annotation(|n| !(10..20).contains(&n), 0..SENTENCES),
        annotation(|_| true, 0..12),
        annotation(|_| true, 15..SENTENCES),
        stopped_with_a_stray(),
    ]
}

fn agree(corpora: impl IntoIterator<Item = Corpus>, settings: &Settings, options: &AgreeOptions) -> Agreement {
    corefkit::agree(&named(corpora), settings, options, &()).unwrap()
}

#[test]
fn those_who_left_a_part_out_have_no_vote_on_it() {
    for partial in partly_done().into_iter().chain([annotation(|_| true, 0..0)]) {
        let (gold, result) = settle(&named([partial.clone(), whole(), partial]), &Default::default(), &[]);
        assert_eq!(entities(&gold), entities(&whole()));
        assert_eq!((result.open.len(), codes(&result.warnings)), (0, vec![Code::Unfinished; 2]));
    }
}

#[test]
fn told_that_they_finished_they_vote() {
    let [half, ..] = partly_done();
    let corpora = named([whole(), half.clone(), half]);
    let coverage = Coverage { is_finished: true, ..Coverage::default() };
    let (gold, result) = try_to_settle(&corpora, coverage, &AdjudicateOptions::default(), &[]).unwrap();
    assert_eq!((gold.mention_count(), codes(&result.warnings)), (45, vec![]));
}

#[test]
fn agreement_is_measured_on_what_was_done() {
    for partial in partly_done() {
        let agreement = agree([whole(), whole(), partial], &Settings::default(), &Default::default());
        assert_eq!((agreement.means.conll, agreement.alpha.value), (Some(1.0), Some(1.0)));
        assert_eq!((agreement.items.len(), codes(&agreement.warnings)), (0, vec![Code::Unfinished]));
        assert_eq!(agreement.pairs[0].mentions, [90, 90], "those who finished are compared on everything");
        assert!(agreement.pairs[1].shared_mentions < 90);
    }
}

#[test]
fn someone_who_has_barely_begun_does_not_shrink_alpha_to_their_part() {
    let linking_less = |n: usize| match n % 4 {
        3 => format!("[a{n} Child{n}] lost [a{n} her] hat and [b{n} she] wept\n"),
        _ => format!("[a{n} Child{n}] lost [a{n} her] hat and [a{n} she] wept\n"),
    };
    let other = marked(&(0..SENTENCES).map(linking_less).collect::<String>());
    let of_two = agree([whole(), other.clone()], &Settings::default(), &Default::default()).alpha;
    let agreement = agree([whole(), other, annotation(|n| n < 1, 0..1)], &Settings::default(), &Default::default());
    assert_eq!((agreement.alpha.units, codes(&agreement.warnings)), (90, vec![Code::Unfinished]));
    for alpha in [agreement.alpha.value, agreement.annotators[2].alpha_without] {
        assert!((alpha.unwrap() - of_two.value.unwrap()).abs() < 0.02, "{alpha:?} {of_two:?}");
    }
    let halves = [whole(), annotation(|n| n < 15, 0..SENTENCES), annotation(|n| n >= 15, 0..SENTENCES)];
    assert_eq!(agree(halves, &Settings::default(), &Default::default()).alpha.value, Some(1.0));
}

#[test]
fn unfinished_work_is_found_within_a_range_too() {
    let agreement = agree_on([whole(), annotation(|_| true, 0..12)], Some(disputes::Range::Done), None);
    assert_eq!((agreement.means.conll, codes(&agreement.warnings)), (Some(1.0), vec![Code::Unfinished]));
}

#[test]
fn those_who_stopped_linking_have_no_vote_on_bridging() {
    let linked_up_to = |end: usize| {
        let sentence = |n: usize| {
            let (she, bridge) = if n < end { (n, format!("Bridge=e{n}<h{n}|")) } else { (100 + n, String::new()) };
            format!(
                "1\tChild{n}\t_\t_\t_\t_\t_\t_\t_\tEntity=(e{n})\n2\that\t_\t_\t_\t_\t_\t_\t_\t{bridge}Entity=(h{n})\n\
                 3\tshe\t_\t_\t_\t_\t_\t_\t_\tEntity=(e{she})\n\n"
            )
        };
        read(format!("# global.Entity = eid\n{}", (0..SENTENCES).map(sentence).collect::<String>()))
    };
    let (gold, _) = settle(&named([SENTENCES, 10, 10].map(linked_up_to)), &Default::default(), &[]);
    assert_eq!(gold.documents[0].links().len(), SENTENCES);
}

#[test]
fn someone_who_marks_less_throughout_has_finished() {
    let sparse = annotation(|n| n % 5 == 0, 0..SENTENCES);
    let agreement = agree([whole(), sparse], &Settings::default(), &Default::default());
    assert_eq!(codes(&agreement.warnings), []);
    assert!(close(agreement.means.mentions.unwrap(), 1.0 / 3.0));
}

#[test]
fn without_singletons_a_missing_link_is_still_about_a_link() {
    let linked = marked("[a Mina] lost [b a glove] in [c town] and [a she] missed [b it]");
    let unlinked = marked("[a Mina] lost [b a glove] in town and [a she] missed [d it]");
    let settings = with(|settings: &mut Settings| settings.singletons = Singletons::Drop);
    let agreement = agree([linked, unlinked], &settings, &Default::default());
    assert_eq!(agreement.items.iter().map(|item| item.kind).collect::<Vec<_>>(), [DisputeKind::NewOrOld]);
    assert_eq!(agreement.means.mentions, Some(1.0));
    assert!(close(agreement.means.muc_shared.unwrap(), 2.0 / 3.0));
}

fn spans(longer_by: u32) -> Corpus {
    let clusters = [[0, 4], [8, 12]].map(|entity| entity.map(|start| [start, start + longer_by]));
    read(json!({"doc_key": "story", "clusters": clusters}).to_string())
}

#[test]
fn spans_that_are_off_by_one_are_no_disagreement() {
    let corpora = named([spans(0), spans(0), spans(1)]);
    let settings = Settings::default();
    let refusal = complaint(corefkit::agree(&corpora, &settings, &Default::default(), &()));
    assert!(refusal.contains("C against A") && refusal.contains("option `spans = word-exclusive`"), "{refusal}");
    let settled = try_to_settle(&corpora, Coverage::default(), &AdjudicateOptions::default(), &[]);
    assert_eq!(problem(settled).code, Code::OffByOne);
    assert_eq!(codes(&agree([spans(0), spans(3)], &settings, &Default::default()).warnings), [Code::FewMatches]);
}

#[test]
fn two_copies_of_a_key_beside_answers_do_not_agree() {
    let system = |answer| file(&json!({"clusters": [[[0, 0], [2, 2]]], "reply": answer}).to_string());
    let refusal = complaint(Agree::default().run(&[system("[1 a] b [1 c]"), system("[1 a] b [2 c]")], &()));
    assert!(refusal.contains("`reply`"), "{refusal}");
}

#[test]
fn singletons_that_only_one_annotator_marks_are_pointed_out() {
    let text = |singleton: fn(usize) -> String| {
        marked(&(0..6).map(|n| format!("[a Mina] saw {}\n", singleton(n))).collect::<String>())
    };
    let corpora = [text(|n| format!("[s{n} bird{n}]")), text(|n| format!("bird{n}"))];
    let page = agree(corpora, &Settings::default(), &Default::default()).page(10).terminal(false);
    assert!(page.contains("A has 6 singletons and B has none"), "{page}");
}
