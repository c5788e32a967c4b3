//! Nobody's work is overwritten, and nothing counts as saved that is not.

use std::fs;

use corefkit::write::OutputFormat;
use serde_json::{Value, json};

use super::harness::Folder;
use crate::storage::Lock;

#[test]
fn one_lock_guards_an_output() {
    let folder = Folder::new();
    let held = Lock::take(&folder.path("out.jsonl")).unwrap();
    let second = Lock::take(&folder.path("./out.jsonl"));
    assert!(second.is_err_and(|error| error.to_string().contains("another editor")));
    drop(held);
    assert!(Lock::take(&folder.path("out.jsonl")).is_ok());
}

#[test]
fn an_output_without_a_journal_is_left_alone() {
    let folder = Folder::new();
    folder.write("out.jsonl", "a week of work");
    assert!(folder.refusal().contains("already exists"));
    assert_eq!(folder.read("out.jsonl"), "a week of work");
    assert!(!folder.path("out.jsonl.journal").exists());
}

#[test]
fn a_change_from_outside_is_never_overwritten() {
    let folder = Folder::new();
    let ended = folder.try_sitting(|page| {
        folder.write("out.jsonl", "someone's fix");
        page.chain(&["Marta"]);
        page.write_output()
    });
    assert!(ended.unwrap().unwrap_err().to_string().contains("another program has changed"));

    folder.sitting(|page| {
        assert_eq!(page.reply(json!({"ask": "status"}))["output"]["trouble"]["kind"], "changed_outside");
        assert_eq!(folder.read("out.jsonl"), "someone's fix");
        page.ask(json!({"ask": "set_output_aside"}));
    });
    assert_eq!(folder.read("out.jsonl.old1/out.jsonl"), "someone's fix");
    assert_eq!(folder.output()["clusters"], json!([[[0, 0]]]));
}

#[test]
fn an_older_output_that_was_put_back_is_a_change_from_outside() {
    let folder = Folder::new();
    folder.sitting(|page| page.chain(&["Marta"]));
    let older = folder.read("out.jsonl");
    folder.sitting(|page| page.chain(&["She"]));
    folder.write("out.jsonl", &older);
    assert!(folder.try_sitting(|page| page.write_output().is_err()).unwrap());
    assert_eq!(folder.read("out.jsonl"), older);
}

#[test]
fn a_failed_write_is_reported_until_one_succeeds() {
    let folder = Folder::new();
    folder.sitting(|page| {
        fs::remove_file(folder.path("out.jsonl")).unwrap();
        fs::create_dir(folder.path("out.jsonl")).unwrap();
        page.chain(&["Marta"]);
        assert!(page.write_output().is_err());
        assert_eq!(page.reply(json!({"ask": "document"}))["output"]["trouble"]["kind"], "failed");

        fs::remove_dir(folder.path("out.jsonl")).unwrap();
        page.write_output().unwrap();
        assert_eq!(page.reply(json!({"ask": "status"}))["output"]["trouble"], Value::Null);
    });
    assert_eq!(folder.output()["clusters"], json!([[[0, 0]]]));
}

#[test]
fn an_edit_that_cannot_reach_the_journal_is_not_made() {
    let folder = Folder::new();
    let sat = folder.try_sitting(|page| {
        page.chain(&["Marta"]);
        let journal = folder.read("out.jsonl.journal");
        fs::remove_file(folder.path("out.jsonl.journal")).unwrap();
        assert!(page.refused(page.assignment(&["She"], Value::Null)).contains("could not be saved"));
        assert!(!page.undo());
        folder.write("out.jsonl.journal", "");
        assert!(page.refused(page.assignment(&["She"], Value::Null)).contains("another program"));
        folder.write("out.jsonl.journal", journal);
        page.chain(&["She"]);
    });
    sat.unwrap();
    folder.sitting(|page| assert_eq!(page.chains(), [["Marta"], ["She"]]));
}

#[test]
fn a_damaged_journal_is_named_with_its_line() {
    let folder = Folder::new();
    folder.sitting(|page| [page.chain(&["Marta"]), page.chain(&["She"])]);
    let journal = folder.read("out.jsonl.journal");
    let lines: Vec<&str> = journal.split_inclusive('\n').collect();
    for (damaged, expected) in [
        (journal.replacen("\"changes\"", "\"chan", 1), "journal:5: the journal is damaged"),
        ([&lines[..4], &lines[5..]].concat().concat(), "journal:5: the journal is damaged"),
        (journal.replace("\"end\":5}", "\"end\":500}"), "does not fit the text"),
        (journal.replace("\"version\":1", "\"version\":2"), "a later version"),
    ] {
        folder.write("out.jsonl.journal", &damaged);
        assert!(folder.refusal().contains(expected), "{}", folder.refusal());
        assert_eq!(folder.read("out.jsonl.journal"), damaged);
    }
}

#[test]
fn status_place_and_history_outlast_a_restart() {
    let mut folder = Folder::with("texts/a.txt", "Ida flew.");
    folder.input = "texts";
    folder.write("texts/b.txt", "Bo swam. He dived.");
    folder.write("texts/c.txt", "Nobody came.");
    let bookmark = json!({"top": 9, "selection": [{"start": 9, "end": 11}], "isProposal": false});
    let killed = folder.try_sitting(|page| {
        page.ask(json!({"ask": "finish", "isFinished": true}));
        page.open(1);
        page.chain(&["Bo"]);
        page.chain(&["He"]);
        page.undo();
        page.ask(json!({"ask": "bookmark", "bookmark": bookmark}));
    });
    killed.unwrap();
    folder.sitting(|page| {
        let project = page.ask(json!({"ask": "project"}));
        let statuses = [0, 1, 2].map(|document| project["documents"][document]["status"].clone());
        assert_eq!(statuses, ["finished", "begun", "new"]);
        assert_eq!(page.open(1)["bookmark"], bookmark);
        assert!(page.redo());
        assert_eq!(page.chains(), [["Bo"], ["He"]]);
    });
}

#[test]
fn in_a_folder_output_only_the_edited_document_is_written() {
    let mut folder = Folder::with("texts/a.txt", "Ida flew.");
    folder.input = "texts";
    folder.write("texts/b.txt", "Bo swam.");
    folder.job.gold.destination.output = folder.path("out/");
    folder.job.gold.destination.to = Some(OutputFormat::Brat);
    let modified = || fs::metadata(folder.path("out/b.txt")).unwrap().modified().unwrap();
    let before = folder.sitting(|page| {
        page.chain(&["Ida"]);
        modified()
    });
    assert!(folder.read("out/a.ann").contains("Ida"));
    assert_eq!(modified(), before);
    assert_eq!(folder.read("out.journal").matches("b.txt").count(), 1);
}

/// It is never to be rewritten: every later version has to open it.
const JOURNAL_OF_VERSION_1: &str = include_str!("version-1.journal");

#[test]
fn a_journal_of_version_1_opens_whole() {
    let folder = Folder::new();
    folder.write("out.jsonl.journal", JOURNAL_OF_VERSION_1);
    folder.sitting(|page| {
        assert_eq!(page.chains(), [vec!["Marta", "She"], vec!["The old … women"], vec!["them"]]);
        assert_eq!(page.name(0), "the baker");
        assert!(page.warnings.is_empty() && page.redo());
        assert_eq!(page.details("[It] was")["referent"], "nothing");
    });
    let them = &folder.output()["corefkit"]["mentions"][4];
    assert_eq!([&them["alternatives"], &them["attributes"]], [&json!([0]), &json!([["class", "PER"]])]);
    assert_eq!(folder.output()["corefkit"]["links"][0]["target"], json!({"entity": 0}));
}

#[test]
fn work_goes_on_beside_an_output_that_cannot_be_written() {
    let folder = Folder::new();
    folder.try_sitting(|page| page.chain(&["Marta"])).unwrap();
    let mut permissions = fs::metadata(folder.path("out.jsonl")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("out.jsonl"), permissions).unwrap();
    let sat = folder.try_sitting(|page| (page.chains(), page.warnings.concat()));
    assert!(sat.is_ok_and(|(chains, warnings)| chains == [["Marta"]] && warnings.contains("read-only")));
}

#[test]
fn a_journal_that_a_text_editor_has_saved_opens_whole() {
    let folder = Folder::new().without_suggestions();
    folder.try_sitting(|page| page.chain(&["Marta"])).unwrap();
    let resaved = folder.read("out.jsonl.journal").trim_end().replace('\n', "\r\n");
    folder.write("out.jsonl.journal", format!("\u{feff}{resaved}"));
    folder.sitting(|page| page.chain(&["She"]));
    folder.sitting(|page| assert_eq!(page.chains(), [["Marta"], ["She"]]));
}
