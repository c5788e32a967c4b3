//! Answers, groups, tests and free edits in adjudicating.

use serde_json::{Value, json};

use super::team::Team;

pub const ANN: &str = "[a Ann] met [b Bea] and [a she] waved at [c Cy] and [c he] left with [b Bee]";
pub const BEA: &str = "[a Ann] met [b Bea] and [b she] waved at [c Cy] and [d he] left with [b Bee]";

#[test]
fn a_preview_says_what_the_answer_then_does() {
    Team::new(&[ANN, BEA]).sitting(|page| {
        let before = page.shown.contents();
        let choice = page.choice("she", "same as “Ann”");
        let preview = page.inquire(json!({"about": "preview", "choice": choice}));
        assert_eq!(preview["sentence"], "That would move “she” to “Ann”");
        assert_eq!(preview["passages"], json!([page.passage("she")]));
        page.open(0);
        assert_eq!(page.shown.contents(), before);
        assert_eq!(page.choose("she", "same as “Ann”"), "“she”: same as “Ann”. That moved “she” to “Ann”");
        assert_eq!(page.item("she")["readings"][1]["words"], "same as “Ann” (2 mentions)");
    });
}

#[test]
fn entities_keep_their_numbers_whatever_moves() {
    let apart = "[a Al] saw [b the man] and [b he] hid [b his] hat";
    Team::new(&[apart, apart, &apart.replace("[b", "[a")]).sitting(|page| {
        let man = page.entity("the man");
        page.choose("Al", "same as");
        assert_eq!((page.entity("Al"), page.shown.entities.len()), (man, 1));
    });
}

#[test]
fn an_earlier_decision_is_changed_or_withdrawn_alone() {
    Team::new(&[ANN, BEA]).sitting(|page| {
        page.choose("she", "same as “Ann”");
        page.choose("and [he]", "an entity of its own");
        assert_eq!(page.entities(), "Ann, she; Bea, Bee; Cy; he");
        page.choose("she", "same as “Bea”");
        assert_eq!((page.entities().as_str(), page.open_items().len()), ("Ann; Bea, she, Bee; Cy; he", 0));
        page.rule(json!({"do": "withdraw", "item": page.key("she")}));
        assert_eq!((page.entities().as_str(), page.open_items()), ("Ann; Bea, she, Bee; Cy; he", vec!["she"]));
    });
}

#[test]
fn a_cause_stays_with_an_item_that_is_skipped() {
    let team = Team::new(&[ANN, BEA]);
    team.sitting(|page| {
        page.rule(json!({"do": "remark", "item": page.key("she"), "cause": "referential", "note": "# ask Bea"}));
        page.choose("and [he]", "same as");
        assert_eq!((page.item("and [he]")["cause"].take(), page.open_items()), (Value::Null, vec!["she"]));
    });
    team.sitting(|page| {
        page.choose("she", "same as “Ann”");
        let item = page.item("she");
        assert_eq!([&item["cause"], &item["note"]], ["referential", "# ask Bea"]);
        page.rule(json!({"do": "withdraw", "item": page.key("she")}));
        let item = page.item("she");
        assert_eq!([&item["row"]["status"], &item["note"]], ["open", "# ask Bea"]);
    });
}

#[test]
fn a_group_is_settled_in_one_step_across_documents_without_its_exceptions() {
    let marked = "[a Al] , [a who] ran , met [b Bo] , [b who] sat\n[a Cy] , [a who] hid";
    Team::new(&[marked, &marked.replace("[a who]", "who").replace("[b who]", "who")]).sitting(|page| {
        let groups = page.inquire(json!({"about": "groups"}))["groups"].take();
        let titles = ["B has no mention, where others have a mention", "“who”: a mention or no mention"];
        assert_eq!(groups, json!(titles.map(|title| json!({"title": title, "count": 3}))));
        let group = page.inquire(json!({"about": "group", "title": titles[1]}));
        assert_eq!(group["ways"][1], "no mention");
        let members = &group["members"].as_array().unwrap()[1..];
        let choices: Vec<Value> = members
            .iter()
            .map(|member| json!({"item": member["item"], "reading": member["readings"][1]["place"]}))
            .collect();
        let said = page.rule(json!({"do": "choose_all", "choices": choices, "cause": "mistake"}));
        assert_eq!(said, "Settled 2 items at once. That changed 2 mentions");
        assert_eq!((page.entities().as_str(), page.open_items().len()), ("Al, who; Bo", 1));
        assert!(page.undo());
        assert_eq!((page.entities().as_str(), page.open_items().len()), ("Al, who; Bo, who", 3));
    });
}

#[test]
fn a_rule_from_a_test_settles_its_like_here_and_in_the_command() {
    let joined = "[a Farmers] marched and [a the crowd] sang\nLater [a farmers] left and [a the crowd] too";
    let team = Team::new(&[joined, &joined.replace("[a the", "[b the")]);
    team.sitting(|page| {
        let key = page.key("the crowd");
        page.rule(json!({"do": "test", "item": key, "test": "vague_entity", "answer": "no"}));
        assert_eq!((page.entities().as_str(), page.open_items().len()), ("Farmers; the crowd", 1));
        assert!(page.rule(json!({"do": "make_rule", "item": key})).ends_with("It settled 1 other item"));
        assert!(page.undo());
        assert!(page.open_items().len() == 1 && !team.folder.path("out.jsonl.guidelines.toml").exists());
        assert!(page.redo());
        page.open(1);
        assert_eq!((page.entities().as_str(), page.open_items().len()), ("farmers; the crowd", 0));
    });
    let gold = team.folder.read("out.jsonl");
    let result = team.adjudicate().unwrap();
    assert_eq!((result.open.len(), result.ruled.len(), team.folder.read("out.jsonl")), (0, 1, gold));
}

#[test]
fn a_rule_goes_into_the_named_guidelines_and_leaves_their_comments() {
    let joined = "[a Farmers] marched and [a the crowd] sang";
    let mut team = Team::new(&[joined, &joined.replace("[a the", "[b the")]);
    let written = "version = 1 # ours\n\n[blend]\ndot_objects = [] # none\n";
    team.folder.write("ours.toml", written);
    team.folder.job.gold.adjudication.rules.guidelines = Some(team.folder.path("ours.toml"));
    team.sitting(|page| {
        let key = page.key("the crowd");
        page.rule(json!({"do": "test", "item": key, "test": "vague_entity", "answer": "yes"}));
        page.rule(json!({"do": "make_rule", "item": key}));
    });
    let added = team.folder.read("ours.toml").strip_prefix(written).map(String::from);
    assert!(added.is_some_and(|rule| rule.contains("antecedents = [\"Farmers\"]")));
}

#[test]
fn every_edit_of_the_editor_works_on_a_gold_and_lasts() {
    let team = Team::new(&[ANN, ANN]);
    let expected = "Ann met, she; Bea; waved; Cy, he, left … Bee; Bee";
    team.sitting(|page| {
        page.edit(json!({"command": "resize", "mention": page.mention("Ann"), "passage": page.passage("Ann met")}));
        page.edit(json!({"command": "split", "mention": page.mention("Bee")}));
        page.assign("[left] with [Bee]", page.entity("Cy"));
        page.assign("waved", "nothing");
        page.set_attribute("Cy", "class", "per");
        let [cy, bea] = ["Cy", "Bea"].map(|name| page.entity(name));
        page.edit(json!({"command": "rename", "entity": cy, "name": "Cyril"}));
        page.edit(json!({"command": "set_reading", "mention": page.mention("she"), "entity": bea, "holds": true}));
        page.edit(json!({"command": "set_member", "plural": cy, "member": bea, "holds": true}));
        page.edit(json!({"command": "bridge", "mention": page.mention("Bee"), "anchor": cy}));
        assert_eq!(page.entities(), expected);
        assert!(page.refused(page.assignment(&["wi[th]"], Value::Null)).contains("Select whole words"));
    });
    team.sitting(|page| {
        let [cy, bea] = ["Cy", "Bea"].map(|name| page.entity(name));
        assert_eq!((page.entities().as_str(), page.name(cy)), (expected, "Cyril"));
        assert_eq!(page.details("Cy")["attributes"][1], json!({"name": "class", "value": "PER"}));
        assert_eq!([&page.details("she")["alternatives"], &page.shown.entities[&cy]["members"]], [&json!([bea]); 2]);
        assert_eq!(page.details("Bee")["links"][0]["anchor"], json!({"entity": cy}));
        while page.undo() {}
        assert_eq!(page.entities(), "Ann, she; Bea, Bee; Cy, he");
    });
}

#[test]
fn a_mention_is_added_beside_one_that_an_annotator_ended_there() {
    let long = "[a the door of the shop] creaked";
    Team::new(&[long, long, "[a the door of the] shop creaked"]).sitting(|page| {
        page.assign("the door of the", Value::Null);
        assert_eq!(page.entities(), "the door of the; the door of the shop");
    });
}

#[test]
fn the_review_finds_a_slip_on_which_all_annotators_agree() {
    let sentence = "[a Marta] said that [a she] knew [b Paul] and that [b he] was kind . ";
    let text = format!("{}Then [b Marta] left .", sentence.repeat(12));
    Team::new(&[&text, &text]).sitting(|page| {
        let finding = page.ask(json!({"ask": "review"}))["findings"][0].take();
        assert_eq!(finding["passage"], page.passage("Then [Marta]"));
        page.edit(finding["fix"].clone());
        assert_eq!(page.entity("Then [Marta]"), page.entity("Marta"));
    });
}
