//! Suggestions, proposals and the review.

use serde_json::{Value, json};

use super::harness::{Folder, Page};

const WORDS: &str = r#"[["Ida", "met", "Boris", "."], ["Ida", "left", "it", "."], ["Boris", "waved", "."]]"#;

fn jsonl(clusters: &str) -> String {
    format!(r#"{{"doc_key": "a", "sentences": {WORDS}, "clusters": {clusters}}}"#)
}

fn next(page: &mut Page, after: Value) -> Value {
    page.ask(json!({"ask": "next", "after": after, "isSkipped": false}))["stop"].take()
}

/// Takes the first suggestion at each stop, as Enter does.
fn accept_all(page: &mut Page) {
    let mut stop = next(page, Value::Null);
    while !stop.is_null() {
        let accepted = json!({"span": stop["isProposal"], "entity": true});
        let referent = &stop["suggestions"][0];
        page.edit(
            json!({"command": "assign", "passages": [stop["passage"]], "referent": referent, "accepted": accepted}),
        );
        stop = next(page, stop["passage"].take());
    }
}

#[test]
fn given_mentions_are_a_queue_and_nothing_else_is_proposed() {
    let folder = Folder::with("a.jsonl", &jsonl("[[[0, 0]], [[2, 2]], [[4, 4]], [[8, 8]]]"));
    folder.sitting(|page| {
        assert!(page.shown.entities.is_empty());
        accept_all(page);
        let referents: Vec<bool> =
            page.shown.mentions.values().map(|mention| mention["referent"].is_number()).collect();
        assert_eq!(referents, [true; 4]);
    });
    assert_eq!(folder.output()["corefkit"]["mentions"][0]["attributes"], json!([["suggested", "entity"]]));
}

#[test]
fn a_systems_output_is_suggested_and_what_is_accepted_is_recorded() {
    let mut folder = Folder::with("a.txt", "Ida met Boris. Ida left it. Boris waved.");
    folder.write("system.jsonl", jsonl("[[[0, 0], [8, 8]], [[2, 2], [6, 6]]]"));
    folder.job.suggest = Some(folder.path("system.jsonl"));
    folder.sitting(|page| {
        accept_all(page);
        assert_eq!(page.chains(), [["Ida", "Boris"], ["Boris", "it"]]);
        assert_eq!(page.details("it")["attributes"][0]["value"], "span+entity");
        page.assign("it", Value::Null);
        assert_eq!(page.details("it")["attributes"][0]["value"], "span");
    });

    folder.write("system.jsonl", r#"{"doc_key": "a", "sentences": [["Quite", "other", "words"]], "clusters": []}"#);
    assert!(folder.refusal().contains("--suggest lacks the text"));
}

#[test]
fn a_skipped_proposal_does_not_come_again_unless_one_goes_back() {
    Folder::new().sitting(|page| {
        let first = next(page, Value::Null)["passage"].take();
        let second = page.ask(json!({"ask": "next", "after": first, "isSkipped": true}))["stop"]["passage"].take();
        assert_eq!(next(page, Value::Null)["passage"], second);
        assert_eq!(page.ask(json!({"ask": "previous", "before": second}))["stop"]["passage"], first);
    });
}

#[test]
fn the_guidelines_can_switch_suggestions_off() {
    let mut folder = Folder::new();
    folder.write("rules.toml", "version = 1\n[editor]\nsuggestions = false\nattributes = { role = [\"hero\"] }\n");
    folder.job.gold.adjudication.rules.guidelines = Some(folder.path("rules.toml"));
    folder.sitting(|page| {
        page.chain(&["Marta"]);
        assert_eq!(next(page, Value::Null), Value::Null);
        assert_eq!(page.ask(json!({"ask": "suggestions", "passage": page.passage("She")}))["entities"], json!([]));
        assert_eq!(page.ask(json!({"ask": "review"}))["kind"], "refusal");
        assert_eq!(page.ask(json!({"ask": "project"}))["attributes"], json!({"role": ["hero"]}));
    });
    folder.job.suggest = Some(folder.path("story.txt"));
    assert!(folder.refusal().contains("--suggest has no effect"));
}

#[test]
fn a_finding_comes_with_the_edit_that_fixes_it() {
    let text = "Then Ida Lind met Boris. Soon Ida Lind left Boris. Later Ida Lind saw Boris. At last Ida Lind slept.";
    Folder::with("a.txt", text).sitting(|page| {
        page.chain(&["Then [Ida Lind]", "Soon [Ida Lind]", "last [Ida Lind]"]);
        page.chain(&["met [Boris]", "left [Boris]", "saw [Boris]"]);
        page.chain(&["Later [Ida Lind]"]);
        let finding = page.ask(json!({"ask": "review"}))["findings"][0].take();
        assert_eq!(finding["passage"], page.passage("Later [Ida Lind]"));
        page.edit(finding["fix"].clone());
        assert_eq!(page.chains(), [vec!["Ida Lind"; 4], vec!["Boris"; 3]]);
    });
}

#[test]
fn a_plural_with_its_antecedents_is_not_taken_for_unlinked() {
    Folder::with("a.txt", "Anna met Bob. She smiled, and they left.").sitting(|page| {
        let members = [page.chain(&["Anna", "She"]), page.chain(&["Bob"])];
        let plural = page.chain(&["they"]);
        for member in members {
            page.edit(json!({"command": "set_member", "plural": plural, "member": member, "holds": true}));
        }
        let findings = page.ask(json!({"ask": "review"}))["findings"].take();
        assert!(findings.as_array().unwrap().iter().all(|finding| finding["passage"] != page.passage("they")));
    });
}
