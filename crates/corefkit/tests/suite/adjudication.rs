//! The consensus, and a person's decisions.

use corefkit::adjudicate::{Action, AdjudicateOptions, Adjudication, Adjudicator, Anchor, Decision, Method};
use corefkit::disputes::{AlignedAnnotators, Coverage, PairedAnnotators};
use corefkit::model::{Mention, Span};
use corefkit::settings::Readings;
use corefkit::{Code, Corpus, Log, Measure, Settings};
use proptest::prelude::*;

use crate::support::*;

pub fn named(corpora: impl IntoIterator<Item = Corpus>) -> Vec<Corpus> {
    corpora.into_iter().zip('A'..).map(|(corpus, name)| Corpus { name: name.into(), ..corpus }).collect()
}

pub fn settle(corpora: &[Corpus], options: &AdjudicateOptions, decisions: &[Decision]) -> (Corpus, Adjudication) {
    try_to_settle(corpora, Coverage::default(), options, decisions).unwrap()
}

pub fn try_to_settle(
    corpora: &[Corpus],
    coverage: Coverage,
    options: &AdjudicateOptions,
    decisions: &[Decision],
) -> corefkit::Result<(Corpus, Adjudication)> {
    let settings = Settings::default();
    let paired = PairedAnnotators::new(corpora, None, &settings)?;
    let aligned = AlignedAnnotators::new(&paired, coverage, &())?;
    let adjudicator = Adjudicator::new(&aligned, options, &())?;
    Ok(adjudicator.sum(adjudicator.settle_all(decisions, &())?, decisions))
}

fn gold(texts: &[&str], decisions: &[Decision]) -> (Corpus, Adjudication) {
    settle(&named(texts.iter().map(|text| marked(text))), &Default::default(), decisions)
}

const ANN: &str = "[a Ann] met [b Bea] and [a she] waved and [b Bee] left";
const BEA: &str = "[a Ann] met [b Bea] and [b she] waved and [b Bee] left";

#[test]
fn mentions_and_spans_go_by_vote() {
    let texts =
        ["[a the old man] and [a his] [b dog]", "the old [a man] and [a his] dog", "[a the old man] and his dog"];
    let (gold, result) = gold(&texts, &[]);
    assert_eq!(entities(&gold), "the old man, his");
    assert_eq!(gold.documents[0].mentions()[MentionId::new(1)].attribute("support"), Some("A+B"));
    assert_eq!(result.open.len(), 3);
}

#[test]
fn two_annotators_leave_every_dispute_open_with_the_preferred_reading() {
    let (gold, result) = gold(&[ANN, BEA], &[]);
    assert_eq!((entities(&gold).as_str(), result.open.len()), ("Ann; Bea, she, Bee", 1));
}

#[test]
fn a_careful_annotator_outweighs_two_who_miss_links() {
    // In each document one of three misses a link; A and B never do. In the last, only they have it.
    let story = |links: [bool; 2]| {
        let [x, y] = links.map(|has| if has { "a" } else { "z" });
        format!("[a Al] [b Bo] [c Cy] [d Di] [{x} he] [{y}{} him]", if links[1] { "" } else { "z" })
    };
    let annotator = |who: usize| {
        let links = |number: usize| {
            if number == 12 { [true, who < 2] } else { [who != 2 + number % 3, who != 2 + (number + 1) % 3] }
        };
        corpus((0..13).map(|number| document(&number.to_string(), &story(links(number)))))
    };
    let corpora = named((0..5).map(annotator));
    let last = |method| {
        let (gold, _) = settle(&corpora, &with(|options: &mut AdjudicateOptions| options.method = method), &[]);
        entities(&corpus([gold.documents[12].clone()]))
    };
    assert_eq!(last(Method::Weighted), "Al, he, him; Bo; Cy; Di");
    assert_eq!(last(Method::Majority), "Al, he; Bo; Cy; Di; him");
}

#[test]
fn an_entity_that_nobody_made_is_flagged() {
    let texts = ["[a x] [a y] [b z]", "[a x] [a y] [b z]", "[a x] [b y] [b z]", "[a x] [b y] [b z]"].map(marked);
    let (gold, _) = settle(&named(texts.clone()), &Default::default(), &[]);
    let merge = Decision {
        target: Some(anchor(&gold, 1)),
        ..Decision::new("story", Action::Merge, vec![anchor(&gold, 0), anchor(&gold, 2)])
    };
    let (gold, result) = settle(&named(texts), &Default::default(), &[merge]);
    assert_eq!((entities(&gold).as_str(), result.novel_entities.len()), ("x, y, z", 1));
}

#[test]
fn what_the_golds_text_cannot_show_is_not_open() {
    let (_, result) = gold(&["[a Ann] came and then left", "[a Ann] came and then [a she] left"], &[]);
    assert_eq!((result.open.len(), codes(&result.warnings)), (0, vec![Code::TextDiffers, Code::Lost]));
    let (_, result) = gold(&["[a im Haus] ist es warm", "in [a dem Haus] ist es warm"], &[]);
    assert!(result.open.is_empty());
}

#[test]
fn a_text_that_lacks_many_mentions_makes_no_gold() {
    let start = "[a Ann] came in and [a she] sat down by the fire";
    let corpora =
        named([start.to_owned(), format!("{start} {}", "and [b it] crackled ".repeat(6))].map(|text| marked(&text)));
    let settled = try_to_settle(&corpora, Coverage::default(), &AdjudicateOptions::default(), &[]);
    assert_eq!(problem(settled).code, Code::Lost);
}

const WHOLE: &str = "[b Zoë's dog] bit [a her] and [b it] ran";
const SPLIT: &str = "[b [a Zoë] 's dog] bit [a her] and [b it] ran";

#[test]
fn the_first_annotators_words_are_split_where_others_mark_a_part() {
    let (gold, result) = gold(&[WHOLE, SPLIT, SPLIT], &[]);
    assert_eq!(entities(&gold), "Zoë's dog, it; Zoë, her");
    assert_eq!((gold.documents[0].text().word(NodeId::new(1)), codes(&result.warnings)), ("'s", vec![]));
}

#[test]
fn one_annotator_who_is_outvoted_splits_no_word() {
    let (gold, _) = gold(&[WHOLE, WHOLE, SPLIT], &[]);
    assert_eq!(
        (entities(&gold).as_str(), gold.documents[0].text().word(NodeId::new(0))),
        ("Zoë's dog, it; her", "Zoë's")
    );
}

#[test]
fn a_word_that_nobody_marks_a_part_of_stays_whole() {
    let (gold, _) = gold(&[WHOLE, "[b Zoë 's dog] bit [a her] and [b it] ran"], &[]);
    assert_eq!(gold.documents[0].text().word(NodeId::new(0)), "Zoë's");
}

#[test]
fn an_annotator_without_words_counts_those_of_the_first() {
    let wordless = read(r#"{"doc_key": "story", "clusters": [[[0, 1], [5, 5]], [[3, 3]]]}"#);
    let (gold, _) = settle(&named([marked(WHOLE), marked(SPLIT), wordless]), &Default::default(), &[]);
    assert_eq!(entities(&gold), "Zoë's dog, it; her");
}

#[test]
fn a_decision_made_on_whole_words_holds_after_they_are_split() {
    let unsplit = marked(WHOLE);
    let decision = Decision {
        target: Some(anchor(&unsplit, 0)),
        ..Decision::new("story", Action::Same, vec![anchor(&unsplit, 5)])
    };
    let (gold, result) = gold(&[WHOLE, SPLIT, SPLIT], &[decision]);
    assert_eq!((entities(&gold).as_str(), codes(&result.warnings)), ("Zoë's dog; Zoë, her, it", vec![]));
}

fn anchor(gold: &Corpus, word: u32) -> Anchor {
    Anchor::new(gold.documents[0].text(), Span::at(word))
}

#[test]
fn a_decision_follows_its_words_when_the_text_shifts() {
    let text = "one two three four five six [a Ann] met [b Bea] and [b she] waved";
    let before = marked(text);
    let same = Decision {
        target: Some(anchor(&before, 6)),
        ..Decision::new("story", Action::Same, vec![anchor(&before, 10)])
    };
    assert_eq!(entities(&gold(&[&format!("A title\n{text}")], &[same]).0), "Ann, she; Bea");
}

#[test]
fn an_implicit_ambiguity_is_kept_and_either_reading_may_be_accepted() {
    let corpora = named([ANN, ANN, BEA, BEA, BEA].map(marked));
    let ambiguity = corefkit::agree(&corpora, &Settings::default(), &Default::default(), &()).unwrap().ambiguity;
    assert_eq!((ambiguity.implicit, ambiguity.contested, ambiguity.mentions[0].mention.text.as_str()), (1, 0, "she"));
    let (gold, _) = settle(&corpora, &Default::default(), &[]);
    let muc = |text, readings| value(&score_with(&gold, &marked(text), |own| own.readings = readings), Measure::Muc);
    assert_eq!([muc(ANN, Readings::Any), muc(BEA, Readings::Any)], [1.0; 2]);
    assert_eq!(muc(ANN, Readings::Preferred) + muc(BEA, Readings::Preferred), 1.5);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn identical_annotations_give_themselves_back(labels in annotations(1, 0.8), count in 1..6usize) {
        let own = corpus([labelled("a", &labels[0])]);
        let (gold, result) = settle(&named(vec![own.clone(); count]), &Default::default(), &[]);
        prop_assert_eq!((entities(&gold), result.open.len(), result.novel_entities.len()), (entities(&own), 0, 0));
    }

    #[test]
    fn what_is_unanimous_stays_together(labels in annotations(4, 1.0)) {
        let (gold, _) = settle(&named(labels.iter().map(|own| corpus([labelled("a", own)]))), &Default::default(), &[]);
        let mentions = gold.documents[0].mentions().to_vec();
        for (a, b) in (0..mentions.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            prop_assert!(mentions[a].entity == mentions[b].entity || labels.iter().any(|own| own[a] != own[b]));
        }
    }
}

#[test]
fn the_case_of_an_attributes_name_does_not_matter() {
    let with_attributes = |attributes: &[(&str, &str)]| {
        let text = document("story", "[a Ann] left");
        let mut draft = text.without_entities();
        let mut mention = Mention::new(Span::new(0, 1), draft.new_entity());
        mention.detail_mut().attributes = attributes.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        draft.mentions.push(mention);
        corpus([draft.finish(&mut Log::new(false)).unwrap()])
    };
    let corpora = named([
        with_attributes(&[("Type", "place"), ("Support", "X+Y")]),
        with_attributes(&[("type", "person")]),
        with_attributes(&[("TYPE", "person")]),
    ]);
    let (gold, _) = settle(&corpora, &Default::default(), &[]);
    let attributes = &gold.documents[0].mentions()[MentionId::new(0)].detail().attributes;
    assert_eq!(attributes[..], [("Type".into(), "person".into()), ("support".into(), "A+B+C".into())]);
}

#[test]
fn apart_ignores_a_target() {
    let (before, _) = gold(&[ANN, ANN], &[]);
    let apart = Decision {
        target: Some(anchor(&before, 2)),
        ..Decision::new("story", Action::Apart, vec![anchor(&before, 4)])
    };
    let (after, _) = gold(&[ANN, ANN], &[apart]);
    assert_eq!(entities(&after), "Ann; Bea, Bee; she");
}

#[test]
fn a_decision_that_names_no_attribute_adds_no_mention() {
    let (before, _) = gold(&[ANN, ANN], &[]);
    let unmarked = Anchor::new(before.documents[0].text(), Span::new(1, 2));
    let (after, result) = gold(&[ANN, ANN], &[Decision::new("story", Action::Attribute, vec![unmarked])]);
    assert_eq!((entities(&after), codes(&result.warnings)), (entities(&before), vec![Code::StaleDecision]));
}
