//! CoNLL-U with CorefUD's entities, and zeros.

use corefkit::model::{LinkKind, LinkTarget};
use corefkit::settings::{Match, Metrics, Preset, Zeros};
use corefkit::{Code, Corpus, Measure, ReadOptions, Settings};

use crate::support::*;

const STORY: &str = "
    1 Ana PROPN _ 2 nsubj (e1-person-1-gender:fem)
    2 compró VERB _ 0 root _
    3 un DET _ 4 det (e2[1/2]-object-2
    4 mapa NOUN _ 2 obj e2[1/2])
    5 ayer ADV _ 2 advmod _
    6-7 del _ _ _ _ _
    6 de ADP _ 8 case (e2[2/2]-object-2
    7 el DET _ 8 det (e3-place-2
    8 valle NOUN _ 4 nmod e3)e2[2/2])

    0.1 ella PRON _ 2:nsubj _ (e1-person-1)
    1 Los PRON _ 2 obj (e4-object-1)|Bridge=e3<e4:part|SplitAnte=e2<e4,e3<e4
    2 estudió VERB _ 0 root _";

#[test]
fn gaps_empty_nodes_heads_and_links_are_read() {
    let corpus = read(conllu(STORY));
    assert_eq!(
        (entities(&corpus).as_str(), codes(&corpus.warnings)),
        ("Ana, ∅; un mapa … de el valle; el valle; Los", vec![])
    );
    let document = &corpus.documents[0];
    assert_eq!(document.text().word(document.mention(MentionId::new(1)).head.unwrap()), "mapa");
    assert_eq!(
        [
            document.mention(MentionId::new(0)).attribute("etype"),
            document.mention(MentionId::new(0)).attribute("gender")
        ],
        [Some("person"), Some("fem")]
    );
    assert_eq!(document.text().empty_nodes()[0].dependencies[0].parent, Some(NodeId::new(10)));
    let link = &document.links()[0];
    let valley = document.mention(MentionId::new(2)).entity;
    assert_eq!(
        (link.kind, &*link.label, link.source, link.target),
        (LinkKind::Bridging, "part", MentionId::new(4), LinkTarget::Entity(valley))
    );
    assert_eq!(
        document.entities()[document.mention(MentionId::new(4)).entity].members,
        [document.mention(MentionId::new(1)).entity, valley]
    );
}

#[test]
fn saved_variants_read_alike() {
    let clean = conllu(STORY);
    for content in [
        clean.replace('\n', "\r\n"),
        clean.trim_end().into(),
        clean.replace("# newdoc id = story\n", ""),
        clean.replace('\t', "  "),
    ] {
        assert_eq!(entities(&read(content)), entities(&read(&*clean)));
    }
}

#[test]
fn gums_fields_are_local_and_give_minimal_spans() {
    let text = conllu("1 the DET _ 2 det (1-place-2-New%2DTown\n2 town NOUN _ 0 root 1)");
    let corpus = read(text.replace("eid-etype-head-other", "GRP-etype-minspan-identity"));
    let document = &corpus.documents[0];
    let mention = document.mention(MentionId::new(0));
    assert_eq!(document.text().quote(mention.detail().minimal.as_ref().unwrap()), "town");
    assert_eq!((mention.attribute("identity"), document.shares_labels), (Some("New-Town"), false));
}

#[test]
fn broken_files_are_refused_at_their_line() {
    let clean = conllu(STORY);
    assert_eq!(refusal(clean.replace("e3)e2", "e2")), (Code::Bracket, 10));
    assert_eq!(refusal(clean.replace("[2/2]", "[2/3]")), (Code::Bracket, 9));
    assert_eq!(refusal(clean.replace("place-2", "place-3")), (Code::Span, 10));
    assert_eq!(refusal(clean.replace("# global.Entity", "# nothing")), (Code::Syntax, 3));
    assert_eq!(refusal(clean.replace("\tayer\t_", "\tayer")), (Code::Syntax, 7));
    assert_eq!(refusal(&clean[..clean.len() - 12]), (Code::CutOff, 15));
    assert_eq!(codes(&read(clean.replace("e3<e4:part", "e9<e4")).warnings), [Code::DanglingLink]);
}

/// "Ivo saw Mia. Gave a book.", with the giver and the receiver as `zeros`.
fn with_zeros(zeros: &str) -> Corpus {
    read(conllu(&format!(
        "1 Ivo PROPN _ 2 nsubj (e1--1)\n2 saw VERB _ 0 root _\n3 Mia PROPN _ 2 obj (e2--1)\n\n1 Gave VERB _ 0 root _\n{zeros}\n2 it PRON _ 1 obj _"
    )))
}

const ZEROS: &str = "1.1 _ _ _ 1:nsubj _ (e1--1)\n1.2 _ _ _ 1:iobj _ (e2--1)";

fn zero_score(response: &str, zeros: Zeros) -> [f64; 2] {
    let scoring = score_with(&with_zeros(ZEROS), &with_zeros(response), |settings| {
        settings.metrics = Metrics::All;
        settings.zeros = zeros;
    });
    parts(&scoring, Measure::Zero)
}

#[test]
fn zeros_match_by_dependency_or_by_place() {
    let swapped = "1.1 _ _ _ 1:iobj _ (e2--1)\n1.2 _ _ _ 1:nsubj _ (e1--1)";
    assert_eq!([zero_score(swapped, Zeros::Dependency), zero_score(swapped, Zeros::Position)], [[1.0; 2], [0.0; 2]]);
    let scoring =
        corefkit::score(&with_zeros(ZEROS), &with_zeros(swapped), &Settings::of(Preset::Corefud), &()).unwrap();
    assert_eq!(codes(&scoring.warnings), [Code::MovedZero; 2]);
}

#[test]
fn zeros_are_right_wrongly_linked_missed_or_false() {
    assert_eq!(zero_score("1.1 _ _ _ 1:nsubj _ (e1--1)", Zeros::Dependency), [0.5, 1.0]);
    assert_eq!(zero_score(&ZEROS.replace("e2", "e1"), Zeros::Dependency), [0.5, 0.5]);
    assert_eq!(zero_score(&format!("{ZEROS}\n1.3 _ _ _ 2:nmod _ (e1--1)"), Zeros::Dependency), [1.0, 2.0 / 3.0]);
}

#[test]
fn an_empty_node_counts_inside_a_span_only_if_both_formats_have_them() {
    let text = "1 that DET _ 2 det (e1--2\n1.1 _ _ _ 2:nmod _ _\n2 book NOUN _ 0 root e1)";
    let key = read(conllu(text));
    let lacking = read(conllu(&text.replace("1.1 _ _ _ 2:nmod _ _\n", "")));
    assert_eq!(value(&score(&key, &lacking), Measure::Mentions), 0.0);
    assert_eq!(value(&score(&key, &marked("[a that book]")), Measure::Mentions), 1.0);
}

#[test]
fn without_a_head_field_the_preset_takes_the_first_word_and_says_so() {
    let [key, response] = ["(e1\n2 cat NOUN _ 0 root e1)", "_\n2 cat NOUN _ 0 root (e1)"]
        .map(|rest| conllu(&format!("1 the DET _ 2 det {rest}")));
    let matched = |options: &ReadOptions| {
        let [key, response] = [&key, &response].map(|text| read_with(&**text, options).unwrap());
        let scoring = score_with(&key, &response, |settings| settings.matching = Match::Head);
        (
            value(&scoring, Measure::Mentions),
            scoring.warnings.iter().any(|warning| warning.code == Code::FirstWordHeads),
        )
    };
    assert_eq!(matched(&ReadOptions::default()), (1.0, false));
    assert_eq!(matched(&with(|options: &mut ReadOptions| options.first_word_heads = true)), (0.0, true));
}

#[test]
fn a_file_that_ends_in_mid_sentence_is_cut_off() {
    assert_eq!(refusal(conllu("1 The DET _ 3 det _\n2 old ADJ _ 3 amod _").trim_end()), (Code::CutOff, 4));
    assert_eq!(refusal(conllu("# text = Rain fell\n1 Rain NOUN _ 0 root _").trim_end()), (Code::CutOff, 4));
}

#[test]
fn joined_files_keep_their_own_fields() {
    let file = |name: &str, fields: &str, cells: [&str; 2]| {
        let rows = conllu(&format!("1 Al PROPN _ 0 root {}\n2 Bo PROPN _ 1 conj {}", cells[0], cells[1]));
        format!("# global.Entity = {fields}\n# newdoc id = {name}\n{}", rows.splitn(3, '\n').last().unwrap())
    };
    assert_eq!(
        entities(&read(
            file("a", "eid-etype", ["(e1-person)", "(e2-person)"]) + &file("b", "etype-GRP", ["(person-1)", "_"])
        )),
        "Al; Bo"
    );
}

/// Two entities with these ids, and `item` in the MISC of the line whose ID is `line_id`.
fn with_link_item(first: &str, second: &str, line_id: &str, item: &str) -> Corpus {
    let opener = format!("Entity=({second}-object-2");
    let closer = format!("Entity={second})");
    let single = format!("Entity=({first}-place-1)");
    let lines = [("1", "_"), ("2", &*single), ("3", &*opener), ("4-5", "_"), ("4", "_"), ("5", &*closer)];
    let mut text = String::from("# global.Entity = eid-etype-head-other\n");
    for (id, entity) in lines {
        let misc = match entity {
            _ if id != line_id => entity.to_owned(),
            "_" => item.to_owned(),
            _ => format!("{item}|{entity}"),
        };
        text += &format!("{id}\tword\t_\t_\t_\t_\t_\t_\t_\t{misc}\n");
    }
    read(text + "\n")
}

/// The numbers of bridging links and of members of split antecedents, and the warnings.
fn links_and_warnings(corpus: &Corpus) -> (usize, usize, Vec<Code>) {
    let document = &corpus.documents[0];
    let members = document.entities().iter().map(|entity| entity.members.len()).sum();
    (document.links().len(), members, codes(&corpus.warnings))
}

#[test]
fn links_are_read_whatever_their_ids() {
    for id in ["1", "é", "eeé", "e人1", "人人", "😀"] {
        let bridge = with_link_item(id, "2", "3", &format!("Bridge={id}<2"));
        assert_eq!(links_and_warnings(&bridge), (1, 0, vec![]), "{id}");
        for name in ["SplitAnte", "Split"] {
            let split = with_link_item(id, "2", "3", &format!("{name}={id}<2"));
            assert_eq!(links_and_warnings(&split), (0, 1, vec![]), "{name} {id}");
        }
    }
}

#[test]
fn a_link_on_a_line_without_an_entity_is_read_or_warned_of() {
    let outcome = |line_id, item| links_and_warnings(&with_link_item("e1", "e2", line_id, item));
    assert_eq!(outcome("4", "Bridge=e1<e2"), (1, 0, vec![]));
    assert_eq!(outcome("4", "SplitAnte=e1<e2"), (0, 1, vec![]));
    assert_eq!(outcome("1", "SplitAnte=e1<e2"), (0, 1, vec![]));
    for (line_id, item) in [("1", "Bridge=e1<e2"), ("4-5", "Bridge=e1<e2"), ("4", "Bridge=e1"), ("4", "Split=e1<e9")] {
        assert_eq!(outcome(line_id, item), (0, 0, vec![Code::DanglingLink]), "{line_id} {item}");
    }
    for no_link in ["Split=Compound", "Bridge=_", "Gloss=Split"] {
        assert_eq!(outcome("4", no_link), (0, 0, vec![]), "{no_link}");
    }
}
