//! The library's messages name options, and the command line makes flags of them.

use std::fs;
use std::path::Path;

use crate::support::*;

/// Adds the lines of all source files in `folder`, apart from the file that explains how options are named.
fn collect_lines(folder: &Path, lines: &mut Vec<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            collect_lines(&path, lines);
        } else if path.extension().is_some_and(|extension| extension == "rs")
            && !path.ends_with("diagnostic/options.rs")
        {
            lines.extend(fs::read_to_string(path).unwrap().lines().map(String::from));
        }
    }
}

fn library_lines() -> Vec<String> {
    let mut lines = Vec::new();
    collect_lines(&root().join("crates/corefkit/src"), &mut lines);
    lines
}

#[test]
fn the_library_names_no_flag() {
    for line in library_lines() {
        for opening in [" --", "\"--", "`--"] {
            let names_flag = line.split(opening).skip(1).any(|rest| rest.starts_with(char::is_lowercase));
            assert!(!names_flag, "{line}");
        }
    }
}

#[test]
fn each_option_that_the_library_names_is_a_flag() {
    let help =
        ["compare", "agree", "convert", "resolve"].map(|command| run(&format!("{command} --help")).stdout).concat();
    let mut checked = 0;
    for line in library_lines() {
        for rest in line.split("option `").skip(1) {
            let name = rest.split([' ', '`']).next().unwrap();
            // Some messages get the name as an argument.
            if !name.starts_with('{') {
                assert!(help.contains(&format!("--{}", name.replace('_', "-"))), "{line}");
                checked += 1;
            }
        }
    }
    assert!(checked > 50);
}

#[test]
fn errors_warnings_and_json_name_flags() {
    let error = run("score examples/key.conll examples/response.jsonl --match min");
    assert!(error.stderr.contains("--match min") && !error.stderr.contains("option `"), "{}", error.stderr);

    let outside_text = r#"{"doc_key": "a", "sentences": [["Ann", "left"]], "clusters": [[[0, 9]]]}"#;
    let problems = piped("check - --json", outside_text).stdout;
    assert!(problems.contains("--spans") && !problems.contains("option `"), "{problems}");
}
