//! The layers, labels and texts of annotation tools' exports.

use corefkit::{Code, Corpus, Input, ReadOptions};
use serde_json::json;

use crate::support::*;
use crate::xmi::xmi;

const CHAINS: &str = "#T_CH=dkpro.coref.type.CoreferenceLink|referenceRelation";
const MENTIONS: &str = "#T_SP=webanno.custom.Mention|";
const PLACES: &str = "#T_SP=webanno.custom.Place|";

/// "Bees feed them", with the cells of each word.
fn tsv(layers: &[&str], cells: [&str; 3]) -> String {
    let words = ["1-1 0-4 Bees", "1-2 5-9 feed", "1-3 10-14 them"];
    let rows: String =
        words.iter().zip(cells).map(|(word, cells)| format!("{word} {cells}\n").replace(' ', "\t")).collect();
    format!("#FORMAT=WebAnno TSV 3.3\n{}\n\n\n{rows}", layers.join("\n"))
}

fn relation(name: &str) -> String {
    format!("#T_RL=webanno.custom.{name}|BT_webanno.custom.Mention")
}

fn from_layer(input: &Input, layer: Option<&str>) -> corefkit::Result<Corpus> {
    corefkit::read(input, &with(|options: &mut ReadOptions| options.layer = layer.map(Into::into)), &())
}

#[test]
fn of_two_layers_for_coreference_one_must_be_chosen() {
    let as_tsv = tsv(&[MENTIONS, CHAINS, &relation("Tie")], ["* _ 1-3", "_ *->1-1 _", "* _ _"]);
    let as_xmi = xmi(
        "Bees feed them",
        r#"<c:CoreferenceChain xmi:id="1" first="2"/><c:CoreferenceLink xmi:id="2" begin="5" end="9"/>
        <c:Mention xmi:id="3" begin="0" end="4"/><c:Mention xmi:id="4" begin="10" end="14"/>
        <c:Tie xmi:id="5" begin="0" end="4" Dependent="3" Governor="4"/>"#,
    );
    for input in [file(&as_tsv), file(&as_xmi)] {
        assert!(complaint(from_layer(&input, None)).contains("`Coreference` and `Mention`"));
        for (layer, expected) in [
            ("mention", "Bees, them"),
            ("webanno.custom.Tie", "Bees, them"),
            ("Coreference", "feed"),
            ("Coreference Chain", "feed"),
        ] {
            assert_eq!(entities(&from_layer(&input, Some(layer)).unwrap()), expected, "{layer}");
        }
        assert!(complaint(from_layer(&input, Some("Entity"))).contains("only in `Coreference` and `Mention`"));
    }
}

#[test]
fn one_layer_holds_for_all_the_files_of_an_input() {
    let with_chains = tsv(&[PLACES, CHAINS], ["_ *->1-1", "* _", "_ *->1-2"]);
    let corpus =
        from_layer(&folder(&[("a.tsv", &with_chains), ("b.tsv", &tsv(&[PLACES], ["*", "*", "_"]))]), None).unwrap();
    let mentions: Vec<usize> = corpus.documents.iter().map(|document| document.mentions().len()).collect();
    assert_eq!((mentions, codes(&corpus.warnings)), (vec![2, 0], vec![]));
}

#[test]
fn spans_that_nothing_joins_are_mentions_only_by_their_layers_name_or_by_choice() {
    assert_eq!(entities(&read(tsv(&[MENTIONS], ["*", "_", "*"]))), "Bees; them");
    let places = file(&tsv(&[PLACES], ["*", "_", "*"]));
    assert_eq!(problem(from_layer(&places, None)).code, Code::MissingLayer);
    assert_eq!(entities(&from_layer(&places, Some("Place")).unwrap()), "Bees; them");
}

#[test]
fn a_relation_without_a_label_means_what_its_layer_is_called() {
    for other in ["Bridging", "Modifies"] {
        let text = tsv(&[MENTIONS, &relation("Coreference"), &relation(other)], ["* 1-3 1-2", "* _ _", "* _ _"]);
        assert_eq!(entities(&read(text)), "Bees, them; feed", "{other}");
    }
}

#[test]
fn the_types_of_another_tool_are_not_taken_for_no_mentions() {
    assert_eq!(refusal(xmi("Bees", r#"<s:CorefMention xmi:id="1" begin="0" end="4"/>"#)), (Code::UnknownFormat, 3));
}

fn brat(lines: &str) -> Input {
    let spans = "T1\tMention 0 4\tBees\nT2\tMention 5 9\tfeed\nT3\tMention 10 14\tthem\n";
    folder(&[("a.ann", &format!("{spans}{lines}")), ("a.txt", "Bees feed them")])
}

fn linked_by(labels: [&str; 2]) -> Input {
    brat(&format!("R1\t{} Arg1:T3 Arg2:T1\nR2\t{} Arg1:T2 Arg2:T1\n", labels[0], labels[1]))
}

#[test]
fn a_label_that_names_another_relation_is_not_identity() {
    for label in ["anaphoric_bridging", "Coref-PartOf", "category"] {
        assert_eq!(
            entities(&from_layer(&linked_by(["anaphoric", label]), None).unwrap()),
            "Bees, them; feed",
            "{label}"
        );
    }
}

#[test]
fn a_label_that_may_be_identity_must_be_named() {
    for label in ["Coref_set", "anaphoric_indirect", "coref_hyponym"] {
        let with_links = |links: &[&str]| {
            run_score(linked_by(["coref", label]), linked_by(["coref", label]), json!({"links": links}))
        };
        assert!(complaint(with_links(&[])).contains(label));
        assert_eq!(with_links(&["coref"]).unwrap().key.entities, 2);
        assert_eq!(with_links(&["coref", label]).unwrap().key.entities, 1);
    }
}

#[test]
fn a_layer_of_names_is_not_compared_with_one_of_coreference() {
    let chains = tsv(&[CHAINS], ["*->1-1", "_", "*->1-2"]);
    let names = tsv(&["#T_SP=org.dkpro.ner.type.NamedEntity|identifier|value"], ["* PER", "_ _", "_ _"]);
    assert!(complaint(conll(file(&chains), file(&names))).contains("only the layer `NamedEntity`"));
}

#[test]
fn links_are_never_all_removed() {
    let with_links = |labels, links: &[&str]| run_score(linked_by(labels), linked_by(labels), json!({"links": links}));
    assert!(complaint(with_links(["same", "near"], &[])).contains("the labels are `near` and `same`"));
    assert_eq!(with_links(["same", "near"], &["same"]).unwrap().key.entities, 2);
    assert!(complaint(with_links(["coref", "same"], &["corf"])).contains("corf"));
    assert!(complaint(with_links(["coref", "same"], &["coref", "sane"])).contains("`sane`"));
}

#[test]
fn an_attribute_that_numbers_entities_must_be_named() {
    for [bees, other] in [["Cluster_A", "Cluster_B"], ["Bees", "Food"]] {
        let input = brat(&format!("A1\tReferent T1 {bees}\nA2\tReferent T2 {other}\nA3\tReferent T3 {bees}\n"));
        assert!(complaint(from_layer(&input, None)).contains("option `field = Referent`"), "{bees}");
    }
    let input = brat("A1\tReferent T1 E1\nA2\tReferent T2 E2\nA3\tReferent T3 E1\n");
    assert!(complaint(from_layer(&input, None)).contains("option `field = Referent`"));
    let options = with(|options: &mut ReadOptions| options.field = Some("Referent".into()));
    assert_eq!(entities(&corefkit::read(&input, &options, &()).unwrap()), "Bees, them; feed");
}

fn task(data: serde_json::Value, regions: &[serde_json::Value]) -> serde_json::Value {
    let result: Vec<_> = regions
        .iter()
        .map(|value| json!({"type": "labels", "from_name": "label", "to_name": "text", "value": value}))
        .collect();
    json!({"id": data.to_string().len(), "data": data, "annotations": [{"completed_by": 1, "result": result}]})
}

#[test]
fn label_studios_text_is_the_field_that_its_quotes_are_in() {
    let summary = "A summary that is far longer than the story itself";
    let marked = task(
        json!({"text": "Bees", "story": "Bees feed them", "summary": summary}),
        &[json!({"start": 0, "end": 4, "text": "Bees"})],
    );
    let blank = task(json!({"text": "Ants", "story": "Ants dig", "summary": summary}), &[]);
    let corpus = read(json!([marked, blank]).to_string());
    let texts: Vec<&str> = corpus.documents.iter().map(|document| document.text().content()).collect();
    assert_eq!(texts, ["Bees feed them", "Ants dig"]);
}

#[test]
fn without_quotes_label_studios_text_must_be_the_only_one_that_fits() {
    let export =
        |title| json!([task(json!({"text": title, "story": "Bees feed them"}), &[json!({"start": 10, "end": 14})])]);
    assert_eq!(entities(&read(export("Bees").to_string())), "them");
    assert_eq!(refusal(export("A note on bees").to_string()).0, Code::MissingLayer);
    assert_eq!(refusal(export("s3://texts/bees.txt").to_string()).0, Code::MissingLayer);
}
