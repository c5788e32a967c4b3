//! `corefkit compat`, and the scripts that stand in for the official scorers.

use std::process::Command;

use crate::support::*;

const FILES: &str = "examples/key.conll examples/response.jsonl";
const MUC: &str = "\nCoreference: Recall: (12 / 15) 80%\tPrecision: (12 / 13) 92.3%\tF1: 85.71%\n---";

#[test]
fn conll_has_tabs_and_truncated_percentages() {
    assert!(run(&format!("compat conll muc {FILES} none")).stdout.contains(MUC));
    let all = run(&format!("compat conll all {FILES}")).stdout;
    assert!(
        all.contains("\nMETRIC blanc:\n\n====== TOTALS =======\nIdentification of Mentions: Recall: (23 / 25) 92%\t")
    );
    assert!(
        all.contains("Coreference: Recall: (19.5833333333333 / 25) 78.33%") && all.contains("\nBLANC: Recall: (0.778")
    );
}

#[test]
fn conll_scores_one_named_document() {
    let named = |name: &str| {
        let mut command = command(&format!("compat conll MUC {FILES}"));
        command.arg(name);
        finish(command, "")
    };
    assert!(named("(bakery); part 000").stdout.contains(MUC));
    assert_eq!(named("(brewery); part 000").status, 1);
}

#[test]
fn corefud_takes_the_official_flags() {
    let report = run(&format!("compat corefud -m muc mor -x --keep -- {FILES}")).stdout;
    let expected = "The scorer is evaluating coreferential mentions, singletons, zeros (using dependent match method) using exact \
                    match evaluation setting.\nThe following metrics will be evaluated: muc, mor\n\n\
                    muc\nRecall: 80.00  Precision: 92.31  F1: 85.71\nmor\n";
    assert!(report.starts_with(expected) && !report.contains("CoNLL"), "{report}");
    assert!(run(&format!("compat corefud {FILES} -s -a exact")).stdout.ends_with("CoNLL score: 77.36\n"));
}

#[cfg(unix)]
#[test]
fn the_stand_ins_run_as_programs_and_through_their_interpreters() {
    let output = |words: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", words]).current_dir(root()).env("COREFKIT", env!("CARGO_BIN_EXE_corefkit"));
        String::from_utf8(shell.output().unwrap().stdout).unwrap()
    };
    assert!(output(&format!("compat/scorer.pl muc {FILES} none")).contains(MUC));
    assert!(output(&format!("perl compat/scorer.pl muc {FILES} none")).contains(MUC));
    assert!(output(&format!("compat/corefud-scorer.py {FILES} -x -s")).contains("CoNLL score: 77.36"));
}
