//! The decisions file: its first version, and the comments that people write into it.

use corefkit::adjudicate::{Action, DecisionsFile, Remarks, Response};
use corefkit::model::Mention;

use crate::desk::*;
use crate::support::*;

const ANN: &str = "[a Ann] met [b Bea] and [a she] waved and [b Bee] left";
const BEA: &str = "[a Ann] met [b Bea] and [b she] waved and [b Bee] left";

const SHE: &str = "\"4-4 Ann met Bea and [she] waved and Bee left\"";
const TO_ANN: &str = "\"0-0 [Ann] met Bea and she waved\"";

/// The desk under a file, and that file as it is saved after `work`.
fn saved_after(desk: &Desk, text: &str, work: impl FnOnce(&mut Desk)) -> (Desk, String) {
    let stored = DecisionsFile::read(&file(text)).unwrap();
    let mut desk = desk.under(stored.decisions());
    work(&mut desk);
    let saved = desk.saved_in(stored);
    assert_eq!(desk.under_file(&saved).file(), desk.file(), "{saved}");
    (desk, saved)
}

fn table(action: &str, mention: &str, target: &str) -> String {
    format!("[[decisions]]\ndocument = \"story\"\naction = \"{action}\"\nmentions = [{mention}]\ntarget = {target}\n")
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once("# ")?.1)).collect()
}

#[test]
fn the_first_version_opens_and_is_saved_as_the_second() {
    let stored = format!("version = 1\n{}settles = \"different_antecedent\"\n", table("same", SHE, TO_ANN));
    let (desk, saved) = saved_after(&Desk::new(&[BEA, ANN]), &stored, |_| {});
    assert_eq!((desk.entities().as_str(), desk.open_items().len()), ("Ann, she; Bea, Bee", 0));
    assert_eq!(saved, stored.replace("version = 1", "version = 2"));
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let stored = format!("version = 1\n{}", table("equal", SHE, TO_ANN));
    assert_eq!(problem(DecisionsFile::read(&file(&stored))).place.line, Some(4));
    assert!(complaint(DecisionsFile::read(&file("version = 3"))).contains("needs a later corefkit"));
}

#[test]
fn the_toggles_of_the_first_version_are_spelled_out() {
    for count in 1..=4 {
        let stored = format!("version = 1\n{}", table("alternative", SHE, TO_ANN).repeat(count));
        let (desk, saved) = saved_after(&Desk::new(&[BEA, BEA]), &stored, |_| {});
        for desk in [desk.under_file(&saved), desk] {
            assert_eq!(desk.gold().mention(mention_of(desk.gold(), "she")).detail().alternatives.len(), count % 2);
        }
        assert_eq!(saved.matches("no_alternative").count(), count / 2);
    }
}

#[test]
fn an_anchor_of_the_first_version_gets_the_gap_of_its_mention() {
    let annotation = amended("[w The old men and women] waited and [t they] left", |draft, plain| {
        let id = mention_of(plain, "The old men and women");
        draft.mentions[id] = Mention::new(extent_of(plain, "The old … women"), plain.mention(id).entity);
    });
    let they = "\"7-7 men and women waited and [they] left\"";
    let stored = table("same", they, "\"0-4 [The old men and women] waited and they left\"");
    let (desk, saved) =
        saved_after(&Desk::of([annotation.clone(), annotation]), &format!("version = 1\n{stored}"), |_| {});
    assert_eq!(desk.entities(), "The old … women, they");
    assert!(saved.contains("0-1,4-4 [The old] men and [women] waited"), "{saved}");
}

fn commented() -> String {
    format!(
        "# top\nversion = 2 # version\n\n# heading\n[[decisions]] # header\ndocument = \"story\"\n# above\n\
        action = \"same\" # beside\nmentions = [ # open\n  # inside\n  {SHE}, # element\n]\ntarget = {TO_ANN}\n\
        settles = \"different_antecedent\"\n\n# end\n"
    )
}

#[test]
fn comments_stay_when_a_decision_is_added() {
    let stored = commented();
    for variant in [stored.clone(), stored.replace('\n', "\r\n"), format!("\u{feff}{stored}"), stored.trim().into()] {
        let (_, saved) = saved_after(&Desk::new(&[BEA, ANN]), &variant, |desk| desk.edit(Action::Apart, "Bee", None));
        assert_eq!(comments(&saved), comments(&stored));
        assert!([0, saved.matches('\n').count()].contains(&saved.matches("\r\n").count()), "{saved:?}");
    }
}

#[test]
fn comments_stay_when_the_answer_is_changed_or_the_text_shifts() {
    let stored = commented();
    let (_, changed) = saved_after(&Desk::new(&[BEA, ANN]), &stored, |desk| desk.side_with("A", "she"));
    assert_eq!(comments(&changed), comments(&stored));
    let (_, shifted) = saved_after(&Desk::new(&[BEA, ANN].map(|text| format!("Title\n{text}"))), &stored, |_| {});
    assert!(shifted.contains("5-5"));
    assert_eq!(comments(&shifted), comments(&stored));
}

#[test]
fn comments_stay_in_a_list_that_is_written_inline() {
    let inline = format!("{{ document = \"story\", action = \"same\", mentions = [{SHE}], target = {TO_ANN} }}");
    let lists = [format!("[ # open\n  # first\n  {inline}, # beside\n  {inline} # last\n  # below\n]"), "[]".into()];
    for list in lists {
        let stored = format!("# top\nversion = 2\n# above\ndecisions = {list} # after\n# end\n");
        let (_, saved) = saved_after(&Desk::new(&[BEA, ANN]), &stored, |desk| desk.edit(Action::Apart, "Bee", None));
        assert_eq!(comments(&saved), comments(&stored), "{saved}");
    }
}

#[test]
fn comments_stay_around_a_test_that_is_written_as_a_table() {
    let test = "# why\n[decisions.test] # header\nname = \"blend\" # name\nanswer = \"no\"\n";
    let stored = format!("version = 2\n{}{test}", table("same", SHE, TO_ANN));
    let (_, saved) = saved_after(&Desk::new(&[BEA, ANN]), &stored, |_| {});
    assert_eq!(comments(&saved), comments(&stored), "{saved}");
}

#[test]
fn a_heading_stays_in_its_place_when_the_decision_below_it_is_withdrawn() {
    let bee = "\"7-7 Bea and she waved and [Bee] left\"";
    let stored = format!("version = 2\n\n# Monday\n{}\n{}", table("same", SHE, TO_ANN), table("same", bee, TO_ANN));
    let (_, saved) = saved_after(&Desk::new(&[BEA, BEA]), &stored, |desk| {
        desk.respond(&[Response::Withdraw(desk.item("she").id)]);
    });
    assert_eq!(saved, format!("version = 2\n\n# Monday\n\n{}", table("same", bee, TO_ANN)));
}

#[test]
fn a_line_of_a_note_is_not_taken_for_a_comment() {
    let mut desk = Desk::new(&[BEA, ANN]);
    let note = "see\n# 3 of the guidelines\n[[decisions]]";
    let remarks = Remarks { note: Some(note.into()), ..Remarks::default() };
    desk.respond(&[Response::Choose { item: desk.item("she").id, reading: 0, remarks }]);
    let (_, once) = saved_after(&desk, &desk.file(), |desk| desk.edit(Action::Apart, "Bee", None));
    let (desk, twice) = saved_after(&desk, &once, |_| {});
    assert_eq!((twice.matches("# 3").count(), &twice), (1, &once));
    assert_eq!(desk.item("she").remarks.note.as_deref(), Some(note));
}

#[test]
fn decisions_on_other_documents_stay_as_they_are() {
    let other = format!("\n# theirs\n{}", table("same", SHE, TO_ANN).replace("story", "other"));
    let mut desk = Desk::new(&[BEA, ANN]);
    desk.side_with("B", "she");
    let saved = desk.saved_in(DecisionsFile::read(&file(&format!("version = 2\n{other}"))).unwrap());
    assert_eq!(saved, desk.file().replace("version = 2\n", &format!("version = 2\n{other}")));
}
