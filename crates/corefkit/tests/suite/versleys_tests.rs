//! The tests that a person applies to a disputed link, and the rules that are made from their answers.

use corefkit::adjudicate::{Cause, Response, Status};
use corefkit::disputes::{Guidelines, Precedent, Test, TestAnswer, TestResult};
use serde_json::json;

use crate::desk::*;
use crate::support::*;

const CROWD: &str = "[a Angry farmers] blocked the road . [? The crowd] left at dusk";
const TRAIN: &str = "Hook [a the engine] to [b the wagon] and send [? it] north";

/// Each letter of `labels` is one annotator's entity for `?`.
fn desk(text: &str, labels: &str) -> Desk {
    Desk::new(&Vec::from_iter(labels.chars().map(|label| text.replace('?', &label.to_string()))))
}

fn tested(mut desk: Desk, words: &str, name: Test, answer: TestAnswer) -> Desk {
    desk.respond(&[Response::to_test(desk.item(words), TestResult { name, answer })]);
    desk.under_file(&desk.file())
}

#[test]
fn a_test_decides_the_link_or_leaves_it_open() {
    const JOINED: &str = "Angry farmers, The crowd";
    const APART: &str = "Angry farmers; The crowd";

    let table = [
        (Test::Vague, TestAnswer::Yes, Some(JOINED)),
        (Test::Vague, TestAnswer::No, Some(APART)),
        (Test::Blend, TestAnswer::Yes, Some(JOINED)),
        (Test::Blend, TestAnswer::No, None),
        (Test::Generic, TestAnswer::Yes, Some(APART)),
        (Test::Generic, TestAnswer::No, None),
    ];
    for (name, answer, expected) in table {
        for labels in ["aab", "abb"] {
            let before = desk(CROWD, labels);
            let after = tested(before.clone(), "The crowd", name, answer);
            let item = after.item("The crowd");
            assert_eq!(after.entities(), expected.map_or(before.entities(), String::from));
            assert_eq!(item.status, if expected.is_some() { Status::Decided } else { Status::Open });
            assert_eq!(item.remarks.test, Some(TestResult { name, answer }));
            assert_eq!(item.remarks.cause, (answer == TestAnswer::Yes).then_some(Cause::Referential));
        }
    }
}

#[test]
fn a_blend_notes_the_aspect() {
    let desk = tested(desk("[a The star] plays [? the captain]", "ab"), "the captain", Test::Blend, TestAnswer::Yes);
    assert_eq!(desk.gold().mention(mention_of(desk.gold(), "the captain")).attribute("aspect"), Some("the captain"));
}

fn other_readings(desk: &Desk, words: &str) -> usize {
    desk.gold().mention(mention_of(desk.gold(), words)).detail().alternatives.len()
}

#[test]
fn parts_of_one_whole_both_stay_until_the_person_chooses_one() {
    let before = desk(TRAIN, "abb");
    assert_eq!(before.item("it").tests, [Test::Sloppiness]);
    let mut after = tested(before.clone(), "it", Test::Sloppiness, TestAnswer::Yes);
    assert_eq!((after.entities(), other_readings(&after, "it")), (before.entities(), 1));
    assert_eq!(after.item("it").status, Status::Decided);
    after.side_with("A", "it");
    assert_eq!((after.entities().as_str(), other_readings(&after, "it")), ("the engine, it; the wagon", 0));
}

#[test]
fn a_choice_against_a_test_drops_that_test() {
    let mut desk = tested(desk(CROWD, "ab"), "The crowd", Test::Vague, TestAnswer::Yes);
    let item = desk.item("The crowd");
    desk.respond(&[Response::Choose { item: item.id, reading: reading_of(item, "B"), remarks: item.remarks.clone() }]);
    assert_eq!((desk.item("The crowd").remarks.test, desk.item("The crowd").precedent()), (None, None));
}

#[test]
fn causes_are_counted_by_test_class_and_number() {
    let annotation = |label: &str| {
        amended(&CROWD.replace('?', label), |draft, _| {
            for mention in &mut draft.mentions {
                let attributes = [("class", "PER"), ("number", "pl")];
                mention.detail_mut().attributes = attributes.map(|(name, value)| (name.into(), value.into())).into();
            }
        })
    };
    let desk = Desk::of(["a", "b"].map(annotation));
    assert_eq!(desk.item("The crowd").tests, [Test::Vague, Test::Generic, Test::Blend]);
    let result = serde_json::to_value(tested(desk, "The crowd", Test::Vague, TestAnswer::Yes).result()).unwrap();
    let counts = json!({"mistake": 0, "structural": 0, "referential": 1});
    assert_eq!(result["causes"], counts);
    let by = json!({"test": {"vague_entity": counts}, "class": {"PER": counts}, "number": {"pl": counts}});
    assert_eq!(result["causes_by"], by);
}

#[test]
fn a_rule_settles_its_like_whatever_the_votes() {
    let like = "Later [a angry farmers] came back , and [? the crowd] sang . [c A band] met [d the mayor]";
    for (name, answer, joint) in [
        (Test::Vague, TestAnswer::Yes, ","),
        (Test::Vague, TestAnswer::No, ";"),
        (Test::Blend, TestAnswer::Yes, ","),
        (Test::Generic, TestAnswer::Yes, ";"),
    ] {
        let rule = tested(desk(CROWD, "ab"), "The crowd", name, answer).item("The crowd").precedent().unwrap();
        let guidelines = rule.added_to(Guidelines::DEFAULT).unwrap();
        for labels in ["ab", "ba", "aab", "abb", "aaaab", "abbbb"] {
            let ruled = desk(like, labels).guided_by(&guidelines);
            assert_eq!(ruled.entities(), format!("angry farmers{joint} the crowd; A band; the mayor"), "{labels}");
            assert_eq!((ruled.item("the crowd").status, other_readings(&ruled, "the crowd")), (Status::Ruled, 0));
        }
        let unlike = desk(&like.replace("the crowd", "the choir"), "ab").guided_by(&guidelines);
        assert_eq!(unlike.item("the choir").status, Status::Open);
    }
}

#[test]
fn a_rule_takes_along_the_mentions_that_hang_on_the_ruled_one() {
    let rule = tested(desk(CROWD, "ab"), "The crowd", Test::Vague, TestAnswer::No).item("The crowd").precedent();
    // All who link "its" have it with the crowd.
    let text = |crowd: &str, its: &str| format!("{} with [{its} its] banners", CROWD.replace('?', crowd));
    let ruled = Desk::new(&[text("a", "a"), text("a", "a"), text("a", "a"), text("b", "b"), text("b", "c")]);
    let ruled = ruled.guided_by(&rule.unwrap().added_to("version = 1").unwrap());
    let mut answered = ruled.guided_by("version = 1");
    answered.side_with("D", "The crowd");
    assert_eq!(ruled.entities(), answered.entities());
}

#[test]
fn a_rule_on_rival_antecedents_keeps_both_readings() {
    let answered = tested(desk(TRAIN, "ab"), "it", Test::Sloppiness, TestAnswer::Yes);
    let guidelines = answered.item("it").precedent().unwrap().added_to("version = 1").unwrap();
    for labels in ["ab", "aab", "abbbb"] {
        let ruled = desk(TRAIN, labels).guided_by(&guidelines);
        assert_eq!((ruled.item("it").status, other_readings(&ruled, "it")), (Status::Ruled, 1));
    }
}

#[test]
fn no_rule_rests_on_a_pronoun() {
    let desk = tested(desk("[a Farmers] came and [? they] sang", "ab"), "they", Test::Vague, TestAnswer::Yes);
    assert_eq!(desk.item("they").precedent(), None);
}

#[test]
fn a_rule_keeps_the_comments_and_rules_of_its_file() {
    let rule = |words: &str| Precedent {
        test: Test::Vague,
        answer: TestAnswer::Yes,
        words: words.into(),
        antecedents: vec!["farmers".into()],
    };
    let inline = r#"{ test = "vague_entity", answer = "yes", words = "the mob", antecedents = ["farmers"] }"#;
    let files = [
        Guidelines::DEFAULT.into(),
        format!("\u{feff}{}", Guidelines::DEFAULT.replace('\n', "\r\n")),
        "version = 1\n# none yet\nrules = [] # really\n# end".into(),
        format!("version = 1\n# ours\nrules = [\n  # Monday\n  {inline}, # agreed\n]\n[vague] # kept\ntypes = []\n"),
    ];
    for before in files {
        let after = rule("the choir").added_to(&rule("the crowd").added_to(&before).unwrap()).unwrap();
        for comment in before.lines().filter_map(|line| Some(line.split_once('#')?.1)) {
            assert!(after.contains(comment), "{comment} in {after}");
        }
        let guidelines = Guidelines::read(&file(&after)).unwrap();
        let has = ["the mob", "the crowd", "the choir"].map(|words| guidelines.has_rule(&rule(words)));
        assert_eq!(has, [before.contains("the mob"), true, true]);
    }
    assert_eq!(rule("the crowd").added_to("rules = 3"), None);
}
