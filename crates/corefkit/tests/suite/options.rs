//! No option that is accepted is ignored.

use corefkit::{Code, Error};
use corefkit_commands::{Agree, Audit, Check, Job};
use corefkit_report::Report;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::*;

const TABLE: &str = "#begin document a\na 0 0 Zoë (0)\na 0 1 fed -\na 0 2 her (0)\n#end document\n";
const JSON: &str = r#"{"doc_key": "a", "tokens": ["Zoë", "fed", "her"], "clusters": [[[0, 0], [2, 2]]]}"#;

fn job<J: DeserializeOwned>(options: Value) -> J {
    serde_json::from_value(options).unwrap()
}

#[test]
fn an_option_for_another_format_is_refused() {
    for (input, options) in [
        (TABLE, json!({"field": "mine"})),
        (TABLE, json!({"response_field": "mine"})),
        (TABLE, json!({"spans": "word-exclusive"})),
        (TABLE, json!({"columns": "number=12"})),
        (TABLE, json!({"links": ["coref"]})),
        (JSON, json!({"layer": "Mention"})),
        (JSON, json!({"key_columns": "word=1"})),
    ] {
        let result = run_score(file(input), file(input), options.clone());
        assert!(matches!(result, Err(Error::Usage(_))), "{options}");
    }
    assert!(run_score(file(TABLE), file(JSON), json!({"field": "clusters", "columns": "word=4"})).is_ok());
}

#[test]
fn an_option_for_another_command_is_refused() {
    assert!(complaint(job::<Check>(json!({"language": "en"})).run(&[file(JSON)], &())).contains("--language"));
    assert!(complaint(job::<Audit>(json!({"match": "overlap"})).run(&[file(JSON)], &())).contains("--match"));
}

fn agree_tables(options: serde_json::Value) -> String {
    let agree = job::<Agree>(options);
    let agreement = agree.run(&[file(JSON), file(TABLE)], &()).unwrap();
    agreement.page_with(agree.page_options(10)).terminal(false)
}

#[test]
fn agree_shows_the_measures_that_are_asked_for() {
    assert!(agree_tables(json!({"metrics": "lea"})).contains("LEA"));
    assert!(!agree_tables(json!({})).contains("LEA"));
}

#[test]
fn agree_tabulates_what_is_asked_for_or_says_why_not() {
    let run = |options| job::<Agree>(options).run(&[file(JSON), file(TABLE)], &());
    assert!(complaint(run(json!({"by": ["type"]}))).contains("--language"));
    assert!(complaint(run(json!({"by": ["colour"], "language": "en"}))).contains("`colour`"));
    assert_eq!(run(json!({"by": ["type"], "language": "en"})).unwrap().by[0].groups[0].values, ["name"]);
}

#[test]
fn markables_are_read_in_the_encoding_that_is_named() {
    let latin = |text: &str| text.chars().map(|character| character as u8).collect::<Vec<u8>>();
    let folder = tempfile::tempdir().unwrap();
    let markables = folder.path().join("markables.conll");
    std::fs::write(&markables, latin(&TABLE.replace("fed -", "fed (1)"))).unwrap();
    let inputs = ["a", "b"].map(|name| corefkit::Input::bytes(name, latin(TABLE)));
    let agreement = job::<Agree>(json!({"markables": markables, "encoding": "latin1"})).run(&inputs, &()).unwrap();
    assert_eq!((agreement.link_types[0].1.markables, codes(&agreement.warnings)), (3, Vec::<Code>::new()));
}
