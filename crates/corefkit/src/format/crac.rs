//! CRAC's plain text, which language models write: a document on each line, as in `the|[e1 old man|e1]`.

use super::ReadContext;
use super::brackets::{Bracket, Ends, Labels, Open};
use super::clues::has_entity_marks;
use crate::diagnostic::quoted;
use crate::model::{Document, Draft, Mention, Name, Span, Text, TextKind};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};

/// The bytes in which a first tag is looked for.
const SAMPLE_BYTES: usize = 1 << 20;

pub(super) fn recognises(source: &Source) -> bool {
    let sample = &source.text().as_bytes()[..source.text().len().min(SAMPLE_BYTES)];
    memchr::memmem::find_iter(sample, "|[e").any(|at| sample.get(at + 3).is_some_and(u8::is_ascii_digit))
}

pub(super) fn read(reading: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    // A blank line is a document that got no answer, so that the others keep their order.
    let lines = (1..).zip(reading.source.lines(reading.source.text())).filter(|(_, line)| !line.starts_with("```"));
    let documents = log.each(reading.monitor, "reading", lines.collect(), |(number, line), log| {
        read_document(reading.source, number, line, log)
    })?;
    // An input that is not scored may be a text that is still to be resolved.
    let is_scored = reading.options.is_one_side;
    let has_no_mentions = documents.iter().all(|document| document.mentions().is_empty());
    if is_scored && has_no_mentions && has_entity_marks(reading.source.text()) {
        let problem = Diagnostic::new(Code::UnknownFormat, "its entities seem to be marked, but not with CRAC's tags");
        log.broken(problem.at(reading.source.place(1)).remedy("write them as in `the|[e1 old man|e1]`"))?;
    }
    Ok(documents)
}

fn bracket(written: &str) -> Option<Bracket<'_>> {
    let inside = written.strip_prefix('[').unwrap_or(written);
    let label = inside.strip_suffix(']').unwrap_or(inside);
    let ends = match (inside.len() < written.len(), label.len() < inside.len()) {
        (true, true) => Ends::Both,
        (true, false) => Ends::Opens,
        (false, true) => Ends::Closes,
        (false, false) => return None,
    };
    (!label.is_empty() && !label.contains(['[', ']'])).then_some(Bracket { ends, label, written })
}

fn read_document(source: &Source, number: u32, line: &str, log: &mut Log) -> Result<Document> {
    let mut draft =
        Draft::new(Name::default(), Text::new(if line.trim().is_empty() { TextKind::Absent } else { TextKind::Words }));
    draft.place = source.place(number);
    let (mut labels, mut open) = (Labels::for_mentions(line.len() / 30), Open::new(source));
    for token in line.split_ascii_whitespace() {
        // A word may hold a bar of its own, so tags begin at the first bar that a bracket follows.
        let bars = token.bytes().enumerate().filter(|&(at, byte)| byte == b'|' && at > 0).map(|(at, _)| at);
        let bar = bars.take(2).find(|&at| token[at..].contains(['[', ']']));
        let (word, tags) = token.split_at(bar.unwrap_or(token.len()));
        let node = match word.strip_prefix("##") {
            Some(form) => draft.text.push_dependent(form),
            None => draft.text.push_from(line, word),
        };
        for written in tags.split([',', '|', '-']).filter(|written| !written.is_empty()) {
            let Some(bracket) = bracket(written) else {
                let problem =
                    source.problem(Code::Syntax, written, format!("{} is not an entity's tag", quoted(written)));
                log.broken(problem.remedy("write `[e7`, `e7]` or `[e7]`, with commas between tags"))?;
                continue;
            };
            let start = match bracket.ends {
                Ends::Both => Some(node),
                Ends::Opens => open.open(&bracket, node, log).map(|()| None)?,
                Ends::Closes => open.close(&bracket, log)?,
            };
            if let Some(start) = start {
                let entity = labels.entity(bracket.label, &mut draft);
                draft.mentions.push(Mention::new(Span::new(start, node + 1), entity));
            }
        }
    }
    open.finish(log)?;
    draft.finish(log)
}
