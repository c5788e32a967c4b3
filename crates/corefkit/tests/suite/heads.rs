//! Both sides take their heads from one source.

use corefkit::{Code, Measure};
use serde_json::json;

use crate::support::*;

/// "The old mill closed and it fell", whose first mention opens with `opener`. `mill` hangs on `parent_of_mill`.
fn parsed(opener: &str, parent_of_old: u32, parent_of_mill: u32) -> String {
    conllu(&format!(
        "1 The DET _ 3 det {opener}
         2 old ADJ _ {parent_of_old} amod _
         3 mill NOUN _ {parent_of_mill} nsubj e1)
         4 closed VERB _ 0 root _
         5 and CCONJ _ 7 cc _
         6 it PRON _ 7 nsubj (e1)
         7 fell VERB _ 4 conj _"
    ))
}

fn spans(first: [u32; 2]) -> String {
    json!({"doc_key": "story", "clusters": [[first, [5, 5]]]}).to_string()
}

fn under(options: serde_json::Value, key: &str, response: &str) -> (f64, Vec<Code>) {
    let scoring = run_score(file(key), file(response), options).unwrap();
    (value(&scoring, Measure::Mentions), codes(&scoring.warnings))
}

#[test]
fn the_same_spans_match_wherever_their_heads_would_come_from() {
    let annotations = [parsed("(e1", 3, 4), parsed("(e1", 4, 2), parsed("(e1--2", 3, 4), spans([0, 2])];
    for options in [json!({"preset": "corefud"}), json!({"match": "head"}), json!({"match": "partial"})] {
        for key in &annotations[..3] {
            for response in &annotations {
                assert_eq!(under(options.clone(), key, response).0, 1.0, "{options}\n{key}\n{response}");
            }
        }
    }
}

#[test]
fn under_the_preset_a_key_without_heads_makes_every_head_a_first_word() {
    let (preset, key) = (json!({"preset": "corefud"}), parsed("(e1", 3, 4));
    assert_eq!(under(preset.clone(), &key, &spans([0, 1])), (1.0, vec![Code::FirstWordHeads]));
    assert_eq!(under(preset, &key, &spans([1, 2])).0, 0.5);
    assert_eq!(under(json!({"match": "head"}), &key, &spans([1, 2])), (1.0, vec![]));
}

#[test]
fn a_key_with_heads_keeps_them() {
    assert_eq!(under(json!({"preset": "corefud"}), &parsed("(e1--3", 3, 4), &spans([1, 2])), (1.0, vec![]));
}
