//! Which field of a task's data is the text that was annotated.
//!
//! An export names the tag that showed the text, as `text` in `<Text name="text" value="$story"/>`, and not the field.
//! But its regions quote their words, and those are found in just one field.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Region;
use super::export::{Task, Value, offset, string};
use crate::diagnostic::{listed, quoted};
use crate::format::offsets::{self, Claim};
use crate::model::{Chars, Span};

/// The tasks with quotes that are looked at.
const SAMPLE: usize = 20;

/// The field that the quotes of an export confirm, if there is one.
pub(super) struct TextField(Option<String>);

pub(super) struct Fault {
    pub message: String,
    pub remedy: &'static str,
}

impl TextField {
    pub fn of(tasks: &[Task]) -> Self {
        let mut confirmed = BTreeMap::<&str, usize>::new();
        let quoting = tasks.iter().map(|task| (task, quotes(task))).filter(|(_, quotes)| !quotes.is_empty());
        for (task, quotes) in quoting.take(SAMPLE) {
            let texts = texts(task);
            for (name, text) in &texts {
                // With no choice, there is no need to look.
                let count = if texts.len() == 1 { quotes.len() } else { count_placed(text, &quotes) };
                *confirmed.entry(name).or_default() += count;
            }
        }
        // A title that the text begins with confirms the first quotes as well, so of equals the longest is taken.
        let length = |name: &str| {
            tasks.iter().filter_map(|task| task.data.get(name)).map(|json| json.get().len()).sum::<usize>()
        };
        let best =
            confirmed.into_iter().filter(|&(_, count)| count > 0).max_by_key(|&(name, count)| (count, length(name)));
        Self(best.map(|(name, _)| name.into()))
    }

    /// The text of a task that has `regions`.
    pub fn content<'a>(&self, task: &Task<'a>, regions: &[Region]) -> Result<Cow<'a, str>, Fault> {
        let mut texts = texts(task);
        if let Some(position) = texts.iter().position(|(name, _)| Some(*name) == self.0.as_deref()) {
            return Ok(texts.swap_remove(position).1);
        }
        let missing = Fault {
            message: "the task's data does not hold its text".into(),
            remedy: "import the text itself, not its address, and export again",
        };
        // What was annotated is then probably at that address, and not in a title beside it.
        if has_address_in(task, "text") {
            return Err(missing);
        }
        // Without quotes, the text is the only one that is long enough for the regions.
        let reach = regions.iter().map(|region| region.span[0].end as usize).max().unwrap_or(0);
        texts.sort_by_key(|(_, text)| std::cmp::Reverse(text.len()));
        texts.dedup_by(|(_, a), (_, b)| a == b);
        let long_enough: Vec<&str> =
            texts.iter().filter(|(_, text)| text.chars().count() >= reach).map(|(name, _)| *name).collect();
        if long_enough.len() > 1 && regions.iter().any(|region| region.quote.is_none()) {
            let names = listed(long_enough.into_iter().map(quoted));
            return Err(Fault {
                message: format!("the regions quote no words, so they may be in any of {names}"),
                remedy: r#"export again with saveTextResult="yes" on the <Text>, or remove the other fields"#,
            });
        }
        texts.into_iter().next().map(|(_, text)| text).ok_or(missing)
    }
}

fn has_address_in(task: &Task, field: &str) -> bool {
    task.data.get(field).and_then(|json| string(json)).is_some_and(|text| is_address(&text))
}

/// The fields that may be the text, each with its name.
fn texts<'t, 'a>(task: &'t Task<'a>) -> Vec<(&'t str, Cow<'a, str>)> {
    let strings = task.data.iter().filter_map(|(name, json)| Some((name.as_str(), string(json)?)));
    strings.filter(|(name, text)| !super::NAME_FIELDS.contains(name) && !is_address(text)).collect()
}

fn is_address(text: &str) -> bool {
    ["http://", "https://", "s3://", "gs://", "/data/"].iter().any(|start| text.starts_with(start))
        && !text.contains(' ')
}

struct Quote<'a> {
    span: [Span<Chars>; 1],
    words: Cow<'a, str>,
}

fn quotes<'a>(task: &Task<'a>) -> Vec<Quote<'a>> {
    let values =
        task.annotations.iter().flat_map(|annotation| &annotation.result).filter_map(|item| item.value.as_ref());
    values.filter_map(quote).collect()
}

fn quote<'a>(value: &Value<'a>) -> Option<Quote<'a>> {
    Some(Quote { span: [Span::new(offset(value.start?)?, offset(value.end?)?)], words: string(value.text?)? })
}

fn count_placed(text: &str, quotes: &[Quote]) -> usize {
    let claims: Vec<Claim> =
        quotes.iter().map(|quote| Claim { fragments: &quote.span, quote: Some(&quote.words) }).collect();
    let (_, extents) = offsets::place(text, &claims);
    extents.iter().filter(|extent| extent.is_ok()).count()
}
