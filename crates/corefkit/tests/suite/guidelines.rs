//! The structure of Versley's examples 2 to 7, in other sentences.

use corefkit::adjudicate::AdjudicateOptions;
use corefkit::agreement::AgreeOptions;
use corefkit::disputes::{Guidelines, Outcome, Rule};
use corefkit::model::{Entity, Link, LinkKind, LinkTarget};
use corefkit::{Corpus, Input, Log, Settings};

use crate::adjudication::{named, settle};
use crate::support::*;

/// `marked`, with attributes for the mentions in text order, each written as `name=value;name=value`.
fn described(text: &str, attributes: &[&str], links: &[[u32; 2]]) -> Corpus {
    let plain = document("story", text);
    let mut draft = plain.without_entities();
    (draft.mentions, draft.entities) =
        (plain.mentions().clone(), vec![Entity::default(); plain.entities().len()].into());
    for (mention, written) in draft.mentions.iter_mut().zip(attributes) {
        let pairs = written.split(';').filter_map(|pair| pair.split_once('='));
        mention.detail_mut().attributes.extend(pairs.map(|(name, value)| (name.into(), value.into())));
    }
    let link = |&[source, target]: &[u32; 2]| Link {
        kind: LinkKind::Bridging,
        label: "part".into(),
        source: MentionId::new(source),
        target: LinkTarget::Mention(MentionId::new(target)),
    };
    draft.links = links.iter().map(link).collect();
    corpus([draft.finish(&mut Log::default()).unwrap()])
}

/// The rules' verdicts, and the gold with its number of alternative readings. Each reading fills the text's `?`s.
fn judged(
    text: &str,
    readings: &[&str],
    attributes: &[&str],
    links: &[[u32; 2]],
    rules: &str,
) -> (Vec<(Rule, Outcome)>, String, usize) {
    let fill =
        |reading: &&str| reading.chars().fold(text.to_owned(), |text, label| text.replacen('?', &label.to_string(), 1));
    verdicts(&named(readings.iter().map(|reading| described(&fill(reading), attributes, links))), rules)
}

fn verdicts(corpora: &[Corpus], rules: &str) -> (Vec<(Rule, Outcome)>, String, usize) {
    let guidelines = Guidelines::read(&Input::bytes("rules.toml", format!("version = 1\n{rules}"))).unwrap();
    let options = with(|options: &mut AgreeOptions| options.rules.guidelines = guidelines);
    let items = corefkit::agree(corpora, &Settings::default(), &options, &()).unwrap().items;
    let (gold, _) = settle(corpora, &AdjudicateOptions { rules: options.rules, ..Default::default() }, &[]);
    let alternatives = gold.documents[0].mentions().iter().map(|mention| mention.detail().alternatives.len()).sum();
    (items.iter().map(|item| (item.verdict.rule, item.verdict.outcome)).collect(), entities(&gold), alternatives)
}

#[test]
fn a_crowd_is_joined_only_if_one_extent_fits_all_its_mentions() {
    let text = "[a Angry farmers] blocked the road . [? The marchers] sang";
    let crowd = |second: &str| {
        let attributes =
            ["farmers, everyone present", second].map(|ways| format!("form=nominal;number=pl;precisifications={ways}"));
        judged(text, &["a", "b", "b", "b", "b"], &[&attributes[0], &attributes[1]], &[], "")
    };
    assert_eq!(
        crowd("singers,everyone present"),
        (vec![(Rule::Vague, Outcome::Decided)], "Angry farmers, The marchers".into(), 0)
    );
    for other in ["singers", ""] {
        assert_eq!(crowd(other), (vec![(Rule::Vague, Outcome::Labelled)], "Angry farmers; The marchers".into(), 0));
    }
}

#[test]
fn an_actor_and_a_role_blend_unless_there_are_two_actors() {
    let text = "[a The star] sails north . [? The captain] is stubborn . [? The understudy] waits";
    let types = ["type=actor", "type=role", "type=actor"];
    let joined = judged(text, &["ac", "bc", "bc"], &types, &[], "");
    assert_eq!(joined, (vec![(Rule::Blend, Outcome::Decided)], "The star, The captain; The understudy".into(), 0));
    assert_eq!(judged(text, &["ac", "bb", "bc"], &types, &[], "").0, [(Rule::Blend, Outcome::LeftOpen); 2]);
}

const JUSTIFIED: [(Rule, Outcome); 1] = [(Rule::Sloppiness, Outcome::Justified)];

#[test]
fn two_regions_are_justified_but_not_joined() {
    let text = "Aid for [a the delta] , a plan for [b the coast] , and roads in [? the area]";
    let rules = "[sloppiness]\ncoercions = [['fine', 'coarse']]\n\
        wholes = [{ name = 'the south', type = 'coarse', parts = ['the delta', 'The coast'] }]";
    let attributes = ["type=fine", "type=fine", "selects=coarse"];
    assert_eq!(
        judged(text, &["a", "b"], &attributes, &[], rules),
        (JUSTIFIED.into(), "the delta; the coast, the area".into(), 1)
    );
    let elsewhere = rules.replace("The coast", "the hills");
    assert_eq!(judged(text, &["a", "b"], &attributes, &[], &elsewhere).0, [(Rule::Sloppiness, Outcome::Labelled)]);
}

#[test]
fn a_speech_and_a_trial_are_justified_unless_one_needs_no_coercion() {
    let text = "[a The speech] came during [b the trial] . Decades after [? that] , a court opened";
    let rules = "[sloppiness]\ncoercions = [['event', 'era']]";
    let verdict = |second| judged(text, &["a", "b"], &["type=event;part_of=1946", second, "selects=era"], &[], rules).0;
    assert_eq!(verdict("type=event;part_of=1946"), JUSTIFIED);
    assert_eq!(verdict("type=era;part_of=1946"), [(Rule::Sloppiness, Outcome::Labelled)]);
}

const TRAIN: &str =
    "Couple [a the diesel] to [b the wagon] for [t a train] , move [? it] , then load [? it] with pears";
const COERCIONS: &str = "[sloppiness]\ncoercions = [['engine', 'train'], ['boxcar', 'train']]";

#[test]
fn a_train_is_justified_until_its_load_picks_the_wagon() {
    let train = |readings, first, second| {
        judged(
            TRAIN,
            readings,
            &["type=engine", "type=boxcar", "type=train", first, second],
            &[[0, 2], [1, 2]],
            COERCIONS,
        )
    };
    assert_eq!(train(&["ax", "bx"], "selects=train", "").0, JUSTIFIED);
    let (verdicts, gold, _) = train(&["aa", "aa", "aa", "bb"], "selects=train", "selects=boxcar");
    assert_eq!(gold, "the diesel; the wagon, it, it; a train", "{verdicts:?}");
    // Fixing a bomb to something selects no type.
    assert_eq!(
        train(&["ax", "bx"], "", ""),
        (vec![(Rule::Preference, Outcome::Preferred)], "the diesel; the wagon, it; a train; it".into(), 0)
    );
}

#[test]
fn the_governing_word_may_select_the_type() {
    let annotation = |entity| {
        read(conllu(&format!(
            "1 diesel NOUN _ 3 obl (e1-engine-1)\n2 wagon NOUN _ 3 obl (e2-boxcar-1)\n3 Send VERB _ 0 root _\n4 it PRON _ 3 obj ({entity}--1)"
        )))
    };
    let rules = format!(
        "{COERCIONS}\nselects = {{ send = 'train' }}\nwholes = [{{ name = 't', type = 'train', parts = ['diesel', 'wagon'] }}]"
    );
    assert_eq!(verdicts(&named(["e1", "e2"].map(annotation)), &rules).0, JUSTIFIED);
}

#[test]
fn a_plural_that_may_be_generic_stays_open() {
    let specific = described("[a Owls] hunt . [a Owls] called", &["", "number=pl;generic=no"], &[]);
    let generic = described("[a Owls] hunt . [b Owls] called", &["", "number=pl;generic=yes"], &[]);
    let corpora = named([vec![specific; 4], vec![generic]].concat());
    assert_eq!(verdicts(&corpora, "").0, [(Rule::Generic, Outcome::LeftOpen)]);
    assert_eq!(settle(&corpora, &Default::default(), &[]).1.open.len(), 1);
}

#[test]
fn a_named_annotator_may_be_preferred() {
    let gold = |rules| judged("[a Ann] met [b Bea] and [? she] waved", &["a", "b"], &[], &[], rules).1;
    assert_eq!(gold(""), "Ann; Bea, she");
    assert_eq!(gold("[preference]\norder = [{ annotator = 'A' }]"), "Ann, she; Bea");
}
