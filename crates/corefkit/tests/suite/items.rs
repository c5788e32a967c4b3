//! What a person is asked, and which items are alike.

use corefkit::Corpus;
use corefkit::adjudicate::{Action, ItemGroup, Likeness, Response, Status, alike_items};
use corefkit::disputes::DisputeKind;
use corefkit::model::{Link, LinkKind, LinkTarget};

use crate::desk::*;

const HOUSE: &str = "[h A house] stood by [b a barn] . [d The door] was open";

fn bridged(anchor: Option<&str>) -> Corpus {
    amended(HOUSE, |draft, plain| {
        let Some(anchor) = anchor else { return };
        let target = LinkTarget::Mention(mention_of(plain, anchor));
        let source = mention_of(plain, "The door");
        draft.links.push(Link { kind: LinkKind::Bridging, label: "part".into(), source, target });
    })
}

fn anchors(desk: &Desk) -> Vec<String> {
    let gold = desk.gold();
    let words = |link: &Link| match link.target {
        LinkTarget::Mention(target) => gold.text().quote(&gold.mention(target).extent),
        LinkTarget::Entity(_) => "an entity".into(),
    };
    gold.links().iter().map(words).collect()
}

#[test]
fn rival_bridging_anchors_are_an_item_and_one_enters_the_gold() {
    let mut desk = Desk::of([Some("A house"), Some("a barn"), None].map(bridged));
    let item = desk.item("The door");
    assert_eq!((item.dispute.kind, item.status), (DisputeKind::Bridging, Status::Open));
    assert_eq!(readings(item), ["part to “A house”", "part to “a barn”", "no such link"]);
    assert_eq!(anchors(&desk), ["A house"]);
    for (annotator, expected) in [("B", &["a barn"][..]), ("C", &[]), ("A", &["A house"])] {
        desk.side_with(annotator, "The door");
        assert_eq!(anchors(&desk), expected);
        assert_eq!((desk.open_items().len(), desk.settled.decisions.len()), (0, 1));
    }
}

#[test]
fn anchors_in_one_entity_are_no_rivals() {
    let mut desk = Desk::of([Some("A house"), Some("a barn")].map(bridged));
    desk.edit(Action::Same, "a barn", Some("A house"));
    assert_eq!((anchors(&desk).len(), desk.open_items().len()), (1, 0));
}

#[test]
fn rival_split_antecedents_are_an_item_and_one_set_enters_the_gold() {
    let annotation = |members: [&str; 2]| {
        amended("[a Al] met [b Bo] and [c Cy] and [t they] left", |draft, plain| {
            let entity = |words| plain.mention(mention_of(plain, words)).entity;
            draft.entities[entity("they")].members = members.map(entity).into();
        })
    };
    let members = |desk: &Desk| {
        let gold = desk.gold();
        let plural = &gold.entities()[gold.mention(mention_of(gold, "they")).entity];
        ["Al", "Bo", "Cy"].map(|name| plural.members.contains(&gold.mention(mention_of(gold, name)).entity))
    };
    let mut desk = Desk::of([["Al", "Bo"], ["Bo", "Cy"]].map(annotation));
    assert_eq!(readings(desk.item("they")), ["“Al” and “Bo”", "“Bo” and “Cy”"]);
    assert_eq!(members(&desk), [true, true, false]);
    desk.side_with("B", "they");
    assert_eq!((members(&desk), desk.item("they").status), ([false, true, true], Status::Decided));
}

#[test]
fn rival_values_of_an_attribute_are_an_item() {
    let annotation = |class: &str| {
        amended(HOUSE, |draft, plain| {
            let attributes = &mut draft.mentions[mention_of(plain, "a barn")].detail_mut().attributes;
            attributes.extend([("class".into(), class.into()), ("note".into(), format!("surely {class}"))]);
        })
    };
    let class =
        |desk: &Desk| desk.gold().mention(mention_of(desk.gold(), "a barn")).attribute("class").map(String::from);
    let mut desk = Desk::of(["OBJ", "LOC", "LOC"].map(annotation));
    let item = desk.item("a barn");
    assert_eq!(item.question(), "Which class does “a barn” have?");
    assert_eq!((readings(item), item.notes.len()), (vec!["class = LOC", "class = OBJ"], 3));
    assert_eq!(class(&desk).unwrap(), "LOC");
    desk.side_with("A", "a barn");
    assert_eq!((class(&desk).unwrap().as_str(), desk.open_items().len()), ("OBJ", 0));
}

#[test]
fn items_quote_the_golds_spans_and_counts() {
    // A alone has the longer span, and alone marks the second "him".
    let mut desk = Desk::new(&[
        "[a the old man] saw [a himself] and [a him] and [b Bo] and [a he] left",
        "the [a old man] saw [a himself] and him and [b Bo] and [b he] left",
        "the [a old man] saw [a himself] and him and [b Bo] and [b he] left",
    ]);
    assert_eq!(readings(desk.item("he")), ["same as “Bo” (2 mentions)", "same as “old man” (2 mentions)"]);
    desk.side_with("A", "old man");
    desk.side_with("A", "him");
    desk.side_with("A", "he");
    assert_eq!(readings(desk.item("he")), ["same as “Bo” (1 mention)", "same as “the old man” (4 mentions)"]);
    assert_eq!(desk.item("the old man").status, Status::Decided);
}

#[test]
fn a_reading_that_only_the_gold_has_is_offered_too() {
    let mut desk = Desk::new(&["a", "b"].map(|he| format!("[a Al] and [b Bo] met [c Cy] and [{he} he] left")));
    desk.edit(Action::Same, "he", Some("Cy"));
    let item = desk.item_of_kind(DisputeKind::DifferentAntecedent);
    assert_eq!((readings(item)[2], item.reading), ("same as “Cy” (2 mentions)", Some(2)));
    assert!(item.dispute.readings[2].annotators.is_empty());
}

#[test]
fn a_mention_that_was_joined_by_hand_can_be_answered_apart() {
    for action in [Action::Same, Action::Merge] {
        let mut desk = Desk::new(&["a", "x", "x"].map(|he| format!("[a Al] met [c Cy] and [{he} he] left")));
        desk.edit(action, "he", Some("Cy"));
        let item = desk.item_of_kind(DisputeKind::NewOrOld);
        desk.respond(&[choice(item, reading_of(item, "B"))]);
        assert_eq!(desk.entities(), "Al; Cy; he");
    }
}

#[test]
fn a_mention_whose_antecedent_was_moved_by_hand_is_not_said_to_be_alone() {
    let mut desk =
        Desk::new(&["a", "a", "x"].map(|he| format!("[b Bo] [b Bob] [b Bobby] met [a Al] and [{he} he] left")));
    desk.edit(Action::Merge, "Al", Some("Bo"));
    desk.edit(Action::Apart, "Al", None);
    let item = desk.item("he");
    assert_eq!(readings(item)[item.reading.unwrap()], "same as “Bo” (4 mentions)");
    desk.side_with("C", "he");
    assert_eq!(desk.entities(), "Bo, Bob, Bobby; Al; he");
}

#[test]
fn an_answer_leaves_a_mention_that_was_taken_out_by_hand() {
    let text = "[a Al] [a Alan] [a Ali] [a Alf] met [? the cook] and [? he] hurt [? himself]";
    let mut desk = Desk::new(&["a", "b"].map(|cook| text.replace('?', cook)));
    desk.edit(Action::Apart, "the cook", None);
    assert_eq!(desk.item("he").mentions.len(), 2);
    desk.side_with("A", "he");
    assert_eq!(desk.entities(), "Al, Alan, Ali, Alf, he, himself; the cook");
}

#[test]
fn a_mention_that_does_not_refer_is_in_no_entity_with_others() {
    let mut desk = Desk::new(&["a", "b"].map(|it| format!("[a A] [a B] [a C] [{it} this] and [{it} it]")));
    desk.edit(Action::NonReferring, "it", None);
    desk.side_with("A", "this");
    assert_eq!(desk.entities(), "A, B, C, this; it");
}

#[test]
fn only_joins_that_nobody_made_are_novel() {
    // Each annotator misses another mention, so none has the gold's entity.
    let mut desk = Desk::new(&[
        "[a Al] [a Alan] [x he] [a him] [a his] [b Bo]",
        "[a Al] [a Alan] [a he] [x him] [a his] [b Bo]",
        "[a Al] [a Alan] [a he] [a him] [x his] [b Bo]",
    ]);
    assert_eq!((desk.entities().as_str(), desk.settled.novel.len()), ("Al, Alan, he, him, his; Bo", 0));
    desk.edit(Action::Merge, "Bo", Some("Al"));
    let [novel] = &desk.settled.novel[..] else { panic!("{:?}", desk.settled.novel) };
    assert_eq!([&novel.mention.text, &novel.joined_to.text], ["Bo", "Al"]);
}

/// C marks each "it" of the weather, and leaves out articles.
fn habits() -> Desk {
    let careful = "It rained on [a the old barn] and it poured on [b the red roof]";
    Desk::new(&[careful, careful, "[x It] rained on the [a old barn] and [y it] poured on the [b red roof]"])
}

fn answered_alike(desk: &Desk, group: &ItemGroup, way: usize) -> String {
    let mut responses = Vec::new();
    for member in &group.members {
        let reading = member.readings[way];
        responses.push(Response::Choose { item: member.item, reading, remarks: Default::default() });
    }
    let mut desk = desk.clone();
    desk.respond(&responses);
    desk.entities()
}

#[test]
fn each_way_of_a_group_does_what_it_says() {
    const AS_IT_IS: &str = "the old barn; the red roof";
    const WITH_IT: &str = "It; the old barn; it; the red roof";

    let desk = habits();
    let mut outcomes = Vec::new();
    for group in alike_items(&desk.settled.items).iter().filter(|group| group.members.len() > 1) {
        for (place, way) in group.ways.iter().enumerate() {
            outcomes.push(format!("{}? {way}: {}", group.title, answered_alike(&desk, group, place)));
        }
    }
    let expected = [
        format!("A majority agrees on the boundaries? as the majority has it: {AS_IT_IS}"),
        format!("A majority agrees on whether it is a mention? as the majority has it: {AS_IT_IS}"),
        format!("C has a mention, where others have no mention? no mention: {AS_IT_IS}"),
        format!("C has a mention, where others have no mention? a mention: {WITH_IT}"),
        format!("C has the shorter span, where others have the longer span? the longer span: {AS_IT_IS}"),
        "C has the shorter span, where others have the longer span? the shorter span: old barn; red roof".into(),
        format!("“it”: a mention or no mention? a mention: {WITH_IT}"),
        format!("“it”: a mention or no mention? no mention: {AS_IT_IS}"),
        format!("“it”: a mention or no mention? as the gold has it now: {AS_IT_IS}"),
    ];
    assert_eq!(outcomes, expected);
}

#[test]
fn settled_and_reopened_items_are_in_no_group() {
    let mut desk = habits();
    desk.side_with("A", "It");
    desk.side_with("A", "it");
    let item = desk.item("it");
    desk.respond(&[Response::Contest { item: item.id, reading: reading_of(item, "C"), remarks: Default::default() }]);
    let groups = alike_items(&desk.settled.items);
    let grouped: Vec<_> = groups.iter().flat_map(|group| &group.members).map(|member| member.item).collect();
    assert_eq!(["It", "it", "the old barn"].map(|it| grouped.contains(&desk.item(it).id)), [false, false, true]);
}

#[test]
fn a_tie_is_no_majority() {
    let desk = Desk::new(&["[a Al] and [a he]", "[a Al] and [b he]"]);
    let groups = alike_items(&desk.settled.items);
    assert_eq!(Vec::from_iter(groups.iter().map(|group| group.likeness)), [Likeness::Habit, Likeness::Words]);
    assert_eq!(groups[0].title, "B has an entity of its own, where others have a link");
}

#[test]
fn a_link_without_a_label_agrees_with_one_that_has_it() {
    let unlabelled = amended(HOUSE, |draft, plain| {
        let target = LinkTarget::Mention(mention_of(plain, "A house"));
        let source = mention_of(plain, "The door");
        draft.links.push(Link { kind: LinkKind::Bridging, label: String::new(), source, target });
    });
    let desk = Desk::of([unlabelled, bridged(Some("A house"))]);
    assert_eq!((desk.settled.items.len(), desk.gold().links()[0].label.as_str()), (0, "part"));
}

#[test]
fn an_answer_on_boundaries_leaves_open_whether_it_is_a_mention() {
    let mut desk =
        Desk::new(&["[a the old mill] fed [b us]", "the [a old mill] fed [b us]", "the old mill fed [b us]"]);
    let item = desk.item_of_kind(DisputeKind::Boundary);
    desk.respond(&[choice(item, reading_of(item, "B"))]);
    assert_eq!(desk.entities(), "old mill; us");
    assert_eq!(desk.item_of_kind(DisputeKind::MarkedOrNot).status, Status::Open);
}
