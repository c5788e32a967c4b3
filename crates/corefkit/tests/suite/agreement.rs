//! Agreement among several annotators.

use corefkit::agreement::{AgreeOptions, Agreement, Chains, Distance};
use corefkit::disputes::{AlignedAnnotators, Coverage, DisputeKind, Markables, PairedAnnotators, Range};
use corefkit::settings::Mentions;
use corefkit::{Choice, Code, Corpus, Settings};
use proptest::prelude::*;

use crate::naive::Entity;
use crate::support::*;

pub fn named(corpora: impl IntoIterator<Item = Corpus>) -> Vec<Corpus> {
    corpora.into_iter().zip('A'..).map(|(corpus, name)| Corpus { name: name.into(), ..corpus }).collect()
}

pub fn agree_labels(sides: &[Labels], settings: &Settings, options: &AgreeOptions) -> Agreement {
    let corpora = named(sides.iter().map(|labels| corpus([labelled("a", labels)])));
    corefkit::agree(&corpora, settings, options, &()).unwrap()
}

fn agree_corpora(corpora: impl IntoIterator<Item = Corpus>) -> Agreement {
    corefkit::agree(&named(corpora), &Settings::default(), &AgreeOptions::default(), &()).unwrap()
}

/// Takes the steps one by one, as only then can there be a range or more markables.
pub fn agree_on(
    corpora: impl IntoIterator<Item = Corpus>,
    range: Option<Range>,
    markables: Option<Markables>,
) -> Agreement {
    let corpora = named(corpora);
    let settings = Settings::default();
    let mut paired = PairedAnnotators::new(&corpora, None, &settings).unwrap();
    if let Some(markables) = markables {
        paired.add_markables(markables, &()).unwrap();
    }
    let aligned = AlignedAnnotators::new(&paired, Coverage { range, ..Coverage::default() }, &()).unwrap();
    Agreement::measure(&aligned, &AgreeOptions::default(), &()).unwrap()
}

fn agree(texts: &[&str]) -> Agreement {
    agree_corpora(texts.iter().map(|text| marked(text)))
}

/// Alpha over every pair of values, as it is defined.
fn literal_alpha(sides: &[Labels], mentions: Mentions, distance: Distance, chains: Chains) -> Option<f64> {
    let is_linked = |side: &Labels, word: usize| {
        side[word].is_some() && side.iter().filter(|label| **label == side[word]).count() > 1
    };
    let is_unit = |&word: &usize| {
        sides.iter().filter(|side| side[word].is_some()).count() > 1
            || mentions == Mentions::All && sides.iter().any(|side| is_linked(side, word))
    };
    let units: Entity = (0..sides[0].len()).filter(is_unit).collect();
    let value = |side: &Labels, unit: usize| {
        let together = |&other: &usize| {
            if other == unit { chains == Chains::Inclusive } else { side[unit].is_some() && side[other] == side[unit] }
        };
        (side[unit].is_some() || mentions == Mentions::All)
            .then(|| units.iter().copied().filter(together).collect::<Entity>())
    };
    let apart = |x: &Entity, y: &Entity| {
        let (shared, all) = ((x & y).len() as f64, (x | y).len() as f64);
        let monotonicity = if x.is_subset(y) || y.is_subset(x) { 2.0 / 3.0 } else { shared.min(1.0) / 3.0 };
        1.0 - match distance {
            _ if x == y => 1.0,
            Distance::Masi => shared / all * monotonicity,
            Distance::Jaccard => shared / all,
            Distance::Dice => 2.0 * shared / (shared + all),
            Distance::Passonneau => monotonicity,
            Distance::Nominal => 0.0,
        }
    };
    let spread = |values: &[Entity]| {
        values.iter().flat_map(|x| values.iter().map(move |y| apart(x, y))).sum::<f64>() / (values.len() as f64 - 1.0)
    };
    let values: Vec<Vec<Entity>> =
        units.iter().map(|&unit| sides.iter().filter_map(|side| value(side, unit)).collect()).collect();
    let expected = spread(&values.concat());
    (expected > 0.0).then(|| 1.0 - values.iter().map(|values| spread(values)).sum::<f64>() / expected)
}

fn same(a: Option<f64>, b: Option<f64>) -> bool {
    close(a.unwrap_or(9.0), b.unwrap_or(9.0))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn alpha_equals_the_literal_one(sides in (2..5usize).prop_flat_map(|sides| annotations(sides, 0.7))) {
        for &mentions in Mentions::ALL {
            for (&distance, &chains) in Distance::ALL.iter().flat_map(|distance| Chains::ALL.iter().map(move |chains| (distance, chains))) {
                let options = AgreeOptions { distance, chains, ..AgreeOptions::default() };
                let agreement = agree_labels(&sides, &with(|settings: &mut Settings| settings.mentions = mentions), &options);
                prop_assert!(same(agreement.alpha.value, literal_alpha(&sides, mentions, distance, chains)), "{mentions} {distance} {chains}");
                for (left_out, annotator) in agreement.annotators.iter().enumerate().filter(|_| sides.len() > 2) {
                    let others = [&sides[..left_out], &sides[left_out + 1..]].concat();
                    prop_assert!(same(annotator.alpha_without, literal_alpha(&others, mentions, distance, chains)), "{mentions} {distance} {chains}");
                }
            }
        }
    }

    #[test]
    fn the_order_of_annotators_does_not_matter(sides in annotations(4, 0.8)) {
        let turned = [2, 0, 3, 1].map(|side| sides[side].clone());
        let [one, other] = [&sides[..], &turned].map(|sides| agree_labels(sides, &Settings::default(), &AgreeOptions::default()));
        let figures = |agreement: &Agreement| {
            let (links, cost) = (agreement.link_types[0].1, agreement.items.iter().map(|item| item.cost).sum());
            [agreement.alpha.value, agreement.means.mentions, agreement.means.conll, agreement.means.muc_shared, links.f1, links.kappa, Some(cost)]
        };
        prop_assert!(figures(&one).into_iter().zip(figures(&other)).all(|(a, b)| same(a, b)));
    }

    #[test]
    fn there_are_items_just_if_annotations_differ(sides in annotations(2, 0.9)) {
        let [first, second] = [0, 1].map(|side| crate::naive::entities(&sides[side]));
        let are_equal = first.len() == second.len() && first.iter().all(|entity| second.contains(entity));
        prop_assert_eq!(agree_labels(&sides, &Settings::default(), &AgreeOptions::default()).items.is_empty(), are_equal);
    }
}

fn kinds(agreement: &Agreement) -> Vec<(DisputeKind, &str)> {
    agreement.items.iter().map(|item| (item.kind, item.mention.text.as_str())).collect()
}

#[test]
fn two_fused_entities_are_one_item() {
    let apart = "[a x] [b y] ".repeat(10);
    let agreement = agree(&[&apart, &apart.replace('b', "a"), &apart]);
    assert_eq!(kinds(&agreement), [(DisputeKind::SplitOrMerged, "y")]);
    let readings: Vec<_> = agreement.items[0]
        .readings
        .iter()
        .map(|reading| (reading.annotators.concat(), reading.reading.as_str()))
        .collect();
    assert_eq!(
        readings,
        [("AC".into(), "an entity of its own: “y” (10 mentions)"), ("B".into(), "same as “x” (10 mentions)")]
    );
}

#[test]
fn each_kind_of_item_is_told_apart_and_the_costliest_come_first() {
    let agreement = agree(&[
        "[a Al] [a Al] [b Bo] [b Bo] [a he] [c the old mill] [d rain] [b one]",
        "[a Al] [a Al] [b Bo] [b Bo] [b he] the [c old mill] rain [e one]",
    ]);
    let expected = [
        (DisputeKind::DifferentAntecedent, "he"),
        (DisputeKind::NewOrOld, "one"),
        (DisputeKind::Boundary, "the old mill"),
        (DisputeKind::MarkedOrNot, "rain"),
    ];
    assert_eq!(kinds(&agreement), expected);
}

#[test]
fn annotators_may_have_done_different_documents() {
    let [one, two] = [("one", "[a Al] said [a he] [b left]"), ("two", "[a Bo] hurt [a himself] [b today]")]
        .map(|(name, text)| document(name, text));
    let blank = document("one", "Al said he left");
    let agreement = agree_corpora([corpus([one.clone(), two.clone()]), corpus([one]), corpus([two, blank])]);
    assert_eq!(
        agreement.pairs.iter().map(|pair| (pair.documents, pair.figures.conll)).collect::<Vec<_>>(),
        [(1, Some(1.0)), (1, Some(1.0)), (0, None)]
    );
    assert_eq!(
        (agreement.means.conll, agreement.alpha.interval, codes(&agreement.warnings)),
        (Some(1.0), Some([1.0; 2]), vec![Code::NoMentions])
    );
}

#[test]
fn range_limits_a_half_finished_document() {
    let done = "[a Al] and [b Bo] met\n".repeat(20);
    let sides = || [marked(&(done.clone() + &done)), marked(&(done.clone() + &"Al and Bo met\n".repeat(20)))];
    assert_eq!(codes(&agree_corpora(sides()).warnings), [Code::Unfinished]);
    for range in [Range::Done, Range::Words(5, 80)] {
        assert_eq!(agree_on(sides(), Some(range), None).means.conll, Some(1.0));
    }
}

#[test]
fn a_document_of_one_annotator_is_passed_over_even_if_it_was_not_left_out() {
    let lone = labelled("lone", &[Some(0), Some(0)]);
    let shared = labelled("shared", &[Some(0), Some(0), Some(1)]);
    let agreement = agree_on([corpus([lone, shared.clone()]), corpus([shared])], None, None);
    assert_eq!(agreement.documents.len(), 1);
    assert_eq!(agreement.documents[0].name, "shared");
}

#[test]
fn link_kappa_needs_the_unlinked_markables() {
    let parsed = |last: &str| {
        read(conllu(&format!(
            "1 Al PROPN _ 2 nsubj (e1--1)\n2 gave VERB _ 0 root _\n3 his PRON Poss=Yes 4 nmod (e1--1)\n4 dog NOUN _ 2 iobj _\n\
         5 a DET _ 6 det _\n6 bone NOUN _ 2 obj _\n7 himself PRON _ 2 obl {last}"
        )))
    };
    let links = |markables| agree_on([parsed("(e1--1)"), parsed("_")], None, markables).link_types[0].1;
    assert_eq!((links(None).markables, links(None).kappa), (3, None));
    assert_eq!((links(Some(Markables::Syntax)).markables, links(Some(Markables::Syntax)).kappa.is_some()), (5, true));
}

#[test]
fn shuffled_annotations_still_score_on_inclusive_chains() {
    let labels: Labels = (0..200).map(|word| Some(word % 50)).collect();
    let options = AgreeOptions { chains: Chains::Inclusive, distance: Distance::Passonneau, ..AgreeOptions::default() };
    let alpha = agree_labels(&[labels.clone(), labels], &Settings::default(), &options).alpha;
    assert!(alpha.value == Some(1.0) && alpha.shuffled.is_some_and(|shuffled| (0.2..0.5).contains(&shuffled)));
}
