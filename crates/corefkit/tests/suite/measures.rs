//! Each measure against its naive version, published values, and what must always hold.

use corefkit::Measure::{self, *};
use corefkit::Settings;
use corefkit::settings::{self, Scope};
use proptest::prelude::*;

use crate::naive::{self, Entity};
use crate::support::*;

fn letters(labels: &str) -> Labels {
    labels.chars().map(|label| label.to_digit(10)).collect()
}

/// Key {a b c} {d e f g} and response {a b} {c d} {f g h i}: Pradhan et al. 2014, and Moosavi and Strube 2016 for LEA.
#[test]
fn the_reference_scorers_worked_example() {
    let scoring = score_labels(&letters("0001111--"), &letters("0011-2222"), &Settings::default());
    for (measure, published) in
        [(Muc, [0.40, 0.40]), (Bcub, [0.42, 0.50]), (Ceafm, [0.57, 0.50]), (Ceafe, [0.65, 0.43]), (Lea, [0.24, 0.33])]
    {
        assert_eq!(parts(&scoring, measure).map(|value| (100.0 * value).round() / 100.0), published, "{measure}");
    }
    assert!(close(value(&scoring, Blanc), (4.0 / 17.0 + 0.5) / 2.0));
}

#[test]
fn kappa_is_not_clamped() {
    assert_eq!(value(&score_labels(&letters("0011"), &letters("0101"), &Settings::default()), Kappa), -2.0);
}

#[test]
fn blanc_leaves_out_a_class_that_the_key_lacks() {
    let blanc = |key, response| value(&score_labels(&letters(key), &letters(response), &Settings::default()), Blanc);
    assert_eq!([blanc("012", "001"), blanc("000", "001"), blanc("0", "0")], [0.8, 0.5, 0.0]);
}

#[test]
fn h_gives_no_credit_for_knowing_the_document() {
    let side = |labels| corpus((0..20).map(|number| labelled(&number.to_string(), &letters(labels))));
    assert!(close(value(&score(&side("0011"), &side("0101")), H), 0.0));
}

#[test]
fn junk_singletons_lower_h() {
    let key = letters("00110011----");
    let h = |response| value(&score_labels(&key, &letters(response), &Settings::default()), H);
    assert!(h("000101112345") < h("00010111----"));
}

type Recall = fn(&[Entity], &[Entity]) -> f64;

const NAIVE: [(Measure, Recall); 9] = [
    (Mentions, naive::mentions),
    (Muc, naive::muc),
    (Bcub, naive::bcub),
    (Ceafm, naive::ceafm),
    (Ceafe, naive::ceafe),
    (Lea, naive::lea),
    (Core, naive::core),
    (ExclusiveCore, naive::exclusive_core),
    (H, naive::h),
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn equal_their_naive_versions(sides in annotations(2, 0.8)) {
        let scoring = score_labels(&sides[0], &sides[1], &every_measure());
        let (key, response) = (naive::entities(&sides[0]), naive::entities(&sides[1]));
        for (measure, recall) in NAIVE {
            let [found_recall, found_precision] = parts(&scoring, measure);
            prop_assert!(close(found_recall, recall(&key, &response)), "{measure}");
            prop_assert!(close(found_precision, recall(&response, &key)), "{measure}");
        }
        prop_assert!(close(value(&scoring, Blanc), naive::blanc_f1(&key, &response)));
        prop_assert!(close(value(&scoring, HAdjusted), naive::h_adjusted(&key, &response)));
        prop_assert!(close(scoring.metrics[Kappa].value().unwrap_or(9.0), naive::kappa(&key, &response).unwrap_or(9.0)));
        prop_assert!(close(3.0 * value(&scoring, Conll), Measure::CONLL.iter().map(|&part| value(&scoring, part)).sum()));
    }

    #[test]
    fn core_never_exceeds_muc(sides in annotations(2, 0.8)) {
        let scoring = score_labels(&sides[0], &sides[1], &every_measure());
        for part in 0..2 {
            prop_assert!(parts(&scoring, ExclusiveCore)[part] <= parts(&scoring, Core)[part]);
            prop_assert!(parts(&scoring, Core)[part] <= parts(&scoring, Muc)[part]);
        }
    }

    #[test]
    fn swapping_the_sides_swaps_recall_and_precision(sides in annotations(2, 0.8)) {
        let [forth, back] = [[0, 1], [1, 0]].map(|[key, response]| score_labels(&sides[key], &sides[response], &every_measure()));
        let has_both_classes = |labels: &Labels| (2..labels.iter().flatten().count()).contains(&naive::entities(labels).len());
        for (measure, score) in forth.metrics.iter().filter(|&(measure, _)| measure != Blanc || sides.iter().all(has_both_classes)) {
            let other = &back.metrics[measure];
            prop_assert!(close(score.value().unwrap_or(9.0), other.value().unwrap_or(9.0)), "{measure}");
            if let (Some(ours), Some(theirs)) = (score.recall_and_precision(), other.recall_and_precision()) {
                prop_assert!(close(ours[0], theirs[1]) && close(ours[1], theirs[0]), "{measure}");
            }
        }
    }

    #[test]
    fn order_and_ids_do_not_matter(
        (sides, order) in annotations(2, 0.8).prop_flat_map(|sides| (Just(sides.clone()), Just((0..sides[0].len()).collect::<Vec<_>>()).prop_shuffle())),
        ids in Just((0..6).collect::<Vec<u32>>()).prop_shuffle(),
    ) {
        let scoring = score_labels(&sides[0], &sides[1], &every_measure());
        let renamed = |side: &Labels| -> Labels { side.iter().map(|label| label.map(|id| ids[id as usize])).collect() };
        prop_assert_eq!(&scoring.metrics, &score_labels(&renamed(&sides[0]), &renamed(&sides[1]), &every_measure()).metrics);
        let moved = |side: &Labels| -> Labels { order.iter().map(|&word| side[word]).collect() };
        for (measure, score) in score_labels(&moved(&sides[0]), &moved(&sides[1]), &every_measure()).metrics.iter() {
            prop_assert!(close(score.value().unwrap_or(9.0), scoring.metrics[measure].value().unwrap_or(9.0)), "{measure}");
        }
    }

    #[test]
    fn shared_mentions_are_scored_as_if_there_were_no_others(sides in annotations(2, 0.7)) {
        let shared = with(|settings: &mut Settings| settings.mentions = settings::Mentions::Shared);
        let cut = |own: usize| -> Labels { sides[own].iter().zip(&sides[1 - own]).map(|(own, other)| other.and(*own)).collect() };
        prop_assert_eq!(score_labels(&sides[0], &sides[1], &shared).metrics, score_labels(&cut(0), &cut(1), &Settings::default()).metrics);
    }

    #[test]
    fn corpus_scope_is_one_long_document(first in annotations(2, 0.8), second in annotations(2, 0.8), drop in any::<bool>()) {
        let text = |labels: &Labels| -> String { labels.iter().map(|label| label.map_or("w ".into(), |id| format!("[{id} w] "))).collect() };
        let side = |side: usize| corpus([document("a", &text(&first[side])), document("b", &text(&second[side]))]);
        let joined = |side: usize| [first[side].clone(), second[side].clone()].concat();
        let mut settings = Settings::default();
        settings.singletons = if drop { settings::Singletons::Drop } else { settings::Singletons::Keep };
        let long = score_labels(&joined(0), &joined(1), &settings);
        settings.scope = Scope::Corpus;
        prop_assert_eq!(corefkit::score(&side(0), &side(1), &settings, &()).unwrap().metrics, long.metrics);
    }
}
