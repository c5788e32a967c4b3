//! Random work on a gold, in the editor and in the sheet, with revisions and corrections between the sittings.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::harness::Page;
use super::team::{SHEET, Team};

const NOUNS: [&str; 8] = ["miller", "barge", "widow", "heron", "sailor", "orchard", "clerk", "lantern"];

/// For each noun, its entity, or none if it is not marked, and whether the article is part of it.
type Labels = Vec<(Option<u8>, bool)>;

fn labels() -> impl Strategy<Value = Labels> {
    prop::collection::vec((prop::option::weighted(0.85, 0..3u8), prop::bool::weighted(0.85)), NOUNS.len())
}

fn annotation(labels: &Labels, is_corrected: bool) -> String {
    let mut text = String::from(if is_corrected { "A title : " } else { "" });
    for (place, (noun, &(entity, has_article))) in NOUNS.iter().zip(labels).enumerate() {
        text += &match (entity, has_article) {
            (None, _) => format!("the {noun}"),
            (Some(entity), true) => format!("[{entity} the {noun}]"),
            (Some(entity), false) => format!("the [{entity} {noun}]"),
        };
        text += if is_corrected && place == 3 { " and than " } else { " and then " };
    }
    text
}

/// What to do, and two numbers that say to what.
type Dice = (u8, usize, usize);

fn pick<'a>(values: impl ExactSizeIterator<Item = &'a Value>, number: usize) -> Option<Value> {
    let count = values.len().max(1);
    values.into_iter().nth(number % count).cloned()
}

/// Some of these are refused, which must do no harm either.
fn act(team: &Team, page: &mut Page, (kind, first, second): Dice) {
    let key = pick(page.shown.items.values(), first).map(|mut row| row["key"].take());
    let mention = pick(page.shown.mentions.values(), first).unwrap_or(Value::Null);
    let other = pick(page.shown.mentions.values(), second).unwrap_or(Value::Null);
    let accepted = json!({"span": false, "entity": false});
    let request = match (kind, key) {
        (0..4, Some(key)) => {
            json!({"ask": "rule", "ruling": {"do": "choose", "choice": {"item": key, "reading": second % 2}}})
        }
        (4, Some(key)) => json!({"ask": "rule", "ruling": {"do": "withdraw", "item": key}}),
        (5, Some(key)) => {
            json!({"ask": "rule", "ruling": {"do": "remark", "item": key, "cause": "mistake", "note": "hm"}})
        }
        (6, Some(key)) => return choose_in_sheet(team, page, &key, second % 2),
        (7, _) if !mention.is_null() => json!({"ask": "edit", "command":
            {"command": "assign", "passages": [mention["passage"]], "referent": other["referent"], "accepted": accepted}}),
        (8, _) => json!({"ask": "edit", "command": {"command": "remove", "mentions": [first % 8]}}),
        (9, _) => json!({"ask": "redo"}),
        _ => json!({"ask": "undo"}),
    };
    page.ask(request);
}

/// The editor must then have the item as the sheet decided it, unless that would override a removal.
fn choose_in_sheet(team: &Team, page: &mut Page, key: &Value, reading: usize) {
    let before = page.inquire(json!({"about": "item", "item": key}));
    team.adjudicate().unwrap();
    let is_open = before["row"]["status"] == "open";
    if !is_open || before["inGold"].is_null() {
        return;
    }
    assert!(team.fill_in(key, reading));
    let warnings = team.adjudicate().unwrap().warnings;
    if warnings.iter().any(|warning| warning.message.contains("its antecedent is no mention")) {
        return std::fs::remove_file(team.folder.path(SHEET)).unwrap();
    }
    page.ask(json!({"ask": "status"}));
    page.open(0);
    let after = page.inquire(json!({"about": "item", "item": key}));
    assert_eq!((&after["row"]["status"], &after["inGold"]), (&json!("decided"), &json!(reading)), "{before}\n{after}");
}

/// It gives what the page showed at the end.
fn sitting(team: &Team, all_dice: &[Dice]) -> (String, usize) {
    team.sitting(|page| {
        for &dice in all_dice {
            act(team, page, dice);
        }
        let followed = (page.shown.contents(), page.shown.items.clone());
        page.open(0);
        assert_eq!(followed, (page.shown.contents(), page.shown.items.clone()));
        (page.entities(), page.open_items().len())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn editor_sheet_and_command_agree(
        annotators in prop::collection::vec(labels(), 2..5),
        revised in labels(),
        rounds in prop::collection::vec(prop::collection::vec((0..11u8, 0..99usize, 0..99usize), 0..10), 2),
    ) {
        let team = Team::new(&Vec::from_iter(annotators.iter().map(|labels| annotation(labels, false))));
        for all_dice in &rounds {
            let shown = sitting(&team, all_dice);
            let gold = team.folder.read("out.jsonl");
            prop_assert_eq!(team.adjudicate().unwrap().open.len(), shown.1);
            prop_assert_eq!(team.folder.read("out.jsonl"), gold);
            prop_assert_eq!(sitting(&team, &[]), shown);
            for (place, labels) in annotators.iter().enumerate() {
                team.revise(place, &annotation(if place == 1 { &revised } else { labels }, true));
            }
        }
    }
}
