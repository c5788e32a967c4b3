//! The cells of an item's row, from which a person can answer it without the text.

use std::collections::BTreeMap;

use corefkit::adjudicate::{Anchor, Item, Status};
use corefkit::align::Quote;
use corefkit::disputes::{Outcome, QuotedReading, Test, TestAnswer, TestResult};
use corefkit::internal::listed;
use corefkit::model::{NodeId, Text};
use corefkit::{Choice, Id};

use super::columns::Field;
use super::key::{Claim, Fingerprint, Prefilled, Round, RowKey};
use super::rows::whole_number;
use super::table::{Cell, fit_to_cell};

/// How many words are shown on either side of something.
#[derive(Clone, Copy)]
struct Reach {
    before: u32,
    after: u32,
}

/// What a mention refers to is mostly said before it.
const AROUND_MENTION: Reach = Reach { before: 24, after: 10 };
const AROUND_ANTECEDENT: Reach = Reach { before: 10, after: 10 };

/// Those of one row, without the columns that a person added.
pub(super) type Cells = BTreeMap<Field, Cell>;

/// `text` is that of the gold.
pub(super) fn item_cells(item: &Item, text: &Text, attention: &str) -> Cells {
    let dispute = &item.dispute;
    let test = offered_test(item);
    let test_answer = shown_test_answer(item);
    let mut cells = Cells::from([
        (Field::Choice, Cell::default().offering((1..=dispute.readings.len()).map(|number| number.to_string()))),
        (Field::Cause, picked(item.remarks.cause)),
        (Field::Note, Cell::new(&fit_to_cell(item.remarks.note.as_deref().unwrap_or("")))),
        (Field::Attention, Cell::new(&fit_to_cell(attention))),
        (Field::Question, Cell::new(&fit_to_cell(&item.question()))),
        (Field::Context, context_cell(item, text)),
        (Field::Test, Cell::new(&test.map_or(String::new(), |test| describe_test(test, item)))),
        (Field::TestAnswer, if test.is_some() { picked(test_answer) } else { Cell::unused() }),
        (Field::AnnotatorNotes, Cell::new(&fit_to_cell(&annotator_notes(item)))),
        (
            Field::Provisional,
            item.reading.map_or(Cell::default(), |place| Cell::number_or_text(&(place + 1).to_string())),
        ),
        (Field::Rule, Cell::new(&describe_rule(item))),
        (Field::Document, Cell::new(&dispute.document)),
        (Field::Word, Cell::number_or_text(&word_number(&dispute.mention).to_string())),
        (Field::Kind, Cell::new(dispute.kind.name())),
        (Field::Id, Cell::new(&item.id.to_string())),
    ]);
    for (place, reading) in dispute.readings.iter().enumerate() {
        cells.insert(Field::Reading(place), reading_cell(item, reading, text));
    }
    let mention = if item.edit.is_none() { item.mentions.first() } else { None };
    let note = item.remarks.note.is_some().then(|| Fingerprint::of(cells[&Field::Note].text()));
    let key = RowKey {
        id: item.id,
        document: dispute.document.clone(),
        mention: mention.map(|extent| Anchor::new(text, extent.clone())),
        topic: item.topic(),
        readings: item.answers.iter().map(|answer| Claim::of(answer).anchored(text)).collect(),
        test,
        round: Round::of(item),
        prefilled: Prefilled { cause: item.remarks.cause, note, test_answer },
        context: Fingerprint::of(cells[&Field::Context].text()),
        prose: Fingerprint::default(),
    };
    add_key(&mut cells, key);
    cells
}

/// The other cells must be final. A key that is too long for a cell is left out, and the row is then found by its id.
pub(super) fn add_key(cells: &mut Cells, mut key: RowKey) {
    key.prose = prose_fingerprint(cells.iter().map(|(&field, cell)| (field, cell.text())));
    let key = key.to_cell();
    if fit_to_cell(&key) == key {
        cells.insert(Field::Key, Cell::new(&key));
    }
}

/// `cells` must be in the order of their fields.
pub(super) fn prose_fingerprint<'a>(cells: impl Iterator<Item = (Field, &'a str)>) -> Fingerprint {
    let mut fingerprint = Fingerprint::default();
    for (field, text) in cells.filter(|(field, _)| field.is_prose()) {
        // A spreadsheet may spell a number in another way.
        let number = if field == Field::Provisional { whole_number(text) } else { None };
        fingerprint = fingerprint.followed_by(&number.map_or(text.into(), |number| number.to_string()));
    }
    fingerprint
}

/// Where a quote begins, counted from 1.
pub(super) fn word_number(quote: &Quote) -> u32 {
    quote.span().start + 1
}

/// The one that was applied, or else the one that fits best.
fn offered_test(item: &Item) -> Option<Test> {
    item.remarks.test.map(|result| result.name).or(item.tests.first().copied())
}

/// An answer that decides is not shown, since the next run would take it for a new choice.
fn shown_test_answer(item: &Item) -> Option<TestAnswer> {
    let result = item.remarks.test?;
    item.readings_after(result).is_none().then_some(result.answer)
}

fn picked<Value: Choice>(value: Option<Value>) -> Cell {
    Cell::new(value.map_or("", Value::name)).offering(Value::ALL.iter().map(|option| option.name().into()))
}

pub(super) fn context_cell(item: &Item, text: &Text) -> Cell {
    let quote = &item.dispute.mention;
    if item.mentions.is_empty() {
        // Its words are gone from the text.
        return Cell::with_bold("", &format!("[{}]", quote.text), "");
    }
    in_context("", quote, text, AROUND_MENTION)
}

/// As in `a, b: same as “Ann” (2 mentions)`, and on the next line `word 5: and then [Ann] left`.
pub(super) fn reading_cell(item: &Item, reading: &QuotedReading, text: &Text) -> Cell {
    let words = if item.edit.is_some() {
        reading.reading.clone()
    } else if reading.annotators.is_empty() {
        format!("no annotator: {}", reading.reading)
    } else {
        format!("{}: {}", reading.annotators.join(", "), reading.reading)
    };
    match &reading.context {
        Some(quote) => in_context(&format!("{words}\nword {}: ", word_number(quote)), quote, text, AROUND_ANTECEDENT),
        None => Cell::new(&fit_to_cell(&words)),
    }
}

/// The quote has brackets as well as bold type, which CSV lacks.
fn in_context(introduction: &str, quote: &Quote, text: &Text, reach: Reach) -> Cell {
    let span = quote.span();
    let mut before = "";
    let mut after = "";
    if text.has_words() && span.end <= text.node_count() {
        let first = NodeId::new(span.start.saturating_sub(reach.before));
        let last = NodeId::new((span.end + reach.after).min(text.node_count()) - 1);
        before = &text.content()[text.bytes_of(first).start as usize..text.bytes_of(span.first()).start as usize];
        after = &text.content()[text.bytes_of(span.last()).end as usize..text.bytes_of(last).end as usize];
    }
    let before = format!("{introduction}{}", before.replace('\n', " "));
    let cell = Cell::with_bold(&before, &format!("[{}]", quote.text), &after.replace('\n', " "));
    let fitted = fit_to_cell(cell.text());
    if fitted == cell.text() { cell } else { Cell::new(&fitted) }
}

/// Its question, what each answer does to this item, and an example.
fn describe_test(test: Test, item: &Item) -> String {
    let mut lines = vec![test.question().to_string()];
    let mut effects = Vec::new();
    for &answer in TestAnswer::ALL {
        effects.push(match item.readings_after(TestResult { name: test, answer }).as_deref() {
            Some([only]) => format!("If {answer}: reading {}.", only + 1),
            Some(several) => format!("If {answer}: readings {} stay.", reading_numbers(several)),
            None => format!("If {answer}: choose a reading."),
        });
    }
    lines.push(effects.join(" "));
    lines.push(format!("A case of yes: {}", test.example()));
    lines.join("\n")
}

/// As in `1 and 3`.
pub(super) fn reading_numbers(places: &[usize]) -> String {
    let mut places = places.to_vec();
    places.sort_unstable();
    listed(places.into_iter().map(|place| (place + 1).to_string()))
}

fn annotator_notes(item: &Item) -> String {
    let notes: Vec<String> = item.notes.iter().map(|note| format!("{}: {}", note.annotator, note.note)).collect();
    notes.join("\n")
}

/// Why the gold has its provisional reading.
fn describe_rule(item: &Item) -> String {
    let verdict = &item.dispute.verdict;
    if item.reopened.is_some() || item.status == Status::Decided {
        "a person's decision".into()
    } else if verdict.outcome == Outcome::Preferred && item.reading != Some(verdict.reading) {
        "consensus".into()
    } else {
        format!("{}: {}", verdict.rule, verdict.evidence)
    }
}
