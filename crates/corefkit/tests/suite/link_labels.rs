//! Every format with links lets `--links` name the labels that its files have.

use corefkit::{Input, Result, Scoring};
use serde_json::json;

use crate::support::*;
use crate::xmi::xmi;

fn score_with_links(input: &Input, links: &[&str]) -> Result<Scoring> {
    run_score(input.clone(), input.clone(), json!({"links": links}))
}

/// `input` must have two mentions, which what is called `label` joins.
#[track_caller]
fn assert_joins(input: &Input, label: &str) {
    let scoring = score_with_links(input, &[label]).unwrap();
    assert_eq!((scoring.key.mentions, scoring.key.entities), (2, 1));
    assert!(scoring.signature.contains(label), "{}", scoring.signature);
    assert!(complaint(score_with_links(input, &[label, "misspelled"])).contains(&format!("`{label}`")));
}

fn ontonotes(text: &str) -> Input {
    file(&format!("<DOC DOCNO=\"a@on\"><TEXT PARTNO=\"000\">{text}</TEXT></DOC>"))
}

#[test]
fn ontonotes_takes_what_its_warning_recommends() {
    let entity = "<COREF ID=1 TYPE=IDENT>Ann</COREF> hid <COREF ID=1 TYPE=IDENT>herself</COREF>";
    let apposition = "<COREF ID=2 TYPE=APPOS>Bo</COREF> , <COREF ID=2 TYPE=APPOS>a cook</COREF>";
    let trace = "<COREF ID=1 TYPE=IDENT>*PRO*</COREF>";
    for (left_out, entities) in [(apposition, 2), (trace, 1)] {
        let input = ontonotes(&format!("{entity} {left_out}"));
        let usual = score_with_links(&input, &[]).unwrap();
        assert!(usual.warnings[0].to_string().contains("--links IDENT,APPOS"));
        let recommended = score_with_links(&input, &["IDENT", "APPOS"]).unwrap();
        assert_eq!((usual.key.entities, recommended.key.entities), (1, entities));
        assert!(!usual.signature.contains("APPOS") && recommended.signature.contains("APPOS"));
    }
    assert_joins(&ontonotes(entity), "IDENT");
}

#[test]
fn muc_takes_the_type_of_a_reference_or_of_a_shared_id() {
    assert_joins(&file("<COREF ID=1>Ann</COREF> hid <COREF ID=2 REF=1 TYPE=TIE>herself</COREF>"), "TIE");
    assert_joins(&file("<COREF ID=1>Ann</COREF> hid <COREF ID=1 TYPE=IDENT>herself</COREF>"), "IDENT");
}

#[test]
fn mmax2_takes_the_attribute_of_a_set_or_of_a_pointer() {
    for (label, first, second) in
        [("coref_class", "set_1", "set_1"), ("tie", "set_1", "set_1"), ("tie", "empty", "markable_1")]
    {
        let markables = format!(
            "<markables><markable id='markable_1' span='word_1' {label}='{first}'/>\
             <markable id='markable_2' span='word_2' {label}='{second}'/></markables>"
        );
        let project = folder(&[
            ("a.mmax", "<mmax_project><words>a.xml</words></mmax_project>"),
            ("common_paths.xml", "<common_paths><level name='coref'>$_coref.xml</level></common_paths>"),
            ("a.xml", "<words><word id='word_1'>Ann</word><word id='word_2'>herself</word></words>"),
            ("a_coref.xml", &markables),
        ]);
        assert_joins(&project, label);
    }
}

#[test]
fn brat_takes_a_label_with_or_without_the_writers_prefix() {
    for (relation, label) in [
        ("R1\tTie Arg1:T2 Arg2:T1", "Tie"),
        ("*\tTie T1 T2", "Tie"),
        ("R1\tOther_tie Arg1:T2 Arg2:T1", "Other_tie"),
        ("R1\tOther_tie Arg1:T2 Arg2:T1", "tie"),
    ] {
        let annotations = format!("T1\tMention 0 3\tAnn\nT2\tMention 4 11\therself\n{relation}\n");
        assert_joins(&folder(&[("a.ann", &annotations), ("a.txt", "Ann herself")]), label);
    }
}

#[test]
fn webanno_takes_the_label_in_a_chain_or_of_a_relation() {
    let chain = "#T_CH=custom.Link|referenceRelation";
    let relation = "#T_SP=custom.Span|\n#T_RL=custom.Arc|type|BT_custom.Span";
    for (layers, first, second) in [(chain, "tie->1-1", "*->1-2"), (relation, "*\ttie\t1-2", "*\t_\t_")] {
        let rows = format!("1-1\t0-3\tAnn\t{first}\n1-2\t4-11\therself\t{second}\n");
        assert_joins(&file(&format!("#FORMAT=WebAnno TSV 3.3\n{layers}\n\n\n{rows}")), "tie");
    }
}

#[test]
fn xmi_takes_the_label_in_a_chain_or_of_a_relation() {
    let chain = r#"<c:Link xmi:id="1" begin="0" end="3" next="2" referenceRelation="tie"/>
        <c:Link xmi:id="2" begin="4" end="11"/><c:Chain xmi:id="3" first="1"/>"#;
    let relation = r#"<c:Span xmi:id="1" begin="0" end="3"/><c:Span xmi:id="2" begin="4" end="11"/>
        <c:Arc xmi:id="3" begin="0" end="3" Dependent="1" Governor="2" label="tie"/>"#;
    for elements in [chain, relation] {
        assert_joins(&file(&xmi("Ann herself", elements)), "tie");
    }
}

#[test]
fn export_xml_takes_the_type_of_a_relation() {
    let text = r#"<exml-doc><body><text xml:id="t1"><sentence xml:id="s1"><word xml:id="w1" form="Ute"/>
        <word xml:id="w2" form="sie"><relation type="tie" target="w1"/></word></sentence></text></body></exml-doc>"#;
    assert_joins(&file(text), "tie");
}

#[test]
fn label_studio_takes_the_label_of_a_relation() {
    for (labels, label) in [(json!(["tie"]), "tie"), (json!([]), "unlabelled")] {
        let result = json!([
            {"id": "a", "type": "labels", "value": {"start": 0, "end": 3, "text": "Ann"}},
            {"id": "b", "type": "labels", "value": {"start": 4, "end": 11, "text": "herself"}},
            {"type": "relation", "from_id": "b", "to_id": "a", "labels": labels},
        ]);
        let tasks =
            json!([{"id": 1, "annotations": [{"completed_by": 1, "result": result}], "data": {"text": "Ann herself"}}]);
        assert_joins(&file(&tasks.to_string()), label);
    }
}
