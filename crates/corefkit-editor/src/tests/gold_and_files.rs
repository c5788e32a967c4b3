//! The editor beside the sheet, the command, and a person who edits the files.

use serde_json::json;

use super::gold::{ANN, BEA};
use super::team::{DECISIONS, Team};

#[test]
fn a_running_editor_sees_the_sheets_decisions_and_overrides_none_unseen() {
    let team = Team::new(&[ANN, BEA]);
    team.sitting(|page| {
        team.adjudicate().unwrap();
        let in_sheet = page.choice("she", "same as “Ann”");
        let in_editor = page.choice("she", "same as “Bea”");
        assert!(team.fill_in(&in_sheet["item"], in_sheet["reading"].as_u64().unwrap() as usize));
        team.adjudicate().unwrap();
        assert_eq!(
            page.ask(json!({"ask": "rule", "ruling": {"do": "choose", "choice": in_editor}}))["kind"],
            "refusal"
        );
        page.open(0);
        assert_eq!((page.entities().as_str(), page.open_items()), ("Ann, she; Bea, Bee; Cy, he", vec!["he"]));
    });
}

#[test]
fn where_sheet_and_editor_differ_both_ask() {
    let team = Team::new(&[ANN, BEA]);
    team.sitting(|page| {
        team.adjudicate().unwrap();
        let in_sheet = page.choice("she", "same as “Bea”");
        team.fill_in(&in_sheet["item"], in_sheet["reading"].as_u64().unwrap() as usize);
        page.choose("she", "same as “Ann”");
        let reason = team.adjudicate().unwrap().open[0].reopened.clone().unwrap();
        assert!(reason.contains("“Ann”") && reason.contains("“Bea”"), "{reason}");
        page.ask(json!({"ask": "status"}));
        page.open(0);
        assert_eq!(page.item("she")["explanation"], reason);
        page.choose("she", "same as “Bea”");
    });
    let result = team.adjudicate().unwrap();
    assert_eq!((result.open.len(), result.warnings.len()), (1, 0));
}

#[test]
fn comments_that_are_written_meanwhile_stay_and_a_broken_file_is_left_alone() {
    let team = Team::new(&[ANN, BEA]);
    team.sitting(|page| {
        page.choose("she", "same as “Ann”");
        let commented = team.folder.read(DECISIONS) + "# agreed on Monday\n";
        team.folder.write(DECISIONS, format!("{commented}oops"));
        let choice = page.choice("and [he]", "same as");
        let refusal = page.ask(json!({"ask": "rule", "ruling": {"do": "choose", "choice": choice}}));
        assert!(
            refusal["reason"].as_str().unwrap().contains(DECISIONS) && team.folder.read(DECISIONS).ends_with("oops")
        );
        team.folder.write(DECISIONS, commented);
        page.ask(json!({"ask": "status"}));
        page.choose("and [he]", "same as");
    });
    let file = team.folder.read(DECISIONS);
    assert_eq!((file.matches("[[decisions]]").count(), file.matches("# agreed on Monday").count()), (2, 1));
}

#[test]
fn a_gold_that_was_changed_from_outside_is_not_written_over() {
    let team = Team::new(&[ANN, BEA]);
    team.sitting(|page| {
        team.folder.write("out.jsonl", "my own work");
        page.choose("she", "same as “Ann”");
        assert!(page.write_output().is_err());
        assert_eq!(team.folder.read("out.jsonl"), "my own work");
        page.ask(json!({"ask": "set_output_aside"}));
    });
    assert_eq!(team.folder.output()["clusters"][0], json!([[0, 0], [4, 4]]));
}

#[test]
fn after_a_revision_the_reopened_item_says_why() {
    let team = Team::new(&[ANN, BEA, BEA]);
    team.sitting(|page| page.choose("she", "same as “Ann”"));
    for annotator in 0..3 {
        team.revise(annotator, &BEA.replace("[b", "[a"));
    }
    team.sitting(|page| {
        let item = page.item("she");
        assert_eq!(item["row"]["isReopened"], true);
        assert!(item["explanation"].as_str().unwrap().contains("which was rejected"), "{item}");
        page.choose("she", "withdraw");
        assert!(page.shown.items.is_empty());
    });
}

#[test]
fn undoing_takes_back_nothing_that_a_sheet_has_just_added() {
    let team = Team::new(&[ANN, BEA]);
    team.sitting(|page| {
        page.choose("she", "same as “Ann”");
        team.adjudicate().unwrap();
        team.fill_in(&page.key("and [he]"), 1);
        team.adjudicate().unwrap();
        page.ask(json!({"ask": "status"}));
        assert!(!page.undo());
    });
    assert!(team.adjudicate().unwrap().open.is_empty());
}

#[test]
fn a_gold_of_revised_annotations_is_not_replaced_by_one_of_the_earlier() {
    let team = Team::new(&[ANN, BEA]);
    let mut said = String::new();
    let ended = team.try_sitting(|page| {
        let revised = std::fs::File::options().write(true).open(team.folder.path("B.jsonl")).unwrap();
        revised.set_modified(std::time::UNIX_EPOCH).unwrap();
        said = page.choose("she", "same as “Ann”");
    });
    assert!(ended.unwrap_err().to_string().contains("B.jsonl` has changed") && said.contains("moved"));
    assert_eq!(team.folder.output()["clusters"][0], json!([[0, 0]]));
    team.sitting(|page| assert_eq!(page.entity("she"), page.entity("Ann")));
}

#[test]
fn a_file_that_vanishes_or_cannot_be_read_is_not_taken_for_an_empty_one() {
    let team = Team::new(&[ANN, BEA]);
    team.sitting(|page| {
        page.choose("she", "same as “Ann”");
        let decisions = team.folder.read(DECISIONS);
        std::fs::remove_file(team.folder.path(DECISIONS)).unwrap();
        assert!(page.ask(json!({"ask": "status"}))["reason"].as_str().unwrap().contains("is gone"));
        team.folder.write(DECISIONS, decisions);
        team.folder.write("out.jsonl.guidelines.toml", b"version = 1 # caf\xe9");
        assert!(page.ask(json!({"ask": "undo"}))["reason"].as_str().unwrap().contains("cannot read"));
    });
    assert_eq!(team.folder.output()["clusters"][0], json!([[0, 0], [4, 4]]));
}
