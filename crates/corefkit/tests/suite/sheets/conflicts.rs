//! A row that chooses against what a person has decided meanwhile.

use corefkit::Code::{ConflictingDecisions, StaleDecision};

use super::project::*;

const WITH_ANN: &str = "Ann, she; Bea; Cy; he";
const WITH_BEA: &str = "Ann; Bea, she; Cy; he";

/// `she` has been decided for Ann, and the sheet that is given chooses Bea.
fn decided_otherwise() -> (Project, Sheet) {
    let project = Project::new();
    let late = project.sheet().choosing("she", "“Bea”");
    project.submit(&project.sheet().filled()).unwrap();
    (project, late)
}

#[test]
fn the_same_choice_again_adds_only_its_remarks() {
    let project = Project::new();
    let sheet = project.sheet().filled();
    project.submit(&sheet).unwrap();
    let decisions = project.decisions();
    assert_eq!(project.warnings(&sheet), []);
    assert_eq!(project.decisions(), decisions);
    assert_eq!(project.warnings(&sheet.with("she", "note", "plainly")), []);
    assert_eq!(project.decisions().len(), 2);
    assert!(project.decisions().iter().any(|decision| decision.note.as_deref() == Some("plainly")));
}

#[test]
fn another_choice_reopens_the_item_and_names_both() {
    let (project, late) = decided_otherwise();
    let late = late.with("she", "note", "she is nearer").with("she", "cause", "mistake");
    for _ in 0..3 {
        assert_eq!(project.warnings(&late), [ConflictingDecisions]);
        assert_eq!((project.gold().as_str(), project.decisions().len()), (WITH_ANN, 3));
        let sheet = project.sheet();
        assert_eq!(sheet.0.len(), 2);
        assert!(sheet.get("she", "attention").contains("“Ann”") && sheet.get("she", "attention").contains("“Bea”"));
        assert_eq!(["choice", "cause", "note"].map(|title| sheet.get("she", title)), ["", "mistake", "she is nearer"]);
    }
}

#[test]
fn only_a_row_that_showed_the_conflict_ends_it() {
    let (project, late) = decided_otherwise();
    project.submit(&late).unwrap();
    let informed = project.sheet().choosing("she", "“Bea”");
    assert_eq!(project.warnings(&late.choosing("she", "“Ann”")), [ConflictingDecisions]);
    for _ in 0..2 {
        assert_eq!(project.warnings(&informed), []);
        assert_eq!((project.gold().as_str(), project.decisions().len()), (WITH_BEA, 2));
    }
}

#[test]
fn an_old_copy_does_not_bring_back_a_conflict_that_was_settled() {
    let (project, late) = decided_otherwise();
    project.submit(&late).unwrap();
    project.submit(&project.sheet().choosing("she", "“Ann”")).unwrap();
    assert_eq!(project.warnings(&late), [StaleDecision]);
    assert_eq!((project.gold().as_str(), project.decisions().len()), (WITH_ANN, 2));
}

#[test]
fn a_row_on_one_conflict_does_not_end_the_next() {
    let (project, late) = decided_otherwise();
    project.submit(&late).unwrap();
    let informed = project.sheet();
    project.submit(&informed.clone().choosing("she", "“Ann”")).unwrap();
    for _ in 0..3 {
        assert_eq!(project.warnings(&informed.clone().choosing("she", "“Bea”")), [ConflictingDecisions]);
        assert_eq!(project.gold(), WITH_ANN);
    }
}

#[test]
fn a_third_choice_is_not_dropped() {
    let texts = ["a", "b", "c"].map(|entity| format!("[a John] met [b John] and [c John] and [{entity} he] left"));
    let project = Project::of(&texts.each_ref().map(String::as_str));
    let blank = project.sheet();
    project.submit(&blank.clone().choosing("he", "A:")).unwrap();
    project.submit(&blank.clone().choosing("he", "B:")).unwrap();
    assert_eq!(project.warnings(&blank.choosing("he", "C:")), [ConflictingDecisions, StaleDecision]);
}

#[test]
fn a_test_that_came_with_a_conflict_does_not_end_it_by_itself() {
    let project = Project::of(&["[a Farmers] came and [a the crowd] left", "[a Farmers] came and [b the crowd] left"]);
    let blank = project.sheet();
    project.submit(&blank.clone().choosing("the crowd", "of its own")).unwrap();
    for _ in 0..2 {
        assert_eq!(project.warnings(&blank.clone().with("the crowd", "test answer", "yes")), [ConflictingDecisions]);
        assert_eq!(project.warnings(&project.sheet()), [ConflictingDecisions]);
    }
    assert_eq!(project.warnings(&project.sheet().with("the crowd", "test answer", "yes")), []);
    assert_eq!(project.gold(), "Farmers, the crowd");
}

#[test]
fn a_decision_that_no_longer_holds_is_asked_again() {
    let mut project = Project::new();
    let old = project.sheet().choosing("she", "“Ann”");
    project.submit(&old).unwrap();
    let joined = "[a Ann] met [a Bea] and [a she] waved at [c Cy] and [c he] left";
    project.revise(&[joined, joined]);
    project.submit(&old).unwrap();
    let mut sheet = project.sheet();
    assert!(sheet.get("she", "attention").contains("no longer holds"));
    sheet.0.truncate(2);
    assert_eq!(project.warnings(&sheet.choosing("she", "withdraw").with("she", "note", "they are one")), []);
    assert_eq!(project.decisions(), []);
    for _ in 0..2 {
        assert_eq!(project.sheet().get("she", "note"), "they are one");
        assert_eq!(project.warnings(&project.sheet()), []);
    }
}

#[test]
fn a_row_does_not_bring_back_an_antecedent_that_was_decided_to_be_no_mention() {
    let project = Project::of(&[
        "[a Al] met [b Bob] and [b he] left",
        "[a Al] met [b Bob] and [a he] left",
        "[a Al] met Bob and [a he] left",
    ]);
    let late = project.sheet().choosing("he", "“Bob”");
    project.submit(&project.sheet().choosing("Bob", "no mention")).unwrap();
    assert_eq!(project.warnings(&late), [StaleDecision]);
    assert!(!project.gold().contains("Bob"));
}
