//! Random edits, with undoing, redoing, writing and crashes among them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::harness::{Folder, Page};

/// It has a gap, attributes, another reading, a plural, links of both kinds, a head, and a mention that does not refer.
const ANNOTATED: &str = r#"{"doc_key": "a", "sentences": [["Ann's", "old", "dog", "met", "小明", "."], ["It", "seems", "they", "ran", "."]],
"clusters": [[[0, 2]], [[4, 4]], [[8, 8]]], "corefkit": {"version": 1,
"entities": [{"label": "e1"}, {}, {"members": [0, 1]}, {}],
"mentions": [{"nodes": [[0, 0], [2, 2]], "entity": 0, "head": 2, "attributes": [["class", "OBJ"]]},
{"nodes": [[4, 4]], "entity": 1}, {"nodes": [[6, 6]], "entity": 3, "non_referring": true},
{"nodes": [[8, 8]], "entity": 2, "alternatives": [0]}],
"links": [{"kind": "bridging", "label": "", "source": 1, "target": {"mention": 0}},
{"kind": "other", "label": "pred", "source": 3, "target": {"entity": 1}}]}}"#;

/// Numbers from which a request is made that fits the document as it is then.
#[derive(Clone, Debug)]
struct Dice {
    kind: u8,
    mention: usize,
    entity: usize,
    other_entity: usize,
    runs: Vec<(u32, u32)>,
    holds: bool,
}

fn dice() -> impl Strategy<Value = Dice> {
    let runs = prop::collection::vec((0..40u32, 1..9u32), 1..3);
    (0..20u8, 0..99usize, 0..99usize, 0..99usize, runs, prop::bool::weighted(0.8)).prop_map(
        |(kind, mention, entity, other_entity, runs, holds)| Dice { kind, mention, entity, other_entity, runs, holds },
    )
}

fn request(dice: &Dice, page: &Page) -> Value {
    let pick = |keys: Vec<&u64>, number: usize| keys.get(number % keys.len().max(1)).map_or(0, |&&key| key);
    let mention = pick(page.shown.mentions.keys().collect(), dice.mention);
    let entity = pick(page.shown.entities.keys().collect(), dice.entity);
    let other = pick(page.shown.entities.keys().collect(), dice.other_entity);
    let passage: Value =
        dice.runs.iter().map(|(start, length)| json!({"start": start, "end": start + length})).collect();
    let marked = page.shown.mentions.get(&mention).map_or(&passage, |mention| &mention["passage"]);
    let accepted = json!({"span": dice.holds, "entity": !dice.holds});
    let assign = |passages: Value, referent: Value| json!({"command": "assign", "passages": passages, "referent": referent, "accepted": accepted});
    let value = if dice.holds { "PER" } else { "" };
    let command = match dice.kind {
        0 | 1 => assign(json!([passage]), Value::Null),
        2 => assign(json!([passage]), json!(entity)),
        3 => assign(json!([marked]), json!(entity)),
        4 => assign(json!([marked, passage]), Value::Null),
        5 => assign(json!([marked]), json!(if dice.holds { "nothing" } else { "open" })),
        6 => json!({"command": "remove", "mentions": [mention]}),
        7 => json!({"command": "resize", "mention": mention, "passage": passage}),
        8 => json!({"command": "merge", "from": entity, "into": other}),
        9 => json!({"command": "split", "mention": mention}),
        10 => json!({"command": "rename", "entity": entity, "name": value}),
        11 => json!({"command": "set_attribute", "of": {"mentions": [mention]}, "name": "class", "value": value}),
        12 => json!({"command": "set_attribute", "of": {"entity": entity}, "name": "class", "value": value}),
        13 => json!({"command": "set_reading", "mention": mention, "entity": entity, "holds": dice.holds}),
        14 => json!({"command": "set_member", "plural": entity, "member": other, "holds": dice.holds}),
        15 => json!({"command": "bridge", "mention": mention, "anchor": entity}),
        16 => {
            json!({"command": "unlink", "mention": mention, "link": {"kind": "bridging", "label": "", "anchor": {"entity": entity}}})
        }
        17 | 18 => return json!({"ask": "undo"}),
        _ => return json!({"ask": "redo"}),
    };
    json!({"ask": "edit", "command": command})
}

/// The files at a moment when a request had been answered, and what the page was showing.
struct Moment {
    journal_length: usize,
    output: String,
    contents: Value,
}

fn moment(folder: &Folder, page: &Page) -> Moment {
    let journal_length = folder.read("out.jsonl.journal").len();
    Moment { journal_length, output: folder.read("out.jsonl"), contents: page.shown.contents() }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undoing_all_gives_the_start(throws in prop::collection::vec(dice(), 1..40)) {
        let folder = Folder::with("a.jsonl", ANNOTATED);
        let (start, first_output, end) = folder.sitting(|page| {
            let start = page.shown.contents();
            for dice in &throws {
                page.ask(request(dice, page));
                page.ask(json!({"ask": "next", "after": null, "isSkipped": false}));
            }
            while page.redo() {}
            (start, folder.read("out.jsonl"), page.shown.contents())
        });
        let folder = folder.without_suggestions();
        let written = corefkit::read(&corefkit::Input::path(folder.path("out.jsonl")), &Default::default(), &()).unwrap();
        prop_assert!(written.warnings.is_empty());
        prop_assert_eq!(written.mention_count(), end[0].as_object().unwrap().len());

        folder.sitting(|page| {
            // The updates alone have kept the page in step.
            assert_eq!(page.shown.contents(), end);
            while page.undo() {}
            assert_eq!(page.shown.contents(), start);
        });
        prop_assert_eq!(folder.read("out.jsonl"), first_output);
        folder.sitting(|page| {
            while page.redo() {}
            assert_eq!(page.shown.contents(), end);
        });
    }

    #[test]
    fn a_kill_at_any_byte_loses_nothing_that_was_acknowledged(
        throws in prop::collection::vec(dice(), 1..20),
        kills in prop::collection::vec(any::<prop::sample::Index>(), 6),
    ) {
        let folder = Folder::with("a.jsonl", ANNOTATED).without_suggestions();
        let moments = folder.sitting(|page| {
            let mut moments = vec![moment(&folder, page)];
            for dice in &throws {
                page.ask(request(dice, page));
                moments.push(moment(&folder, page));
                page.write_output().unwrap();
                moments.push(moment(&folder, page));
            }
            moments
        });
        let journal = folder.read("out.jsonl.journal").into_bytes();
        for kill in kills {
            let first = moments[0].journal_length;
            let length = first + kill.index(journal.len() + 1 - first);
            // A record that lacks only its line end is whole.
            let last = moments.iter().rfind(|moment| moment.journal_length <= length + 1).unwrap();
            folder.write("out.jsonl.journal", &journal[..length]);
            folder.write("out.jsonl", &last.output);
            let after_restart = folder.sitting(|page| {
                assert_eq!(page.shown.contents(), last.contents);
                page.ask(request(&throws[0], page));
                page.shown.contents()
            });
            prop_assert_eq!(folder.sitting(|page| page.shown.contents()), after_restart);
        }
    }
}
