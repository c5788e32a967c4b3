//! Entities that are lists of offsets, and what those offsets point at.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::dialect::Dialect;
use super::record::{self, Record};
use super::words;
use crate::diagnostic::{counted, quoted};
use crate::format::{Reading, Spans};
use crate::model::{Draft, Mention, NodeId, Span, Text, TextKind};
use crate::source::Source;
use crate::{Code, Log, Result};

const ENTITIES: &str = "a list of entities, each a list of spans such as [3, 5]";

/// A mention as it is written: `[start, end]` or `[sentence, start, end]`.
#[derive(Clone, Copy)]
pub(super) struct Offsets {
    sentence: Option<u32>,
    start: u32,
    end: u32,
}

/// What offsets count, and how they become nodes.
enum Unit {
    Words,
    /// The word of each subword.
    Subwords(Vec<NodeId>),
    /// The byte offset of each character, and of the end.
    Characters(Vec<u32>),
}

pub(super) fn read(
    reading: &Reading,
    dialect: &Dialect,
    record: &Record,
    draft: &mut Draft,
    log: &mut Log,
) -> Result<()> {
    let source = reading.source;
    let Some(json) = record.get(&dialect.field) else {
        let problem =
            source.problem(Code::Field, record.text, format!("this document has no {}", quoted(&dialect.field)));
        return log.broken(problem.remedy("give every document that field, with [] if it has no entities"));
    };
    let written = || record::parse::<Vec<Vec<&RawValue>>>(source, json, ENTITIES);
    // Only bad input needs to know where each span is written.
    let entities = match serde_json::from_str::<Vec<Vec<Offsets>>>(json) {
        Ok(entities) => entities,
        Err(_) => well_formed(source, &written()?, log)?,
    };
    let inclusive = u32::from(matches!(dialect.spans, Spans::WordInclusive | Spans::CharInclusive));
    let unit = read_text(source, dialect, record, &mut draft.text)?;
    if let Unit::Characters(bytes) = &unit {
        let ends = entities.iter().flatten().flat_map(|offsets| [offsets.start, offsets.end.saturating_add(inclusive)]);
        let cuts = ends.filter_map(|character| bytes.get(character as usize).copied());
        draft.text = Text::from_running(draft.text.content().into(), cuts);
    }
    draft.mentions.reserve(entities.iter().map(Vec::len).sum());
    let mut faults = Vec::new();
    for (entity, spans) in (0..).zip(&entities) {
        for &offsets in spans {
            match unit.nodes(offsets, inclusive, &draft.text) {
                Ok(span) => draft.mentions.push(Mention::new(span, entity)),
                Err(fault) => faults.push((draft.mentions.len() + faults.len(), fault)),
            }
        }
    }
    draft.entities.resize(entities.len(), Default::default());
    if !faults.is_empty() {
        let spans = written()?.into_iter().flatten().map(RawValue::get);
        let spans: Vec<&str> = spans.filter(|span| serde_json::from_str::<Offsets>(span).is_ok()).collect();
        let (role, convention) = (reading.options.role.name(), dialect.spans);
        for (index, fault) in faults {
            let problem =
                source.problem(Code::Span, spans[index], format!("the span {} {fault}", quoted(spans[index])));
            log.broken(
                problem.remedy(format!("spans were read as {convention}; if they are not, say so with --{role}-spans")),
            )?;
        }
    }
    Ok(())
}

/// The spans that are lists of offsets. Any other is broken.
fn well_formed(source: &Source, written: &[Vec<&RawValue>], log: &mut Log) -> Result<Vec<Vec<Offsets>>> {
    let mut entities = vec![Vec::new(); written.len()];
    for (entity, json) in
        written.iter().enumerate().flat_map(|(entity, spans)| spans.iter().map(move |span| (entity, span.get())))
    {
        match serde_json::from_str(json) {
            Ok(offsets) => entities[entity].push(offsets),
            Err(_) => {
                let problem = source.problem(Code::Span, json, format!("{} is not a span", quoted(json)));
                log.broken(problem.remedy("write [start, end] or [sentence, start, end], counting from 0"))?;
            }
        }
    }
    Ok(entities)
}

fn read_text(source: &Source, dialect: &Dialect, record: &Record, text: &mut Text) -> Result<Unit> {
    let tokens = |json| {
        let sentence_ids = record.get("sent_id").and_then(|json| serde_json::from_str::<Vec<i64>>(json).ok());
        words::read(source, json, &sentence_ids.unwrap_or_default(), dialect.marks_empty_nodes)
    };
    let running = || words::running_text(record).map(|json| record::parse::<String>(source, json, "text")).transpose();
    if matches!(dialect.spans, Spans::CharInclusive | Spans::CharExclusive) {
        match (running()?, words::tokens(record)) {
            (Some(content), _) => _ = text.push(&content),
            (None, Some(json)) => *text = tokens(json)?,
            (None, None) => {
                let problem = source.problem(Code::Field, record.text, "spans count characters, but there is no text");
                return Err(problem.remedy("add the document's `text`").into());
            }
        }
        let starts = text.content().char_indices().map(|(offset, _)| offset);
        return Ok(Unit::Characters(starts.chain([text.content().len()]).map(|offset| offset as u32).collect()));
    }
    if let Some(json) = record.get("subtoken_map") {
        let map: Vec<NodeId> = record::parse(source, json, "the number of each subword's word")?;
        // Subwords do not give back the words: tokenisers drop accents, case and rare characters.
        *text = record.get("tokens").map(tokens).transpose()?.unwrap_or_else(|| Text::new(TextKind::Unspelled));
        let words = map.iter().max().map_or(0, |&last| last as usize + 1);
        if words > map.len().max(text.node_count() as usize) * 2
            || text.has_words() && words > text.node_count() as usize
        {
            let problem = source.problem(Code::Span, json, "`subtoken_map` names words that the text does not have");
            return Err(problem.remedy("number the words from 0 in each document").into());
        }
        (text.node_count() as usize..words).for_each(|_| _ = text.push(""));
        return Ok(Unit::Subwords(map));
    }
    match (words::tokens(record), running()) {
        (Some(json), _) => *text = tokens(json)?,
        (None, content) => {
            if let Some(content) = content? {
                *text = Text::from_sentences(content.lines().map(str::split_whitespace));
            }
        }
    }
    if text.node_count() == 0 {
        *text = Text::new(TextKind::Absent);
    }
    Ok(Unit::Words)
}

impl Unit {
    /// The nodes that `offsets` point at, or what is wrong with them.
    #[inline]
    fn nodes(&self, offsets: Offsets, inclusive: u32, text: &Text) -> Result<Span, String> {
        let Offsets { sentence, start, end } = offsets;
        let span = Span::new(start, end.saturating_add(inclusive));
        if span.is_empty() {
            return Err(if end < start { "is reversed" } else { "is empty" }.into());
        }
        let within = |length: usize, whole: &str, noun: &str| match span.end as usize <= length {
            true => Ok(()),
            false => Err(format!("is outside the {whole}, which has {}", counted(length, noun))),
        };
        match (self, sentence) {
            (Self::Words, None) if text.kind() == TextKind::Absent => Ok(span),
            (Self::Words, None) => within(text.node_count() as usize, "text", "word").map(|()| span),
            (Self::Words, Some(_)) if text.kind() == TextKind::Absent => {
                Err("names a sentence, but the document has no `sentences`".into())
            }
            (Self::Words, Some(sentence)) => {
                let sentence = text.sentence(sentence as usize);
                within(sentence.len() as usize, "sentence", "word")?;
                Ok(Span::new(sentence.start + span.start, sentence.start + span.end))
            }
            (Self::Subwords(words), None) => {
                within(words.len(), "text", "subword")?;
                let span = Span::new(words[span.start as usize], words[span.end as usize - 1] + 1);
                if span.is_empty() { Err("is reversed by `subtoken_map`".into()) } else { Ok(span) }
            }
            (Self::Characters(bytes), None) => {
                within(bytes.len() - 1, "text", "character")?;
                let span = text.nodes_in(Span::new(bytes[span.start as usize], bytes[span.end as usize]));
                if span.is_empty() { Err("holds only white space".into()) } else { Ok(span) }
            }
            (_, Some(_)) => Err("has three numbers, where two were expected".into()),
        }
    }
}

impl<'de> Deserialize<'de> for Offsets {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self { sentence: None, start: 0, end: 0 })
    }
}

impl<'de> Visitor<'de> for Offsets {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("two or three offsets")
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<Self, A::Error> {
        // Data frames write whole numbers as `3.0`.
        let mut next = || match numbers.next_element::<f64>()? {
            Some(number) if f64::from(number as u32) != number => Err(de::Error::custom("not an offset")),
            number => Ok(number.map(|number| number as u32)),
        };
        let missing = || de::Error::custom("too few offsets");
        let (first, second) = (next()?.ok_or_else(missing)?, next()?.ok_or_else(missing)?);
        Ok(match next()? {
            Some(end) => Self { sentence: Some(first), start: second, end },
            None => Self { sentence: None, start: first, end: second },
        })
    }
}
