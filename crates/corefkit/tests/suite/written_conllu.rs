//! CoNLL-U that other tools accept, and from which reading gets back what was given.
//!
//! `python/tests/test_conllu_peers.py` gives such files to the UD validator and to udapi themselves.

use corefkit::model::{Column, Draft, Extent, Link, LinkKind, LinkTarget as To, Mention, Span, Text};
use corefkit::settings::{Match, Settings};
use corefkit::write::OutputFormat;
use corefkit::{Code, Corpus};

use crate::support::*;
use crate::writing::{edited, written};

fn text_of(corpus: &Corpus) -> String {
    written(corpus, OutputFormat::Conllu).0
}

/// The last cell of each row.
fn misc(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.rsplit_once('\t')?.1)).collect()
}

fn attributes(corpus: &Corpus) -> Vec<Vec<(String, String)>> {
    corpus.documents[0].mentions().iter().map(|mention| mention.detail().attributes.clone()).collect()
}

fn add_attribute(draft: &mut Draft, mention: usize, name: &str, value: &str) {
    draft.mentions[MentionId::from_index(mention)].detail_mut().attributes.push((name.into(), value.into()));
}

#[test]
fn a_text_without_a_parse_gets_a_tree_that_reading_does_not_believe() {
    let text = text_of(&marked("[a The cat] slept"));
    let expected = "# newdoc id = story\n# global.Entity = eid-etype-head-other\n# sent_id = d1s1\n\
        # text = The cat slept\n\
        1\tThe\t_\tX\t_\t_\t0\troot\t_\tEntity=(a\n\
        2\tcat\t_\tX\t_\t_\t1\tdep\t_\tEntity=a)\n\
        3\tslept\t_\tX\t_\t_\t1\tdep\t_\t_\n\n";
    assert_eq!(text, expected);
    let back = read(text);
    let syntax = back.documents[0].syntax();
    assert_eq!((syntax.has_parse(), syntax.columns().count()), (false, 0));
    let by_heads = with(|settings: &mut Settings| settings.matching = Match::Head);
    assert_eq!(problem(corefkit::score(&back, &back, &by_heads, &())).code, Code::MissingLayer);
}

#[test]
fn a_gap_gets_a_head_that_reading_does_not_believe() {
    let source = edited(&marked("[a one] two three"), |draft| {
        draft.mentions[MentionId::new(0)].extent = Extent::from_parts([Span::at(0), Span::at(2)]).unwrap();
    });
    let text = text_of(&source);
    assert_eq!(misc(&text), ["Entity=(a[1/2]--1-head:unknown)", "_", "Entity=(a[2/2]--1-head:unknown)"]);
    assert_eq!(read(&*text).documents[0].mention(MentionId::new(0)).head, None);
    assert_eq!(attributes(&read(&*text)), [[]]);
    let moved_by_a_tool = read(text.replace("--1-", "--2-"));
    assert_eq!(moved_by_a_tool.documents[0].mention(MentionId::new(0)).head, Some(NodeId::new(2)));
}

#[test]
fn a_minimal_span_follows_other() {
    let source = edited(&marked("[a The old cat]"), |draft| {
        draft.mentions[MentionId::new(0)].head = Some(NodeId::new(2));
        draft.mentions[MentionId::new(0)].detail_mut().minimal = Some(Span::new(1, 3).into());
        add_attribute(draft, 0, "head", "unknown");
    });
    let text = text_of(&source);
    assert!(text.contains("# global.Entity = eid-etype-head-other-minspan\n"), "{text}");
    assert_eq!(misc(&text)[0], "Entity=(a--3-%68ead:unknown-2,3");
    assert_eq!(
        read(text).documents[0].mention(MentionId::new(0)).detail(),
        source.documents[0].mention(MentionId::new(0)).detail()
    );
}

#[test]
fn an_entity_has_one_valid_type_and_its_mentions_keep_theirs() {
    let source = edited(&marked("[a Bo] [a he] [a him] [a his] [b it]"), |draft| {
        add_attribute(draft, 0, "etype", "PER");
        add_attribute(draft, 1, "etype", "person");
        add_attribute(draft, 2, "etype", "animal");
        add_attribute(draft, 4, "etype", "thing");
    });
    let text = text_of(&source);
    let expected = [
        "Entity=(a-person-1-etype:PER)",
        "Entity=(a-person)",
        "Entity=(a-person-1-etype:animal)",
        "Entity=(a-person-1-etype)",
        "Entity=(b--1-etype:thing)",
    ];
    assert_eq!(misc(&text), expected);
    assert_eq!(attributes(&read(text)), attributes(&source));
}

#[test]
fn links_are_valid_or_counted() {
    let source = edited(&marked("[a house] [a it] [b door] [c roof] [d they]"), |draft| {
        for (source, anchor, label) in [(2, 1, "bridge:part"), (3, 0, "poss-inv"), (1, 0, "")] {
            let target = To::Mention(MentionId::new(anchor));
            let source = MentionId::new(source);
            draft.links.push(Link { kind: LinkKind::Bridging, label: label.into(), source, target });
        }
        draft.entities[EntityId::new(3)].members = vec![EntityId::new(1), EntityId::new(2)];
        draft.entities[EntityId::new(2)].members = vec![EntityId::new(0)];
    });
    let (text, loss) = written(&source, OutputFormat::Conllu);
    let expected = ["Bridge=a<b:part|Entity=(b)", "Bridge=a<c:possinv|Entity=(c)", "Entity=(d)|SplitAnte=b<d,c<d"];
    assert_eq!(misc(&text)[2..], expected);
    assert_eq!(
        loss,
        "conllu cannot hold everything: 1 split antecedent left out; 1 bridging link left out; \
         1 bridging link moved to another mention of the same entity; 1 link label respelled"
    );
}

#[test]
fn words_that_are_not_valid_come_back() {
    let words = ["Zoe\u{308}", "\n", "a  b", ""];
    let source = edited(&marked("[a w] x y z"), |draft| draft.text = Text::from_sentences([words]));
    let (text, loss) = written(&source, OutputFormat::Conllu);
    assert!(text.contains("# text = Zo\u{eb} _ a b _\n") && loss.is_empty(), "{text}{loss}");
    let back = read(text);
    assert_eq!([0, 1, 2, 3].map(|node| back.documents[0].text().word(NodeId::new(node))), words);
}

#[test]
fn a_partial_parse_and_foreign_tags_come_back() {
    let source = read(conllu("1 Bo NNP _ 2 SBJ (e1)\n2 left VERB Past 0 root _\n3 too _ _ _ _ _"));
    let text = text_of(&source);
    let rows: Vec<&str> = text.lines().skip(4).collect();
    assert_eq!(
        rows[..3],
        [
            "1\tBo\t_\tX\t_\t_\t2\tdep\t_\tEntity=(e1)|GivenDeprel=SBJ|GivenUpos=NNP",
            "2\tleft\t_\tVERB\t_\t_\t0\troot\t_\tGivenFeats=Past",
            "3\ttoo\t_\tX\t_\t_\t2\tdep\t_\tGivenDeprel=_|GivenHead=_|GivenUpos=_",
        ]
    );
    let back = read(&*text);
    let [before, after] = [&source, &back].map(|corpus| corpus.documents[0].syntax());
    assert_eq!(after.parents, before.parents);
    assert!(after.columns().eq(before.columns()));
    assert_eq!(text_of(&back), text);

    let parsed_since = read(text.replace("too\t_\tX\t_\t_\t2\tdep", "too\t_\tADV\t_\t_\t2\tadvmod"));
    let syntax = parsed_since.documents[0].syntax();
    assert_eq!(
        (syntax.parents[NodeId::new(2)], syntax.value(Column::UPOS, NodeId::new(2))),
        (Some(NodeId::new(1)), "ADV")
    );
}

#[test]
fn one_empty_node_gives_every_sentence_a_graph() {
    let source = corpus([read("Llegó ##él|[e1]").documents.remove(0), document("plain", "Bo left")]);
    let text = text_of(&source);
    let edges: Vec<&str> = text.lines().filter_map(|line| line.split('\t').nth(8)).collect();
    assert_eq!(edges, ["0:root", "1:dep", "0:root", "1:dep"]);
    assert_eq!(read(text).documents[0].text().empty_nodes(), source.documents[0].text().empty_nodes());
}

#[test]
fn sentences_that_a_mention_runs_over_are_joined() {
    let source = read(conllu("# sent_id = 1\n1 Bo X _ 0 root (e1\n\n# sent_id = 2\n1 Jr X _ 0 root e1)"));
    let (text, loss) = written(&source, OutputFormat::Conllu);
    assert!(text.contains("# sent_id = 1\n# text = Bo Jr\n1\tBo") && text.contains("\n2\tJr"), "{text}");
    assert!(loss.contains("1 sentence end left out"), "{loss}");
    assert_eq!(entities(&read(text)), "Bo Jr");
}

const LOCAL_IDS: &str = "# newdoc id = local\n# global.Entity = GRP-etype-infstat\n# sent_id = 1\n# text = A cat\n\
    1\tA\ta\tDET\t_\t_\t2\tdet\t_\tEntity=(1-animal-new\n2\tcat\tcat\tNOUN\t_\t_\t0\troot\t_\tEntity=1)\n\n";

#[test]
fn files_with_different_fields_are_joined_under_corefuds() {
    assert_eq!(text_of(&read(LOCAL_IDS)), LOCAL_IDS);
    let source = read(format!("{LOCAL_IDS}{}", conllu("# sent_id = 1\n1 Bo PROPN _ 0 root (1-person-1-a:b)")));
    let (text, loss) = written(&source, OutputFormat::Conllu);
    assert_eq!(text.matches("# global.Entity = eid-etype-head-other-infstat\n").count(), 2);
    assert_eq!(misc(&text), ["Entity=(d1.1-animal-1-head:unknown-new", "Entity=d1.1)", "Entity=(1-person-1-a:b)"]);
    assert!(text.contains("# sent_id = d2s1.1\n") && loss.ends_with(": 1 repeated sentence id changed"), "{text}");
    assert_eq!(attributes(&read(text)), attributes(&source));
}

#[test]
fn comments_above_newdoc_stay_with_their_sentence() {
    let second =
        LOCAL_IDS.replace("# sent_id = 1\n", "").replace("# newdoc id = local", "# sent_id = 2\n# newdoc id = b");
    let text = format!("{LOCAL_IDS}{second}");
    assert_eq!(written(&read(&*text), OutputFormat::Conllu), (text, String::new()));
}

#[test]
fn an_empty_document_has_a_word_that_is_not_read() {
    let text = text_of(&corpus([document("empty", ""), document("full", "[a Bo]")]));
    assert!(text.contains("# words = none\n# sent_id = d1s1\n# text = _\n1\t_\t_\tX\t_\t_\t0\troot\t_\tEmpty=Yes\n\n"));
    let back = read(&*text);
    assert_eq!(back.documents.iter().map(|document| document.text().word_count()).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(text_of(&back), text);
}

#[test]
fn mentions_of_an_entity_may_not_share_just_one_word() {
    let source = edited(&marked("[a one two] three"), |draft| {
        draft.mentions.push(Mention::new(Span::new(1, 3), EntityId::new(0)))
    });
    let (text, loss) = written(&source, OutputFormat::Conllu);
    assert_eq!(entities(&read(text)), "one two");
    assert!(loss.contains("1 crossing mention left out"), "{loss}");
}

#[test]
fn an_empty_minimal_span_is_left_out() {
    let source = edited(&marked("[a one two] three"), |draft| {
        draft.mentions[MentionId::new(0)].detail_mut().minimal = Some(Span::new(1, 1).into());
    });
    let (text, loss) = written(&source, OutputFormat::Conllu);
    assert_eq!(entities(&read(text)), "one two");
    assert!(loss.contains("1 minimal span"), "{loss}");
}
