//! Turns a document's offsets into mentions, and refuses offsets that seem to be misread.

use super::dialect::Dialect;
use super::locator::Locator;
use super::offsets::{WrittenEntities, WrittenSpan};
use super::quotes;
use super::record::Record;
use crate::diagnostic::quoted;
use crate::format::ReadContext;
use crate::model::{Draft, Entity, Mention, Span, Text};
use crate::{Code, Diagnostic, Log, Result, limits};

/// So many `[0, 0]` in one document may be slips. More are padding.
const MAX_ZERO_SPANS: usize = 3;

/// Gives `draft` the text, the entities and the mentions of `record`.
pub(super) fn read(
    context: &ReadContext,
    dialect: &Dialect,
    record: &mut Record,
    draft: &mut Draft,
    log: &mut Log,
) -> Result<()> {
    let entities = match record.take_entities(&dialect.entity_field) {
        Ok(entities) => entities,
        Err(problem) => return log.broken(problem),
    };
    if entities.spans.len() > limits::MENTIONS {
        return Err(draft.too_many_mentions());
    }
    // Under the option `repair`, a language model that repeats itself is the likelier cause, and the span counts once.
    if !context.options.repair
        && let Some(padding) = zero_padding(&entities)
    {
        let json = record.json_of_span(&dialect.entity_field, padding);
        let message = format!("the span {} is there many times, as padding would be", quoted(json));
        return Err(context.source.problem(Code::Span, json, message).remedy("remove the padding").into());
    }
    let locator = Locator::new(context.source, dialect, record, &entities)?;
    if let Some(problem) = quotes::contradiction(context, dialect, record, &locator, &entities) {
        draft.text = locator.text;
        return log.broken(problem);
    }

    draft.entities.as_mut_vec().resize(entities.entity_count, Entity::default());
    draft.mentions.as_mut_vec().reserve(entities.spans.len());
    for written in &entities.spans {
        match locator.locate(written) {
            Ok(span) => draft.mentions.push(Mention::new(span, written.entity)),
            Err(fault) => log.broken(bad_span(context, dialect, record, written, &fault))?,
        }
    }
    draft.text = locator.text;

    let is_unit_guessed = context.options.spans.is_none() && dialect.quote_field.is_none();
    if is_unit_guessed && dialect.counts_characters() {
        check_word_edges(context, record, draft, log)?;
    }
    Ok(())
}

/// The last `[0, 0]`, if there are more than slips would explain.
fn zero_padding(entities: &WrittenEntities) -> Option<&WrittenSpan> {
    entities.spans.iter().filter(|span| span.offsets() == [0, 0]).skip(MAX_ZERO_SPANS).last()
}

#[cold]
fn bad_span(context: &ReadContext, dialect: &Dialect, record: &Record, span: &WrittenSpan, fault: &str) -> Diagnostic {
    let json = record.json_of_span(&dialect.entity_field, span);
    let message = format!("the span {} {fault}", quoted(json));
    let option = context.options.option_name("spans");
    let remedy =
        format!("spans were read as {}, from 0; if they are not, say so with option `{option}`", dialect.spans);
    context.source.problem(Code::Span, json, message).remedy(remedy)
}

/// Refuses spans that were taken to count characters, if most of them then begin or end inside a word.
fn check_word_edges(context: &ReadContext, record: &Record, draft: &Draft, log: &mut Log) -> Result<()> {
    let text = &draft.text;
    let cutting: Vec<&Mention> =
        draft.mentions.iter().filter(|mention| cuts_a_word(text, mention.extent.span())).collect();
    // A single mention may well be part of a word.
    let [example, _, ..] = cutting[..] else { return Ok(()) };
    if 2 * cutting.len() <= draft.mentions.len() {
        return Ok(());
    }
    let example = quoted(&text.quote_briefly(&example.extent));
    let message = format!("read as characters, most spans begin or end inside a word, such as {example}");
    let remedy = format!("say what they count with option `{}`", context.options.option_name("spans"));
    log.broken(context.source.problem(Code::Span, record.json, message).remedy(remedy))
}

fn cuts_a_word(text: &Text, span: Span) -> bool {
    is_inside_word(text, text.bytes_of(span.first()).start) || is_inside_word(text, text.bytes_of(span.last()).end)
}

/// Only letters with case count. Scripts without it often have no spaces either, or write several words as one.
fn is_inside_word(text: &Text, byte: u32) -> bool {
    let (before, after) = text.content().split_at(byte as usize);
    before.ends_with(has_case) && after.starts_with(has_case)
}

fn has_case(character: char) -> bool {
    character.is_lowercase() || character.is_uppercase()
}
