//! UIMA XMI from INCEpTION and CorefAnnotator.

use corefkit::Code;
use proptest::prelude::*;

use crate::support::*;

/// A file whose `elements` begin on line 3.
pub fn xmi(text: &str, elements: &str) -> String {
    format!(
        r#"<?xml version="1.1" encoding="UTF-8"?>
<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" xmlns:c="http:///webanno/custom.ecore" xmlns:s="http:///segmentation/type.ecore" xmlns:a="http:///coref/annotator/api.ecore">
{elements}
<cas:Sofa xmi:id="99" sofaID="_InitialView" sofaString="{text}"/>
</xmi:XMI>"#
    )
}

pub const CHAIN: &str = r#"<c:Link xmi:id="1" begin="0" end="4" next="2" referenceType="animal"/>
    <c:Link xmi:id="2" begin="10" end="15"/><c:Chain xmi:id="3" first="1"/>"#;

#[test]
fn chains_are_followed() {
    let corpus = read(xmi("Bees feed their queen", CHAIN));
    assert_eq!(entities(&corpus), "Bees, their");
    assert_eq!(corpus.documents[0].mention(MentionId::new(0)).attribute("referenceType"), Some("animal"));
    let circle = CHAIN.replace(r#"end="15""#, r#"end="15" next="1""#);
    assert_eq!(entities(&read(xmi("Bees&#12;feed&#x1;their queen", &circle))), "Bees, their");
    assert_eq!(codes(&read(xmi("Bees", &CHAIN.replace(r#"next="2""#, r#"next="7""#))).warnings), [Code::DanglingLink]);
}

#[test]
fn the_files_tokens_are_kept_and_cut_at_mentions() {
    let tokens = r#"<s:Token begin="0" end="9"/><s:Token begin="10" end="18"/><s:Sentence begin="10" end="18"/>"#;
    let corpus = read(xmi("Bees-hive their's!", &format!("{CHAIN}{tokens}")));
    assert_eq!(corpus.documents[0].text().content(), "Bees -hive\ntheir 's!");
}

#[test]
fn relations_and_ids_join_spans() {
    let spans = r#"<c:Span xmi:id="1" begin="0" end="4" x="e"/><c:Span xmi:id="2" begin="10" end="15" x="e"/>
        <c:Span xmi:id="3" begin="16" end="21"/>"#;
    let arcs = r#"<c:Arc Governor="2" Dependent="1" label="ana"/><c:Arc Governor="3" Dependent="1" label="bridge"/>"#;
    let corpus = read(xmi("Bees feed their queen", &format!("{spans}{arcs}")));
    assert_eq!((entities(&corpus).as_str(), corpus.documents[0].links().len()), ("Bees, their; queen", 1));
    assert_eq!(
        entities(&read(xmi("Bees feed their queen", &spans.replace(" x=", " entityId=")))),
        "Bees, their; queen"
    );
}

#[test]
fn coref_annotator_has_groups_flags_and_gaps() {
    let elements = r#"<a:Entity xmi:id="1" Label="cat"><Flags>Generic</Flags></a:Entity><a:Entity xmi:id="2"/>
        <a:EntityGroup xmi:id="3" Members="1 2"/>
        <a:Mention xmi:id="4" begin="0" end="4" Entity="1" Flags="5"/>
        <cas:StringArray xmi:id="5"><elements>Ambiguous</elements></cas:StringArray>
        <a:Mention xmi:id="6" begin="6" end="10" Entity="2"/>
        <a:Mention xmi:id="7" Surface="8 9" Entity="3"/>
        <a:MentionSurface xmi:id="8" begin="12" end="16"/><a:MentionSurface xmi:id="9" begin="21" end="25"/>"#;
    let corpus = read(xmi("Cats, dogs: they nap both", elements));
    let document = &corpus.documents[0];
    assert_eq!(entities(&corpus), "Cats; dogs; they … both");
    assert_eq!(document.entities()[EntityId::new(2)].members, [0, 1].map(EntityId::new));
    assert_eq!(
        ["Ambiguous", "Generic"].map(|flag| document.mention(MentionId::new(0)).attribute(flag)),
        [Some("true"); 2]
    );
}

#[test]
fn decomposed_accents_do_not_move_mentions() {
    let elements = format!(r#"{CHAIN}<s:DocumentMetaData begin="0" end="15"/>"#);
    assert_eq!(entities(&read(xmi("Be\u{301}es feed their", &elements))), "Bées, their");
}

#[test]
fn bad_files_are_refused_at_their_line() {
    assert_eq!(refusal(xmi("Bees feed", CHAIN)), (Code::Span, 4));
    assert_eq!(refusal(xmi("Bee🐝feed their", CHAIN)), (Code::Span, 3));
    assert_eq!(refusal(xmi("Bees", "").replace("sofaString", "other")), (Code::MissingLayer, 2));
    assert_eq!(refusal(xmi("Bees", "").replace("</xmi:XMI>", "")).0, Code::CutOff);
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn offsets_count_utf16(before in "[aé🐝語ש \r\n]{0,8}", word in "[aé🐝語ש]{1,4}", after in "[a🐝 ]{0,3}") {
        let (begin, length) = (before.encode_utf16().count(), word.encode_utf16().count());
        let text = format!("{before}{word}{after}").replace('\r', "&#13;").replace('\n', "&#10;");
        let link = format!(r#"<c:Link xmi:id="1" begin="{begin}" end="{}"/><c:Chain first="1"/>"#, begin + length);
        prop_assert_eq!(entities(&read(xmi(&text, &link))), word);
    }
}
