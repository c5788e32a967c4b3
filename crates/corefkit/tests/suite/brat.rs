//! Reading and writing brat standoff.

use std::fs;

use corefkit::model::{Draft, Extent, LinkKind, Mention, Name, Span, Text};
use corefkit::write::{OutputFormat, Written};
use corefkit::{Code, Corpus, Document, Input, Log, ReadOptions, Result};
use proptest::prelude::*;

use crate::support::*;

fn read_folder(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Corpus> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name.as_ref()), text.as_ref()).unwrap();
    }
    corefkit::read(&Input::path(folder.path()), &ReadOptions::default(), &())
}

fn brat(text: &str, standoff: &str) -> Result<Corpus> {
    read_folder(&[("a.txt", text), ("a.ann", standoff)])
}

fn round_trip(corpus: &Corpus) -> Corpus {
    let (Written::Folder(files), _) = corefkit::write::write(corpus, OutputFormat::Brat, &()).unwrap() else {
        panic!()
    };
    read_folder(&files).unwrap()
}

const TEXT: &str = "Zoé left.\nShe took her red, old hat.\n";
const SPANS: &str = "T1\tPER 0 3\tZoé\nT2\tPER 10 14\tShe \nT3\tPER 19 22\ther\nT4\tThing 19 26;32 35\ther red hat\n";

#[test]
fn relations_and_equivalences_close_into_entities() {
    let corpus = brat(TEXT, &format!("{SPANS}R1\tCoref Arg1:T2 Arg2:T1\n*\tEquiv T2 T3\nA1\tNumber T1 sg\n")).unwrap();
    assert_eq!(entities(&corpus), "Zoé, She, her; her red … hat");
    assert_eq!(corpus.documents[0].mention(MentionId::new(0)).attribute("number"), Some("sg"));
    assert!(corpus.warnings.is_empty());
}

#[test]
fn numbered_labels_are_entities_and_their_appositions_are_not_identity() {
    let standoff = "T1\tPROP_PER 0 3\tZoé\nT2\tZoe-1 0 3\tZoé\nT3\tZoe-1 10 13\tShe\nT4\that-2 32 35\that\n";
    let corpus = brat(TEXT, &format!("{standoff}R1\tappos Arg1:T4 Arg2:T1\n")).unwrap();
    assert_eq!(entities(&corpus), "Zoé, She; hat");
    assert_eq!(corpus.documents[0].mention(MentionId::new(0)).attribute("mention_type"), Some("PROP"));
    assert_eq!(corpus.documents[0].links()[0].kind, LinkKind::Other);
}

#[test]
fn a_text_that_was_saved_again_reads_the_same() {
    for text in [
        TEXT.replace('\n', "  \n"),
        TEXT.replace('\n', "\r\n"),
        format!("\u{feff}{TEXT}"),
        TEXT.replace('é', "e\u{301}"),
    ] {
        let corpus = brat(&text, &format!("\u{feff}\n{}", SPANS.replace('\n', " \r\n\r\n"))).unwrap();
        assert_eq!(entities(&corpus).replace("e\u{301}", "é"), "Zoé; She; her red … hat; her");
    }
    assert_eq!(entities(&brat("Hi.\nShe", "T1\tPER 6 9\tShe\n").unwrap()), "She");
}

#[test]
fn bad_standoff_is_refused_at_its_line() {
    let lines = [
        ("T5\tPER 4 8\ttook", Code::Span),
        ("T5\tPER 8 4\tleft", Code::Span),
        ("T5\tPER 4 800\tleft", Code::Span),
        ("T1\tPER 4 8\tleft", Code::Syntax),
        ("T5\tPER 4", Code::Syntax),
        ("R1\tCoref Arg1:T1", Code::Syntax),
    ];
    for (line, code) in lines {
        let problem = problem(brat(TEXT, &format!("{SPANS}{line}\n")));
        assert_eq!((problem.code, problem.place.line), (code, Some(5)), "{line}");
    }
    assert_eq!(refusal(SPANS).0, Code::MissingFile);
    assert_eq!(
        codes(&brat(TEXT, &format!("{SPANS}R1\tCoref Arg1:T1 Arg2:T9\n")).unwrap().warnings),
        [Code::DanglingLink]
    );
}

#[test]
fn what_is_not_identity_survives_writing() {
    let more = "R1\tOther_appos Arg1:T2 Arg2:T1\nR2\tBridging Arg1:T4 Arg2:T1\nR3\tAlternative Arg1:T3 Arg2:T1\n\
                R4\tSplitAntecedent Arg1:T3 Arg2:T2\nA1\tNonReferring T2\n";
    let first = brat(TEXT, &format!("{SPANS}{more}")).unwrap();
    let second = round_trip(&first);
    let [first, second] = [&first.documents[0], &second.documents[0]];
    assert!(
        first.mention(MentionId::new(1)).detail().non_referring
            && first.mention(MentionId::new(3)).detail().alternatives == [EntityId::new(0)]
    );
    assert!(first.mentions().iter().map(Mention::detail).eq(second.mentions().iter().map(Mention::detail)));
    assert_eq!((first.entities(), first.links()), (second.entities(), second.links()));
}

/// The start and the end of each part of a mention.
fn bytes_of_parts(document: &Document, mention: MentionId) -> Vec<(u32, u32)> {
    let text = document.text();
    let parts = document.mention(mention).extent.parts().iter();
    parts.map(|part| (text.bytes_of(part.first()).start, text.bytes_of(part.last()).end)).collect()
}

/// The bytes of every mention, by entity.
fn places(document: &Document) -> Vec<Vec<Vec<(u32, u32)>>> {
    let mut chains: Vec<Vec<_>> = Vec::new();
    for chain in document.chains().iter() {
        chains.push(chain.iter().map(|&mention| bytes_of_parts(document, mention)).collect());
    }
    chains.retain(|chain| !chain.is_empty());
    chains.sort();
    chains
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn entities_survive_a_round_trip(
        words in prop::collection::vec((
            prop::sample::select(&["hat", "🦉", "👩‍🚀", "ночь", "猫", "שלום", "e\u{301}te\u{301}", "7", ";", "\\n"][..]),
            prop::sample::select(&[" ", " ", "  ", "\n", "\r\n", "\t", "\u{a0}"][..]),
        ), 1..20),
        mentions in prop::collection::vec((prop::collection::vec((0..40u32, 1..4u32), 1..3), 0..3u32), 0..8),
    ) {
        let content = words.iter().flat_map(|&(word, space)| [word, space]).collect();
        let mut draft = Draft::new(Name::given("story"), Text::from_running(content, []));
        draft.entities.as_mut_vec().resize(3, Default::default());
        let nodes = draft.text.node_count();
        for (parts, entity) in mentions {
            let parts = parts.iter().map(|(start, length)| Span::new(start % nodes, (start % nodes + length).min(nodes)));
            draft.mentions.push(Mention::new(Extent::from_parts(parts).unwrap(), EntityId::new(entity)));
        }
        let written = corpus([draft.finish(&mut Log::default()).unwrap()]);
        prop_assert_eq!(places(&round_trip(&written).documents[0]), places(&written.documents[0]));
    }
}

#[test]
fn beside_identity_links_a_numbered_label_is_a_type() {
    let spans = "T1\tCOVID-19 0 1\ta\nT2\tCOVID-19 2 3\tb\nT3\tCOVID-19 4 5\tc\n";
    let corpus = brat("a b c", &format!("{spans}R1\tCoreference Arg1:T3 Arg2:T1\n")).unwrap();
    assert_eq!(entities(&corpus), "a, c; b");
}

#[test]
fn a_span_of_white_space_is_dropped() {
    let corpus = brat("a b", "T1\tX 0 1\ta\nT2\tX 1 2\t \n").unwrap();
    assert_eq!((entities(&corpus).as_str(), codes(&corpus.warnings)), ("a", vec![Code::Ignored]));
}

#[test]
fn an_argument_called_antecedent_is_one_in_either_place() {
    let corpus = brat(TEXT, &format!("{SPANS}R1\tBridging Antecedent:T1 Anaphor:T2\n")).unwrap();
    assert_eq!(corpus.documents[0].links()[0].source, MentionId::new(1));
}

#[test]
fn spans_far_apart_are_found_in_any_order() {
    let text: String = (0..200).map(|word| format!("{word:03} ")).collect();
    let span = |word: usize| format!("T{word}\tX {} {}\t{word:03}\n", word * 4, word * 4 + 3);
    let corpus = brat(&text, &[199, 0, 16, 17, 1, 100, 84, 198].map(span).concat()).unwrap();
    assert_eq!(entities(&corpus), "000; 001; 016; 017; 084; 100; 198; 199");
}
