//! Rows that come back after the annotations or the text have changed.

use corefkit::Code::StaleDecision;

use super::project::*;
use crate::support::*;

fn two_johns(entity: &str) -> String {
    format!("[a John] met [b John] and [c Bill] and [{entity} he] left")
}

#[test]
fn after_a_revision_the_other_choices_apply_and_none_is_lost() {
    let mut project = Project::new();
    let mut sheet = project.sheet().filled().with("he", "note", "ask B");
    let choice = sheet.get("he", "choice").to_string();
    project.revise(&[FIRST, &SECOND.replace("[d", "[c")]);
    for _ in 0..2 {
        assert_eq!(project.warnings(&sheet), [StaleDecision]);
        assert_eq!(project.gold(), "Ann, she; Bea; Cy, he");
        sheet = project.sheet();
        assert_eq!([sheet.get("he", "choice"), sheet.get("he", "note")], [&choice, "ask B"]);
        assert!(sheet.get("he", "attention").starts_with("Not applied: there is no such item now"));
    }
}

#[test]
fn a_note_outlives_its_item() {
    let mut project = Project::new();
    let sheet = project.sheet().with("he", "note", "ask B");
    project.revise(&[FIRST, FIRST]);
    assert_eq!(project.warnings(&sheet), []);
    assert_eq!(project.sheet().get("he", "note"), "ask B");
}

#[test]
fn a_choice_follows_its_antecedent_and_never_passes_to_a_namesake() {
    let [a, b, c] = ["a", "b", "c"].map(two_johns);
    let mut project = Project::of(&[&a, &b, &c]);
    let sheet = project.sheet().choosing("he", "word 1:");
    project.revise(&[&c, &b, &c]);
    assert_eq!(project.warnings(&sheet), [StaleDecision]);
    assert_eq!(project.decisions(), []);
    project.revise(&[&b, &c, &a]);
    assert_eq!(project.warnings(&sheet), []);
    assert_eq!(project.gold(), "John, he; John; Bill");
}

#[test]
fn a_choice_holds_after_a_correction_of_the_text() {
    let mut project = Project::new();
    let sheet = project.sheet().filled();
    let corrected = |text: &str| format!("A title\n{}", text.replace("waved", "waves"));
    project.revise(&[&corrected(FIRST), &corrected(SECOND)]);
    assert_eq!(project.warnings(&sheet), []);
    assert_eq!(project.gold(), CHOSEN);
}

#[test]
fn a_choice_does_not_pass_to_the_mention_that_has_moved_into_its_place() {
    let text = |title: &str, first: &str, second: &str| {
        format!("{title} [a Ann] met [b Bea] and [{first} she] waved then [{second} she] left the old mill in a hurry")
    };
    let mut project = Project::of(&[&text("", "a", "c"), &text("", "b", "d")]);
    let mut sheet = project.sheet().choosing("she", "“Ann”");
    sheet.0.truncate(2);
    // The first `she` moves three words on, and another comes to stand where it was.
    let moved = |entity: &str| format!("So it goes on [{entity} she] said\n{}", text("", entity, "c"));
    project.revise(&[&moved("a").replacen("[a she]", "[c she]", 1), &moved("b").replacen("[b she]", "[d she]", 1)]);
    assert_eq!(project.warnings(&sheet), []);
    let [decision] = &project.decisions()[..] else { panic!() };
    assert!(decision.mentions[0].to_string().starts_with("10-10 "), "{decision:?}");
}

#[test]
fn a_choice_holds_when_a_nearer_mention_stands_for_its_entity() {
    let text = |near: &str, entity: &str| format!("[a Ann] took {near} coat to [b Bea] and [{entity} she] waved");
    let mut project = Project::of(&[&text("her", "a"), &text("her", "b")]);
    let sheet = project.sheet().choosing("she", "“Ann”");
    project.revise(&[&text("[a her]", "a"), &text("[a her]", "b")]);
    assert_eq!(project.warnings(&sheet), []);
    assert_eq!(project.gold(), "Ann, her, she; Bea");
}

#[test]
fn a_choice_holds_when_its_antecedent_gets_other_boundaries() {
    let project = Project::of(&[
        "[a the old cook] met [b Bea] and [a she] waved",
        "the old [a cook] met [b Bea] and [b she] waved",
    ]);
    let blank = project.sheet();
    let mut boundary = blank.clone();
    let row = boundary.0.iter().position(|row| row[blank.column("kind")] == "boundary").unwrap();
    boundary.0[row][0] = if boundary.0[row][blank.column("provisional")] == "1" { "2" } else { "1" }.into();
    project.submit(&boundary).unwrap();
    assert_eq!(project.warnings(&blank.choosing("she", "A:")), []);
    assert!(project.gold().contains("cook, she"));
}

#[test]
fn the_answer_to_a_test_does_not_pass_to_another_antecedent() {
    let text = |entity: &str| format!("[a Farmers] met [b drivers] and [{entity} the crowd] left");
    let mut project = Project::of(&[&text("a"), &text("c")]);
    let sheet = project.sheet().with("the crowd", "test answer", "yes");
    project.revise(&[&text("b"), &text("c")]);
    assert_eq!(project.warnings(&sheet), [StaleDecision]);
    assert_eq!(project.decisions(), []);
}

#[test]
fn a_choice_still_holds_when_its_rival_does_too() {
    let linked = |[first, second]: [&str; 2]| format!("[a Ann] and [b Bea] saw [{first} her] and [{second} she] left");
    let [a, b, c] = [["c", "c"], ["a", "b"], ["b", "a"]].map(linked);
    let project = Project::of(&[&a, &b, &c]);
    let sheet = project.sheet().choosing("she", "A:").choosing("her", "B:");
    for _ in 0..2 {
        assert_eq!(project.warnings(&sheet), []);
        assert_eq!(project.gold(), "Ann, her, she; Bea");
    }
}

#[test]
fn a_choice_made_on_whole_words_holds_after_they_are_split() {
    let whole = "[a Ann] met [b Zoë's] dog and [a she] ran";
    let mut project = Project::of(&[whole, "[a Ann] met [b Zoë's] dog and [b she] ran"]);
    let sheet = project.sheet().choosing("she", "A:");
    project.revise(&[whole, "[a Ann] met [b Zoë] 's dog and [b she] ran"]);
    assert_eq!(project.warnings(&sheet), []);
    assert!(project.gold().starts_with("Ann, she;"));
}

#[test]
fn an_unknown_document_is_not_blamed_on_the_annotators() {
    let mut project = Project::new();
    let sheet = project.sheet().choosing("she", "“Ann”");
    project.annotations = [FIRST, SECOND].map(|text| corpus([document("tale", text)])).into();
    assert!(project.submit(&sheet).unwrap().warnings[0].message.ends_with("no input has a document `story`"));
}
