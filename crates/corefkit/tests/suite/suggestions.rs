//! What a person adds in annotating: the names of entities, notes, and the marks of accepted suggestions.

use corefkit::model::Mention;
use corefkit::write::{OutputFormat, write};
use corefkit::{Corpus, Settings};
use corefkit_report::{Report, Style};
use serde_json::json;

use crate::adjudication::{named, settle};
use crate::support::*;
use crate::writing::{edited, written};

const STORY: &str = "[a Ann] met [b Bea] and [a she] saw [b her]";

/// The story, with a value of the attribute `name` on each of its first mentions.
fn with_attribute(name: &str, values: &[&str]) -> Corpus {
    edited(&marked(STORY), |draft| {
        for (mention, &value) in draft.mentions.iter_mut().zip(values) {
            mention.detail_mut().attributes.push((name.into(), value.into()));
        }
    })
}

fn with_name() -> Corpus {
    edited(&marked(STORY), |draft| draft.entities[EntityId::new(0)].name = Some("Ann Lee".into()))
}

fn first_name(corpus: &Corpus) -> Option<&str> {
    corpus.documents[0].entities()[EntityId::new(0)].name.as_deref()
}

fn agree(corpora: [Corpus; 2]) -> corefkit::agreement::Agreement {
    corefkit::agree(&named(corpora), &Settings::default(), &Default::default(), &()).unwrap()
}

fn gold(corpora: impl IntoIterator<Item = Corpus>) -> Corpus {
    settle(&named(corpora), &Default::default(), &[]).0
}

#[test]
fn jsonlines_and_the_gold_keep_a_name_and_other_formats_count_it() {
    let (text, loss) = written(&with_name(), OutputFormat::Jsonl);
    assert_eq!((first_name(&read(text)), loss.as_str()), (Some("Ann Lee"), ""));
    assert_eq!(first_name(&gold([marked(STORY), with_name()])), Some("Ann Lee"));
    for format in [OutputFormat::Conll, OutputFormat::Conllu, OutputFormat::Webanno, OutputFormat::Brat] {
        let (_, loss) = write(&with_name(), format, &()).unwrap();
        assert!(loss.unwrap().warning.message.ends_with(": 1 entity name left out"));
    }
}

#[test]
fn agree_counts_what_was_accepted() {
    let agreement = agree([with_attribute(Mention::SUGGESTED, &["entity", "span+entity"]), marked(STORY)]);
    let annotators = json!(agreement.annotators);
    assert_eq!(annotators[0]["suggested"], json!({"entities": 2, "entity_share": 0.5, "spans": 1, "span_share": 0.25}));
    assert_eq!(annotators[1].get("suggested"), None);
    let page = agreement.page(0).write(Style::Markdown);
    assert!(page.contains("A accepted a suggested entity for 2 of 4 mentions (50.00%)"), "{page}");
}

#[test]
fn notes_and_suggestions_change_no_figure() {
    let plain = agree([marked(STORY), marked(STORY)]);
    let marks =
        agree([with_attribute(Mention::NOTE, &["PER", "pronoun"]), with_attribute(Mention::SUGGESTED, &["span"])]);
    assert!(marks.items.is_empty());
    assert_eq!(json!([marks.pairs, marks.by]), json!([plain.pairs, plain.by]));
}

#[test]
fn the_gold_has_every_note_and_no_mark_of_a_suggestion() {
    let notes = ["Who?", "A name", "Who?"].map(|note| with_attribute(Mention::NOTE, &[note]));
    let gold = gold(notes.into_iter().chain([with_attribute(Mention::SUGGESTED, &["span"])]));
    let mention = gold.documents[0].mention(MentionId::new(0));
    assert_eq!(mention.attribute(Mention::NOTE), Some("Who? | A name"));
    assert_eq!(mention.attribute(Mention::SUGGESTED), None);
}
