//! `check` and `stats`.

use corefkit::describe::{check, stats};
use corefkit::grammar::{Language, MentionType};
use corefkit::{Code, Input, ReadOptions, Settings};

use crate::sources::zip;
use crate::support::*;

#[test]
fn check_goes_past_every_problem_and_every_file() {
    let conll = "#begin document a\n0\tAl\t(1\n1\tran\t2)\n2\tto\t(3)|(3)\n3\this\t(4\n\n0\thome\t4)\n#end document\n";
    let archive = zip(&[
        ("a.conll", conll.as_bytes()),
        ("b.conll", b"#begin document \xff"),
        ("c.json", br#"{"clusters": [[[0, 2], [1, 3]]]}"#),
    ]);
    let found =
        check(&[Input::bytes("all.zip", archive), Input::path("no/such/file")], &ReadOptions::default(), &()).unwrap();
    let places = |problems: &[corefkit::Diagnostic]| -> Vec<_> {
        problems.iter().map(|problem| format!("{} {}", problem.place, problem.code)).collect()
    };
    assert_eq!(
        places(&found.errors),
        ["all.zip/a.conll:2 bracket", "all.zip/a.conll:3 bracket", "all.zip/b.conll:1 encoding", "no/such/file io"]
    );
    assert_eq!(codes(&found.warnings), [Code::RepeatedMention, Code::CrossesSentences, Code::Crossing]);
}

#[test]
fn stats_counts_the_first_papers_table_3() {
    let corpus = marked("[a Ida] fed [b [a her] cat]\nIt rained\n[a She] left [c home]");
    let settings = with(|settings: &mut Settings| settings.language = Some(Language::English));
    let found = &stats(&[corpus], None, &settings, false, &()).unwrap().corpora[0];
    assert_eq!(
        (found.words, found.mentions, found.entities, found.singletons, found.mentions_per_entity),
        (9, 5, 3, 2, Some(5.0 / 3.0))
    );
    assert_eq!(
        found.mention_types[..3],
        [(MentionType::Name, 1), (MentionType::Nominal, 2), (MentionType::Pronoun, 2)]
    );
    let counts = |bins: &[corefkit::describe::Bin]| -> Vec<usize> { bins[..3].iter().map(|bin| bin.count).collect() };
    assert_eq!([counts(&found.entity_sizes), counts(&found.sentence_distances)], [[2, 0, 1], [1, 0, 1]]);
}
