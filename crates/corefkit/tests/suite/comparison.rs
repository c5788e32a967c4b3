//! Several systems on one key.

use corefkit::align::GrammarOptions;
use corefkit::analysis::compare::{CompareOptions, Comparison, Difference, Resampling, Treatment};
use corefkit::settings::Scope;
use corefkit::{Code, Corpus, Measure, ScoredCorpus, Settings};
use corefkit_report::Report;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::*;

/// Documents of twelve mentions in three entities, with a share of `noise` put anywhere.
fn system(documents: usize, noise: f64, seed: u64) -> Corpus {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut label = |word: u32| Some(if random.random_bool(noise) { random.random_range(0..5) } else { word % 3 });
    let document =
        |at| labelled(&format!("{}{at}", ["news", "talk", "talk"][at % 3]), &Vec::from_iter((0..12).map(&mut label)));
    Corpus { name: format!("s{seed}"), ..corpus((0..documents).map(document)) }
}

fn resampling(resamples: usize) -> CompareOptions {
    CompareOptions { resamples, ..CompareOptions::default() }
}

fn compare(responses: &[Corpus], options: &CompareOptions) -> Comparison {
    let key = system(responses[0].documents.len(), 0.0, 0);
    corefkit::compare(&key, responses, &Settings::default(), options, &()).unwrap()
}

fn conll(comparison: &Comparison, pair: usize) -> Difference {
    comparison.comparisons[pair].metrics.iter().find(|(measure, _)| *measure == Measure::Conll).unwrap().1
}

#[test]
fn identical_systems_give_p_of_one_whatever_the_order_of_their_documents() {
    for documents in [4, 70] {
        let mut responses = [system(documents, 0.3, 1), system(documents, 0.3, 1)];
        responses[1].documents.reverse();
        let comparison = compare(&responses, &resampling(100));
        let pair = &comparison.comparisons[0];
        assert!(pair.metrics.iter().all(|(_, own)| own.p == Some(1.0) && own.interval == Some([0.0; 2])));
        assert_eq!((&pair.concurrence.ahead, pair.contrast.only_right), (&None, [0, 0]));
        assert_eq!(codes(&comparison.warnings).contains(&Code::FewDocuments), documents < 10);
    }
}

#[test]
fn equal_systems_differ_one_time_in_twenty() {
    let trial = |seed: u64| {
        let options = CompareOptions { seed, ..resampling(99) };
        conll(&compare(&[system(12, 0.3, 2 * seed), system(12, 0.3, 2 * seed + 1)], &options), 0).p.unwrap()
    };
    let significant = (0..300).filter(|&seed| trial(seed) <= 0.05).count();
    assert!((7..=24).contains(&significant), "{significant} of 300");
}

#[test]
fn enumeration_equals_scoring_every_swap() {
    let (key, responses) = (system(5, 0.0, 0), [system(5, 0.2, 1), system(5, 0.4, 2)]);
    let swapped = |swap: usize| {
        [0, 1].map(|own| score(&key, &corpus((0..5).map(|at| responses[own ^ (swap >> at & 1)].documents[at].clone()))))
    };
    let (scorings, comparison) = (Vec::from_iter((0..32).map(swapped)), compare(&responses, &resampling(32)));
    assert_eq!(comparison.resampling, Resampling::Done { resamples: 32, swaps: 32, exact: true });
    for &(measure, difference) in &comparison.comparisons[0].metrics {
        let gaps = Vec::from_iter(scorings.iter().map(|[a, b]| (value(a, measure) - value(b, measure)).abs()));
        let extreme = gaps.iter().filter(|&&gap| gap >= gaps[0] - 1e-9).count();
        assert_eq!(difference.p, Some(extreme as f64 / 32.0), "{measure}");
    }
}

#[test]
fn holm_corrects_over_the_pairs() {
    // Only no swap and the full swap reach a difference that all 6 documents share: p is 2/64.
    let comparison = compare(&[system(6, 0.0, 1), system(6, 0.0, 2), system(6, 1.0, 3)], &resampling(64));
    let tests = [0, 1, 2].map(|pair| conll(&comparison, pair)).map(|own| (own.p.unwrap(), own.p_holm.unwrap()));
    assert_eq!(tests, [(1.0, 1.0), (0.03125, 0.09375), (0.03125, 0.09375)]);
}

#[test]
fn scores_are_those_of_score_and_lie_in_their_intervals() {
    let (key, mut responses) = (system(20, 0.0, 0), [system(20, 0.1, 1), system(20, 0.6, 2)]);
    responses[1].documents.remove(3);
    let comparison = compare(&responses, &resampling(499));
    for (system, response) in comparison.systems.iter().zip(&responses) {
        let scoring = score(&key, response);
        for (measure, estimate) in &system.metrics {
            let [low, high] = estimate.interval.unwrap();
            assert_eq!(estimate.score, scoring.metrics[*measure]);
            assert!((low..=high).contains(&value(&scoring, *measure)), "{measure}");
        }
    }
    assert_eq!((conll(&comparison, 0).p, conll(&comparison, 0).p_holm), (Some(1.0 / 500.0), None));
    assert!(comparison.warnings[0].message.starts_with("s2: "));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let responses = [system(15, 0.3, 1), system(15, 0.4, 2)];
    let json = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        serde_json::to_string(&pool.install(|| compare(&responses, &resampling(800)))).unwrap()
    };
    assert_eq!(json(1), json(3));
}

#[test]
fn one_document_or_corpus_scope_gives_no_p_and_says_why() {
    let text = |marked| corpus(["one", "two"].map(|name| document(name, marked)));
    let responses = [text("[a Al] [a he] [b Bo]"), text("[a Al] [b he] [b Bo]")];
    let settings = with(|settings: &mut Settings| settings.scope = Scope::Corpus);
    let across = corefkit::compare(&responses[0], &responses, &settings, &resampling(9), &()).unwrap();
    let single = compare(&[system(1, 0.2, 1), system(1, 0.5, 2)], &resampling(9));
    for (comparison, why) in [(across, "option `scope = corpus`"), (single, "only one")] {
        let Difference { difference, interval, p, .. } = conll(&comparison, 0);
        assert!(difference.is_some() && interval.is_none() && p.is_none());
        assert!(comparison.systems[0].metrics.iter().all(|(_, estimate)| estimate.interval.is_none()));
        assert!(comparison.page(0).terminal(false).replace('\n', " ").contains(why));
    }
}

#[test]
fn dissenting_measures_and_contested_mentions_are_named() {
    let key = marked("[a Al] [a he] [b Bo] [b she] [c Cy] [d Di] it");
    let responses = [
        Corpus { name: "lumps".into(), ..marked("[a Al] [a he] [a Bo] [a she] [a Cy] [a Di] [a it]") },
        Corpus { name: "splits".into(), ..marked("[a Al] [b he] [c Bo] [d she] [e Cy] [f Di] it") },
    ];
    let comparison = corefkit::compare(&key, &responses, &Settings::default(), &resampling(9), &()).unwrap();
    let (concurrence, contrast) = (&comparison.comparisons[0].concurrence, &comparison.comparisons[0].contrast);
    assert_eq!((concurrence.concur, concurrence.ahead.as_deref()), (false, Some("splits")));
    assert!(concurrence.dissenting.contains(&Measure::Muc) && concurrence.agreeing.contains(&Measure::Bcub));
    assert_eq!((contrast.only_right, contrast.both_wrong), ([2, 4], 0));
    let words = Vec::from_iter(contrast.mentions.iter().map(|contested| contested.mention.text.as_str()));
    assert_eq!(words, ["he", "Bo", "she", "Cy", "Di", "it"]);
    assert!(matches!(contrast.mentions[5].systems, [Treatment::Linked(_), Treatment::Absent]));
}

#[test]
fn groups_are_scored_apart_and_averaged() {
    let (key, responses) = (system(12, 0.0, 0), [system(12, 0.3, 1)]);
    let grouping = |pattern: &str| {
        let mut options = resampling(9);
        options.groups.group = Some(pattern.into());
        corefkit::compare(&key, &responses, &Settings::default(), &options, &())
    };
    let alone = |genre: &str| {
        let part =
            |all: &Corpus| corpus(all.documents.iter().filter(|own| own.name.plain().starts_with(genre)).cloned());
        value(&score(&part(&key), &part(&responses[0])), Measure::Conll)
    };
    let grouped = grouping(r"([a-z]+)\d").unwrap().systems.remove(0).groups.unwrap();
    assert_eq!(
        Vec::from_iter(grouped.groups.iter().map(|own| (&*own.name, own.documents))),
        [("news", 4), ("talk", 8)]
    );
    let mean = grouped.macro_average.iter().find(|(measure, _)| *measure == Measure::Conll).unwrap().1;
    assert!(close(mean.unwrap(), (alone("news") + alone("talk")) / 2.0));
    assert_eq!(codes(&grouping("news").unwrap().warnings), [Code::Ungrouped]);
    assert_eq!([problem(grouping("(")).code, problem(grouping("web")).code], [Code::Usage; 2]);
}

#[test]
fn systems_need_equal_settings_and_the_same_parse() {
    let key = marked("[a Ann] said [a she] left");
    let parse = read(conllu(
        "1 Ann PROPN _ 2 nsubj _
         2 said VERB _ 0 root _
         3 she PRON _ 4 nsubj _
         4 left VERB _ 2 ccomp _",
    ));
    let settings = Settings::default();
    let is_comparable = |other_settings: &Settings, parse: Option<&Corpus>| {
        let grammar = GrammarOptions { parse, needs_profiles: false };
        let systems = [
            ScoredCorpus::new(&key, &key, GrammarOptions::default(), &settings, &()).unwrap(),
            ScoredCorpus::new(&key, &key, grammar, other_settings, &()).unwrap(),
        ];
        Comparison::new(&systems, &resampling(100), &()).is_ok()
    };
    assert!(is_comparable(&settings.clone(), None));
    assert!(!is_comparable(&with(|settings: &mut Settings| settings.repair = true), None));
    assert!(!is_comparable(&settings, Some(&parse)));
}
