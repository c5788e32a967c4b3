//! Reading MUC SGML and OntoNotes `.coref`.

use corefkit::{Code, ReadOptions};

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
        assert_eq!(
            document.text().quote(document.mention(MentionId::new(0)).detail().minimal.as_ref().unwrap()),
            "mill"
        );
        assert_eq!(
            (document.name.text.as_str(), document.mention(MentionId::new(2)).attribute("status")),
            ("mill-1", Some("OPT"))
        );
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

fn ontonotes(text: &str) -> String {
    format!("<DOC DOCNO=\"a@on\">\n<TEXT PARTNO=\"000\">\n{text}\n</TEXT>\n</DOC>\n")
}

#[test]
fn offsets_cut_into_the_outer_tokens() {
    let text = ontonotes(
        "<COREF ID=1 E_OFF=14>Old <COREF ID=2 S_OFF=5 E_OFF=10><COREF ID=3 S_OFF=9>Mill-Zoé-Oak-AMP-A</COREF>\
         </COREF></COREF> , <COREF ID=4 S_OFF=8>A-AMP-B-Ute</COREF>",
    );
    assert_eq!(entities(&read(text.as_str())), "Old Mill; Zoé; Oak&A; Ute");
    for wrong in ["S_OFF=11", "S_OFF=x", "S_OFF=6 E_OFF=6"] {
        assert_eq!(refusal(text.replace("S_OFF=8", wrong)), (Code::Span, 3), "{wrong}");
    }
}

#[test]
fn an_apposition_is_not_the_entity_with_its_id() {
    let text = "<COREF ID=1 TYPE=IDENT>Ann</COREF> met <COREF ID=1 TYPE=APPOS>Bo</COREF> , \
                <COREF ID=1 TYPE=APPOS>a cook</COREF>";
    let options = with(|options: &mut ReadOptions| options.links = vec!["IDENT".into(), "APPOS".into()]);
    assert_eq!(entities(&read_with(ontonotes(text), &options).unwrap()), "Ann; Bo, a cook");
}

#[test]
fn escaped_characters_are_restored() {
    assert_eq!(entities(&read(ontonotes("<COREF ID=1>Oak -AMP- Ash -LAB- 2</COREF>"))), "Oak & Ash < 2");
    assert_eq!(entities(&read("<COREF ID=1>Zo&#233; &#xE9; &amp;lt; &MD; -AMP-</COREF>")), "Zoé é &lt; &MD; -AMP-");
}

#[test]
fn a_word_without_a_value_does_not_hide_the_next_attribute() {
    assert_eq!(entities(&read("<COREF ID=1>Ann</COREF> <COREF ID=2 OPT REF = '1'>she</COREF>")), "Ann, she");
}

#[test]
fn a_minimal_span_is_found_across_lines_and_as_whole_words() {
    for (choices, words) in [("mill  of", 2..4), ("none|mill", 2..3), ("ill", 1..2), ("a ill", 0..2)] {
        let corpus = read(format!("<COREF ID=1 MIN='{choices}'>a\u{a0}ill mill\r\n\t of millers</COREF>"));
        assert_eq!(
            corpus.documents[0].mention(MentionId::new(0)).detail().minimal.as_ref().unwrap().span().range(),
            words
        );
    }
}

#[test]
fn a_docid_alone_does_not_make_it_ontonotes() {
    let text =
        "<DOC DOCID=d><TEXT><COREF ID=1>Ann *</COREF> , <COREF ID=2 REF=1 TYPE=APPOS>a cook</COREF></TEXT></DOC>";
    let options = with(|options: &mut ReadOptions| options.links = vec!["APPOS".into()]);
    assert_eq!(entities(&read_with(text, &options).unwrap()), "Ann *, a cook");
}
