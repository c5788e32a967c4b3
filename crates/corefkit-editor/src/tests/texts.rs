//! How texts are shown, and what can be marked in them.

use serde_json::{Value, json};

use super::harness::Folder;

#[test]
fn any_run_of_whole_characters_can_be_a_mention() {
    let folder =
        Folder::with("story.txt", "小明说他很好。\nראיתי את ביתו.\nThe family 👨‍👩‍👧 didn't see Zoe\u{308}'s cat.\n");
    folder.sitting(|page| {
        page.chain(&["小明", "他"]);
        page.chain(&["בית[ו]"]);
        page.chain(&["👨‍👩‍👧"]);
        page.chain(&["Zoe\u{308}"]);
        for part in ["👨", "Zoe"] {
            assert!(page.refused(page.assignment(&[part], Value::Null)).contains("whole characters"));
        }
    });
    let output = folder.output();
    assert_eq!(output["sentences"][1], json!(["ראיתי", "את", "בית", "ו", "."]));
    assert_eq!(output["sentences"][2], json!(["The", "family", "👨‍👩‍👧", "didn't", "see", "Zoe\u{308}", "'s", "cat", "."]));
    assert_eq!(output["clusters"], json!([[[0, 1], [3, 3]], [[10, 10]], [[14, 14]], [[17, 17]]]));
}

#[test]
fn a_word_is_whole_again_when_no_mention_needs_its_parts() {
    let folder = Folder::new();
    folder.sitting(|_| ());
    let at_first = folder.read("out.jsonl");
    folder.sitting(|page| page.chain(&["[Marta]'s"]));
    assert!(folder.read("out.jsonl").contains(r#""Marta","'s""#));
    folder.sitting(|page| page.edit(json!({"command": "remove", "mentions": [0]})));
    assert_eq!(folder.read("out.jsonl"), at_first);
}

#[test]
fn passages_outside_the_text_are_refused() {
    Folder::new().sitting(|page| {
        for (start, end) in [(5, 6), (7, 3), (0, 9999), (u32::MAX, u32::MAX)] {
            let mut command = page.assignment(&[], Value::Null);
            command["passages"] = json!([[{"start": start, "end": end}]]);
            assert!(page.refused(command.clone()).contains("whole characters"));
            page.ask(json!({"ask": "next", "after": command["passages"][0], "isSkipped": true}));
            page.ask(json!({"ask": "suggestions", "passage": command["passages"][0]}));
        }
        assert!(page.refused(page.assignment(&[], Value::Null)).contains("Select some words"));
    });
}

fn shown(name: &'static str, text: &str) -> String {
    Folder::with(name, text).sitting(|page| page.shown.text.clone())
}

#[test]
fn a_plain_text_keeps_its_paragraphs() {
    assert_eq!(
        shown("a.txt", "Ann left. (1)\r\nShe ran. (1)\r\n\r\n  It  rained.\r\n"),
        "Ann left. (1)\nShe ran. (1)\nIt rained."
    );
    let wrapped = "The first lines of this text are all about as long as\neach other, since a program has wrapped them at the\n\
        same column.\n\nA new paragraph.";
    assert_eq!(shown("a.txt", wrapped), wrapped.replace("\n\n", "¶").replace('\n', " ").replace('¶', "\n"));
}

#[test]
fn tokens_are_set_as_prose() {
    let tokens = r#"{"sentences": [["Ann", "'s", "dog", "(", "Rex", ")", "did", "n't", "bark", "."], ["Why", "?"]], "clusters": []}"#;
    assert_eq!(shown("a.jsonl", tokens), "Ann's dog (Rex) didn't bark. Why?");
}

const CONLLU: &str = "# newdoc id = mill
# global.Entity = eid-etype-head-other
# newpar
# sent_id = 1
# text = Eva's mill stood.
1	Eva's	Eva	PROPN	_	_	2	nmod	2:nmod	Entity=(e1-place-2
2	mill	mill	NOUN	_	_	3	nsubj	3:nsubj	Entity=e1)
3	stood	stand	VERB	_	_	0	root	0:root	SpaceAfter=No
4	.	.	PUNCT	_	_	3	punct	3:punct	_

# newpar
# sent_id = 2
# text = Burned with it.
0.1	it	it	PRON	_	_	_	_	1:nsubj	Entity=(e1-place-1)
1	Burned	burn	VERB	_	_	0	root	0:root	_
2	with	with	ADP	_	_	3	case	3:case	_
3	it	it	PRON	_	_	1	obl	1:obl	SpaceAfter=No
4	.	.	PUNCT	_	_	1	punct	1:punct	_

";

#[test]
fn saving_conllu_changes_only_the_lines_that_an_edit_touched() {
    let mut folder = Folder::with("mill.conllu", CONLLU);
    folder.job.gold.destination.output = folder.path("out.conllu");
    folder.sitting(|page| {
        assert_eq!(page.shown.text, "Eva's mill stood.\n∅ Burned with it.");
        page.assign("with [it]", page.entity("∅"));
        assert!(page.refused(page.assignment(&["stood.\n∅"], Value::Null)).contains("two sentences"));
    });
    let touched = CONLLU.replace("1:obl\tSpaceAfter=No", "1:obl\tEntity=(e1-place)|SpaceAfter=No");
    assert_eq!(folder.read("out.conllu"), touched);

    folder.sitting(|page| page.chain(&["Eva"]));
    let second_sentence = &touched[touched.rfind("# newpar").unwrap()..];
    assert!(folder.read("out.conllu").ends_with(second_sentence));
    assert!(folder.read("out.conllu").contains("1\tEva\t"));
}

#[test]
fn a_document_that_leaves_the_input_keeps_its_columns() {
    let mut folder = Folder::with("texts/mill.conllu", CONLLU);
    folder.input = "texts";
    folder.write("texts/other.txt", "Ida flew.");
    folder.job.gold.destination.output = folder.path("out.conllu");
    folder.sitting(|page| {
        page.chain(&["stood"]);
        page.open(1);
        page.chain(&["Ida"]);
    });
    std::fs::remove_file(folder.path("texts/mill.conllu")).unwrap();
    folder.sitting(|page| assert_eq!(page.warnings.len(), 1));
    assert!(folder.read("out.conllu").contains("stood\tstand\tVERB"));
}

#[test]
fn a_gap_leaves_the_other_lines_of_a_notation_without_heads_alone() {
    let given = CONLLU.replace("eid-etype-head-other", "GRP-etype-infstat").replace("e1-place-1", "1-place-giv");
    let given = given.replace("e1-place-2", "1-place-new").replace("e1)", "1)");
    let mut folder = Folder::with("mill.conllu", &given);
    folder.job.gold.destination.output = folder.path("out.conllu");
    folder.sitting(|page| {
        page.chain(&["[Burned] with [it]"]);
        page.chain(&["stood"]);
        page.set_attribute("stood", "class", "EVT");
    });
    let written = folder.read("out.conllu");
    let changed: Vec<&str> = written.lines().filter(|line| !given.contains(&format!("{line}\n"))).collect();
    assert_eq!(changed.len(), 4, "{changed:#?}");
}

#[test]
fn an_empty_document_does_not_keep_a_corpus_from_opening() {
    let empty = r#"{"doc_key": "a", "sentences": [], "clusters": []}"#;
    let other = r#"{"doc_key": "b", "sentences": [["New York", "sleeps"]], "clusters": []}"#;
    Folder::with("a.jsonl", &format!("{empty}\n{other}\n")).sitting(|page| {
        assert_eq!(page.ask(json!({"ask": "next", "after": null, "isSkipped": false}))["stop"], Value::Null);
        page.open(1);
        page.chain(&["York"]);
    });
    assert!(Folder::with("a.jsonl", empty).refusal().contains("no words"));
}
