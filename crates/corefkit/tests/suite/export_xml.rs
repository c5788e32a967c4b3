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
    assert_eq!(document.entities()[document.mention(4).entity as usize].members.len(), 2);
    assert!(document.mention(5).detail().non_referring && corpus.warnings.is_empty());
}

#[test]
fn the_treebank_is_kept() {
    let corpus = read(TEXT);
    let (document, syntax) = (&corpus.documents[0], corpus.documents[0].syntax());
    assert_eq!((document.name.text.as_str(), document.text().sentences().len()), ("T1", 2));
    assert_eq!([syntax.value(Column::POS, 1), syntax.value(Column::FEATURES, 1)], ["NN", "Number=Plur"]);
    assert_eq!((syntax.value("ne", 3), document.text().slice(syntax.phrases[0].span)), ("PER", "Die Eulen"));
}

#[test]
fn problems_name_their_line() {
    assert_eq!(refusal(TEXT.replace("w5,w7", "w5,w70")), (Code::Span, 8));
    assert_eq!(refusal(TEXT.replace("\"w8\"", "\"w1\"")), (Code::Syntax, 9));
    assert_eq!(refusal(TEXT.replace("</exml-doc>", "")).0, Code::CutOff);
    assert_eq!(codes(&read(TEXT.replace("target=\"n2\"", "target=\"n9\"")).warnings), [Code::DanglingLink]);
}
