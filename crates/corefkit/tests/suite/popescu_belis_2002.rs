//! Popescu-Belis 2002: tables 1 and 2, and propositions 1 to 6.

use corefkit::Measure::*;
use corefkit::align::{Alignment, align_tokens};
use corefkit::measure::Entropies;
use corefkit::settings::ZeroDivision;
use corefkit::table::Table;
use corefkit::{Log, Score, Settings};
use proptest::prelude::*;

use crate::naive;
use crate::support::*;

/// The mentions and pronouns of each entity of examples 4 to 6. The paper prints only their totals,
/// so these were fitted to its tables: of those rows, only MUC and kappa are independent checks.
const MUC_6_TEXT: [(usize, usize); 15] = [
    (46, 26),
    (34, 8),
    (28, 14),
    (6, 0),
    (5, 1),
    (5, 0),
    (4, 1),
    (4, 0),
    (3, 0),
    (2, 0),
    (2, 0),
    (2, 0),
    (2, 0),
    (2, 0),
    (2, 0),
];

fn of_sizes(sizes: impl IntoIterator<Item = usize>) -> Labels {
    (0..).zip(sizes).flat_map(|(entity, size)| vec![Some(entity); size]).collect()
}

pub fn examples() -> [(Labels, Labels); 6] {
    let (small, large) = (of_sizes([5, 5]), of_sizes(MUC_6_TEXT.map(|(size, _)| size)));
    let apart = |(entity, (size, pronouns))| [vec![Some(15); pronouns], vec![Some(entity); size - pronouns]].concat();
    [
        (of_sizes([2, 3, 7, 5]), [0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2].map(Some).into()),
        (small.clone(), of_sizes([1; 10])),
        (small, of_sizes([10])),
        (large.clone(), of_sizes([1; 147])),
        (large.clone(), of_sizes([147])),
        (large, (0..).zip(MUC_6_TEXT).flat_map(apart).collect()),
    ]
}

/// MRS, MPS, BRS, BPS, CRS, CPS, HRS, HPS.
const TABLE_1: [[i32; 8]; 6] = [
    [85, 79, 74, 49, 77, 50, 55, 37],
    [0, 100, 20, 100, 0, 100, 30, 100],
    [100, 89, 100, 50, 100, 44, 100, 0],
    [0, 100, 10, 100, 0, 100, 40, 100],
    [100, 90, 100, 19, 100, 31, 100, 0],
    [96, 97, 65, 79, 67, 82, 76, 81],
];

/// MUC, B³, kappa, C, H.
pub const TABLE_2: [[i32; 5]; 6] = [
    [81, 59, -18, 61, 44],
    [0, 33, 0, 0, 46],
    [94, 67, 0, 62, 0],
    [0, 19, 0, 0, 57],
    [95, 33, 0, 47, 0],
    [97, 71, 66, 73, 78],
];

#[test]
fn tables_1_and_2() {
    let settings = with(|settings: &mut Settings| settings.zero_division = ZeroDivision::One);
    let percent = |value: f64| (100.0 * value).round() as i32;
    for (row, (key, response)) in examples().iter().enumerate() {
        let scoring = score_labels(key, response, &settings);
        assert_eq!([Muc, Bcub, Core, H].map(|measure| parts(&scoring, measure).map(percent)).concat(), TABLE_1[row]);
        assert_eq!([Muc, Bcub, Kappa, Core, H].map(|measure| percent(value(&scoring, measure))), TABLE_2[row]);
    }
}

#[test]
fn adjusted_h_gives_the_crude_responses_nothing() {
    for (key, response) in &examples()[1..5] {
        assert!(close(value(&score_labels(key, response, &Settings::default()), HAdjusted), 0.0));
    }
}

fn table(sides: &[Labels]) -> Table {
    let documents = [labelled("a", &sides[0]), labelled("a", &sides[1])];
    let sides = align_tokens(&documents.each_ref(), &mut Log::default()).unwrap();
    Alignment::new(&sides[0], &sides[1], &Settings::default(), &()).unwrap().linking.table()
}

fn h(sides: &[Labels]) -> (f64, Entropies) {
    match score_labels(&sides[0], &sides[1], &Settings::default()).metrics[H] {
        Score::Information { f1, entropies, .. } => (f1, entropies.unwrap()),
        ref other => panic!("{other:?}"),
    }
}

/// Whether the table's columns, and so its rows, are proportional.
fn is_proportional(sides: &[Labels]) -> bool {
    let (key, response) = (naive::entities(&sides[0]), naive::entities(&sides[1]));
    key.iter().all(|k| response.iter().all(|r| (k & r).len() * sides[0].len() == k.len() * r.len()))
}

/// Partitions of the same mentions, with enough equal and independent ones to test both sides of an equivalence.
fn partitions() -> impl Strategy<Value = Vec<Labels>> {
    let grid = |(rows, columns, copies): (u32, u32, u32)| {
        let cells = 0..rows * columns * copies;
        vec![cells.clone().map(|at| Some(at % rows)).collect(), cells.map(|at| Some(at / rows % columns)).collect()]
    };
    let equal =
        |sides: Vec<Labels>| vec![sides[0].clone(), sides[0].iter().map(|label| label.map(|id| 9 - id)).collect()];
    prop_oneof![3 => annotations(2, 1.0), 1 => annotations(1, 1.0).prop_map(equal), 1 => (1..4u32, 1..4u32, 1..3u32).prop_map(grid)]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn proposition_1_bounds_the_projections(sides in partitions()) {
        let table = table(&sides);
        for side in [table.key(), table.response()] {
            for (entity, &size) in side.sizes().with_ids() {
                let pieces = side.overlaps().filter(|overlap| overlap.entity == entity).count();
                prop_assert!((1..=size as usize).contains(&pieces));
            }
        }
    }

    #[test]
    fn proposition_2_bounds_the_conditional_entropies(sides in partitions()) {
        let (_, bits) = h(&sides);
        prop_assert!((0.0..=bits.response + 1e-12).contains(&bits.response_given_key));
        prop_assert!((0.0..=bits.key + 1e-12).contains(&bits.key_given_response));
    }

    #[test]
    fn proposition_3_received_is_sent_less_lost_plus_added(sides in partitions()) {
        let (_, bits) = h(&sides);
        prop_assert!(close(bits.response, bits.key - bits.key_given_response + bits.response_given_key));
    }

    #[test]
    fn proposition_4_only_the_key_scores_1(sides in partitions()) {
        let (f1, bits) = h(&sides);
        let [key, response] = [0, 1].map(|side| naive::entities(&sides[side]));
        let are_equal = key.iter().all(|entity| response.contains(entity));
        prop_assert_eq!(f1 == 1.0, are_equal);
        prop_assert_eq!(bits.key_given_response == 0.0 && bits.response_given_key == 0.0, are_equal);
    }

    #[test]
    fn proposition_5_lists_what_scores_0(sides in partitions()) {
        let (f1, bits) = h(&sides);
        let listed = match (bits.key == 0.0, bits.response == 0.0) {
            (false, false) => is_proportional(&sides),
            (key_is_one, response_is_one) => key_is_one != response_is_one,
        };
        prop_assert_eq!(close(f1, 0.0), listed);
    }

    #[test]
    fn proposition_6_characterises_independence(sides in partitions()) {
        let (_, bits) = h(&sides);
        prop_assert_eq!(close(bits.key, bits.key_given_response), is_proportional(&sides));
        prop_assert_eq!(close(bits.response, bits.response_given_key), is_proportional(&sides));
        prop_assert_eq!(close(bits.mutual, 0.0), is_proportional(&sides));
    }
}
