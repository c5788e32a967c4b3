//! Reading TüBa-D/Z ExportXML.

use corefkit::Code;
use corefkit::model::Column;

use crate::support::*;

const TEXT: &str = r#"<exml-doc><schema><relation name="relation"/></schema><body>
<text xml:id="t1" origin="T1"><sentence xml:id="s1">
<node xml:id="n1" cat="NX"><word xml:id="w1" form="Die"/><word xml:id="w2" form="Eulen" pos="NN" morph="npf"/></node>
<word xml:id="w3" form="rufen"/><ne type="PER"><node xml:id="n2" cat="NX"><word xml:id="w4" form="Ute"/></node></ne>
</sentence><sentence xml:id="s2">
<word xml:id="w5" form="Ihre"><relation type="anaphoric" target="n1"/></word>
<node xml:id="n3" cat="NX"><splitRelation type="split_antecedent" target="n1 n2"/><word xml:id="w6" form="alle"/></node>
<node xml:id="n4" cat="NX" span="w5,w7"><relation type="bound" target="n2"/><word xml:id="w7" form="Rufe"/></node>
<word xml:id="w8" form="es"><relation type="expletive"/></word>
</sentence></text></body></exml-doc>
"#;

#[test]
fn relations_close_into_entities() {
    let corpus = read(TEXT);
    let document = &corpus.documents[0];
    assert_eq!(entities(&corpus), "Die Eulen, Ihre; Ute, Ihre … Rufe; alle; es");
    assert_eq!(document.entities()[document.mention(MentionId::new(4)).entity].members.len(), 2);
    assert!(document.mention(MentionId::new(5)).detail().non_referring && corpus.warnings.is_empty());
}

#[test]
fn the_treebank_is_kept() {
    let corpus = read(TEXT);
    let (document, syntax) = (&corpus.documents[0], corpus.documents[0].syntax());
    assert_eq!((document.name.text.as_str(), document.text().sentences().len()), ("T1", 2));
    assert_eq!(
        [syntax.value(Column::POS, NodeId::new(1)), syntax.value(Column::FEATURES, NodeId::new(1))],
        ["NN", "Number=Plur"]
    );
    assert_eq!(
        (syntax.value("ne", NodeId::new(3)), document.text().slice(syntax.phrases[0].span)),
        ("PER", "Die Eulen")
    );
}

#[test]
fn problems_name_their_line() {
    assert_eq!(refusal(TEXT.replace("w5,w7", "w5,w70")), (Code::Span, 8));
    assert_eq!(refusal(TEXT.replace("\"w8\"", "\"w1\"")), (Code::Syntax, 9));
    assert_eq!(refusal(TEXT.replace("</exml-doc>", "")).0, Code::CutOff);
    assert_eq!(codes(&read(TEXT.replace("target=\"n2\"", "target=\"n9\"")).warnings), [Code::DanglingLink]);
}

#[test]
fn an_element_that_closes_early_has_all_the_words_of_its_span() {
    let corpus = read(
        r#"<exml-doc><body><text><edu><word xml:id="w1" form="Ja"/><sentence span="w2..w4">
        <node cat="NX" span="w2..w4"><ne type="ORG" span="w2..w3"><word xml:id="w2" form="Haus"/></ne></node>
        </sentence></edu><node cat="EN"><word xml:id="w3" form="Eule"/></node><word xml:id="w4" form="dort"/>
        <sentence><word form="Gut"/></sentence></text></body></exml-doc>"#,
    );
    let (text, syntax) = (corpus.documents[0].text(), corpus.documents[0].syntax());
    assert_eq!(text.content(), "Ja Haus Eule dort\nGut");
    assert_eq!(Vec::from_iter(syntax.phrases.iter().map(|phrase| text.slice(phrase.span))), ["Eule", "Haus Eule dort"]);
    assert_eq!([0, 1, 2, 3].map(NodeId::new).map(|word| syntax.value("ne", word)), ["", "ORG", "ORG", ""]);
}

#[test]
fn a_text_inside_another_markable_is_a_document() {
    let corpus = read(TEXT.replace("</body>", "<topic><text origin='T2'><word form='Ja'/></text></topic></body>"));
    assert_eq!(Vec::from_iter(corpus.documents.iter().map(|document| document.name.plain())), ["T1", "T2"]);
}

#[test]
fn the_older_form_is_refused() {
    let old =
        "<export><sentence>\n<word id='a'><anaphora><relation antecedent='b'/></anaphora></word></sentence></export>";
    assert_eq!(refusal(old), (Code::UnknownFormat, 2));
}
