//! `errors`: the kinds, and that every cost adds up to the measure it comes from.

use corefkit::align::{Alignment, align_tokens};
use corefkit::analysis::errors::{ErrorKind, Explanation, explain, fixed};
use corefkit::model::Span;
use corefkit::settings::Singletons;
use corefkit::{Choice, Corpus, Document, Log, Measure, Score, Settings};
use proptest::prelude::*;

use crate::support::{close, corpus, marked, score, score_with, seeded, value, with};

fn explained(key: &Corpus, response: &Corpus) -> Explanation {
    explain(key, response, &Settings::default(), &Default::default(), &()).unwrap()
}

/// Mentions of one or two words, so that some differ only in their spans. The first is on every side.
fn annotation() -> impl Strategy<Value = Corpus> {
    prop::collection::btree_map((1..9u32, 1..3u32), 0..4u32, 0..12).prop_map(|mut mentions| {
        mentions.insert((0, 1), 0);
        let spans = |entity| {
            let members = mentions.iter().filter(move |&(_, &label)| label == entity);
            members.map(|(&(start, length), _)| Span::new(start, start + length))
        };
        corpus([Document::from_spans("a", (0..4).map(spans), &mut Log::default()).unwrap()])
    })
}

#[test]
fn each_kind_is_found_alone_and_its_fix_gives_the_key() {
    let key = marked("[a Ann] fed [b the cat] , and [a she] and [b it] slept until [a her] [c bus] came");
    let responses = [
        "[a Ann] fed the [b cat] , and [a she] and [b it] slept until [a her] [c bus] came",
        "[a Ann] [a fed] [b the cat] , and [a she] and [b it] slept until [a her] [c bus] came",
        "[a Ann] fed [b the cat] , and she and [b it] slept until [a her] [c bus] came",
        "[a Ann] [d fed] [b the cat] , and [a she] and [b it] [d slept] until [a her] [c bus] came",
        "[a Ann] fed the cat , and [a she] and it slept until [a her] [c bus] came",
        "[a Ann] fed [a the cat] , and [a she] and [a it] slept until [a her] [c bus] came",
        "[a Ann] fed [b the cat] , and [d she] and [b it] slept until [d her] [c bus] came",
    ];
    for (&kind, response) in ErrorKind::ALL.iter().zip(responses.map(marked)) {
        let explanation = explained(&key, &response);
        assert_eq!(explanation.errors.iter().map(|error| error.kind).collect::<Vec<_>>(), [kind]);
        for (other, fix) in &explanation.kinds {
            for &(measure, gain) in &fix.gains {
                let lacking = 1.0 - value(&score(&key, &response), measure);
                assert!(close(gain.unwrap(), if *other == kind { lacking } else { 0.0 }), "{kind} {other} {measure}");
            }
        }
    }
}

#[test]
fn a_fix_that_leaves_a_singleton_is_scored_as_score_would() {
    let (key, response) = (marked("[a A] [a B] [b C] [b D] E"), marked("[a A] [a B] [b C] D [b E]"));
    let settings = with(|settings: &mut Settings| settings.singletons = Singletons::Drop);
    let explanation = explain(&key, &response, &settings, &Default::default(), &()).unwrap();
    let bcub =
        |response| value(&score_with(&key, response, |settings| settings.singletons = Singletons::Drop), Measure::Bcub);
    let gain = bcub(&marked("[a A] [a B] [b C] D E")) - bcub(&response);
    let (_, fix) = &explanation.kinds[ErrorKind::ExtraMention as usize];
    assert!(fix.gains.iter().any(|&(measure, found)| measure == Measure::Bcub && close(found.unwrap(), gain)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn costs_add_up_to_their_measures(key in annotation(), response in annotation()) {
        let (explanation, scores) = (explained(&key, &response), score(&key, &response).metrics);
        let (Score::Ratio(muc), Score::Ratio(bcub), Score::Ratio(mentions), Score::Information { entropies, .. }) =
            (&scores[Measure::Muc], &scores[Measure::Bcub], &scores[Measure::Mentions], &scores[Measure::H])
        else { unreachable!() };
        prop_assert_eq!(explanation.links.r_errors as f64, muc.recall_counts[1] - muc.recall_counts[0]);
        prop_assert_eq!(explanation.links.p_errors as f64, muc.precision_counts[1] - muc.precision_counts[0]);

        let (entropies, matched, document) = (entropies.unwrap(), mentions.recall_counts[0], &explanation.documents[0]);
        let sums = [
            explanation.bits,
            document.mentions.iter().filter_map(|mention| mention.bits).sum(),
            document.response_entities.iter().map(|entity| entity.bits).sum(),
        ];
        for bits in sums {
            prop_assert!(close(bits.lost, matched * entropies.key_given_response));
            prop_assert!(close(bits.added, matched * entropies.response_given_key));
        }
        prop_assert!(close(explanation.errors.iter().map(|error| error.recall_cost).sum(), 1.0 - bcub.recall));
        prop_assert!(close(explanation.errors.iter().map(|error| error.precision_cost).sum(), 1.0 - bcub.precision));
        for breakdown in &explanation.breakdowns {
            prop_assert_eq!(breakdown.rows.iter().map(|row| row.links.r_errors).sum::<usize>(), explanation.links.r_errors);
        }
    }

    #[test]
    fn all_fixes_give_the_key_and_none_the_response(key in annotation(), response in annotation()) {
        let sides = align_tokens(&[&key.documents[0], &response.documents[0]], &mut Log::default()).unwrap();
        let alignment = Alignment::new(&sides[0], &sides[1], &Settings::default(), &()).unwrap();
        let (all, none) = (fixed(&alignment, ErrorKind::ALL, &()).unwrap(), fixed(&alignment, &[], &()).unwrap());
        prop_assert_eq!(&all.response.entities, &alignment.linking.key.entities);
        let each_with_itself = all.key.entities.ids().map(|mention| corefkit::Both { key: mention, response: mention });
        prop_assert!(all.pairs.iter().copied().eq(each_with_itself));
        prop_assert_eq!(none.table().cells().len(), alignment.linking.table().cells().len());
        prop_assert_eq!(none.response.sizes.len(), alignment.linking.response.sizes.len());
    }
}
