//! A decision holds through revisions and corrections, or is open again with the reason.

use corefkit::Code;
use corefkit::adjudicate::{Action, Cause, Remarks, Response, Status};
use corefkit::disputes::DisputeKind;
use corefkit::model::Mention;

use crate::desk::*;
use crate::support::*;

/// `[? she]` is Ann's with `a`, and Bea's with `b`. The annotators also differ on the kettle.
fn story(she: &str, it: &str) -> String {
    format!(
        "The ferry was late again that morning .
        [a Ann] met [b Bea] on the quay and [{she} she] waved to the pilot from there .
        Nobody had brought an umbrella along .
        [k A kettle] sang in the hut until [k the thing] boiled dry and [{it} it] cracked ."
    )
}

/// "She" was decided to be Ann, against the majority.
fn decided() -> Desk {
    let mut desk = Desk::new(&[story("a", "k"), story("b", "k"), story("b", "z")]);
    desk.side_with("A", "she");
    assert!(desk.entities().starts_with("Ann, she; Bea"));
    desk
}

/// The same after every annotator has replaced some of their text.
fn after_replacing(replacements: &[(&str, &str)]) -> Desk {
    let mut texts = [story("a", "k"), story("b", "k"), story("b", "z")];
    for text in &mut texts {
        for (old, new) in replacements {
            *text = text.replace(old, new);
        }
    }
    decided().revised(&texts)
}

/// It must be the first of the open items, and be warned of.
fn reason(desk: &Desk) -> String {
    let result = desk.result();
    assert_eq!((desk.reasons().len(), codes(&result.warnings)), (1, vec![Code::StaleDecision]));
    result.open[0].reopened.clone().unwrap()
}

#[test]
fn confirming_a_link_to_a_mention_with_a_gap_changes_nothing() {
    let annotation = |they: &str| {
        amended(
            &format!("[all The old men and women] waited until [{they} they] left and [w these] sat"),
            |draft, plain| {
                let women = plain.mention(mention_of(plain, "these")).entity;
                let these = mention_of(plain, "these");
                draft.mentions[these] = Mention::new(extent_of(plain, "The old … women"), women);
            },
        )
    };
    let mut desk = Desk::of(["w", "w", "all"].map(annotation));
    let before = desk.entities();
    assert_eq!(before, "The old men and women; The old … women, they");
    desk.side_with("A", "they");
    assert_eq!((&desk.entities(), desk.open_items().len()), (&before, 0));
    assert_eq!(desk.under_file(&desk.file()).entities(), before);
    desk.side_with("C", "they");
    assert_eq!(desk.entities(), "The old men and women, they; The old … women");
}

#[test]
fn a_decision_holds_when_the_annotators_come_to_agree_against_it() {
    let desk = decided().revised(&[story("b", "k"), story("b", "k"), story("b", "k")]);
    assert!(desk.entities().starts_with("Ann, she; Bea"));
    assert_eq!((desk.item("she").status, codes(&desk.settled.warnings)), (Status::Decided, vec![]));
}

#[test]
fn a_decision_is_reopened_when_its_antecedent_is_relinked_to_the_rejected_one() {
    let mut desk = after_replacing(&[("[b ", "[a ")]);
    assert_eq!(
        reason(&desk),
        "The decision no longer holds: the gold now has “Bea” in one entity with “she”, which was rejected."
    );
    let item = desk.item("she");
    assert_eq!(readings(item), ["withdraw the decision", "keep it all the same"]);
    desk.respond(&[choice(item, 1)]);
    assert_eq!((desk.reasons().len(), desk.settled.decisions.len()), (0, 1));
}

#[test]
fn a_decision_follows_an_antecedent_that_is_relinked_elsewhere() {
    let desk = after_replacing(&[("[a Ann]", "[f Ann]"), ("The ferry", "[f The ferry]")]);
    assert!(desk.entities().starts_with("The ferry, Ann, she; Bea") && desk.reasons().is_empty());
}

#[test]
fn a_decision_is_reopened_when_its_mention_or_antecedent_is_unmarked() {
    let without_mention = after_replacing(&[("[a she]", "she"), ("[b she]", "she")]);
    assert!(reason(&without_mention).contains("nobody marks “she” any more"));
    let without_antecedent = after_replacing(&[("[a Ann]", "Ann")]);
    assert!(reason(&without_antecedent).contains("nobody marks “Ann” any more"));
}

#[test]
fn a_decision_is_reopened_when_its_mention_or_antecedent_is_outvoted() {
    for (marked, words) in [("[b she]", "she"), ("[a Ann]", "Ann")] {
        let others = story("b", "k").replace(marked, words);
        let desk = decided().revised(&[story("a", "k"), others.clone(), others]);
        assert!(reason(&desk).contains(&format!("“{words}” is no longer a mention of the gold")));
    }
}

#[test]
fn a_correction_of_the_text_does_not_shake_a_decision() {
    let corrections: [&[(&str, &str)]; 9] = [
        &[("she]", "sbe]")],
        &[("quay", "key")],
        &[("waved", "wavered"), (" met ", " meets ")],
        &[("Ann]", "Anne]")],
        &[("she]", "She]")],
        &[("The ferry", "A Crossing\nThe ferry")],
        &[("The ferry was late again that morning .", "")],
        &[("Nobody had brought an umbrella along .", "")],
        &[("there .", "there."), ("morning .", "morn ing."), ("waved to", "wavedto")],
    ];
    for correction in corrections {
        let desk = after_replacing(correction);
        let gold = desk.entities().replace("Anne", "Ann").replace("She", "she").replace("sbe", "she");
        assert!(gold.starts_with("Ann, she; Bea"), "{correction:?}: {gold}");
        assert_eq!((desk.open_items().len(), codes(&desk.settled.warnings)), (1, vec![]), "{correction:?}");
    }
}

#[test]
fn a_decision_on_a_deleted_passage_is_reopened_and_comes_back_with_it() {
    let without = |she: &str| {
        let text = story(she, "k");
        text.replace(&format!("and [{she} she] waved to the pilot from there ."), ". Later [b she] slept .")
    };
    let desk = decided().revised(&[without("a"), without("b"), without("b")]);
    assert!(desk.entities().starts_with("Ann; Bea, she"));
    assert!(reason(&desk).contains("the text has changed, and “she” cannot be found"));
    let restored = desk.revised(&[story("a", "k"), story("b", "k"), story("b", "z")]);
    assert_eq!((restored.entities(), restored.reasons().len()), (decided().entities(), 0));
}

#[test]
fn a_decision_does_not_pass_to_another_mention_that_took_the_place() {
    let desk = after_replacing(&[("[a she]", "[c the mate]"), ("[b she]", "[c the mate]")]);
    assert!(desk.entities().starts_with("Ann; Bea; the mate"), "{}", desk.entities());
    assert!(reason(&desk).contains("“she”"));
}

const REFRAIN: &str = "and so the long day ended as [? she] sang the same old song once more";

/// A song with a refrain after each of `verses`.
fn song(verses: &[&str], she: &str) -> String {
    let lines: Vec<String> = verses.iter().map(|verse| format!("{verse} {}", REFRAIN.replace('?', she))).collect();
    lines.join("\n")
}

#[test]
fn a_decision_on_a_passage_that_now_fits_twice_is_reopened() {
    let mut desk = Desk::new(&["a", "b", "b"].map(|she| song(&["[a Ann] met [b Bea]"], she)));
    desk.side_with("A", "she");
    let longer = ["a", "b", "b"].map(|she| song(&["The rain fell all night", "[a Ann] met [b Bea]"], she));
    let desk = desk.revised(&longer);
    assert_eq!(desk.entities(), "she, Bea, she; Ann");
    assert!(reason(&desk).contains("cannot be found in it for certain"));
}

#[test]
fn a_decision_does_not_pass_to_a_like_passage_when_its_own_is_deleted() {
    let start = "[a Ann] met [b Bea] at the fair one day in early spring";
    let monday = "On Monday morning [? she] walked down to the market .";
    let friday =
        "Then nothing at all happened for several days on end .\nOn Friday morning [b she] walked down to the market .";
    let mut desk = Desk::new(&["a", "b", "b"].map(|she| [start, &monday.replace('?', she), friday].join("\n")));
    let item = desk.item("she");
    desk.respond(&[choice(item, reading_of(item, "A"))]);
    let desk = desk.revised(&[[start, friday].join("\n"), [start, friday].join("\n")]);
    assert_eq!(desk.entities(), "Ann; Bea, she");
    assert!(reason(&desk).contains("cannot be found in it for certain"));
}

#[test]
fn a_decision_does_not_pass_to_the_next_sentence_when_its_own_is_deleted() {
    let start = "[a Ann] met [b Bea] under extraordinarily unpromising circumstances .";
    let end = "[b She] never came back to town .";
    let mut desk =
        Desk::new(&["a", "b", "b"].map(|she| format!("{start}\n[{she} She] was , I am told , ill .\n{end}")));
    desk.side_with("A", "She");
    let desk = desk.revised(&[format!("{start}\n{end}"), format!("{start}\n{end}")]);
    assert_eq!(desk.entities(), "Ann; Bea, She");
    assert!(reason(&desk).contains("cannot be found in it for certain"));
}

#[test]
fn another_reading_is_added_once_and_removed_once() {
    let alternatives = |desk: &Desk| desk.gold().mention(mention_of(desk.gold(), "she")).detail().alternatives.len();
    let mut desk = decided();
    for (action, expected) in [(Action::Alternative, 1), (Action::NoAlternative, 0), (Action::Alternative, 1)] {
        for _ in 0..2 {
            desk.edit(action, "she", Some("Bea"));
            assert_eq!(alternatives(&desk), expected);
        }
    }
}

#[test]
fn withdrawing_one_decision_leaves_the_others() {
    let mut desk = decided();
    desk.side_with("C", "it");
    desk.edit(Action::Mention, "the pilot", None);
    desk.respond(&[Response::Withdraw(desk.item("she").id)]);
    assert_eq!(desk.entities(), "Ann; Bea, she; the pilot; A kettle, the thing; it");
    let statuses = ["she", "it", "the pilot"].map(|words| desk.item(words).status);
    assert_eq!(statuses, [Status::Open, Status::Decided, Status::Edited]);
}

#[test]
fn an_answer_on_boundaries_outlasts_one_on_whether_it_is_a_mention() {
    let mut desk = Desk::new(&["[a the old man] [b left]", "the [a old man] [b left]", "the old man [b left]"]);
    let item = desk.item_of_kind(DisputeKind::Boundary);
    let remarks = Remarks { cause: Some(Cause::Mistake), ..Remarks::default() };
    desk.respond(&[Response::Choose { item: item.id, reading: reading_of(item, "B"), remarks }]);
    assert_eq!(desk.result().causes[0], (Cause::Mistake, 1));
    for annotator in ["A", "C", "A"] {
        let item = desk.item_of_kind(DisputeKind::MarkedOrNot);
        desk.respond(&[choice(item, reading_of(item, annotator))]);
    }
    assert_eq!(desk.entities(), "old man; left");
    desk.respond(&[Response::Withdraw(desk.item_of_kind(DisputeKind::MarkedOrNot).id)]);
    assert_eq!(desk.entities(), "old man; left");
}

#[test]
fn choosing_an_antecedent_that_the_gold_lacks_restores_it_apart_from_its_rival() {
    let unmarked = "[a Al] [a Alan] [a Ali] saw the cook and [a he] left";
    let mut desk = Desk::new(&[
        "[a Al] [a Alan] [a Ali] saw [a the cook] and [x he] left",
        "[a Al] [a Alan] [a Ali] saw [a the cook] and [x he] left",
        "[a Al] [a Alan] [a Ali] saw [b the cook] and [b he] left",
        unmarked,
        unmarked,
        unmarked,
        unmarked,
    ]);
    assert_eq!(desk.entities(), "Al, Alan, Ali, he");
    desk.side_with("C", "he");
    assert_eq!((desk.entities().as_str(), desk.reasons().len()), ("Al, Alan, Ali; the cook, he", 0));
}

#[test]
fn a_contested_decision_is_open_until_someone_chooses_again() {
    let mut desk = decided();
    let item = desk.item("she");
    let contest = Response::Contest { item: item.id, reading: reading_of(item, "B"), remarks: Remarks::default() };
    desk.respond(std::slice::from_ref(&contest));
    desk.respond(&[contest]);
    let mut desk = desk.under_file(&desk.file());
    assert_eq!((desk.entities(), desk.settled.decisions.len()), (decided().entities(), 2));
    assert_eq!(codes(&desk.settled.warnings), [Code::ConflictingDecisions]);
    assert_eq!(
        desk.result().open[0].reopened.as_deref(),
        Some("A sheet chose: same as “Bea” (1 mention). But the decision so far is: same as “Ann” (2 mentions).")
    );
    desk.side_with("B", "she");
    assert_eq!((desk.item("she").status, desk.settled.decisions.len()), (Status::Decided, 1));
}

#[test]
fn who_joins_a_chosen_antecedent_to_the_rejected_one_is_not_asked_again() {
    let mut desk = decided();
    desk.edit(Action::Merge, "Bea", Some("Ann"));
    assert!(desk.entities().starts_with("Ann, Bea, she") && desk.reasons().is_empty());
}

#[test]
fn an_answer_outlasts_moving_the_one_mention_that_it_names_of_its_entity() {
    let text = "[a Al] met [b Bo] . [b Bob] sat and [b Bobby] saw [x him]";
    let mut desk = Desk::new(&[text.replace("[x", "[a"), text.replace("[x", "[b")]);
    desk.side_with("B", "him");
    desk.edit(Action::Apart, "Bobby", None);
    assert_eq!((desk.entities().as_str(), desk.open_items().len()), ("Al; Bo, Bob, him; Bobby", 0));
}

#[test]
fn a_reading_is_rejected_with_the_mention_in_its_title() {
    let mut desk = Desk::new(&["[a Al] met [a Bob] and [a he] left", "[a Al] met [a Bob] and [b he] left"]);
    desk.side_with("B", "he");
    assert_eq!(desk.revised(&["[a Al] met [b Bob] and [a he] left"; 2]).entities(), "Al; Bob; he");
}

#[test]
fn a_decision_is_reopened_when_a_mention_that_it_names_is_redrawn_against_it() {
    let mut desk = Desk::new(&["[a Al] met [b Bob] there and [a he] left", "[a Al] met [b Bob] there and [b he] left"]);
    desk.side_with("A", "he");
    let revised = desk.revised(&["[a Al] met [a Bob there] and [a he] left"; 2]);
    assert!(reason(&revised).contains("now mark “Bob there” for “Bob”"));

    let text = "[a Al] and [a Alf] or [a Alfie] met [x Dan] there and [x he] left";
    let mut desk = Desk::new(&[text.replace("[x", "[a"), text.into()]);
    desk.side_with("B", "Dan");
    let redrawn = text.replace("[x", "[a").replace("Dan] there", "Dan there]");
    assert!(reason(&desk.revised(&[&redrawn; 2])).contains("now mark “Dan there” for “Dan”"));
}

#[test]
fn an_answer_that_undoes_a_merge_or_loses_its_antecedent_is_not_silent() {
    let texts = ["[a Al] met [b Bob] and [b he] left", "[a Al] met [b Bob] and [c he] left"];
    let mut desk = Desk::new(&texts);
    desk.side_with("A", "he");
    desk.edit(Action::NoMention, "Bob", None);
    assert!(reason(&desk).contains("“Bob” is no longer a mention"));

    let mut desk = Desk::new(&texts);
    desk.edit(Action::Merge, "he", Some("Al"));
    let item = desk.item_of_kind(DisputeKind::NewOrOld);
    desk.respond(&[choice(item, reading_of(item, "B"))]);
    assert!(reason(&desk).contains("parted “he” from “Al”"));
}
