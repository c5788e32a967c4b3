//! CRAC's plain text, which language models write: a document on each line, as in `the|[e1 old man|e1]`.

use super::ReadContext;
use super::brackets::{Bracket, Ends, EntityLabels, OpenBrackets};
use super::clues::has_entity_marks;
use crate::diagnostic::quoted;
use crate::model::{Document, Draft, Mention, Name, NodeId, Span, Text, TextKind};
use crate::source::Source;
use crate::{Code, Diagnostic, Log, Result};

/// The bytes in which a first tag is looked for.
const SAMPLE_BYTES: usize = 1 << 20;

/// What comes before the number of an opening tag.
const TAG_START: &str = "|[e";

/// About how much text there is for each mention.
const BYTES_PER_MENTION: usize = 30;

/// What the form of an empty node begins with.
const EMPTY_NODE_MARK: &str = "##";

/// Models like to put their answer in a block of Markdown.
const CODE_FENCE: &str = "```";

pub(super) fn recognises(source: &Source) -> bool {
    let bytes = source.text().as_bytes();
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let mut starts = memchr::memmem::find_iter(sample, TAG_START);
    starts.any(|start| sample.get(start + TAG_START.len()).is_some_and(u8::is_ascii_digit))
}

pub(super) fn read(context: &ReadContext, log: &mut Log) -> Result<Vec<Document>> {
    let source = context.source;
    // A blank line is a document that got no answer, so that the others keep their order.
    let lines = (1..).zip(source.lines(source.text())).filter(|(_, line)| !line.starts_with(CODE_FENCE));
    let documents = log.each(context.monitor, "reading", lines.collect(), |(line_number, line), log| {
        read_document(source, line_number, line, log)
    })?;
    let has_no_mentions = documents.iter().all(|document| document.mentions().is_empty());
    // An input that is not scored may be a text that is still to be resolved.
    if context.options.is_scored && has_no_mentions && has_entity_marks(source.text()) {
        let problem = Diagnostic::new(Code::UnknownFormat, "its entities seem to be marked, but not with CRAC's tags");
        log.broken(problem.at(source.place(1)).remedy("write them as in `the|[e1 old man|e1]`"))?;
    }
    Ok(documents)
}

fn read_document(source: &Source, line_number: u32, line: &str, log: &mut Log) -> Result<Document> {
    let kind = if line.trim().is_empty() { TextKind::Absent } else { TextKind::Words };
    let mut draft = Draft::new(Name::default(), Text::new(kind));
    draft.place = source.place(line_number);
    let mut labels = EntityLabels::for_mentions(line.len() / BYTES_PER_MENTION);
    let mut open = OpenBrackets::new(source);
    for token in line.split_ascii_whitespace() {
        let (word, tags) = word_and_tags(token);
        let node = match word.strip_prefix(EMPTY_NODE_MARK) {
            Some(form) => draft.text.push_dependent(form),
            None => draft.text.push_from(line, word),
        };
        for tag in tags.split([',', '|', '-']).filter(|tag| !tag.is_empty()) {
            let Some(bracket) = parse_tag(tag) else {
                let problem = source.problem(Code::Syntax, tag, format!("{} is not an entity's tag", quoted(tag)));
                log.broken(problem.remedy("write `[e7`, `e7]` or `[e7]`, with commas between tags"))?;
                continue;
            };
            if let Some(span) = span_ended_by(&bracket, node, &mut open, log)? {
                let entity = labels.get_or_add(bracket.label, &mut draft);
                draft.mentions.push(Mention::new(span, entity));
            }
        }
    }
    open.finish(log)?;
    draft.finish(log)
}

/// Splits `man|e1]` before its bar. A bar belongs to the word if it is the first character, or if no bracket comes
/// after it, as in `a|b`.
fn word_and_tags(token: &str) -> (&str, &str) {
    if let Some(bar) = (1..token.len()).find(|&offset| token.as_bytes()[offset] == b'|')
        && token[bar..].contains(['[', ']'])
    {
        return token.split_at(bar);
    }
    (token, "")
}

/// `[e7`, `e7]` or `[e7]`.
fn parse_tag(written: &str) -> Option<Bracket<'_>> {
    let inside = written.strip_prefix('[').unwrap_or(written);
    let label = inside.strip_suffix(']').unwrap_or(inside);
    if label.is_empty() || label.contains(['[', ']']) {
        return None;
    }
    let ends = match (written.starts_with('['), written.ends_with(']')) {
        (true, true) => Ends::Both,
        (true, false) => Ends::Opens,
        (false, true) => Ends::Closes,
        (false, false) => return None,
    };
    Some(Bracket { ends, label, written })
}

/// Takes in a bracket on `node`, and gives the span of the mention that it ends, if it ends one.
fn span_ended_by<'a>(
    bracket: &Bracket<'a>,
    node: NodeId,
    open: &mut OpenBrackets<'a, ()>,
    log: &mut Log,
) -> Result<Option<Span>> {
    match bracket.ends {
        Ends::Both => Ok(Some(Span::of_node(node))),
        Ends::Opens => {
            open.open(bracket, node, (), log)?;
            Ok(None)
        }
        Ends::Closes => Ok(open.close(bracket, node, log)?.map(|(span, ())| span)),
    }
}
