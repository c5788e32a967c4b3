//! Versley 2008: the counts of table 2, and the link classes of table 1.

use corefkit::Measure;
use corefkit::Settings;
use corefkit::agreement::{AgreeOptions, ChiSquare, LinkType};
use corefkit::grammar::Language;
use proptest::prelude::*;

use crate::agreement::agree_labels;
use crate::support::*;

#[test]
fn table_2_gives_the_published_chi_squares() {
    let by_class = [[453, 58], [348, 47], [217, 42], [196, 47], [109, 22], [14, 5], [111, 19]];
    let by_number = [
        [156 + 38 + 12 + 31 + 29 + 16, 33 + 8 + 1 + 5 + 11 + 1],
        [297 + 310 + 204 + 165 + 80 + 14 + 95, 25 + 39 + 41 + 42 + 11 + 5 + 18],
    ];
    let test = |counts: &[[u32; 2]]| {
        ChiSquare::of(&counts.iter().map(|group| group.map(f64::from)).collect::<Vec<_>>()).unwrap()
    };
    let (class, number) = (test(&by_class), test(&by_number));
    assert_eq!(format!("{:.2} {:.2}", class.statistic, number.statistic), "20.77 4.76");
    assert!(class.degrees_of_freedom == 6 && class.p < 0.01 && class.has_small_counts);
    assert!(number.degrees_of_freedom == 1 && (0.01..0.05).contains(&number.p) && !number.has_small_counts);
}

#[test]
fn markables_fall_into_the_papers_link_types() {
    let first = marked(
        "[a Ida] , [a who] hurt [a herself] , saw [b a dog] ; [b the dog] bit [a her] and [a the girl] ran [c home]",
    );
    let second = marked(
        "[a Ida] , [a who] hurt herself , saw [b a dog] ; [d the dog] bit [b her] and [a the girl] ran [c home]",
    );
    let settings = with(|settings: &mut Settings| settings.language = Some(Language::English));
    let agreement = corefkit::agree(&[first, second], &settings, &AgreeOptions::default(), &()).unwrap();
    let counts = |kind: LinkType| {
        let links = agreement.pairs[0].link_types[kind as usize].1;
        [links.no_link, links.same_antecedent, links.only_first, links.only_second, links.different_antecedents]
    };
    assert_eq!(counts(LinkType::Anaphoric), [0, 0, 0, 0, 1]);
    assert_eq!(counts(LinkType::CorefNe), [1, 1, 0, 0, 0]);
    assert_eq!(counts(LinkType::CorefNonNe), [2, 0, 1, 0, 0]);
    assert_eq!(counts(LinkType::Reflexive), [0, 0, 1, 0, 0]);
    assert_eq!(counts(LinkType::Relative), [0, 1, 0, 0, 0]);
    let chance = (5.0 * 3.0 + 3.0 * 5.0) / 64.0;
    assert!(close(agreement.link_types[0].1.kappa.unwrap(), (5.0 / 8.0 - chance) / (1.0 - chance)));
    // Of the four linked full noun phrases, only "the dog" is disputed.
    let group = &agreement.by[0].groups[0];
    assert_eq!((group.total, group.disagreements), (4.0, 1.0));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn f_over_all_link_types_is_muc_f(sides in annotations(2, 0.8)) {
        let agreement = agree_labels(&sides, &Settings::default(), &AgreeOptions::default());
        let (all, types) = agreement.link_types.split_first().unwrap();
        prop_assert!(close(all.1.f1.unwrap_or(0.0), value(&score_labels(&sides[0], &sides[1], &Settings::default()), Measure::Muc)));
        prop_assert_eq!(all.1.markables, types.iter().map(|(_, links)| links.markables).sum::<usize>());
    }
}
