//! Writing jsonlines, CoNLL-2012 and CoNLL-U, and reading them back.

use corefkit::model::{
    Dependency, Draft, Extent, Link, LinkKind, LinkTarget as To, Mention, Name, Span, Text, TextKind,
};
use corefkit::write::{OutputFormat, write};
use corefkit::{Code, Document, Log};
use proptest::prelude::*;

use crate::support::*;
use crate::writing::written;

const WORD: &str = "[a-c#(_|\\-é😀汉ש]{0,3}[xé😀汉]";

/// A mention's parts, entity and attribute. `rich` allows gaps and attributes.
fn mentions(nodes: u32, rich: bool) -> impl Strategy<Value = Vec<Mention>> {
    let part = (0..nodes, 1..4u32).prop_map(move |(start, length)| Span::new(start, nodes.min(start + length)));
    let mention =
        (prop::collection::vec(part, 1..2 + usize::from(rich)), 0..3u32, prop::option::of("[a-z,:%|= é-]{1,6}"));
    let mention = mention.prop_map(move |(parts, entity, note)| {
        let mut mention = Mention::new(Extent::from_parts(parts).unwrap(), EntityId::new(entity));
        if let Some(note) = note.filter(|_| rich) {
            mention.detail_mut().attributes.push(("note".into(), note));
        }
        mention
    });
    prop::collection::vec(mention, 1..8)
}

fn finished(text: Text, mentions: Vec<Mention>) -> Document {
    let entities = vec![Default::default(); 3];
    Draft { mentions: mentions.into(), entities: entities.into(), ..Draft::new(Name::given("tale_0"), text) }
        .finish(&mut Log::default())
        .unwrap()
}

/// Each node is a word or, if `rich`, perhaps empty, and may end its sentence.
fn documents(rich: bool) -> impl Strategy<Value = Document> {
    prop::collection::vec((WORD, 0..8u8), 2..14).prop_flat_map(move |nodes| {
        let mut text = Text::new(TextKind::Words);
        for (at, (word, luck)) in nodes.iter().enumerate() {
            match luck {
                0 if rich && at > 0 && nodes[at - 1].1 > 1 => {
                    _ = text.push_empty(
                        word,
                        vec![Dependency { parent: Some(NodeId::from_index(at - 1)), relation: "obj".into() }],
                    )
                }
                _ => _ = text.push(word),
            }
            if *luck == 1 {
                text.end_sentence();
            }
        }
        mentions(text.node_count(), rich).prop_map(move |mentions| finished(text.clone(), mentions))
    })
}

/// Each mention's nodes and attributes, with the first mention of its entity.
fn annotation(document: &Document) -> Vec<String> {
    let chains = document.chains();
    let line = |mention: &Mention| {
        format!("{:?} {:?} {:?}", mention.extent.parts(), mention.detail().attributes, chains[mention.entity][0])
    };
    document.mentions().iter().map(line).collect()
}

fn words(document: &Document) -> Vec<&str> {
    document.text().words().map(|node| document.text().word(node)).collect()
}

/// Everything comes back, or the writer said how many mentions would not.
fn survives(document: Document, target: OutputFormat, crlf: bool) -> Result<(), TestCaseError> {
    let (text, loss) = written(&corpus([document.clone()]), target);
    let back = read(if crlf { text.replace('\n', "\r\n") } else { text });
    prop_assert_eq!((words(&back.documents[0]), &back.warnings), (words(&document), &vec![]));
    let left_out: usize =
        loss.split_once(" crossing").map_or(0, |(before, _)| before.rsplit(' ').next().unwrap().parse().unwrap());
    prop_assert_eq!(back.mention_count() + left_out, document.mentions().len());
    prop_assert!(
        back.documents[0]
            .mentions()
            .iter()
            .all(|mention| document.mentions().iter().any(|original| original.extent == mention.extent))
    );
    if left_out == 0 {
        prop_assert_eq!(annotation(&back.documents[0]), annotation(&document));
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn conll_holds_spans(document in documents(false), crlf in any::<bool>()) {
        survives(document, OutputFormat::Conll, crlf)?;
    }

    #[test]
    fn conllu_holds_gaps_zeros_and_attributes(document in documents(true), crlf in any::<bool>()) {
        survives(document, OutputFormat::Conllu, crlf)?;
    }

    #[test]
    fn jsonl_holds_everything(document in documents(true)) {
        let mut draft = Draft { mentions: document.mentions().clone(), entities: document.entities().clone(), ..document.without_entities() };
        draft.links.push(Link { kind: LinkKind::Other, label: "cop".into(), source: MentionId::new(0), target: To::Entity(EntityId::new(1)) });
        draft.entities[EntityId::new(0)].members.push(EntityId::new(2));
        draft.mentions[MentionId::new(0)].head = Some(NodeId::new(draft.mentions[MentionId::new(0)].extent.span().start));
        draft.mentions[MentionId::new(0)].detail_mut().non_referring = true;
        let document = draft.finish(&mut Log::default()).unwrap();
        let (text, loss) = written(&corpus([document.clone()]), OutputFormat::Jsonl);
        let back = read(text);
        prop_assert_eq!((loss.as_str(), &back.warnings), ("", &vec![]));
        let parts = |document: &Document| (document.text().clone(), document.mentions().to_vec(), document.entities().to_vec(), document.links().to_vec());
        prop_assert_eq!(parts(&back.documents[0]), parts(&document));
    }

    #[test]
    fn jsonl_holds_running_text(content in "[a-cé😀汉.]{1,3}([ \n]|\r\n| {2}|[a-cé😀汉.]){1,30}") {
        let document = finished(Text::from_running(content, []), vec![Mention::new(Span::at(0), EntityId::new(0))]);
        let back = read(written(&corpus([document.clone()]), OutputFormat::Jsonl).0);
        prop_assert_eq!(back.documents[0].text(), document.text());
    }
}

const CONLLU: &str = "# newdoc id = walk\n# global.Entity = eid-etype-head-other\n# sent_id = 1\n# note = kept\n\
    # text = del valle\n\
    1-2\tdel\t_\t_\t_\t_\t_\t_\t_\t_\n\
    1\tde\tde\tADP\t_\t_\t3\tcase\t3:case\t_\n\
    2\tel\tel\tDET\t_\t_\t3\tdet\t3:det\tEntity=(e7-place-2-size:big|Gloss=the\n\
    3\tvalle\tvalle\tNOUN\t_\tNumber=Sing\t0\troot\t0:root\tA=1|Bridge=e7<e8:part|Entity=(e8-place-1)e7)\n\n";

#[test]
fn columns_and_comments_are_kept_even_through_jsonl() {
    let conll = "#begin document (walk); part 002\nwalk  2  0  Ann  NNP  (TOP(NP*))  -  -  -  narrator  (PERSON)  (4)\n\n#end document\n";
    for (text, target) in [(CONLLU, OutputFormat::Conllu), (conll, OutputFormat::Conll)] {
        assert_eq!(written(&read(text), target), (text.into(), String::new()));
        assert_eq!(written(&read(written(&read(text), OutputFormat::Jsonl).0), target).0, text);
    }
}

#[test]
fn what_is_lost_is_counted() {
    let loss = written(&read(CONLLU), OutputFormat::Conll).1;
    assert!(
        ["1 head left out", "3 attributes left out", "1 bridging link"].iter().all(|part| loss.contains(part)),
        "{loss}"
    );
}

/// A file as version 1 wrote it. It must open whole in every later version.
const VERSION_1: &str = r#"{"doc_key":"walk_0","sentences":[["Ann","left","."]],"clusters":[[[0,0]]],"corefkit":{"version":1,
    "name":"(walk); part 000","empty_nodes":[{"node":2,"sentence":0,"form":"she","dependencies":[{"parent":1,"relation":"nsubj"}]}],
    "shares_labels":true,"entities":[{"label":"7"},{"members":[0]}],
    "mentions":[{"nodes":[[0,0]],"entity":0,"head":0,"minimal":[[0,0]],"attributes":[["etype","person"]],"alternatives":[1]},
    {"nodes":[[2,2]],"entity":0},{"nodes":[[3,3]],"entity":1,"non_referring":true}],
    "links":[{"kind":"bridging","label":"part","source":1,"target":{"mention":0}}],
    "columns":[["upos",["PROPN","VERB","","PUNCT"]]],"parents":[1,null,1,1],"phrases":[["NP",[0,0]]]}}"#;

#[test]
fn version_1_opens_whole() {
    let corpus = read(VERSION_1);
    assert_eq!(entities(&corpus), "Ann, ∅; .");
    assert_eq!(written(&corpus, OutputFormat::Jsonl).0.trim(), VERSION_1.replace("\n    ", ""));
    assert_eq!(refusal(VERSION_1.replace("\"version\":1", "\"version\":2")).0, Code::Field);
    assert_eq!(refusal(VERSION_1.replace("[[3,3]]", "[[3,9]]")).0, Code::Field);
}

#[test]
fn clusters_that_another_tool_changed_stand() {
    let corpus = read(VERSION_1.replace("\"clusters\":[[[0,0]]]", "\"clusters\":[[[2,2]]]"));
    assert_eq!((entities(&corpus).as_str(), codes(&corpus.warnings)), (".", vec![Code::Ignored]));
}

#[test]
fn a_file_too_large_to_read_again_is_not_written() {
    let mut draft = Draft::new(Name::given("story"), Text::from_sentences([vec!["honeycomb"; 500_000]]));
    for start in 0..1_000 {
        let entity = draft.new_entity();
        draft.mentions.push(Mention::new(Span::new(start, 500_000), entity));
    }
    let nested = corpus([draft.finish(&mut Log::default()).unwrap()]);
    for target in [OutputFormat::Webanno, OutputFormat::Brat] {
        assert_eq!(write(&nested, target, &()).unwrap_err().diagnostic().unwrap().code, Code::Limit);
    }
}
