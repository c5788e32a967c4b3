//! The lines of an `.ann` file.

use std::ops::Range;

use crate::diagnostic::quoted;
use crate::model::{Chars, Span};
use crate::source::{Source, offset_in};
use crate::{Code, Log, Result};

/// A text-bound annotation.
pub(super) struct Marked<'a> {
    pub id: &'a str,
    pub label: &'a str,
    /// Its part of [`Lines::fragments`].
    pub fragments: Range<usize>,
    pub quote: &'a str,
    pub line: u32,
}

pub(super) struct Relation<'a> {
    pub label: &'a str,
    pub ends: [&'a str; 2],
    pub line: u32,
}

/// An attribute, a note or a normalisation.
pub(super) struct Attribute<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    pub value: &'a str,
}

#[derive(Default)]
pub(super) struct Lines<'a> {
    pub spans: Vec<Marked<'a>>,
    pub fragments: Vec<Span<Chars>>,
    pub relations: Vec<Relation<'a>>,
    pub attributes: Vec<Attribute<'a>>,
    /// Each event's id, with that of its trigger.
    pub events: Vec<(&'a str, &'a str)>,
}

/// Takes the next field off `rest`. Editors turn tabs into spaces, so either separates.
fn field<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let trimmed = rest.trim_ascii_start();
    let field;
    (field, *rest) = trimmed.split_at(trimmed.bytes().position(|byte| byte <= b' ').unwrap_or(trimmed.len()));
    (!field.is_empty()).then_some(field)
}

fn number(rest: &mut &str) -> Option<u32> {
    let trimmed = rest.trim_ascii_start();
    let digits;
    (digits, *rest) = trimmed.split_at(trimmed.bytes().take_while(u8::is_ascii_digit).count());
    digits.parse().ok()
}

fn is_annotation(line: &str) -> bool {
    line.contains('\t') && Lines::default().add(line, 0).is_some()
}

impl<'a> Lines<'a> {
    pub fn parse(source: &'a Source, log: &mut Log) -> Result<Self> {
        let mut lines = Self::default();
        // The characters that the last span's quote still lacks.
        let mut lacking = 0;
        for (number, line) in (1..).zip(source.lines(source.text())) {
            // The line end before it is one of them.
            if lacking > 0 && line.trim_end().chars().count() < lacking && !is_annotation(line) {
                lacking = lacking.saturating_sub(line.chars().count() + 1);
                lines.continue_quote(source, line);
                continue;
            }
            let known_spans = lines.spans.len();
            if !line.trim().is_empty() && lines.add(line.trim_start(), number).is_none() {
                let problem = source.problem(Code::Syntax, line, format!("{} is not brat standoff", quoted(line)));
                log.broken(problem.remedy("write `T1 Label 0 3 Ann` or `R1 Label Arg1:T2 Arg2:T1`"))?;
            }
            lacking = if lines.spans.len() > known_spans { lines.lacking_in_last_quote() } else { 0 };
        }
        Ok(lines)
    }

    fn lacking_in_last_quote(&self) -> usize {
        let span = self.spans.last().expect("a span was just added");
        let fragments = &self.fragments[span.fragments.clone()];
        let length = fragments.iter().map(|fragment| fragment.len() as usize + 1).sum::<usize>() - 1;
        length.saturating_sub(span.quote.chars().count())
    }

    /// brat itself divides a span at a line end, but converters and its early versions quote the line end as it is.
    fn continue_quote(&mut self, source: &'a Source, line: &'a str) {
        let span = self.spans.last_mut().expect("a span comes before its further lines");
        let text = source.text();
        span.quote = &text[offset_in(text, span.quote)..offset_in(text, line) + line.len()];
    }

    /// Adds what a line says, unless it is malformed.
    pub fn add(&mut self, mut rest: &'a str, line: u32) -> Option<()> {
        let rest = &mut rest;
        let (id, label) = (field(rest)?, field(rest)?);
        if id != "*" && !id.starts_with('#') && !id.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        match id.as_bytes()[0] {
            b'T' => {
                let first = self.fragments.len();
                loop {
                    self.fragments.push(Span::new(number(rest)?, number(rest)?));
                    let Some(more) = rest.strip_prefix(';') else { break };
                    *rest = more;
                }
                let quote = rest.strip_prefix(['\t', ' '])?;
                self.spans.push(Marked { id, label, fragments: first..self.fragments.len(), quote, line });
            }
            b'R' => {
                let (mut first, mut second) = (field(rest)?.split_once(':')?, field(rest)?.split_once(':')?);
                if matches!(first.0, "Arg2" | "Antecedent") {
                    std::mem::swap(&mut first, &mut second);
                }
                self.relations.push(Relation { label, ends: [first.1, second.1], line });
            }
            b'*' => {
                let mut previous = field(rest)?;
                while let Some(next) = field(rest) {
                    self.relations.push(Relation { label, ends: [next, previous], line });
                    previous = next;
                }
            }
            b'E' => self.events.push((id, label.rsplit_once(':')?.1)),
            kind @ (b'A' | b'M' | b'N' | b'#') => {
                let owner = field(rest)?;
                let value = if kind == b'N' { field(rest)? } else { rest.trim() };
                self.attributes.push(Attribute { owner, name: label, value });
            }
            _ => return None,
        }
        Some(())
    }
}
