//! `review` and `resolve --method learned`.

use crate::support::*;

#[test]
fn a_finding_names_its_place_and_a_fix_that_a_program_can_apply() {
    let review = run("review examples/slips.jsonl --json").json();
    let findings = review["findings"].as_array().unwrap();
    let boundary = findings.iter().find(|finding| finding["kind"] == "boundary").unwrap();
    assert_eq!(boundary["document"], "ferry");
    assert_eq!(boundary["mention"]["nodes"], serde_json::json!([108, 108]));
    assert_eq!(boundary["suggestion"]["action"], "resize");
    assert_eq!(boundary["suggestion"]["target"]["nodes"], serde_json::json!([107, 108]));

    let first = &run("review examples/key.conll --json").json()["findings"][0];
    let line = first["line"].as_u64().unwrap() as usize;
    let file = std::fs::read_to_string(root().join(first["file"].as_str().unwrap())).unwrap();
    let first_word = first["mention"]["text"].as_str().unwrap().split(' ').next().unwrap();
    assert!(file.lines().nth(line - 1).unwrap().contains(first_word));
}

#[test]
fn train_and_the_learned_method_go_together() {
    for options in ["--method learned", "--train examples/slips.jsonl"] {
        let ran = run(&format!("resolve examples/key.conll -o - {options}"));
        assert_eq!(ran.status, 2);
        assert!(ran.stderr.contains("--method learned") && ran.stderr.contains("--train"), "{}", ran.stderr);
    }
}

#[test]
fn the_training_file_is_never_replaced() {
    let scratch = Scratch::new();
    scratch.copy("examples", "examples");
    let before = scratch.read("examples/slips.jsonl");
    let options = "--method learned --train examples/slips.jsonl -o examples/slips.jsonl --force";
    assert_eq!(finish(scratch.command(&format!("resolve examples/key.conll {options}")), "").status, 2);
    assert_eq!(scratch.read("examples/slips.jsonl"), before);
}

#[test]
fn a_plain_text_is_read_beside_annotated_training_texts() {
    let scratch = Scratch::new();
    scratch.copy("examples", "examples");
    scratch.write("plain.txt", "Ida Berg said that she was tired.\n");
    for format in ["", "--format text"] {
        let ran =
            scratch.run(&format!("resolve plain.txt --method learned --train examples/slips.jsonl -o - {format}"));
        assert_eq!(ran.json()["sentences"][0][1], "Berg");
    }
}

#[test]
fn the_training_texts_may_have_a_field_of_their_own() {
    let scratch = Scratch::new();
    scratch.copy("examples", "examples");
    scratch.write("input.jsonl", &scratch.read("examples/slips.jsonl").replace("clusters", "chains"));
    let review = "review input.jsonl --field chains --train examples/response.jsonl";
    assert!(finish(scratch.command(review), "").stderr.contains("--train-field"));
    let ran = scratch.run(&format!("{review} --train-field clusters --json"));
    assert_eq!(ran.json()["learned_from"], 31 + 25);
}
