//! From offsets to the mentions that they point at.

use super::dialect::Dialect;
use super::offsets::{Entities, Offsets};
use super::quotes;
use super::record::Record;
use super::words::{self, Unit};
use crate::diagnostic::{counted, quoted};
use crate::format::{ReadContext, Spans};
use crate::model::{Draft, Mention, Span, Text, TextKind};
use crate::{Code, Log, Result, limits};

pub(super) fn read(
    reading: &ReadContext,
    dialect: &Dialect,
    record: &mut Record,
    draft: &mut Draft,
    log: &mut Log,
) -> Result<()> {
    let entities = match record.take_entities(&dialect.field) {
        Ok(entities) => entities,
        Err(problem) => return log.broken(problem),
    };
    if entities.mentions.len() > limits::MENTIONS {
        return Err(draft.too_many_mentions());
    }
    // A language model may repeat itself. Under `--repair` that is the likelier cause, and the span counts once.
    if let Some(padding) = zero_padding(&entities).filter(|_| !reading.options.repair) {
        let written = record.written_span(&dialect.field, padding);
        let message = format!("the span {} is there many times, as padding would be", quoted(written));
        return Err(reading.source.problem(Code::Span, written, message).remedy("remove the padding").into());
    }
    let ruler = Ruler::of(reading, dialect, record, &entities)?;
    if let Some(problem) = quotes::check(reading, dialect, record, &ruler, &entities) {
        draft.text = ruler.text;
        return log.broken(problem);
    }
    draft.entities.as_mut_vec().resize(entities.count, Default::default());
    draft.mentions.as_mut_vec().reserve(entities.mentions.len());
    for offsets in &entities.mentions {
        match ruler.nodes(offsets.numbers()) {
            Ok(span) => draft.mentions.push(Mention::new(span, offsets.entity)),
            Err(fault) => {
                let written = record.written_span(&dialect.field, offsets);
                let message = format!("the span {} {fault}", quoted(written));
                let option = reading.options.option("spans");
                let remedy =
                    format!("spans were read as {}, from 0; if they are not, say so with {option}", dialect.spans);
                log.broken(reading.source.problem(Code::Span, written, message).remedy(remedy))?;
            }
        }
    }
    draft.text = ruler.text;
    let is_assumed = reading.options.spans.is_none() && dialect.quotes.is_none();
    if is_assumed && matches!(ruler.unit, Unit::Characters(_)) {
        check_word_edges(reading, record, draft, log)?;
    }
    Ok(())
}

/// The last `[0, 0]`, if there are more than a slip would explain.
fn zero_padding(entities: &Entities) -> Option<&Offsets> {
    const MOST_SLIPS: usize = 3;
    entities.mentions.iter().filter(|offsets| offsets.numbers() == [0, 0]).skip(MOST_SLIPS).last()
}

/// Refuses spans that were taken to count characters, if most of them then begin or end inside a word.
fn check_word_edges(reading: &ReadContext, record: &Record, draft: &Draft, log: &mut Log) -> Result<()> {
    let text = &draft.text;
    // Scripts without capitals often have no spaces either, or write several words as one.
    let is_cased = |character: char| character.is_lowercase() || character.is_uppercase();
    let is_inside_word = |byte: u32| {
        let (before, after) = text.content().split_at(byte as usize);
        before.ends_with(is_cased) && after.starts_with(is_cased)
    };
    let cutting: Vec<&Mention> = draft
        .mentions
        .iter()
        .filter(|mention| {
            let words = &text.offsets()[mention.extent.span().range()];
            is_inside_word(words[0].start) || is_inside_word(words[words.len() - 1].end)
        })
        .collect();
    if cutting.len() < 2 || 2 * cutting.len() <= draft.mentions.len() {
        return Ok(());
    }
    let example = quoted(&text.quote_briefly(&cutting[0].extent));
    let message = format!("read as characters, most spans begin or end inside a word, such as {example}");
    let remedy = format!("say what they count with {}", reading.options.option("spans"));
    log.broken(reading.source.problem(Code::Span, record.json, message).remedy(remedy))
}

/// A document's text, and how its offsets count in that.
pub(super) struct Ruler {
    pub text: Text,
    unit: Unit,
    /// What a span's end lacks of being exclusive.
    end_shift: u32,
}

impl Ruler {
    /// Running text is cut into words wherever one of `entities` begins or ends.
    pub fn of(reading: &ReadContext, dialect: &Dialect, record: &mut Record, entities: &Entities) -> Result<Self> {
        let end_shift = u32::from(matches!(dialect.spans, Spans::WordInclusive | Spans::CharInclusive));
        let (mut text, unit) = words::text_of(reading.source, dialect, record)?;
        if let Unit::Characters(bytes) = &unit {
            let ends = entities.mentions.iter().flat_map(|offsets| offsets.numbers().iter().zip([0, end_shift]));
            let cuts = ends.filter_map(|(&character, shift)| bytes.get(character as usize + shift as usize).copied());
            text = Text::from_running(text.content().into(), cuts);
        }
        Ok(Self { text, unit, end_shift })
    }

    /// The nodes that a span's `numbers` point at, or what is wrong with them.
    #[inline]
    pub fn nodes(&self, numbers: &[u32]) -> Result<Span, String> {
        let Self { text, unit, end_shift } = self;
        let (sentence, start, end) = match (numbers, unit) {
            (&[start, end], _) => (None, start, end),
            (&[sentence, start, end], Unit::Words) => (Some(sentence), start, end),
            _ => return Err("is not a pair of offsets".into()),
        };
        let span = Span::new(start, end.saturating_add(*end_shift));
        if span.is_empty() {
            return Err(if end < start { "is reversed" } else { "is empty" }.into());
        }
        let within = |length: usize, whole: &str, noun: &str| match span.end as usize <= length {
            true => Ok(span),
            false => Err(format!("is outside the {whole}, which has {}", counted(length, noun))),
        };
        match (unit, sentence) {
            (Unit::Words, None) if text.kind() == TextKind::Absent => Ok(span),
            (Unit::Words, None) => within(text.node_count() as usize, "text", "word"),
            (Unit::Words, Some(_)) if text.kind() == TextKind::Absent => {
                Err("names a sentence, but there are no `sentences`".into())
            }
            (Unit::Words, Some(sentence)) => {
                let sentence = text.sentence(sentence as usize);
                within(sentence.len() as usize, "sentence", "word")?;
                Ok(Span::new(sentence.start + span.start, sentence.start + span.end))
            }
            (Unit::Subwords(words), _) => {
                within(words.len(), "text", "subword")?;
                let span = Span::new(words[span.start as usize], words[span.end as usize - 1] + 1);
                if span.is_empty() { Err("is reversed by `subtoken_map`".into()) } else { Ok(span) }
            }
            (Unit::Characters(bytes), _) => {
                within(bytes.len() - 1, "text", "character")?;
                let span = text.nodes_in(Span::new(bytes[span.start as usize], bytes[span.end as usize]));
                if span.is_empty() { Err("holds only white space".into()) } else { Ok(span) }
            }
        }
    }
}
