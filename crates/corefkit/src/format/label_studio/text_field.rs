//! Which field of a task's data is the text that was annotated.
//!
//! An export names the tag that showed the text, as `text` in `<Text name="text" value="$story"/>`, and not the field.
//! But its regions quote their words, and those are found in just one field.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::export::{NAME_FIELDS, Task, string};
use super::regions::Region;
use crate::diagnostic::{listed, quoted};
use crate::format::offsets::{self, StandoffSpan};

/// The tasks with quotes that are looked at.
const SAMPLED_TASKS: usize = 20;

/// What the quotes of an export say about the field that holds its texts.
pub(super) struct TextField {
    /// Nothing if they confirm no field.
    name: Option<String>,
}

/// Why a task's text is not known.
pub(super) struct NoText {
    pub message: String,
    pub remedy: &'static str,
}

/// A field of a task's data that may be its text.
struct PossibleText<'a> {
    field: &'a str,
    content: Cow<'a, str>,
}

impl TextField {
    /// The field in which the most quotes are found.
    pub fn find(tasks: &[Task]) -> Self {
        let mut confirmed_quotes = confirmed_quotes_by_field(tasks);
        confirmed_quotes.retain(|_, count| *count > 0);
        // A title that the text begins with confirms the first quotes as well, so of equals the longest is taken.
        let best = confirmed_quotes.into_iter().max_by_key(|&(field, count)| (count, total_length(field, tasks)));
        Self { name: best.map(|(field, _)| field.into()) }
    }

    /// The text of a task that has `regions`.
    pub fn content<'a>(&self, task: &'a Task, regions: &[Region]) -> Result<Cow<'a, str>, NoText> {
        let mut texts = possible_texts(task);
        if let Some(position) = texts.iter().position(|text| Some(text.field) == self.name.as_deref()) {
            return Ok(texts.swap_remove(position).content);
        }
        // What was annotated is then probably at that address, and not in a title beside it.
        if has_address_as_text(task) {
            return Err(NoText::missing());
        }
        longest_text(texts, regions)
    }
}

impl NoText {
    fn missing() -> Self {
        Self {
            message: "the task's data does not hold its text".into(),
            remedy: "import the text itself, not its address, and export again",
        }
    }

    fn ambiguous(fields: &[&str]) -> Self {
        let fields = listed(fields.iter().map(|field| quoted(field)));
        Self {
            message: format!("the regions quote no words, so they may be in any of {fields}"),
            remedy: r#"export again with saveTextResult="yes" on the <Text>, or remove the other fields"#,
        }
    }
}

fn confirmed_quotes_by_field<'a>(tasks: &'a [Task]) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::new();
    let quoting = tasks.iter().map(|task| (task, quoted_regions(task))).filter(|(_, regions)| !regions.is_empty());
    for (task, regions) in quoting.take(SAMPLED_TASKS) {
        let texts = possible_texts(task);
        for text in &texts {
            // With no choice, there is no need to look.
            let count = if texts.len() == 1 { regions.len() } else { count_found(&regions, &text.content) };
            *counts.entry(text.field).or_default() += count;
        }
    }
    counts
}

/// The regions of all annotations of `task` that quote their words.
fn quoted_regions<'a>(task: &'a Task) -> Vec<Region<'a>> {
    let mut regions = Vec::new();
    for item in task.annotations.iter().flat_map(|annotation| &annotation.result) {
        if let Some(value) = &item.value
            && let Some(span) = value.span()
            && let Some(quote) = value.text.and_then(string)
        {
            regions.push(Region { item, span, quote: Some(quote) });
        }
    }
    regions
}

fn count_found(regions: &[Region], content: &str) -> usize {
    let standoff_spans: Vec<StandoffSpan> = regions.iter().map(Region::standoff_span).collect();
    let (_, extents) = offsets::place(content, &standoff_spans);
    extents.iter().filter(|extent| extent.is_ok()).count()
}

/// The bytes that a field has in all tasks together.
fn total_length(field: &str, tasks: &[Task]) -> usize {
    tasks.iter().filter_map(|task| task.data.get(field)).map(|json| json.get().len()).sum()
}

/// The longest of `texts`. If a region has no quote that could check this, no other may be long enough for the regions.
fn longest_text<'a>(mut texts: Vec<PossibleText<'a>>, regions: &[Region]) -> Result<Cow<'a, str>, NoText> {
    texts.sort_by_key(|text| Reverse(text.content.len()));
    texts.dedup_by(|a, b| a.content == b.content);
    let needed_length = regions.iter().map(|region| region.span.end as usize).max().unwrap_or(0);
    let long_enough: Vec<&str> =
        texts.iter().filter(|text| text.content.chars().count() >= needed_length).map(|text| text.field).collect();
    if long_enough.len() > 1 && regions.iter().any(|region| region.quote.is_none()) {
        return Err(NoText::ambiguous(&long_enough));
    }
    let longest = texts.into_iter().next().ok_or_else(NoText::missing)?;
    Ok(longest.content)
}

/// The strings of a task's data that are neither its name nor an address.
fn possible_texts<'a>(task: &'a Task) -> Vec<PossibleText<'a>> {
    let mut texts = Vec::new();
    for (field, json) in &task.data {
        if let Some(content) = string(json)
            && !NAME_FIELDS.contains(&field.as_str())
            && !is_address(&content)
        {
            texts.push(PossibleText { field, content });
        }
    }
    texts
}

fn has_address_as_text(task: &Task) -> bool {
    task.data.get("text").and_then(|json| string(json)).is_some_and(|text| is_address(&text))
}

fn is_address(text: &str) -> bool {
    ["http://", "https://", "s3://", "gs://", "/data/"].iter().any(|start| text.starts_with(start))
        && !text.contains(' ')
}
