//! Reading MUC SGML and OntoNotes `.coref`.

use corefkit::Code;

use crate::support::*;

const MUC: &str = r#"<DOC>
<DOCNO> mill-1 </DOCNO>
<TXT><p>
<COREF ID="1" MIN="mill|old mill">The old
mill of <COREF ID=2>Oak & Ash</COREF></COREF> shut, as 2 < 3.
<COREF ID="3" TYPE="IDENT" REF="1" STATUS="OPT">It</COREF>'s gone.
</TXT>
</DOC>
"#;

#[test]
fn references_close_into_entities() {
    for text in [MUC.into(), format!("\u{feff}\n{}", MUC.replace('\n', " \r\n"))] {
        let corpus = read(text);
        let document = &corpus.documents[0];
        assert_eq!(entities(&corpus), "The old mill of Oak & Ash, It; Oak & Ash");
        assert_eq!(document.text().quote(document.mention(0).detail().minimal.as_ref().unwrap()), "mill");
        assert_eq!((document.name.text.as_str(), document.mention(2).attribute("status")), ("mill-1", Some("OPT")));
    }
}

#[test]
fn ontonotes_has_parts_and_shared_ids() {
    let part = |number: u32| {
        format!(
            "<TEXT PARTNO=\"00{number}\">\n<COREF ID=\"1\" TYPE=\"IDENT\">Ann</COREF> , \
             <COREF ID=\"2\" TYPE=\"APPOS\" SUBTYPE=\"ATTRIB\">a cook</COREF> , tried \
             <COREF ID=\"1\" TYPE=\"IDENT\">*PRO*-1</COREF> to hide <COREF ID=\"1\" TYPE=\"IDENT\">herself</COREF>\n</TEXT>\n"
        )
    };
    let corpus = read(format!("<DOC DOCNO=\"nw/a_1@1@nw@en\">\n{}{}</DOC>\n", part(0), part(1)));
    let names: Vec<_> = corpus.documents.iter().map(|document| document.name.plain()).collect();
    assert_eq!(names, ["nw/a_1_0", "nw/a_1_1"]);
    assert_eq!(entities(&corpus), "Ann, herself");
    assert_eq!(codes(&corpus.warnings), [Code::Ignored; 2]);
}

#[test]
fn broken_markup_is_refused_at_its_line() {
    assert_eq!(refusal(MUC.replace("It</COREF>", "It")), (Code::Bracket, 6));
    assert_eq!(refusal(MUC.replace("gone", "</COREF>")), (Code::Bracket, 6));
    assert_eq!(refusal(MUC.replace("ID=2", "")), (Code::Syntax, 5));
    assert_eq!(refusal(MUC.replace("</DOC>", "")), (Code::CutOff, 1));
    assert_eq!(refusal("<COREF ID=1>".repeat(5000)), (Code::Limit, 1));
    assert_eq!(codes(&read(MUC.replace("REF=\"1\"", "REF=\"8\"")).warnings), [Code::DanglingLink]);
}
