//! What a row shows, and what becomes of its choice, its remarks and its test.

use std::fs;

use corefkit::Code;
use corefkit::adjudicate::{Action, Cause};
use corefkit::disputes::TestAnswer;
use corefkit::model::{Draft, Mention, Name, Span, Text};

use super::project::*;
use crate::support::*;

const CROWD: [&str; 2] =
    ["[a Farmers] blocked the road and [a the crowd] left", "[a Farmers] blocked the road and [b the crowd] left"];

#[test]
fn a_row_can_be_answered_without_the_text() {
    let sheet = Project::new().sheet();
    assert_eq!(sheet.0[0][..3], ["choice", "cause", "note"]);
    assert_eq!(sheet.get("she", "question"), "What does “she” refer to?");
    assert_eq!(sheet.get("she", "context"), "Ann met Bea and [she] waved at Cy and he left");
    let readings = [sheet.get("she", "reading 1"), sheet.get("she", "reading 2")].join("\n");
    assert!(readings.contains("A: same as “Ann”") && readings.contains("word 1: [Ann] met Bea"), "{readings}");
    assert!(readings.contains("B: same as “Bea”") && readings.contains("word 3: Ann met [Bea] and"), "{readings}");
    assert!(sheet.get("she", "test").contains("a larger whole"));
    assert!(sheet.get("she", "id").chars().all(|letter| letter.is_ascii_lowercase()));
}

#[test]
fn a_row_has_the_annotators_notes() {
    let mut draft = Draft::new(Name::given("story"), Text::from_sentences([["It", "rained"]]));
    let mut mention = Mention::new(Span::at(0), draft.labelled_entity("a"));
    mention.detail_mut().attributes.push((Mention::NOTE.into(), "the weather?".into()));
    draft.mentions.push(mention);
    let noted = corpus([draft.finish(&mut corefkit::Log::default()).unwrap()]);
    let sheet = Project::of_corpora(vec![noted, marked("It [a rained]")]).sheet();
    assert_eq!(sheet.get("It", "annotators' notes"), "A: the weather?");
    assert_eq!(sheet.get("It", "test"), "");
}

#[test]
fn a_sheet_that_nobody_touched_changes_nothing() {
    let project = Project::new();
    let sheet = project.sheet();
    assert_eq!(project.warnings(&sheet), []);
    assert_eq!(project.sheet(), sheet);
    assert!(!project.path(DECISIONS).exists());
}

#[test]
fn remarks_without_a_choice_are_saved_and_come_back() {
    let project = Project::new();
    project.submit(&project.sheet().with("she", "cause", "Mistake").with("she", "note", "=ask B\nsoon")).unwrap();
    let [remark] = &project.decisions()[..] else { panic!() };
    assert_eq!((remark.action, remark.cause), (Action::Remark, Some(Cause::Mistake)));
    assert_eq!(remark.note.as_deref(), Some("=ask B\nsoon"));

    fs::remove_file(project.path("open.csv")).unwrap();
    project.run().unwrap();
    let sheet = project.sheet();
    assert_eq!([sheet.get("she", "cause"), sheet.get("she", "note")], ["mistake", "'=ask B\nsoon"]);
    project.submit(&sheet.with("she", "note", "asked")).unwrap();
    assert_eq!(project.sheet().get("she", "note"), "asked");
    project.submit(&project.sheet().with("she", "note", "").with("she", "cause", "")).unwrap();
    assert_eq!(project.decisions(), []);
}

#[test]
fn remarks_that_were_changed_in_two_places_are_both_kept() {
    let project = Project::new();
    let blank = project.sheet();
    project.submit(&blank.clone().with("she", "cause", "mistake").with("she", "note", "not sure")).unwrap();
    project.submit(&blank).unwrap();
    assert_eq!(project.sheet().get("she", "note"), "not sure");
    for _ in 0..2 {
        project.submit(&blank.clone().with("she", "cause", "structural").with("she", "note", "sure")).unwrap();
        let sheet = project.sheet();
        assert_eq!(sheet.get("she", "cause"), "mistake");
        assert_eq!(sheet.get("she", "note"), "not sure | sure | cause in a sheet: structural");
    }
}

#[test]
fn a_cause_in_other_words_becomes_a_note() {
    let project = Project::new();
    project.submit(&project.sheet().with("she", "cause", "tired?")).unwrap();
    assert_eq!(project.sheet().get("she", "note"), "cause: tired?");
}

#[test]
fn the_answer_to_a_test_decides_without_a_choice() {
    for (answer, gold, cause) in
        [("Yes", "Farmers, the crowd", Some(Cause::Referential)), ("no", "Farmers; the crowd", None)]
    {
        let project = Project::of(&CROWD);
        let sheet = project.sheet().with("the crowd", "test answer", answer);
        for _ in 0..2 {
            assert!(project.submit(&sheet).unwrap().open.is_empty());
            assert_eq!(project.gold(), gold);
            let [decision] = &project.decisions()[..] else { panic!() };
            assert_eq!((decision.cause, decision.test.is_some()), (cause, true));
        }
    }
}

#[test]
fn an_answer_that_decides_nothing_is_a_remark() {
    let project = Project::new();
    assert_eq!(project.submit(&project.sheet().with("she", "test answer", "no")).unwrap().open.len(), 2);
    assert_eq!(project.sheet().get("she", "test answer"), "no");
    project.submit(&project.sheet().filled()).unwrap();
    let on_she = project.decisions().into_iter().find(|decision| decision.action == Action::Same).unwrap();
    assert_eq!(on_she.test.unwrap().answer, TestAnswer::No);
}

#[test]
fn a_choice_may_not_contradict_the_test() {
    let project = Project::of(&CROWD);
    let sheet = project.sheet().with("the crowd", "test answer", "yes");
    let refusal = problem(project.submit(&sheet.clone().choosing("the crowd", "of its own")));
    assert!(refusal.message.contains("contradicts"));
    assert_eq!(refusal.place.line, Some(2));
    assert_eq!(project.warnings(&sheet.choosing("the crowd", "“Farmers”")), []);
}

#[test]
fn the_order_of_rows_changes_nothing() {
    let texts = ["the man said [a he] left", "[a the man] said [a he] left", "the [a man] said [a he] left"];
    let mut outcomes = Vec::new();
    for is_reversed in [false, true] {
        let project = Project::of(&texts);
        let mut sheet = project.sheet();
        assert!(sheet.0.len() > 2);
        for row in &mut sheet.0[1..] {
            row[0] = "2".into();
        }
        if is_reversed {
            sheet.0[1..].reverse();
        }
        project.submit(&sheet).unwrap();
        outcomes.push((project.gold(), project.decisions()));
    }
    assert_eq!(outcomes[0], outcomes[1]);
}

#[test]
fn two_rows_may_not_contradict_each_other() {
    let project = Project::new();
    let mut sheet = project.sheet().filled();
    let other = project.sheet().choosing("she", "“Bea”");
    sheet.0.push(other.0[other.row("she")].clone());
    assert_eq!(problem(project.submit(&sheet)).place.line, Some(4));
}

#[test]
fn the_sheets_of_two_people_may_be_joined() {
    let project = Project::new();
    let first = project.sheet().choosing("she", "“Ann”").with("he", "note", "not sure");
    let mut second = project.sheet().choosing("she", "“Ann”").with("he", "note", "sure");
    for row in &mut second.0 {
        row.reverse();
    }
    assert_eq!(project.warnings(&Sheet([first.0, second.0].concat())), []);
    assert_eq!(project.sheet().get("he", "note"), "not sure | sure");
}

#[test]
fn the_same_gold_in_another_format_has_the_same_decisions() {
    let project = Project::new();
    project.submit(&project.sheet().filled()).unwrap();
    assert!(project.run_to("gold.conllu").unwrap().decisions.unwrap().ends_with(DECISIONS));
    assert_eq!(project.gold_in("gold.conllu"), project.gold());
    for folder in ["gold.brat", "gold.brat", "second.brat", "gold.new_brat"] {
        assert_eq!(project.run_to(folder).unwrap().decisions.is_some(), folder == "gold.brat");
    }
    assert_eq!(project.run_to("gold.second.conllu").unwrap().decisions, None);
    fs::write(project.path("gold.conll.decisions.toml"), "version = 1").unwrap();
    assert_eq!(problem(project.run_to("gold.conllu")).code, Code::Usage);
}
