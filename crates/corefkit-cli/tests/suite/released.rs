//! Files that a released version stored open whole. They are in `tests/released/`.

use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::*;

const ANNOTATORS: &str = "annotators/a.jsonl annotators/b.jsonl annotators/c.jsonl";
const YARD: &str = "guidelines/a.jsonl guidelines/b.jsonl";

/// A copy of what 0.2.0 stored.
fn stored() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("crates/corefkit-cli/tests/released/0.2.0", ".");
    scratch
}

/// The only document of a jsonlines file.
fn document(scratch: &Scratch, name: &str) -> Value {
    serde_json::from_str(&scratch.read(name)).unwrap()
}

/// Runs a command that must give no warning.
fn result(scratch: &Scratch, arguments: &str) -> Value {
    scratch.run(&format!("{arguments} --strict --json")).json()
}

fn stats(scratch: &Scratch, name: &str) -> Value {
    result(scratch, &format!("stats {name}"))["corpora"][0].take()
}

/// Each disputed mention, with the rule that judged it and the outcome.
fn verdicts(agreement: &Value) -> Vec<[&str; 3]> {
    let mut verdicts = Vec::new();
    for item in agreement["items"].as_array().unwrap() {
        let parts = [&item["mention"]["text"], &item["verdict"]["rule"], &item["verdict"]["outcome"]];
        verdicts.push(parts.map(|part| part.as_str().unwrap()));
    }
    verdicts
}

#[test]
fn jsonlines_lose_nothing_when_read_and_written() {
    let scratch = stored();
    let converted = ["jsonl/mill", "jsonl/house", "jsonl/cook", "jsonl/owl", "jsonl/rain", "annotators/a"];
    let golds = ["marking/story", "merging/gold", "sheet/gold", "guidelines/gold"];
    for name in converted.iter().chain(&golds) {
        result(&scratch, &format!("convert {name}.jsonl -o again.jsonl"));
        assert_eq!(document(&scratch, "again.jsonl"), document(&scratch, &format!("{name}.jsonl")), "{name}");
    }
}

#[test]
fn jsonlines_give_back_their_conll_and_conllu_sources() {
    let scratch = stored();
    result(&scratch, "convert jsonl/mill.jsonl -o mill.conllu");
    assert_eq!(scratch.read("mill.conllu"), scratch.read("sources/mill.conllu"));
    result(&scratch, "convert jsonl/cook.jsonl -o cook.conll");
    assert_eq!(scratch.read("cook.conll"), scratch.read("sources/cook.conll"));
}

#[test]
fn jsonlines_keep_what_clusters_cannot_say() {
    let scratch = stored();
    let mill = stats(&scratch, "jsonl/mill.jsonl");
    assert_eq!([&mill["mentions"], &mill["entities"], &mill["discontinuous"]], [10, 7, 1]);
    assert_eq!([&mill["mention_types"]["zero"], &mill["mention_types"]["name"]], [1, 4]);
    let house = stats(&scratch, "jsonl/house.jsonl");
    assert_eq!([&house["non_referring"], &house["other_links"], &house["mention_types"]["zero"]], [1, 1, 1]);
    assert_eq!(stats(&scratch, "jsonl/owl.jsonl")["other_links"], 2);
    assert_eq!(stats(&scratch, "marking/story.jsonl")["ambiguous"], 1);
}

#[test]
fn jsonlines_keep_the_running_text() {
    let scratch = stored();
    scratch.run("convert jsonl/owl.jsonl --to brat -o brat");
    assert_eq!(scratch.read("brat/owl.txt"), scratch.read("sources/owl.txt"));
}

#[test]
fn decisions_from_a_sheet_give_the_same_gold() {
    let scratch = stored();
    let decisions = "--decisions sheet/gold.jsonl.decisions.toml";
    let adjudication = result(&scratch, &format!("adjudicate {ANNOTATORS} {decisions} -o again.jsonl"));
    assert_eq!(document(&scratch, "again.jsonl"), document(&scratch, "sheet/gold.jsonl"));
    assert_eq!([&adjudication["counts"]["decided"], &adjudication["counts"]["open"]], [5, 1]);
    assert_eq!(adjudication["causes"], json!({"mistake": 1, "structural": 1, "referential": 1}));
}

#[test]
fn decisions_from_the_editor_give_the_same_gold_in_its_place() {
    let scratch = stored();
    let gold = document(&scratch, "merging/gold.jsonl");
    let decisions = scratch.read("merging/gold.jsonl.decisions.toml");
    fs::remove_file(scratch.path("merging/gold.jsonl")).unwrap();
    let adjudication = result(&scratch, &format!("adjudicate {ANNOTATORS} -o merging/gold.jsonl"));
    assert_eq!(document(&scratch, "merging/gold.jsonl"), gold);
    assert_eq!(scratch.read("merging/gold.jsonl.decisions.toml"), decisions);
    assert_eq!(adjudication["causes"], json!({"mistake": 1, "structural": 1, "referential": 1}));
}

/// Each mention's letters, with all else that it has. It does not matter how they are cut into words.
fn mentions_by_letters(document: &Value) -> Vec<Value> {
    let sentences = document["sentences"].as_array().unwrap();
    let words: Vec<&str> =
        sentences.iter().flat_map(|words| words.as_array().unwrap()).flat_map(Value::as_str).collect();
    let mut mentions = document["corefkit"]["mentions"].as_array().unwrap().clone();
    for mention in &mut mentions {
        let [first, last] = [0, 1].map(|end| mention["nodes"][0][end].as_u64().unwrap() as usize);
        mention["nodes"] = json!([words[..first].concat(), words[first..=last].concat()]);
    }
    mentions
}

#[test]
fn the_editor_resumes_one_text_from_its_decisions() {
    for has_output in [true, false] {
        let scratch = stored();
        let story = document(&scratch, "marking/story.jsonl");
        if !has_output {
            fs::remove_file(scratch.path("marking/story.jsonl")).unwrap();
        }
        let mut editor = scratch.command("annotate marking/story.txt -o marking/story.jsonl --strict").spawn().unwrap();
        // The editor has saved its output by the time it prints its address.
        let mut address = String::new();
        BufReader::new(editor.stdout.take().unwrap()).read_line(&mut address).unwrap();
        editor.kill().unwrap();
        let errors = String::from_utf8(editor.wait_with_output().unwrap().stderr).unwrap();
        assert!(address.starts_with("http://") && errors.is_empty(), "{errors}");
        assert_eq!(mentions_by_letters(&document(&scratch, "marking/story.jsonl")), mentions_by_letters(&story));
    }
}

#[test]
fn a_filled_sheet_gives_the_same_gold() {
    let scratch = stored();
    let arguments = format!("adjudicate {ANNOTATORS} --items sheet/filled.csv -o again.jsonl");
    // The second run has only the decisions that the first made of the sheet.
    for _ in 0..2 {
        let adjudication = result(&scratch, &arguments);
        assert_eq!(document(&scratch, "again.jsonl"), document(&scratch, "sheet/gold.jsonl"));
        assert_eq!([&adjudication["counts"]["decided"], &adjudication["counts"]["open"]], [5, 1]);
        assert_eq!(adjudication["causes"], json!({"mistake": 1, "structural": 1, "referential": 1}));
        assert_eq!(adjudication["warnings"], json!([]));
    }
    assert!(scratch.read("again.jsonl.decisions.toml").contains("the brother bakes, too"));
    assert_eq!(scratch.read("sheet/filled.csv").lines().count(), 2);
}

#[test]
fn a_filled_sheet_adds_nothing_to_the_decisions_that_were_made_of_it() {
    let scratch = stored();
    let decisions = scratch.read("sheet/gold.jsonl.decisions.toml");
    let options = "--items sheet/filled.csv --decisions sheet/gold.jsonl.decisions.toml -o again.jsonl";
    assert_eq!(result(&scratch, &format!("adjudicate {ANNOTATORS} {options}"))["warnings"], json!([]));
    assert_eq!(scratch.read("sheet/gold.jsonl.decisions.toml"), decisions);
}

#[test]
fn the_default_guidelines_are_those_that_apply_without_a_file() {
    let scratch = stored();
    let with_file = result(&scratch, &format!("agree {YARD} --guidelines guidelines/default.toml"));
    assert_eq!(with_file["items"], result(&scratch, &format!("agree {YARD}"))["items"]);
    assert!(verdicts(&with_file).contains(&["the drivers", "vague_entity", "labelled"]));
}

#[test]
fn every_section_of_edited_guidelines_applies() {
    let scratch = stored();
    let agreement = result(&scratch, &format!("agree {YARD} --guidelines guidelines/edited.toml"));
    let found = verdicts(&agreement);
    for verdict in [
        ["it", "generalised_sloppiness", "justified"],
        ["the clerks", "blend", "decided"],
        ["the weather", "vague_entity", "decided"],
        ["the drivers", "generic_or_specific", "left_open"],
        ["she", "preference", "preferred"],
    ] {
        assert!(found.contains(&verdict), "{verdict:?} is not in {found:?}");
    }
}

#[test]
fn edited_guidelines_and_decisions_give_the_same_gold() {
    let scratch = stored();
    let rules = "--guidelines guidelines/edited.toml --decisions guidelines/gold.jsonl.decisions.toml";
    let adjudication = result(&scratch, &format!("adjudicate {YARD} {rules} -o again.jsonl"));
    assert_eq!(document(&scratch, "again.jsonl"), document(&scratch, "guidelines/gold.jsonl"));
    assert_eq!(adjudication["counts"]["decided"], 1);
}
