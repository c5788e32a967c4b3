//! The learner, as an editor and `resolve` use it.

use corefkit::grammar::Language;
use corefkit::learn::{Edit, Learner, OpenText, Suggestion};
use corefkit::model::{Extent, Span};
use corefkit::resolve::{Method, resolve, resolve_learned};
use corefkit::{Code, Corpus, Document, Measure, Settings};
use proptest::prelude::*;

use crate::stories::*;
use crate::support::*;

fn at(node: u32) -> Extent {
    Span::at(node).into()
}

fn studied(corpus: &Corpus) -> Learner {
    let texts: Vec<OpenText> = corpus.documents.iter().map(|text| OpenText::new(text, None, None).unwrap()).collect();
    let mut learner = Learner::new(0);
    learner.study(&texts, &()).unwrap();
    learner
}

/// The share of mentions whose entity is suggested first, before it is learned.
fn replay(learner: &mut Learner, document: &Document) -> f64 {
    let mut text = OpenText::unmarked(document, None, None).unwrap();
    let chains = document.chains();
    let mut first = 0;
    for (id, mention) in document.mentions().with_ids() {
        let right = (chains[mention.entity][0] != id).then_some(mention.entity);
        first += u32::from(learner.rank(&text, &mention.extent).unwrap()[0].entity == right);
        learner.learn(&mut text, &Edit::Mark { extent: mention.extent.clone(), entity: mention.entity }).unwrap();
    }
    f64::from(first) / document.mentions().len() as f64
}

fn learned(input: &Corpus, training: &Corpus, seed: u64) -> Corpus {
    resolve_learned(input, None, training, seed, &Settings::default(), &()).unwrap()
}

fn as_singletons(given: &Corpus) -> Corpus {
    resolve(given, None, Method::Singletons, 0, &Settings::default(), &()).unwrap()
}

fn all_entities(resolved: &Corpus) -> Vec<Vec<EntityId>> {
    resolved.documents.iter().map(|text| text.mentions().iter().map(|mention| mention.entity).collect()).collect()
}

#[test]
fn edits_teach_a_language_from_nothing() {
    let mut learner = Learner::new(0);
    let shares: Vec<f64> = stories(0..12).documents.iter().map(|story| replay(&mut learner, story)).collect();
    let at_the_end = shares[8..].iter().sum::<f64>() / 4.0;
    assert!(at_the_end > 0.92 && at_the_end > shares[0] + 0.05, "{shares:?}");
}

#[test]
fn a_marked_mention_is_ranked_as_if_it_were_not() {
    let learner = studied(&stories(0..6));
    let story = story(20, 30);
    for mention in story.mentions() {
        let mut text = OpenText::new(&story, None, None).unwrap();
        let marked = learner.rank(&text, &mention.extent).unwrap();
        text.apply(&Edit::Unmark { extent: mention.extent.clone() }).unwrap();
        assert_eq!(learner.rank(&text, &mention.extent).unwrap(), marked);
    }
}

#[test]
fn an_entity_is_found_by_its_name_however_far_it_is() {
    let far: String = (0..300).map(|number| format!("[t{number} en bolle] sovet .\n")).collect();
    let story = document("far", &format!("[a Kirn] sovet .\n{far}Kirn tralet ."));
    let text = OpenText::new(&story, None, None).unwrap();
    let suggestions = studied(&stories(0..6)).rank(&text, &at(story.text().node_count() - 3)).unwrap();
    assert!(suggestions[..2].iter().any(|suggestion| suggestion.entity == Some(EntityId::new(0))));
    assert!(suggestions.len() < 40);
}

#[test]
fn proposals_come_from_the_marks_the_pronoun_list_and_the_parse() {
    let proposed = |learner: &Learner, document: &Document, language| -> Vec<String> {
        let text = OpenText::new(document, None, language).unwrap();
        let proposals = learner.propose(&text, Span::new(0, document.text().node_count()));
        proposals.iter().map(|proposal| document.text().quote(&proposal.extent)).collect()
    };
    let made_up = document("new", "[a Lamo] grunit en stolk .\nlu sovet .");
    assert_eq!(proposed(&studied(&stories(0..6)), &made_up, None), ["en stolk", "lu"]);
    assert!(proposed(&Learner::new(0), &made_up, None).is_empty());

    let english = document("plain", "Then she saw him .");
    assert_eq!(proposed(&Learner::new(0), &english, Some(Language::English)), ["she", "him"]);
    let parsed = read(conllu("1 The DET _ 2 det _\n2 ferry NOUN _ 3 nsubj _\n3 left VERB _ 0 root _"));
    assert_eq!(proposed(&Learner::new(0), &parsed.documents[0], None), ["The ferry"]);
}

#[test]
fn a_jump_ahead_does_not_spoil_the_proposals() {
    let story = story(3, 150);
    let mut text = OpenText::unmarked(&story, None, None).unwrap();
    let mut learner = Learner::new(0);
    let (first, rest) = story.mentions().split_at(150);
    for mention in rest.last().into_iter().chain(first) {
        learner.learn(&mut text, &Edit::Mark { extent: mention.extent.clone(), entity: mention.entity }).unwrap();
    }
    let proposals = learner.propose(&text, Span::new(0, story.text().node_count()));
    assert!(proposals.iter().all(|proposal| story.mention_with(&proposal.extent).is_some()), "{proposals:?}");
    assert_eq!(proposals.len(), rest.len() - 1);
}

#[test]
fn mentions_that_are_one_word_of_the_parse_stay_apart() {
    let annotated = document("story", "Da [a me] [b lo] ya");
    let parse = read(conllu("1 Damelo VERB _ 0 root _\n2 ya ADV _ 1 advmod _"));
    let mut text = OpenText::new(&annotated, Some(&parse.documents[0]), None).unwrap();
    text.apply(&Edit::Unmark { extent: at(1) }).unwrap();
    assert_eq!([1, 2].map(|node| text.entity_at(&at(node))), [None, Some(EntityId::new(1))]);

    let review =
        corefkit::review::review(&corpus([annotated.clone()]), Some(&parse), None, 0, &Settings::default(), &());
    assert_eq!(review.unwrap().findings.len(), 1);
}

#[test]
fn zeros_and_gaps_are_resolved_and_reviewed() {
    let mill = include_str!("../../../corefkit-cli/tests/released/0.2.0/sources/mill.conllu");
    let given = read(mill);
    let extents = |corpus: &Corpus| corpus.documents[0].mentions().map(|mention| mention.extent.clone());
    assert!(
        extents(&given).iter().any(Extent::is_discontinuous) && !given.documents[0].text().empty_nodes().is_empty()
    );
    assert_eq!(extents(&learned(&given, &stories(0..2), 0)), extents(&given));

    let review = corefkit::review::review(&given, None, None, 0, &Settings::default(), &()).unwrap();
    assert!(!review.findings.is_empty() && review.findings.iter().all(|finding| !finding.reason.contains('∅')));
}

#[test]
fn spans_outside_the_text_and_texts_without_words_are_refused() {
    let story = document("story", "[a Kirn] sovet .");
    let mut text = OpenText::new(&story, None, None).unwrap();
    let mut learner = Learner::new(0);
    assert!(complaint(learner.rank(&text, &at(3))).contains("has no words at 3..4"));
    assert!(learner.rank(&text, &Span::new(1, 1).into()).is_err());
    assert!(learner.learn(&mut text, &Edit::Mark { extent: at(7), entity: EntityId::new(0) }).is_err());
    assert_eq!(text.entity_at(&at(7)), None);
    assert!(learner.propose(&text, Span::new(5, 9)).is_empty());

    let wordless = corpus([labelled("a", &[Some(0), Some(0)])]);
    let refusal = problem(resolve_learned(&wordless, None, &stories(0..1), 0, &Settings::default(), &()));
    assert_eq!(refusal.code, Code::MissingLayer);
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let extent = (0..20u32, 1..4u32).prop_map(|(start, length)| Extent::from(Span::new(start, start + length)));
    let entity = (0..5u32).prop_map(EntityId::new);
    let edit = prop_oneof![
        4 => (extent.clone(), entity.clone()).prop_map(|(extent, entity)| Edit::Mark { extent, entity }),
        2 => extent.prop_map(|extent| Edit::Unmark { extent }),
        1 => (entity.clone(), entity).prop_map(|(from, into)| Edit::Merge { from, into }),
    ];
    prop::collection::vec(edit, 0..60)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn after_any_edits_the_text_agrees_with_a_plain_list(edits in edits()) {
        let story = story(1, 10);
        let mut text = OpenText::unmarked(&story, None, None).unwrap();
        let mut learner = Learner::new(0);
        let mut plain = std::collections::BTreeMap::new();
        for edit in edits {
            learner.learn(&mut text, &edit).unwrap();
            match edit {
                Edit::Mark { extent, entity } => _ = plain.insert(extent, entity),
                Edit::Unmark { extent } => _ = plain.remove(&extent),
                Edit::Merge { from, into } => {
                    for entity in plain.values_mut().filter(|entity| **entity == from) {
                        *entity = into;
                    }
                }
            }
        }
        for extent in (0..20).map(at) {
            prop_assert_eq!(text.entity_at(&extent), plain.get(&extent).copied());
            let suggestions = learner.rank(&text, &extent).unwrap();
            let others = plain.iter().filter(|(other, _)| **other != extent);
            let mut expected: Vec<_> = others.map(|(_, &entity)| Some(entity)).collect();
            expected.push(None);
            expected.sort();
            expected.dedup();
            let mut suggested: Vec<_> = suggestions.iter().map(|suggestion| suggestion.entity).collect();
            suggested.sort();
            prop_assert_eq!(suggested, expected);
            prop_assert!(suggestions.is_sorted_by(|a: &Suggestion, b| a.probability >= b.probability));
            prop_assert!((suggestions.iter().map(|suggestion| suggestion.probability).sum::<f32>() - 1.0).abs() < 1e-4);
        }
    }
}

#[test]
fn the_resolver_learns_what_the_rules_cannot_know() {
    let key = stories(20..24);
    let by_rules = resolve(&key, None, Method::Rules, 0, &Settings::default(), &()).unwrap();
    assert!(value(&score(&key, &by_rules), Measure::Muc) < 0.85);
    assert!(value(&score(&key, &learned(&key, &stories(0..30), 0)), Measure::Muc) > 0.93);
}

#[test]
fn the_resolver_ignores_the_inputs_entities_and_the_threads() {
    let key = stories(20..24);
    let training = stories(0..2);
    let on_one = on_threads(1, || all_entities(&learned(&key, &training, 5)));
    assert_eq!(on_one, on_threads(4, || all_entities(&learned(&as_singletons(&key), &training, 5))));
}

#[test]
fn a_text_without_mentions_gets_those_that_were_taught() {
    let key = stories(20..22);
    let plain = corpus(key.documents.iter().map(|story| changed(story, |draft| draft.mentions.as_mut_vec().clear())));
    let scoring = score(&key, &learned(&plain, &stories(0..30), 0));
    assert_eq!(parts(&scoring, Measure::Mentions), [1.0, 1.0]);
    assert!(value(&scoring, Measure::Muc) > 0.93);
}

#[test]
fn no_text_is_resolved_with_what_was_learned_from_it() {
    let input = stories(0..2);
    let mut training = stories(0..3);
    let resolved = learned(&input, &training, 0);
    assert_eq!(codes(&resolved.warnings), [Code::SharedText]);

    training.documents[0] = as_singletons(&input).documents.remove(0);
    let with_other_answers = all_entities(&learned(&input, &training, 0));
    assert_eq!(with_other_answers[0], all_entities(&resolved)[0]);
    assert_ne!(with_other_answers[1], all_entities(&resolved)[1]);
}

#[test]
fn an_excerpt_or_a_respelled_copy_is_noticed_but_a_stock_phrase_is_not() {
    let input = corpus([story(0, 300)]);
    let words = input.documents[0].text().content().to_lowercase();
    let overlaps = |text: &str| {
        let training = corpus([story(1, 40), document("other", &format!("[a Kirn] og [a ka] {text}"))]);
        codes(&learned(&input, &training, 0).warnings) == [Code::SharedText]
    };
    assert!(overlaps(&words));
    assert!(overlaps(&words[1000..1600]));
    assert!(!overlaps(&format!("{} {}", &words[..150], story(2, 100).text().content())));
}

#[test]
fn an_attribute_that_names_the_entity_is_no_class() {
    let with_ids = |given: &Corpus| {
        corpus(given.documents.iter().map(|story| {
            changed(story, |draft| {
                for mention in &mut draft.mentions {
                    let id = format!("E{}", mention.entity.number());
                    mention.detail_mut().attributes.push(("entity".into(), id));
                }
            })
        }))
    };
    let input = stories(20..23);
    let resolved = learned(&with_ids(&input), &with_ids(&stories(0..1)), 0);
    assert_eq!(all_entities(&resolved), all_entities(&learned(&input, &stories(0..1), 0)));
    assert_eq!(resolved.documents[0].mentions()[MentionId::new(0)].attribute("entity"), None);

    let by_rules =
        |given: &Corpus| all_entities(&resolve(given, None, Method::Rules, 0, &Settings::default(), &()).unwrap());
    assert_eq!(by_rules(&with_ids(&input)), by_rules(&input));
}

#[test]
fn a_document_without_mentions_among_others_gets_a_warning() {
    let input = corpus([story(20, 5), document("bare", "Kirn sovet .")]);
    assert_eq!(codes(&learned(&input, &stories(0..1), 0).warnings), [Code::NoMentions]);
}

#[test]
fn a_text_that_is_all_there_is_to_learn_from_is_halved() {
    let book = corpus([story(0, 400)]);
    let resolved = learned(&book, &book, 0);
    assert_eq!(codes(&resolved.warnings), [Code::SharedText]);
    assert!(value(&score(&book, &resolved), Measure::Muc) > 0.9);
}

#[test]
fn classes_that_the_input_lacks_are_not_learned() {
    let training = stories(0..3);
    let with_classes = corpus(training.documents.iter().map(|story| {
        changed(story, |draft| {
            for mention in &mut draft.mentions {
                let class = ["person", "place", "event"][mention.entity.index() % 3].to_string();
                mention.detail_mut().attributes.push(("class".into(), class));
            }
        })
    }));
    let input = stories(20..23);
    assert_eq!(all_entities(&learned(&input, &with_classes, 0)), all_entities(&learned(&input, &training, 0)));
}

#[test]
fn there_must_be_something_to_learn_from() {
    let input = stories(0..1);
    let settings = Settings::default();
    assert!(complaint(resolve(&input, None, Method::Learned, 0, &settings, &())).contains("annotated texts"));
    let unlinked = as_singletons(&stories(1..2));
    assert!(complaint(resolve_learned(&input, None, &unlinked, 0, &settings, &())).contains("no mention is linked"));
}
