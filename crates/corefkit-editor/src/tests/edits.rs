//! What each edit keeps, and what it refuses.

use serde_json::{Value, json};

use super::harness::Folder;

#[test]
fn a_resized_mention_keeps_its_key_entity_attributes_and_links() {
    Folder::new().sitting(|page| {
        let oven = page.chain(&["the oven"]);
        page.chain(&["the window"]);
        let key = page.mention("the window");
        page.set_attribute("the window", "class", "OBJ");
        page.edit(json!({"command": "bridge", "mention": key, "anchor": oven}));
        let mut expected = page.details("the window").clone();

        let description = page.edit(json!({"command": "resize", "mention": key, "passage": page.passage("window")}));
        expected["passage"] = page.passage("window");
        assert_eq!(description, "Resized “the window” to “window”");
        assert_eq!((page.mention("window"), page.details("window")), (key, &expected));
        assert_eq!(page.shown.mentions.len(), 2);

        let onto_another = json!({"command": "resize", "mention": key, "passage": page.passage("the oven")});
        assert_eq!(page.refused(onto_another), "“the oven” is a mention already.");
    });
}

#[test]
fn a_span_that_is_marked_again_starts_afresh() {
    Folder::new().sitting(|page| {
        page.chain(&["a letter"]);
        page.set_attribute("a letter", "class", "OBJ");
        page.edit(json!({"command": "remove", "mentions": [page.mention("a letter")]}));
        assert!(page.shown.entities.is_empty());
        page.chain(&["a letter"]);
        assert_eq!(page.details("a letter")["attributes"], Value::Null);
    });
}

#[test]
fn another_reading_stays_with_its_entity_when_mentions_move() {
    Folder::new().sitting(|page| {
        let marta = page.chain(&["Marta", "She"]);
        let brother = page.chain(&["her brother", "[he] lit"]);
        page.chain(&["them"]);
        page.edit(json!({"command": "set_reading", "mention": page.mention("them"), "entity": brother, "holds": true}));
        page.assign("her brother", marta);
        assert_eq!(page.details("them")["alternatives"], json!([brother]));

        // With its last mention, an entity has become one with another.
        page.assign("[he] lit", marta);
        assert_eq!(page.details("them")["alternatives"], json!([marta]));
        assert_eq!(page.assign("them", marta), "Moved “them” to “Marta”, and dropped 1 link");
    });
}

#[test]
fn asking_twice_changes_nothing_more() {
    Folder::new().sitting(|page| {
        let marta = page.chain(&["Marta"]);
        page.chain(&["them"]);
        let reading =
            json!({"command": "set_reading", "mention": page.mention("them"), "entity": marta, "holds": true});
        assert_ne!(page.edit(reading.clone()), "");
        assert_eq!(page.edit(reading), "");
        assert_eq!(page.assign("Marta", Value::Null), "");
    });
}

#[test]
fn attributes_are_checked_against_the_guidelines() {
    Folder::new().sitting(|page| {
        page.chain(&["Marta"]);
        let set = |name: &str, value: &str| json!({"command": "set_attribute", "of": {"mentions": [0]}, "name": name, "value": value});
        assert!(page.refused(set("class", "person")).contains("The guidelines allow PER, ORG"));
        assert!(page.refused(set(" ", "person")).contains("needs a name"));
        page.edit(set("Class", "per"));
        page.edit(set("mood", "glad"));
        let expected = json!([{"name": "class", "value": "PER"}, {"name": "mood", "value": "glad"}]);
        assert_eq!(page.details("Marta")["attributes"], expected);
    });
}

#[test]
fn an_attribute_of_an_entity_reaches_its_later_mentions() {
    let folder = Folder::new();
    folder.sitting(|page| {
        let marta = page.chain(&["Marta"]);
        page.edit(json!({"command": "set_attribute", "of": {"entity": marta}, "name": "class", "value": "PER"}));
        page.assign("She", marta);
    });
    let mentions = &folder.output()["corefkit"]["mentions"];
    assert_eq!([&mentions[0]["attributes"], &mentions[1]["attributes"]], [&json!([["class", "PER"]]); 2]);
}

#[test]
fn an_entity_is_called_by_its_best_name_until_it_is_renamed() {
    let folder = Folder::with("story.txt", "He saw his sister. She was Anna. Anna's brother, Tom, waved. 他见了小明。");
    folder.sitting(|page| {
        let anna = page.chain(&["his sister", "She"]);
        assert_eq!(page.name(anna), "his sister");
        page.assign("Anna", anna);
        let tom = page.chain(&["He", "his", "Anna's brother", "Tom"]);
        let ming = page.chain(&["他", "小明"]);
        assert_eq!([anna, tom, ming].map(|entity| page.name(entity)), ["Anna", "Tom", "小明"]);
        page.edit(json!({"command": "rename", "entity": anna, "name": " Anna  Lind "}));
        assert_eq!(page.name(anna), "Anna Lind");
    });
    assert_eq!(folder.output()["corefkit"]["entities"][0]["name"], "Anna Lind");
}

#[test]
fn entities_keep_their_keys_whatever_happens_to_others() {
    let folder = Folder::new();
    let window = folder.sitting(|page| {
        let brother = page.chain(&["her brother"]);
        let window = page.chain(&["the window"]);
        let he = page.chain(&["[he] lit"]);
        page.chain(&["Marta"]);
        page.edit(json!({"command": "merge", "from": brother, "into": he}));
        window
    });
    folder.sitting(|page| {
        assert_eq!(page.entity("the window"), window);
        assert_eq!(page.chain(&["a letter"]), 4);
    });
}

#[test]
fn a_merge_keeps_the_name_and_what_the_entities_disagree_on() {
    Folder::new().sitting(|page| {
        let from = page.chain(&["Marta"]);
        let into = page.chain(&["She"]);
        page.edit(json!({"command": "rename", "entity": from, "name": "the baker"}));
        for (entity, class) in [(from, "PER"), (into, "ORG")] {
            page.edit(json!({"command": "set_attribute", "of": {"entity": entity}, "name": "class", "value": class}));
        }
        page.edit(json!({"command": "merge", "from": from, "into": into}));
        assert_eq!(page.name(into), "the baker");
        assert_eq!(page.details("Marta")["attributes"][0]["value"], "PER");
    });
}

#[test]
fn a_split_takes_the_later_mentions() {
    Folder::new().sitting(|page| {
        page.chain(&["Marta", "She", "her brother", "[he] lit"]);
        assert!(page.refused(json!({"command": "split", "mention": 0})).contains("first mention"));
        page.edit(json!({"command": "split", "mention": page.mention("her brother")}));
        assert_eq!(page.chains(), [["Marta", "She"], ["her brother", "he"]]);
    });
}

#[test]
fn gaps_plurals_and_what_does_not_refer_reach_the_output() {
    let folder = Folder::new();
    folder.sitting(|page| {
        let men = page.chain(&["The old men"]);
        let women = page.chain(&["[The old] men and [women]"]);
        let all = page.chain(&["them"]);
        for member in [men, women] {
            page.edit(json!({"command": "set_member", "plural": all, "member": member, "holds": true}));
        }
        let circle = json!({"command": "set_member", "plural": men, "member": all, "holds": true});
        assert!(page.refused(circle).contains("member of itself"));
        page.assign("[It] was", "nothing");
    });
    let stored = &folder.output()["corefkit"];
    assert_eq!(stored["mentions"][0]["nodes"], json!([[16, 17], [20, 20]]));
    assert_eq!(stored["mentions"][2]["non_referring"], true);
    assert_eq!(stored["entities"][2]["members"], json!([0, 1]));

    folder.sitting(|page| {
        let gapped = page.mention("[The old] men and [women]");
        let description = page.edit(json!({"command": "remove", "mentions": [gapped]}));
        assert_eq!(description, "Removed “\u{2068}The old … women\u{2069}”, and dropped 1 link");
    });
    assert_eq!(folder.output()["corefkit"]["entities"][1]["members"], json!([0]));
}

#[test]
fn a_change_from_a_page_that_has_missed_one_is_refused() {
    Folder::new().sitting(|page| {
        page.chain(&["Marta"]);
        page.shown.revision = 0;
        assert!(page.refused(page.assignment(&["She"], Value::Null)).starts_with("Another tab"));
    });
}

#[test]
fn a_reply_has_only_what_the_edit_touched() {
    let text = "Marta woke her brother. ".repeat(2000);
    Folder::with("book.txt", &text).sitting(|page| {
        let marta = page.chain(&["Marta"]);
        let reply = page.reply(json!({"ask": "edit", "command": page.assignment(&["her"], marta)}));
        assert!(reply.to_string().len() < 700, "{reply}");
    });
}

#[test]
fn moving_the_last_mention_of_an_entity_does_not_rename_or_reclassify_another() {
    Folder::new().sitting(|page| {
        let marta = page.chain(&["Marta"]);
        let oven = page.chain(&["the oven"]);
        page.edit(json!({"command": "rename", "entity": oven, "name": "stove"}));
        page.edit(json!({"command": "set_attribute", "of": {"entity": oven}, "name": "class", "value": "OBJ"}));
        page.assign("the oven", marta);
        assert_eq!((page.name(marta), &page.shown.entities[&marta]["attributes"]), ("Marta", &json!([])));
        assert_eq!(page.details("the oven")["attributes"][0]["value"], "OBJ");
    });
}

#[test]
fn a_mentions_own_value_outlasts_that_of_its_entity_and_is_not_replaced_in_silence() {
    Folder::new().sitting(|page| {
        let marta = page.chain(&["Marta", "She"]);
        let set = |value| json!({"command": "set_attribute", "of": {"entity": marta}, "name": "class", "value": value});
        page.edit(set("PER"));
        page.set_attribute("She", "class", "ORG");
        page.edit(set(""));
        assert_eq!(page.details("She")["attributes"][0]["value"], "ORG");
        assert!(page.edit(set("PER")).ends_with("which replaced 1 other value"));
    });
}

#[test]
fn no_merge_makes_an_entity_a_member_of_itself() {
    Folder::new().sitting(|page| {
        let [all, men, marta] = ["them", "The old men", "Marta"].map(|words| page.chain(&[words]));
        for (plural, member) in [(all, men), (men, marta)] {
            page.edit(json!({"command": "set_member", "plural": plural, "member": member, "holds": true}));
        }
        assert!(page.edit(json!({"command": "merge", "from": marta, "into": all})).ends_with("dropped 1 link"));
        assert_eq!(page.shown.entities[&all]["members"], json!([]));
    });
}
