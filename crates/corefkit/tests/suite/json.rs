//! The JSON dialects.

use corefkit::model::{Mention, Span, Text};
use corefkit::{Code, Log, Measure, ReadOptions, Role};
use proptest::prelude::*;

use crate::support::*;

const SENTENCES: &str = r#""sentences": [["In\u00e8s", "fed", "her", "cat"], ["It", "purred"]]"#;
const TOKENS: &str = r#"["Inès","fed","her","cat","It","purred"]"#;
const INCLUSIVE: &str = "[[[0, 0], [2, 2]], [[2, 3], [4, 4]]]";
const EXCLUSIVE: &str = "[[[0, 1], [2, 3]], [[2, 4], [4, 5]]]";

fn key() -> corefkit::Corpus {
    marked("[a Inès] fed [b [a her] cat]\n[b It] purred")
}

fn as_response(json: &str) -> corefkit::Result<corefkit::Corpus> {
    read_with(json, &with(|options: &mut ReadOptions| options.role = Role::Response))
}

fn sentence_object(words: &str) -> String {
    let tokens: Vec<String> = words.split(' ').map(|word| format!(r#"{{"id": 1, "text": "{word}"}}"#)).collect();
    format!(r#"{{"text": "{words}", "tokens": [{}]}}"#, tokens.join(","))
}

#[test]
fn dialects_give_the_same_entities() {
    let objects = [sentence_object("Inès fed her cat"), sentence_object("It purred")].join(",");
    for json in [
        format!(r#"{{"doc_key": "story_0", {SENTENCES}, "clusters": {INCLUSIVE}, "speakers": [["-"]]}}"#),
        format!("[\n  {{\n\"document\" : {TOKENS} ,\n\"clusters\": {}\n}}\n]", INCLUSIVE.replace("2,", "\n2.0 ,")),
        format!("// a run\n```json\n{{\"doc_key\": \"story\", \"loss\": [-Infinity], \"clusters\": {INCLUSIVE}}}\n```"),
        format!(r#"{{"doc_key": "story", "clusters": [], "predicted_clusters": {INCLUSIVE}}}"#),
        format!(r#"{{"document_id": "story", "part_id": 0, "cased_words": {TOKENS}, "span_clusters": {EXCLUSIVE}, "head_clusters": [[0, 2]]}}"#),
        format!(r#"{{"document_id": "story", "cased_words": {TOKENS}, "sent_id": [0,0,0,0,1,1], "clusters": {EXCLUSIVE}}}"#),
        r#"{"text": "Inès fed her cat\nIt purred", "clusters": [[[0, 4], [9, 12]], [[8, 16], [17, 19]]]}"#.into(),
        format!(r#"{{"id": "story", {SENTENCES}, "mention_clusters": [[[0, 0, 1], [0, 2, 3]], [[0, 2, 4], [1, 0, 1]]]}}"#),
        format!(r#"{{"id": "story", "sentences": [{objects}], "coref_chains": [[[0, 0, 0], [0, 2, 2]], [[0, 2, 3], [1, 0, 0]]]}}"#),
        format!(r#"{{"tokens": {TOKENS}, "clusters_token_offsets": {INCLUSIVE}, "clusters_char_offsets": [[[0, 3]]]}}"#),
        r###"{"doc_key": "story_0", "sentences": [["[CLS]", "In", "##ès", "fed", "her", "cat", "It", "purred", "[SEP]"]],
            "subtoken_map": [0, 0, 0, 1, 2, 3, 4, 5, 5], "clusters": [[[1, 2], [4, 4]], [[4, 5], [6, 6]]]}"###.into(),
        r#"{"name": "story-000", "type": "clusters", "clusters": {"x": ["0.0-0", "0.2-2"], "y": ["0.2-3", "1.0-0"]}}"#.into(),
    ] {
        let scoring = score(&key(), &as_response(&json).unwrap());
        assert_eq!((value(&scoring, Measure::Conll), codes(&scoring.warnings)), (1.0, vec![]), "{json}");
    }
}

#[test]
fn scorchs_shapes_pair_mentions_by_name() {
    let key = read(r#"{"type": "clusters", "clusters": {"x": ["a", [1, 2], 7], "y": ["d"]}}"#);
    let response = read(r#"{"type": "graph", "mentions": ["d", 7, [1,2], "a"], "links": [["a", 7], [7, [1, 2]]]}"#);
    assert_eq!(value(&score(&key, &response), Measure::Conll), 1.0);
    assert_eq!(problem(corefkit::score(&self::key(), &response, &Default::default(), &())).code, Code::Span);
}

#[test]
fn a_line_without_the_predictions_is_never_scored_on_its_key() {
    let json =
        "{\"doc_key\": \"a\", \"clusters\": []}\n{\"doc_key\": \"b\", \"clusters\": [], \"predicted_clusters\": []}";
    let problem = problem(as_response(json));
    assert_eq!((problem.code, problem.place.line), (Code::Field, Some(1)));
}

/// A document whose one entity has a sound mention and `span`.
fn line(name: &str, span: &str) -> String {
    format!("{{\"doc_key\": \"{name}\", {SENTENCES}, \"clusters\": [[[0, 0], {span}]]}}\n")
}

#[test]
fn broken_lines_are_refused_or_dropped() {
    let spans =
        ["[3, 2]", "[5, 6]", "[-1, 2]", "[1.5, 2]", "[1]", "\"cat\"", "[1, 1, 2]", "[0, 99999999999]", "[0, 0, 0, 0]"];
    for span in spans {
        let json = line("a", "[2, 2]") + "\n" + &line("b", span);
        assert_eq!(refusal(&*json), (Code::Span, 3), "{span}");
        assert_eq!(repaired(&json).mention_count(), 3);
    }
    let cut = line("a", "[2, 2]") + &line("b", "[2, 2]")[..40] + "\n" + &line("c", "[2, 2]");
    assert_eq!(refusal(&*cut), (Code::CutOff, 2));
    assert_eq!(repaired(&cut).documents.len(), 2);
    assert_eq!(refusal("{'doc_key': 'a'}"), (Code::Syntax, 1));
    assert_eq!(refusal(r#"{"clusters": [], "clusters": [[[0, 0]]]}"#), (Code::Field, 1));
    assert_eq!(refusal(format!("{{\"sentences\": {}", "[".repeat(100_000))), (Code::CutOff, 1));
}

#[test]
fn too_deep_nesting_is_refused() {
    let spans: Vec<_> = (0..1001).map(|start| [start, 2000]).collect();
    assert_eq!(refusal(serde_json::json!({"clusters": [spans]}).to_string()).0, Code::Limit);
}

/// Mostly plain, so that runs of words grow long.
fn word() -> impl Strategy<Value = String> {
    prop_oneof![300 => "[a-cé, ]{0,4}", 1 => "[a-c\"\\\\é😀\t ,\\]]{0,70}", 1 => "[a-c]{30,35}"]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn words_are_read_as_serde_writes_them(words in prop::collection::vec("[a-c\"\\\\é😀\t ,\\]]{0,30}a", 1..40), pretty in any::<bool>()) {
        let record = serde_json::json!({"tokens": words, "clusters": [[[0, 0]]]});
        let corpus = read(if pretty { format!("{record:#}") } else { record.to_string() });
        let text = corpus.documents[0].text();
        prop_assert_eq!(text.words().map(|node| text.word(node)).collect::<Vec<_>>(), words);
    }

    #[test]
    fn sentences_are_read_as_serde_writes_them(
        sentences in prop::collection::vec(prop::collection::vec(word(), 0..12), 0..90),
        comma in ",( |\n  )?",
    ) {
        let sentences = [vec![vec!["a".to_string()]], sentences].concat();
        let list = |items: Vec<String>| format!("[{}]", items.join(&comma));
        let sentence = |words: &Vec<String>| list(words.iter().map(|word| serde_json::json!(word).to_string()).collect());
        let json = list(sentences.iter().map(sentence).collect());
        let corpus = read(format!(r#"{{"clusters": [[[0, 0]]], "sentences": {json}}}"#));
        let text = corpus.documents[0].text();
        let found: Vec<Vec<&str>> = text.sentences().map(|sentence| sentence.nodes().map(|node| text.word(node)).collect()).collect();
        prop_assert_eq!(found, sentences.clone());
        let joined = Text::from_sentences(&sentences);
        prop_assert_eq!(text.content(), joined.content());
    }
}

#[test]
fn an_empty_sentence_has_its_number() {
    assert_eq!(
        entities(&read(r#"{"sentences": [["Al"], [], ["He"], ["It"]], "mention_clusters": [[[2, 0, 1]]]}"#)),
        "He"
    );
}

#[test]
fn a_stray_line_spoils_no_other() {
    assert_eq!(repaired("{\"clusters\": []}\nHere is the next:\n{\"clusters\": []}\n").documents.len(), 2);
}

#[test]
fn a_stored_minimal_span_outside_the_text_is_dropped() {
    let stored = |minimal: &str| {
        let mention = format!(r#"{{"nodes": [[0, 1]], "entity": 0, "minimal": {minimal}}}"#);
        let field = format!(r#"{{"version": 1, "entities": [{{}}], "mentions": [{mention}]}}"#);
        let corpus = read(format!(r#"{{{SENTENCES}, "clusters": [[[0, 1]]], "corefkit": {field}}}"#));
        let has_minimal_span = corpus.documents[0].mention(MentionId::new(0)).detail().minimal.is_some();
        (has_minimal_span, codes(&corpus.warnings))
    };
    assert_eq!(stored("[[5, 5]]"), (true, vec![]));
    for outside in ["[[5, 6]]", "[[0, 0], [9, 9]]", "[[0, 4294967295]]"] {
        assert_eq!(stored(outside), (false, vec![Code::Ignored]), "{outside}");
    }
}

#[test]
fn a_draft_with_a_minimal_span_outside_the_text_is_refused() {
    let mut draft = key().documents[0].without_entities();
    let mut mention = Mention::new(Span::new(0, 1), draft.new_entity());
    mention.detail_mut().minimal = Some(Span::new(6, 7).into());
    draft.mentions.push(mention);
    assert_eq!(problem(draft.finish(&mut Log::default())).code, Code::Span);
}
