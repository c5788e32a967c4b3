//! An edit of CoNLL-U changes only the lines that it touches.

use corefkit::Corpus;
use corefkit::model::{Draft, Mention, Span};
use corefkit::write::OutputFormat;

use crate::support::*;
use crate::writing::{edited, written};

/// A sentence of the words `w`, with these cells of MISC.
fn sentence(id: u32, cells: &[&str]) -> String {
    let mut text = format!("# sent_id = {id}\n# text = {}\n", vec!["w"; cells.len()].join(" "));
    for (number, cell) in (1..).zip(cells) {
        let attachment = if number == 1 { "0\troot" } else { "1\tconj" };
        text += &format!("{number}\tw\tw\tNOUN\t_\t_\t{attachment}\t_\t{cell}\n");
    }
    text + "\n"
}

fn source(fields: &str, cells: &[&str]) -> String {
    format!("# newdoc id = a\n# global.Entity = {fields}\n{}", sentence(1, cells))
}

fn text_of(corpus: &Corpus) -> String {
    let (text, loss) = written(corpus, OutputFormat::Conllu);
    assert_eq!(loss, "");
    text
}

/// The last cell of each line that `change` changes.
fn changes(source: &str, change: impl FnOnce(&mut Draft)) -> Vec<String> {
    let corpus = read(source);
    assert_eq!(text_of(&corpus), source);
    let text = text_of(&edited(&corpus, |draft| {
        draft.links = corpus.documents[0].links().to_vec();
        change(draft);
    }));
    assert_eq!(text_of(&read(&*text)), text);
    assert_eq!(text.lines().count(), source.lines().count(), "{text}");
    let changed = source.lines().zip(text.lines()).filter(|(before, after)| before != after);
    changed.map(|(_, after)| after.rsplit('\t').next().unwrap().into()).collect()
}

fn set(draft: &mut Draft, mention: u32, name: &str, value: &str) {
    let attributes = &mut draft.mentions[MentionId::new(mention)].detail_mut().attributes;
    attributes.retain(|(other, _)| other != name);
    attributes.push((name.into(), value.into()));
}

fn add_to_first_entity(draft: &mut Draft, node: u32) {
    draft.mentions.push(Mention::new(Span::at(node), EntityId::new(0)));
}

const COREFUD: &str = "eid-etype-head-other";

#[test]
fn free_choices_of_spelling_stay() {
    let cells = [
        "Zero=1|Entity=(e1-person-1-)|Alpha=1",
        "Entity=(e2-place-1-a:%41)|Split=Yes",
        "Entity=(e3-person-1)|Bridge=e2<e3,e1<e3",
        "Entity=(e4-person",
        "Entity=e4)",
        "Entity=(e4-person-2|SplitAnte=e3<e4,e1<e4",
        "Entity=e4)",
        "_",
    ];
    assert_eq!(changes(&source(COREFUD, &cells), |draft| add_to_first_entity(draft, 7)), ["Entity=(e1-person)"]);
}

#[test]
fn brackets_keep_their_order_unless_it_is_invalid_or_pairs_them_otherwise() {
    let local = source("GRP", &["Entity=(1(2", "Entity=1)(3)", "Entity=2)", "_"]);
    assert_eq!(changes(&local, |draft| add_to_first_entity(draft, 3)), ["Entity=(1)"]);

    let invalid = source(COREFUD, &["Entity=(e1", "Entity=e1)(e2)"]);
    assert_eq!(text_of(&read(&*invalid)), invalid.replace("e1)(e2)", "(e2)e1)"));

    let nested = source("GRP-tag", &["Entity=(1-a(1-b", "Entity=1)", "Entity=1)"]);
    let swapped = changes(&nested, |draft| {
        set(draft, 0, "tag", "b");
        set(draft, 1, "tag", "a");
    });
    assert_eq!(swapped, ["Entity=(1-b(1-a"]);
}

#[test]
fn comments_keep_their_places_and_spelling() {
    let first = sentence(1, &["Entity=(e1)", "_"]).replace(" = ", "=");
    let second = sentence(2, &["Entity=(e2)"]);
    for top in ["# global.Entity={}\n# newdoc id=a\n", "# newdoc id = a\n# by = Bo\n# global.Entity = {}\n"] {
        let text = format!("{}{first}# newdoc id = b\n{second}", top.replace("{}", COREFUD));
        assert_eq!(changes(&text, |draft| add_to_first_entity(draft, 1)), ["Entity=(e1)"]);
    }
}

#[test]
fn a_plain_treebank_gets_a_declaration_with_its_first_mention() {
    let plain = sentence(1, &["_"]);
    assert_eq!(text_of(&read(&*plain)), plain);
    let marked = edited(&read(plain), |draft| {
        draft.new_entity();
        add_to_first_entity(draft, 0);
    });
    assert_eq!(text_of(&marked), format!("# global.Entity = {COREFUD}\n{}", sentence(1, &["Entity=(d1e1)"])));
}

#[test]
fn a_new_attribute_extends_the_declaration() {
    const NOTE: &str = "Is it (a|b)-ish, or: 5%20?\nx=y";
    for (fields, cell, added) in [
        ("GRP-etype-infstat", "Entity=(1-person-new)", "note"),
        ("GRP", "Entity=(1)", "other"),
        ("eid-etype-head", "Entity=(e1-person-1)", "other"),
        ("eid-etype-head-infstat", "Entity=(e1-person-1-new)", "note"),
    ] {
        let text = source(fields, &[cell, cell]);
        let changed = changes(&text, |draft| set(draft, 1, Mention::NOTE, NOTE));
        assert_eq!(changed[0], format!("# global.Entity = {fields}-{added}"));
        assert_eq!(changed.len(), 2);
        let back = read(text_of(&edited(&read(text), |draft| set(draft, 1, Mention::NOTE, NOTE))));
        assert_eq!(back.documents[0].mention(MentionId::new(1)).attribute(Mention::NOTE), Some(NOTE));
    }
}

#[test]
fn a_new_mention_takes_the_type_of_its_entity() {
    let local = source("GRP-etype-infstat", &["_", "Entity=(1-person-new)", "Entity=(1)"]);
    assert_eq!(changes(&local, |draft| add_to_first_entity(draft, 0)), ["Entity=(1-person)"]);
    let marked = source(COREFUD, &["_", "Entity=(e1-person-1)", "Entity=(e1-person-1-etype)"]);
    assert_eq!(changes(&marked, |draft| add_to_first_entity(draft, 0)), ["Entity=(e1-person)"]);
}

#[test]
fn a_mention_that_joins_an_entity_does_not_change_its_type() {
    let text = source(COREFUD, &["Entity=(e1-place-1)", "Entity=(e2-person-1)", "Entity=(e3--1)"]);
    for (entity, expected) in [(1, "Entity=(e2-person-1-etype:place)"), (2, "Entity=(e3--1-etype:place)")] {
        let changed = changes(&text, |draft| draft.mentions[MentionId::new(0)].entity = EntityId::new(entity));
        assert_eq!(changed, [expected]);
    }
    assert_eq!(changes(&text, |draft| set(draft, 0, "etype", "animal")), ["Entity=(e1-animal-1)"]);
}

#[test]
fn split_antecedents_stay_where_they_were_listed() {
    let text = source(COREFUD, &["Entity=(e1)", "Entity=(e2)", "_", "Entity=(e3)|SplitAnte=e1<e3,e2<e3"]);
    let changed = changes(&text, |draft| draft.mentions.push(Mention::new(Span::at(2), EntityId::new(2))));
    assert_eq!(changed, ["Entity=(e3)"]);
}

#[test]
fn jsonlines_does_not_store_the_sources_brackets() {
    let (json, _) = written(&read(source(COREFUD, &["Entity=(e1)"])), OutputFormat::Jsonl);
    assert!(!json.contains("Entity"), "{json}");
}
