//! Which files and documents count, and which belong together.

use corefkit::{Code, Input, Measure};
use corefkit_commands::{Agree, Job};
use serde_json::json;

use crate::support::*;

const GLOVE: &str = "Mina (0)\nlost -\na (1\nglove 1)\n\nShe (0)\nmissed -\nit (1)\n";
const KITE: &str = "Otto (0)\nflew -\nkites (1)\n\nHe (0)\nliked -\nthem (1)\n";

/// A document in CoNLL-2012, from lines of a word and its brackets.
fn table(name: &str, lines: &str) -> String {
    let mut text = format!("#begin document ({name}); part 000\n");
    for (number, line) in lines.lines().enumerate() {
        if let Some((word, brackets)) = line.split_once(' ') {
            text += &format!("{name}\t0\t{number}\t{word}\t{brackets}");
        }
        text.push('\n');
    }
    text + "\n#end document\n"
}

fn both() -> Input {
    file(&(table("glove", GLOVE) + &table("kite", KITE)))
}

fn unlinked(lines: &str) -> String {
    lines.replace("it (1)", "it (2)").replace("them (1)", "them (2)")
}

#[test]
fn content_decides_what_a_txt_file_is() {
    let files = [
        ("glove.conll", &*table("glove", GLOVE)),
        ("glove.txt", "Mina lost a glove"),
        ("kite.txt", &table("kite", KITE)),
        ("README.txt", "Run it twice (2)\nand read the notes (1)"),
    ];
    let scoring = run_score(both(), folder(&files), json!({})).unwrap();
    assert_eq!((value(&scoring, Measure::Conll), codes(&scoring.warnings)), (1.0, vec![Code::UnknownFormat]));
}

#[test]
fn an_answer_that_is_not_recognised_is_not_unanswered() {
    let response = |kite| folder(&[("glove.conll", &table("glove", GLOVE)), ("kite.txt", kite)]);
    assert!(complaint(conll(both(), response("[1 Otto] flew kites. [1 He] liked them"))).contains("kite.txt"));
    for nothing in ["", "Otto flew kites. He liked them"] {
        assert!(close(conll(both(), response(nothing)).unwrap(), 2.0 / 3.0));
    }
}

#[test]
fn a_stale_version_never_wins() {
    let (glove, kite) = (table("glove", GLOVE), table("kite", KITE));
    let as_json =
        |name| json!({"doc_key": name, "tokens": ["Otto", "flew", "kites", "He", "liked", "them"], "clusters": []});
    for (path, stale) in [
        ("a_first_try.conll", table("kite", &unlinked(KITE))),
        ("old/kite.conll", table("kite", &unlinked(KITE))),
        ("earlier.json", as_json("kite_0").to_string()),
        ("earlier.json", as_json("kite").to_string()),
    ] {
        let response = folder(&[("glove.conll", &glove), ("kite.conll", &kite), (path, &stale)]);
        let refusal = complaint(conll(both(), response));
        assert!(refusal.contains(path) && refusal.contains("/kite.conll"), "{refusal}");
    }
    let renamed = glove + &table("try1", &unlinked(KITE)) + &table("try2", KITE);
    assert_eq!(problem(conll(both(), file(&renamed))).code, Code::RepeatedDocument);
}

#[test]
fn paths_tell_namesakes_apart_if_both_sides_have_them() {
    let input = || folder(&[("a.conll", &table("story", GLOVE)), ("b.conll", &table("story", KITE))]);
    let scoring = run_score(input(), input(), json!({})).unwrap();
    assert_eq!((value(&scoring, Measure::Conll), scoring.key.documents), (1.0, 2));
}

#[test]
fn a_document_that_is_repeated_identically_counts_once() {
    let (glove, kite) = (table("glove", &unlinked(GLOVE)), table("kite", KITE));
    let expected = conll(both(), file(&format!("{glove}{kite}"))).unwrap();
    assert_eq!(conll(both(), file(&format!("{glove}{kite}{glove}"))).unwrap(), expected);
    assert_eq!(
        conll(both(), folder(&[("a.conll", &glove), ("b.conll", &format!("{kite}{glove}"))])).unwrap(),
        expected
    );
}

#[test]
fn files_of_different_names_do_not_pair_by_order() {
    let annotation = "T1\tMention 0 4\tMina\nT2\tMention 10 13\tshe\nR1\tCoreference Arg1:T2 Arg2:T1\n";
    let annotator = |name: &str, text| {
        let (standoff, plain) = (format!("{name}.ann"), format!("{name}.txt"));
        folder(&[
            ("both.ann", annotation),
            ("both.txt", "Mina said she left"),
            (&standoff, "T1\tMention 0 4\tMina\n"),
            (&plain, text),
        ])
    };
    let agreement =
        Agree::default().run(&[annotator("x", "Mina sat down"), annotator("y", "Mina sat up")], &()).unwrap();
    assert_eq!((agreement.documents.len(), codes(&agreement.warnings)), (1, vec![Code::UnpairedDocument]));
}

#[test]
fn an_order_that_the_mentions_contradict_is_refused() {
    let line =
        |step: usize| json!({"clusters": [(1..8).map(|n| [step * n; 2]).collect::<Vec<_>>()]}).to_string() + "\n";
    assert_eq!(conll(file(&(line(3) + &line(5))), file(&(line(3) + &line(5)))).unwrap(), 1.0);
    assert_eq!(problem(conll(file(&(line(3) + &line(5))), file(&(line(5) + &line(3))))).code, Code::UnconfirmedPair);
}

#[test]
fn an_answer_under_another_name_is_not_left_unanswered() {
    let line = |name: &str, step: usize| {
        json!({"doc_key": name, "clusters": [(1..8).map(|n| [step * n; 2]).collect::<Vec<_>>()]}).to_string() + "\n"
    };
    let key = || file(&(line("glove", 3) + &line("kite_1", 5)));
    assert!(complaint(conll(key(), file(&(line("glove", 3) + &line("kite.1", 5))))).contains("those of `kite_1`"));
    assert!(close(conll(key(), file(&(line("glove", 3) + &line("boat", 11)))).unwrap(), 2.0 / 3.0));
}

#[test]
fn a_whole_document_does_not_pair_with_its_first_part() {
    let parts = table("story", GLOVE) + &table("story", KITE).replace("part 000", "part 001");
    let whole = table("story", &format!("{GLOVE}\n{KITE}")).replace("(story); part 000", "story");
    assert!(complaint(conll(file(&parts), file(&whole))).contains("in parts"));
}

#[test]
fn masked_words_pair_by_position() {
    for mask in ["[WORD]", "___"] {
        let masked: String = GLOVE
            .lines()
            .map(|line| line.split_once(' ').map_or("\n".into(), |(_, rest)| format!("{mask} {rest}\n")))
            .collect();
        let key = || file(&table("glove", GLOVE));
        assert_eq!(conll(key(), file(&table("glove", &masked))).unwrap(), 1.0);
        assert_eq!(conll(file(&table("glove", &masked)), key()).unwrap(), 1.0);
        let longer = masked.replace("1)\n\n", &format!("1)\n{mask} -\n\n"));
        assert_eq!(problem(conll(key(), file(&table("glove", &longer)))).code, Code::TextDiffers);
    }
}

#[test]
fn the_other_side_shows_whether_a_file_without_its_end_line_is_whole() {
    let whole = table("glove", GLOVE);
    let endless = whole.replace("#end document\n", "");
    let cut = &endless[..endless.find("\n\n").unwrap() + 2];
    assert_eq!(conll(file(&whole), file(&endless)).unwrap(), 1.0);
    assert_eq!(conll(file(&endless), file(&whole)).unwrap(), 1.0);
    assert_eq!(problem(conll(file(&whole), file(cut))).code, Code::CutOff);
    assert_eq!(problem(conll(file(cut), file(&whole))).code, Code::CutOff);
    assert_eq!(problem(conll(file(&endless), file(r#"{"clusters": [[[0, 0]]]}"#))).code, Code::CutOff);
    assert_eq!(names(&read(endless + &table("kite", KITE))), ["glove_0", "kite_0"]);
}

#[test]
fn conllu_that_is_cut_off_after_a_sentence_is_refused() {
    let first = "1 Mina _ _ 0 root (e1--1)\n";
    let whole = conllu(&format!("{first}\n1 She _ _ 0 root (e1--1)"));
    assert_eq!(problem(conll(file(&whole), file(&conllu(first)))).code, Code::CutOff);
}

#[test]
fn named_columns_hold_the_words_and_the_brackets() {
    let response = "#begin document glove\nSo 0 0 - 0.9\n# 0 1 - 0.9\nMina 0 2 (0) 0.9\nlost 0 3 - 0.9\na 0 4 (1 0.9\n\
        glove 0 5 1) 0.9\nShe 0 6 (0) 0.9\nmissed 0 7 - 0.9\nit 0 8 (1) 0.9\n#end document\n";
    let with_options = |response: &str, options| run_score(file(&table("glove", GLOVE)), file(response), options);
    let response = response.replace("0.9", "-");
    let scoring = with_options(&response, json!({"response_columns": "word=1,coref=4"})).unwrap();
    assert_eq!(value(&scoring, Measure::Conll), 1.0);
    assert!(complaint(with_options(&response, json!({"response_columns": "word=1"}))).contains("column 4 has"));
    assert!(complaint(with_options(&response, json!({"response_columns": "word=9"}))).contains("column 9"));
    assert!(complaint(with_options(&response, json!({"response_columns": "wrod=1"}))).contains("`wrod`"));
}

#[test]
fn a_last_column_that_copies_the_key_is_no_answer() {
    let two_columns = "Mina (0)\t(0)\nlost -\t-\na -\t(1\nglove -\t1)\n\nShe (0)\t(0)\nmissed -\t-\nit -\t(1)\n";
    let (key, response) = (table("glove", GLOVE), table("glove", two_columns));
    let problem = problem(conll(file(&key), file(&response)));
    assert!(problem.message.contains("column 5") && problem.remedy.unwrap().ends_with("coref=N"));
    let named = run_score(file(&key), file(&response), json!({"response_columns": "coref=5"})).unwrap();
    assert_eq!(parts(&named, Measure::Muc), [0.5, 1.0]);
    assert_eq!(read(table("list", "(1) -\nnuts -\n(2) -\nfigs -\n")).mention_count(), 0);
}

#[test]
fn a_folder_may_hold_a_runs_settings_and_what_stands_beside_a_gold() {
    let files = [
        ("glove.conll", &*table("glove", GLOVE)),
        ("kite.conll", &table("kite", KITE)),
        ("config.json", r#"{"name": "run 7", "epochs": 20, "layers": [2, 4]}"#),
        ("kite.conll.decisions.toml", "version = 1"),
        ("kite.conll.old1/kite.conll", &table("kite", &unlinked(KITE))),
    ];
    let scoring = run_score(both(), folder(&files), json!({})).unwrap();
    assert_eq!((value(&scoring, Measure::Conll), codes(&scoring.warnings)), (1.0, vec![Code::UnknownFormat]));
}

#[test]
fn a_document_that_is_packed_or_emptied_is_not_left_out() {
    let with_kite = |name, text| folder(&[("glove.conll", &table("glove", GLOVE)), (name, text)]);
    assert!(complaint(conll(both(), with_kite("kite.conll.bz2", "BZh9\0"))).contains("kite.conll.bz2"));
    assert!(complaint(conll(with_kite("kite.conll", ""), both())).contains("kite.conll"));
}

#[test]
fn namesakes_with_other_texts_are_no_versions() {
    let key = folder(&[("first/1.conll", &table("1", GLOVE)), ("second/1.conll", &table("1", KITE))]);
    assert!(close(conll(key, folder(&[("1.conll", &table("1", KITE))])).unwrap(), 2.0 / 3.0));
}

#[test]
fn coreference_in_another_notation_is_refused() {
    for misc in ["ClusterId=c1|MentionSpan=1", "SpaceAfter=No|CorefChains=unit-repr-id0", "Ref=(3)"] {
        let response = format!("# sent_id = 1\n1\tMina\t_\t_\t_\t_\t0\troot\t_\t{misc}\n\n");
        assert_eq!(refusal(response), (Code::UnknownFormat, 2), "{misc}");
    }
    assert_eq!(read("# sent_id = 1\n1\tMina\t_\t_\t_\t_\t0\troot\t_\tNamedEntity=Yes\n\n").mention_count(), 0);
    let tagged = run_score(both(), file("[1 Mina] lost [1 her] glove"), json!({"response_format": "crac"}));
    assert_eq!(problem(tagged).code, Code::UnknownFormat);
}

#[test]
fn a_brat_quote_may_run_over_line_ends() {
    let standoff = "T1\tMention 0 20\tthe list\n\nA1 to Zö 9\nT2\tMention 25 27\tit\nR1\tCoreference Arg1:T2 Arg2:T1\n";
    for line_end in ["\n", "\r\n"] {
        let input = folder(&[("a.ann", &standoff.replace('\n', line_end)), ("a.txt", "the list\n\nA1 to Zö 9 and it")]);
        assert_eq!(entities(&corefkit::read(&input, &Default::default(), &()).unwrap()), "the list  A1 to Zö 9, it");
    }
}
