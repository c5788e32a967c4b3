//! What the page is sent of items and of their groups.

use std::collections::{BTreeMap, HashMap};

use corefkit::adjudicate::{Answer, Item, ItemId, Status, alike_items};
use corefkit::align::Quote;
use corefkit::disputes::{Consequence, Test, TestAnswer, TestResult};
use corefkit::model::{Extent, Span};

use super::document::GoldDocument;
use super::messages::{
    Excerpt, GroupRow, GroupView, ItemKey, ItemRow, ItemView, MemberReading, MemberView, NoteView, ReadingView,
    TestView,
};
use crate::edit::quoted;
use crate::project::DocumentKey;
use crate::prose::{Passage, Prose, Run};

/// The words that an excerpt has on either side.
const CONTEXT: u32 = 9;

pub fn row(document: DocumentKey, item: &Item, prose: &Prose) -> ItemRow {
    let readings = item.dispute.readings.iter().enumerate();
    let rejected = readings.filter(|(place, _)| !item.true_answers.contains(place));
    ItemRow {
        key: ItemKey { document, id: item.id },
        kind: item.dispute.kind,
        status: item.status,
        is_reopened: item.reopened.is_some(),
        passage: item.mentions.first().map(|extent| prose.passage_of(extent)),
        excerpt: item_excerpt(item, prose),
        outcome: match (item.reading, &item.edit) {
            (Some(reading), _) => short_reading(item, reading),
            (None, edit) => edit.clone().expect("only a decision without a dispute has no reading"),
        },
        dissenters: rejected.flat_map(|(_, reading)| reading.annotators.iter().cloned()).collect(),
        cost: item.dispute.cost,
    }
}

/// Without the size of its entity, which other decisions change.
pub fn short_reading(item: &Item, place: usize) -> String {
    match &item.answers[place] {
        Answer::Apart => "an entity of its own".into(),
        Answer::With(antecedent) => format!("same as {}", quoted(&antecedent.title)),
        _ => item.dispute.readings[place].reading.clone(),
    }
}

/// Of an item's mention, as the page's text reads unless the words are no longer there.
fn item_excerpt(item: &Item, prose: &Prose) -> Excerpt {
    let Quote { before, text, after, .. } = &item.dispute.mention;
    if item.mentions.is_empty() {
        return Excerpt { before: before.clone(), words: text.clone(), after: after.clone() };
    }
    excerpt(&item.dispute.mention, prose)
}

fn excerpt(quote: &Quote, prose: &Prose) -> Excerpt {
    let span = quote.span();
    let run = prose.nodes.run_of(span);
    let start = prose.nodes.run_of(Span::new(span.start.saturating_sub(CONTEXT), span.end)).start;
    let end = prose.with_next_words(run, CONTEXT).end;
    let on_one_line = |run| prose.text.slice(run).replace('\n', " ");
    Excerpt {
        before: on_one_line(Run { start, end: run.start }),
        // A quote with a gap, or of a long mention, leaves words out.
        words: if quote.text.contains('…') { quote.text.clone() } else { on_one_line(run) },
        after: on_one_line(Run { start: run.end, end }),
    }
}

/// `item` is of `document`, which is among `all`.
pub fn item_view(item: &Item, document: &GoldDocument, all: &[GoldDocument]) -> ItemView {
    let prose = &document.prose;
    let mut readings = Vec::new();
    for (quoted, answer) in item.dispute.readings.iter().zip(&item.answers) {
        let passages = extents_of(answer).into_iter().map(|extent| prose.passage_of(extent)).collect();
        readings.push(ReadingView { words: quoted.reading.clone(), annotators: quoted.annotators.clone(), passages });
    }
    let notes = item.notes.iter().map(|note| NoteView { annotator: note.annotator.clone(), note: note.note.clone() });
    let groups = alike_items([item]).into_iter().map(|group| group_row(group.title, all));
    let row = row(document.key, item, prose);
    ItemView {
        question: item.question_about(&row.excerpt.words),
        row,
        explanation: explanation(item),
        companions: item.mentions.iter().skip(1).map(|extent| prose.passage_of(extent)).collect(),
        readings,
        in_gold: item.reading,
        annotator_notes: notes.collect(),
        cause: item.remarks.cause,
        note: item.remarks.note.clone().unwrap_or_default(),
        tests: item.tests.iter().map(|&test| test_view(item, test)).collect(),
        rule: rule_in_words(item),
        can_withdraw: item.has_decisions(),
        groups: groups.filter(|group| group.count > 1).collect(),
    }
}

fn explanation(item: &Item) -> Option<String> {
    match item.status {
        Status::Ruled => Some(format!("The guidelines settle it ({}).", item.dispute.verdict.ruling()?)),
        Status::Decided if item.edit.is_some() => {
            Some("The annotators no longer differ in this way. Your decision still overrides them.".into())
        }
        _ => item.reopened.clone(),
    }
}

/// The entity that a reading links to, in the reading's own words.
pub fn antecedent_name(item: &Item, place: usize) -> Option<String> {
    let Answer::With(antecedent) = item.answers.get(place)? else { return None };
    Some(quoted(&antecedent.title))
}

fn extents_of(answer: &Answer) -> Vec<&Extent> {
    match answer {
        Answer::Span(extent) => vec![extent],
        Answer::With(antecedent) => vec![&antecedent.extent],
        Answer::Links(links) => links.iter().map(|link| &link.target).collect(),
        Answer::Members(members) => members.iter().collect(),
        _ => Vec::new(),
    }
}

/// The antecedents of an item, which stay where they are while it moves.
pub fn antecedents(item: &Item, prose: &Prose) -> Vec<Passage> {
    item.antecedents().map(|(_, antecedent)| prose.passage_of(&antecedent.extent)).collect()
}

fn test_view(item: &Item, test: Test) -> TestView {
    let outcome = |answer| match (TestResult { name: test, answer }).consequence() {
        Some(Consequence::OneEntity) => "one entity",
        Some(Consequence::Apart) => "two entities",
        Some(Consequence::AllReadings) => "keep both",
        None => "you choose",
    };
    TestView {
        test,
        question: test.question(),
        example: test.example(),
        if_yes: outcome(TestAnswer::Yes),
        if_no: outcome(TestAnswer::No),
        answer: item.remarks.test.filter(|result| result.name == test).map(|result| result.answer),
    }
}

pub fn rule_in_words(item: &Item) -> Option<String> {
    let rule = item.precedent()?;
    Some(format!("Always answer {} for “{}” and “{}”", rule.answer, rule.words, rule.antecedents.join("”, “")))
}

fn group_row(title: String, all: &[GoldDocument]) -> GroupRow {
    let count = all.iter().filter_map(|document| document.groups().get(&title)).map(|group| group.members.len()).sum();
    GroupRow { title, count }
}

/// Those with two or more items in all documents together, the largest first.
pub fn group_rows(all: &[GoldDocument]) -> Vec<GroupRow> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for (title, group) in all.iter().flat_map(GoldDocument::groups) {
        *counts.entry(title).or_default() += group.members.len();
    }
    counts.retain(|_, count| *count > 1);
    let mut rows: Vec<GroupRow> =
        counts.into_iter().map(|(title, count)| GroupRow { title: title.into(), count }).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.count));
    rows
}

pub fn group_view(title: String, all: &[GoldDocument]) -> GroupView {
    let mut view = GroupView { title, ways: Vec::new(), members: Vec::new() };
    for document in all {
        let Some(group) = document.groups().get(&view.title) else { continue };
        view.ways.clone_from(&group.ways);
        let items: HashMap<ItemId, &Item> = document.settled.items.iter().map(|item| (item.id, item)).collect();
        let mut members: Vec<_> = group.members.iter().map(|member| (items[&member.item], member)).collect();
        members.sort_by_key(|(item, _)| item.mentions.first());
        for (item, member) in members {
            view.members.push(MemberView {
                item: ItemKey { document: document.key, id: item.id },
                excerpt: item_excerpt(item, &document.prose),
                readings: member.readings.iter().map(|&place| member_reading(item, place, &document.prose)).collect(),
            });
        }
    }
    view
}

fn member_reading(item: &Item, place: usize, prose: &Prose) -> MemberReading {
    let readings = &item.dispute.readings;
    let antecedent = match item.answers[place] {
        Answer::Span(_) => None,
        _ => readings[place].context.as_ref().or(readings.iter().find_map(|reading| reading.context.as_ref())),
    };
    MemberReading {
        place,
        words: short_reading(item, place),
        annotators: readings[place].annotators.clone(),
        antecedent: antecedent.map(|quote| excerpt(quote, prose)),
        rejects_antecedent: readings[place].context.is_none(),
        is_in_gold: item.true_answers.contains(&place),
    }
}
