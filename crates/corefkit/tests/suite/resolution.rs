//! `resolve` and `audit`.

use corefkit::analysis::audit::{Audit, Damage, audit};
use corefkit::grammar::Language;
use corefkit::resolve::{Method, RULE, resolve};
use corefkit::settings::ZeroDivision;
use corefkit::{Code, Corpus, Measure, Settings};
use proptest::prelude::*;

use crate::support::*;

fn resolved(given: &Corpus, method: Method, seed: u64) -> Corpus {
    resolve(
        given,
        None,
        method,
        seed,
        &with(|settings: &mut Settings| settings.language = Some(Language::English)),
        &(),
    )
    .unwrap()
}

/// A `?` stands for the entity of a mention that opens, and a `!` for the closing bracket of a longer one.
const STORY: &str = "# speaker = Kim
    1 Ida PROPN Number=Sing 6 nsubj (?-person-1
    2 Berg PROPN Number=Sing 1 flat !
    3 the DET Definite=Def 4 det (?-person-2
    4 pilot NOUN Number=Sing 1 appos !
    5 is AUX _ 6 cop _
    6 mayor NOUN Number=Sing 0 root (?-person-1)

    # speaker = Kim
    1 I PRON Person=1|Number=Sing 2 nsubj (?-person-1)
    2 saw VERB _ 0 root _
    3 red ADJ _ 4 amod (?-object-2
    4 planes NOUN Number=Plur 2 obj !
    5 which PRON PronType=Rel 7 obj (?-object-1)
    6 Berg PROPN Number=Sing 7 nsubj (?-person-1)
    7 built VERB _ 4 acl:relcl _
    8 herself PRON Reflex=Yes|Number=Sing 7 obl (?-person-1)

    # speaker = Kim
    1 She PRON Person=3|Number=Sing 2 nsubj (?-person-1)
    2 sold VERB _ 0 root _
    3 me PRON Person=1|Number=Sing 2 iobj (?-person-1)
    4 the DET Definite=Def 5 det (?-object-2
    5 planes NOUN Number=Plur 2 obj !";

/// The story with its mentions in these entities.
fn story(entities: &[u32]) -> Corpus {
    let mut text = STORY.to_owned();
    for entity in entities {
        let (before, after) = text.split_once('?').unwrap();
        let closes_later = !after.lines().next().unwrap().ends_with(')');
        let after = if closes_later { after.replacen('!', &format!("e{entity})"), 1) } else { after.into() };
        text = format!("{before}e{entity}{after}");
    }
    read(conllu(&text))
}

#[test]
fn each_rule_links_its_mention_and_says_so() {
    let linked = resolved(&story(&[0; 11]), Method::Rules, 0);
    assert_eq!(
        entities(&linked),
        "Ida Berg, the pilot, mayor, Berg, herself, She; I, me; red planes, which, the planes"
    );
    let rules: Vec<&str> =
        linked.documents[0].mentions().iter().filter_map(|mention| mention.attribute(RULE)).collect();
    assert_eq!(rules, ["apposition", "copula", "relative", "name", "reflexive", "pronoun", "speaker", "head"]);
}

#[test]
fn plain_words_and_a_language_are_enough_for_some_rules() {
    let given = marked("[a Ida Berg] fed [b the cat] .\n[c I] saw [d the cat] , and [e Berg] saw [f me]");
    assert_eq!(entities(&resolved(&given, Method::Rules, 0)), "Ida Berg, Berg; the cat, the cat; I, me");
}

#[test]
fn the_baselines_are_the_papers() {
    let given = marked("[a Ida] fed [b the cat] and [a she] stroked [b it] and [b the beast]");
    let under = |method| entities(&resolved(&given, method, 0));
    assert_eq!(under(Method::Singletons), "Ida; the cat; she; it; the beast");
    assert_eq!(under(Method::OneEntity), "Ida, the cat, she, it, the beast");
    assert_eq!(under(Method::PronounsApart), "Ida; the cat, the beast; she, it");
    let random: std::collections::BTreeSet<_> =
        (0..9).map(|seed| entities(&resolved(&given, Method::Random, seed))).collect();
    assert!(random.len() > 2);
    for response in &random {
        // As in the input, the entities have 2 and 3 mentions.
        let sizes = response.split("; ").map(|entity| entity.split(", ").count());
        assert_eq!(sizes.product::<usize>(), 6);
    }
    assert_eq!(
        problem(resolve(&given, None, Method::PronounsApart, 0, &Settings::default(), &())).code,
        Code::MissingLayer
    );
}

fn audited(labels: &[Option<u32>]) -> Audit {
    audit(
        &corpus([labelled("a", labels)]),
        None,
        &with(|settings: &mut Settings| settings.zero_division = ZeroDivision::One),
        0,
        &(),
    )
    .unwrap()
}

#[test]
fn the_audit_of_example_2_has_the_papers_rows_2_and_3() {
    let audit = audited(&(0..10).map(|mention| Some(mention / 5)).collect::<Vec<_>>());
    let row = |name| {
        let (_, scores) = audit.responses.iter().find(|(other, _)| *other == name).unwrap();
        [Measure::Muc, Measure::Bcub, Measure::Kappa, Measure::Core, Measure::H]
            .map(|measure| (100.0 * scores[measure].value().unwrap()).round())
    };
    assert_eq!([row("no_resolution"), row("one_entity")], [[0., 33., 0., 0., 46.], [94., 67., 0., 62., 0.]]);
    let (_, muc) = audit.measures.iter().find(|(measure, _)| *measure == Measure::Muc).unwrap();
    assert!(muc.more_indulgent_than.contains(&Measure::Core) && muc.only_perfect_at_top && muc.floor == Some(0.0));
    assert_eq!(muc.rises_under, []);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_rules_ignore_the_inputs_entities(given in prop::collection::vec(0..5u32, 11)) {
        let mentions = |given: &[u32]| resolved(&story(given), Method::Rules, 0).documents[0].mentions().to_vec();
        prop_assert_eq!(mentions(&given), mentions(&[0; 11]));
    }

    #[test]
    fn damage_runs_from_the_key_to_a_crude_response(labels in annotations(1, 0.9)) {
        let audit = audited(&labels[0]);
        for (measure, behaviour) in &audit.measures {
            for (damage, crude) in [(Damage::RErrors, 1), (Damage::PErrors, 2)] {
                let (_, curve) = &behaviour.curves[damage as usize];
                prop_assert_eq!([curve[0], curve[10]], [behaviour.top, audit.responses[crude].1[*measure].value()]);
            }
            prop_assert!(*measure != Measure::Core || !behaviour.more_indulgent_than.contains(&Measure::Muc));
        }
    }
}
