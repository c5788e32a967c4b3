//! Reading Label Studio exports.

use corefkit::model::MentionId;
use corefkit::{Code, Id, Input, ReadOptions};
use serde_json::{Value, json};

use crate::support::*;

fn region(id: &str, start: u32, text: &str) -> Value {
    let value = json!({"start": start, "end": start + text.len() as u32, "text": text, "labels": ["PER"]});
    json!({"id": id, "type": "labels", "from_name": "label", "to_name": "shown", "value": value})
}

fn relation(from: &str, to: &str) -> Value {
    json!({"type": "relation", "from_id": from, "to_id": to, "direction": "right", "labels": []})
}

fn export(annotations: Value) -> String {
    format!(
        "{:#}",
        json!([{"id": 4, "annotations": annotations, "data": {"story": "🦉 Ann left.\nShe ran.", "by": "x"}}])
    )
}

/// An export with one annotation.
fn export_of_one(result: Value) -> String {
    export(json!([{"completed_by": 1, "result": result}]))
}

#[test]
fn offsets_count_code_points_or_utf16() {
    for shift in [0, 1] {
        let choice = json!({"id": "a", "type": "choices", "from_name": "number", "to_name": "shown",
            "value": {"start": 2 + shift, "end": 5 + shift, "text": "Ann", "choices": ["sg"]}});
        let result = [region("a", 2 + shift, "Ann"), choice, region("b", 12 + shift, "She"), relation("b", "a")];
        let corpus = read(export(json!([{"completed_by": 1, "result": result}])));
        assert_eq!((entities(&corpus).as_str(), corpus.documents[0].name.text.as_str()), ("Ann, She", "task-4"));
        assert_eq!(corpus.documents[0].mention(MentionId::new(0)).attribute("number"), Some("sg"));
        assert!(corpus.warnings.is_empty());
    }
}

#[test]
fn each_annotator_has_a_corpus_unless_they_cancelled() {
    let export = export(json!([
        {"completed_by": 1, "result": [region("a", 2, "Ann")]},
        {"completed_by": {"id": 2, "email": "b@example.org"}, "result": [region("b", 12, "She")]},
        {"completed_by": 3, "was_cancelled": true, "result": []},
    ]));
    let corpora = corefkit::read_annotators(&Input::bytes("x.json", export), &ReadOptions::default(), &()).unwrap();
    let found: Vec<_> = corpora.iter().map(|corpus| format!("{}: {}", corpus.name, entities(corpus))).collect();
    assert_eq!(found, ["annotator-1: Ann", "b@example.org: She"]);
}

#[test]
fn bad_exports_are_refused() {
    let misplaced = export_of_one(json!([region("a", 5, "Ann")]));
    assert!(matches!(refusal(misplaced.as_str()), (Code::Span, 2..)));
    assert!(problem(read_with(misplaced.as_str(), &ReadOptions::default())).remedy.unwrap().contains("task-4"));
    assert_eq!(refusal(&misplaced[..misplaced.len() - 9]).0, Code::CutOff);
    assert_eq!(
        codes(&read(export_of_one(json!([region("a", 2, "Ann"), relation("a", "z")]))).warnings),
        [Code::DanglingLink]
    );
    let two_texts = export_of_one(json!([region("a", 2, "Ann"), region("b", 12, "She")])).replacen("shown", "title", 1);
    assert!(problem(read_with(two_texts, &ReadOptions::default())).message.contains("two texts"));
    let minimal = r#"[{"text": "Ann", "id": 1, "label": [], "annotator": 1, "annotation_id": 2, "lead_time": 3.5}]"#;
    assert!(problem(read_with(minimal, &ReadOptions::default())).message.contains("JSON-MIN"));
}

#[test]
fn other_dialects_are_left_alone() {
    let line = r#"{"doc_key": "a", "annotations": [{"completed_by": 1}], "clusters": [[[0, 0]]]}"#;
    assert_eq!(read(line).formats, ["jsonl"]);
}

#[test]
fn a_region_of_white_space_is_dropped() {
    let corpus = read(export(json!([{"completed_by": 1, "result": [region("a", 2, "Ann"), region("b", 5, " ")]}])));
    assert_eq!((entities(&corpus).as_str(), codes(&corpus.warnings)), ("Ann", vec![Code::Ignored]));
}

#[test]
fn a_note_does_not_hide_how_offsets_count() {
    let note = json!({"id": "a", "type": "textarea", "from_name": "note", "to_name": "shown",
        "value": {"start": 3, "end": 6, "text": ["unsure"]}});
    let corpus = read(export(json!([{"completed_by": 1, "result": [region("a", 3, "Ann"), note]}])));
    assert_eq!(
        (entities(&corpus).as_str(), corpus.documents[0].mention(MentionId::new(0)).attribute("note")),
        ("Ann", Some("unsure"))
    );
}
