//! Universal Anaphora's columns, with split antecedents, bridging and non-referring expressions.

use corefkit::settings::{Match, Metrics};
use corefkit::{Code, Corpus, Measure, Score, Scoring};

use crate::support::*;

/// From a word on each line, with its identity and bridging cells. `(1 a` opens markable a of entity 1.
fn file(short: &[(&str, &str, &str)]) -> String {
    let line = |(number, (word, identity, bridging)): (usize, &(&str, &str, &str))| {
        let identity = identity.replace('(', "(EntityID=").replace(' ', "|MarkableID=");
        let bridging = bridging.replace('(', "(MarkableID=").replace(' ', "|MentionAnchor=");
        format!("{}  {word}  _  _  _  _  _  _  _  _  {identity}  {bridging}  _  _  _\n", number + 1)
    };
    format!("# newdoc id = story\n{}", short.iter().enumerate().map(line).collect::<String>())
}

fn scored(key: &Corpus, response: &Corpus) -> Scoring {
    score_with(key, response, |settings| {
        settings.metrics = Metrics::All;
        settings.split_antecedents = true;
    })
}

#[test]
fn markables_nest_cross_and_come_in_parts() {
    let words = [
        ("a", "(1 a|Min=2", "_"),
        ("man", ")", "_"),
        ("came", "_", "_"),
        ("from", "(1 a", "_"),
        ("Rome", "(2 b)", "_"),
        ("city", ")", "_"),
    ];
    let key = read(file(&words));
    assert_eq!(entities(&key), "a man … from Rome city; Rome");
    let response = marked("a [x man] came from [y Rome] city");
    assert_eq!(value(&score_with(&key, &response, |settings| settings.matching = Match::Min), Measure::Mentions), 1.0);
    assert_eq!(
        entities(&read(file(&[("x", "(1 a", "_"), ("y", "(2 b", "_"), ("z", "a)", "_"), ("w", "b)", "_")]))),
        "x y z; y z w"
    );
    assert_eq!(refusal(file(&words[..5])), (Code::Bracket, 5));
}

#[test]
fn a_split_antecedent_counts_as_a_fraction_of_a_mention() {
    let side =
        |second: &str| read(file(&[("Al", "(1 a|ElementOf=3)", "_"), ("Bo", second, "_"), ("they", "(3 c)", "_")]));
    let key = side("(2 b|ElementOf=3)");
    let response = side("(2 b)");
    assert_eq!(value(&scored(&key, &key), Measure::Conll), 1.0);
    assert_eq!(value(&scored(&key, &key), Measure::Blanc), 1.0);
    // Half of the members are found, and all that are found are right.
    let scoring = scored(&key, &response);
    assert_eq!(parts(&scoring, Measure::Muc), [0.5, 1.0]);
    assert_eq!(parts(&scoring, Measure::Bcub), [(2.0 + 1.5 * 1.5 / 2.0) / 4.0, 1.0]);
    assert!(close(parts(&scoring, Measure::Ceafm)[0], (3.0 + 2.0 / 3.0) / 4.0));
    assert_eq!(value(&score(&key, &response), Measure::Bcub), 1.0);
}

#[test]
fn plurals_that_are_members_of_each_other_end() {
    let key = read(file(&[("we", "(1 a|ElementOf=2)", "_"), ("they", "(2 b|ElementOf=1)", "_")]));
    assert_eq!(value(&scored(&key, &key), Measure::Bcub), 1.0);
}

#[test]
fn bridging_has_three_levels_and_non_referring_is_no_entity() {
    let side = |bridge: &str, it: &str| {
        read(file(&[("house", "(1 a)", "_"), ("home", "(1 b)", "_"), ("door", "(2 c)", bridge), ("it", it, "_")]))
    };
    let scoring = scored(&side("(c a)", "(3-Pseudo d)"), &side("(c b)", "(3 d)"));
    let Score::Parts { whole, parts: levels } = &scoring.metrics[Measure::Bridging] else { panic!() };
    assert_eq!([whole.f1, levels[0].1.f1, levels[1].1.f1], [1.0, 1.0, 0.0]);
    assert_eq!([parts(&scoring, Measure::NonReferring), parts(&scoring, Measure::Mentions)], [[0.0, 0.0], [1.0, 0.75]]);
    assert_eq!(codes(&side("(c z)", "_").warnings), [Code::DanglingLink]);
}

#[test]
fn every_column_is_read_or_its_loss_is_told() {
    let corpus = read(
        "# newdoc id = story
1 Rain _ _ _ _ _ _ _ _ (EntityID=1|MarkableID=a) _ (EntityID=1-DD|MarkableID=dd_1 (MarkableID=a|Ref=weather) _ _
2 fell _ _ _ _ _ _ _ _ _ _ ) _ (MarkableID=dd_1|Entity_Type=event) x
3 That _ _ _ _ _ _ _ _ (EntityID=2|MarkableID=b|Min=9) _ (EntityID=1-DD|MarkableID=dd_2) _ _ _
",
    );
    assert_eq!(entities(&corpus), "Rain; That");
    assert_eq!(corpus.documents[0].mention(MentionId::new(0)).attribute("Ref"), Some("weather"));
    let messages: Vec<&str> = corpus.warnings.iter().map(|warning| warning.message.as_str()).collect();
    assert_eq!(
        messages,
        [
            "2 markables of discourse deixis left out",
            "1 cell after column 15 left out",
            "1 item about a markable that column 11 lacks left out",
            "1 minimal span outside the text left out",
        ]
    );
}
