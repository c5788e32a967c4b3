//! Which field of a JSON file holds the entities, and what its spans count.

use corefkit::write::{OutputFormat, Written, write};
use corefkit::{Code, Measure};
use corefkit_commands::{Agree, Job, Stats};
use serde_json::{Value, json};

use crate::support::*;

const WORDS: [&str; 8] = ["Mina", "lost", "a", "glove", "and", "she", "missed", "it"];

fn key_clusters() -> Value {
    json!([[[0, 0], [5, 5]], [[2, 3], [7, 7]]])
}

/// It has one of the key's two links.
fn predictions() -> Value {
    json!([[[0, 0], [5, 5]]])
}

/// The key's document with some more fields.
fn record(fields: Value) -> String {
    let mut record = json!({"doc_key": "glove", "sentences": [WORDS], "clusters": key_clusters()});
    record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    record.to_string()
}

fn against_key(response: &str) -> corefkit::Result<f64> {
    conll(file(&record(json!({}))), file(response))
}

#[test]
fn predictions_of_any_name_and_shape_keep_a_copy_of_the_key_from_scoring() {
    let answers = [
        predictions(),
        json!([]),
        json!({"clusters": predictions()}),
        json!({"0": [[0, 0], [5, 5]]}),
        json!(predictions().to_string()),
        json!([[{"start": 0, "end": 0}, {"start": 5, "end": 5}]]),
        json!([{"id": 1, "mentions": [[0, 0], [5, 5]]}]),
        json!([[[0, 0, "Mina"], [5, 5, "she"]]]),
        json!([["Mina", "she"]]),
        json!([[0, 0, 1], [5, 5, 1]]),
        json!([{"start": 0, "end": 0, "entity": "e1"}, {"start": 5, "end": 5, "entity": "e1"}]),
        json!([0, -1, -1, -1, -1, 0, -1, -1]),
        json!([["(0)", "-", "-", "-", "-", "(0)", "-", "-"]]),
        json!("[1 Mina] lost a glove and [1 she] missed it"),
        json!([{"role": "assistant", "content": "[Mina](#cluster_0) lost a glove and [she](#cluster_0) missed it"}]),
    ];
    for answer in answers {
        for name in ["output", "mine"] {
            let refusal = complaint(against_key(&record(json!({name: answer}))));
            assert!(refusal.contains(name) && refusal.contains("--response-field"), "{name}: {answer}: {refusal}");
        }
    }
}

#[test]
fn other_layers_are_no_predictions() {
    let others = json!({
        "speakers": [vec!["Mina"; 8]], "ner": [[[0, 0, "PER"]]], "constituents": [], "genre": "tale",
        "top_spans": [[0, 0], [2, 3]], "scores": [[[0.5, 0.25]]], "meta": {"year": 1999, "title": "A glove (2nd ed.)"},
        "gold_clusters": key_clusters(), "error": null, "source": "Tales (1859), ch. [3]", "lemmas": [WORDS],
        "offsets": [(0..8).map(|word| [5 * word, 5 * word + 4]).collect::<Vec<_>>()],
    });
    assert_eq!(against_key(&record(others)).unwrap(), 1.0);
    let blank = record(json!({"notes": null, "tags": []}));
    assert_eq!(conll(file(&blank), file(&blank)).unwrap(), 1.0);
}

#[test]
fn an_answer_is_found_after_failures_among_scores_and_beside_a_copy_that_lacks_something() {
    let tagged = "[1 Mina] lost a glove and [1 she] missed it";
    let key = [record(json!({})), record(json!({"doc_key": "hat"}))].join("\n");
    for (failure, answer) in [(json!("None found."), json!(tagged)), (json!(""), predictions())] {
        let response = [record(json!({"mine": failure})), record(json!({"doc_key": "hat", "mine": answer}))].join("\n");
        assert!(complaint(conll(file(&key), file(&response))).contains("`mine`"), "{response}");
    }
    let with_nan = record(json!({"mine": {"entities": predictions(), "scores": [0.125]}})).replace("0.125", "NaN");
    let partial_copy = record(json!({"clusters": predictions(), "mine": tagged}));
    for response in [with_nan, partial_copy] {
        assert!(complaint(against_key(&response)).contains("`mine`"), "{response}");
    }
    let second_try = record(json!({"predicted_clusters": key_clusters(), "predicted_clusters_2": predictions()}));
    assert!(complaint(against_key(&second_try)).contains("`predicted_clusters_2`"));
}

#[test]
fn predictions_are_not_their_own_key() {
    let log = json!({"gold_clusters": key_clusters(), "predicted_clusters": predictions()}).to_string();
    assert!(complaint(conll(file(&log), file(&log))).contains("--key-field"));
    let scoring = run_score(file(&log), file(&log), json!({"key_field": "gold_clusters"})).unwrap();
    assert_eq!(parts(&scoring, Measure::Muc), [0.5, 1.0]);
}

#[test]
fn padding_with_zeros_is_no_mention() {
    let padded = json!([[[0, 0], [5, 5], [0, 0], [0, 0]], [[2, 3], [7, 7], [0, 0], [0, 0]]]);
    assert!(complaint(against_key(&record(json!({"clusters": padded})))).contains("padding"));
}

#[test]
fn the_remedy_for_spans_that_are_off_names_only_options_that_cure_them() {
    let exclusive = json!([[[0, 1], [5, 6]], [[2, 4], [7, 8]]]);
    let subwords = json!({"doc_key": "glove", "subtoken_map": [0, 1, 2, 3, 4, 5, 6, 7, 8], "clusters": exclusive});
    assert!(!problem(against_key(&subwords.to_string())).remedy.unwrap().contains("--response-spans"));
    let too_long = json!({"doc_key": "glove", "span_clusters": [[[0, 2], [5, 7]], [[2, 5]]]});
    let remedy = problem(against_key(&too_long.to_string())).remedy.unwrap();
    assert!(remedy.contains("correct the spans") && remedy.contains("word-exclusive takes them"), "{remedy}");
}

#[test]
fn an_answer_beside_empty_entities_does_not_score_0() {
    let response =
        record(json!({"clusters": [], "reply": "<m id=\"1\">Mina</m> lost a glove and <m id=\"1\">she</m>"}));
    assert!(complaint(against_key(&response)).contains("`reply`"));
}

#[test]
fn a_remedy_never_suggests_the_keys_copy() {
    let beside = record(json!({"clusters": predictions(), "gold_clusters": key_clusters()}));
    let neither = json!({"gold_clusters": key_clusters(), "my_clusters": predictions()}).to_string();
    for response in [&beside, &neither] {
        let problem = problem(against_key(response));
        assert!(problem.message.contains("gold_clusters") && !problem.remedy.unwrap().contains("clusters"));
    }
    let one_file = run_score(file(&beside), file(&beside), json!({"response_field": "clusters"}));
    assert!(complaint(one_file).contains("--key-field"));
}

#[test]
fn a_log_is_its_own_key_and_response() {
    let log = record(json!({"raw_predicted_clusters": [[[1, 1]]], "predicted_clusters": predictions()}));
    let scoring = run_score(file(&log), file(&log), json!({})).unwrap();
    assert_eq!(parts(&scoring, Measure::Muc), [0.5, 1.0]);
    assert_eq!(refusal(&*log).0, Code::Field, "a program must say which it wants");
}

#[test]
fn commands_without_a_key_read_the_predictions() {
    let system = record(json!({"predicted_clusters": predictions()}));
    let stats = Stats::default().run(&[file(&system)], &()).unwrap();
    assert_eq!(json!(stats)["corpora"][0]["mentions"], 2);
    let agreement = Agree::default().run(&[file(&record(json!({}))), file(&system)], &()).unwrap();
    assert!(close(agreement.means.mentions.unwrap(), 2.0 / 3.0));
}

#[test]
fn a_file_without_predictions_among_others_is_not_scored_on_its_key() {
    let answered = record(json!({"predicted_clusters": predictions()}));
    let crashed = record(json!({"doc_key": "hat"}));
    let response = folder(&[("glove.json", &answered), ("hat.json", &crashed)]);
    assert!(complaint(conll(file(&format!("{answered}\n{crashed}")), response)).contains("hat.json"));
}

#[test]
fn fields_that_maverick_leaves_null_are_no_rivals() {
    let response = json!({
        "tokens": WORDS, "clusters_token_offsets": key_clusters(), "clusters_char_offsets": null,
        "clusters_token_text": [["Mina", "she"], ["a glove", "it"]], "clusters_char_text": null,
    });
    assert_eq!(against_key(&response.to_string()).unwrap(), 1.0);
}

#[test]
fn quotes_show_what_spans_count() {
    let strings = json!([["Mina", "she"], ["a glove", "it"]]);
    let lists = json!([[["Mina"], ["she"]], [["a", "glove"], ["it"]]]);
    let exclusive = json!([[[0, 1], [5, 6]], [[2, 4], [7, 8]]]);
    let last_characters = json!([[[0, 3], [22, 24]], [[10, 16], [33, 34]]]);
    for response in [
        json!({"text": WORDS, "clusters": exclusive, "clusters_strings": lists}),
        json!({"tokens": WORDS, "clusters": exclusive, "wording": strings}),
        json!({"text": WORDS.join(" "), "clusters": last_characters, "clusters_strings": strings}),
        json!({"text": WORDS.join(" "), "clusters": key_clusters(), "clusters_strings": strings}),
        json!({"tokens": WORDS, "clusters": key_clusters(), "types": [["name", "pronoun"], ["noun", "pronoun"]]}),
    ] {
        assert_eq!(against_key(&response.to_string()).unwrap(), 1.0, "{response}");
    }
}

#[test]
fn spans_that_miss_their_quotes_are_refused() {
    let from_one = json!({"text": WORDS, "clusters": [[[1, 1], [6, 6]]], "clusters_strings": [["Mina", "she"]]});
    assert!(complaint(against_key(&from_one.to_string())).contains("does not point to `Mina`"));
    let utf16 = json!({"text": "Mina saw Al 🧤 and he left", "clusters": [[[0, 4]], [[9, 11], [19, 21]]], "clusters_strings": [["Mina"], ["Al", "he"]]});
    assert_eq!(refusal(utf16.to_string()).0, Code::Span);
}

#[test]
fn spans_that_cut_most_words_do_not_count_characters() {
    let response = json!({"text": WORDS.join(" "), "clusters": [[[0, 1], [5, 6]], [[2, 4], [7, 8]]]}).to_string();
    assert!(complaint(against_key(&response)).contains("inside a word"));
    let stated = run_score(file(&record(json!({}))), file(&response), json!({"response_spans": "word-exclusive"}));
    assert_eq!(value(&stated.unwrap(), Measure::Conll), 1.0);
    assert_eq!(entities(&read(r#"{"text": "小明说他来了", "clusters": [[[0, 2], [3, 4]]]}"#)), "小明, 他");
}

fn rewritten(json: &str) -> Value {
    let options = with(|options: &mut corefkit::ReadOptions| options.role = corefkit::Role::Response);
    let (Written::File(text), None) = write(&read_with(json, &options).unwrap(), OutputFormat::Jsonl, &()).unwrap()
    else {
        panic!("jsonlines is one file, and loses nothing");
    };
    serde_json::from_str(&text).unwrap()
}

#[test]
fn jsonlines_keeps_the_fields_that_are_not_read() {
    let speakers = json!([vec!["A"; 8]]);
    let source = record(json!({"speakers": speakers, "genre": null, "predicted_clusters": predictions()}));
    let written = rewritten(&format!("{:#}", serde_json::from_str::<Value>(&source).unwrap()));
    assert_eq!([&written["speakers"], &written["clusters"]], [&speakers, &predictions()]);
    assert_eq!(written.get("genre"), Some(&Value::Null));
    let [name, copy] = [0, 1].map(|part| written["corefkit"]["other_fields"][0][part].as_str().unwrap());
    assert_eq!((name, serde_json::from_str::<Value>(copy).unwrap()), ("clusters", key_clusters()));
    assert_eq!(rewritten(&written.to_string()), written);
}

#[test]
fn fields_about_subwords_do_not_stand_beside_words() {
    let source = json!({
        "sentences": [["[CLS]", "Mi", "##na", "left", "[SEP]"]], "subtoken_map": [0, 0, 0, 1, 1], "tokens": ["Mina", "left"],
        "speakers": [["-", "A", "A", "A", "-"]], "clusters": [[[1, 2]]],
    });
    let written = rewritten(&source.to_string());
    assert_eq!((written.get("speakers"), written.get("subtoken_map")), (None, None));
    assert_eq!(entities(&read(written.to_string())), "Mina");
}

#[test]
fn other_formats_count_the_fields_that_they_leave_out() {
    let loss =
        |fields| write(&read(record(fields)), OutputFormat::Conll, &()).unwrap().1.map(|loss| loss.warning.message);
    assert!(loss(json!({"speakers": [vec!["A"; 8]], "genre": "tale"})).unwrap().contains("2 JSON fields"));
    assert_eq!(loss(json!({"id": 7, "ner": []})), None);
}

#[test]
fn a_document_of_only_empty_nodes_is_read_back() {
    let source = read(conllu("0.1 _ _ _ 0:root _ (e1--1)\n0.2 _ _ _ 0:root _ (e1--1)"));
    let (Written::File(text), _) = write(&source, OutputFormat::Jsonl, &()).unwrap() else {
        panic!("jsonlines is one file")
    };
    assert_eq!(entities(&read(text)), entities(&source));
}
