//! `review`.

use corefkit::model::Extent;
use corefkit::review::{Action, Finding, FindingKind, Review, review};
use corefkit::{Code, Corpus, Settings};

use crate::stories::*;
use crate::support::*;

fn reviewed(input: &Corpus, training: Option<&Corpus>) -> Review {
    review(input, None, training, 0, &Settings::default(), &()).unwrap()
}

fn of_kind(text: &str, kind: FindingKind) -> Vec<Finding> {
    let mut findings = reviewed(&marked(text), None).findings;
    findings.retain(|finding| finding.kind == kind);
    findings
}

/// As in `Ida at 4: move Ida at 0`.
fn summaries(text: &str, kind: FindingKind) -> Vec<String> {
    let mut summaries = Vec::new();
    for Finding { mention, suggestion, .. } in of_kind(text, kind) {
        let target =
            suggestion.target.map_or(String::new(), |target| format!(" {} at {}", target.text, target.nodes[0]));
        summaries.push(format!("{} at {}: {}{target}", mention.text, mention.nodes[0], suggestion.action));
    }
    summaries
}

/// Stories in which a pronoun of the first is moved to another person, and one of the second is cut loose.
fn with_slips() -> (Corpus, [u32; 2]) {
    let mut input = stories(0..30);
    let mut places = [0; 2];
    for (index, story) in input.documents.iter_mut().take(2).enumerate() {
        let (id, slip) =
            story.mentions().with_ids().rfind(|(_, mention)| story.text().quote(&mention.extent) == "ka").unwrap();
        let wrong = story.mentions().iter().find(|mention| story.text().quote(&mention.extent) == "lu").unwrap().entity;
        places[index] = slip.extent.span().start;
        *story =
            changed(story, |draft| draft.mentions[id].entity = if index == 0 { wrong } else { draft.new_entity() });
    }
    (input, places)
}

#[test]
fn slips_come_first_with_the_fix_that_undoes_them() {
    let (input, places) = with_slips();
    let review = reviewed(&input, None);
    let mut first_two = review.findings[..2].to_vec();
    first_two.sort_by_key(|finding| finding.document.clone());
    for (seed, finding) in first_two.iter().enumerate() {
        let right = story(seed as u64, 40);
        let entity_at = |span| right.mention(right.mention_with(&Extent::from(span)).unwrap()).entity;
        assert_eq!((finding.document.clone(), finding.mention.nodes[0]), (format!("story{seed}"), places[seed]));
        assert_eq!(finding.suggestion.action, Action::Move);
        assert_eq!(entity_at(finding.suggestion.target.as_ref().unwrap().span()), entity_at(finding.mention.span()));
    }
    assert_eq!(first_two[1].kind, FindingKind::MissingLink);
    assert!(review.findings.is_sorted_by(|a, b| a.doubt >= b.doubt));
    assert!(review.findings.len() * 10 >= review.mentions);
}

#[test]
fn far_fetched_links_do_not_vouch_for_each_other() {
    let sentence = |number: usize| {
        let entity = if number % 10 == 9 && number > 100 { number - 98 } else { number };
        format!("[e{entity} en ting{number}] sovet .\n")
    };
    let review = reviewed(&marked(&(0..400).map(sentence).collect::<String>()), None);
    let is_linked = |finding: &Finding| finding.kind == FindingKind::DoubtfulLink && finding.doubt > 0.5;
    assert!(review.findings[..20].iter().all(is_linked), "{:?}", &review.findings[..20]);
}

#[test]
fn the_result_does_not_depend_on_threads() {
    let (input, _) = with_slips();
    let training = stories(20..22);
    let json = || serde_json::to_string(&reviewed(&input, Some(&training))).unwrap();
    assert_eq!(on_threads(1, json), on_threads(4, json));
}

#[test]
fn training_lets_a_short_text_be_judged() {
    let input = marked("[a Kirn] sovet .\n[b Lamo] tralet .\n[b lu] grunit .\n[a ka] fallot .\n[a lu] sovet .");
    let first = &reviewed(&input, Some(&stories(0..12))).findings[0];
    assert_eq!(first.mention.nodes, [12, 12]);
    assert_eq!(first.suggestion.description, "Link it to “lu” at word 7, a mention of “Lamo”.");
}

#[test]
fn a_copy_among_the_training_texts_does_not_vouch() {
    let (input, _) = with_slips();
    let with_copy = reviewed(&input, Some(&input));
    assert_eq!(codes(&with_copy.warnings), [Code::SharedText]);
    let doubts = |review: &Review| review.findings.iter().map(|finding| finding.doubt).collect::<Vec<_>>();
    assert_eq!(doubts(&with_copy), doubts(&reviewed(&input, None)));
}

#[test]
fn a_name_or_date_in_two_entities_is_found() {
    let alone = "We met [a Ida] . Then [a Ida] flew , and [b Ida] landed .";
    assert_eq!(summaries(alone, FindingKind::SameName), ["Ida at 9: move Ida at 5"]);
    let two_chains = "We met [a Ida] , and [a she] and [a her] dog . Later [b Ida] said [b she] left .";
    assert_eq!(summaries(two_chains, FindingKind::SameName), ["Ida at 11: merge Ida at 2"]);
    let stray = "We met [a Ida] and [a Ida] . Then [b the dog] saw [b the dog] , and [b Ida] left .";
    assert_eq!(summaries(stray, FindingKind::SameName), ["Ida at 14: move Ida at 4"]);
    let dates = "It sank in [a 1987] , on [b 8 May] . In [c 1987] , on [d 8 May] , [e 3 men] saw [f 3 men] .";
    assert_eq!(summaries(dates, FindingKind::SameName), ["1987 at 10: move 1987 at 3", "8 May at 13: move 8 May at 6"]);
    assert!(
        of_kind("[a The man] met [b the man] .\n[c He] saw [d him] .\n[e He] left .", FindingKind::SameName).is_empty()
    );
}

#[test]
fn pronouns_clash_by_gender_or_number_unless_the_annotation_often_joins_them() {
    let text = "Then [a Ida] said [a she] would come if [a she] could , but [a he] stayed .";
    let [finding] = &of_kind(text, FindingKind::ClashingPronouns)[..] else { panic!() };
    assert_eq!(
        finding.reason,
        "It is linked to “Ida”, which is called “she” twice elsewhere. That differs from “he” in gender."
    );
    assert_eq!(of_kind("Alors [a elle] dit qu' [a elles] partent .", FindingKind::ClashingPronouns).len(), 1);
    assert!(of_kind("Then [a I] said , and [a she] said .", FindingKind::ClashingPronouns).is_empty());

    let outvoted = "So [a its] he said , [a he] lost [a his] hat , which hurt [a him] .";
    let accused: Vec<String> =
        of_kind(outvoted, FindingKind::ClashingPronouns).into_iter().map(|found| found.mention.text).collect();
    assert_eq!(accused, ["its"]);

    let firm = |name| format!("So [{name} it] grew , and [{name} they] hired .\n");
    assert_eq!(of_kind(&firm("a"), FindingKind::ClashingPronouns).len(), 1);
    assert!(of_kind(&["a", "b", "c"].map(firm).concat(), FindingKind::ClashingPronouns).is_empty());
}

#[test]
fn a_clash_is_found_in_a_language_without_a_list() {
    let pairs = |number| format!("[k{number} ka] så [k{number} kan] , og [l{number} lu] så [l{number} lun] .\n");
    let text = (0..30).map(pairs).collect::<String>() + "[l29 ka] sov .";
    assert_eq!(of_kind(&text, FindingKind::ClashingPronouns).len(), 1);
}

#[test]
fn an_unmarked_occurrence_is_found_unless_it_is_part_of_another_phrase() {
    let text = "We met [a Berg] , and [a Berg] met [b Ida Berg] .\nThen Berg left , and the sun rose over [c Rose] .";
    let [finding] = &of_kind(text, FindingKind::Unmarked)[..] else { panic!() };
    assert_eq!((finding.mention.nodes, finding.suggestion.action), ([11, 11], Action::Mark));
    assert_eq!(finding.reason, "“Berg” is marked twice elsewhere, but not here.");
    assert!(of_kind("So [a it] fell , and it rained , and it snowed .", FindingKind::Unmarked).is_empty());
}

#[test]
fn text_that_the_annotation_has_not_reached_is_not_unmarked() {
    let rest = "and so on .\n".repeat(30);
    assert!(of_kind(&format!("We met [a Ida] and [a Ida] .\n{rest}Then Ida left ."), FindingKind::Unmarked).is_empty());
}

#[test]
fn the_rarer_boundary_is_found() {
    let short = "We met [a Mr Berg] .\nThen [a Mr Berg] left .\nBut Mr [a Berg] came back .";
    assert_eq!(summaries(short, FindingKind::Boundary), ["Berg at 12: resize Mr Berg at 11"]);
    let long = "Oh [a Ida] , come .\nNo [a Ida] , stay .\nWell [a Ida ,] go .";
    assert_eq!(summaries(long, FindingKind::Boundary), ["Ida , at 11: resize Ida at 11"]);
    let first_name = "We met [a Ida Berg] .\nThen [a Ida Berg] left .\nBut [a Ida] Berg came back .";
    assert_eq!(summaries(first_name, FindingKind::Boundary), ["Ida at 11: resize Ida Berg at 11"]);
    let stray = "We met [a Ida Berg] .\nThen [a Ida Berg] left .\nBut [a Ida Berg came] back to [a poor Ida Berg] .";
    assert_eq!(summaries(stray, FindingKind::Boundary), ["Ida Berg came at 11: resize Ida Berg at 11"]);
    let part = "So one of [a them] left , one of [a them] stayed , and [b one of them] sang .";
    assert!(of_kind(part, FindingKind::Boundary).is_empty());
    assert!(of_kind("So [b [a her] boat] sank , and [a her] boat rose .", FindingKind::Boundary).is_empty());
}

#[test]
fn ambiguous_and_non_referring_mentions_are_left_alone() {
    let text = document("story", "So [a it] fell , [a it] broke , [b it] rained . Then [c Ida] met [d Ida] .");
    let input = corpus([changed(&text, |draft| {
        draft.mentions[MentionId::new(2)].detail_mut().non_referring = true;
        draft.mentions[MentionId::new(4)].detail_mut().alternatives.push(EntityId::new(2));
    })]);
    let review = reviewed(&input, None);
    let is_either = |finding: &Finding| [7, 13].contains(&finding.mention.nodes[0]);
    assert!(!review.findings.iter().any(is_either), "{review:?}");
    assert!(reviewed(&corpus([text]), None).findings.iter().any(is_either));
}

#[test]
fn findings_are_in_the_inputs_words_when_a_parse_has_others() {
    let input = marked("New-York met [a Ida] , and [b Ida] left");
    let parse = read(conllu(
        "1 New PROPN _ 3 compound _\n2 - PUNCT _ 3 punct _\n3 York PROPN _ 4 nsubj _\n4 met VERB _ 0 root _
         5 Ida PROPN _ 4 obj _\n6 , PUNCT _ 9 punct _\n7 and CCONJ _ 9 cc _
         8 Ida PROPN _ 9 nsubj _\n9 left VERB _ 4 conj _",
    ));
    let first = &review(&input, Some(&parse), None, 0, &Settings::default(), &()).unwrap().findings[0];
    assert_eq!((first.kind, first.mention.nodes), (FindingKind::SameName, [5, 5]));
    assert_eq!(first.suggestion.target.as_ref().unwrap().nodes, [2, 2]);
}

#[test]
fn an_input_without_mentions_is_refused_and_one_mention_has_no_rival() {
    assert_eq!(problem(review(&marked("Ida left"), None, None, 0, &Settings::default(), &())).code, Code::NoMentions);
    assert!(reviewed(&marked("[a Ida] left"), None).findings.is_empty());
}
