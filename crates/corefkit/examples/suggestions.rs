//! Measures the learner as an editor would use it: from a cold start, it is asked about each mention of an annotation
//! before it is told.
//!
//!     cargo run --release --example suggestions -- INPUT [--words-alone] [--afresh] [--language CODE]
//!
//! `--words-alone` hides tags, parses, classes and speakers. `--afresh` takes a new learner for each document.

use std::time::{Duration, Instant};

use corefkit::grammar::Language;
use corefkit::learn::{Edit, Learner, OpenText};
use corefkit::model::{Draft, Mention, Span};
use corefkit::{Choice, Document, Error, IdVec, Input, Log, ReadOptions, Result};

#[derive(Default)]
struct Options {
    input: String,
    words_alone: bool,
    afresh: bool,
    language: Option<Language>,
}

#[derive(Default)]
struct Counts {
    mentions: u32,
    /// The mentions whose entity was suggested first, and among the first three.
    first: u32,
    in_three: u32,
    proposals: u32,
    proposed_mentions: u32,
    time: Duration,
}

fn main() -> Result<()> {
    let options = parse_arguments()?;
    let corpus = corefkit::read(&Input::path(&options.input), &ReadOptions::default(), &())?;
    let mut learner = Learner::new(0);
    let mut counts = Counts::default();
    for document in corpus.documents {
        if options.afresh {
            learner = Learner::new(0);
        }
        let document = if options.words_alone { with_words_alone(&document)? } else { document };
        replay(&document, options.language, &mut learner, &mut counts)?;
    }
    let Counts { mentions, first, in_three, proposals, proposed_mentions, time } = counts;
    println!(
        "{mentions} mentions. Entity first: {:.1}%; in the first three: {:.1}%. Proposed: {:.1}%, in {:.1}% of \
         proposals. {} µs for each.",
        percent(first, mentions),
        percent(in_three, mentions),
        percent(proposed_mentions, mentions),
        percent(proposed_mentions, proposals),
        (time / mentions.max(1)).as_micros(),
    );
    Ok(())
}

fn parse_arguments() -> Result<Options> {
    let mut options = Options::default();
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--words-alone" => options.words_alone = true,
            "--afresh" => options.afresh = true,
            "--language" => options.language = Some(Language::from_name(&arguments.next().unwrap_or_default())?),
            _ if options.input.is_empty() => options.input = argument,
            _ => return Err(Error::usage(format!("unknown argument {argument}"), "name one input")),
        }
    }
    Ok(options)
}

fn with_words_alone(document: &Document) -> Result<Document> {
    let mut draft = Draft::new(document.name.clone(), document.text().clone());
    draft.entities = document.entities().clone();
    draft.mentions = document.mentions().map(|mention| Mention::new(mention.extent.clone(), mention.entity));
    draft.finish(&mut Log::default())
}

fn replay(document: &Document, language: Option<Language>, learner: &mut Learner, counts: &mut Counts) -> Result<()> {
    let mut text = OpenText::unmarked(document, None, language)?;
    let mut is_begun = IdVec::filled(false, document.entities().len());
    let mut proposed_up_to = 0;
    let started = Instant::now();
    for mention in document.mentions().iter().filter(|mention| !mention.detail().non_referring) {
        // The proposals that a reader passes on the way to this mention, and those that begin with it.
        let ahead = Span::new(proposed_up_to, mention.extent.span().start + 1);
        if !ahead.is_empty() {
            for proposal in learner.propose(&text, ahead) {
                counts.proposals += 1;
                counts.proposed_mentions += u32::from(document.mention_with(&proposal.extent).is_some());
            }
            proposed_up_to = ahead.end;
        }

        let right = is_begun[mention.entity].then_some(mention.entity);
        let place = learner.rank(&text, &mention.extent)?.iter().position(|suggestion| suggestion.entity == right);
        counts.mentions += 1;
        counts.first += u32::from(place == Some(0));
        counts.in_three += u32::from(place.is_some_and(|place| place < 3));

        learner.learn(&mut text, &Edit::Mark { extent: mention.extent.clone(), entity: mention.entity })?;
        is_begun[mention.entity] = true;
    }
    counts.time += started.elapsed();
    Ok(())
}

fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole.max(1))
}
