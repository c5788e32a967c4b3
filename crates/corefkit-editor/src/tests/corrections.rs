//! Work outlasts what happens to the input between sittings.

use std::fs;

use serde_json::json;

use super::harness::{Folder, STORY};

fn annotated() -> Folder {
    let folder = Folder::new().without_suggestions();
    folder.sitting(|page| {
        page.chain(&["Marta", "She", "her", "[Marta]'s"]);
        page.chain(&["her brother", "[he] lit", "Marta's brother"]);
        page.chain(&["the oven"]);
        page.chain(&["[The old] men and [women]"]);
        page.set_attribute("the oven", "class", "OBJ");
    });
    folder
}

#[test]
fn correcting_any_one_letter_loses_nothing() {
    let folder = annotated();
    let journal = folder.read("out.jsonl.journal");
    let output = folder.read("out.jsonl");
    let clusters = folder.output()["clusters"].take();
    for (byte, _) in STORY.char_indices().filter(|(_, character)| character.is_lowercase()) {
        folder.write("out.jsonl.journal", &journal);
        folder.write("out.jsonl", &output);
        folder.write("story.txt", format!("{}x{}", &STORY[..byte], &STORY[byte + 1..]));
        folder.sitting(|page| assert!(page.warnings[0].ends_with("carried over whole"), "{byte}: {:?}", page.chains()));
        assert_eq!(folder.output()["clusters"], clusters, "{byte}");
    }
}

#[test]
fn a_mention_whose_words_are_gone_waits_for_new_ones() {
    let folder = annotated();
    folder.write("story.txt", format!("A title\n\n{}", STORY.replace("the oven", "a lamp")));
    folder.sitting(|page| {
        assert!(page.warnings[0].ends_with("the words of 1 mention are gone"));
        assert_eq!(page.chains()[1..3], [vec!["her brother", "he", "Marta's brother"], vec!["(the oven)"]]);
    });
    folder.sitting(|page| {
        assert!(page.warnings.is_empty());
        page.edit(json!({"command": "resize", "mention": 7, "passage": page.passage("a lamp")}));
        assert_eq!(page.details("a lamp")["attributes"][0]["value"], "OBJ");
    });
}

#[test]
fn the_history_is_carried_over_too() {
    let folder = annotated();
    folder.write(
        "story.txt",
        STORY.replace("Marta found a letter", "At dawn, Martha found it").replace("the oven", "a lamp"),
    );
    folder.sitting(|page| {
        let carried = page.shown.contents();
        while page.undo() {}
        assert!(page.shown.mentions.is_empty());
        while page.redo() {}
        assert_eq!(page.shown.contents(), carried);
        assert_eq!(page.chains()[0][0], "Martha");
    });
}

#[test]
fn of_two_mentions_that_would_become_one_the_changed_one_is_listed() {
    let folder = Folder::new();
    folder.sitting(|page| [page.chain(&["The old men"]), page.chain(&["old men"])]);
    folder.write("story.txt", STORY.replace("The old", "old"));
    folder.sitting(|page| assert_eq!(page.chains(), [["(The old men)"], ["old men"]]));
}

#[test]
fn another_text_is_refused_and_nothing_is_touched() {
    let mut folder = annotated();
    let before = [folder.read("out.jsonl"), folder.read("out.jsonl.journal")];
    folder.write("story.txt", "Nothing here resembles what was there before.");
    assert!(folder.refusal().contains("is now another text"));
    folder.write("other.txt", "Nor does this.");
    folder.input = "other.txt";
    assert!(folder.refusal().contains("not in this input"));
    assert_eq!([folder.read("out.jsonl"), folder.read("out.jsonl.journal")], before);
}

#[test]
fn work_follows_a_renamed_file_and_outlasts_a_deleted_one() {
    let mut folder = Folder::with("texts/a.txt", STORY);
    folder.input = "texts";
    folder.write("texts/b.txt", "Ida flew. She landed.");
    folder.sitting(|page| {
        page.chain(&["Marta", "She"]);
        page.open(1);
        page.chain(&["Ida", "She"]);
    });
    fs::rename(folder.path("texts/a.txt"), folder.path("texts/c.txt")).unwrap();
    fs::remove_file(folder.path("texts/b.txt")).unwrap();
    for _ in 0..2 {
        folder.sitting(|page| {
            assert_eq!(page.chains(), [["Marta", "She"]]);
            page.open(1);
            assert_eq!(page.chains(), [["Ida", "She"]]);
            assert!(matches!(&page.warnings[..], [warning] if warning.contains("no longer in the input")));
        });
    }
    assert_eq!(folder.output()["doc_key"], "c");
}

#[test]
fn a_change_to_the_inputs_mentions_is_reported() {
    let given =
        r#"{"doc_key": "a", "sentences": [["Ida", "said", "she", "flew", "it"]], "clusters": [[[0, 0], [2, 2]]]}"#;
    let folder = Folder::with("a.jsonl", given);
    folder.sitting(|page| page.chain(&["it"]));
    folder.write("a.jsonl", given.replace("[2, 2]", "[4, 4]"));
    folder.sitting(|page| {
        assert!(page.warnings[0].contains("yours are kept"));
        assert_eq!(page.chains(), [vec!["Ida", "she"], vec!["it"]]);
    });
}

/// As 0.2.0 wrote them, for words that are cut at every punctuation mark.
const DECISIONS: &str = r#"version = 1

[[decisions]]
document = "story"
action = "apart"
mentions = ["0-0 [Ida] ' s dog didn '"]

[[decisions]]
document = "story"
action = "same"
mentions = ["8-8 dog didn ' t bite [her] ."]
target = "0-0 [Ida] ' s dog didn '"
"#;

#[test]
fn decisions_of_the_released_editor_are_taken_in_once() {
    let folder = Folder::with("story.txt", "Ida's dog didn't bite her.");
    folder.write("out.jsonl.decisions.toml", DECISIONS);
    folder.sitting(|page| {
        assert_eq!(page.chains(), [["Ida", "her"]]);
        page.edit(json!({"command": "remove", "mentions": [1]}));
    });
    folder.sitting(|page| assert_eq!(page.chains(), [["Ida"]]));
    assert_eq!(folder.read("out.jsonl.decisions.toml"), DECISIONS);
}

#[test]
fn released_work_outlasts_a_correction_that_made_its_decisions_stale() {
    let folder = Folder::with("story.txt", "Ida's dogs didn't bite her.");
    let output = r#"{"doc_key":"story","sentences":[["Ida","'","s","dog","didn","'","t","bite","her","."]],
        "clusters":[[[0,0],[8,8]]],"corefkit":{"version":1,"text":"Ida's dog didn't bite her."}}"#;
    folder.write("out.jsonl", output);
    folder.write("out.jsonl.decisions.toml", DECISIONS);
    folder.sitting(|page| assert_eq!(page.chains(), [["Ida", "her"]]));
    assert_eq!(folder.read("out.jsonl.old1/out.jsonl"), output);
}

#[test]
fn lost_mentions_return_with_their_words() {
    let folder = annotated();
    let output = folder.read("out.jsonl");
    folder.write("story.txt", STORY.lines().next().unwrap());
    folder.sitting(|page| assert!(page.warnings[0].ends_with("the words of 3 mentions are gone")));
    folder.write("story.txt", STORY);
    folder.sitting(|page| {
        assert!(page.warnings[0].ends_with("carried over whole"));
        while page.undo() {}
        while page.redo() {}
    });
    assert_eq!(folder.read("out.jsonl"), output);
}

#[test]
fn a_text_without_any_work_may_be_replaced() {
    let folder = Folder::new();
    folder.sitting(|page| {
        page.refused(json!({"command": "split", "mention": 0}));
        assert_eq!(page.open(0)["contents"]["summary"]["status"], "new");
        page.chain(&["Marta"]);
        page.undo();
    });
    folder.write("story.txt", "Nothing here resembles what was there before.");
    folder.sitting(|page| page.chain(&["Nothing"]));
    folder.sitting(|page| assert_eq!(page.chains(), [["Nothing"]]));
}

#[test]
fn released_decisions_serve_another_format_until_there_is_later_work() {
    let mut folder = Folder::with("story.txt", "Ida's dog didn't bite her.");
    folder.write("out.jsonl.decisions.toml", DECISIONS);
    folder.job.gold.destination.output = folder.path("out.conllu");
    folder.sitting(|page| assert_eq!(page.chains(), [["Ida", "her"]]));
    folder.job.gold.destination.output = folder.path("out.conll");
    folder.sitting(|page| assert!(page.chains().is_empty() && page.warnings[0].contains("starts anew")));
}
