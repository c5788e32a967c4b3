//! WebAnno TSV, read and written.

use corefkit::model::{Draft, LinkKind, Mention, Name, Span, Text};
use corefkit::write::{OutputFormat, Written, write};
use corefkit::{Code, Corpus, Log};
use proptest::prelude::*;

use crate::support::*;

const CHAIN: &str = "#T_CH=webanno.custom.Link|referenceType|referenceRelation";
const RELATIONS: &str = "#T_SP=webanno.custom.Span|entity\n#T_RL=webanno.custom.Arc|type|BT_webanno.custom.Span";

/// A file whose rows are given with spaces for tabs, and with `~` for an empty cell.
fn tsv(layers: &str, rows: &str) -> String {
    let row = |row: &str| match row.trim() {
        row if row.starts_with('#') => format!("{row}\n"),
        row => format!("{}\t\n", row.replace(' ', "\t").replace('~', "")),
    };
    format!("#FORMAT=WebAnno TSV 3.3\n{layers}\n\n\n{}", rows.lines().map(row).collect::<String>())
}

fn fox() -> String {
    let rows = r"#Text=The fox hid its cubs
        1-1 0-3 The a\|b[1] *->1-1
        1-2 4-7 fox a\|b[1] *->1-1
        1-3 8-11 hid _ _
        1-4 12-15 its *[1]|*[2] *->1-2|*->2-1
        1-5 16-20 cubs *[2] *->2-1";
    tsv(CHAIN, rows)
}

fn written(corpus: &Corpus) -> (String, Option<String>) {
    let (Written::Folder(mut files), lost) = write(corpus, OutputFormat::Webanno, &()).unwrap() else { panic!() };
    (files.remove(0).1, lost.map(|lost| lost.warning.message))
}

#[test]
fn chains_are_entities() {
    let corpus = read(fox());
    assert_eq!(entities(&corpus), "The fox, its; its cubs");
    assert_eq!(corpus.documents[0].mention(MentionId::new(0)).attribute("referenceType"), Some("a|b"));
    assert_eq!(codes(&corpus.warnings), []);
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    let clean = fox();
    let saved = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\t\n", "\r"),
        ("\n", " \n\n"),
        ("\t\n", "\n"),
        ("\t", " \t "),
        ("#FORMAT", "\u{feff}#FORMAT"),
    ];
    for (from, to) in saved {
        assert_eq!(entities(&read(clean.replace(from, to))), "The fox, its; its cubs", "{to:?}");
    }
}

#[test]
fn relations_join_spans() {
    let rows = "1-1 0-1 A place[4] coref|bridge 2-1[0_4]|2-3[0_4]
        1-2 2-6 barn place[4] _ _
        2-1 7-9 It place _ _
        2-2 10-13 has _ _ _
        2-3 14-19 doors object coref 9-9";
    let corpus = read(tsv(RELATIONS, rows));
    let document = &corpus.documents[0];
    assert_eq!(entities(&corpus), "A barn, It; doors");
    assert_eq!((document.links()[0].kind, document.links()[0].source), (LinkKind::Bridging, MentionId::new(2)));
    assert_eq!(document.mention(MentionId::new(2)).attribute("entity"), Some("object"));
    assert_eq!(document.text().sentences().len(), 2);
    assert_eq!(codes(&corpus.warnings), [Code::DanglingLink]);
}

#[test]
fn an_id_feature_joins_spans() {
    let rows = "1-1 0-4 Bees e1\n1-2 5-9 feed _\n1-3 10-15 their e1[1]|e2[2]\n1-4 16-21 queen e2[2]";
    assert_eq!(entities(&read(tsv("#T_SP=webanno.custom.Span|entity_id", rows))), "Bees, their; their queen");
}

#[test]
fn parts_of_tokens_count_utf16() {
    let rows = "1-1 0-8 🐝bee🐝s _ _\n1-1.1 5-7 🐝 *[1] *->1-1\n1-1.2 8-8 ~ *[1] *->1-2";
    let corpus = read(tsv(CHAIN, rows));
    assert_eq!(entities(&corpus), "🐝, ∅");
    assert_eq!(corpus.documents[0].text().word(NodeId::new(0)), "🐝bee");
}

#[test]
fn bad_rows_are_refused_at_their_line() {
    assert_eq!(refusal(fox().replace("hid\t_", "hid")), (Code::Syntax, 8));
    assert_eq!(refusal(fox().replace("8-11", "11-8")), (Code::Syntax, 8));
    assert_eq!(refusal(fox().replace("*->1-2", "*->x")), (Code::Syntax, 9));
    assert_eq!(refusal(fox().split("1-5").next().unwrap()), (Code::CutOff, 5));
    assert_eq!(refusal(fox().split("\tcubs").next().unwrap()), (Code::CutOff, 10));
    assert_eq!(refusal(tsv(CHAIN, "1-1 0-3 fox _ _\n1-1.1 2-9 hen _ _")), (Code::Span, 6));
    assert_eq!(entities(&repaired(&fox().replace("*->1-2", "*->x"))), "The fox; its cubs");
}

#[test]
fn writing_counts_utf16_and_says_what_is_lost() {
    let (file, lost) = written(&marked("[a 🐝 x_y]\n[a it]"));
    let body = "\n\n\n#Text=🐝 x_y\n1-1\t0-2\t🐝\t*[1]\t*->1-1\t\n1-2\t3-6\tx\\_y\t*[1]\t*->1-1\t\n\n\
        #Text=it\n2-1\t7-9\tit\t*[1]\t*->1-2\t\n";
    assert!(file.ends_with(body) && lost.is_none(), "{file}");
    let bridged = read(tsv(RELATIONS, "1-1 0-4 barn place bridge 1-2\n1-2 5-9 door object _ _"));
    assert!(written(&bridged).1.unwrap().ends_with(": 1 bridging link left out"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_reads_back(
        sentences in prop::collection::vec(prop::collection::vec(r"([atn1é🐝語ש#\\\[\]|_;*>-]|->){1,4}", 1..5), 1..4),
        spans in prop::collection::btree_map((0..12u32, 1..4u32), (0..3u32, r"[a🐝\\\[\]|_;*>\t\r\n-]{1,4}"), 0..8),
        line_end in "\r?\n",
    ) {
        let mut draft = Draft::new(Name::given("story"), Text::from_sentences(&sentences));
        draft.entities.as_mut_vec().resize(3, Default::default());
        for ((start, length), (entity, kind)) in spans {
            let mut mention = Mention::new(Span::new(start, start + length), EntityId::new(entity));
            mention.detail_mut().attributes.push(("referenceType".into(), kind));
            if start + length <= draft.text.node_count() {
                draft.mentions.push(mention);
            }
        }
        let before = corpus([draft.finish(&mut Log::default()).unwrap()]);
        let after = read(written(&before).0.replace('\n', &line_end));
        prop_assert_eq!(before.documents[0].text(), after.documents[0].text());
        prop_assert_eq!(entities(&before), entities(&after));
        for (old, new) in before.documents[0].mentions().iter().zip(after.documents[0].mentions()) {
            prop_assert_eq!((&old.extent, old.detail()), (&new.extent, new.detail()));
        }
    }

    #[test]
    fn damage_never_panics(at in 0..200usize, length in 0..6usize, noise in r"[0-9é\t\n.\\\[\]|>-]{0,3}") {
        let mut file = fox();
        file.replace_range(at.min(file.len())..(at + length).min(file.len()), &noise);
        _ = read_with(file, &Default::default());
    }
}

#[test]
fn a_row_with_too_many_spans_is_refused_at_once() {
    let spans = Vec::from_iter((1..100_000).map(|number| format!("e[{number}]"))).join("|");
    let file = format!("#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Span|eid\n\n\n1-1\t0-4\tBees\t{spans}\n");
    assert_eq!(refusal(file), (Code::Limit, 5));
}
